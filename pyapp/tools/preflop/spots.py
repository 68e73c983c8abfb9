"""The decisions that have a short name: `SB` first in, and `BB v SB` facing that seat's push."""

from pyapp.games.preflop import Node, Tree
from pyapp.poker.actions import Kind


def spots_of(tree: Tree) -> dict[str, Node]:
    """Each seat's first-in decision, followed by the answers to its push."""
    spots, positions = {}, tree.table.positions
    for opening in _after_folds(tree.root):
        if any(action.kind is not Kind.FOLD for action in opening.path):
            break
        pusher = positions[opening.seat]
        spots[pusher] = opening
        for answer in _after_folds(opening.children[-1]):
            if sum(action.kind is not Kind.FOLD for action in answer.path) == 1:
                spots[f"{positions[answer.seat]} v {pusher}"] = answer
    return spots


def _after_folds(node: Node) -> list[Node]:
    """The decision, and those that follow it if everyone folds."""
    return [node, *_after_folds(node.children[0])] if node.actions else []


def has_second_caller(tree: Tree) -> bool:
    """Whether two seats that have chips could answer a push."""
    table = tree.table
    return table.seats - len(table.all_in_from_posting) > 2
