"""A flop dealt for the quick game."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from pyapp.arrays import Indexes
from pyapp.games.postflop.hands import Matchup
from pyapp.games.postflop.quick.grouping import Resolution, group
from pyapp.games.postflop.quick.rivers import count_results, rank_rivers
from pyapp.games.postflop.quick.rounds import coarse_rounds
from pyapp.games.postflop.showdown.exact import Counts, Removal, Showdown
from pyapp.games.postflop.showdown.runouts import Runouts, removals_of
from pyapp.games.regret import Reals
from pyapp.steps import Steps, finish, within


@dataclass(eq=False, kw_only=True)
class QuickFlop(Runouts):
    """It has the exact results of checking down, and `coarse` in place of the cards that follow."""

    resolution: Resolution
    turn_slots: list[Indexes] = field(default_factory=list)
    """For each player, `[turn, hand]`: its slot in the coarse turn, numbered through the kinds."""

    def __reduce__(self) -> tuple[object, ...]:
        return _dealt, (self.matchup, self.resolution)

    def _made_for(self, player: int) -> Showdown:
        leads, ties = (table[0] if player else table[0].T for table in self.counts)
        return _CheckedDown(self.removals[player], leads, ties, self.runouts_left, 1 - 2 * player)


class _CheckedDown:
    """`CardsToCome` for one board, whose matrices are few enough to keep ready."""

    def __init__(
        self, removal: Removal, leads: Counts, ties: Counts, runouts: int, sign: int
    ) -> None:
        """The counts are `[other's hand, own hand]`."""
        self.mass, self._tie_counts, self._runouts = removal.mass, ties, runouts
        self._leads = np.multiply(leads, sign / runouts, dtype=np.float32, order="C")

    def lead(self, reach: Reals) -> Steps[Reals]:
        return _product(reach, self._leads)

    def ties(self, reach: Reals) -> Steps[Reals]:
        return _product(reach, self._ties)

    @cached_property
    def _ties(self) -> Reals:
        return np.divide(self._tie_counts, self._runouts, dtype=np.float32, order="C")


def _product(reach: Reals, matrix: Reals) -> Steps[Reals]:
    """Each row is scaled for single precision, since a rare line's reach would underflow."""
    yield from ()
    scales = np.abs(reach).max(axis=2, keepdims=True) + 1e-200
    scaled = reach / scales
    scaled *= np.abs(scaled) > 1e-20
    values: Reals = (scaled[:, 0].astype(np.float32) @ matrix)[:, None] * scales
    return values


def deal_quickly(matchup: Matchup, resolution: Resolution) -> Steps[QuickFlop]:
    rivers = yield from within(0, 0.15, rank_rivers(matchup))
    leads, ties = yield from within(0.15, 0.45, count_results(rivers))
    grouping = yield from within(0.45, 0.8, group(rivers, resolution))
    turn = yield from within(0.8, 1, coarse_rounds(rivers, grouping))
    return QuickFlop(
        matchup,
        np.array([matchup.board], dtype=np.intp),
        removals_of(matchup),
        counts=(leads[None], ties[None]),
        coarse=turn,
        resolution=resolution,
        turn_slots=[
            grouping.turn_kinds[:, None] * resolution.groups + of for of in grouping.groups
        ],
    )


def _dealt(matchup: Matchup, resolution: Resolution) -> QuickFlop:
    return finish(deal_quickly(matchup, resolution))
