"""The betting before the flop, as a tree of decisions and endings.

A seat that can only fold has no node: its fold is part of the path to the next one.
"""

from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from pyapp.arrays import Indexes
from pyapp.games.preflop.rules import (
    EVERYONE,
    USUAL_IN_POT,
    Rules,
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
MOST_ALL_IN_FROM_POSTING = 3
NODES_A_STEP = 150


class TooManyDecisions(ValueError):
    def __init__(self, limit: int) -> None:
        super().__init__(f"The tree has more than {limit} decisions.")
        self.limit = limit


class TooManyAllIn(ValueError):
    """So many seats are all-in from posting that the stacks must be in another unit."""


@dataclass(eq=False)
class Node:
    index: int
    """Its place in `Tree.nodes`."""
    parent: "Node | None" = field(repr=False)
    path: tuple[Action, ...]
    state: State = field(repr=False)
    entered: tuple[int, ...]
    """The seats that have checked, called or raised, in the order in which they first did."""
    is_followed: bool = False
    """Whether the decision that leads here is on a played or locked line."""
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
    def position(self) -> str:
        """The actor's, such as `BTN`."""
        return self.state.table.positions[self.seat]

    @property
    def names(self) -> list[str]:
        """Of the actions."""
        return [action.preflop_name for action in self.actions]

    @property
    def steps(self) -> list[tuple["Node", int]]:
        """Each decision on the way here, with the place of the action taken there."""
        parent = self.parent
        return [*parent.steps, (parent, parent.children.index(self))] if parent else []

    @property
    def branches(self) -> slice:
        """Where a decision's children are in `Tree.nodes`."""
        return slice(self.children[0].index, self.children[-1].index + 1)

    @cached_property
    def name(self) -> str:
        return "/".join(action.preflop_name for action in self.path)

    @cached_property
    def contenders(self) -> tuple[int, ...]:
        """At an ending, the seats that can win."""
        first = (*self.state.table.all_in_from_posting, *self.entered, *self.state.in_hand)
        return tuple(seat for seat in dict.fromkeys(first) if seat in self.state.in_hand)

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
    if len(table.all_in_from_posting) > MOST_ALL_IN_FROM_POSTING:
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
        self._lines_at: dict[Node | None, list[int]] = {}
        self._has_lines = any(self.lines)

    def add(
        self,
        parent: Node | None,
        path: tuple[Action, ...],
        state: State,
        entered: tuple[int, ...],
        lines: list[int],
    ) -> Node:
        """A new node, past any seats that can only fold. Along these `lines`, any seat may join."""
        while state.waiting and not self._follows(lines):
            rules = self._rules_at(path, state, entered)
            if may_join(rules, state, entered) and not self._is_full(rules, parent, path, state):
                break
            path, state = (*path, FOLD), state.after_unchecked(FOLD)
        is_followed = self._has_lines and self._follows(self._lines_at.get(parent, []))
        node = Node(len(self.nodes), parent, path, state, entered, is_followed)
        self.nodes.append(node)
        if lines:
            self._lines_at[node] = lines
        return node

    def expand(self, node: Node) -> None:
        rules = self._rules_at(node.path, node.state, node.entered)
        lines = self._lines_at.get(node, [])
        raises = sum(action.is_aggressive for action in node.path)
        is_followed, crowd = self._follows(lines), len(node.entered)
        if is_followed and crowd >= USUAL_IN_POT - (not raises):
            rules = replace(rules, callers=EVERYONE)
        actions = offered(rules, node.state, node.entered, raises)
        if raises and crowd > rules.most_in_pot and any(it.is_aggressive for it in actions):
            # Every seat of a crowd could answer every size, which would outgrow any limit.
            actions = [*(it for it in actions if not it.is_aggressive), node.state.all_in()]
        taken: dict[int, Action] = {}
        if lines:
            actions, taken = self._with_lines(node, actions, multiples_after(rules, raises) is None)
        node.actions = tuple(actions)
        joined = node.entered if node.seat in node.entered else (*node.entered, node.seat)
        for action in actions:
            entered = node.entered if action.kind is Kind.FOLD else joined
            state = node.state.after_unchecked(action)
            # Past its end, a line goes on through the seats that are still to act.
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

    def _follows(self, lines: list[int]) -> bool:
        return any(self.lines[line] for line in lines)

    def _is_full(
        self, rules: Rules, parent: Node | None, path: tuple[Action, ...], state: State
    ) -> bool:
        """Where play leaves a line with a crowd in the pot, only the usual number go on.

        In a crowd of over twice that number it is one fewer, to keep the tree within its limit.
        """
        if not parent or len(parent.entered) < rules.most_in_pot or not self._has_lines:
            return False
        going: set[int] = set()
        node: Node | None = parent
        while node:
            if path[len(node.path)] != FOLD:
                going.add(node.seat)
            node = None if node in self._lines_at else node.parent
        going &= set(state.in_hand)
        most = rules.most_in_pot - (len(parent.entered) > 2 * rules.most_in_pot)
        return state.actor not in going and len(going) >= most and state.faces_bet

    def _rules_at(self, path: tuple[Action, ...], state: State, entered: tuple[int, ...]) -> Rules:
        depth = len(self.nodes[0].path) if self.nodes else len(path)
        if path[depth : depth + 1] == (FOLD,):
            return self._after_fold
        is_narrow = self._pair not in (None, (*entered, state.actor)[:2])
        return self._one_caller if is_narrow else self.rules
