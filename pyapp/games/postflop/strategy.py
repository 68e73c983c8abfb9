"""Both players' play, in every round and after every card."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from pyapp.arrays import Floats, Indexes, rows_of
from pyapp.cards.deck import Cards
from pyapp.games.postflop.showdown.exact import flipped
from pyapp.games.postflop.showdown.runouts import Runouts
from pyapp.games.postflop.tree import Node, Tree
from pyapp.games.regret import Reals


@dataclass(frozen=True)
class Plan:
    """One player's play after each card that can follow a board."""

    shares: dict[Node, Reals]
    """`[action, runout, hand]`, or with `groups`, `[action, runout, group]`."""
    groups: Indexes | None = None
    """`[runout, hand]`: the group that each hand plays with, numbered through all the runouts."""

    def by_hand(self, nodes: Sequence[Node]) -> dict[Node, Reals]:
        """`[action, runout, hand]` for each of these decisions."""
        if self.groups is None:
            return {node: self.shares[node] for node in nodes}
        rows = np.concatenate([self.shares[node] for node in nodes])
        spread = rows_of(flipped(rows, len(rows)), self.groups.ravel())
        rows = flipped(spread, len(spread)).reshape(-1, *self.groups.shape)
        ends = np.cumsum([len(node.actions) for node in nodes]).tolist()
        return {
            node: rows[end - len(node.actions) : end] for node, end in zip(nodes, ends, strict=True)
        }

    def at(self, node: Node, runout: int) -> Floats:
        """`[action, hand]`."""
        table = self.shares[node]
        if self.groups is None:
            shares = table[:, runout].astype(np.float64)
        else:
            shares = table.reshape(len(table), -1).take(self.groups[runout], axis=1, mode="clip")
            shares = shares.astype(np.float64)
        shares /= shares.sum(axis=0)
        return shares


@dataclass(frozen=True)
class Strategy:
    opening: Mapping[Node, Floats]
    """`[action, hand]` for each decision before the next card."""
    later: Mapping[tuple[Cards, int], Plan] = field(default_factory=dict)
    """By the board before a card, and the player."""

    def after_card(self, tree: Tree, runouts: Runouts, card: int) -> "Strategy":
        """The same play, seen from the tree that follows one of these runouts."""
        plans, place = self.plans(runouts), runouts.cards.index(card)
        return replace(
            self, opening={node: plans[node.player].at(node, place) for node in tree.decisions}
        )

    def plans(self, runouts: Runouts) -> tuple[Plan, Plan]:
        return self.later[runouts.before, 0], self.later[runouts.before, 1]

    def with_player(self, player: int, other: "Strategy") -> "Strategy":
        """This strategy, with one player's part taken from another."""
        opening = {node: mix for node, mix in other.opening.items() if node.player == player}
        later = {key: plan for key, plan in other.later.items() if key[1] == player}
        return Strategy({**self.opening, **opening}, {**self.later, **later})
