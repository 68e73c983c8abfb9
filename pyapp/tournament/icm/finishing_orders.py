"""Random finishing orders, for `montecarlo`. Every stack here is above 0.

Each trial takes its own stretch of the random stream, in trial order, so how the trials are cut
into batches cannot change them.
"""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from pyapp.arrays import Floats, Indexes
from pyapp.tournament.field import grouped
from pyapp.tournament.icm import Tournament

WORD_BITS = 32
PLACES_AT_ONCE = 5
"""So ten players take two look-ups, one for each half of a 64-bit random number."""
MOST_TIMED = 48
"""In an uneven field of up to this many, each unlisted player draws a time."""


class AnyField:
    """Any field: a trial sorts exponential times whose rates are the stacks."""

    def __init__(self, stacks: Floats, tournament: Tournament, seed: int) -> None:
        self._stacks, self._unlisted = stacks, tournament.unlisted
        self._unlisted_stack = tournament.unlisted_stack
        halvings = len(stacks).bit_length() if self._unlisted else 0
        listed, *crowd = np.random.SFC64(seed).spawn(1 + halvings)
        self._times = np.random.Generator(listed)
        # `Generator`'s binomials changed in numpy 2.5. Those of `RandomState` never will.
        self._crowd = [np.random.RandomState(bits) for bits in crowd]
        is_uneven = tournament.spread and self._unlisted
        self._uneven = UnevenField(tournament, crowd[0]) if is_uneven else None

    def draw(self, trials: int, top: int) -> tuple[Indexes, Indexes]:
        """`[trial, k]`: the `top` listed players in finishing order, and their places from 0."""
        times = self._times.standard_exponential((trials, len(self._stacks))) / self._stacks
        if 2 * top < len(self._stacks):
            best = times.argpartition(top, axis=1)[:, :top]
            order = np.take_along_axis(best, np.take_along_axis(times, best, 1).argsort(), 1)
        else:
            order = times.argsort()[:, :top]
        places = np.broadcast_to(np.arange(order.shape[1]), order.shape)
        if self._unlisted:
            ahead = self._uneven.ahead if self._uneven else self._unlisted_ahead
            return order, places + ahead(np.take_along_axis(times, order, 1))
        return order, places

    def _unlisted_ahead(self, times: Floats) -> Indexes:
        """Equal stacks need no times of their own: of those between two times, the number
        before a third is binomial. Each halving of the times has a stream of its own."""
        trials, count = times.shape
        rung, ahead = np.zeros((trials, count + 2)), np.zeros((trials, count + 2), dtype=np.intp)
        rung[:, 1:-1] = -np.expm1(-self._unlisted_stack * times)
        rung[:, -1], ahead[:, -1] = 1, self._unlisted
        for halving in reversed(range(count.bit_length())):
            middle = np.arange(1 << halving, count + 1, 2 << halving)
            low, high = middle - (1 << halving), np.minimum(middle + (1 << halving), count + 1)
            start, before = rung[:, low], ahead[:, low]
            share = (rung[:, middle] - start) / np.maximum(rung[:, high] - start, 1e-300)
            between = self._crowd[halving].binomial(ahead[:, high] - before, share.clip(0, 1))
            ahead[:, middle] = before + between
        return ahead[:, 1:-1]


class UnevenField:
    """How many unlisted players of different stacks finish before a given time.

    In a large field the count is drawn from the binomial with its mean and variance. That counts
    those ahead or those behind, whichever are fewer, where it fits best. Each listed player draws
    alone, since only their own places are tallied.
    """

    STEP = 1 / 256
    """Between the tabulated times, in their logarithm."""

    def __init__(self, tournament: Tournament, bits: "np.random.BitGenerator") -> None:
        self._players, self._random = tournament.unlisted, np.random.RandomState(bits)
        if self._players <= MOST_TIMED:
            self._stacks, self._times = tournament.field(), np.random.Generator(bits)
            return
        shares, counts = grouped(self._players, tournament.spread)
        rates = shares * tournament.unlisted_stack
        self._first = math.log(1e-9 / self._players / tournament.unlisted_stack)
        logs = np.arange(self._first, math.log(30 / rates.min()), self.STEP)
        ahead = -np.expm1(-np.exp(logs)[:, None] * rates)
        self._means = (ahead * counts).sum(axis=1)
        self._is_late = self._means > self._players / 2
        fewer = np.where(self._is_late[:, None], 1 - ahead, ahead)
        sizes = (fewer * counts).sum(axis=1) ** 2 / (fewer**2 * counts).sum(axis=1)
        self._sizes, self._slopes = np.rint(sizes).astype(np.intp), np.diff(self._means)

    def ahead(self, times: Floats) -> Indexes:
        """`times` are `[trial, k]`."""
        if self._players <= MOST_TIMED:
            theirs = self._times.standard_exponential((len(times), self._players)) / self._stacks
            counts = np.zeros(times.shape[::-1], dtype=np.uint8)
            ours = np.ascontiguousarray(times.T)
            for time in np.ascontiguousarray(theirs.T):
                counts += (time < ours).view(np.uint8)
            return counts.T.astype(np.intp)
        place = ((np.log(times) - self._first) / self.STEP).clip(0, len(self._slopes) - 1)
        row = place.astype(np.intp)
        mean = self._means[row] + (place - row) * self._slopes[row]
        is_late, size = self._is_late[row], self._sizes[row]
        chance = np.where(is_late, self._players - mean, mean) / size
        drawn = self._random.binomial(size, chance.clip(0, 1))
        before: Indexes = np.where(is_late, self._players - drawn, drawn)
        return before


