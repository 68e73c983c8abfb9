import math
import random

import numpy as np
import pytest

from pyapp.steps import finish
from pyapp.tournament.prizes import curves


def by_definition(paid, first, least, alpha, anchored):
    shape = [place**-alpha for place in range(1, paid + 1)]
    if anchored:
        shape = [(part - shape[-1]) / (1 - shape[-1]) for part in shape]
    return [least + (first - least) * part for part in shape]


def test_the_steepest_beta_pays_just_the_minimum_cash():
    rng = random.Random(0)
    for _ in range(100):
        paid, least = int(10 ** rng.uniform(0.4, 4)), 10 ** rng.uniform(-2, 4)
        pool = paid * least * (1 + 10 ** rng.uniform(-6, 6))
        beta = curves.steepest_beta(pool, paid, least)
        prizes = curves.geometric(pool, paid, beta)
        assert prizes[-1] == pytest.approx(least, rel=1e-10)
        assert prizes.sum() == pytest.approx(pool, rel=1e-12)
        assert prizes[:-1] / prizes[1:] == pytest.approx(beta)


def test_the_steepest_beta_at_its_edges():
    assert curves.steepest_beta(0.3, 3, 0.1) == 1
    assert curves.steepest_beta(1e14, 2, 1e-15) == pytest.approx(1e29)
    assert curves.steepest_beta(100, 1, 10) is None
    assert curves.steepest_beta(100, 11, 10) is None
    assert curves.steepest_beta(100, 5, 0) is None


@pytest.mark.parametrize("anchored", [False, True])
def test_alpha_is_recovered_from_the_pool_that_it_gives(anchored):
    rng = random.Random(1)
    for _ in range(60):
        paid, alpha = rng.randint(3, 300), rng.uniform(-6 if anchored else 0.01, 6)
        expected = by_definition(paid, 5000, 20, alpha, anchored)
        curve = finish(curves.power_curve(math.fsum(expected), paid, 5000, 20, anchored))
        assert curve.alpha == pytest.approx(alpha, abs=1e-9)
        assert curve.prizes == pytest.approx(expected, rel=1e-9)


def test_an_anchored_alpha_of_0_is_a_logarithm():
    expected = 10 + 90 * (1 - np.log(np.arange(1, 9)) / math.log(8))
    curve = finish(curves.power_curve(expected.sum(), 8, 100, 10, anchored=True))
    assert curve.alpha == pytest.approx(0, abs=1e-9)
    assert curve.prizes == pytest.approx(expected)


@pytest.mark.parametrize(
    ("first", "anchored", "prizes", "alpha"),
    [
        (70, False, [70, 10, 10, 10], math.inf),
        (25, False, [25, 25, 25, 25], 0),
        (70, True, [70, 10, 10, 10], math.inf),
        (30, True, [30, 30, 30, 10], -math.inf),
    ],
)
def test_the_edges_of_the_range_give_the_limits_of_the_curve(first, anchored, prizes, alpha):
    assert first in curves.first_prize_range(100, 4, 10, anchored)
    curve = finish(curves.power_curve(100, 4, first, 10, anchored))
    assert (curve.prizes.tolist(), curve.alpha) == (prizes, alpha)


@pytest.mark.parametrize("nearness", [1e-10, 1e-4, 1 - 1e-9])
def test_200000_anchored_places_sum_to_the_pool_near_either_edge(nearness):
    low, high = curves.first_prize_range(1e9, 200_000, 10, anchored=True)
    first = low + (high - low) * nearness
    prizes = finish(curves.power_curve(1e9, 200_000, first, 10, anchored=True)).prizes
    assert prizes.sum() == pytest.approx(1e9, rel=1e-12)
    assert (prizes[0], prizes[-1]) == pytest.approx((first, 10))
    assert (np.diff(prizes) <= 0).all()


@pytest.mark.parametrize("anchored", [False, True])
def test_the_usual_first_prize_is_always_possible(anchored):
    for paid in (1, 2, 3, 4, 10, 1000, 200_000):
        for plenty in (1, 1.0001, 1.2, 9, 1e6):
            request = (paid * 11 * plenty, paid, 11, anchored)
            low, high = curves.first_prize_range(*request)
            assert low <= curves.usual_first_prize(*request) <= high
