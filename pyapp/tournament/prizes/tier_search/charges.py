"""The Lagrange multipliers (charges) of `bounds`: the best pair, and some others near it."""

import math
from collections.abc import Sequence

from pyapp.arrays import Floats
from pyapp.steps import Steps, within
from pyapp.tournament.prizes.tier_search.bounds import Charges, Relaxation
from pyapp.tournament.prizes.tier_search.contest import Contest, Rung
from pyapp.tournament.prizes.tier_search.grids import spread_grid

ROUNDS = 4
POINTS = 100
TRIED_SHIFTS = (0, -0.25, 0.25, -1, 1, -4, 4)
TRIED_TOLLS = (-1, -0.5, 0, 0.5, 1)
"""In powers of the current ratio."""

OTHER_SHIFTS = tuple(sign * 3.0**power for power in range(-4, 3) for sign in (-1, 1))
OTHER_TOLLS = (0, 0.02, 0.1, 0.4, 0.7, 1.4, 2.5, 6, 20, 100, 1000)


def tuned_charges(contest: Contest, rungs: Sequence[Rung]) -> Steps[Charges | None]:
    """The bound is concave in the shift and the toll, so a shrinking grid closes in on its top.

    None if the rungs allow no table at all.
    """
    if not rungs:
        return None
    grid = spread_grid(contest.paid, POINTS)
    free = yield from within(0, 0, _bounds(contest, rungs, grid, _pairs([0], [0])))
    if free[0] == math.inf:
        return None
    cost = max(float(free[0]), contest.paid * (rungs[-1].low / 100) ** 2)
    shift, spread = 0.0, math.sqrt(cost / contest.paid)
    limited = contest.most_tiers < min(len(rungs), contest.paid)
    toll, ratio = cost / 10 * limited, 1e4
    for done in range(ROUNDS):
        shifts = [shift + spread * offset for offset in TRIED_SHIFTS]
        tolls = [toll * ratio**power for power in TRIED_TOLLS] if limited else [0]
        trial = _bounds(contest, rungs, grid, _pairs(shifts, tolls))
        bounds = yield from within(done / ROUNDS, (done + 1) / ROUNDS, trial)
        row, column = divmod(int(bounds.argmax()), len(tolls))
        shift, toll = shifts[row], tolls[column]
        spread *= max(abs(TRIED_SHIFTS[row]) / 2, 1 / 8)
        ratio **= 0.4
    return _round_about(shift, toll, max(cost, float(bounds.max())), contest.paid)


def _round_about(shift: float, toll: float, cost: float, paid: int) -> Charges:
    """The other pairs catch a draft that spends its money or its tiers too fast or too slowly."""
    spread, usual_toll = math.sqrt(cost / paid), max(toll, cost * 1e-5)
    pairs = [(shift, toll)]
    pairs += [(shift + spread * offset, toll) for offset in OTHER_SHIFTS]
    pairs += [(shift, usual_toll * factor) for factor in OTHER_TOLLS]
    return Charges.of(pairs)


def _pairs(shifts: Sequence[float], tolls: Sequence[float]) -> Charges:
    return Charges.of([(shift, toll) for shift in shifts for toll in tolls])


def _bounds(
    contest: Contest, rungs: Sequence[Rung], grid: Floats, charges: Charges
) -> Steps[Floats]:
    """For each pair, the bound on the whole table."""
    tables = yield from Relaxation(contest, rungs, grid, charges).solve()
    bounds: Floats = tables[0][-1, :, 0] - charges.tolls[:, 0] * contest.most_tiers
    return bounds
