"""Lower bounds on the cost of finishing a table, by Lagrangian relaxation.

Let e be a prize less its ideal. The errors of a whole table sum to 0, so charging e² - 2·shift·e
for each place, in place of e², changes nothing. Charge a cost for each tier too, and refund it for
every tier allowed. With those standing in for the pool and the limit on tiers, and with
the rule on tier sizes dropped, what is left is a shortest path over (rung, boundary).

Every pair of multipliers gives a bound, and the largest is the best.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, product
from typing import NamedTuple

import numpy as np

from pyapp.arrays import Floats, Indexes
from pyapp.steps import Steps, within

ROUNDS = 4
TUNING_POINTS = 100
TRIED_SHIFTS = (0, -0.25, 0.25, -1, 1, -4, 4)
TRIED_TIER_COSTS = (-1, -0.5, 0, 0.5, 1)
"""In powers of the current ratio."""

OTHER_SHIFTS = tuple(sign * 3.0**power for power in range(-4, 3) for sign in (-1, 1))
OTHER_TIER_COSTS = (0, 0.02, 0.1, 0.4, 0.7, 1.4, 2.5, 6, 20, 100, 1000)


class Rung(NamedTuple):
    """What one tier may pay: a nice amount, or any amount in the gap between two."""

    low: float
    high: float
    odd: bool = False
    widest: float = math.inf
    """The most places in a tier on this rung."""


class Tier(NamedTuple):
    size: int
    prize: float


@dataclass(frozen=True)
class Plan:
    """A finished table."""

    tiers: tuple[Tier, ...]
    cost: float
    """The squared distance from the ideal curve."""


NO_PLAN = Plan((), math.inf)


class Contest:
    """Money is counted in the smallest payable step, so every amount is a whole number."""

    def __init__(self, ideal: Floats, pool: int, most_tiers: int) -> None:
        self.ideal = ideal
        self.pool = pool
        self.paid = len(ideal)
        self.most_tiers = most_tiers
        self.limited = most_tiers < self.paid
        # Summed from the last place up, so that small prizes are not lost beside large ones.
        self.owed = sums_from(np.append(ideal, 0))
        self._squares = sums_from(np.append(ideal**2, 0))

    def stretch(self, start: Floats, end: Floats) -> tuple[Floats, Floats]:
        """The mean ideal prize of the places after `start` up to `end`, and the sum of their
        squared differences from it. Paying them all p costs that, plus size * (p - mean) ** 2."""
        first, last = start.astype(np.intp), end.astype(np.intp)
        total = self.owed[first] - self.owed[last]
        mean = total / (end - start)
        return mean, np.maximum(self._squares[first] - self._squares[last] - total * mean, 0)


def sums_from(values: Floats) -> Floats:
    """The sum of each entry and all that follow it, along the last axis."""
    return np.cumsum(values[..., ::-1], axis=-1)[..., ::-1]


@dataclass(frozen=True)
class Multipliers:
    """Lagrange multipliers: pairs of a shift and a tier cost, as two columns."""

    shifts: Floats
    tier_costs: Floats

    @staticmethod
    def of(pairs: Sequence[tuple[float, float]]) -> "Multipliers":
        both = np.array(pairs, dtype=np.float64)
        return Multipliers(both[:, :1], both[:, 1:])


class Relaxation:
    """Tiers may end only at the places in `grid`, which runs from 0 to the last."""

    def __init__(
        self, contest: Contest, rungs: Sequence[Rung], grid: Floats, multipliers: Multipliers
    ) -> None:
        self.contest = contest
        self.rungs = rungs
        self.grid = grid
        self.multipliers = multipliers
        self.layers = 1 + any(rung.odd for rung in rungs)
        self._sizes = np.diff(grid)
        self._means, self._scatters = contest.stretch(grid[:-1], grid[1:])

    def flat(self, rung: Rung) -> Floats:
        """[pair, boundary]: the charge for paying every place after the boundary at this rung."""
        shifts = self.multipliers.shifts
        errors = rung.low - self._means
        if rung.odd:
            errors = np.minimum(np.maximum(shifts, errors), rung.high - self._means)
        cells = np.zeros((len(shifts), len(self.grid)))
        cells[:, :-1] = self._sizes * errors * (errors - 2 * shifts) + self._scatters
        return sums_from(cells)

    def solve(self) -> Steps[list[Floats]]:
        """[rung][layer, pair, boundary]: the least charge for the places after the boundary,
        using that rung and lower ones. In layer 1 one of those tiers is odd."""
        rest = np.full((self.layers, len(self.multipliers.shifts), len(self.grid)), np.inf)
        rest[0, :, -1] = 0
        tables = [rest]
        can_end, nearest = self._can_end(), self._nearest_ends()
        for done, rung in enumerate(reversed(self.rungs)):
            flat = self.flat(rung)
            rest_cost = (rest[:1] if rung.odd else rest) - flat
            if not can_end.pop():
                rest_cost[..., -1] = np.inf
            best = np.minimum.accumulate(rest_cost[..., ::-1], axis=-1)[..., ::-1][..., nearest]
            rest = rest.copy()
            improved = rest[int(rung.odd) :, :, : len(nearest)]
            np.minimum(
                improved,
                best + (flat[:, : len(nearest)] + self.multipliers.tier_costs),
                out=improved,
            )
            tables.append(rest)
            if done % 8 == 7:
                yield done / len(self.rungs)
        return tables[::-1]

    def _can_end(self) -> list[bool]:
        """Whether each rung can pay the last tier: a pool of 9,005 needs a prize below 100."""
        steps = accumulate((1 if rung.odd else int(rung.low) for rung in self.rungs), math.gcd)
        return [self.contest.pool % step == 0 for step in steps]

    def _nearest_ends(self) -> Indexes:
        """For each boundary that can start a tier, the first that can end it. This much is kept of
        the rule on sizes: no tier is smaller than the mean of those above it."""
        above = max(1, min(self.contest.most_tiers, len(self.rungs)) - 1)
        starts = self.grid[:-1]
        ends = np.searchsorted(self.grid, starts + np.maximum(starts / above, 1))
        return ends[ends < len(self.grid)]


def tuned_multipliers(contest: Contest, rungs: Sequence[Rung]) -> Steps[Multipliers | None]:
    """The bound is concave in both multipliers, so a shrinking grid closes in on its top.

    None if the rungs allow no table at all.
    """
    if not rungs:
        return None
    grid = spread_grid(contest.paid, TUNING_POINTS)
    free = yield from within(0, 0, _bounds(contest, rungs, grid, [0], [0]))
    if free[0] == math.inf:
        return None
    cost = max(float(free[0]), contest.paid * (rungs[-1].low / 100) ** 2)
    shift, spread = 0.0, math.sqrt(cost / contest.paid)
    limited = contest.most_tiers < min(len(rungs), contest.paid)
    tier_cost, ratio = cost / 10 * limited, 1e4
    for done in range(ROUNDS):
        shifts = [shift + spread * offset for offset in TRIED_SHIFTS]
        tier_costs = [tier_cost * ratio**power for power in TRIED_TIER_COSTS] if limited else [0]
        trial = _bounds(contest, rungs, grid, shifts, tier_costs)
        bounds = yield from within(done / ROUNDS, (done + 1) / ROUNDS, trial)
        row, column = divmod(int(bounds.argmax()), len(tier_costs))
        shift, tier_cost = shifts[row], tier_costs[column]
        spread *= max(abs(TRIED_SHIFTS[row]) / 2, 1 / 8)
        ratio **= 0.4
    return _round_about(shift, tier_cost, max(cost, float(bounds.max())), contest.paid)


def _round_about(shift: float, tier_cost: float, cost: float, paid: int) -> Multipliers:
    """The other pairs catch a draft that spends its money or its tiers too fast or too slowly."""
    spread, usual_cost = math.sqrt(cost / paid), max(tier_cost, cost * 1e-5)
    pairs = [(shift, tier_cost)]
    pairs += [(shift + spread * offset, tier_cost) for offset in OTHER_SHIFTS]
    pairs += [(shift, usual_cost * factor) for factor in OTHER_TIER_COSTS]
    return Multipliers.of(pairs)


def _bounds(
    contest: Contest,
    rungs: Sequence[Rung],
    grid: Floats,
    shifts: Sequence[float],
    tier_costs: Sequence[float],
) -> Steps[Floats]:
    """The bound on the whole table, for each shift with each tier cost."""
    multipliers = Multipliers.of([*product(shifts, tier_costs)])
    tables = yield from Relaxation(contest, rungs, grid, multipliers).solve()
    bounds: Floats = tables[0][-1, :, 0] - multipliers.tier_costs[:, 0] * contest.most_tiers
    return bounds


def spread_grid(paid: int, points: int) -> Floats:
    """At most `points` boundaries, closest together at the top.

    The spacing doubles now and then, so that neighbouring tiers can still be of equal size.

    >>> spread_grid(20, 14).astype(int).tolist()
    [0, 1, 2, 3, 4, 5, 6, 8, 10, 12, 16, 20]
    """
    run = points
    while len(places := _doubling(paid, run)) > points and run > 1:
        run -= 1 + run // 8
    return np.array(places, dtype=np.float64)


def _doubling(paid: int, run: int) -> list[int]:
    """Steps of 1 up to `2 * run`, then `run` steps of 2, of 4, and so on up to a widest step."""
    places, step = [*range(min(run, paid))], 1
    while (start := run * step) < paid:
        if 3 * start > paid:
            return [*places, *range(start, paid, step), paid]
        places += range(start, 2 * start, step)
        step *= 2
    return [*places, paid]
