"""Which of many tables to solve, and which solved table each of the others borrows from."""

import numpy as np

from pyapp.arrays import Floats, Indexes
from pyapp.steps import Steps

FINEST, COARSEST = 0.004, 0.3
"""Widths of a cell of the grid."""
COVERED = 0.97
"""The grid coarsens until the tables solved share a cell with this much of the chance."""
DISTANCES_IN_A_STEP = 1 << 20


def merged(points: Floats, chances: Floats, most: int) -> Steps[tuple[Indexes, Indexes]]:
    """At most `most` of the `points[table, feature]`, and the nearest of those to every point."""
    width = FINEST
    while True:
        yield 0
        cells, cell_of = _cells(points, width)
        held = np.bincount(cell_of, chances)
        heaviest = np.argsort(-held, kind="stable")[:most]
        if held[heaviest].sum() >= COVERED * held.sum() or width >= COARSEST:
            break
        width *= 2 if len(cells) > 8 * most else 1.4
    likeliest_last = np.argsort(chances, kind="stable")
    cells[cell_of[likeliest_last]] = likeliest_last
    chosen = cells[heaviest]
    distinct, same_as = _cells(points, FINEST)
    return chosen, (yield from _nearest(points[distinct], points[chosen]))[same_as]


def _cells(points: Floats, width: float) -> tuple[Indexes, Indexes]:
    """A point from each cell that has any, and the cell of each point."""
    keys = np.zeros(len(points), dtype=np.int64)
    for feature in np.rint(points.T / width).astype(np.int64):
        keys = keys * 1_000_003 + feature  # It may wrap round, as a hash does.
    order = np.argsort(keys, kind="stable")
    is_new = np.append(True, np.diff(keys[order]) != 0)
    cell_of = np.empty(len(points), dtype=np.intp)
    cell_of[order] = is_new.cumsum() - 1
    return order[is_new], cell_of


def _nearest(points: Floats, chosen: Floats) -> Steps[Indexes]:
    centre = chosen.mean(axis=0)
    chosen = chosen - centre
    targets = np.vstack([-2 * chosen.T, (chosen**2).sum(axis=1)])
    sources = np.column_stack([points - centre, np.ones(len(points))])
    nearest, size = np.empty(len(points), dtype=np.intp), DISTANCES_IN_A_STEP // len(chosen)
    for start in range(0, len(points), size):
        yield start / len(points)
        nearest[start : start + size] = (sources[start : start + size] @ targets).argmin(axis=1)
    return nearest
