"""The search for tiers of round amounts (`rounding=nice`) closest to an ideal curve.

A table is a list of tiers, each some places that win the same prize. Going down it, the prizes
fall and the tiers never get smaller; no prize is below the minimum cash, and all add up to the
pool. Its cost is its squared distance from the ideal curve.

    contest    the request, and the ladder of amounts that a tier may pay
    search     which searches are run, and how widely
    beam       one search, with its `drafts`, their `thinning` and their `endings`
    bounds     what finishing a draft must at least cost, under the `charges`
    grids      where tiers may end

If no table of nice amounts is found, one tier is odd: it pays an amount between two nice ones.
"""

import math
from dataclasses import dataclass

import numpy as np

from pyapp.arrays import Floats
from pyapp.steps import Steps, within
from pyapp.tournament.prizes.rounding import MOST_UNITS, in_steps
from pyapp.tournament.prizes.tier_search import contest as rules
from pyapp.tournament.prizes.tier_search.contest import NO_PLAN, Contest, Plan, Rung, Tier
from pyapp.tournament.prizes.tier_search.search import best_plan

WORK = 700_000.0
"""About the number of drafts that are judged for one table."""

TOP_PLACES = 10
CENTS = 100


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
        amounts = [amount * scale * finer for amount in rules.round_amounts(pool)]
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
    nice = rules.round_rungs(amounts, least, most)
    done, work = 0.0, WORK
    if nice and not only_odd and contest.pool % math.gcd(*(int(rung.low) for rung in nice)) == 0:
        done, work = 0.7, WORK * 0.6
        plan = yield from within(0, done, best_plan(contest, nice, NO_PLAN, WORK))
        if plan.tiers:
            return plan
    odd = rules.odd_rungs(nice, least, most)
    return (yield from within(done, 1, _odd_plan(contest, nice, odd, work)))


def _odd_plan(contest: Contest, nice: list[Rung], odd: list[Rung], work: float) -> Steps[Plan]:
    """A small odd tier can take almost any money, while a large one seldom divides it evenly. So
    the top of the table is tried on its own first, and gives the full search a table to beat."""
    plan = _plainest(contest, nice)
    if contest.paid > TOP_PLACES:
        floor = contest.ideal[TOP_PLACES]
        top = [rung._replace(widest=TOP_PLACES) for rung in odd if rung.high >= floor]
        ladder = sorted(nice + top, reverse=True)
        plan = yield from within(0, 0.5, best_plan(contest, ladder, plan, work / 2))
    ladder = sorted(nice + odd, reverse=True)
    return (yield from within(0.5, 1, best_plan(contest, ladder, plan, work / 2)))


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
