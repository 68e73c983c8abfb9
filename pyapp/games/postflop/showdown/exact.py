"""The value of endings: for each hand, the sum over the other player's hands of reach × payoff.

Any payoffs for a win, a tie and a loss are a mix of three sums over the hands that can be dealt
with one's own:

    mass   all of their reach
    lead   the reach that the hand beats, less the reach that beats it
    ties   the reach that it ties with

Each takes `[ending, runout, other's hand]` and gives `[ending, runout, own hand]`, in the precision
that it is given. A hand that holds a card of its runout must have no reach, and gets a meaningless
value. Inside, each hand is a row, since WebAssembly gathers whole rows far faster than elements.
"""

from collections.abc import Callable
from functools import cached_property
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from pyapp.arrays import Indexes, rows_of
from pyapp.games.postflop.hands import Hands
from pyapp.games.regret import Reals
from pyapp.steps import Steps

Sum = Callable[[Reals], Steps[Reals]]

SEGMENTS = 53
BLOCK = 16
FEW_TO_TALLY = 30_000
"""Up to this many cells, adding some zeros is quicker than a call for each turn."""
PRODUCTS_BETWEEN_PAUSES = 10_000_000


class Showdown(Protocol):
    def mass(self, reach: Reals) -> Steps[Reals]: ...
    def lead(self, reach: Reals) -> Steps[Reals]: ...
    def ties(self, reach: Reals) -> Steps[Reals]: ...


class Removal(Protocol):
    """Which hands can be dealt together, from one player's side."""

    def mass(self, reach: Reals) -> Steps[Reals]: ...
    def on_rivers(self, levels: tuple[Indexes, Indexes]) -> Showdown:
        """`levels` number the strengths from 0, as `[runout, hand]`: own, and then the other's."""


def flipped(table: Reals, rows: int) -> Reals:
    """The table, taken as this many rows, with rows and columns exchanged in memory."""
    return np.ascontiguousarray(table.reshape(rows, -1).T)


class Tally:
    """Sums rows into bins. With the fullest bin first, one addition serves every bin's n-th row."""

    def __init__(self, rows: Indexes, bins: Indexes, count: int) -> None:
        sizes = np.bincount(bins, minlength=count)
        self.places = np.argsort(-sizes, kind="stable").argsort()
        """Where each bin stands in the sums."""
        order = np.argsort(bins.astype(np.uint16), kind="stable")
        turns = np.arange(len(bins)) - (sizes.cumsum() - sizes).repeat(sizes)
        widths = np.bincount(turns)
        starts = widths.cumsum() - widths
        self._rows = np.empty_like(rows)
        self._rows[starts[turns] + self.places.repeat(sizes)] = rows[order]
        self._turns = [*zip(starts.tolist(), widths.tolist(), strict=True)]

    def sums(self, table: Reals) -> Reals:
        if len(self._turns) * len(self.places) * table.shape[1] <= FEW_TO_TALLY:
            return self._padded_sums(table)
        sums = np.zeros((len(self.places), table.shape[1]), table.dtype)
        taken = rows_of(table, self._rows)
        for start, width in self._turns:
            part = sums[:width]
            part += taken[start : start + width]
        return sums

    def _padded_sums(self, table: Reals) -> Reals:
        with_zeros = np.concatenate([np.zeros_like(table[:1]), table])
        sums: Reals = np.add.reduce(rows_of(with_zeros, self._padded))
        return sums

    @cached_property
    def _padded(self) -> Indexes:
        """`[turn, bin]`: one more than the row, or 0 once the bin has had all of its own."""
        rows = np.zeros((len(self._turns), len(self.places)), np.intp)
        for turn, (start, width) in zip(rows, self._turns, strict=True):
            turn[:width] = self._rows[start : start + width] + 1
        return rows


class AllPairs:
    """A matrix of every pair of hands, for small ranges on one board."""

    def __init__(self, meetings: Reals, lead: Reals, ties: Reals) -> None:
        """Each is `[own hand, other's hand]`."""
        self.mass, self.lead, self.ties = map(self._product, (meetings, lead, ties))

    @staticmethod
    def _product(pairs: Reals) -> Sum:
        matrix = pairs.T.copy()

        def product(reach: Reals) -> Steps[Reals]:
            yield from ()
            return (reach[:, 0] @ matrix)[:, None]

        return product


class CardRemoval:
    """The mass: every hand, less those with either card, plus the twin that was taken out twice."""

    def __init__(self, own: Hands, other: Hands) -> None:
        self._hands = own, other
        self._holders = Tally(np.arange(len(other)).repeat(2), other.cards.ravel(), 52)
        self._cards = self._holders.places[own.cards.T]
        places = np.full(1326, -1)
        places[other.keys] = np.arange(len(other))
        self._twins, self._twinless = places[own.keys], np.flatnonzero(places[own.keys] < 0)

    def mass(self, reach: Reals) -> Steps[Reals]:
        yield from ()
        by_hand = flipped(reach, reach.shape[0] * reach.shape[1])
        holding = self._holders.sums(by_hand)
        holding -= holding.sum(axis=0) / 4  # half of the whole range, for each of the two cards
        values = rows_of(by_hand, self._twins)
        values[self._twinless] = 0
        for cards in self._cards:
            values -= rows_of(holding, cards)
        return flipped(values, len(values)).reshape(*reach.shape[:2], -1)

    def on_rivers(self, levels: tuple[Indexes, Indexes]) -> Showdown:
        return RunningSums(self, *self._hands, levels)

    def twins(self, reach: Reals) -> Reals:
        values = rows_of(flipped(reach, reach.shape[0] * reach.shape[1]), self._twins)
        values[self._twinless] = 0
        return values.T.reshape(*reach.shape[:2], -1)


