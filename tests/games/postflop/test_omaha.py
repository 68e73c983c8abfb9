"""Small Omaha games, judged deal by deal."""

import random

import numpy as np
import pytest

from pyapp.cards.deck import NAMES, cards_named
from pyapp.cards.strength import board_strength, mask_of
from pyapp.games.postflop.hands import Matchup
from pyapp.games.postflop.omaha import omaha_hands, results_by_turn
from pyapp.games.postflop.quick.flop import deal_quickly
from pyapp.games.postflop.quick.size import RESOLUTIONS
from pyapp.games.postflop.showdown.runouts import deal
from pyapp.steps import finish
from tests.games.postflop import slow

BUBBLE = {"stakes": "icm", "stacks": "30 60 25 10", "payouts": "50 30 20", "stack": ""}


def random_hands(generator, board, size, count):
    """From so few cards that hands often share one, two or all of them."""
    deck = [name for name in NAMES[-24:] if name not in board]
    return ["".join(generator.sample(deck, size)) for _ in range(count)]


def small_game(board, size, count, seed, **more):
    generator = random.Random(seed)
    oop, ip = (random_hands(generator, board, size, count) for _ in range(2))
    fields = {"board": board, "oop": ",".join(oop), "ip": ",".join([*ip, oop[0]]), "pot": "10"}
    fields |= {"stack": "30", "oop_bets": "50%,200%", "ip_bets": "100%", "accuracy": "0.5%"}
    return slow.solve("postflop", **fields | more).analysis


@pytest.mark.parametrize(
    ("board", "size", "count", "more"),
    [
        ("KsQs9h5s2d", 4, 5, {}),
        ("KsQs9h5s2d", 4, 40, BUBBLE),
        ("AsJh9h5s5d", 5, 40, {"rake": "5%"}),
        ("KsTs9h2d", 4, 4, {"oop_raises": "none", "ip_raises": "none"}),
        ("KsTs9h2d", 5, 4, {"oop_raises": "none", "river_bets": "100%", **BUBBLE}),
    ],
)
def test_the_values_and_the_gap_are_those_worked_out_deal_by_deal(board, size, count, more):
    analysis = small_game(board, size, count, 1, **more)
    game, evaluation = analysis.game, analysis.evaluation
    played, best = np.transpose([slow.worths(game, evaluation.strategy, at) for at in (0, 1)])
    assert [side.mean(side.value) for side in evaluation.sides] == pytest.approx(played, abs=1e-5)
    assert analysis.gap == pytest.approx(game.gap(best - played), abs=1e-5)
    assert analysis.gap <= 0.005


def test_a_river_has_the_value_of_a_linear_programme():
    analysis = small_game("KsQs9h5s2d", 4, 8, 2, accuracy="0.001%")
    assert analysis.evs[0] == pytest.approx(slow.linear_programme(analysis.game), abs=1e-3)


@pytest.mark.parametrize("size", [4, 5])
def test_checking_down_a_flop_counts_every_runout(size):
    generator, board = random.Random(size), cards_named("KsTs9h")
    masks = [mask_of([*map(cards_named, random_hands(generator, "KsTs9h", size, 7))]) for _ in "12"]
    matchup = Matchup(tuple(finish(omaha_hands(own, size, board, 99)) for own in masks), board)
    leads, by_turn = np.zeros(matchup.counts), np.zeros((3, 52))
    for one, two in slow.deals(matchup):
        hands = matchup.hands[0].cards[one], matchup.hands[1].cards[two]
        left = sorted({*range(52)} - {*board, *hands[0], *hands[1]})
        boards = np.array(
            [[*board, turn, river] for turn in left for river in left if turn != river]
        )
        signs = np.sign(board_strength(hands[0], boards) - board_strength(hands[1], boards))
        leads[one, two] = signs.sum()
        np.add.at(by_turn, (1 - signs, boards[:, 3]), 1)
    for dealing in (deal(matchup), deal_quickly(matchup, RESOLUTIONS[-1])):
        np.testing.assert_array_equal(finish(dealing).counts[0][0], leads)
    by_turn = np.delete(by_turn, board, axis=1)
    found = finish(results_by_turn(matchup, [hands.weights for hands in matchup.hands]))
    can_come = by_turn.any(axis=0)
    assert found[:, can_come] == pytest.approx(by_turn[:, can_come] / by_turn.sum(axis=0)[can_come])


def test_no_bet_or_raise_passes_the_pot():
    sizes = {"oop_bets": "allin", "ip_raises": "allin", "oop_raises": "10x", "max_raises": "2"}
    tree = small_game("KsQs9h5s2d", 4, 3, 3, stack="1000", **sizes).tree
    assert "bet 10/raise 40/raise 130" in [node.path for node in tree.decisions]
