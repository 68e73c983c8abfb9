"""The betting before the flop, as a tree of decisions and endings.

A seat that can only fold has no node: its fold is part of the path to the next one.
"""

from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from pyapp.arrays import Indexes
from pyapp.games.preflop.rules import (
    MOST_IN_POT,
    Rules,
    has_room,
    including,
    may_join,
    multiples_after,
    offered,
)
from pyapp.poker.actions import FOLD, Action, Kind
from pyapp.poker.state import State, opening_state
from pyapp.poker.table import Table
from pyapp.steps import Steps

MOST_DECISIONS = 4_000
NODES_A_STEP = 150


class TooManyDecisions(ValueError):
    def __init__(self, limit: int) -> None:
        super().__init__(f"The tree has more than {limit} decisions.")
        self.limit = limit


class TooManyAllIn(ValueError):
    """More seats are all-in from posting than a showdown can have."""


@dataclass(eq=False)
class Node:
    index: int
    """Its place in `Tree.nodes`."""
    parent: "Node | None" = field(repr=False)
    path: tuple[Action, ...]
    state: State = field(repr=False)
    entered: tuple[int, ...]
    """The seats that have checked, called or raised, in the order in which they first did."""
    actions: tuple[Action, ...] = ()
    children: list["Node"] = field(default_factory=list, repr=False)

    @property
    def actor(self) -> int | None:
        """None at an ending."""
        return self.state.actor

    @property
    def seat(self) -> int:
        """The actor, at a decision."""
        return self.state.waiting[0]

    @property
    def branches(self) -> slice:
        """Where a decision's children are in `Tree.nodes`."""
        return slice(self.children[0].index, self.children[-1].index + 1)

    @cached_property
    def name(self) -> str:
        return "/".join(action.preflop_name for action in self.path)

    @cached_property
    def contenders(self) -> tuple[int, ...]:
        """At an ending, the seats that can win. A blind that covers three tiny all-ins cannot."""
        first = (*self.state.table.all_in_from_posting, *self.entered, *self.state.in_hand)
        return tuple(seat for seat in dict.fromkeys(first) if seat in self.state.in_hand)[
            :MOST_IN_POT
        ]

    @cached_property
    def endings(self) -> list["Node"]:
        """Those that can follow, or the node itself if it is one."""
        return [ending for child in self.children for ending in child.endings] or [self]

    @cached_property
    def sees_flop(self) -> bool:
        """Whether the hand can end, from here, on a flop with chips still to bet."""
        return any(not ending.state.is_over for ending in self.endings)


@dataclass(frozen=True)
class Tree:
    table: Table
    rules: Rules
    nodes: list[Node]
    """Level by level, so a parent comes before its children."""
    played: list[tuple[Node, int]]
    """The decisions of the played hand that the tree has, each with the place of its action."""
    shown: list[Node]
    """Those, and the decisions of the seats that are still to act if each folds."""

    @property
    def root(self) -> Node:
        return self.nodes[0]

    @cached_property
    def decisions(self) -> list[Node]:
        return [node for node in self.nodes if node.children]

    @cached_property
    def endings(self) -> list[Node]:
        return [node for node in self.nodes if not node.children]

    @cached_property
    def plays_flops(self) -> bool:
        """Whether the flop model values any ending."""
        return self.rules.realisation is None and self.root.sees_flop

    @cached_property
    def named(self) -> dict[str, Node]:
        """Decisions and endings."""
        return {node.name: node for node in self.nodes}

    @cached_property
    def last_actions(self) -> Indexes:
        """`[node, seat]`: the node that the seat's last action led to, or 0 if it has not acted."""
        last = [[0] * self.table.seats]
        for node in self.decisions:
            for child in node.children:
                last.append(last[node.index].copy())
                last[-1][node.seat] = child.index
        return np.array(last, np.intp)


def build_tree(table: Table, rules: Rules, limit: int = MOST_DECISIONS) -> Steps[Tree]:
    return _build(table, _Builder(rules, rules), 0, limit)


def build_opening(
    table: Table, rules: Rules, folds: int, after_fold: Rules, pair: tuple[int, ...] | None = None
) -> Steps[Tree]:
    """The part of the tree after the first folds, for the next seat's opening.

    If that seat folds too, the others play by the rules `after_fold`. With a `pair`, a third seat
    may join only where those two were the first in, or along the played hand.
    """
    return _build(table, _Builder(rules, after_fold, pair), folds, MOST_DECISIONS)


