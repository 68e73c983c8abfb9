import numpy as np
import pytest

from pyapp.steps import finish
from pyapp.tournament.icm.utility_curve import HIGHEST_GAMMA, best_gamma, can_fit, fit_curve


@pytest.mark.parametrize("players", [4, 5000])
@pytest.mark.parametrize("gamma", [0, 0.25, 0.9])
def test_a_true_curve_is_recovered(players, gamma):
    stacks = np.append(np.exp(np.random.default_rng(0).normal(9, 1, players - 1)), 0)
    equities = 40 + 3 * stacks ** (1 - gamma)
    assert finish(best_gamma(stacks, equities)) == pytest.approx(gamma, abs=1e-5)
    curve = fit_curve(stacks, equities, gamma)
    assert (curve.a, curve.b, curve.r2) == pytest.approx((40, 3, 1))


@pytest.mark.parametrize("players", [5, 2000])
def test_the_fit_agrees_with_a_search_over_numpy_polyfit(players):
    stacks = np.random.default_rng(1).uniform(1, 100, players)
    equities = stacks / (stacks + 300)
    gammas = np.arange(0, 1, 0.001)
    squares = [np.polyfit(stacks ** (1 - gamma), equities, 1, full=True)[1][0] for gamma in gammas]
    gamma = gammas[np.argmin(squares)]
    assert finish(best_gamma(stacks, equities)) == pytest.approx(gamma, abs=0.001)
    curve = fit_curve(stacks, equities, gamma)
    assert [curve.b, curve.a] == pytest.approx(np.polyfit(stacks ** (1 - gamma), equities, 1))
    assert curve.r2 == pytest.approx(1 - min(squares) / (players * equities.var()))


def test_a_sharper_bend_than_any_gamma_stays_below_one():
    stacks = np.array([1.0, 2, 4, 8])
    assert finish(best_gamma(stacks, -1 / stacks)) == HIGHEST_GAMMA


def test_a_fit_needs_three_different_stacks_and_unequal_equities():
    rising = np.array([1.0, 2, 3, 4])
    assert can_fit(rising, rising, 1e-9)
    assert not can_fit(np.array([1.0, 1, 2, 2]), rising, 1e-9)
    assert not can_fit(rising, 5 + 1e-12 * rising, 1e-9)
