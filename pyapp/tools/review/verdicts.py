"""What judging a hand gives. `dataclasses.asdict` makes a `HandVerdict` ready for JSON."""

from dataclasses import dataclass
from typing import Literal

from pyapp.games.grading import Grade
from pyapp.poker.actions import Action
from pyapp.poker.state import PREFLOP
from pyapp.tools.review.setting import Stage

Doubt = Literal["", "depends", "unclear"]
"""Why a mistake does not count: it depends on a guess at the prizes or the players left, or on a
range that the solution can only guess."""
Skip = Literal[
    "", "game", "damaged", "unread", "cut", "straddle", "table", "absent", "cards", "deep", "crowd"
]
Later = Literal["", "waiting", "judged", "multiway", "unsolved"]
"""What became of the user's decisions after the flop. Empty if they had none."""


@dataclass(frozen=True)
class Verdict:
    """One decision. EVs and losses are in the unit of the tournament's setting."""

    move: int
    """Its place among the hand's moves."""
    round: int
    node: str
    spot: str
    """One of `wording.SPOTS`."""
    actions: tuple[Action, ...]
    taken: int
    action_ev: tuple[float, ...]
    """The gain over folding."""
    strategy: tuple[float, ...]
    """How the solution plays these cards."""
    margin: float
    """What it could lose without being a mistake."""
    grade: Grade
    loss: float
    loss_in_blinds: float
    """With prizes, at what winning a big blind was worth to the user."""
    loss_in_buy_ins: float | None
    doubt: Doubt = ""

    @property
    def names(self) -> list[str]:
        """Of the actions, as their solver has them."""
        return [it.preflop_name if self.round == PREFLOP else it.name for it in self.actions]

    @property
    def best(self) -> int:
        return self.taken if self.loss == 0 else self.action_ev.index(max(self.action_ev))

    @property
    def usual(self) -> int:
        """The action to recommend: the one taken if it was best, or else the hand's commonest."""
        return self.taken if self.grade is Grade.BEST else self.strategy.index(max(self.strategy))

    @property
    def is_mistake(self) -> bool:
        return self.grade is Grade.MISTAKE and not self.doubt

    @property
    def word(self) -> str:
        """`best`, `close`, `mistake`, `depends` or `unclear`."""
        return self.doubt or self.grade.name.lower()


@dataclass(frozen=True)
class HandVerdict:
    skipped: Skip = ""
    decisions: tuple[Verdict, ...] = ()
    unjudged: int = 0
    """Decisions before the flop that the tree could not hold."""
    later: Later = ""
    seat: str | None = None
    stack: float | None = None
    depth: float | None = None
    """The effective stack at the user's first turn. All amounts here are in big blinds."""
    stage: Stage = ""
    remaining: int | None = None
    """None if chips count."""
    is_estimated: bool = False
    """The players left are not known exactly."""
    won: float | None = None
    expected: float | None = None
