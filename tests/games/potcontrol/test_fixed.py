import random
from functools import cache

import numpy as np
import pytest

from pyapp.games.potcontrol.solve import solve_spot
from pyapp.games.potcontrol.spot import DRAW, MADE
from pyapp.games.stakes import CHIPS, Crra, Icm
from pyapp.poker.pots import Outcomes
from pyapp.steps import finish
from pyapp.tournament.icm import Tournament
from tests.games.potcontrol.spots import play_out, random_spot

pytestmark = pytest.mark.parametrize("betting", ["limit", "pot"])


def random_stacks(seed, spot):
    rng = random.Random(seed)
    playing = rng.sample([spot.stack, spot.stack * rng.choice([1, 1.5, 6])], 2)
    return np.array(playing), np.array([spot.stack * rng.uniform(0.1, 3) for _ in range(2)])


def random_stakes(seed, spot, kind):
    playing, others = random_stacks(seed, spot)
    if kind == "icm":
        return Icm(playing, Tournament(np.array([50.0, 30, 20])), others)
    return Crra(playing, random.Random(seed).uniform(0.1, 0.9)) if kind == "crra" else CHIPS


def worth_for(spot, stakes):
    @cache
    def worth(won):
        return finish(stakes.worth(Outcomes(np.array([[won, spot.pot - won]]))))[0]

    return lambda won: worth(won) - [worth(0)[MADE], worth(spot.pot)[DRAW]]


def lines_in(chosen, line=()):
    if line not in chosen:
        return [line]
    return [longer for name in chosen[line] for longer in lines_in(chosen, (*line, name))]


@pytest.mark.parametrize("kind", ["chips", "crra", "icm"])
@pytest.mark.parametrize("seed", range(24))
def test_plain_recursion_agrees(seed, kind, betting):
    spot = random_spot(seed, betting)
    stakes = random_stakes(seed, spot, kind)
    play = finish(solve_spot(spot, stakes))
    worth, chosen = play_out(spot, worth_for(spot, stakes))
    assert play.round.worth == pytest.approx(worth, abs=1e-7)
    names = [tuple(action.kind for action in line) for line in play.lines]
    assert sorted(names) == sorted(lines_in(chosen))


@pytest.mark.parametrize("kind", ["crra", "icm"])
@pytest.mark.parametrize("seed", range(12))
def test_plain_recursion_agrees_on_the_cost_of_playing_for_chips(seed, kind, betting):
    spot = random_spot(seed, betting)
    stakes = random_stakes(seed, spot, kind)
    play = finish(solve_spot(spot, stakes))
    _, for_chips = play_out(spot, worth_for(spot, CHIPS))
    best, for_stakes = play_out(spot, worth_for(spot, stakes))
    for player, policy in ((MADE, [for_chips, for_stakes]), (DRAW, [for_stakes, for_chips])):
        habit, _ = play_out(spot, worth_for(spot, stakes), policy)
        cost = stakes.ev(player, best[player], habit[player])
        assert finish(play.chip_cost(player)) == pytest.approx(cost, abs=1e-6)


@pytest.mark.parametrize("seed", range(40))
def test_gamma_0_and_one_prize_reproduce_chips(seed, betting):
    spot = random_spot(seed, betting)
    playing, others = random_stacks(seed, spot)
    all_chips = np.array([playing.sum() + others.sum() + spot.pot])
    chips = finish(solve_spot(spot))
    for stakes in (Crra(playing, 0.0), Icm(playing, Tournament(all_chips), others)):
        play = finish(solve_spot(spot, stakes))
        assert play.lines == chips.lines
        assert play.evs == pytest.approx(chips.evs, abs=1e-7)
        for player in (MADE, DRAW):
            assert play.ev(player) == pytest.approx(chips.ev(player), abs=1e-7)
            assert finish(play.chip_cost(player)) == 0
