from dataclasses import replace

import numpy as np
import pytest

import pyapp
from pyapp.games.postflop.cfr.solver import PostflopSolver
from pyapp.steps import finish
from tests.games.postflop.slow import linear_programme, random_scenario, solve, worths

SMALL = [("akq", seed, 6) for seed in range(12)] + [("postflop", seed, 4) for seed in range(6)]
WIDE = [("postflop", seed, 12) for seed in (20, 21, 22)]


@pytest.mark.parametrize(("tool", "seed", "classes"), SMALL + WIDE)
def test_a_linear_programme_agrees_on_the_value(tool, seed, classes):
    analysis = solve(tool, **random_scenario(tool, seed, classes)).analysis
    assert analysis.game.matchup.is_small == (classes < 12)
    assert analysis.gap <= 2e-4
    assert abs(analysis.evs[0] - linear_programme(analysis.game)) <= 2 * 10 * analysis.gap + 1e-7
    assert sum(analysis.evs) == pytest.approx(10)


@pytest.mark.parametrize(("tool", "seed", "classes"), SMALL[::3] + WIDE[:2])
def test_a_slow_best_response_agrees_on_the_gap_for_prizes_with_a_lock(tool, seed, classes):
    fields = random_scenario(tool, seed, classes) | {"stakes": "icm", "payouts": "50 30 20"}
    hand = fields["oop"].split(",")[0].split(":")[0]
    fields |= {"stacks": f"{fields['stack']} 40 15 5", "lock": f":{hand}:check=0.3"}
    analysis = solve(tool, **fields | {"accuracy": "0.2%"}).analysis
    game, strategy = analysis.game, analysis.evaluation.strategy
    values, bests = np.transpose([worths(game, strategy, player) for player in (0, 1)])
    assert analysis.evs == pytest.approx(values, abs=1e-9)
    assert analysis.gap == pytest.approx(((bests - values) / game.pot_worths).mean())
    assert analysis.gap <= 2e-3


@pytest.mark.parametrize(("tool", "seed", "classes"), SMALL[::2] + WIDE[:1])
def test_gamma_zero_and_a_single_prize_give_the_chip_solution(tool, seed, classes):
    fields = random_scenario(tool, seed, classes)
    chips = solve(tool, **fields).analysis
    stacks = f"{fields['stack']} 40 {50 - int(fields['stack'])}"
    # With the pot there are 100 chips, so each is worth 7 of the prize.
    for scale, stakes in (
        (1, {"stakes": "crra", "gamma": "0"}),
        (7, {"stakes": "icm", "stacks": stacks, "payouts": "700"}),
    ):
        analysis = solve(tool, **fields, **stakes).analysis
        assert np.divide(analysis.evs, scale) == pytest.approx(chips.evs, abs=4 * 10 * 2e-4)
        # Equilibria need not be unique, so the strategy is judged in the game for chips.
        game = replace(chips.game, tree=analysis.tree)
        best = sum(worths(game, analysis.evaluation.strategy, player)[1] for player in (0, 1))
        assert (best - 10) / 2 / 10 <= 2e-4 + 1e-9


@pytest.mark.parametrize("seed", range(3))
def test_a_linear_programme_agrees_over_two_streets(seed):
    fields = random_scenario("akq", seed, 4) | {"streets": "2", "max_raises": "1", "ip_bets": "geo"}
    analysis = solve("akq", **fields).analysis
    assert analysis.gap <= 2e-4
    assert abs(analysis.evs[0] - linear_programme(analysis.game)) <= 20 * analysis.gap + 1e-7


def test_the_work_limit_returns_the_best_strategy_seen():
    game = solve("akq", **random_scenario("akq", 3, 6)).analysis.game
    convergence = finish(PostflopSolver(game).solve(0, most_work=1e5))
    assert 0 < convergence.evaluation.exploitability == min(convergence.gaps)


def test_a_hand_of_tiny_weight_is_kept_and_played_well():
    result = pyapp.run("akq", oop="K", ip="A,Q:1e-9", oop_bets="none")
    assert result["strategy"]["check"]["Q"]["bet 2"] == pytest.approx(1, abs=1e-3)
    assert result["action_ev"]["check"]["Q"]["bet 2"] == pytest.approx(2, abs=1e-2)
