"""Two players' equities as chips pass between them, for very many outcomes at once.

With stacks `x` and `y` of a fixed sum, an equity is singular only where one of them is negative,
so it is smooth in `t = log(x / y)` however lopsided the stacks are. That axis is cut into panels.
Each is valued exactly at its Chebyshev points when it is first needed, and a polynomial gives the
rest, to well within the tournament's noise.
"""

import math

import numpy as np

from pyapp.arrays import Floats
from pyapp.steps import Steps
from pyapp.tournament.icm import Tournament, outcome_equities

POINTS = 10
WIDTH = 0.5


class PairInterpolation:
    def __init__(self, chips: float, tournament: Tournament, others: Floats) -> None:
        """`chips` is what the two hold between them."""
        self._chips, self._tournament, self._others = chips, tournament, others
        self._points = np.cos((np.arange(POINTS) + 0.5) * (math.pi / POINTS))
        self._panels: dict[int, Floats] = {}
        """Each panel's coefficients, as `[power, player]` from the highest power down."""
        self._all_in: Floats | None = None

    def equities(self, outcomes: Floats) -> Steps[Floats]:
        """`[outcome, player]`, from the two stacks in each outcome."""
        if self._all_in is None:
            self._all_in = yield from self._exact(self._chips * np.eye(2))
        first, second = outcomes.T
        values: Floats = self._all_in[(first == 0).astype(np.intp)]
        alive = (first > 0) & (second > 0)
        if alive.any():
            values[alive] = yield from self._between(np.log(first[alive] / second[alive]) / WIDTH)
        return values

    def _between(self, places: Floats) -> Steps[Floats]:
        """`places` are values of `t`, in panels."""
        floors = np.floor(places)
        lowest = int(floors.min())
        rows = (floors - lowest).astype(np.intp)
        counts = np.bincount(rows)
        yield from self._fit((lowest + np.flatnonzero(counts)).tolist())
        unused = np.zeros((POINTS, 2))
        table = np.array([self._panels.get(lowest + row, unused) for row in range(len(counts))])
        position = 2 * (places - floors) - 1
        values = np.zeros((2, len(places)))
        for coefficients in table.transpose(1, 2, 0):
            values *= position
            values += coefficients.take(rows, axis=1)
        return values.T

    def _fit(self, panels: list[int]) -> Steps[None]:
        if missing := [panel for panel in panels if panel not in self._panels]:
            ratios = np.exp(WIDTH * (np.array(missing)[:, None] + (self._points + 1) / 2)).ravel()
            shares = np.stack([ratios / (1 + ratios), 1 / (1 + ratios)], axis=1)
            values = yield from self._exact(self._chips * shares)
            fitted = np.linalg.solve(np.vander(self._points), values.reshape(-1, POINTS, 2))
            self._panels.update(zip(missing, fitted, strict=True))

    def _exact(self, outcomes: Floats) -> Steps[Floats]:
        return outcome_equities(outcomes, self._tournament, self._others)
