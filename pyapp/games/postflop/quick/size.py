"""How fine a quick game its tree allows, and the time and memory that it will take."""

from dataclasses import dataclass
from functools import cached_property

from pyapp.games.postflop.cfr.size import RUNTIME_BYTES, TreeSize
from pyapp.games.postflop.quick.grouping import Resolution

USUAL_ACCURACY = 0.005
RESOLUTIONS = (
    Resolution(turns=26, groups=32, rivers=14, bands=16),
    Resolution(turns=26, groups=24, rivers=12, bands=14),
    Resolution(turns=20, groups=24, rivers=10, bands=12),
    Resolution(turns=13, groups=20, rivers=7, bands=12),
)
"""From the finest. A flop has about 26 turns that differ in more than their suits."""
USUAL_CELLS, MOST_CELLS = 4_500_000, 12_000_000
"""Actions times slots: what a browser solves in under 20 seconds, and what fits in a phone."""


@dataclass(frozen=True)
class QuickSize:
    tree: TreeSize

    @cached_property
    def resolution(self) -> Resolution:
        fitting = (one for one in RESOLUTIONS if self._cells(one) <= USUAL_CELLS)
        return next(fitting, RESOLUTIONS[-1])

    @property
    def fits(self) -> bool:
        return self._cells(self.resolution) <= MOST_CELLS

    def expected(self, accuracy: float) -> tuple[float, float]:
        """The seconds and megabytes that a browser needs to reach this accuracy."""
        cells, pairs = self._cells(self.resolution), self.tree.hands[0] * self.tree.hands[1]
        dealing = 0.4 + 4e-4 * sum(self.tree.hands) + 1.5e-6 * pairs
        iteration = 0.008 + 4.5e-8 * cells + 9e-9 * pairs * int(self.tree.counts[0, 1])
        memory = RUNTIME_BYTES + 32 * cells + 40 * pairs
        return dealing + iterations_for(accuracy) * iteration, memory / 1e6

    def _cells(self, resolution: Resolution) -> int:
        turns, groups, rivers, bands = resolution
        on_turn, on_river = self.tree.counts[1:, 2:].sum(axis=1).tolist()
        return int(turns * (on_turn * groups + on_river * rivers * bands))


def iterations_for(accuracy: float) -> float:
    """The gap falls about as `iterations ** -2`."""
    return float(70 * (USUAL_ACCURACY / max(accuracy, 1e-9)) ** 0.5)
