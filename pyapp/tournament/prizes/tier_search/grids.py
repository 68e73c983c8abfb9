"""The places at which a tier may end: all of them in a short table, a selection in a long one."""

from itertools import accumulate

import numpy as np

from pyapp.arrays import Floats
from pyapp.tournament.prizes.tier_search.contest import Plan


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


def zoomed_grid(plan: Plan, points: int, reach: float) -> Floats:
    """About `points` boundaries round a plan's own, up to `reach` times a tier's size away."""
    ends = [*accumulate(tier.size for tier in plan.tiers)]
    paid, each_side = ends[-1], max(2, points // (2 * len(ends)))
    places = {0, paid}
    for end, tier in zip(ends[:-1], plan.tiers, strict=False):
        # An odd step, so that both odd and even sizes are on offer.
        step = int(reach * tier.size / each_side) | 1
        places.update(range(end - each_side * step, end + each_side * step + 1, step))
    return np.array(sorted(place for place in places if 0 <= place <= paid), dtype=np.float64)
