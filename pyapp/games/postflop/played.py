"""A played decision after the flop: what it lost, and whether that makes it a mistake."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from pyapp.arrays import Floats
from pyapp.cards.deck import Cards
from pyapp.games.grading import Grade, grades
from pyapp.games.postflop.analysis import Analysis
from pyapp.games.postflop.lines import Line, Lines
from pyapp.games.postflop.margins import chip_worth, margins
from pyapp.games.postflop.subgame import is_rare_action
from pyapp.games.postflop.tree import Node

RANGE_ERROR, ODD_RANGE_ERROR = 0.04, 0.15
"""In equity against the opponent's range. The second is after a line that the solution hardly
plays, whose range is only a guess."""
ODD = 0.03
"""An action that is taken less often makes such a line."""


@dataclass(frozen=True)
class Decision:
    analysis: Analysis
    node: Node
    hand: int
    taken: int
    is_odd: bool
    """The opponent has taken an action that the solution hardly ever does."""

    @cached_property
    def action_ev(self) -> Floats:
        """`[action]`."""
        return np.nan_to_num(self.analysis.action_ev(self.node)[:, self.hand])

    @cached_property
    def strategy(self) -> Floats:
        return self.analysis.strategy(self.node)[:, self.hand].astype(np.float64)

    @property
    def loss(self) -> float:
        return float(self.action_ev.max() - self.action_ev[self.taken])

    @property
    def chip_worth(self) -> float:
        return chip_worth(self.analysis, self.node.player)

    @property
    def range_error(self) -> float:
        """A loss that this explains is close or unclear, and so no miss in a quiz."""
        return ODD_RANGE_ERROR if self.is_odd else RANGE_ERROR

    def margins(self, range_error: float = RANGE_ERROR) -> Floats:
        """`[action]`."""
        return margins(self.analysis, self.node, range_error)[:, self.hand]

    @property
    def margin(self) -> float:
        return float(self.margins()[self.taken])

    @property
    def grade(self) -> Grade:
        return self._grade(RANGE_ERROR)

    @property
    def is_unclear(self) -> bool:
        """It is a mistake only if a guessed range is about right."""
        is_mistake = self.grade is Grade.MISTAKE
        return is_mistake and self.is_odd and self._grade(ODD_RANGE_ERROR) is not Grade.MISTAKE

    def _grade(self, range_error: float) -> Grade:
        is_free = not self.analysis.locked(self.node)[self.hand]
        each = grades(self.action_ev, self.strategy * is_free, self.margins(range_error))
        return Grade(each[self.taken])


def played_decision(lines: Lines, line: Line, cards: Cards, is_odd: bool) -> Decision | None:
    """The last action of a legal line, whose other steps are solved, if these cards can take it.

    With `is_odd`, the opponent's range was already a guess before the flop.
    """
    rounds = lines.rounds(line[:-1])
    analysis, node = rounds[-1]
    if not node.actions or line[-1] not in node.names:
        return None
    hands = analysis.game.matchup.hands[node.player].cards
    if hands.shape[1] != len(cards):
        return None
    found = np.flatnonzero(np.isin(hands, cards).all(axis=1) & analysis.live(node))
    if not len(found) or np.isnan(analysis.action_ev(node)[:, found[0]]).any():
        return None
    is_odd = is_odd or any(
        step.index and each.tree.nodes[step.parent].player != node.player
        for each, reached in rounds
        for step in each.tree.way_to(reached)
        if is_rare_action(each, step, ODD)
    )
    return Decision(analysis, node, int(found[0]), node.names.index(line[-1]), is_odd)
