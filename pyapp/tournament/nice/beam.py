"""A beam search down the ladder: at each rung, every draft either adds a tier or passes.

A draft is judged by its cost so far plus a lower bound on the rest. One that cannot beat the best
table found is dropped, so a search that never had to drop any other has found the best table on
its grid.
"""

import math

import numpy as np

from pyapp.arrays import Floats, Indexes
from pyapp.steps import Steps
from pyapp.tournament.nice.bounds import Relaxation
from pyapp.tournament.nice.contest import Plan, Rung
from pyapp.tournament.nice.drafts import Desk, Drafts

CHILDREN = 4
"""The new drafts that are judged at each rung, as a multiple of the beam's width."""
POWER = 1.0
MIX = 0.75

LAST_PRIZES = 4
"""How many prizes are tried for the last tier, when a draft is finished with two tiers."""


class Beam:
    def __init__(self, relaxation: Relaxation, tables: list[Floats], width: int, best: Plan):
        self.best = best
        self.exhaustive = True
        self._relaxation = relaxation
        self._contest = relaxation.contest
        self._tables = tables
        self._width = width
        self._desk = Desk(self._contest)
        self._nice = np.array(sorted(rung.low for rung in relaxation.rungs if not rung.odd))
        self._step = math.gcd(*map(int, self._nice))

    def search(self) -> Steps[Plan]:
        rungs = self._relaxation.rungs
        drafts = self._desk.blank()
        for level, rung in enumerate(rungs):
            drafts, bounds, tightest = self._selected(self._payable(drafts, rung), level)
            if not len(bounds):
                break
            yield level / len(rungs)
            able = np.flatnonzero(drafts.odd_size == 0) if rung.odd else np.arange(len(bounds))
            parents = drafts.only(able)
            self._finish(parents, rung)
            drafts = drafts.joined(self._children(parents, bounds[able], tightest[able], level))
            yield level / len(rungs)
        return self.best

    def _payable(self, drafts: Drafts, rung: Rung) -> Drafts:
        """The drafts whose money is neither too little nor too much for the rungs that are left."""
        places = self._contest.paid - drafts.end
        least = places * self._relaxation.rungs[-1].low + drafts.odd_size * drafts.odd_low
        most = places * rung.high + drafts.odd_size * drafts.odd_high
        return drafts.only((least <= drafts.money) & (drafts.money <= most))

    def _tiers_left(self, drafts: Drafts) -> Floats:
        room = np.floor((self._contest.paid - drafts.end) / drafts.size)
        return np.minimum(self._contest.most_tiers - drafts.tiers, room)

    def _charged(self, drafts: Drafts, shifts: Floats, tolls: Floats) -> Floats:
        """A draft's own part of its bound."""
        owed = self._contest.owed[drafts.end.astype(np.intp)]
        excess = owed - drafts.money + drafts.odd_size * drafts.odd_mean
        charged = drafts.cost - 2 * shifts * excess - tolls * self._tiers_left(drafts)
        if drafts.odd_size.any():
            errors = np.maximum(shifts, drafts.odd_low - drafts.odd_mean)
            errors = np.minimum(errors, drafts.odd_high - drafts.odd_mean)
            charged += drafts.odd_size * errors * (errors - 2 * shifts)
        return charged

    def _layers(self, drafts: Drafts) -> Indexes:
        return (drafts.odd_size == 0).astype(np.intp) * (self._relaxation.layers - 1)

    def _selected(self, drafts: Drafts, level: int) -> tuple[Drafts, Floats, Indexes]:
        """The drafts worth keeping, with their bounds and the charges that give those."""
        charges = self._relaxation.charges
        columns = np.searchsorted(self._relaxation.grid, drafts.end)
        every = self._charged(drafts, charges.shifts, charges.tolls).T
        every += self._tables[level][self._layers(drafts), :, columns]
        tightest = every.argmax(axis=1)
        bounds = every[np.arange(len(every)), tightest]
        kept = np.flatnonzero(bounds < self.best.cost * (1 - 1e-9))
        if len(kept) > self._width:
            kept = self._varied(drafts, bounds, kept)
        return drafts.only(kept), bounds[kept], tightest[kept]

    def _varied(self, drafts: Drafts, bounds: Floats, kept: Indexes) -> Indexes:
        """The most promising drafts, with a handicap for each better one of the same shape.

        The bound is blind to the rule on tier sizes, so the beam must not fill up with one shape.
        """
        kept = kept[np.argsort(bounds[kept], kind="stable")]
        paid = self._contest.paid
        shapes = (drafts.end * paid + drafts.size) * 2 + (drafts.odd_size > 0)
        if self._contest.most_tiers < paid:
            shapes = shapes * self._contest.most_tiers + drafts.tiers
        twins = shapes + math.pi * drafts.money + math.e * drafts.odd_mean + drafts.odd_low / 7
        kept = kept[_ranks(twins[kept]) == 0]
        if len(kept) <= self._width:
            return kept
        self.exhaustive = False
        handicapped = (bounds[kept] - bounds[kept[0]]) * (1 + _ranks(shapes[kept])) ** POWER
        return kept[_smallest(handicapped, self._width)]

    def _children(self, drafts: Drafts, bounds: Floats, tightest: Indexes, level: int) -> Drafts:
        """The drafts with a tier at this rung, and room after it for another as large."""
        relaxation, paid = self._relaxation, self._contest.paid
        rung, grid, charges = relaxation.rungs[level], relaxation.grid, relaxation.charges
        flat = relaxation.flat(rung)
        onward = self._tables[level + 1] - flat
        tolls = charges.tolls[tightest, 0]
        own = self._charged(drafts, charges.shifts[tightest, 0], tolls) + tolls
        own += flat[tightest, np.searchsorted(grid, drafts.end)]
        own[self._tiers_left(drafts) < 2] = np.inf
        layers = self._layers(drafts) * (not rung.odd)
        scores = onward[layers, tightest]
        hopeful = (
            scores < (self.best.cost - own)[:, None]
            if self.best.tiers
            else (scores < np.inf) & (own < np.inf)[:, None]
        )
        hopeful &= grid >= (drafts.end + drafts.size)[:, None]
        hopeful &= grid <= ((drafts.end + paid) / 2)[:, None]
        rows, columns = np.nonzero(hopeful)
        sizes = grid[columns] - drafts.end[rows]
        if rung.odd:
            # Nice tiers spend multiples of their common step, so the odd one must take the rest.
            fits = (
                self._contest.pool % np.gcd(sizes.astype(np.int64), self._step).astype(np.int64)
                == 0
            )
            rows, columns, sizes = rows[fits], columns[fits], sizes[fits]
        if len(rows) > CHILDREN * self._width:
            self.exhaustive = False
            promise = scores[rows, columns] + (own - MIX * bounds)[rows]
            chosen = _smallest(promise, CHILDREN * self._width)
            rows, sizes = rows[chosen], sizes[chosen]
        return self._added(drafts.only(rows), sizes, rung)

    def _finish(self, drafts: Drafts, rung: Rung) -> None:
        """Finish drafts with a tier at this rung, and at most one more after it."""
        places = self._contest.paid - drafts.end
        least = places * rung.low + drafts.odd_size * drafts.odd_low
        rows = np.flatnonzero(least <= drafts.money)
        if len(rows):
            self._offer(self._added(drafts.only(rows), places[rows], rung))
        if not rung.odd and len(self._nice):
            self._finish_in_two(drafts.only(self._tiers_left(drafts) >= 2), rung.low)

    def _finish_in_two(self, drafts: Drafts, prize: float) -> None:
        """Given both prizes, the money fixes the boundary between them, on the grid or off it."""
        places = self._contest.paid - drafts.end
        odd_prize = np.minimum(np.maximum(drafts.odd_mean, drafts.odd_low), drafts.odd_high)
        money = drafts.money - drafts.odd_size * odd_prize
        below = np.searchsorted(self._nice, np.minimum(money / places, prize))
        lasts = self._nice[np.maximum(below - np.arange(1, LAST_PRIZES + 1)[:, None], 0)]
        sizes = np.rint((money - places * lasts) / np.maximum(prize - lasts, 1))
        tries, rows = np.nonzero((lasts < prize) & (sizes >= drafts.size) & (2 * sizes <= places))
        if len(rows):
            sizes = sizes[tries, rows]
            longer = self._desk.add_nice(drafts.only(rows), sizes, prize)
            self._offer(self._desk.add_nice(longer, places[rows] - sizes, lasts[tries, rows]))

    def _added(self, drafts: Drafts, sizes: Floats, rung: Rung) -> Drafts:
        if rung.odd:
            return self._desk.add_odd(drafts, sizes, rung.low, rung.high)
        return self._desk.add_nice(drafts, sizes, rung.low)

    def _offer(self, full: Drafts) -> None:
        if (plan := self._desk.best(full)).cost < self.best.cost:
            self.best = plan


def _ranks(keys: Floats) -> Indexes:
    """For each key, how many equal ones come before it."""
    order = np.argsort(keys, kind="stable")
    ordered = keys[order]
    ranks = np.empty(len(keys), dtype=np.intp)
    ranks[order] = np.arange(len(keys)) - np.searchsorted(ordered, ordered)
    return ranks


def _smallest(values: Floats, count: int) -> Indexes:
    """Where the smallest are. Unlike `argpartition`, it breaks ties alike on every machine."""
    cut = np.partition(values, count - 1)[count - 1]
    sure = np.flatnonzero(values < cut)
    return np.concatenate([sure, np.flatnonzero(values == cut)[: count - len(sure)]])
