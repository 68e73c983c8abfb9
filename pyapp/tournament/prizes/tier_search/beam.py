"""A beam search down the ladder: at each rung, every draft either adds a tier or passes.

A draft is judged by its cost so far plus a lower bound on the rest. One that cannot beat the best
table found is dropped, so a search that never had to drop any other has found the best table on
its grid. Ties are broken by position, never by chance.
"""

import math
from bisect import bisect_right
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from pyapp.arrays import Flags, Floats, Indexes
from pyapp.tournament.prizes.tier_search.bound import NO_PLAN, Contest, Plan, Relaxation, Rung, Tier

CHILDREN = 6
"""The most new drafts at each rung, as a multiple of the beam's width."""

FORGIVEN = 0.6
"""The share of a parent's bound that is not held against its children, so that more parents have
some."""

RUNG_WORK = 900
BOUNDARY_WORK = 1 / 80
"""The work of a rung, and of trying one boundary for one draft, if judging a draft is 1."""

ODD_TRIES = np.linspace(0, 1, 128)[:, None]
ODD_DRAFTS = 60
"""An odd last prize is tried at this many points of its range, for this many of the best drafts."""

OPEN = 0.0
"""The prize of the odd tier until the table is finished: it takes whatever money is left."""


class Drafts(NamedTuple):
    """Tables filled from first place down to some place. Each array has an entry for each."""

    end: Floats
    """The places filled."""
    size: Floats
    """The size of the last tier, which the next may not fall below."""
    tiers: Floats
    money: Floats
    """What is left for the other places and the odd tier."""
    cost: Floats
    """The squared distance so far, if the odd tier is paid its mean."""
    odd_size: Floats
    """0 while there is no odd tier."""
    odd_mean: Floats
    odd_low: Floats
    odd_high: Floats
    serial: Floats
    """Its number in the `DraftHistory` that made it."""

    def tiers_left(self, contest: Contest) -> Floats:
        room = np.floor((contest.paid - self.end) / self.size)
        return np.minimum(contest.most_tiers - self.tiers, room)

    def only(self, which: Indexes | Flags) -> "Drafts":
        return Drafts(*[column[which] for column in self])

    def joined(self, other: "Drafts") -> "Drafts":
        return Drafts(*map(np.concatenate, zip(self, other, strict=True)))


class DraftHistory:
    """Adds tiers to drafts, and remembers them so that a finished table can be read back."""

    def __init__(self, contest: Contest) -> None:
        self._contest = contest
        self._starts = [0]
        self._batches: list[tuple[Floats, Floats, Floats | float]] = []

    def blank(self) -> Drafts:
        zeros = Drafts(*np.zeros((len(Drafts._fields), 1)))
        return zeros._replace(
            size=zeros.size + 1, money=zeros.money + self._contest.pool, serial=zeros.serial - 1
        )

    def add_fixed(self, drafts: Drafts, size: Floats, prize: Floats | float) -> Drafts:
        grown, mean = self._add(drafts, size, prize)
        return grown._replace(
            money=grown.money - size * prize, cost=grown.cost + size * (prize - mean) ** 2
        )

    def add(self, drafts: Drafts, size: Floats, rung: Rung) -> Drafts:
        if not rung.odd:
            return self.add_fixed(drafts, size, rung.low)
        grown, mean = self._add(drafts, size, OPEN)
        lows, highs = np.full(len(size), rung.low), np.full(len(size), rung.high)
        return grown._replace(odd_size=size, odd_mean=mean, odd_low=lows, odd_high=highs)

    def best(self, full: Drafts) -> Plan:
        """Of drafts that fill every place, the closest that can spend its money exactly."""
        odd_prize = np.rint(full.money / np.maximum(full.odd_size, 1))
        exact = (full.odd_low <= odd_prize) & (odd_prize <= full.odd_high)
        exact &= odd_prize * full.odd_size == full.money
        if not exact.any():
            return NO_PLAN
        costs = np.where(
            exact, full.cost + full.odd_size * (odd_prize - full.odd_mean) ** 2, np.inf
        )
        winner = costs.argmin()
        tiers = self._read_back(int(full.serial[winner]), float(odd_prize[winner]))
        return Plan(tiers, float(costs[winner]))

    def _add(self, drafts: Drafts, size: Floats, prize: Floats | float) -> tuple[Drafts, Floats]:
        end = drafts.end + size
        mean, scatter = self._contest.stretch(drafts.end, end)
        serial = np.arange(len(size), dtype=np.float64) + self._starts[-1]
        self._starts.append(self._starts[-1] + len(size))
        self._batches.append((drafts.serial, size, prize))
        grown = drafts._replace(
            end=end, size=size, tiers=drafts.tiers + 1, cost=drafts.cost + scatter, serial=serial
        )
        return grown, mean

    def _read_back(self, serial: int, odd_prize: float) -> tuple[Tier, ...]:
        tiers = []
        while serial >= 0:
            batch = bisect_right(self._starts, serial) - 1
            parents, sizes, prizes = self._batches[batch]
            row = serial - self._starts[batch]
            prize = float(prizes[row] if isinstance(prizes, np.ndarray) else prizes)
            tiers.append(Tier(int(sizes[row]), odd_prize if prize == OPEN else prize))
            serial = int(parents[row])
        return tuple(reversed(tiers))


