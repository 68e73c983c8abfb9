"""One tree's strategies as the start for another, whose stacks, sizes or seats may differ.

Decisions are matched by their shape: who acts, after which kinds of action by whom. Seats count
back from the big blind, so a short table starts the late seats of a full one.
"""

from collections.abc import Iterator, Mapping

import numpy as np

from pyapp.arrays import Floats
from pyapp.cards.preflop import HANDS
from pyapp.games.preflop.policy import Strategies
from pyapp.games.preflop.tree import Node, Tree
from pyapp.poker.actions import FOLD, Action

Shape = tuple[tuple[int, str], ...]
Start = Mapping[Shape, Mapping[str, Floats]]
"""For each kind of action, its chance with each hand. Plain data, and `|` joins two."""

INSTEAD = {"raise": "allin", "allin": "raise", "call": "allin"}
"""Where a kind's hands go in a tree that lacks it."""


def start_from(tree: Tree, strategies: Strategies) -> Start:
    """`strategies` may leave decisions out. Of two with one shape, the first counts."""
    start: dict[Shape, dict[str, Floats]] = {}
    for node, shape in _shapes(tree):
        if node.index in strategies and shape not in start:
            kinds = np.array([*map(_kind, node.actions)])
            shares = strategies[node.index]
            start[shape] = {kind: shares[kinds == kind].sum(axis=0) for kind in kinds.tolist()}
    return start


def started(tree: Tree, start: Start) -> Iterator[tuple[Node, Floats]]:
    """The decisions that the start has, each with `[action, hand]`."""
    for node, shape in _shapes(tree):
        if shape in start:
            kinds, shares = [*map(_kind, node.actions)], np.zeros((len(node.actions), HANDS))
            for kind, chances in start[shape].items():
                given = kind if kind in kinds else INSTEAD.get(kind)
                places = [at for at, each in enumerate(kinds) if each == given] or [0]
                shares[places] += chances / len(places)
            yield node, shares


def _shapes(tree: Tree) -> Iterator[tuple[Node, Shape]]:
    before: dict[Node, Shape] = {tree.root: ()}
    for node in tree.decisions:
        seat = tree.table.seats - 1 - node.seat
        yield node, (*before[node], (seat, ""))
        for action, child in zip(node.actions, node.children, strict=True):
            is_told = action != FOLD or node.seat in node.entered
            before[child] = (*before[node], (seat, _kind(action))) if is_told else before[node]


def _kind(action: Action) -> str:
    return "allin" if action.all_in else action.kind.value
