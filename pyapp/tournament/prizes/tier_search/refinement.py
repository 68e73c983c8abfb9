"""The order of the searches: nice amounts and then an odd one, a wider beam, and finer grids.

Work is counted, not timed, so a request gives the same table on a slow machine as on a fast one.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise

import numpy as np

from pyapp.arrays import Floats
from pyapp.steps import Steps, within
from pyapp.tournament.prizes.rounding import MOST_UNITS, in_steps
from pyapp.tournament.prizes.tier_search.beam import Beam
from pyapp.tournament.prizes.tier_search.bound import (
    NO_PLAN,
    Contest,
    Multipliers,
    Plan,
    Relaxation,
    Rung,
    Tier,
    spread_grid,
    tuned_multipliers,
)

BELOW_100 = (*range(1, 11), *range(15, 100, 5))
EACH_DECADE = (*range(100, 250, 25), *range(250, 1000, 50))

WORK = 700_000.0
"""About the number of drafts that are judged for one table."""

TOP_PLACES = 10
CENTS = 100

POINTS = 260
"""The most boundaries in one search. Up to this many places, every boundary is tried."""

SETUP_WORK = 800
"""What the multipliers and bounds take for each rung."""

NARROWEST, WIDEST = 40, 2000
REACHES = (0.3, 0.05, 0.005)
"""How far the boundaries may move in each closer look, as a share of a tier's size."""


def nice_amounts(most: float) -> list[int]:
    """Every nice amount up to `most`, rising.

    >>> nice_amounts(3000)[-9:]
    [950, 1000, 1250, 1500, 1750, 2000, 2250, 2500, 3000]
    """
    powers = range(len(str(int(most))))
    amounts = [*BELOW_100, *(amount * 10**power for power in powers for amount in EACH_DECADE)]
    return [amount for amount in amounts if amount <= most]


@dataclass(frozen=True)
class TierTable:
    prizes: Floats
    odd_prize: float | None
    """The one amount that is not nice, if there is one."""


def best_tier_table(
    ideal: Floats, pool: float, least: float, most_tiers: int | None = None
) -> Steps[TierTable | None]:
    """The closest table found to `ideal`, which never rises and sums to `pool`.

    An odd prize has no more decimals than the pool, or failing that is in cents.

    >>> from pyapp.steps import finish
    >>> finish(best_tier_table(np.array([52.0, 29.0, 11.0, 8.0]), 100, 5)).prizes.tolist()
    [50.0, 30.0, 10.0, 10.0]
    """
    (steps,), scale = in_steps(pool)
    paid, start = len(ideal), 0.0
    in_cents = scale < CENTS and pool * CENTS <= MOST_UNITS
    for finer in (1, CENTS // scale) if in_cents else (1,):
        contest = Contest(
            ideal * float(scale * finer), steps * finer, min(most_tiers or paid, paid)
        )
        amounts = [amount * scale * finer for amount in nice_amounts(pool)]
        lowest = max(1, math.ceil(least * scale * finer * (1 - 1e-13)))
        plan = yield from within(start, 1, _plan(contest, amounts, lowest, only_odd=finer > 1))
        if plan.tiers:
            sizes, prizes = zip(*plan.tiers, strict=True)
            odd = [int(prize) / (scale * finer) for prize in prizes if prize not in amounts]
            money = [int(prize) / (scale * finer) for prize in prizes]
            return TierTable(np.repeat(money, sizes), odd[0] if odd else None)
        start = 0.9
    return None


def _plan(contest: Contest, amounts: list[int], least: int, only_odd: bool) -> Steps[Plan]:
    most = contest.pool - (contest.paid - 1) * least
    nice = [Rung(float(each), float(each)) for each in reversed(amounts) if least <= each <= most]
    done, work = 0.0, WORK
    if nice and not only_odd and contest.pool % math.gcd(*(int(rung.low) for rung in nice)) == 0:
        done, work = 0.7, WORK * 0.6
        plan = yield from within(0, done, _best_plan(contest, nice, NO_PLAN, WORK))
        if plan.tiers:
            return plan
    edges = [most + 1.0, *(rung.low for rung in nice), least - 1.0]
    odd = [Rung(low + 1, high - 1, True) for high, low in pairwise(edges) if high - low > 1]
    return (yield from within(done, 1, _odd_plan(contest, nice, odd, work)))


def _odd_plan(contest: Contest, nice: list[Rung], odd: list[Rung], work: float) -> Steps[Plan]:
    """A small odd tier can take almost any money, while a large one seldom divides it evenly. So
    the top of the table is tried on its own first, and gives the full search a table to beat."""
    plan = _plainest(contest, nice)
    if contest.paid > TOP_PLACES:
        floor = contest.ideal[TOP_PLACES]
        top = [rung._replace(widest=TOP_PLACES) for rung in odd if rung.high >= floor]
        ladder = sorted(nice + top, reverse=True)
        plan = yield from within(0, 0.5, _best_plan(contest, ladder, plan, work / 2))
    ladder = sorted(nice + odd, reverse=True)
    return (yield from within(0.5, 1, _best_plan(contest, ladder, plan, work / 2)))


def _plainest(contest: Contest, nice: list[Rung]) -> Plan:
    """A table that needs no search: one nice prize for all, and what is left for the winner."""
    others = contest.paid - 1
    if not (nice and others and contest.most_tiers > 1):
        return NO_PLAN
    prize = nice[-1].low
    first = contest.pool - others * prize
    if first <= prize:
        return NO_PLAN
    cost = (first - contest.ideal[0]) ** 2 + ((prize - contest.ideal[1:]) ** 2).sum()
    return Plan((Tier(1, first), Tier(others, prize)), float(cost))


def _best_plan(contest: Contest, rungs: Sequence[Rung], start: Plan, work: float) -> Steps[Plan]:
    """The best table found on these rungs, or `start` if none is better."""
    # Paying one place further from its ideal than this would already lose to `start`.
    reach = math.sqrt(start.cost) + 1
    low, high = contest.ideal[-1] - reach, contest.ideal[0] + reach
    rungs = [rung for rung in rungs if low <= rung.high and rung.low <= high]
    multipliers = yield from within(0, 0.1, tuned_multipliers(contest, rungs))
    work = max(work - SETUP_WORK * len(rungs), work / 4)
    if multipliers is None:
        return start
    grid = spread_grid(contest.paid, POINTS)
    overview = _SearchSpace(contest, rungs, grid, multipliers)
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
    multipliers: Multipliers

    def improve(self, best: Plan, work: float) -> Steps[Plan]:
        """Search a narrow beam, whose result prunes a wider one, until the work is spent."""
        relaxation = Relaxation(self.contest, self.rungs, self.grid, self.multipliers)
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
        grid = _zoomed_grid(best, POINTS, reach)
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


def _zoomed_grid(plan: Plan, points: int, reach: float) -> Floats:
    """About `points` boundaries round a plan's own, up to `reach` times a tier's size away."""
    ends = [*accumulate(tier.size for tier in plan.tiers)]
    paid, each_side = ends[-1], max(2, points // (2 * len(ends)))
    places = {0, paid}
    for end, tier in zip(ends[:-1], plan.tiers, strict=False):
        # An odd step, so that both odd and even sizes are on offer.
        step = int(reach * tier.size / each_side) | 1
        places.update(range(end - each_side * step, end + each_side * step + 1, step))
    return np.array(sorted(place for place in places if 0 <= place <= paid), dtype=np.float64)
