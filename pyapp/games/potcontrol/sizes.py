"""The grid of sizes on which pot-limit and no-limit betting is searched.

A size is all that a player has put in, over both rounds. With pot `P`, the largest pot-limit raise
over `x` is to `P + 3x`, which adds 1 to the *height* `log₃(1 + 2x / P)`. So a grid that repeats at
every whole height holds the largest raise over each of its own sizes, and is as fine beside the pot
at any depth.
"""

import math
from dataclasses import dataclass

import numpy as np

from pyapp.arrays import Floats, Indexes
from pyapp.games.potcontrol.spot import Spot

_CUTS = 16
_SAME_HEIGHT = 1e-11


@dataclass(frozen=True)
class SizeGrid:
    spot: Spot
    heights: Floats
    """Those below 1, which repeat."""

    @classmethod
    def even(cls, spot: Spot, count: int) -> "SizeGrid":
        """About `count` sizes from 0 to the stack."""
        top = _height(spot, spot.stack)
        if top < 1:
            return cls(spot, np.linspace(0, top, count, endpoint=False))
        return cls(spot, np.linspace(0, 1, math.ceil(count / top), endpoint=False))

    def including(self, amounts: Floats) -> "SizeGrid":
        heights = np.sort(np.append(self.heights, _height(self.spot, amounts) % 1))
        is_new = np.diff(heights, prepend=-1) > _SAME_HEIGHT
        return SizeGrid(self.spot, heights[is_new & (heights < 1 - _SAME_HEIGHT)])

    def finer_around(self, amounts: Floats) -> "SizeGrid":
        """The gaps on both sides of each of these sizes are cut into 16."""
        totals, _ = self.totals()
        at = np.abs(totals - amounts[:, None]).argmin(axis=1)
        neighbours = totals[np.clip([at - 1, at + 1], 0, len(totals) - 1)]
        return self.including(np.linspace(totals[at], neighbours, _CUTS + 1)[1:-1].ravel())

    def totals(self) -> tuple[Floats, Indexes]:
        """The sizes from 0 to the stack, and the index of the largest raise over each."""
        spot, top = self.spot, _height(self.spot, self.spot.stack)
        whole = np.arange(math.ceil(top))[:, None]
        # Built up from the lowest sizes, so that pot-sized bets come out exact.
        lowest = spot.pot / 2 * np.expm1(math.log(3) * self.heights)
        sizes = 3.0**whole * lowest + spot.pot * (3.0**whole - 1) / 2
        totals = np.append(sizes[whole + self.heights < top * (1 - _SAME_HEIGHT)], spot.stack)
        step = len(self.heights) if spot.betting == "potlimit" else len(totals)
        return totals, np.minimum(np.arange(len(totals)) + step, len(totals) - 1)


def _height(spot: Spot, amount: Floats | float) -> Floats:
    heights: Floats = np.log1p(2 * amount / spot.pot) / math.log(3)
    return heights
