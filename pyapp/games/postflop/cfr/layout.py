"""One player's decisions as the rows of an array, so that a whole level is updated at once.

The first rows stand for "no action yet", one in each tree, and each other row for an action at a
decision. The decisions with as many own actions before them, and as many to choose from, form a
block of rows that reshapes to `[action, decision]`.
"""

from collections.abc import Sequence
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
    last_action: dict[Node, int]
    """For each node, the row of the player's last action before it."""
    height: int

    def rows_before(self, nodes: Sequence[Node]) -> Indexes:
        return np.array([self.last_action[node] for node in nodes], dtype=np.intp)


def lay_out(trees: Sequence[Tree], player: int) -> Layout:
    depth = {tree.root: 0 for tree in trees}
    for tree in trees:
        for node in tree.decisions:
            depth |= dict.fromkeys(tree.children(node), depth[node] + (node.player == player))

    def shape(node: Node) -> tuple[int, int]:
        return depth[node], len(node.actions)

    own = sorted((n for tree in trees for n in tree.decisions if n.player == player), key=shape)
    rows_of: dict[Node, range] = {}
    spans, start = [], len(trees)
    for (_, width), group in groupby(own, shape):
        nodes = [*group]
        stop = start + width * len(nodes)
        rows_of |= {node: range(start + at, stop, len(nodes)) for at, node in enumerate(nodes)}
        spans.append((nodes, slice(start, stop)))
        start = stop
    last = {tree.root: row for row, tree in enumerate(trees)}
    for tree in trees:
        for node in tree.decisions:
            rows = rows_of.get(node) or [last[node]] * len(node.actions)
            last.update(zip(tree.children(node), rows, strict=True))
    blocks = [_block(nodes, span, [last[n] for n in nodes]) for nodes, span in spans]
    return Layout(blocks, last, start)


def _block(nodes: list[Node], rows: slice, parents: list[int]) -> Block:
    members: dict[int, list[int]] = {}
    for place, parent in enumerate(parents):
        members.setdefault(parent, []).append(place)
    families = np.full((max(map(len, members.values())), len(members)), len(nodes), dtype=np.intp)
    for column, family in enumerate(members.values()):
        families[: len(family), column] = family
    heads = np.array([*members], dtype=np.intp)
    return Block(nodes, rows, np.array(parents, dtype=np.intp), heads, families)
