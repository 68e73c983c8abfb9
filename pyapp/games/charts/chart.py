"""A shipped chart, read as a `Policy`."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from pyapp.arrays import Flags, Floats
from pyapp.cards.preflop import HANDS
from pyapp.cards.removal import DEALT
from pyapp.games.charts.file import Header, Rows, fingerprint, path_of, unpacked
from pyapp.games.charts.formats import table_of
from pyapp.games.preflop import (
    AUTOMATIC,
    Game,
    Node,
    Solution,
    Start,
    Strategies,
    Tree,
    build_tree,
    start_from,
    value_game,
)
from pyapp.games.preflop.cfr import Cfr
from pyapp.games.preflop.layout import Layout
from pyapp.games.preflop.policy import PreflopPolicy
from pyapp.games.preflop.reach import Reach
from pyapp.games.stakes import CHIPS, Stakes, shares_of
from pyapp.on_demand import read_data
from pyapp.poker.actions import FOLD
from pyapp.steps import Steps, relayed, within

LISTED_REACH = 5e-4
"""Every decision that this share of hands reach is a spot."""
BELIEF_HALVINGS = 8


@dataclass(frozen=True, eq=False, repr=False)
class Chart(PreflopPolicy):
    """Its `decisions` are the spots, which alone have `action_ev` and `gap_at`. Every decision of
    the tree has a strategy, and every node its ranges and reach. `solution` works out the rest."""

    format: str
    depth: int
    _tree: Tree
    header: Header
    rows: Rows

    @property
    def tree(self) -> Tree:
        return self._tree

    @property
    def stakes(self) -> Stakes:
        return CHIPS

    @property
    def gap(self) -> float:
        return float(self.header["gap"])

    @cached_property
    def decisions(self) -> Sequence[Node]:
        return [node for node in self.tree.decisions if node in self._spots]

    @property
    def start(self) -> Start:
        """For a `Solver` of this table or a like one."""
        return start_from(self.tree, self.strategies)

    def fits(self, tree: Tree) -> bool:
        """Whether the tree has just the actions that the chart was solved with."""
        return bool(self.header["tree"] == fingerprint(tree))

    def solution(self) -> Steps[Solution]:
        """The same strategy, valued by today's model at every node. It costs a few iterations."""
        game = yield from within(0, 0.4, value_game(self.tree, CHIPS))
        return (yield from within(0.4, 1, valued(game, self.strategies)))

    def strategy(self, node: Node) -> Floats:
        first = self._first_rows[node]
        others = self.rows[first : first + len(node.actions) - 1].astype(np.float64)
        return np.vstack([100 - others.sum(axis=0), others]) / 100

    def action_ev(self, node: Node) -> Floats:
        first, is_free = self._spots[node]["losses"], node.actions[0] != FOLD
        losses = np.take(
            self.header["losses"], self.rows[first : first + is_free + len(node.actions)]
        )
        evs: Floats = losses[0] - losses[int(is_free) :]
        return evs

    def frequencies(self, node: Node) -> Floats:
        """Only a spot's allow for the cards that the others hold."""
        if node in self._spots:
            taken = np.array([action["frequency"] for action in self._spots[node]["actions"]])
        else:
            held = self.range(node)
            taken = self.strategy(node) @ (held * DEALT if held.any() else DEALT)
        return shares_of(taken, taken.sum())

    def reach(self, node: Node) -> float:
        return math.prod(
            (float(self.frequencies(at)[taken]) for at, taken in node.steps), start=1.0
        )

    def range_of(self, seat: int, node: Node) -> Floats:
        weights = np.ones(HANDS)
        for before, taken in reversed(node.steps):
            if before.seat == seat:
                weights *= self.strategy(before)[taken]
        return weights

    def presence(self, node: Node) -> Floats:
        """It sums to the node's reach, and leaves out the cards that the others hold."""
        held = self.range(node) * DEALT
        return shares_of(held, held.sum()) * self.reach(node)

    def locked(self, node: Node) -> Flags:
        return np.zeros(HANDS, bool)

    def yardstick(self, node: Node) -> float:
        return self.tree.table.blinds.big

    def gap_at(self, node: Node) -> float:
        return float(self._spots[node]["gap"])

    def key_of(self, node: Node) -> str:
        """A spot's name in a link."""
        return str(self._spots[node]["key"])

    @cached_property
    def _spots(self) -> dict[Node, Header]:
        return {self.tree.nodes[spot["index"]]: spot for spot in self.header["spots"]}

    @cached_property
    def _first_rows(self) -> dict[Node, int]:
        return strategy_rows(self.tree)


def load_chart(format: str, depth: int) -> Steps[Chart]:
    header, rows = unpacked(read_data(path_of(format, depth)))
    tree = yield from build_tree(table_of(format, depth), AUTOMATIC)
    return Chart(format, depth, tree, header, rows)


def strategy_rows(tree: Tree) -> dict[Node, int]:
    """For each decision, the file's row for its second action."""
    return {node: node.children[0].index - 1 - at for at, node in enumerate(tree.decisions)}


def valued(game: Game, strategies: Strategies) -> Steps[Solution]:
    """Rare actions are believed to come from the hands that lose least by them, as in solving."""
    layout = yield from within(0, 0.3, Layout(game).build())
    cfr, shares = Cfr(Reach(layout), {}), np.ones((layout.height, HANDS))
    for node in game.tree.decisions:
        shares[layout.rows(node)] = strategies[node.index]
    naive = yield from relayed(cfr.evaluate(shares), lambda _: 0.4)
    for _ in range(BELIEF_HALVINGS):
        cfr.expect_mistakes(naive)
        yield 0.6
    return (yield from relayed(cfr.evaluate(shares), lambda _: 0.8))
