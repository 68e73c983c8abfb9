"""The stacks of the players who are not listed, in units of their own average.

Of n, number i has a stack in proportion to `exp(spread × z)`, where z is the normal quantile of
`(i − ½) / n`.

>>> unlisted_stacks(4, 0.7).round(2).tolist()
[0.38, 0.68, 1.06, 1.89]
"""

import math
from functools import cache, lru_cache
from itertools import pairwise

import numpy as np

from pyapp.arrays import Floats

USUAL_SPREAD = 0.7
"""Real stacks in fpdb's regression files are 0.33, 0.52, 0.83, 1.26 and 1.90 of their table's mean,
at percentiles 10, 25, 50, 75 and 90. This gives 0.34, 0.52, 0.84, 1.30 and 1.88."""
MOST_SPREAD = 1.5

MOST_UNGROUPED = 20
SHORTEST_UNGROUPED = 4
BAND_GROWTH = 6


def unlisted_stacks(players: int, spread: float) -> Floats:
    """From the shortest up."""
    lower = np.interp(np.log((np.arange(players // 2) + 0.5) / players), *_lower_tail())
    stacks: Floats = np.exp(spread * np.concatenate([lower, np.zeros(players % 2), -lower[::-1]]))
    return stacks * (players / (stacks.sum() or 1))


@lru_cache(32)
def grouped(players: int, spread: float) -> tuple[Floats, Floats]:
    """A few stacks that stand for the field in ICM, and how many players hold each.

    A bubble turns on the shortest stacks, so the bands are narrowest there. Each band becomes the
    points of its own Gaussian quadrature, so the counts are fractions.
    """
    if not (spread and players):
        return np.ones(1), np.full(1, float(players))
    stacks = unlisted_stacks(players, spread)
    if players <= MOST_UNGROUPED:
        return stacks, np.ones(players)
    edges = [SHORTEST_UNGROUPED]
    while 2 * BAND_GROWTH * edges[-1] <= players:
        edges.append(BAND_GROWTH * edges[-1])
    extra = max(math.ceil(6 * (spread - USUAL_SPREAD)), 0)
    bands = [
        (stacks[: edges[0]], np.ones(edges[0])),
        *(_gauss_points(stacks[low:high], 3 + extra // 2) for low, high in pairwise(edges)),
        _gauss_points(stacks[edges[-1] :], 6 + extra),
    ]
    points, counts = zip(*bands, strict=True)
    return np.concatenate(points), np.concatenate(counts)


def _gauss_points(stacks: Floats, count: int) -> tuple[Floats, Floats]:
    """By Lanczos's recurrence, in the cube root: nearly a logarithm, yet it keeps every chip."""
    roots = np.cbrt(stacks)
    if np.ptp(roots) < 1e-6:
        return stacks.mean(keepdims=True), np.full(1, float(len(stacks)))
    jacobi = np.zeros((count + 1, count + 1))
    previous, current = np.zeros(len(roots)), np.full(len(roots), len(roots) ** -0.5)
    for degree in range(count):
        following = roots * current - jacobi[degree, degree - 1] * previous
        jacobi[degree, degree] = (following * current).sum()
        following -= jacobi[degree, degree] * current
        jacobi[degree + 1, degree] = math.sqrt((following * following).sum())
        previous, current = current, following / jacobi[degree + 1, degree]
    points, vectors = np.linalg.eigh(jacobi[:count, :count])
    return points**3, len(stacks) * vectors[0] ** 2


@cache
def _lower_tail() -> tuple[Floats, Floats]:
    """The logarithm of the normal distribution function, and the points where it was taken."""
    points = np.linspace(-5, 0, 1001)
    return np.log([math.erfc(-z / math.sqrt(2)) / 2 for z in points.tolist()]), points
