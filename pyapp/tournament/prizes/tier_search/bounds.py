"""Lower bounds on the cost of finishing a table, by Lagrangian relaxation.

Let e be a prize less its ideal. The errors of a whole table sum to 0, so charging e² - 2·shift·e
for each place, in place of e², changes nothing. Charge a toll for each tier too, and refund it for
every tier allowed. With those charges standing in for the pool and the limit on tiers, and with
the rule on tier sizes dropped, what is left is a shortest path over (rung, boundary).

Every (shift, toll) gives a bound, and the largest is the best.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

import numpy as np

from pyapp.arrays import Floats, Indexes
from pyapp.steps import Steps
from pyapp.tournament.prizes.tier_search.contest import Contest, Rung, sums_from


@dataclass(frozen=True)
class Charges:
    """Pairs of a shift and a toll, as two columns."""

    shifts: Floats
    tolls: Floats

    @staticmethod
    def of(pairs: Sequence[tuple[float, float]]) -> "Charges":
        both = np.array(pairs, dtype=np.float64)
        return Charges(both[:, :1], both[:, 1:])


class Relaxation:
    """Tiers may end only at the places in `grid`, which runs from 0 to the last."""

    def __init__(
        self, contest: Contest, rungs: Sequence[Rung], grid: Floats, charges: Charges
    ) -> None:
        self.contest = contest
        self.rungs = rungs
        self.grid = grid
        self.charges = charges
        self.layers = 1 + any(rung.odd for rung in rungs)
        self._sizes = np.diff(grid)
        self._means, self._scatters = contest.stretch(grid[:-1], grid[1:])

    def flat(self, rung: Rung) -> Floats:
        """[charge, boundary]: the charge for paying every place after the boundary at this rung."""
        shifts = self.charges.shifts
        errors = rung.low - self._means
        if rung.odd:
            errors = np.minimum(np.maximum(shifts, errors), rung.high - self._means)
        cells = np.zeros((len(shifts), len(self.grid)))
        cells[:, :-1] = self._sizes * errors * (errors - 2 * shifts) + self._scatters
        return sums_from(cells)

    def solve(self) -> Steps[list[Floats]]:
        """[rung][layer, charge, boundary]: the least charge for the places after the boundary,
        using that rung and lower ones. In layer 1 one of those tiers is odd."""
        rest = np.full((self.layers, len(self.charges.shifts), len(self.grid)), np.inf)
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
                improved, best + (flat[:, : len(nearest)] + self.charges.tolls), out=improved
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
