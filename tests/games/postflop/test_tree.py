"""The amounts are worked out by hand from the rules in docs/river.md."""

import pytest

from pyapp.games.postflop.tree import ALL_IN, Rules, Size, TooManyDecisionsError, grow
from pyapp.steps import finish


def tree_of(bets, raises=(), max_raises=1, pot=100, stack=1000, most=2000):
    return finish(grow(Rules(pot, stack, (bets, bets), (raises, raises), max_raises), most))


def test_each_kind_of_raise():
    tree = tree_of((Size(0.5, "pot"),), (Size(3, "times"), Size(1, "pot"), Size(400), ALL_IN))
    raises = ("raise 150", "raise 250", "raise 400", "raise 1000")
    assert tree.by_path["check/bet 50"].actions == ("fold", "call", *raises)


def test_a_raise_adds_at_least_the_last_one_and_nobody_raises_an_all_in():
    tree = tree_of((Size(50),), (Size(1),), max_raises=9, stack=170)
    assert tree.by_path["bet 50/raise 100/raise 150"].actions[2:] == ("raise 170",)
    assert tree.by_path["bet 50/raise 100/raise 150/raise 170"].actions == ("fold", "call")


def test_sizes_with_one_name_merge_into_the_largest():
    tree = tree_of((Size(10.004), Size(10), Size(5000), ALL_IN))
    assert tree.nodes[0].actions == ("check", "bet 10", "bet 1000")
    assert tree.by_path["bet 10"].put == (10.004, 0)


def test_a_bet_that_rounding_leaves_short_of_the_stack_is_all_in():
    tree = tree_of((Size(0.7, "pot"),), (ALL_IN,), pot=3, stack=2.1)
    assert tree.by_path["bet 2.1"].actions == ("fold", "call")


def test_every_ending_shares_out_the_pot():
    tree = tree_of((Size(50), ALL_IN), (Size(3, "times"),), max_raises=3)
    assert (tree.chips_won().sum(axis=2) == 100).all()


def test_growth_stops_at_the_limit():
    assert len(tree_of((Size(1), Size(2)), most=6).decisions) == 6
    with pytest.raises(TooManyDecisionsError):
        tree_of((Size(1), Size(2)), most=5)
