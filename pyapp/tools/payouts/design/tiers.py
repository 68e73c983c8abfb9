"""Runs of places that win the same prize, named as a director would publish them."""

from collections.abc import Sequence
from typing import overload

import numpy as np

from pyapp.arrays import Floats, Indexes
from pyapp.tournament.prizes.rounding import tier_starts
from pyapp.words import Message, say, styled


class Tiers(Sequence[Message]):
    """The names of the tiers, made on demand because there may be 200,000.

    >>> from pyapp.words import render
    >>> [render(name) for name in Tiers(np.array([50, 20, 20, 20]))]
    ['1st', '2nd–4th']
    """

    def __init__(self, prizes: Floats, tickets: Indexes | None = None) -> None:
        """`tickets` are those of the first places, and already counted in their prizes."""
        won = np.zeros(len(prizes), dtype=np.intp)
        if tickets is not None:
            won[: len(tickets)] = tickets
        self.starts = tier_starts(prizes, won)
        self.tickets = won[self.starts]
        self.ends = np.append(self.starts[1:], len(prizes))
        self.sizes = self.ends - self.starts
        self.prizes = prizes[self.starts]

    def means(self, values: Floats) -> Floats:
        """From a value for each place, the mean in each tier."""
        means: Floats = np.add.reduceat(values, self.starts) / self.sizes
        return means

    def __len__(self) -> int:
        return len(self.starts)

    @overload
    def __getitem__(self, index: int) -> Message: ...
    @overload
    def __getitem__(self, index: slice) -> list[Message]: ...
    def __getitem__(self, index: int | slice) -> Message | list[Message]:
        if isinstance(index, slice):
            return [self[row] for row in range(len(self))[index]]
        first, last = int(self.starts[index]) + 1, int(self.ends[index])
        if first == last:
            return styled(first, "place")
        return say("{first:place}–{last:place}", first=first, last=last)
