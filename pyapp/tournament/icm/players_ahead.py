"""The distribution of how many players finish ahead, for exact ICM in a large field.

Give player `j` an exponential random time whose rate is their stack `s_j`. Sorting these times,
earliest first, gives the ICM finishing order. So `j` is ahead of a player whose time is `t` with
probability `q_j = 1 − exp(−s_j t)`.

The count ahead, `N(t)`, has mean `μ = Σ q_j`, variance `σ² = Σ q_j (1 − q_j)`, and the
characteristic function `φ(θ) = Π f_j(θ)`, with `f_j = 1 − q_j + q_j e^{iθ}`. It almost surely lies
in a window of `L` counts round `μ`, so `φ` at `θ = 2πk / L` determines it, and since
`|φ| ≤ exp(−σ² (1 − cos θ))`, only about twenty of those matter however large the field is.
"""

import math
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from pyapp.arrays import Floats, Indexes

Complexes = NDArray[np.complex128]

NEGLIGIBLE = 28
"""Probabilities below `exp(−NEGLIGIBLE)`, about 1e-12, are left out."""

NODES = 16
"""Gauss–Legendre nodes in each stretch of time."""


@dataclass(frozen=True)
class WeightedStacks:
    """Stacks as rates, and how many players hold each. `stack_bands` makes weights fractional."""

    rates: Floats
    weights: Floats

    def moments(self, times: Floats) -> tuple[Floats, Floats]:
        """The count's mean and variance at each time."""
        ahead = -np.expm1(-times[:, None] * self.rates)
        weighted = ahead * self.weights
        return weighted.sum(axis=1), np.maximum((weighted * (1 - ahead)).sum(axis=1), 0)


@dataclass(frozen=True)
class Window:
    """The counts that can occur at some times, and the frequencies that describe them."""

    starts: Indexes
    length: int
    angles: Floats


@dataclass(frozen=True)
class Spectrum:
    whole: Complexes
    """`[time, angle]`: the characteristic function of the count, less the window's start."""
    real: Floats
    imaginary: Floats
    """`[time, angle, stack]`: the parts of `1 / f`, which leaves that player out of the count."""


def window_at(stacks: WeightedStacks, times: Floats, spare: int = 0) -> Window:
    """`spare` leaves room for that many more players above the count."""
    mean, variance = stacks.moments(times)
    reach = _reach(variance)
    players = round(float(stacks.weights.sum()))
    starts = np.maximum(np.floor(mean - reach) - 1, 0)
    length = _fast_odd(int((np.minimum(mean + reach, players) - starts).max()) + 2 + spare)
    # One player is left out of the count, and takes at most 1/4 of the variance along.
    versine = NEGLIGIBLE / max(float(variance.min()) - 0.25, NEGLIGIBLE / 2)
    highest = min(int(math.acos(1 - versine) * length / math.tau), length // 2)
    return Window(starts.astype(np.intp), length, np.arange(highest + 1.0) * (math.tau / length))


def whole_window(stacks: WeightedStacks, times: Floats) -> Window:
    """Every count and every frequency."""
    length = round(float(stacks.weights.sum())) | 1
    angles = np.arange(length // 2 + 1.0) * (math.tau / length)
    return Window(np.zeros(len(times), dtype=np.intp), length, angles)


def spectrum_at(stacks: WeightedStacks, times: Floats, window: Window) -> Spectrum:
    ahead = -np.expm1(-times[:, None, None] * stacks.rates)
    angles = window.angles[:, None]
    drop = ahead * (2 * np.sin(angles / 2) ** 2)
    real, imaginary = 1 - drop, ahead * np.sin(angles)
    shrink = drop * (2 * ahead - 2)  # |f|² − 1, without the rounding of a sum near 1.
    size = np.einsum("tac,c->ta", np.log1p(shrink), stacks.weights / 2)
    turn = np.einsum("tac,c->ta", np.arctan2(imaginary, real), stacks.weights)
    whole = np.exp(size + 1j * (turn - window.starts[:, None] * window.angles))
    shrink += 1
    return Spectrum(whole, real / shrink, -imaginary / shrink)


def quadrature(
    stacks: WeightedStacks, paid: int, table: Floats | None = None
) -> tuple[Floats, Floats]:
    """Times and weights for an integral over `t`, ending once no prize can be left.

    The first stretch runs from 0 to the mean of the earliest time. The others are cut in `ln t`,
    short enough that the count moves at most 5.5 σ in each, and no longer than 2.5.
    `table[outcome, seat]` are more rates that the times must suit.
    """
    table = np.zeros((1, 0)) if table is None else table
    first = 1 / (float((stacks.rates * stacks.weights).sum()) + float(table.sum(axis=1).max()))
    slowest = min(stacks.rates.min(initial=np.inf), table[table > 0].min(initial=np.inf))
    logs = np.arange(math.log(first), math.log(NEGLIGIBLE / slowest) + 0.25, 0.25)
    surely_ahead, pace = _survey(stacks, np.exp(logs))
    density = 0.4 + np.sqrt(pace + 0.65 * table.shape[1]) / 5.5
    stretches = np.append(0, np.cumsum(np.maximum(density[1:], density[:-1]) * 0.25))
    edges = np.interp(np.linspace(0, stretches[-1], math.ceil(stretches[-1]) + 1), stretches, logs)
    past = np.flatnonzero(np.interp(edges, logs, surely_ahead) > paid + 1)
    edges = edges[: past[0] + 2] if len(past) else edges  # One spare, as `past` is interpolated.
    nodes, weights = _gauss_legendre()
    widths = np.diff(edges)[:, None]
    times = np.exp(edges[:-1, None] + widths * nodes)
    return np.append(first * nodes, times), np.append(first * weights, times * widths * weights)


def _survey(stacks: WeightedStacks, times: Floats) -> tuple[Floats, Floats]:
    """How many players are surely ahead, and the Fisher information of the times about `ln t`.

    The root of the latter bounds how many standard deviations the count moves as `ln t` grows by 1,
    so it says how closely to sample.
    """
    exposure = np.minimum(times[:, None] * stacks.rates, 4 * NEGLIGIBLE)
    ahead = -np.expm1(-exposure)
    behind = (1 - ahead) * stacks.weights
    mean = (ahead * stacks.weights).sum(axis=1)
    variance = np.maximum((ahead * behind).sum(axis=1), 0)
    return mean - _reach(variance), np.maximum((exposure**2 * behind / ahead).sum(axis=1), 0)


def _reach(variance: Floats) -> Floats:
    """How far the count can stray from its mean, by Bernstein's inequality."""
    third = NEGLIGIBLE / 3
    return third + np.sqrt(third**2 + 2 * NEGLIGIBLE * variance)


def _fast_odd(least: int) -> int:
    """A length that the FFT is quick at. An odd one never samples θ = π, where `f` can be 0."""
    length = least | 1
    while (3**8 * 5**5 * 7**4 * 11**2) % length and length < 2 * least:
        length += 2
    return length


@cache
def _gauss_legendre() -> tuple[Floats, Floats]:
    """Nodes and weights on [0, 1], by the method of Golub and Welsch."""
    degrees = np.arange(1.0, NODES)
    roots, vectors = np.linalg.eigh(np.diag(degrees / np.sqrt(4 * degrees**2 - 1), -1))
    return (roots + 1) / 2, vectors[0] ** 2
