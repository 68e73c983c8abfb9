"""Nice prize tables: round amounts in tiers, as close to an ideal curve as can be found."""

import math
from dataclasses import dataclass

import numpy as np

from pyapp.arrays import Floats
from pyapp.steps import Steps, within
from pyapp.tournament.nice.beam import Beam
from pyapp.tournament.nice.bounds import Charges, Relaxation
from pyapp.tournament.nice.contest import NO_PLAN, Contest, Plan, Rung, ladder, nice_amounts
from pyapp.tournament.rounding import in_steps

WORK = 100_000
LOG = False


@dataclass(frozen=True)
class NiceTable:
    prizes: Floats
    odd_prize: float | None


def nice_table(
    ideal: Floats, pool: float, least: float, most_tiers: int | None
) -> Steps[NiceTable | None]:
    (pool_steps,), scale = in_steps(pool)
    paid = len(ideal)
    contest = Contest(ideal * scale, pool_steps, min(most_tiers or paid, paid))
    amounts = [amount * scale for amount in nice_amounts(pool)]
    low = max(1, math.ceil(least * scale * (1 - 1e-13)))
    high = pool_steps - (paid - 1) * low
    for with_gaps in (False, True):
        rungs = ladder(amounts, low, high, with_gaps=with_gaps)
        if not rungs or (not with_gaps and pool_steps % math.gcd(*(int(r.low) for r in rungs))):
            continue
        plan = yield from _search(contest, rungs)
        if plan.tiers:
            sizes, prizes = zip(*plan.tiers)
            odd = [p / scale for p in prizes if p not in amounts]
            return NiceTable(np.repeat(np.array(prizes) / scale, sizes), odd[0] if odd else None)
    return None


def _grid(paid, most):
    for fineness in (1 << 20, 256, 128, 64, 32, 16, 8, 4):
        widest = max(1, paid // (3 * fineness))
        places = [0]
        step = 1
        while places[-1] < paid and len(places) <= most:
            places.append(places[-1] + step)
            if places[-1] >= 2 * fineness * step and 2 * step <= widest:
                step *= 2
        if places[-1] >= paid:
            break
    places[-1] = paid
    return np.array(places, dtype=float)


def _cross(shifts, tolls):
    return Charges(np.repeat(shifts, len(tolls))[:, None], np.tile(tolls, len(shifts))[:, None])


def _tune(contest, rungs):
    grid = _grid(contest.paid, 110)

    def duals(charges):
        tables = yield from Relaxation(contest, rungs, grid, charges).solve()
        return tables[0][-1, :, 0] - charges.tolls[:, 0] * contest.most_tiers

    floor = (yield from duals(_cross([0.0], [0.0])))[0]
    floor = max(floor, 1e-4 * contest.paid * rungs[-1].low ** 2, 1e-2)
    shift, toll = 0.0, 0.0
    spread = math.sqrt(floor / contest.paid)
    tolls = floor * np.array([0, 1e-5, 1e-3, 1e-1, 10, 1e3])
    ratio = 100
    for round_ in range(4):
        if contest.most_tiers >= min(len(rungs), contest.paid):
            tolls = np.zeros(1)
        offsets = np.array([0, -1 / 4, 1 / 4, -1, 1, -4, 4])
        charges = _cross(shift + spread * offsets, tolls)
        values = yield from duals(charges)
        i = values.argmax()
        moved = abs(offsets[i // len(tolls)])
        shift, toll = charges.shifts[i, 0], charges.tolls[i, 0]
        spread *= max(moved / 2, 1 / 8)
        ratio = ratio**0.4
        tolls = (toll or floor * 1e-7) * ratio ** np.arange(-2.0, 3)
    if LOG:
        print("tuned", shift, toll, math.sqrt(max(values[i], 0)))
    return shift, toll, max(values[i], floor)


def _charges(contest, shift, toll, cost):
    spread = math.sqrt(cost / contest.paid)
    shifts = shift + spread * np.array([0, *(s * 3.0**p for p in range(-4, 3) for s in (-1, 1))])
    base = toll or cost * 1e-3
    tolls = base * np.array([0, 0.1, 0.4, 0.7, 1.4, 2.5, 6, 20, 100, 1000])
    a, b = _cross(shifts, [toll]), _cross([shift], tolls)
    return Charges(np.vstack([a.shifts, b.shifts]), np.vstack([a.tolls, b.tolls]))


def _near(contest, rungs, plan):
    reach = math.sqrt(plan.cost) + 1
    return [
        r
        for r in rungs
        if r.low <= contest.ideal[0] + reach and r.high >= contest.ideal[-1] - reach
    ]


def _search(contest, rungs):
    shift, toll, cost = yield from _tune(contest, rungs)
    charges = _charges(contest, shift, toll, cost)
    grid = _grid(contest.paid, 300)
    relaxation = Relaxation(contest, rungs, grid, charges)
    tables = yield from relaxation.solve()
    plan = NO_PLAN
    for width in (WORK // 10 // len(rungs), WORK // len(rungs)):
        beam = Beam(relaxation, tables, width, plan)
        plan = yield from beam.search()
        if LOG:
            print(len(rungs), len(grid), width, math.sqrt(plan.cost), beam.exhaustive)
        if beam.exhaustive:
            break
    return plan
