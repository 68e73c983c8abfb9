"""Where an Omaha starting hand stands among all of them, for "the best 30%".

A hand's score is what its ranks are worth, plus what each suit adds by its length and its highest
card. scripts/omaha_ranking.py fits both tables, and docs/methods.md has the method.
"""

from dataclasses import dataclass
from functools import cache
from itertools import combinations_with_replacement

import numpy as np

from pyapp.arrays import Floats, Indexes
from pyapp.cards.omaha.strength import rank_keys
from pyapp.cards.strength import Masks, suits_of
from pyapp.on_demand import read_data

TABLE, TABLE_TYPE = "cards/omaha/ranking.bin", "<f4"
SIZES = (4, 5)
SUIT_KINDS = 1 + 4 * 13
CUTS = np.linspace(0, 1, 1001)


@dataclass(frozen=True)
class Ranking:
    size: int
    by_ranks: Floats
    """In the order of `rank_sets`."""
    by_suit: Floats
    """By `suit_kinds`."""
    cuts: Floats
    """The score that each share of all hands in `CUTS` passes."""

    def scores(self, hands: Masks) -> Floats:
        scores: Floats = self.by_ranks.take(rank_sets(self.size).searchsorted(rank_keys(hands)))
        by_ranks_held = self.by_suit.take(suit_kinds())
        for suit in suits_of(hands).T:
            scores += by_ranks_held.take(suit)
        return scores

    def cut(self, share: float) -> float:
        """The least score of this best share of all hands."""
        if share in (0, 1):
            return -np.inf if share else np.inf
        return float(np.interp(share, CUTS, self.cuts))


@cache
def ranking(size: int) -> Ranking:
    lengths = [part for own in SIZES for part in (len(rank_sets(own)), SUIT_KINDS, len(CUTS))]
    values = np.frombuffer(read_data(TABLE), TABLE_TYPE).astype(np.float64)
    tables = np.split(values, np.cumsum(lengths[:-1]))
    return Ranking(size, *tables[3 * SIZES.index(size) :][:3])


@cache
def rank_sets(size: int) -> Indexes:
    """Every `rank_keys` of a hand, in order."""
    ranks = np.array([*combinations_with_replacement(range(13), size)], dtype=np.intp)
    ranks = ranks[ranks[:, 0] < ranks[:, -1]] if size > 4 else ranks
    return np.sort((5**ranks).sum(axis=1))


@cache
def suit_kinds() -> Indexes:
    """By the ranks held in a suit: 0 if they make no flush, else by their number and highest."""
    held = np.arange(1 << 13, dtype=np.intp)
    counts = np.bitwise_count(held).astype(np.intp).clip(0, 5)
    return np.where(counts > 1, 13 * (counts - 2) + np.frexp(held)[1], 0)
