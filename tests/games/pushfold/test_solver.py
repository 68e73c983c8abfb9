import numpy as np
import pytest

from pyapp.cards.preflop import matchups
from pyapp.games.pushfold import solver
from pyapp.games.pushfold.game import value_game
from pyapp.games.pushfold.play import odds_of
from pyapp.games.pushfold.solver import Solver
from pyapp.games.pushfold.table import Blinds, Spot, Table
from pyapp.games.stakes import CHIPS, Icm
from pyapp.steps import finish
from pyapp.tournament.icm import Tournament
from tests.games.pushfold.judge import SlowGame

ALL, NONE = np.ones(169), np.zeros(169)


def game_of(stacks, sb=0.5, bb=1, ante=0, bb_ante=0, prizes=(), others=()):
    stacks, prizes, others = (np.array(part, dtype=float) for part in (stacks, prizes, others))
    stakes = Icm(stacks, Tournament(prizes), others) if len(prizes) else CHIPS
    return finish(value_game(Table(stacks, Blinds(sb, bb, ante, bb_ante)), stakes))


def solved(locks=None, accuracy=1e-5, **scenario):
    return finish(Solver(game_of(**scenario), locks or {}, accuracy).solve())


def ranges_of(play):
    return {spot: play.decisions[spot].range for spot in play.game.table.spots.values()}


@pytest.mark.parametrize(
    "scenario",
    [
        {"stacks": [12, 7, 20]},
        {"stacks": [25, 15, 8, 12], "prizes": [50, 30, 20], "ante": 0.1},
        {"stacks": [0.8, 9, 6], "prizes": [5, 3, 2], "bb_ante": 1, "others": [4, 11]},
        {"stacks": [6, 9, 4, 0.8], "prizes": [5, 3, 2]},
        {"stacks": [6, 0.05, 4, 9], "prizes": [5, 3, 2], "ante": 0.1},
        {"stacks": [6, 9, 4, 0.4], "prizes": [5, 3, 2], "bb_ante": 1},
    ],
    ids=["chips", "bubble", "others", "short blind", "short ante", "covered blind"],
)
def test_a_slow_best_response_confirms_the_gap_and_the_values(scenario):
    play, slow = solved(**scenario), SlowGame(**scenario)
    assert play.gap <= 1e-5
    assert play.gap == pytest.approx(slow.gap(ranges_of(play)), abs=1e-10)
    assert play.worths == pytest.approx(slow.values(ranges_of(play)) - slow.worth(slow.stacks))


def test_the_gap_is_right_far_from_equilibrium_and_leaves_out_locked_spots(monkeypatch):
    monkeypatch.setattr(solver, "ITERATIONS_A_ROUND", 1)
    monkeypatch.setattr(solver, "MOST_WORK", 1)
    scenario = {"stacks": [9, 14, 6], "prizes": [65, 35], "ante": 0.2}
    locks = {Spot(1, 0): np.random.default_rng(0).random(169)}
    play = solved(locks, **scenario)
    assert play.gap > 0.001
    assert play.gap == pytest.approx(SlowGame(**scenario).gap(ranges_of(play), locks))
    assert (play.decisions[Spot(1, 0)].range == locks[Spot(1, 0)]).all()


def test_the_cost_of_another_range_is_what_the_slow_game_loses_by_it():
    scenario = {"stacks": [25, 15, 8, 12], "prizes": [50, 30, 20]}
    play, slow = solved(**scenario), SlowGame(**scenario)
    ranges, other = ranges_of(play), np.random.default_rng(0).random(169)
    for spot in ranges:
        lost = slow.values(ranges) - slow.values(ranges | {spot: other})
        assert play.decisions[spot].cost_of(other) == pytest.approx(lost[spot.seat])


@pytest.mark.parametrize("seed", range(12))
def test_winner_takes_all_is_the_game_for_chips(seed):
    random = np.random.default_rng(seed)
    stacks = random.uniform(1.5, 25, 2 + seed % 9)
    scenario = {"stacks": stacks, "ante": random.choice([0, 0.125]), "bb_ante": seed % 2 * 0.25}
    others = random.uniform(1, 30, seed % 3 * 4)
    chips = solved(**scenario)
    prizes = solved(**scenario, prizes=[stacks.sum() + others.sum()], others=others)
    assert prizes.worths == pytest.approx(chips.worths, abs=1e-4)
    for spot, decision in chips.decisions.items():
        assert prizes.decisions[spot].share == pytest.approx(decision.share, abs=2e-3)
        assert prizes.decisions[spot].gain == pytest.approx(decision.gain, abs=5e-3, nan_ok=True)


@pytest.mark.parametrize("seed", range(9))
def test_satellites_reach_the_accuracy(seed):
    stacks = np.random.default_rng(seed).uniform(1.5, 30, 10 - seed % 8)
    assert solved(stacks=stacks, prizes=[1] * (len(stacks) - 1), ante=0.1).gap <= 1e-5


def test_a_deep_satellite_that_plain_prediction_cycles_on_reaches_the_accuracy():
    assert solved(stacks=[45.9, 49.6, 29.6, 24], prizes=[1, 1, 1]).gap <= 1e-5


def test_a_spot_that_is_never_reached_has_no_gains():
    play = solved({Spot(0, 0): ALL, Spot(1, 0): ALL}, stacks=[9, 9, 9])
    unreached = {spot for spot, decision in play.decisions.items() if np.isnan(decision.gain).all()}
    assert unreached == {Spot(2, 0), Spot(1, 1), Spot(2, 1)}
    assert np.isnan(solved({Spot(0, 0): NONE}, stacks=[9, 9]).decisions[Spot(1, 0)].gain).all()


def test_equal_prizes_leave_nothing_to_gain():
    play = solved(stacks=[9, 4, 13], prizes=[10, 10, 10])
    assert play.gap == 0
    assert not play.decisions[Spot(0, 0)].gain.any()


def test_a_call_for_chips_needs_the_pot_odds():
    # 9 more to win a pot of 20, against a random hand.
    play = solved({Spot(0, 0): ALL}, stacks=[10, 10])
    odds, table = odds_of(play, Spot(1, 0), 20), matchups()
    assert (odds.needed, odds.folding) == pytest.approx((9 / 20, -1))
    assert odds.equity == pytest.approx(np.average(table.equity[20], weights=table.deals[20]))


def test_the_odds_explain_each_gain():
    play = solved(stacks=[25, 15, 8, 12], prizes=[50, 30, 20])
    for spot, decision in play.decisions.items():
        odds = [odds_of(play, spot, hand) for hand in range(0, 169, 7)]
        assert [each.chances.sum() for each in odds] == pytest.approx([1] * len(odds))
        if spot.is_push:
            assert np.ptp([each.folding for each in odds]) < 1e-12
        else:
            assert [each.equity > each.needed for each in odds] == [*(decision.gain[::7] > 0)]
