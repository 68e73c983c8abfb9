"""The standard prize table: the places paid, first prize, minimum cash and tiers for any field.

The constants are fitted to published tables by `scripts/standard_payouts.py`, which credits them.

>>> places_paid(100), round(first_prize(10_000, 18)), tier_sizes(18)[-4:].tolist()
(18, 2663, [1, 3, 3, 3])
"""

from typing import NamedTuple

import numpy as np

from pyapp.arrays import Floats, Indexes
from pyapp.steps import finish
from pyapp.tournament.prizes.curves import power_curve


class TwoPowers(NamedTuple):
    """`weight / x^slow + (1 − weight) / x^fast`: 1 at x = 1, falling quickly and then slowly."""

    weight: float
    slow: float
    fast: float

    def at(self, x: float) -> float:
        return float(self.weight * x**-self.slow + (1 - self.weight) * x**-self.fast)


PAID_SHARE = TwoPowers(weight=0.25, slow=0.07, fast=1.35)
"""The share of the entrants who are paid, by the number of entrants."""
FIRST_SHARE = TwoPowers(weight=0.4, slow=0.16, fast=1.29)
"""The winner's share of the pool, by the number of places paid."""
LAST_OVER_MEAN = TwoPowers(weight=0.23, slow=0.0, fast=0.92)
"""The minimum cash over the mean prize, by the number of places paid."""

PLACE_SHIFT = 2.3
"""The curve is a power of the place plus this, which keeps second place nearer to first."""

SMALL_FIELDS = {2: (1.0, 1.0), 5: (0.7, 0.3), 9: (0.5, 0.2), 16: (0.42, 0.14)}
"""For 1 to 4 places paid: the fewest entrants, and the first and last shares. Players know these
by heart, so they are BARGE's own figures and not a fit."""

PUBLISHED_TIER_ENDS = (*range(1, 10), 12, 15, 18, 27, 36, 45, 63, 81, 99, 126, 153)
TABLE_SEATS = 9
TIER_GROWTH = 0.25
"""Past the published tiers, each adds this share of the places above it, in whole tables."""


def places_paid(entrants: int) -> int:
    """Never fewer for one more entrant."""
    at_least = sum(entrants >= fewest for fewest in SMALL_FIELDS)
    return max(1, at_least, round(entrants * PAID_SHARE.at(entrants)))


def first_prize(pool: float, paid: int) -> float:
    return pool * _end_shares(paid)[0]


def min_cash(pool: float, paid: int, first: float) -> float:
    """Scaled to what `first` leaves for the other places."""
    if paid <= 2:
        return pool if paid == 1 else pool - first
    usual_first, usual_last = _end_shares(paid)
    return (pool - first) / (1 - usual_first) * usual_last


def standard_table(pool: float, paid: int) -> Floats:
    """Before any rounding.

    >>> standard_table(100, 3).round().tolist()
    [50.0, 30.0, 20.0]
    """
    first = first_prize(pool, paid)
    least = min_cash(pool, paid, first)
    return finish(power_curve(pool, paid, first, least, True, ranks(paid))).prizes


def ranks(paid: int, shift: float = PLACE_SHIFT) -> Floats:
    """What each place counts as on the anchored curve: the middle of its tier, shifted."""
    sizes = tier_sizes(paid)
    middles = np.cumsum(sizes) - (sizes - 1) / 2
    return np.repeat((middles + shift) / (1 + shift), sizes)


def tier_sizes(paid: int) -> Indexes:
    """How many places win each prize. A short last tier joins the one above it."""
    ends = [end for end in PUBLISHED_TIER_ENDS if end < paid]
    while len(ends) >= len(PUBLISHED_TIER_ENDS):
        end = ends[-1] + TABLE_SEATS * round(ends[-1] * TIER_GROWTH / TABLE_SEATS)
        if end >= paid:
            break
        ends.append(end)
    if len(ends) > 1 and 2 * (paid - ends[-1]) < ends[-1] - ends[-2]:
        ends.pop()
    sizes: Indexes = np.diff([0, *ends, paid]).astype(np.intp)
    return sizes


def _end_shares(paid: int) -> tuple[float, float]:
    """The first and the last prize, as shares of the pool."""
    if paid <= len(SMALL_FIELDS):
        return [*SMALL_FIELDS.values()][paid - 1]
    return FIRST_SHARE.at(paid), LAST_OVER_MEAN.at(paid) / paid
