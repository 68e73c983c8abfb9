"""One player's decisions as the rows of an array, so that a whole level is updated at once.

Row 0 stands for "no action yet", and each other row for an action at a decision. The decisions of
one depth and one number of actions form a block of rows that reshapes to `[action, decision]`.
"""

from dataclasses import dataclass
from itertools import groupby

import numpy as np

from pyapp.arrays import Indexes
from pyapp.games.postflop.tree import Node, Tree


@dataclass(frozen=True)
class Block:
    nodes: list[Node]
    rows: slice
    parents: Indexes
    """For each decision, the row of the player's previous action."""
    heads: Indexes
    """Those rows, each once."""
    families: Indexes
    """`[member, head]`: the decisions that follow each head, padded with `len(nodes)`."""


@dataclass(frozen=True)
class Layout:
    blocks: list[Block]
    """Shallowest first."""
    last_action: Indexes
    """For each node of the tree, the row of the player's last action before it."""

    @property
    def height(self) -> int:
        return int(self.blocks[-1].rows.stop)


def lay_out(tree: Tree, player: int) -> Layout:
    own = sorted((node for node in tree.decisions if node.player == player), key=_shape)
    last_action = [0] * len(tree.nodes)
    blocks, start = [], 1
    for (_, width), group in groupby(own, _shape):
        nodes = [*group]
        for place, node in enumerate(nodes):
            for action, child in enumerate(tree.children(node)):
                for later in (child, *tree.children(child)):
                    last_action[later.index] = start + action * len(nodes) + place
        rows = slice(start, start + width * len(nodes))
        blocks.append(_block(nodes, rows, [last_action[node.index] for node in nodes]))
        start = rows.stop
    return Layout(blocks, np.array(last_action, dtype=np.intp))


def _shape(node: Node) -> tuple[int, int]:
    return len(node.line), len(node.actions)


def _block(nodes: list[Node], rows: slice, parents: list[int]) -> Block:
    members: dict[int, list[int]] = {}
    for place, parent in enumerate(parents):
        members.setdefault(parent, []).append(place)
    families = np.full((max(map(len, members.values())), len(members)), len(nodes), dtype=np.intp)
    for column, family in enumerate(members.values()):
        families[: len(family), column] = family
    heads = np.array([*members], dtype=np.intp)
    return Block(nodes, rows, np.array(parents, dtype=np.intp), heads, families)
