import random
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest

from pyapp.games.potcontrol.anysize import AnySizeRound
from pyapp.games.potcontrol.lines import CALL, best_lines, explore_tree, last_amounts
from pyapp.games.potcontrol.runouts import counted_runouts
from pyapp.games.potcontrol.spot import DRAW, MADE, Spot
from pyapp.poker.actions import FOLD, Action
from tests.games.potcontrol.spots import GridGame, grid_game, random_spot

BETTINGS = ["potlimit", "nolimit"]
BOOK = Spot(100, 400, counted_runouts(15, 45, 2), "potlimit")


def test_the_best_bet_balances_a_call_against_the_largest_raise():
    """The Mathematics of Poker, example 7.3: solving F(x) = F(100 + 3x) gives 1000/43."""
    played = AnySizeRound(BOOK)
    [(bet, call), (_, raised, _)] = best_lines(played)
    assert (bet.total, call) == (pytest.approx(1000 / 43, abs=1e-8), CALL)
    assert raised.total == pytest.approx(7300 / 43, abs=1e-8)
    assert played.worth[MADE] == pytest.approx(2150 / 33 + 10 / 33 * 1000 / 43, abs=1e-10)


@pytest.mark.parametrize("betting", BETTINGS)
@pytest.mark.parametrize("seed", range(24))
def test_a_search_of_both_rounds_over_a_grid_of_sizes_agrees(seed, betting):
    spot = random_spot(seed, betting)
    played, search = AnySizeRound(spot), grid_game(spot, 100)
    assert np.interp(search.grid, played.amounts, played.called) == pytest.approx(search.called)
    assert played.worth[MADE] == pytest.approx(search.value(spot.first), abs=spot.stack / 99)


@pytest.mark.parametrize("betting", BETTINGS)
@pytest.mark.parametrize("seed", range(100, 140))
def test_a_fine_grid_agrees_on_the_value_and_on_replies_to_any_bet(seed, betting):
    spot = random_spot(seed, betting)
    played = AnySizeRound(spot)
    grid = np.unique([*np.linspace(0, spot.stack, 700), *played.amounts, played.reach(0)])
    search = GridGame(betting, spot.pot, grid, np.interp(grid, played.amounts, played.called))
    step = spot.stack / 699
    assert played.worth[MADE] == pytest.approx(search.value(spot.first), abs=step)
    values = search.raises(spot.first, 0)
    for index in random.Random(seed).sample(range(len(values)), 5):
        replies = played.options((Action("bet", float(grid[index + 1])),))
        best = next(reply for reply in replies if reply.best)
        assert best.worth[MADE] == pytest.approx(values[index], abs=2 * step)


@pytest.mark.parametrize("seed", range(40))
def test_no_limit_is_worth_an_all_in_or_a_fold(seed):
    spot = random_spot(seed, "nolimit")
    all_in = spot.runouts.tally.equity * (spot.pot + 2 * spot.stack) - spot.stack
    assert AnySizeRound(spot).worth[MADE] == pytest.approx(np.clip(all_in, 0, spot.pot), abs=1e-9)


def awkward_spots(betting):
    for seed in range(60):
        yield random_spot(seed, betting)
    for ratio in (1e-6, 0.5, 1, 4, 13, 1e6):
        for odds in ((0, 45, 2), (45, 45, 2), (22, 44, 1), (22, 45, 2), (15, 45, 1), (6, 21, 2)):
            for first in (MADE, DRAW):
                yield Spot(0.3, 0.3 * ratio, counted_runouts(*odds), betting, first)


@pytest.mark.parametrize("betting", BETTINGS)
def test_every_best_line_is_legal_and_ends_at_the_value(betting):
    for spot in awkward_spots(betting):
        played = AnySizeRound(spot)
        lines = best_lines(played)
        assert 1 <= len(set(lines)) == len(lines) <= 20
        for line in lines:
            totals = [0, *(action.total for action in line if action.total)]
            assert all(a < b <= played.reach(a) for a, b in pairwise(totals))
            before, after = last_amounts(line)
            folded = spot.pot + before if played.player(line) == MADE else -before
            ended = folded if line[-1] == FOLD else played.worth_called(after)
            assert ended == pytest.approx(played.worth[MADE], abs=1e-4 * spot.pot), spot


@pytest.mark.parametrize("betting", BETTINGS)
def test_the_tree_marks_a_best_action_that_is_worth_what_led_there(betting):
    for spot in awkward_spots(betting):
        played = AnySizeRound(spot)
        tree = explore_tree(played, best_lines(played)[0], 20)
        promised = {(*line, each.action): each.worth for line in tree for each in tree[line]}
        for line, options in tree.items():
            best = next(option for option in options if option.best)
            expected = promised.get(line, played.worth)
            assert best.worth == pytest.approx(expected, abs=1e-4 * spot.pot), spot


def test_a_span_of_equal_sizes_is_given_by_its_ends():
    """By hand: with 11 outs of 44, a call of 50 into 100 breaks even and any more is a fold."""
    lines = best_lines(AnySizeRound(replace(BOOK, runouts=counted_runouts(11, 44, 1))))
    assert [(round(bet.total, 6), reply) for bet, reply in lines] == [
        (100, FOLD),
        (50, FOLD),
        (50, CALL),
    ]
