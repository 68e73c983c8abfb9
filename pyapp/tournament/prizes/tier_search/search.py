"""The order of the searches, and how much work each gets.

Work is counted, not timed, so a request gives the same table on a slow machine as on a fast one.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from pyapp.arrays import Floats
from pyapp.steps import Steps, within
from pyapp.tournament.prizes.tier_search.beam import Beam
from pyapp.tournament.prizes.tier_search.bounds import Charges, Relaxation
from pyapp.tournament.prizes.tier_search.charges import tuned_charges
from pyapp.tournament.prizes.tier_search.contest import Contest, Plan, Rung
from pyapp.tournament.prizes.tier_search.grids import spread_grid, zoomed_grid

POINTS = 260
"""The most boundaries in one search. Up to this many places, every boundary is tried."""

SETUP_WORK = 800
"""What the charges and bounds take for each rung."""

NARROWEST, WIDEST = 40, 2000
REACHES = (0.3, 0.05, 0.005)
"""How far the boundaries may move in each closer look, as a share of a tier's size."""


def best_plan(contest: Contest, rungs: Sequence[Rung], start: Plan, work: float) -> Steps[Plan]:
    """The best table found on these rungs, or `start` if none is better."""
    # Paying one place further from its ideal than this would already lose to `start`.
    reach = math.sqrt(start.cost) + 1
    low, high = contest.ideal[-1] - reach, contest.ideal[0] + reach
    rungs = [rung for rung in rungs if low <= rung.high and rung.low <= high]
    charges = yield from within(0, 0.1, tuned_charges(contest, rungs))
    work = max(work - SETUP_WORK * len(rungs), work / 4)
    if charges is None:
        return start
    grid = spread_grid(contest.paid, POINTS)
    overview = _SearchSpace(contest, rungs, grid, charges)
    if len(grid) > contest.paid:
        return (yield from within(0.1, 1, overview.improve(start, work)))
    best = yield from within(0.1, 0.7, overview.improve(start, 0.7 * work))
    if best is start:
        return best
    return (yield from within(0.7, 1, _zoom(overview, best, 0.3 * work)))


@dataclass(frozen=True)
class _SearchSpace:
    """The tables that use these rungs and these boundaries."""

    contest: Contest
    rungs: Sequence[Rung]
    grid: Floats
    charges: Charges

    def improve(self, best: Plan, work: float) -> Steps[Plan]:
        """Search a narrow beam, whose result prunes a wider one, until the work is spent."""
        relaxation = Relaxation(self.contest, self.rungs, self.grid, self.charges)
        tables = yield from within(0, 0.1, relaxation.solve())
        width, spent = NARROWEST, 0.0
        while True:
            beam = Beam(relaxation, tables, width, best)
            for _ in beam.search():
                yield 0.1 + 0.9 * min(1, (spent + beam.work) / work)
            best, spent = beam.best, spent + beam.work
            affordable = min(int(width * (work - spent) / max(beam.work, 1)), WIDEST)
            if beam.exhaustive or affordable < 1.5 * width:
                return best
            width = affordable if affordable < 16 * width else 6 * width


def _zoom(overview: _SearchSpace, best: Plan, work: float) -> Steps[Plan]:
    """Look ever more closely at the tables that are like the best so far."""
    widest = max(tier.size for tier in best.tiers)
    # Once the boundaries are a single place apart, there is no closer look.
    reaches = [reach for reach in REACHES if reach == REACHES[0] or reach * widest >= 1]
    share = 1 / len(reaches)
    for done, reach in enumerate(reaches):
        grid = zoomed_grid(best, POINTS, reach)
        look = replace(overview, rungs=_beside(overview.rungs, best), grid=grid)
        best = yield from within(done * share, (done + 1) * share, look.improve(best, work * share))
    return best


def _beside(rungs: Sequence[Rung], plan: Plan) -> list[Rung]:
    """The rungs that a plan uses, and their neighbours."""
    span = 1 + any(rung.odd for rung in rungs)
    levels = {
        level + offset
        for level, rung in enumerate(rungs)
        if any(rung.low <= tier.prize <= rung.high for tier in plan.tiers)
        for offset in range(-span, span + 1)
    }
    return [rung for level, rung in enumerate(rungs) if level in levels]
