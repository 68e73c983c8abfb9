"""Bet and raise sizes, and the chips that each comes to."""

import math
from dataclasses import dataclass, field
from typing import Literal

Unit = Literal["chips", "pot", "times", "geo", "more"]


@dataclass(frozen=True)
class Size:
    """Chips, a share of the pot, a multiple of the bet faced, chips more than it, or geometric.

    The geometric size is the share of the pot that, bet and called in each of `value` rounds, ends
    all-in. A `value` of 0 means all the rounds that are left. Each raise so far in this round has
    used up one of them.

    >>> Size(0.5, "pot").total(100, 0), Size(0, "geo").total(100, 0, stack=400, rounds=2)
    (50.0, 100.0)
    """

    value: float
    unit: Unit = "chips"
    bare: bool = field(default=False, compare=False)
    """Typed with no unit, so that a percentage may have been meant."""
    cap: float = math.inf
    """The largest share of the pot that a geometric size may be."""

    def total(
        self, pot: float, faced: float, stack: float = math.inf, rounds: int = 1, raises: int = 0
    ) -> float:
        """All that the player will have put in this round, facing a total of `faced`.

        `pot` and `stack` are those at the start of the round, and `rounds` includes it.
        """
        called = pot + 2 * faced
        if self.unit == "geo":
            rounds = max((int(self.value) or rounds) - raises, 1)
            growth = math.pow((pot + 2 * stack) / called, 1 / rounds)
            total = stack if rounds == 1 else faced + called * (growth - 1) / 2
            return min(total, faced + self.cap * called)
        if self.unit == "more":
            return faced + self.value
        if self.unit == "pot":
            return faced + self.value * called
        return self.value * faced if self.unit == "times" else self.value


ALL_IN = Size(math.inf)
Sizes = tuple[Size, ...]
