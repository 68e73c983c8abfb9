"""What the user is looking at: a node of the tree, and a hand there."""

from dataclasses import dataclass, replace
from functools import cached_property
from math import prod

import numpy as np

from pyapp.arrays import Flags, Floats, Indexes
from pyapp.cards.deck import RANKS, Cards, names_of
from pyapp.cards.kinds import HandKind, kinds_of
from pyapp.cards.ranges import CLASS_OF, CLASSES
from pyapp.core.tool import Focus
from pyapp.games.policy import Policy
from pyapp.games.postflop.analysis import Analysis
from pyapp.games.postflop.hands import Hands
from pyapp.games.postflop.lines import Line, Lines
from pyapp.games.postflop.studies.next_card import NextCards, study_next_cards
from pyapp.games.postflop.tree import Node, Tree
from pyapp.panels.betting.solution import BettingSolution
from pyapp.steps import finish
from pyapp.words import Text

QUICK_PAIRS = 20_000
"""With no more pairs of hands than this, the view itself has time to try every card."""


@dataclass(frozen=True)
class Classes:
    """Hands as people name them: ranks, the 169 classes, or Omaha's made hands and draws."""

    names: tuple[str, ...]
    of_hand: Indexes
    labels: tuple[Text, ...] = ()
    """Where the names are only keys."""

    def label(self, name: str) -> Text:
        return self.labels[self.names.index(name)] if self.labels else name

    def totals(self, values: Floats | Flags) -> Floats:
        return np.asarray(np.bincount(self.of_hand, values, len(self.names)), dtype=np.float64)

    def heaviest(self, weights: Floats | Flags) -> list[str]:
        totals = self.totals(weights)
        return [self.names[at] for at in np.argsort(-totals, kind="stable") if totals[at] > 0]


def classes_of(hands: Hands, board: Cards, way: str = "") -> Classes:
    if hands.is_omaha:
        from pyapp.panels.betting.omaha.classes import omaha_classes

        return omaha_classes(hands, board, way)
    if hands.cards.size:
        return Classes(CLASSES, CLASS_OF[hands.keys])
    return Classes((*RANKS,), hands.keys)


