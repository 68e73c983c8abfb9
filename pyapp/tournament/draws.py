"""Random finishing orders, for `montecarlo`. Every stack here is above 0.

Each trial takes its own stretch of the random stream, in trial order, so how the trials are cut
into batches cannot change them.
"""

from dataclasses import dataclass
from itertools import permutations

import numpy as np

from pyapp.arrays import Floats, Indexes

WORD_BITS = 32
GUIDE_BITS = 11


class Race:
    """Any field: a trial sorts exponential times whose rates are the stacks."""

    def __init__(self, stacks: Floats, unlisted: int, unlisted_stack: float, seed: int) -> None:
        self._stacks, self._unlisted, self._unlisted_stack = stacks, unlisted, unlisted_stack
        self._clocks, self._crowd = np.random.Generator(np.random.SFC64(seed)).spawn(2)

    def draw(self, trials: int, top: int) -> tuple[Indexes, Indexes]:
        """`[trial, k]`: the `top` listed players in finishing order, and their places from 0."""
        times = self._clocks.standard_exponential((trials, len(self._stacks))) / self._stacks
        if 2 * top < len(self._stacks):
            best = times.argpartition(top, axis=1)[:, :top]
            order = np.take_along_axis(best, np.take_along_axis(times, best, 1).argsort(), 1)
        else:
            order = times.argsort()[:, :top]
        places = np.broadcast_to(np.arange(order.shape[1]), order.shape)
        if self._unlisted:
            return order, places + self._unlisted_ahead(np.take_along_axis(times, order, 1))
        return order, places

    def _unlisted_ahead(self, times: Floats) -> Indexes:
        """Equal stacks need no clocks: how many ring between the listed ones is multinomial."""
        rung = -np.expm1(-self._unlisted_stack * times)
        between = self._crowd.multinomial(self._unlisted, np.diff(rung, prepend=0, append=1))
        return between[:, :-1].cumsum(axis=1, dtype=np.intp)


@dataclass(frozen=True)
class Stage:
    """Every way to fill the next few places, for each set of players who may still be left.

    The ways of set `k` share the integers from `k << WORD_BITS` in proportion to their chances.
    """

    finishers: Indexes
    """`[way, place]`."""
    ends: "np.typing.NDArray[np.int64]"
    guide: Indexes
    """The first way in each of many equal cells of those integers. It is usually the only one."""
    leads_to: "np.typing.NDArray[np.int64]"
    """Where the integers start for the set that each way leaves."""


class OneTable:
    """Up to ten players: a trial looks up three places at a time, which is quicker than a sort."""

    def __init__(self, stacks: Floats, seed: int) -> None:
        self._players = len(stacks)
        self._bits = np.random.SFC64(seed)
        self._stages: list[Stage] = []
        left = np.arange(len(stacks))[None]
        while left.shape[1]:
            stage, left = _stage(stacks, left)
            self._stages.append(stage)
        self._taken = [np.zeros(len(stage.ends)) for stage in self._stages]

    def play(self, trials: int) -> None:
        words = self._bits.random_raw(2 * trials).view(np.uint32).reshape(trials, 4)
        points = np.zeros(trials, dtype=np.int64)
        for stage, word, taken in zip(self._stages, words.T, self._taken, strict=False):
            points += word
            ways = stage.guide.take((points >> WORD_BITS - GUIDE_BITS).astype(np.intp))
            missed = np.flatnonzero(stage.ends.take(ways) <= points)
            ways[missed] = stage.ends.searchsorted(points[missed], side="right")
            taken += np.bincount(ways, minlength=len(taken))
            points = stage.leads_to.take(ways)

    def counts(self) -> Floats:
        """`[player, place]`: in how many trials so far."""
        by_place = [
            np.bincount(finishers, taken, self._players)
            for stage, taken in zip(self._stages, self._taken, strict=True)
            for finishers in stage.finishers.T
        ]
        return np.array(by_place, dtype=np.float64).T


def _stage(stacks: Floats, left: Indexes) -> tuple[Stage, Indexes]:
    """From the sets of players `left[set, k]`, their stage, and the sets left after it."""
    size = left.shape[1]
    depth = size if size <= 4 else 3
    picks = [
        (*pick, *(k for k in range(size) if k not in pick))
        for pick in permutations(range(size), depth)
    ]
    orders = left[:, picks]
    held = stacks[orders]
    rest = held[:, :, ::-1].cumsum(axis=2)[:, :, ::-1]
    cumulative = (held[:, :, :depth] / rest[:, :, :depth]).prod(axis=2).cumsum(axis=1)
    ends = np.rint(cumulative / cumulative[:, -1:] * 2.0**WORD_BITS).astype(np.int64)
    ends = (ends + (np.arange(len(left), dtype=np.int64)[:, None] << WORD_BITS)).ravel()
    cells = np.diff(-(-ends >> WORD_BITS - GUIDE_BITS), prepend=0).astype(np.intp)

    orders = orders.reshape(-1, size)
    masks = (1 << orders[:, depth:]).sum(axis=1)
    occurs = np.bincount(masks) > 0
    bits = np.flatnonzero(occurs)[:, None] >> np.arange(len(stacks)) & 1
    leads_to = (np.cumsum(occurs, dtype=np.int64) - 1)[masks] << WORD_BITS
    stage = Stage(orders[:, :depth], ends, np.repeat(np.arange(len(ends)), cells), leads_to)
    return stage, np.nonzero(bits)[1].reshape(len(bits), size - depth)
