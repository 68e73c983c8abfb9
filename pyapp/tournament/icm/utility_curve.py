"""Equity as a utility with constant relative risk aversion: `a + b · stack^(1 − gamma)`.

For a given `gamma`, `a` and `b` are a straight-line fit, so only `gamma` is searched for.
"""

from dataclasses import dataclass

import numpy as np

from pyapp.arrays import Floats
from pyapp.steps import Steps, within
from pyapp.tournament.icm.stack_bands import condense

HIGHEST_GAMMA = 0.999
"""Where the search ends. At 1 the curve would be a logarithm, with `a` and `b` infinite."""

SEARCH_POINTS = 33
SEARCH_ROUNDS = 5


@dataclass(frozen=True)
class Curve:
    gamma: float
    a: float
    b: float
    r2: float

    def at(self, stacks: Floats) -> Floats:
        return self.a + self.b * stacks ** (1 - self.gamma)


def can_fit(stacks: Floats, equities: Floats, noise: float) -> bool:
    """It takes three different stacks, and equities that differ."""
    between = (stacks > stacks.min()) & (stacks < stacks.max())
    return bool(between.any() and np.ptp(equities) > noise)


def fit_curve(stacks: Floats, equities: Floats, gamma: float) -> Curve:
    """
    >>> curve = fit_curve(np.array([1.0, 4.0, 9.0]), np.array([3.0, 5.0, 7.0]), gamma=0.5)
    >>> round(curve.a, 9), round(curve.b, 9), round(curve.r2, 9)
    (1.0, 2.0, 1.0)
    """
    largest = float(stacks.max())
    utilities = _utilities(stacks / largest, np.array([gamma]))[0]
    x, y = utilities - utilities.mean(), equities - equities.mean()
    covariance = float((x * y).sum())
    slope = covariance / float((x * x).sum())
    a = float(equities.mean() - slope * (utilities.mean() + 1))
    r2 = min(slope * covariance / float((y * y).sum()), 1)
    return Curve(gamma, a, slope / largest ** (1 - gamma), r2)


def best_gamma(stacks: Floats, equities: Floats) -> Steps[float]:
    """The fit needs only sums of smooth functions of the stacks, so a large field is condensed."""
    alive = stacks > 0
    rates, centred = stacks[alive] / stacks.max(), equities - equities.mean()
    players = yield from within(0, 0.5, condense(rates, np.ones(len(rates))))
    money = yield from within(0.5, 1, condense(rates, centred[alive]))
    return search_gamma(
        np.append(players.stacks.rates, 0),
        np.append(players.stacks.weights, len(stacks) - len(rates)),
        np.append(money.stacks.weights, centred[~alive].sum()),
    )


def search_gamma(stacks: Floats, counts: Floats, excess: Floats) -> float:
    """`counts` players hold each stack, and together have `excess` more than average equity."""
    low, high, best = 0.0, HIGHEST_GAMMA, 0
    for _ in range(SEARCH_ROUNDS):
        gammas = np.linspace(low, high, SEARCH_POINTS)
        x = _utilities(stacks, gammas)
        x -= (x * counts).sum(axis=1, keepdims=True) / counts.sum()
        explained = (x * excess).sum(axis=1) ** 2 / np.maximum((x * x * counts).sum(axis=1), 1e-99)
        best = int(np.argmax(explained >= explained.max() * (1 - 1e-14)))
        low, high = gammas[max(best - 1, 0)], gammas[min(best + 1, SEARCH_POINTS - 1)]
    return float(gammas[best])


def _utilities(stacks: Floats, gammas: Floats) -> Floats:
    """`[gamma, player]`: `stack^(1 − gamma) − 1`, which keeps its digits as `gamma` nears 1."""
    logs = np.log(stacks, out=np.full(len(stacks), -np.inf), where=stacks > 0)
    return np.expm1((1 - gammas[:, None]) * logs)
