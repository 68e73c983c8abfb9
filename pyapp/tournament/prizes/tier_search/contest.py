"""A search's input and output: the pool and curve, the round amounts allowed, and a table."""

import math
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from pyapp.arrays import Floats

BELOW_100 = (*range(1, 11), *range(15, 100, 5))
EACH_DECADE = (*range(100, 250, 25), *range(250, 1000, 50))


class Rung(NamedTuple):
    """What one tier may pay: a nice amount, or any amount in the gap between two."""

    low: float
    high: float
    odd: bool = False
    widest: float = math.inf
    """The most places in a tier on this rung."""


class Tier(NamedTuple):
    size: int
    prize: float


@dataclass(frozen=True)
class Plan:
    """A finished table."""

    tiers: tuple[Tier, ...]
    cost: float
    """The squared distance from the ideal curve."""


NO_PLAN = Plan((), math.inf)


class Contest:
    """Money is counted in the smallest payable step, so every amount is a whole number."""

    def __init__(self, ideal: Floats, pool: int, most_tiers: int) -> None:
        self.ideal = ideal
        self.pool = pool
        self.paid = len(ideal)
        self.most_tiers = most_tiers
        self.limited = most_tiers < self.paid
        # Summed from the last place up, so that small prizes are not lost beside large ones.
        self.owed = sums_from(np.append(ideal, 0))
        self._squares = sums_from(np.append(ideal**2, 0))

    def stretch(self, start: Floats, end: Floats) -> tuple[Floats, Floats]:
        """The mean ideal prize of the places after `start` up to `end`, and the sum of their
        squared differences from it. Paying them all p costs that, plus size * (p - mean) ** 2."""
        first, last = start.astype(np.intp), end.astype(np.intp)
        total = self.owed[first] - self.owed[last]
        mean = total / (end - start)
        return mean, np.maximum(self._squares[first] - self._squares[last] - total * mean, 0)


def sums_from(values: Floats) -> Floats:
    """The sum of each entry and all that follow it, along the last axis."""
    return np.cumsum(values[..., ::-1], axis=-1)[..., ::-1]


def round_amounts(most: float) -> list[int]:
    """Every nice amount up to `most`, rising.

    >>> round_amounts(3000)[-9:]
    [950, 1000, 1250, 1500, 1750, 2000, 2250, 2500, 3000]
    """
    powers = range(len(str(int(most))))
    amounts = [*BELOW_100, *(amount * 10**power for power in powers for amount in EACH_DECADE)]
    return [amount for amount in amounts if amount <= most]


def round_rungs(amounts: list[int], least: int, most: int) -> list[Rung]:
    """The nice `amounts` from `most` down to `least`."""
    return [Rung(float(each), float(each)) for each in reversed(amounts) if least <= each <= most]


def odd_rungs(nice: list[Rung], least: int, most: int) -> list[Rung]:
    """The gaps that the nice rungs leave, from `most` down to `least`."""
    edges = [most + 1.0, *(rung.low for rung in nice), least - 1.0]
    return [Rung(low + 1, high - 1, True) for high, low in pairwise(edges) if high - low > 1]