class RunningSums:
    """Showdowns on the river, in time linear in the number of hands.

    The other's hands are sorted by strength once. A running sum `C` of their reach then gives, for
    a hand whose equals stand from `low` to `high` in a segment from `start` to `end`,

        lead = C[low] + C[high] - C[start] - C[end]        ties = C[high] - C[low]

    One segment holds every hand, and one for each card holds the hands with that card. A hand's
    sum is that of the first segment, less those of its two cards.
    """

    def __init__(
        self, removal: CardRemoval, own: Hands, other: Hands, levels: tuple[Indexes, Indexes]
    ) -> None:
        self._removal, self.mass = removal, removal.mass
        runouts, width = len(levels[0]), 1 + int(max(part.max() for part in levels))
        theirs = _sort_keys(other, levels[1], width).reshape(runouts, -1)
        order = np.argsort(theirs.astype(np.uint16), axis=1, kind="stable")
        # The sum starts on any hand at all, since only its differences are used.
        blocks = order.shape[1] // BLOCK + 1
        padded = np.zeros((runouts, blocks * BLOCK), dtype=np.intp)
        padded[:, 1 : 1 + order.shape[1]] = order % len(other)
        padded += np.arange(runouts)[:, None] * len(other)
        self._order = padded.reshape(runouts, blocks, BLOCK).T.copy()

        offsets = np.arange(runouts)[:, None] * SEGMENTS * width
        keys = (np.sort(theirs.astype(np.uint16), axis=1, kind="stable") + offsets).ravel()

        def sums_before(asked: Indexes, runout: Indexes) -> Indexes:
            block, place = np.divmod(keys.searchsorted(asked) - runout * order.shape[1], BLOCK)
            rows: Indexes = (place * blocks + block) * runouts + runout
            return rows

        # Hands of equal strength that share a card ask the same question, so it is asked once.
        ours = (_sort_keys(own, levels[0], width) + offsets[:, None]).swapaxes(0, 1).reshape(3, -1)
        numbers = np.zeros(runouts * SEGMENTS * width, dtype=np.intp)
        numbers[ours] = 1
        asked = np.flatnonzero(numbers)
        numbers[asked] = np.arange(len(asked))
        self._questions, self._segments = numbers[ours], asked // width
        self._low, self._high = (
            sums_before(asked + equals, self._segments // SEGMENTS) for equals in (0, 1)
        )
        segments = np.arange(runouts * SEGMENTS)
        self._start, self._end = (
            sums_before((segments + end) * width, segments // SEGMENTS) for end in (0, 1)
        )

    def lead(self, reach: Reals) -> Steps[Reals]:
        yield from ()
        sums = running_sums(reach, self._order)
        answers = rows_of(sums, self._low)
        answers += rows_of(sums, self._high)
        answers -= rows_of(rows_of(sums, self._start) + rows_of(sums, self._end), self._segments)
        return self._by_hand(answers, reach)

    def ties(self, reach: Reals) -> Steps[Reals]:
        yield from ()
        sums = running_sums(reach, self._order)
        answers = rows_of(sums, self._high)
        answers -= rows_of(sums, self._low)
        return self._by_hand(answers, reach) + self._removal.twins(reach)

    def _by_hand(self, answers: Reals, reach: Reals) -> Reals:
        values = rows_of(answers, self._questions[0])
        values -= rows_of(answers, self._questions[1])
        values -= rows_of(answers, self._questions[2])
        return values.T.reshape(*reach.shape[:2], -1)


def running_sums(reach: Reals, order: Indexes) -> Reals:
    """Sums within blocks, and then over them: whole rows add far faster than `cumsum` runs.
    `order` is `[place in a block, block, runout]`."""
    sums = rows_of(flipped(reach, len(reach)), order)
    before, *rest = sums
    for part in rest:
        part += before
        before = part
    sums[:, 1:] += before[:-1].cumsum(axis=0)
    return sums.reshape(-1, len(reach))


def _sort_keys(hands: Hands, levels: Indexes, width: int) -> Indexes:
    """`[runout, 3, hand]`: keys that sort by segment and then by strength."""
    segments = np.concatenate([np.zeros((1, len(hands)), dtype=np.intp), hands.cards.T + 1])
    keys: Indexes = segments * width + levels[:, None]
    return keys


Counts = NDArray[np.signedinteger[Any]]


class CardsToCome:
    """Showdowns before the river, from each pair's results counted over the cards to come."""

    def __init__(
        self, removal: Removal, leads: Counts, ties: Counts, boards: int, sign: int
    ) -> None:
        """The counts are `[runout, own hand, other's hand]`, each out of this many `boards`."""
        self.mass = removal.mass
        self._leads, self._ties, self._boards, self._sign = leads, ties, boards, sign

    def lead(self, reach: Reals) -> Steps[Reals]:
        return _products(self._leads, reach * (self._sign / self._boards))

    def ties(self, reach: Reals) -> Steps[Reals]:
        return _products(self._ties, reach / self._boards)


def _products(counts: Counts, reach: Reals) -> Steps[Reals]:
    values = np.empty((*reach.shape[:2], counts.shape[1]), reach.dtype)
    step = PRODUCTS_BETWEEN_PAUSES // counts[0].size
    for runout, pairs in enumerate(counts):
        matrix = pairs.astype(reach.dtype, order="C")
        for start in range(0, len(reach), step):
            rows = slice(start, start + step)
            # Without BLAS, this form of `einsum` is twice as fast as `@`.
            values[rows, runout] = np.einsum("eg,hg->eh", reach[rows, runout], matrix)
            yield 0.0
    return values
