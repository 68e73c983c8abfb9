"""The decisions with a short name: `CO` first in, `BTN v CO` facing its push, `BB v CO+BTN`."""

from pyapp.games.preflop import Node, Tree
from pyapp.poker.actions import FOLD


def spots_of(tree: Tree) -> dict[str, Node]:
    """Those after only folds and all-ins. Each is followed by the answers to its own all-in."""
    nodes = (node for node in tree.decisions if all(it.all_in or it == FOLD for it in node.path))
    spots, positions = {}, tree.table.positions
    for node in sorted(nodes, key=lambda node: (*node.entered, node.seat)):
        own, all_in = node.position, "+".join(positions[seat] for seat in node.entered)
        spots[f"{own} v {all_in}" if all_in else own] = node
    return spots
