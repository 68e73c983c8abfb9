"""A beam search down the ladder: at each rung, every draft either adds a tier or passes.

A draft is judged by its cost so far plus a lower bound on the rest. One that cannot beat the best
table found is dropped, so a search that never had to drop any other has found the best table on
its grid.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from pyapp.arrays import Flags, Floats, Indexes
from pyapp.tournament.prizes.tier_search import thinning
from pyapp.tournament.prizes.tier_search.bounds import Relaxation
from pyapp.tournament.prizes.tier_search.contest import Plan, Rung
from pyapp.tournament.prizes.tier_search.drafts import DraftHistory, Drafts
from pyapp.tournament.prizes.tier_search.endings import Endings

CHILDREN = 6
"""The most new drafts at each rung, as a multiple of the beam's width."""

FORGIVEN = 0.6
"""The share of a parent's bound that is not held against its children, so that more parents have
some."""

RUNG_WORK = 900
BOUNDARY_WORK = 1 / 80
"""The work of a rung, and of trying one boundary for one draft, if judging a draft is 1."""


class Judged(NamedTuple):
    drafts: Drafts
    bounds: Floats
    charge: Indexes
    """The pair of charges that gives each bound."""

    def only(self, which: Indexes) -> "Judged":
        return Judged(self.drafts.only(which), self.bounds[which], self.charge[which])


class Beam:
    def __init__(self, relaxation: Relaxation, tables: list[Floats], width: int, best: Plan):
        self.best = best
        self.exhaustive = True
        self.work = 0.0
        self._relaxation = relaxation
        self._contest = relaxation.contest
        self._tables = tables
        self._width = width
        self._history = DraftHistory(self._contest)
        self._endings = Endings(self._contest, relaxation.rungs, self._history)
        self._step = math.gcd(*(int(rung.low) for rung in relaxation.rungs if not rung.odd))

    def search(self) -> Iterator[None]:
        """Improve `best`, with a pause after each part of each rung."""
        drafts = self._history.blank()
        for level, rung in enumerate(self._relaxation.rungs):
            self.work += RUNG_WORK + len(drafts.end)
            judged = self._judged(self._payable(drafts, rung), level)
            yield
            parents = self._thinned(judged)
            drafts = parents.drafts
            if not len(drafts.end):
                return
            if rung.odd:
                parents = parents.only(np.flatnonzero(drafts.odd_size == 0))
            for full in self._endings.of(parents.drafts, rung):
                self.best = min(self.best, self._history.best(full), key=lambda plan: plan.cost)
            yield
            drafts = drafts.joined(self._children(parents, level))
            yield

    def _payable(self, drafts: Drafts, rung: Rung) -> Drafts:
        """The drafts whose money is neither too little nor too much for the rungs that are left."""
        places = self._contest.paid - drafts.end
        least = places * self._relaxation.rungs[-1].low + drafts.odd_size * drafts.odd_low
        most = places * rung.high + drafts.odd_size * drafts.odd_high
        return drafts.only((least <= drafts.money) & (drafts.money <= most))

    def _judged(self, drafts: Drafts, level: int) -> Judged:
        charges = self._relaxation.charges
        columns = np.searchsorted(self._relaxation.grid, drafts.end)
        every = self._tables[level][self._layers(drafts), :, columns]
        every += self._charged(drafts, charges.shifts, charges.tolls).T
        charge = every.argmax(axis=1)
        return Judged(drafts, every[np.arange(len(every)), charge], charge)

    def _charged(self, drafts: Drafts, shifts: Floats, tolls: Floats) -> Floats:
        """A draft's own part of its bound."""
        owed = self._contest.owed[drafts.end.astype(np.intp)]
        overpaid = owed - drafts.money + drafts.odd_size * drafts.odd_mean
        charged = drafts.cost - 2 * shifts * overpaid - tolls * drafts.tiers_left(self._contest)
        if drafts.odd_size.any():
            errors = np.maximum(shifts, drafts.odd_low - drafts.odd_mean)
            errors = np.minimum(errors, drafts.odd_high - drafts.odd_mean)
            charged += drafts.odd_size * errors * (errors - 2 * shifts)
        return charged

    def _layers(self, drafts: Drafts) -> Indexes:
        return np.where(drafts.odd_size > 0, 0, self._relaxation.layers - 1)

    def _thinned(self, judged: Judged) -> Judged:
        """The drafts worth keeping, the most promising first."""
        kept = np.flatnonzero(judged.bounds < self.best.cost * (1 - 1e-9))
        kept = kept[np.argsort(judged.bounds[kept], kind="stable")]
        if len(kept) > self._width:
            shapes = thinning.shapes_of(judged.drafts, self._contest)
            kept = thinning.distinct(judged.drafts, shapes, kept)
            if len(kept) > self._width:
                self.exhaustive = False
                kept = thinning.varied(judged.bounds, shapes, kept, self._width)
        return judged.only(kept)

    def _children(self, parents: Judged, level: int) -> Drafts:
        """The drafts with a tier at this rung, and room after it for more as large."""
        rung, grid = self._relaxation.rungs[level], self._relaxation.grid
        # Among nice amounts alone, the endings have tried every way to finish in two tiers.
        tiers = 2 if self._relaxation.layers > 1 else 3
        parents = parents.only(np.flatnonzero(parents.drafts.tiers_left(self._contest) >= tiers))
        drafts = parents.drafts
        own, rest_cost = self._first_bounds(parents, level)
        self.work += BOUNDARY_WORK * rest_cost.size
        furthest = drafts.end + np.minimum((self._contest.paid - drafts.end) / tiers, rung.widest)
        hopeful = rest_cost < (self.best.cost - own)[:, None]
        hopeful &= (grid >= (drafts.end + drafts.size)[:, None]) & (grid <= furthest[:, None])
        rows, columns = np.nonzero(hopeful)
        if rung.odd:
            fits = self._can_be_odd(grid[columns] - drafts.end[rows])
            rows, columns = rows[fits], columns[fits]
        if len(rows) > CHILDREN * self._width:
            self.exhaustive = False
            promise = rest_cost[rows, columns] + (own - FORGIVEN * parents.bounds)[rows]
            chosen = thinning.smallest(promise, CHILDREN * self._width)
            rows, columns = rows[chosen], columns[chosen]
        return self._history.add(drafts.only(rows), grid[columns] - drafts.end[rows], rung)

    def _first_bounds(self, parents: Judged, level: int) -> tuple[Floats, Floats]:
        """A quick bound on every child, under its parent's charges: [draft] + [draft, boundary]."""
        relaxation, (drafts, _, charge) = self._relaxation, parents
        rung, charges = relaxation.rungs[level], relaxation.charges
        flat = relaxation.flat(rung)
        tolls = charges.tolls[charge, 0]
        own = self._charged(drafts, charges.shifts[charge, 0], tolls) + tolls
        own += flat[charge, np.searchsorted(relaxation.grid, drafts.end)]
        layers = self._layers(drafts) * (not rung.odd)
        return own, (self._tables[level + 1] - flat)[layers, charge]

    def _can_be_odd(self, sizes: Floats) -> Flags:
        """Nice tiers spend multiples of their common step, so an odd tier must divide the rest."""
        fits: Flags = self._contest.pool % np.gcd(sizes.astype(np.int64), self._step) == 0
        return fits