class Judged(NamedTuple):
    drafts: Drafts
    bounds: Floats
    pair: Indexes
    """The pair of multipliers that gives each bound."""

    def only(self, which: Indexes) -> "Judged":
        return Judged(self.drafts.only(which), self.bounds[which], self.pair[which])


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
        rungs = relaxation.rungs
        self._nice = np.array([rung.low for rung in reversed(rungs) if not rung.odd])
        self._large_odd = any(rung.odd and rung.widest > self._contest.paid for rung in rungs)
        self._step = math.gcd(*map(int, self._nice))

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
            for full in self._endings(parents.drafts, rung):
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
        multipliers = self._relaxation.multipliers
        columns = np.searchsorted(self._relaxation.grid, drafts.end)
        every = self._tables[level][self._layers(drafts), :, columns]
        every += self._charged(drafts, multipliers.shifts, multipliers.tier_costs).T
        pair = every.argmax(axis=1)
        return Judged(drafts, every[np.arange(len(every)), pair], pair)

    def _charged(self, drafts: Drafts, shifts: Floats, tier_costs: Floats) -> Floats:
        """A draft's own part of its bound."""
        owed = self._contest.owed[drafts.end.astype(np.intp)]
        overpaid = owed - drafts.money + drafts.odd_size * drafts.odd_mean
        charged = (
            drafts.cost - 2 * shifts * overpaid - tier_costs * drafts.tiers_left(self._contest)
        )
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
        if len(kept) <= self._width:
            return judged.only(kept)
        drafts, contest = judged.drafts.only(kept), self._contest
        # A shape is all that limits the next tier, apart from money.
        shapes = (drafts.end * contest.paid + drafts.size) * 2 + (drafts.odd_size > 0)
        shapes = shapes * contest.most_tiers + drafts.tiers if contest.limited else shapes
        # Of drafts with the same future the best stays. Irrational weights keep the others apart.
        futures = shapes + math.pi * drafts.money + math.e * drafts.odd_mean + drafts.odd_low / 7
        is_first = _ranks(futures) == 0
        kept, shapes = kept[is_first], shapes[is_first]
        if len(kept) > self._width:
            self.exhaustive = False
            # The bounds are blind to the rule on sizes, so one shape must not fill the beam.
            behind = judged.bounds[kept] - judged.bounds[kept[0]]
            kept = kept[_smallest(behind * (1.0 + _ranks(shapes)) ** 2, self._width)]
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
            # Nice tiers spend multiples of their common step, so an odd one must divide the rest.
            sizes = (grid[columns] - drafts.end[rows]).astype(np.int64)
            fits = self._contest.pool % np.gcd(sizes, self._step) == 0
            rows, columns = rows[fits], columns[fits]
        if len(rows) > CHILDREN * self._width:
            self.exhaustive = False
            promise = rest_cost[rows, columns] + (own - FORGIVEN * parents.bounds)[rows]
            chosen = _smallest(promise, CHILDREN * self._width)
            rows, columns = rows[chosen], columns[chosen]
        return self._history.add(drafts.only(rows), grid[columns] - drafts.end[rows], rung)

    def _first_bounds(self, parents: Judged, level: int) -> tuple[Floats, Floats]:
        """A quick bound on each child, by its parent's multipliers: [draft] + [draft, boundary]."""
        relaxation, (drafts, _, pair) = self._relaxation, parents
        rung, multipliers = relaxation.rungs[level], relaxation.multipliers
        flat = relaxation.flat(rung)
        tier_costs = multipliers.tier_costs[pair, 0]
        own = self._charged(drafts, multipliers.shifts[pair, 0], tier_costs) + tier_costs
        own += flat[pair, np.searchsorted(relaxation.grid, drafts.end)]
        layers = self._layers(drafts) * (not rung.odd)
        return own, (self._tables[level + 1] - flat)[layers, pair]

    def _endings(self, drafts: Drafts, rung: Rung) -> Iterator[Drafts]:
        """Full tables: the drafts with a tier at this rung, and at most one more after it.

        With two tiers to go and both prizes chosen, the money fixes the boundary between them. It
        need not be on the grid, which is how a coarse search still hits the pool.
        """
        places = self._contest.paid - drafts.end
        fits = places * rung.low + drafts.odd_size * drafts.odd_low <= drafts.money
        if fits.any():
            yield self._history.add(drafts.only(fits), places[fits], rung)
        if rung.odd or rung == self._relaxation.rungs[-1]:
            return
        drafts = drafts.only(drafts.tiers_left(self._contest) >= 2)
        yield from self._then_nice(drafts, rung.low)
        if self._large_odd:
            rows = np.flatnonzero(drafts.odd_size == 0)[:ODD_DRAFTS]
            yield from self._then_odd(drafts.only(rows), rung.low)

    def _then_nice(self, drafts: Drafts, prize: float) -> Iterator[Drafts]:
        places = self._contest.paid - drafts.end
        odd_prize = np.minimum(np.maximum(drafts.odd_mean, drafts.odd_low), drafts.odd_high)
        money = drafts.money - drafts.odd_size * np.rint(odd_prize)
        lasts = self._nice[self._nice < prize, None]
        exact = (money - places * lasts) / (prize - lasts)
        sizes = np.rint(exact)
        fits = (sizes == exact) | (drafts.odd_size > 0)
        tries, rows = np.nonzero(fits & (sizes >= drafts.size) & (sizes <= places / 2))
        if len(rows):
            yield self._two_more(drafts.only(rows), sizes[tries, rows], prize, lasts[tries, 0])

    def _then_odd(self, drafts: Drafts, prize: float) -> Iterator[Drafts]:
        """The last prize is any amount that leaves a whole number of places for this one."""
        places = self._contest.paid - drafts.end
        highest = np.minimum(
            (drafts.money - drafts.size * prize) / (places - drafts.size), prize - 1
        )
        lowest = np.maximum(2 * drafts.money / places - prize, self._relaxation.rungs[-1].low)
        lasts = np.rint(lowest + ODD_TRIES * np.maximum(highest - lowest, 0))
        sizes = (drafts.money - places * lasts) / np.maximum(prize - lasts, 1)
        fits = (sizes == np.rint(sizes)) & (sizes >= drafts.size) & (2 * sizes <= places)
        tries, rows = np.nonzero(fits & (lasts < prize))
        if len(rows):
            yield self._two_more(drafts.only(rows), sizes[tries, rows], prize, lasts[tries, rows])

    def _two_more(self, drafts: Drafts, sizes: Floats, prize: float, lasts: Floats) -> Drafts:
        longer = self._history.add_fixed(drafts, sizes, prize)
        return self._history.add_fixed(longer, self._contest.paid - longer.end, lasts)


def _smallest(values: Floats, count: int) -> Indexes:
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
