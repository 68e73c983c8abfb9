"""What a solve leaves for the result and the view."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from pyapp.forms.betting.setup import Setup
from pyapp.games.postflop.analysis import Analysis
from pyapp.games.postflop.cfr.solver import Convergence
from pyapp.games.postflop.studies.next_card import NextCards


@dataclass(frozen=True)
class ForChips:
    analysis: Analysis
    borrowed_evs: Sequence[tuple[float, float]]
    """What each player gets for playing that way here, unanswered and answered."""


@dataclass(frozen=True)
class SizeCurve:
    player: int
    shares: Sequence[float]
    """Of the pot."""
    evs: Sequence[float]


@dataclass(frozen=True)
class BettingSolution:
    scenario: frozenset[tuple[str, str]]
    """The fields' texts, apart from the locks."""
    setup: Setup
    accuracy: float
    convergence: Convergence
    analysis: Analysis
    listing: tuple[tuple[str, ...], int]
    """The line from which the results list nodes, and for how many rounds."""
    unlocked: Analysis | None = None
    for_chips: ForChips | None = None
    size_curves: Sequence[SizeCurve] | None = None
    next_cards: NextCards | None = None
    exact_river: Analysis | None = None
    """These two are for the place that was last looked at."""

    @property
    def without_locks(self) -> dict[str, Any]:
        """The parts that no lock changes, if they are known yet."""
        is_solved = self.analysis.gap <= self.accuracy and not self.analysis.game.locks
        unlocked = self.analysis if is_solved else self.unlocked
        return {"unlocked": unlocked, "size_curves": self.size_curves} if unlocked else {}
