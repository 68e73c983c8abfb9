"""Lower bounds on the cost of finishing a table, by Lagrangian relaxation.

Let e be a prize less its ideal. The errors of a whole table sum to 0, so charging e² - 2·shift·e
for each place, in place of e², changes nothing. Charge a toll for each tier too, and refund it for
every tier allowed. With those charges standing in for the pool and the limit on tiers, and with
the rule on tier sizes dropped, what is left is a shortest path over (rung, boundary).

Every (shift, toll) gives a bound, and the largest is the best.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from pyapp.arrays import Floats
from pyapp.steps import Steps
from pyapp.tournament.nice.contest import Contest, Rung, sums_from


@dataclass(frozen=True)
class Charges:
    """Pairs of a shift and a toll, as two columns."""

    shifts: Floats
    tolls: Floats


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
        using that rung and lower ones. In layer 1 one tier may still be odd."""
        rest = np.full((self.layers, len(self.charges.shifts), len(self.grid)), np.inf)
        rest[..., -1] = 0
        tables = [rest]
        for done, rung in enumerate(reversed(self.rungs)):
            flat = self.flat(rung)
            onward = (rest[:1] if rung.odd else rest) - flat
            best = np.minimum.accumulate(onward[..., :0:-1], axis=-1)[..., ::-1]
            rest = rest.copy()
            improved = rest[int(rung.odd) :, :, :-1]
            np.minimum(improved, best + (flat[:, :-1] + self.charges.tolls), out=improved)
            tables.append(rest)
            if done % 8 == 7:
                yield done / len(self.rungs)
        return tables[::-1]
