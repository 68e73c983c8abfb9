"""A solved decision, a question about one hand there, and which answers are right."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Protocol

import numpy as np

from pyapp.arrays import Flags, Floats
from pyapp.games.grading import Grade, grades
from pyapp.games.policy import Node, Policy
from pyapp.view.blocks import Block
from pyapp.words import Message, Text, say

PREFLOP_KINDS = {
    "first": say("First in"),
    "limp": say("Facing a limp"),
    "raise": say("Facing a raise"),
    "push": say("Facing a push"),
    "again": say("Raised after entering"),
}
KINDS = PREFLOP_KINDS | {
    "flop": say("Flop"),
    "turn": say("Turn"),
    "river": say("River"),
    "akq": say("AKQ game"),
}
"""The kinds of spot. Progress is stored under these keys."""


class Choice(NamedTuple):
    label: Text
    colour: str


class Scene(Protocol):
    """How a game shows one decision. A hand is a column: a class, a combination or a rank."""

    @property
    def kind(self) -> str:
        """One of `KINDS`."""

    @property
    def situation(self) -> Text:
        """Such as "BB, after CO pushes"."""

    @property
    def choices(self) -> Sequence[Choice]: ...

    @property
    def unit(self) -> float:
        """EVs are divided by this in a table."""

    def amount(self, ev: float) -> Text: ...

    def name(self, hand: int) -> Text: ...

    def table(self, hand: int) -> Sequence[Block]:
        """The table and cards. They must not give the answer away, or have commands."""

    def grid(self, hand: int) -> Sequence[Block]:
        """The whole strategy, shown with the answer."""


@dataclass(frozen=True, eq=False)
class Spot:
    """One decision's figures, for every hand. It keeps nothing else of the solution."""

    scene: Scene
    evs: Floats
    """`[action, hand]`, from any baseline."""
    strategy: Floats
    """`[action, hand]`."""
    held: Floats
    """`[hand]`: in proportion to how often it may be asked."""
    margins: Floats
    """`[action, hand]`: a smaller loss may be the solution's own error."""
    yardstick: float
    """What a big blind is worth before the flop, and the pot after it, in the unit of `evs`."""

    @classmethod
    def of(
        cls,
        policy: Policy[Node],
        node: Node,
        scene: Scene,
        margins: Floats | float,
        held: Floats | None = None,
    ) -> "Spot":
        """A locked hand is not asked, as it need not play its best."""
        evs, yardstick = np.nan_to_num(policy.action_ev(node)), policy.yardstick(node)
        asked = (policy.presence(node) if held is None else held) * ~policy.locked(node)
        allowed = np.broadcast_to(margins, evs.shape).copy()
        return cls(scene, evs, policy.strategy(node), asked, allowed, yardstick)

    @cached_property
    def losses(self) -> Floats:
        """`[action, hand]`."""
        losses: Floats = self.evs.max(axis=0) - self.evs
        return losses

    @cached_property
    def accepted(self) -> Flags:
        """`[action, hand]`: it is no mistake."""
        accepted: Flags = grades(self.evs, self.strategy, self.margins) != Grade.MISTAKE
        return accepted

    @cached_property
    def interest(self) -> Floats:
        """`[hand]`: how often to ask. Close decisions come most, and those with no wrong answer
        least. Close is measured against the nearest tenth of the hands, so it needs no unit."""
        margins = np.where(self.accepted, np.inf, self.losses).min(axis=0)
        can_miss = np.isfinite(margins) & (self.held > 0)
        if not can_miss.any():
            return self.held
        order = np.flatnonzero(can_miss)[margins[can_miss].argsort()]
        running = self.held[order].cumsum()
        close = margins[order[running.searchsorted(running[-1] / 10)]]
        interest = self.held * (0.002 + 1 / (1 + (margins / close) ** 3))
        # Lean toward the rarer answers, so that always folding does not pay.
        best = self.evs.argmax(axis=0)
        totals = np.bincount(best, interest)[best]
        balanced: Floats = interest / np.sqrt(totals + 1e-3 * interest.sum())
        return balanced


@dataclass(frozen=True)
class Question:
    spot: Spot
    hand: int
    reasons: Sequence[Message] = ()

    def is_right(self, action: int) -> bool:
        return bool(self.spot.accepted[action, self.hand])

    def grade(self, action: int) -> Grade:
        spot = self.spot
        return Grade(grades(spot.evs, spot.strategy, spot.margins)[action, self.hand])

    def loss(self, action: int) -> float:
        """A right answer loses nothing."""
        return 0.0 if self.is_right(action) else float(self.spot.losses[action, self.hand])

    def cost(self, action: int) -> float:
        """The loss in big blinds or pots, which add up across stakes."""
        return self.loss(action) / self.spot.yardstick if self.spot.yardstick > 0 else 0.0
