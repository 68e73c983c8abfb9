"""A few hundred weighted stacks that stand for a field of any size.

What the ICM integral needs from a player is smooth in the logarithm of their stack. So that axis is
cut into bands of width 1, and the players of a crowded band are replaced by its Chebyshev points. A
point's weight is the sum of its Lagrange polynomial over those players, which makes a weighted sum
over the points equal the sum over the players. The same polynomials carry the answers back.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from pyapp.arrays import Flags, Floats, Indexes
from pyapp.steps import Steps
from pyapp.tournament.icm.players_ahead import WeightedStacks

POINTS = 18
CROWDED = 64
"""With this many players a band damps the high frequencies, where interpolation is poor."""


@dataclass(frozen=True)
class StackBands:
    stacks: WeightedStacks
    """The players who stand for themselves, then the points of each crowded band."""
    replaced: Flags
    band: Indexes
    position: Floats
    """For each replaced player, which crowded band they are in, and where, from −1 to 1."""

    def spread(self, values: Floats) -> Steps[Floats]:
        """From a value at each weighted stack, the value for each player."""
        alone = len(self.replaced) - len(self.band)
        series = np.einsum("kj,pj->kp", _to_series(), values[alone:].reshape(-1, POINTS))
        interpolated = np.zeros(len(self.band))
        for degree, polynomial in enumerate(_chebyshev(self.position)):
            yield degree / POINTS
            interpolated += series[degree][self.band] * polynomial
        spread = np.empty(len(self.replaced))
        spread[~self.replaced], spread[self.replaced] = values[:alone], interpolated
        return spread


def condense(rates: Floats, counts: Floats) -> Steps[StackBands]:
    """`rates` are above 0 and at most 1, and `counts` says how many players have each."""
    depth: Floats = -np.log(rates)
    level = depth.astype(np.intp)
    crowded = np.bincount(level) > CROWDED
    replaced = crowded[level]
    yield 0
    band = (np.cumsum(crowded, dtype=np.intp) - 1)[level[replaced]]
    position, held = 2 * (depth - level)[replaced] - 1, counts[replaced]
    moments = np.zeros((POINTS, np.count_nonzero(crowded)))
    for degree, polynomial in enumerate(_chebyshev(position)):
        yield degree / POINTS
        moments[degree] = np.bincount(band, held * polynomial)
    points = np.exp(-np.flatnonzero(crowded)[:, None] - (np.cos(_angles()) + 1) / 2)
    weights = np.einsum("kj,kp->pj", _to_series(), moments)
    stacks = WeightedStacks(
        np.append(rates[~replaced], points), np.append(counts[~replaced], weights)
    )
    return StackBands(stacks, replaced, band, position)


def _chebyshev(position: Floats) -> Iterator[Floats]:
    """The polynomials of each degree at those positions, or nothing if there are none."""
    previous, current, doubled = position, np.ones(len(position)), 2 * position
    for _ in range(POINTS if len(position) else 0):
        yield current
        previous, current = current, doubled * current - previous


def _angles() -> Floats:
    return (np.arange(POINTS) + 0.5) * (math.pi / POINTS)


def _to_series() -> Floats:
    """`[degree, point]`: turns values at the points into Chebyshev coefficients."""
    matrix: Floats = np.cos(np.arange(POINTS)[:, None] * _angles()) * (2 / POINTS)
    matrix[0] /= 2
    return matrix
