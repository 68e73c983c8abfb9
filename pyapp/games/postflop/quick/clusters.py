"""Weighted k-means, with no random numbers, so that every machine finds the same clusters.

>>> points = np.array([[0.0], [0.1], [5.0], [5.2]], dtype=np.float32)
>>> clusters(points, np.ones(4, dtype=np.float32), 2).tolist()
[1, 1, 0, 0]
"""

import numpy as np

from pyapp.arrays import Indexes
from pyapp.games.regret import Reals

ROUNDS = 3


def clusters(points: Reals, weights: Reals, count: int) -> Indexes:
    """The cluster of each point. Each starts at the point that those before it serve worst."""
    points = points - weights @ points / weights.sum()
    squares, urgency = np.vecdot(points, points), np.sqrt(weights)
    doubled, errors = -2 * points, squares * urgency
    seeds: list[int] = []
    for _ in range(min(count, len(points))):
        seed = int(errors.argmax())
        distances = (doubled @ points[seed] + squares + squares[seed]) * urgency
        errors = np.minimum(errors, distances) if seeds else distances
        seeds.append(seed)
    centres = points[seeds]
    for _ in range(ROUNDS):
        members = (_nearest(doubled, centres) == np.arange(len(centres))[:, None]) * weights
        sizes = members.sum(axis=1, keepdims=True)
        np.divide(members @ points, sizes, out=centres, where=sizes > 0)
    return _nearest(doubled, centres)


def _nearest(doubled: Reals, centres: Reals) -> Indexes:
    nearest: Indexes = (doubled @ centres.T + np.vecdot(centres, centres)).argmin(axis=1)
    return nearest