def _build(table: Table, builder: "_Builder", folded: int, limit: int) -> Steps[Tree]:
    if len(table.all_in_from_posting) > MOST_IN_POT:
        raise TooManyAllIn
    state = opening_state(table)
    for _ in range(folded):
        state = state.after(FOLD)
    builder.add(None, (FOLD,) * folded, state, (), [*range(len(builder.lines))])
    decisions = 0
    for node in builder.nodes:
        if node.actor is not None:
            decisions += 1
            if decisions > limit:
                raise TooManyDecisions(limit)
            builder.expand(node)
        if node.index % NODES_A_STEP == NODES_A_STEP - 1:
            yield node.index / len(builder.nodes) / 2
    return Tree(table, builder.rules, builder.nodes, builder.played, builder.shown)


class _Builder:
    def __init__(
        self, rules: Rules, after_fold: Rules, pair: tuple[int, ...] | None = None
    ) -> None:
        self.nodes: list[Node] = []
        self.played: list[tuple[Node, int]] = []
        self.rules, self._after_fold, self._pair = rules, after_fold, pair
        self._one_caller = replace(rules, callers=1)
        self.shown: list[Node] = []
        self.lines = (rules.played, *rules.lines)
        self._lines_at: dict[Node, list[int]] = {}

    def add(
        self,
        parent: Node | None,
        path: tuple[Action, ...],
        state: State,
        entered: tuple[int, ...],
        lines: list[int],
    ) -> Node:
        """A new node, past any seats that can only fold. Along these `lines`, any seat may join."""
        while state.waiting and not may_join(self._rules_at(path, state, entered), state, entered):
            if any(self.lines[line] for line in lines) and has_room(state, entered):
                break
            lines = [line for line in lines if self._step(line, path) == FOLD]
            path, state = (*path, FOLD), state.after_unchecked(FOLD)
        node = Node(len(self.nodes), parent, path, state, entered)
        self.nodes.append(node)
        if lines:
            self._lines_at[node] = lines
        return node

    def expand(self, node: Node) -> None:
        rules = self._rules_at(node.path, node.state, node.entered)
        lines = self._lines_at.get(node, [])
        raises = sum(action.is_aggressive for action in node.path)
        actions = offered(rules, node.state, node.entered, raises)
        taken: dict[int, Action] = {}
        if lines:
            actions, taken = self._with_lines(node, actions, multiples_after(rules, raises) is None)
        node.actions = tuple(actions)
        joined = node.entered if node.seat in node.entered else (*node.entered, node.seat)
        for action in actions:
            entered = node.entered if action.kind is Kind.FOLD else joined
            state = node.state.after_unchecked(action)
            following = [line for line in lines if taken.get(line, FOLD) == action]
            node.children.append(self.add(node, (*node.path, action), state, entered, following))

    def _with_lines(
        self, node: Node, actions: list[Action], is_usual: bool
    ) -> tuple[list[Action], dict[int, Action]]:
        """With the next action of each line, which may take the place of a usual size."""
        depth, taken = len(node.path), {}
        lines = [line for line in self._lines_at[node] if depth < len(self.lines[line])]
        names = {self.lines[line][depth].preflop_name for line in lines} | {"allin"}
        usual = [
            it for it in actions if is_usual and it.is_aggressive and it.preflop_name not in names
        ]
        for line in lines:
            actions, taken[line] = including(actions, node.state, self.lines[line][depth], usual)
        if 0 in self._lines_at[node]:
            self.shown.append(node)
        if 0 in taken:
            self.played.append((node, actions.index(taken[0])))
        return actions, taken

    def _step(self, line: int, path: tuple[Action, ...]) -> Action:
        """Past its end, a line goes on through the seats that are still to act."""
        return (*self.lines[line][len(path) :], FOLD)[0]

    def _rules_at(self, path: tuple[Action, ...], state: State, entered: tuple[int, ...]) -> Rules:
        depth = len(self.nodes[0].path) if self.nodes else len(path)
        if path[depth : depth + 1] == (FOLD,):
            return self._after_fold
        is_narrow = self._pair not in (None, (*entered, state.actor)[:2])
        return self._one_caller if is_narrow else self.rules
