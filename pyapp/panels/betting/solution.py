"""What sets a tool apart, and what a solve leaves for the result and the view."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from pyapp.arrays import Flags, Floats
from pyapp.core.fields import Reader
from pyapp.core.inputs import Inputs
from pyapp.forms.betting import BettingFields
from pyapp.forms.stakes import HeadsUpStakes
from pyapp.games.postflop.hands import Hands, Matchup
from pyapp.games.postflop.play import Play
from pyapp.games.postflop.solver import Attempt


@dataclass(frozen=True)
class Variant:
    fields: BettingFields
    read_matchup: Callable[[Inputs], Matchup]
    read_hands: Reader[Floats]
    """The hands of a lock, as a weight for each key."""
    write_hands: Callable[[Hands, Flags], str]
    has_grid: bool
    """Hold'em hands are shown by class. Bare ranks are few enough to chart one by one."""


@dataclass(frozen=True)
class ForChips:
    play: Play
    borrowed_evs: Sequence[tuple[float, float]]
    """What each player gets for playing that way here, unanswered and answered."""


@dataclass(frozen=True)
class SizeCurve:
    player: int
    sizes: Sequence[float]
    evs: Sequence[float]


@dataclass(frozen=True)
class Solution:
    variant: Variant
    scenario: frozenset[tuple[str, str]]
    """The fields' texts, apart from the locks."""
    chosen: HeadsUpStakes
    accuracy: float
    attempt: Attempt
    play: Play
    unlocked: Play | None = None
    for_chips: ForChips | None = None
    size_curves: Sequence[SizeCurve] = ()

    @property
    def baseline(self) -> Play:
        """The solution without locks, as far as it is known yet."""
        return self.unlocked or self.play


def result(solution: Solution) -> dict[str, Any]:
    play = solution.play
    tables: dict[str, dict[str, Any]] = {
        name: {} for name in ("strategy", "action_ev", "range_ev", "frequencies")
    }
    for node in play.game.tree.decisions:
        spot, names = play.at(node), play.game.matchup.hands[node.player].names
        for name, table in (("strategy", spot.shares), ("action_ev", spot.action_evs)):
            rows = [dict(zip(node.actions, row, strict=True)) for row in table.T.tolist()]
            tables[name][node.path] = dict(zip(names, rows, strict=True))
        for name, row in (("range_ev", spot.range_evs), ("frequencies", spot.frequencies)):
            tables[name][node.path] = dict(zip(node.actions, row.tolist(), strict=True))
    return {
        "ev": play.evs,
        "equity": play.equities,
        "gap": play.verdict.gap,
        "iterations": solution.attempt.iterations[-1],
        **tables,
    }
