import random

import numpy as np
import pytest

from pyapp.games.potcontrol.anysize import AnySizeRound
from pyapp.games.potcontrol.lines import CALL, best_lines
from pyapp.games.potcontrol.runouts import counted_runouts
from pyapp.games.potcontrol.searched import SearchedRound, search, search_finely
from pyapp.games.potcontrol.sizes import SizeGrid
from pyapp.games.potcontrol.solve import solve_spot
from pyapp.games.potcontrol.spot import DRAW, MADE, Spot
from pyapp.games.stakes import Crra
from pyapp.steps import finish
from tests.games.potcontrol.spots import by_recursion, random_spot

BETTINGS = ["potlimit", "nolimit"]
BOOK = Spot(100, 400, counted_runouts(15, 45, 2), "potlimit")


@pytest.mark.parametrize("betting", BETTINGS)
@pytest.mark.parametrize("seed", range(24))
def test_plain_recursion_over_the_same_sizes_agrees(seed, betting):
    spot, rng = random_spot(seed, betting), random.Random(seed)
    stacks = spot.stack * np.array(rng.sample([1, rng.choice([1, 1.3, 5])], 2))
    stakes, grid = Crra(stacks, rng.choice([0.1, 0.3, 0.6])), SizeGrid.even(spot, 9)
    played = SearchedRound(finish(search(grid, stakes, spot.stack)).rounds[0])

    def utility(made_wins):
        chips = np.maximum(stacks + np.array([made_wins, spot.pot - made_wins]), 0)
        return np.where(chips > 1e-9, chips, 0) ** (1 - stakes.gamma)

    utilities = by_recursion(spot, utility, grid.totals()[0].tolist())
    sure_chips = utilities ** (1 / (1 - stakes.gamma)) - stacks
    evs = [stakes.ev(player, played.worth[player]) for player in (MADE, DRAW)]
    assert evs == pytest.approx(sure_chips, abs=1e-6 * spot.pot)


@pytest.mark.parametrize("seed", range(20))
def test_the_grid_holds_the_largest_raise_over_each_size(seed):
    spot = random_spot(seed, "potlimit")
    grid = SizeGrid.even(spot, 30).finer_around(np.array([0.37 * spot.stack, spot.stack]))
    totals, reach = grid.totals()
    assert (totals[0], totals[-1]) == (0, spot.stack)
    assert (np.diff(totals) > 0).all()
    assert totals[reach] == pytest.approx(np.minimum(spot.pot + 3 * totals, spot.stack))


def test_with_gamma_0_the_search_finds_example_7_3():
    play = finish(solve_spot(BOOK, Crra(np.array([400.0, 400.0]), 0)))
    bet, reply = play.line
    assert (bet.total, reply) == (pytest.approx(1000 / 43, abs=1e-3), CALL)
    assert play.ev(MADE) == pytest.approx(2150 / 33 + 10 / 33 * 1000 / 43, abs=1e-3)
    assert max(play.error.ev, play.error.bet) < 1e-3


@pytest.mark.parametrize("betting", BETTINGS)
@pytest.mark.parametrize("seed", range(15))
def test_with_gamma_0_the_search_finds_the_exact_value_for_chips(seed, betting):
    spot = random_spot(seed, betting)
    searched = finish(search_finely(spot, Crra(np.full(2, spot.stack), 0), 60))
    exact = AnySizeRound(spot).worth
    assert SearchedRound(searched.rounds[0]).worth == pytest.approx(exact, abs=1e-4 * spot.pot)


@pytest.mark.parametrize(("behind", "gamma"), [((400, 400), 0.25), ((400, 2000), 0.8)])
def test_the_stated_error_is_of_the_size_of_the_real_one(behind, gamma):
    """These are two of the spots that turn most on the grid."""
    stakes = Crra(np.array(behind, dtype=float), gamma)
    play = finish(solve_spot(BOOK, stakes))
    finer = SearchedRound(finish(search_finely(BOOK, stakes, 901)).rounds[0])
    real = max(abs(play.ev(each) - play.ev(each, finer.worth)) for each in (MADE, DRAW))
    assert 0.001 < real < 2 * play.error.ev < 0.02 * BOOK.pot
    assert [each.kind for each in best_lines(finer)[0]] == [each.kind for each in play.line]
