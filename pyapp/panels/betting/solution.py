"""What a solve leaves for the result and the view."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from pyapp.forms.betting.setup import Setup
from pyapp.games.postflop.analysis import Analysis
from pyapp.games.postflop.cfr.solver import Convergence
from pyapp.games.postflop.game import Locks, plain_locks
from pyapp.games.postflop.lines import Line, Lines
from pyapp.games.postflop.studies.next_card import NextCards


@dataclass(frozen=True)
class ForChips:
    lines: Lines
    borrowed_evs: Sequence[tuple[float, float]]
    """What each player gets for playing that way here, unanswered and answered."""

    @property
    def analysis(self) -> Analysis:
        return self.lines.start


@dataclass(frozen=True)
class SizeCurve:
    player: int
    shares: Sequence[float]
    """Of the pot."""
    evs: Sequence[float]


@dataclass(frozen=True)
class FrequencyCurve:
    """The other player's EV, by the share at which one hand's action is locked."""

    subject: tuple[object, ...]
    """Everything that the curve depends on, beside the game without locks."""
    countered: Mapping[float, float]
    unnoticed: Mapping[float, float]


@dataclass(frozen=True)
class BettingSolution:
    scenario: frozenset[tuple[str, str]]
    """The texts that make the game, apart from its locks."""
    setup: Setup
    accuracy: float
    listing: tuple[tuple[str, ...], int]
    """The line from which the results list nodes, and for how many rounds."""
    locks: Locks
    """Those asked for. The analysis has earlier ones until these are solved."""
    convergence: Convergence
    analysis: Analysis
    unlocked: "BettingSolution | None" = None
    for_chips: ForChips | None = None
    size_curves: Sequence[SizeCurve] | None = None
    frequency_curve: FrequencyCurve | None = None
    next_cards: NextCards | None = None
    solved: Mapping[Line, Analysis] = field(default_factory=dict)
    """These three are for the place that was last looked at."""
    stand_ins: Mapping[Line, Analysis] = field(default_factory=dict)
    """The same under the earlier locks, so that a turn stays on show while it is solved again."""
    is_kept: bool = True

    @property
    def lines(self) -> Lines:
        return Lines(self.analysis, self.accuracy, self.solved)

    @property
    def ev_error(self) -> float:
        """The standard error from sampling an Omaha range."""
        if not self.setup.matchup.is_omaha:
            return 0.0
        from pyapp.games.postflop.omaha import ev_error

        return ev_error(self.analysis)

    @property
    def is_behind(self) -> bool:
        return self.locks is not self.analysis.game.locks

    def reused(
        self, accuracy: float, listing: tuple[tuple[str, ...], int], locks: Locks
    ) -> "BettingSolution":
        """The nearest that is known to a solution of the same scenario with these locks."""
        unlocked = self.unlocked if self.analysis.game.locks else replace(self, unlocked=None)
        if unlocked and unlocked.analysis.gap > accuracy and not unlocked.convergence.is_spent:
            unlocked = None
        nearest = self if locks else unlocked or self
        if plain_locks(locks) == plain_locks(nearest.analysis.game.locks):
            locks = nearest.analysis.game.locks
        asked = replace(nearest, accuracy=accuracy, listing=listing, locks=locks)
        return asked.with_studies_of(replace(self, unlocked=unlocked if locks else None))

    def with_studies_of(self, other: "BettingSolution") -> "BettingSolution":
        """With the parts that dragging a lock does not change."""
        return replace(
            self,
            unlocked=other.unlocked,
            stand_ins=(other.solved or other.stand_ins) if self.setup.is_quick else {},
            size_curves=other.size_curves,
            frequency_curve=other.frequency_curve,
        )
