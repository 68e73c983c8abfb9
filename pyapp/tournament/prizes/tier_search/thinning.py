"""Choosing which drafts stay in the beam. Ties are always broken by position, never by chance."""

import math

import numpy as np

from pyapp.arrays import Floats, Indexes
from pyapp.tournament.prizes.tier_search.contest import Contest
from pyapp.tournament.prizes.tier_search.drafts import Drafts


def shapes_of(drafts: Drafts, contest: Contest) -> Floats:
    """One number for all that limits a draft's next tier, apart from money."""
    shapes = (drafts.end * contest.paid + drafts.size) * 2 + (drafts.odd_size > 0)
    return shapes * contest.most_tiers + drafts.tiers if contest.limited else shapes


def distinct(drafts: Drafts, shapes: Floats, order: Indexes) -> Indexes:
    """`order`, without the drafts that have the same future as an earlier one."""
    # Irrational weights keep different drafts apart.
    futures = shapes + math.pi * drafts.money + math.e * drafts.odd_mean + drafts.odd_low / 7
    firsts: Indexes = order[_ranks(futures[order]) == 0]
    return firsts


def varied(bounds: Floats, shapes: Floats, order: Indexes, width: int) -> Indexes:
    """The most promising of `order`, with a handicap for each better draft of the same shape.

    The bounds are blind to the rule on tier sizes, so the beam must not fill up with one shape.
    """
    handicapped = (bounds[order] - bounds[order[0]]) * (1.0 + _ranks(shapes[order])) ** 2
    return order[smallest(handicapped, width)]


def smallest(values: Floats, count: int) -> Indexes:
    """Where the `count` smallest values are, in their old order."""
    cut = np.partition(values, count - 1)[count - 1]
    chosen = values < cut
    chosen[np.flatnonzero(values == cut)[: count - np.count_nonzero(chosen)]] = True
    return np.flatnonzero(chosen)


def _ranks(keys: Floats) -> Indexes:
    """For each key, how many equal ones come before it."""
    order = np.argsort(keys, kind="stable")
    ordered = keys[order]
    ranks = np.empty(len(keys), dtype=np.intp)
    ranks[order] = np.arange(len(keys)) - np.searchsorted(ordered, ordered)
    return ranks
