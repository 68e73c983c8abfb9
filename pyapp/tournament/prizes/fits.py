"""How well each model describes an existing prize table, judged on the logarithms of the prizes.

The geometric model is a straight line of log prize on place, and a pure power law is one of log
prize on log place; both are fitted by least squares. The anchored model has nothing to fit: the
table's first prize, last prize and total fix it.
"""

import math
from dataclasses import dataclass

import numpy as np

from pyapp.arrays import Floats
from pyapp.steps import Steps
from pyapp.tournament.prizes.curves import power_curve


@dataclass(frozen=True)
class Fit:
    parameter: float
    """beta or alpha."""
    prizes: Floats
    r2: float
    """The share of the variance of log prize that is explained; NaN if all prizes are equal."""
    typical_miss: float
    """The root mean square of the errors in log prize, as a fraction of a prize."""


def fit_models(prizes: Floats) -> Steps[dict[str, Fit]]:
    """The fit of each model, by name, to two or more prizes above 0."""
    logs = np.log(prizes)
    places = np.arange(1, len(prizes) + 1, dtype=np.float64)
    slope, line = _least_squares(places, logs)
    fits = {"geometric": _judged(math.exp(-slope), line, logs)}
    yield 0
    slope, line = _least_squares(np.log(places), logs)
    fits["power"] = _judged(0 - slope, line, logs)
    curve = yield from power_curve(
        float(prizes.sum()), len(prizes), float(prizes[0]), float(prizes[-1]), anchored=True
    )
    return fits | {"anchored": _judged(curve.alpha, np.log(curve.prizes), logs)}


def _least_squares(x: Floats, y: Floats) -> tuple[float, Floats]:
    """The slope, and the line's height at each x."""
    centred = x - x.mean()
    slope = float((centred * (y - y[0])).sum() / (centred**2).sum())
    return slope, y.mean() + slope * centred


def _judged(parameter: float, fitted: Floats, logs: Floats) -> Fit:
    error = float(((fitted - logs) ** 2).mean())
    r2 = 1 - error / float(logs.var()) if logs[0] > logs[-1] else math.nan
    return Fit(parameter, np.exp(fitted), r2, math.expm1(math.sqrt(error)))
