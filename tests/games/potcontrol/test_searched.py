import random
from dataclasses import replace

import numpy as np
import pytest

from pyapp.games.potcontrol import resizing
from pyapp.games.potcontrol.anysize import AnySizeRound
from pyapp.games.potcontrol.lines import CALL, best_lines, played_on
from pyapp.games.potcontrol.runouts import counted_runouts
from pyapp.games.potcontrol.searched import SearchedRound, search, search_finely
from pyapp.games.potcontrol.sizes import SizeGrid
from pyapp.games.potcontrol.solve import solve_spot
from pyapp.games.potcontrol.spot import DRAW, MADE, Spot
from pyapp.games.stakes import Crra
from pyapp.poker.actions import Action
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


def test_with_gamma_0_the_search_has_the_prices_and_the_next_cards_of_chips():
    searched = finish(solve_spot(BOOK, Crra(np.array([400.0, 400.0]), 0)))
    exact, bet = finish(solve_spot(BOOK)), 1000 / 43
    assert searched.round.needed(searched.line[:1]) == pytest.approx(bet / (100 + 2 * bet), 1e-3)
    assert searched.next_street(1).worth == pytest.approx(exact.next_street(1).worth, abs=1e-2)
    assert 0 < searched.error.bet < 1e-3


def test_a_bet_that_is_called_with_one_card_to_come_goes_to_the_showdown():
    spot = Spot(100, 50, counted_runouts(15, 44, 1), "nolimit")
    play = finish(solve_spot(spot, Crra(np.array([50.0, 50.0]), 0)))
    assert np.array([play.next_street(kind).worth for kind in (0, 1)]) == pytest.approx(
        np.array([[-50, 150], [150, -50]])
    )


def test_a_searched_chip_line_costs_what_its_first_action_gives_up():
    play = finish(solve_spot(BOOK, Crra(np.array([400.0, 400.0]), 0.25)))
    small = play.round.nearest(1000 / 43)
    _, worth = played_on(play.round, (Action("bet", small),))
    cost = play.ev(MADE) - play.ev(MADE, worth)
    assert cost > 1
    assert finish(play.chip_cost(MADE)) == pytest.approx(cost, rel=0.05)


def test_bets_by_gamma_are_the_made_hands_when_the_draw_acts_first(monkeypatch):
    monkeypatch.setattr(resizing, "GAMMAS", (0.0,))
    [resized] = finish(resizing.resize(replace(BOOK, first=DRAW), (400, 400)))
    assert resized.line[0].total == pytest.approx(1000 / 43, abs=1e-3)
