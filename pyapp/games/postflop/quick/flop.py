"""A flop dealt for the quick game."""

from dataclasses import dataclass, field

import numpy as np

from pyapp.arrays import Indexes
from pyapp.games.postflop.hands import Matchup
from pyapp.games.postflop.quick.grouping import Resolution, group
from pyapp.games.postflop.quick.rivers import count_results, rank_rivers
from pyapp.games.postflop.quick.rounds import coarse_rounds
from pyapp.games.postflop.showdown.exact import CardRemoval
from pyapp.games.postflop.showdown.runouts import Runouts
from pyapp.steps import Steps, finish, within


@dataclass(eq=False, kw_only=True)
class QuickFlop(Runouts):
    """It has the exact results of checking down, and `coarse` in place of the cards that follow."""

    resolution: Resolution
    turn_slots: list[Indexes] = field(default_factory=list)
    """For each player, `[turn, hand]`: its slot in the coarse turn, numbered through the kinds."""

    def __reduce__(self) -> tuple[object, ...]:
        return _dealt, (self.matchup, self.resolution)


def deal_quickly(matchup: Matchup, resolution: Resolution) -> Steps[QuickFlop]:
    rivers = yield from within(0, 0.15, rank_rivers(matchup))
    leads, ties = yield from within(0.15, 0.45, count_results(rivers))
    grouping = yield from within(0.45, 0.8, group(rivers, resolution))
    turn = yield from within(0.8, 1, coarse_rounds(rivers, grouping))
    first, second = matchup.hands
    return QuickFlop(
        matchup,
        np.array([matchup.board], dtype=np.intp),
        (CardRemoval(first, second), CardRemoval(second, first)),
        counts=(leads[None], ties[None]),
        coarse=turn,
        resolution=resolution,
        turn_slots=[
            grouping.turn_kinds[:, None] * resolution.groups + of for of in grouping.groups
        ],
    )


def _dealt(matchup: Matchup, resolution: Resolution) -> QuickFlop:
    return finish(deal_quickly(matchup, resolution))