@dataclass(frozen=True)
class Place:
    solution: BettingSolution
    focus: Focus

    @cached_property
    def line(self) -> Line:
        node = self.focus.get("node")
        return self.solution.lines.legal_part(node.split("/") if node else self.solution.listing[0])

    @cached_property
    def rounds(self) -> list[tuple[Analysis, Node]]:
        lines = self.solution.lines
        stand_in = replace(lines, solved=self.solution.stand_ins)
        rounds = lines.rounds(self.line)
        return max(rounds, stand_in.rounds(self.line), key=len) if stand_in.solved else rounds

    @property
    def is_solved(self) -> bool:
        """Whether the decision on show has been solved as if it were reached."""
        return self.line in self.solution.solved

    @property
    def awaited_card(self) -> str | None:
        """The turn that the line goes on to, while the quick game has yet to solve it."""
        rest = self.line[len(self.analysis.line_to(self.reached)) :]
        return rest[0] if rest else None

    @property
    def chance(self) -> float:
        """How often the actions so far are taken, given the cards."""
        return prod(analysis.reach(node) for analysis, node in self.rounds)

    @property
    def analysis(self) -> Analysis:
        """Of the round on show."""
        return self.rounds[-1][0]

    @cached_property
    def for_chips(self) -> Analysis | None:
        return self._here(self.solution.for_chips.lines) if self.solution.for_chips else None

    @cached_property
    def unlocked(self) -> Analysis | None:
        return self._here(self.solution.unlocked.lines) if self.solution.unlocked else None

    @property
    def baseline(self) -> Analysis:
        """The round without locks, as far as it is known yet."""
        return self.unlocked or self.analysis

    @cached_property
    def next_cards(self) -> NextCards | None:
        """At a card node, once they are known."""
        known, (first, second) = self.solution.next_cards, self.analysis.game.matchup.counts
        if known and known.path == self.analysis.path_to(self.reached):
            return known
        assert self.reached.after_card
        if self.analysis.game.runouts.coarse:
            return None
        if first * second * len(self.reached.after_card.nodes) <= 15 * QUICK_PAIRS:
            return finish(study_next_cards(self.analysis, self.reached))
        return None

    @property
    def tree(self) -> Tree:
        return self.analysis.tree

    @property
    def has_grid(self) -> bool:
        return bool(self.analysis.game.board)

    @property
    def reached(self) -> Node:
        """It may be an ending, or a card node."""
        return self.rounds[-1][1]

    @property
    def node(self) -> Node:
        """The decision on show."""
        return self.reached if self.reached.actions else self.tree.nodes[self.reached.parent]

    @property
    def policy(self) -> Policy[Node]:
        return self.analysis

    @property
    def live(self) -> Flags:
        return self.analysis.live(self.node)

    @cached_property
    def standing(self) -> Floats:
        return self.analysis.standing(self.node)

    @cached_property
    def equities(self) -> Floats:
        return self.analysis.hand_equity(self.node)

    @property
    def hands(self) -> Hands:
        return self.analysis.game.matchup.hands[self.node.player]

    @cached_property
    def classes(self) -> Classes:
        return classes_of(self.hands, self.analysis.game.board, self.focus.get("by", ""))

    @cached_property
    def kinds(self) -> dict[HandKind, Flags]:
        """The kinds of hold'em hand that the player to act brings here."""
        if not self.has_grid or self.hands.is_omaha:
            return {}
        kinds = kinds_of(self.hands.cards, self.analysis.game.board).items()
        return {kind: has & self.live for kind, has in kinds if self.standing @ has}

    @property
    def kind(self) -> HandKind | None:
        """The kind that the grid is filtered by."""
        return next((kind for kind in self.kinds if kind == self.focus.get("kind")), None)

    @property
    def shown(self) -> Flags:
        """The hands that the filter lets through."""
        return self.kinds[self.kind] if self.kind else self.live

    @cached_property
    def own_row(self) -> int | None:
        """Where the user's Omaha hand is among those of the player to act."""
        name, names = names_of(sorted(self.solution.setup.own_hand)[::-1]), self.hands.names
        return names.index(name) if name in names and self.live[names.index(name)] else None

    @cached_property
    def hand(self) -> str:
        """The rank or class in focus. By default the user's, a locked one, or one that mixes."""
        asked, weights = self.focus.get("hand"), self.hands.weights
        if asked in self.classes.heaviest(weights * self.shown):
            return str(asked)
        if self.own_row is not None:
            return self.classes.names[int(self.classes.of_hand[self.own_row])]
        sizes = (
            1 if self.hands.is_omaha else np.bincount(self.classes.of_hand)[self.classes.of_hand]
        )
        mixing = (1.001 - self.policy.strategy(self.node).max(axis=0)) / sizes
        locked = self.policy.locked(self.node)
        options = (locked * weights * self.shown, self.standing * mixing * self.shown)
        return self.classes.heaviest(next((one for one in options if one.any()), weights))[0]

    @property
    def chosen(self) -> Flags:
        """The combinations of that rank or class."""
        chosen: Flags = self.classes.of_hand == self.classes.names.index(self.hand)
        return chosen & self.live

    def commonest(self, most: int) -> list[int]:
        """All the actions here, or if there are too many, those taken most."""
        taken = self.policy.strategy(self.node) @ self.standing
        return sorted(np.argsort(-taken, kind="stable")[:most].tolist())

    def _here(self, other: Lines) -> Analysis | None:
        analysis = other.rounds(self.analysis.line_to(self.reached))[-1][0]
        return analysis if analysis.line == self.analysis.line else None
