"""Regret matching: the update rules that every solver shares.

At iteration `t`, `r` is how much better each action did than the strategy played, and `R` is the
regret so far. The next strategy is in proportion to the positive part of:

    discounted (Brown and Sandholm)    R = d R + r, where d = t^1.5 / (t^1.5 + 1) if R > 0, else 1/2
    predictive (Farina, Kroer and Sandholm)    R + r, after R = max(R + r, 0)
    linear    as predictive, but R is also multiplied by t / (t + 1)
    damped    R + 0.4 r, after R = d R + r, where d = t / (t + 1) if R > 0, else 0.85

The last mixes the others, with numbers tuned on preflop trees. It remembers bad actions for
longer, which damps the cycles that raises and re-shoves fall into.

The rules work on each element alone, so arrays may have any shape and either precision.

>>> regrets = np.zeros(3)
>>> matched(PREDICTIVE.update(regrets, np.array([3.0, 1.0, -4.0]), 1)).round(2).tolist()
[0.75, 0.25, 0.0]
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

Reals = NDArray[np.floating[Any]]

TINY = 1e-30
"""The least weight of an action, so that a hand with no regrets plays them all equally."""
MANY = 500


@dataclass(frozen=True)
class Method:
    update: Callable[[Reals, Reals, int], Reals]
    """Adds the new regrets to the old in place, and returns the next strategy's weights, which
    may be the regrets themselves. Iterations count from 1."""
    power: int
    """The average strategy weighs iteration `t` by `t ** power`."""
    tries_latest: bool
    """Whether the latest strategy converges too, and so may beat the average."""

    def weight(self, iteration: int) -> float:
        return float(iteration) ** self.power


def at_least(values: Reals, floor: float, out: Reals | None = None) -> Reals:
    """`np.maximum` for a floor of 0 or more, five times as fast in WebAssembly.

    Against such a floor, floats compare as their bits do when read as integers.
    """
    if values.size < MANY:
        return np.maximum(values, floor, out=out)
    whole = np.int32 if values.itemsize == 4 else np.int64
    out = np.empty_like(values) if out is None else out
    np.maximum(values.view(whole), np.array(floor, values.dtype).view(whole), out=out.view(whole))
    return out


def matched(weights: Reals, axis: int = 0) -> Reals:
    """The strategy in proportion to the positive weights, with the actions along `axis`."""
    shares = at_least(weights, TINY)
    shares /= np.add.reduce(shares, axis=axis, keepdims=True)
    return shares


def _discount(regrets: Reals, new: Reals, iteration: int) -> Reals:
    age = (iteration - 1) ** 1.5
    kept = at_least(regrets, 0)
    kept *= age / (age + 1) - 0.5
    regrets *= 0.5
    regrets += kept
    regrets += new
    return regrets


def _predict(regrets: Reals, new: Reals, _iteration: int) -> Reals:
    regrets += new
    at_least(regrets, 0, regrets)
    return regrets + new


def _predict_linearly(regrets: Reals, new: Reals, iteration: int) -> Reals:
    regrets += new
    at_least(regrets, 0, regrets)
    regrets *= iteration / (iteration + 1)
    return regrets + new


def _damp(regrets: Reals, new: Reals, iteration: int) -> Reals:
    kept = at_least(regrets, 0)
    kept *= (iteration - 1) / iteration - 0.85
    regrets *= 0.85
    regrets += kept
    regrets += new
    weights: Reals = new * 0.4
    weights += regrets
    return weights


DISCOUNTED = Method(_discount, power=3, tries_latest=False)
PREDICTIVE = Method(_predict, power=2, tries_latest=True)
LINEAR = Method(_predict_linearly, power=4, tries_latest=True)
DAMPED = Method(_damp, power=4, tries_latest=True)
