"""A stratified sample that stands in for a large Omaha range, and the error that it adds.

A pool is drawn from the range, and put in order by made hand, draw, blocker and strength. One hand
is then drawn from each of as many equal runs of that order as the sample has hands. So every hand
is as likely to be drawn, and every kind has its own share of the sample.
"""

from math import sqrt
from typing import NamedTuple

import numpy as np

from pyapp.arrays import Floats, Indexes
from pyapp.cards.deck import Cards
from pyapp.cards.omaha.kinds import kinds_of
from pyapp.cards.omaha.strength import strengths_on
from pyapp.cards.strength import Masks, cards_in
from pyapp.steps import Steps

POOL = 24
"""Times the sample's size."""
HANDS_A_STEP = 6_000


class Pairs(NamedTuple):
    """Deals of a hand from each of two ranges, by their places there."""

    first: Indexes
    second: Indexes
    weights: Floats


def stratified(hands: Masks, size: int, board: Cards, count: int, seed: int) -> Steps[Masks]:
    """`count` of these hands, in the order that `variance_of_mean` needs."""
    pool = hands[one_from_each_run(len(hands), min(POOL * count, len(hands)), 3 * seed)]
    keys = []
    for start in range(0, len(pool), HANDS_A_STEP):
        cards = cards_in(pool[start : start + HANDS_A_STEP], size).T
        kinds = kinds_of(cards, board)
        keys.append([strengths_on(np.array([board]), cards)[0], *reversed(kinds)])
        yield start / len(pool)
    order = np.lexsort([chances(len(pool), 3 * seed + 1), *np.hstack(keys)])
    return pool[order[one_from_each_run(len(pool), count, 3 * seed + 2)]]


def variance_of_mean(values: Floats, total: int) -> float:
    """Of the mean of these values of a sample from `total` hands, over other seeds.

    Neighbours come from runs that are much alike, so their differences measure the spread within a
    run. Drawing the pool adds its own part."""
    count, pool = len(values), min(POOL * len(values), total)
    within_runs = float(np.mean(np.diff(values) ** 2)) / 2
    return within_runs * (1 / count - 1 / pool) + float(values.var()) * (1 / pool - 1 / total)


def some_pairs(hands: tuple[Masks, Masks], weights: tuple[Floats, Floats], most: int) -> Pairs:
    """Every pair that can be dealt, or those of `most` that are drawn by their weights."""
    if len(hands[0]) * len(hands[1]) <= most:
        first, second = np.indices((len(hands[0]), len(hands[1])), dtype=np.intp).reshape(2, -1)
        pairs = Pairs(first, second, weights[0][first] * weights[1][second])
    else:
        # A lattice, which covers both ranges more evenly than chance would.
        turns = np.arange(most) + 0.5
        first, second = (
            own.cumsum().searchsorted(places * own.sum()).clip(0, len(own) - 1)
            for own, places in zip(
                weights, (turns / most, turns * (sqrt(5) - 1) / 2 % 1), strict=True
            )
        )
        pairs = Pairs(first, second, np.full(most, weights[0].sum() * weights[1].sum() / most))
    can_meet = hands[0][pairs.first] & hands[1][pairs.second] == 0
    return Pairs(first[can_meet], second[can_meet], pairs.weights[can_meet])


def one_from_each_run(total: int, count: int, seed: int) -> Indexes:
    """`count` different places out of `total`, in order."""
    ends = np.arange(count + 1, dtype=np.int64) * total // count
    return (ends[:-1] + chances(count, seed) * np.diff(ends)).astype(np.intp)


def chances(count: int, seed: int) -> Floats:
    """Even from 0 to 1, by Vigna's SplitMix64, which spares the page `numpy.random`."""
    states = np.arange(count, dtype=np.uint64) + np.uint64((seed << 32) % 2**64 + 1)
    states *= np.uint64(0x9E3779B97F4A7C15)
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
        states = (states ^ states >> np.uint64(shift)) * np.uint64(factor)
    return (states >> np.uint64(32)).astype(np.float64) / 2**32
