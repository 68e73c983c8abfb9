"""How three starting hands finish against each other, as a factorisation of low rank.

Three hands finish in one of 13 orders, ties included. Every order's chance follows from four tables
of hand x hand x hand, each read with the seats in all six arrangements:

    ahead        a beats b and b beats c, with ties broken by lot, less a sixth
    top tie      a and b tie, and beat c
    bottom tie   a beats b and c, who tie
    all tie

Each table, times the chance of the deal, is a sum of terms X(a) Y(b) Z(c), and X, Y and Z are mixes
of a few basic vectors. So a sum over two ranges takes a few small products, where the whole table
would take 169 x 169 x 169. scripts/three_way_table.py makes the factors.
"""

from dataclasses import dataclass
from functools import cache
from itertools import permutations, product

import numpy as np

from pyapp.arrays import Floats, dots
from pyapp.cards.preflop import HANDS
from pyapp.cards.removal import DEALT
from pyapp.on_demand import read_data

TABLE = "cards/three_way.bin"
TABLE_TYPE = "<f4"
BASICS = 64
TERMS = (112, 20, 24, 4)
"""In each of the four tables."""

ORDERS = tuple(
    order for order in product(range(3), repeat=3) if set(order) == set(range(max(order) + 1))
)
"""The strength of each of three hands, for every way that they can finish."""

_ARRANGEMENTS = tuple(permutations(range(3)))
"""The place in a table of each seat."""
_STRENGTHS = ((2, 1, 0), (1, 1, 0), (1, 0, 0), (0, 0, 0))
"""By place, in each of the four tables."""
_IS_STRICT = np.array([max(order) == 2 for order in ORDERS])


@dataclass(frozen=True)
class Factored:
    """Ranges, ready to be summed over."""

    ranges: Floats
    """`[range, hand]`."""
    terms: list[Floats]
    """`[place, range, term]`."""


@dataclass(frozen=True)
class Payoffs:
    """What the first of three seats gets in each order, ready to be averaged."""

    weights: Floats
    """`[arrangement, showdown, term]`."""
    mean: Floats
    least: Floats
    most: Floats

    @classmethod
    def of(cls, by_order: Floats) -> "Payoffs":
        """From `[showdown, order]`."""
        weights = np.einsum("no,oak->ank", by_order, _shifts()).repeat(TERMS, axis=2)
        mean = by_order[:, _IS_STRICT].mean(axis=1, keepdims=True)
        return cls(weights, mean, by_order.min(axis=1)[:, None], by_order.max(axis=1)[:, None])


def factored(ranges: Floats) -> Factored:
    table = factors()
    basics = dots(ranges, table.from_hands)
    return Factored(ranges, [dots(basics, to_terms) for to_terms in table.to_terms])


def mean_payoffs(payoffs: Payoffs, second: Factored, third: Factored, deals: Floats) -> Floats:
    """`[showdown, hand]`: the first seat's mean payoff with each hand, against two ranges.

    `deals` is `chance_of_meeting_both` of those ranges.
    """
    table, terms = factors(), np.zeros((3, *second.terms[0].shape))
    for weights, (own, place, other) in zip(payoffs.weights, _ARRANGEMENTS, strict=True):
        terms[own] += weights * second.terms[place] * third.terms[other]
    means = dots(dots(np.hstack([*terms]), table.from_terms), table.to_hands)
    # A deal that is impossible, such as a third pair of aces, would be noise over zero.
    least = 1e-3 * dots(deals, DEALT[None]) + 1e-300
    means /= np.where(deals > least, deals, least)
    means += payoffs.mean
    np.copyto(means, payoffs.least, where=means < payoffs.least)
    np.copyto(means, payoffs.most, where=means > payoffs.most)
    return means


def order_weights(first: Factored, second: Factored, third: Factored, deals: Floats) -> Floats:
    """`[showdown, order]`: the chance that three ranges are dealt, and finish in that order.

    The error of the fit can leave a rare order a little below zero.
    """
    products = [first.terms[a] * second.terms[b] * third.terms[c] for a, b, c in _ARRANGEMENTS]
    sums = np.add.reduceat(products, np.cumsum((0, *TERMS[:-1])), axis=2)
    dealt = dots(first.ranges * deals, DEALT[None])
    shifted = np.einsum("ank,oak->no", sums, _shifts())
    weights: Floats = shifted + dealt * _IS_STRICT / 6
    return weights


@dataclass(frozen=True)
class Factors:
    """The two matrices of the file, each laid out for both directions."""

    from_hands: Floats
    to_terms: Floats
    from_terms: Floats
    to_hands: Floats


@cache
def factors() -> Factors:
    numbers = np.frombuffer(read_data(TABLE), TABLE_TYPE).astype(np.float64).reshape(-1, BASICS)
    basics, terms = numbers[:HANDS], numbers[HANDS:]
    from_hands = np.ascontiguousarray(basics.T * DEALT)
    return Factors(from_hands, terms.reshape(3, -1, BASICS), terms.T.copy(), basics)


@cache
def _shifts() -> Floats:
    """`[order, arrangement, table]`: the chance that each table moves between the orders.

    They start from a sixth for each strict order. A tie takes its chance evenly from the strict
    orders that a lot would turn it into.
    """
    shifts = np.zeros((len(ORDERS), len(_ARRANGEMENTS), len(TERMS)))
    for index, places in enumerate(_ARRANGEMENTS):
        strict, *ties = (ORDERS.index(tuple(row[at] for at in places)) for row in _STRENGTHS)
        shifts[:, index, 0] -= _IS_STRICT / 6
        shifts[strict, index] += 1, -1 / 2, -1 / 2, -1 / 6
        shifts[ties, index, [1, 2, 3]] += 1 / 2, 1 / 2, 1 / 6
    return shifts
