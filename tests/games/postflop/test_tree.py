"""The amounts are worked out by hand from the rules in docs/inputs.md#bet-sizes."""

import pytest

from pyapp.games.postflop.cfr.size import measure, size_of
from pyapp.games.postflop.tree import RoundSizes, Rules, TooManyDecisionsError, grow
from pyapp.poker.sizes import ALL_IN, Size
from pyapp.steps import finish


def rules_of(bets, raises=(), max_raises=1, pot=100, stack=1000, rounds=1, cards=True):
    sizes = RoundSizes((bets, bets), (raises, raises))
    return Rules(pot, stack, (sizes,) * rounds, max_raises, cards)


def tree_of(*sizes, most=2000, **options):
    return finish(grow(rules_of(*sizes, **options), most))


def at(tree, path):
    return next(node for node in tree.nodes if node.path == path)


def test_each_kind_of_raise():
    tree = tree_of((Size(0.5, "pot"),), (Size(3, "times"), Size(1, "pot"), Size(400), ALL_IN))
    raises = ("raise 150", "raise 250", "raise 400", "raise 1000")
    assert at(tree, "check/bet 50").names == ("fold", "call", *raises)


def test_a_raise_adds_at_least_the_last_one_and_nobody_raises_an_all_in():
    tree = tree_of((Size(50),), (Size(1),), max_raises=9, stack=170)
    assert at(tree, "bet 50/raise 100/raise 150").names[2:] == ("raise 170",)
    assert at(tree, "bet 50/raise 100/raise 150/raise 170").names == ("fold", "call")


def test_sizes_with_one_name_merge_into_the_largest():
    tree = tree_of((Size(10.004), Size(10), Size(5000), ALL_IN))
    assert tree.nodes[0].names == ("check", "bet 10", "bet 1000")
    assert at(tree, "bet 10").state.bets == (10.004, 0)


def test_a_bet_that_rounding_leaves_short_of_the_stack_is_all_in():
    tree = tree_of((Size(0.7, "pot"),), (ALL_IN,), pot=3, stack=2.1)
    assert at(tree, "bet 2.1").names == ("fold", "call")


def test_geometric_bets_end_all_in_and_count_from_the_start_of_their_round():
    flop = tree_of((Size(0, "geo"),), stack=1300, rounds=3)
    turn = at(flop, "check/bet 100/call").after_card
    river = at(turn, "bet 300/call").after_card
    assert [(tree.root.player, tree.root.round) for tree in (turn, river)] == [(0, 2), (0, 3)]
    assert river.root.actions[1] == ("bet", 900, True)
    assert at(river, "bet 900/call").staked == 1300
    # After a check, two bets have to do it.
    assert at(flop, "check/check").after_card.root.names == ("check", "bet 209.81")


def test_a_called_all_in_ends_the_hand_before_the_river():
    tree = tree_of((ALL_IN,), rounds=2)
    kinds = [at(tree, path).kind for path in ("check", "check/check", "bet 1000/call")]
    assert kinds == ["decision", "card", "ending"]


def test_without_cards_the_rounds_run_on_and_each_has_its_raises():
    tree = tree_of((Size(10),), (Size(3, "times"),), rounds=2, cards=False)
    node = at(tree, "bet 10/raise 30/call/bet 10")
    assert (node.player, node.pot, node.names) == (1, 170, ("fold", "call", "raise 30"))


def test_a_tree_is_measured_as_it_would_grow():
    rules = rules_of((Size(0.3, "pot"), Size(1, "pot")), (ALL_IN,), rounds=3)
    measured, grown = (
        finish(measure(rules, (5, 7), 2000)),
        size_of(finish(grow(rules)), 2, (5, 7)),
    )
    assert (measured.counts.tolist(), measured.depth) == (grown.counts.tolist(), grown.depth)


def test_growth_stops_at_the_limit():
    assert len(tree_of((Size(1), Size(2)), most=6).decisions) == 6
    with pytest.raises(TooManyDecisionsError):
        tree_of((Size(1), Size(2)), most=5)
