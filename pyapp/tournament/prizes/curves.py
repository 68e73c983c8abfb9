"""The ideal prize of place m, before rounding, when n places share a pool.

    geometric   first / beta ** (m - 1)
    power       least + (first - least) / m ** alpha
    anchored    least + (first - least) * (m ** -alpha - n ** -alpha) / (1 - n ** -alpha)

`least` is the minimum cash. In the last two the sum falls as alpha rises, so just one alpha makes
it the pool. At the edges of what is possible that alpha is infinite, and the curve is its limit.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from pyapp.arrays import Floats
from pyapp.steps import Steps

NOISE = 1e-13
"""Amounts that differ by this share of the pool are the same."""

HALVINGS = 30
ALPHA_REACH = 17.0
"""alpha is sought as sinh(t) for |t| up to this, where even 200,000 places are at their limit."""


@dataclass(frozen=True)
class Curve:
    prizes: Floats
    alpha: float
    """Infinite at a limit of the model, and NaN where every alpha gives the same prizes."""


def geometric(pool: float, paid: int, beta: float) -> Floats:
    """
    >>> geometric(700, 3, 2).round().tolist()
    [400.0, 200.0, 100.0]
    """
    weights = np.power(float(beta), -np.arange(paid, dtype=np.float64))
    prizes: Floats = weights * (pool / weights.sum())
    return prizes


def can_pay(pool: float, paid: int, least: float) -> bool:
    return paid * least <= pool * (1 + NOISE)


def steepest_beta(pool: float, paid: int, least: float) -> float | None:
    """The largest beta whose last prize is `least`, if there is one.

    It solves 1 + beta + ... + beta ** (n - 1) = pool / least, in logarithms against overflow.
    """
    if paid == 1 or least <= 0 or not can_pay(pool, paid, least):
        return None
    target = math.log(pool / least)
    low, high = 0.0, target / (paid - 1)
    while high - low > 1e-16 * max(1, 4 * high):
        rate = (low + high) / 2
        total = rate * (paid - 1) + math.log(math.expm1(-rate * paid) / math.expm1(-rate))
        low, high = (rate, high) if total < target else (low, rate)
    return math.exp(low)


def first_prize_range(
    pool: float, paid: int, least: float, anchored: bool, last_tier: int = 1
) -> tuple[float, float]:
    """The smallest and largest first prize with which the curve can sum to the pool.

    An anchored curve pays `least` to the `last_tier` lowest places.
    """
    if paid == 1:
        return pool, pool
    smallest = (pool - last_tier * least) / (paid - last_tier) if anchored else pool / paid
    return smallest, max(smallest, pool - (paid - 1) * least)


def usual_first_prize(pool: float, paid: int, least: float, anchored: bool) -> float:
    """A round first prize: the more places are paid, the smaller its share of the spare money."""
    smallest, largest = first_prize_range(pool, paid, least, anchored)
    first = least + (pool - paid * least) * (0.1 + 0.9 / paid**0.55)
    for digits in (2, 3, 4, 6):
        if smallest < (rounded := float(f"{first:.{digits}g}")) < largest:
            return rounded
    return min(max(first, smallest), largest)


def power_curve(
    pool: float,
    paid: int,
    first: float,
    least: float,
    anchored: bool,
    ranks: Floats | None = None,
) -> Steps[Curve]:
    """The power or anchored curve. `first` must lie in `first_prize_range`.

    `ranks` stand in for the places 1, 2, 3…: they start at 1, and equal ones make a tier.
    """
    ranks = np.arange(1, paid + 1, dtype=np.float64) if ranks is None else ranks
    last_tier = int((ranks == ranks[-1]).sum())
    smallest, largest = first_prize_range(pool, paid, least, anchored, last_tier)
    prizes = np.full(paid, float(least))
    if first >= largest - NOISE * pool:
        prizes[0] = first
        return Curve(prizes, math.inf if largest - smallest > NOISE * pool else math.nan)
    if first <= smallest + NOISE * pool:
        prizes[: paid - last_tier * anchored] = first
        return Curve(prizes, -math.inf if anchored else 0.0)

    logs = np.log(ranks)
    shape = _anchored_shape if anchored else _power_shape
    wanted = (pool - paid * least) / (first - least)
    t = yield from _falling_root(
        lambda t: float(shape(logs, math.sinh(t)).sum()) - wanted,
        -ALPHA_REACH if anchored else 0.0,
        ALPHA_REACH,
    )
    return Curve(prizes + (first - least) * shape(logs, math.sinh(t)), math.sinh(t))


def _power_shape(logs: Floats, alpha: float) -> Floats:
    return np.exp(-alpha * logs)


def _anchored_shape(logs: Floats, alpha: float) -> Floats:
    """From 1 down to 0, in a form that neither overflows nor cancels for any alpha."""
    falling = np.expm1(abs(alpha) * (logs - logs[-1])) if alpha else logs - logs[-1]
    shape: Floats = falling / falling[0]
    return shape * _power_shape(logs, alpha) if alpha > 0 else shape


def _falling_root(function: Callable[[float], float], low: float, high: float) -> Steps[float]:
    """Bisection, then one straight line across what is left, which doubles the digits."""
    above, below = function(low), function(high)
    for done in range(HALVINGS):
        middle = (low + high) / 2
        if (value := function(middle)) > 0:
            low, above = middle, value
        else:
            high, below = middle, value
        yield done / HALVINGS
    return low + (high - low) * above / (above - below) if above > 0 >= below else low
