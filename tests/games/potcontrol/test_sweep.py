from dataclasses import replace

import numpy as np
import pytest

from pyapp.games.potcontrol.runouts import Kind, Runouts, Tally, counted_runouts
from pyapp.games.potcontrol.solve import solve_spot
from pyapp.games.potcontrol.spot import MADE, Spot
from pyapp.games.potcontrol.sweep import Point, _stretches, sweep_ratios
from pyapp.games.stakes import CHIPS, Crra
from pyapp.steps import finish
from tests.games.potcontrol.spots import random_spot


def kinds(line):
    return "/".join(action.kind for action in line)


def test_the_lines_change_where_the_algebra_says():
    """By hand, for example 7.2 of The Mathematics of Poker.

    All-in is worth (29·100 - 8·S)/66, and a check 2150/33 once S is 100, so the made hand checks
    as soon as the draw cannot gain by moving in. Raising to 400 stops paying for the draw when
    the next bet, S - 400, earns the made hand 100 more: (2/3)(7/22)(S - 400) = 100.
    """
    stretches = finish(sweep_ratios(Spot(100, 400, counted_runouts(15, 45, 2)), CHIPS))
    assert kinds(stretches[0].points[0].line) == "bet/call"
    assert [kinds(stretch.points[0].line) for stretch in stretches[-2:]] == [
        "bet/raise/call",
        "bet/call",
    ]
    assert stretches[-1].start == pytest.approx(4 + 33 / 7, abs=1e-3)


@pytest.mark.parametrize("betting", ["limit", "pot", "potlimit", "nolimit"])
@pytest.mark.parametrize("seed", range(9))
def test_each_stretch_holds_when_solved_alone(seed, betting):
    spot = random_spot(seed, betting)
    for stretch in finish(sweep_ratios(spot, CHIPS)):
        point = stretch.points[len(stretch.points) // 2]
        play = finish(solve_spot(replace(spot, stack=point.ratio * spot.pot)))
        assert (play.line, play.ev(MADE)) == (point.line, pytest.approx(point.share * spot.pot))
        between = (stretch.start * stretch.stop) ** 0.5
        play = finish(solve_spot(replace(spot, stack=between * spot.pot)))
        assert kinds(play.line) == kinds(point.line)


def test_with_stakes_the_players_keep_their_chips_as_the_pot_changes():
    spot = Spot(100, 400, counted_runouts(15, 45, 2))
    for stretch in finish(sweep_ratios(spot, Crra(np.array([1000.0, 400]), 0.5))):
        point = stretch.points[len(stretch.points) // 2]
        pot = 450 / (point.ratio + 0.5)
        stacks = np.array([1050, 450]) - pot / 2
        play = finish(solve_spot(replace(spot, pot=pot, stack=stacks[1]), Crra(stacks, 0.5)))
        assert kinds(play.line) == kinds(point.line)
        assert play.round.worth[MADE] / play.pot_worth[MADE] == pytest.approx(point.share, abs=1e-5)


@pytest.mark.parametrize("cards", [1, 2])
@pytest.mark.parametrize("betting", ["limit", "pot"])
def test_rounding_does_not_break_the_tie_of_a_coin_flip_with_deep_stacks(betting, cards):
    """With even odds every amount is worth half the pot, so no line beats checking."""
    runouts = Runouts(cards, (Kind(7, Tally(3, 0, 3)), Kind(2, Tally(1, 4, 1))), 0)
    spot = Spot(0.7, 3.3e11, runouts, betting, bets=(1e9 / 3, 1e9 / 7), cap=20)
    [stretch] = finish(sweep_ratios(spot, CHIPS))
    assert kinds(stretch.points[0].line) == "check/check"


def test_a_line_that_only_ties_at_one_ratio_has_no_stretch():
    bet, check = (("bet", "pot"),), (("check", ""),)
    shapes = {1: bet, 2: bet, 2.0001: check, 2.0002: check, 2.5: bet, 3: bet, 4: check, 5: check}
    stretches = _stretches([Point(ratio, 0, (), shape) for ratio, shape in shapes.items()])
    assert [(each.start, each.stop, each.shape) for each in stretches] == [
        (1, 3.5, bet),
        (3.5, 5, check),
    ]
