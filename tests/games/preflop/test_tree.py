import pytest

from pyapp.games.preflop import Rules, TooManyAllIn, TooManyDecisions, build_tree
from pyapp.poker.actions import FOLD, Action, Kind
from pyapp.steps import finish
from tests.games.preflop.tables import table_of, tree_of

NINE = table_of(22, 15, 31, 18, 25, 12, 20, 28, 17, bb_ante=1)


def offered(tree, name):
    return ", ".join(action.preflop_name for action in tree.named[name].actions)


def raise_to(total):
    return Action(Kind.RAISE, total)


def call(total):
    return Action(Kind.CALL, total)


@pytest.mark.parametrize(
    ("rules", "decisions"), [({"callers": 1}, 44), ({}, 128), ({"opens": (2,)}, 368)]
)
def test_nine_seats_have_this_many_decisions(rules, decisions):
    assert len(tree_of(NINE, **rules).decisions) == decisions


def test_the_actions_follow_the_rules():
    tree = tree_of(table_of(30, 5, 17, 30), opens=(2.5, 2), threebets=(3,), limps="SB")
    assert offered(tree, "") == "fold, raise 2, raise 2.5, allin"
    assert offered(tree, "fold") == "fold, allin"
    assert offered(tree, "fold/fold") == "fold, call, raise 2, raise 2.5, allin"
    assert offered(tree, "fold/fold/call") == "check, raise 2, raise 2.5, allin"
    assert offered(tree, "raise 2/fold") == "fold, allin"
    assert offered(tree, "raise 2/fold/fold") == "fold, call, raise 6, allin"
    assert offered(tree, "raise 2/fold/fold/raise 6") == "fold, call, allin"
    assert offered(tree, "raise 2/allin/fold") == "fold, allin"


def test_a_fourth_seat_can_only_fold_and_has_no_node():
    tree = tree_of(table_of(9, 9, 9, 9))
    assert "allin/allin/allin" not in tree.named
    assert tree.named["allin/allin/allin/fold"].contenders == (0, 1, 2)


def test_a_blind_all_in_from_posting_takes_a_place_in_the_pot_but_is_no_caller():
    for callers in (1, 2):
        tree = tree_of(table_of(9, 9, 9, 1), callers=callers)
        assert sorted(tree.named["allin/allin/fold"].contenders) == [0, 1, 3]


def test_a_played_hand_adds_its_limps_calls_and_sizes_where_it_took_them():
    played = (call(1), raise_to(12), FOLD, call(12), FOLD)
    tree = tree_of(table_of(30, 30, 30, 30), played=played)
    assert tuple(node.actions[taken] for node, taken in tree.played) == played
    assert offered(tree, "call") == "fold, raise 12, allin"
    assert offered(tree, "fold") == "fold, allin"


def test_a_played_raise_that_covers_every_opponent_is_an_all_in():
    tree = tree_of(table_of(30, 8, 9), played=(raise_to(10), FOLD, Action(Kind.CALL, 9, True)))
    assert [node.name for node, _ in tree.played] == ["", "allin", "allin/fold"]


def test_a_played_family_pot_is_held_whole_and_each_seat_may_limp():
    tree = tree_of(table_of(*[20] * 5), played=(call(1),) * 4 + (Action(Kind.CHECK, 1),))
    assert len(tree.played) == 5
    tree = tree_of(table_of(*[20] * 6), played=(call(1),) * 3, limps="any")
    assert offered(tree, "call/call/call/fold") == "fold, call, allin"


def test_each_seat_still_to_act_after_played_all_ins_has_a_decision():
    tree = tree_of(table_of(*[9] * 7), played=(Action(Kind.RAISE, 9, True),) * 4)
    assert [node.seat for node in tree.shown] == [*range(7)]
    assert "fold/allin/allin/allin" not in tree.named


def test_with_every_caller_nobody_is_made_to_fold():
    assert len(tree_of(table_of(*[9] * 6), callers=9).decisions) == 2**6 - 2


@pytest.mark.parametrize(("big_blind", "is_in"), [(1.5, True), (2, True), (4, False)])
def test_a_low_price_lets_a_fourth_seat_call(big_blind, is_in):
    tree = tree_of(table_of(9, 9, 9, big_blind), prices_in=True)
    assert ("allin/allin/allin" in tree.named) == is_in


def test_a_tree_past_its_limits_is_refused():
    with pytest.raises(TooManyDecisions):
        finish(build_tree(NINE, Rules(), limit=127))
    with pytest.raises(TooManyAllIn):
        tree_of(table_of(1, 1, 1, 1, 9, 9, ante=1))
