"""Showdowns between Omaha ranges, in time linear in the number of hands.

Two hands can share up to all their cards, so the hands that can be dealt with one's own are counted
by inclusion and exclusion over every subset of its cards: all hands, less those with each card,
plus those with each two, and so on. Only a subset that both players hold counts, which leaves about
twelve terms for a hand of four cards, where a matrix of pairs has a thousand.
"""

from collections.abc import Iterator
from itertools import product

import numpy as np

from pyapp.arrays import Indexes, rows_of
from pyapp.cards.strength import Masks, mask_of
from pyapp.games.postflop.hands import Hands
from pyapp.games.postflop.showdown.exact import BLOCK, Showdown, Tally, flipped, running_sums
from pyapp.games.regret import Reals
from pyapp.steps import Steps

TERMS_AT_ONCE = 50_000
CELLS_AT_ONCE = 1_000_000


class SubsetRemoval:
    """A segment is the other's hands that hold one subset. A term is an own hand and a segment."""

    def __init__(self, own: Hands, other: Hands) -> None:
        ours, theirs = _subsets(own), _subsets(other)
        shared = np.array(sorted({*ours.ravel().tolist()} & {*theirs.ravel().tolist()}), np.uint64)
        self.own_hands, self.own_segments = _terms(ours, shared)
        self.other_hands, self.other_segments = _terms(theirs, shared)
        self.signs = 1 - 2 * (np.bitwise_count(shared) % 2).astype(np.int8)
        self.bounds = self.other_segments.searchsorted(np.arange(len(shared) + 1))
        self.by_hand = Tally(np.arange(len(self.own_hands)), self.own_hands, len(own))

    def mass(self, reach: Reals) -> Steps[Reals]:
        rows, parts = reach.reshape(-1, reach.shape[2]), []
        step = max(CELLS_AT_ONCE // len(self.other_hands), 1)
        for start in range(0, len(rows), step):
            part = rows[start : start + step]
            held = rows_of(flipped(part, len(part)), self.other_hands)
            sums: Reals = np.add.reduceat(held, self.bounds[:-1])
            sums *= self.signs[:, None]
            parts.append(self.summed(rows_of(sums, self.own_segments)))
            if len(rows) > step:
                yield 0.0
        return np.hstack(parts).T.reshape(*reach.shape[:2], -1)

    def on_rivers(self, levels: tuple[Indexes, Indexes]) -> Showdown:
        return SubsetSums(self, levels)

    def summed(self, terms: Reals) -> Reals:
        """`[own hand, column]`, from `[term, column]`."""
        return rows_of(self.by_hand.sums(terms), self.by_hand.places)


class SubsetSums:
    """On the river. As in `RunningSums`, each segment is sorted by strength once."""

    def __init__(self, removal: SubsetRemoval, levels: tuple[Indexes, Indexes]) -> None:
        self._removal, self._levels, self.mass = removal, levels, removal.mass
        self._sorted: dict[int, _Sorted] = {}

    def lead(self, reach: Reals) -> Steps[Reals]:
        return self._sum(reach, True)

    def ties(self, reach: Reals) -> Steps[Reals]:
        return self._sum(reach, False)

    def _sum(self, reach: Reals, is_lead: bool) -> Steps[Reals]:
        removal = self._removal
        values = np.empty((*reach.shape[:2], self._levels[0].shape[1]), reach.dtype)
        for runouts, order in self._parts():
            sums = running_sums(reach[:, runouts], order.order)
            terms, low = rows_of(sums, order.high), rows_of(sums, order.low)
            if is_lead:
                bounds = rows_of(sums, order.bounds)
                terms += low
                terms -= rows_of(bounds[:-1] + bounds[1:], removal.own_segments)
            else:
                terms -= low
            terms = terms.reshape(len(terms), -1)
            terms *= removal.signs.astype(reach.dtype).take(removal.own_segments)[:, None]
            values[:, runouts] = removal.summed(terms).reshape(values.shape[2], -1, len(reach)).T
            if len(self._levels[0]) > 1:
                yield 0.0
        return values

    def _parts(self) -> Iterator[tuple[slice, "_Sorted"]]:
        ours, theirs = self._levels
        step = max(TERMS_AT_ONCE // len(self._removal.other_hands), 1)
        for start in range(0, len(ours), step):
            runouts = slice(start, start + step)
            if start not in self._sorted:
                self._sorted[start] = _Sorted(self._removal, ours[runouts], theirs[runouts])
            yield runouts, self._sorted[start]


class _Sorted:
    """Some runouts' segments in order, and rows of their running sum as `[term, runout]`: before a
    term's equals, after them, and at the bounds of the segments."""

    def __init__(self, removal: SubsetRemoval, ours: Indexes, theirs: Indexes) -> None:
        runouts, hands = theirs.shape
        width, runout = 1 + int(max(ours.max(), theirs.max())), np.arange(runouts)
        keys = removal.other_segments * width + theirs.take(removal.other_hands, axis=1)
        order = keys.argsort(axis=1, kind="stable")
        # The sum starts on any hand at all, since only its differences are used.
        blocks = order.shape[1] // BLOCK + 1
        padded = np.zeros((runouts, blocks * BLOCK), dtype=np.intp)
        padded[:, 1 : 1 + order.shape[1]] = removal.other_hands.take(order)
        self.order = (padded + runout[:, None] * hands).reshape(runouts, blocks, BLOCK).T.copy()
        asked = removal.own_segments * width + ours.take(removal.own_hands, axis=1)
        found = np.empty((2, asked.shape[1], runouts), dtype=np.intp)
        for at, (own, places) in enumerate(zip(keys, order, strict=True)):
            found[..., at] = own.take(places).searchsorted([asked[at], asked[at] + 1])

        def rows(counts: Indexes) -> Indexes:
            found: Indexes = (counts % BLOCK * blocks + counts // BLOCK) * runouts + runout
            return found

        (self.low, self.high), self.bounds = rows(found), rows(removal.bounds[:, None])


def _subsets(hands: Hands) -> Masks:
    """`[subset, hand]`."""
    bits = mask_of(hands.cards[..., None])
    return np.array([*product((0, 1), repeat=bits.shape[1])], dtype=np.uint64) @ bits.T


def _terms(subsets: Masks, shared: Masks) -> tuple[Indexes, Indexes]:
    """The hand and the segment of each subset that is shared, in order of segment."""
    segments = shared.searchsorted(subsets)
    is_shared = shared.take(segments, mode="clip") == subsets
    order = segments[is_shared].argsort(kind="stable")
    return np.nonzero(is_shared)[1][order], segments[is_shared][order]