@dataclass(frozen=True)
class Stage:
    """Every way to fill the next few places, for each set of players who may still be left.

    A way is drawn by Walker's alias method. Each set has a row of equally likely cells, and each
    cell has two slots. A random word's low bits pick the cell, and its high bits the slot.
    """

    cells: int
    """In each row: a power of two."""
    thresholds: NDArray[np.uint32]
    """The words from here up take the cell's second slot."""
    ways: Indexes
    """For each slot."""
    next_rows: Indexes
    """For each slot, the first cell in the next stage of the set that it leaves."""
    finishers: list[Indexes]
    """For each place, who takes it in each way of getting that far, as the levels of a tree."""


class OneTable:
    """Up to ten players: a trial looks up five places at once, which is quicker than a sort."""

    def __init__(self, stacks: Floats, seed: int) -> None:
        self._players = len(stacks)
        self._bits = np.random.SFC64(seed)
        self._stages: list[Stage] = []
        left = np.arange(len(stacks))[None]
        while left.shape[1]:
            stage, left = _stage(stacks, left)
            self._stages.append(stage)
        self._taken = [np.zeros(len(stage.ways), dtype=np.intp) for stage in self._stages]

    def play(self, trials: int) -> None:
        words = self._bits.random_raw(trials).view(np.uint32).reshape(trials, 2)
        slots = np.zeros(trials, dtype=np.intp)
        for stage, word, taken in zip(self._stages, words.T, self._taken, strict=False):
            slots += word.view(np.int32) & stage.cells - 1
            is_second = word >= stage.thresholds[slots]  # In WebAssembly `take` is twice as slow.
            slots += slots
            slots += is_second
            taken += np.bincount(slots, minlength=len(taken))
            if stage is not self._stages[-1]:
                slots = stage.next_rows[slots]

    def counts(self) -> Floats:
        """`[player, place]`: in how many trials so far."""
        last_first = []
        for stage, taken in zip(self._stages[::-1], self._taken[::-1], strict=True):
            by_way = np.bincount(stage.ways, taken, len(stage.finishers[-1]))
            for who in reversed(stage.finishers):
                by_way = np.einsum("wk->w", by_way.reshape(len(who), -1))
                last_first.append(np.bincount(who, by_way, self._players))
        return np.array(last_first[::-1], dtype=np.float64).T


def _stage(stacks: Floats, left: Indexes) -> tuple[Stage, Indexes]:
    """From the sets of players `left[set, k]`, their stage, and the sets left after it."""
    sets, size = left.shape
    chances, masks = np.ones(sets), (1 << left).sum(axis=1)
    finishers: list[Indexes] = []
    for _ in range(min(size, PLACES_AT_ONCE)):
        left = _without_each(left) if finishers else left
        held = stacks[left]
        chances = (held * (chances / held.sum(axis=1))[:, None]).ravel()
        masks = (masks[:, None] ^ 1 << left).ravel()
        finishers.append(left.ravel())
    thresholds, ways = _aliases(chances.reshape(sets, -1), _cells(size))
    size -= len(finishers)
    occurs = np.bincount(masks) > 0
    next_rows = (np.cumsum(occurs, dtype=np.intp) - 1)[masks][ways] * _cells(size)
    members = np.flatnonzero(occurs)[:, None] >> np.arange(len(stacks)) & 1
    stage = Stage(len(thresholds) // sets, thresholds, ways, next_rows, finishers)
    return stage, np.nonzero(members)[1].reshape(len(members), size)


def _without_each(left: Indexes) -> Indexes:
    """For each row and each of its players in turn, a row of the others."""
    size = left.shape[1]
    return left[:, np.nonzero(1 - np.eye(size))[1]].reshape(-1, size - 1)


def _cells(size: int) -> int:
    return 1 << math.perm(size, min(size, PLACES_AT_ONCE)).bit_length()


def _aliases(chances: Floats, cells: int) -> tuple[NDArray[np.uint32], Indexes]:
    """Thresholds and ways, as in `Stage`, from `chances[set, way]`.

    Each cell starts with its own way's share of the words. Cells with too few are topped up in turn
    from those with too many, and a donor that is overdrawn is topped up by the next. The shares are
    whole numbers, so every row balances exactly and one sweep serves them all.
    """
    sets, count = chances.shape
    room = (1 << WORD_BITS) // cells
    cumulative = chances.cumsum(axis=1)
    shares = np.zeros((sets, cells), dtype=np.int64)
    shares[:, :count] = np.diff(
        np.rint(cumulative / cumulative[:, -1:] * 2.0**WORD_BITS), prepend=0
    )
    kept = shares.ravel()
    short, donors = np.flatnonzero(kept < room), np.flatnonzero(kept > room)
    needed, spare = np.append(0, np.cumsum(room - kept[short])), np.cumsum(kept[donors] - room)
    own = np.arange(len(kept))
    second = own.copy()
    second[short] = donors[spare.searchsorted(needed[:-1], side="right")]
    second[donors[:-1]] = donors[1:]
    kept[donors] = room - (needed[needed.searchsorted(spare)] - spare)
    # A full cell's threshold would be 2^32, so it fills both slots itself.
    slots = np.column_stack([own, np.where(kept == room, own, second)]).ravel()
    ways = slots // cells * count + np.minimum(slots % cells, count - 1)
    return (kept % room * cells).astype(np.uint32), ways
