"""What the user is looking at: a node of the tree, and a hand there."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from pyapp.arrays import Flags, Floats, Indexes
from pyapp.cards.deck import RANKS
from pyapp.cards.ranges import CLASS_OF, CLASSES
from pyapp.core.tool import Focus
from pyapp.games.postflop.hands import Hands
from pyapp.games.postflop.mistakes import standing
from pyapp.games.postflop.play import Spot
from pyapp.games.postflop.tree import Node, Tree
from pyapp.panels.betting.solution import Solution


@dataclass(frozen=True)
class Kinds:
    """Hands as people name them: ranks, or the 169 classes."""

    names: tuple[str, ...]
    of_hand: Indexes

    def totals(self, values: Floats) -> Floats:
        return np.asarray(np.bincount(self.of_hand, values, len(self.names)), dtype=np.float64)

    def heaviest(self, weights: Floats) -> list[str]:
        totals = self.totals(weights)
        return [self.names[kind] for kind in np.argsort(-totals, kind="stable") if totals[kind] > 0]


def kinds_of(solution: Solution, player: int) -> Kinds:
    keys = solution.play.game.matchup.hands[player].keys
    return Kinds(CLASSES, CLASS_OF[keys]) if solution.variant.has_grid else Kinds((*RANKS,), keys)


@dataclass(frozen=True)
class Place:
    solution: Solution
    focus: Focus

    @property
    def tree(self) -> Tree:
        return self.solution.play.game.tree

    @cached_property
    def reached(self) -> Node:
        """The focus is followed as far as it still names actions. It may be an ending."""
        node = self.tree.nodes[0]
        for action in self.focus.get("node", "").split("/"):
            if action not in node.actions:
                break
            node = self.tree.children(node)[node.actions.index(action)]
        return node

    @property
    def node(self) -> Node:
        """The decision on show."""
        return self.reached if self.reached.actions else self.tree.nodes[self.reached.parent]

    @cached_property
    def spot(self) -> Spot:
        return self.solution.play.at(self.node)

    @property
    def hands(self) -> Hands:
        return self.solution.play.game.matchup.hands[self.node.player]

    @cached_property
    def kinds(self) -> Kinds:
        return kinds_of(self.solution, self.node.player)

    @cached_property
    def kind(self) -> str:
        """The rank or class in focus. By default a locked one, or else the one that mixes most."""
        asked, spot = self.focus.get("hand"), self.spot
        if asked in self.kinds.heaviest(self.hands.weights):
            return str(asked)
        sizes = np.bincount(self.kinds.of_hand)[self.kinds.of_hand]
        mixing = (1.001 - spot.shares.max(axis=0)) / sizes
        options = (spot.held * self.hands.weights, standing(spot) * mixing)
        return self.kinds.heaviest(next(weights for weights in options if weights.any()))[0]

    @property
    def chosen(self) -> Flags:
        """The hands of that kind."""
        return np.equal(self.kinds.of_hand, self.kinds.names.index(self.kind))

    def commonest(self, most: int) -> list[int]:
        """All the actions here, or if there are too many, those taken most."""
        taken = self.spot.shares @ standing(self.spot)
        return sorted(np.argsort(-taken, kind="stable")[:most].tolist())
