"""A game's tree as rows of arrays, so that one numpy call serves many nodes.

Every action of every decision has a *row*, which holds the range that takes it. Row 0 is the range
of a seat that has not acted: every hand.

A *view* is a node as one seat sees it, with a chance of being reached for each hand that the seat
could hold. Seats that have not entered the pot all share the outsider's view.

Decisions belong to an *entrant*: the first seat into the pot, the second, and so on. The solver
updates one entrant at a time.

A *leaf* is where a seat's hand is over, because it ends or because the seat folds.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from pyapp.arrays import Flags, Floats, Indexes, Kept
from pyapp.cards.preflop import HANDS
from pyapp.games.preflop.endings import Endings, kind_of
from pyapp.games.preflop.game import Game, Locks
from pyapp.games.preflop.tree import Node
from pyapp.poker.actions import Kind
from pyapp.steps import Steps

T = TypeVar("T")

OUTSIDER = -1
BATCH = 128
"""Decisions at a time: few enough to stay in the cache, and to pause between."""
COMMON_ENTRANTS = 2
"""An ending with more is rare, and not worth valuing in every iteration."""


class Scatter:
    """Adds rows of values to the given rows of an array, which may repeat."""

    def __init__(self, rows: Sequence[int]) -> None:
        distinct = {row: place for place, row in enumerate(dict.fromkeys(rows))}
        self._rows, self._cells = _indexes([*distinct]), None
        if len(distinct) < len(rows):
            places = _indexes([distinct[row] for row in rows])
            self._cells = (places[:, None] * HANDS + np.arange(HANDS)).ravel()

    def add(self, totals: Floats, values: Floats) -> None:
        if self._cells is not None:
            totals[self._rows] += np.bincount(self._cells, values.ravel()).reshape(-1, HANDS)
        else:
            totals[self._rows] += values


@dataclass(frozen=True)
class Block:
    """Decisions with equally many actions, whose seats have acted equally often before."""

    nodes: list[Node]
    rows: slice
    """As `[action, decision]`."""
    seats: Indexes
    views: Indexes
    """The actor's view of each decision."""
    previous: Indexes
    """The row of the actor's last action."""
    to_previous: Scatter | None
    """None for a seat's first decision."""
    watched: Indexes
    """`[action, watcher]`: the rows, once for each other seat that has a view of the decision."""
    watched_views: slice
    """The views that those lead to."""
    watched_nodes: Indexes
    known: Indexes
    """`[2, watcher]`: the last rows of the actor and of the watcher."""

    def of(self, rows: NDArray[Kept]) -> NDArray[Kept]:
        """The block's part of an array of rows, as `[action, decision, hand]`."""
        return rows[self.rows].reshape(-1, len(self.nodes), HANDS)


@dataclass(frozen=True)
class Batch:
    """Endings, and where their ranges and worths are. Arrays are `[contender, ending]`."""

    endings: Endings
    rows: Indexes
    places: Indexes
    """Among the leaves' worths."""
    is_quick: bool
    """Whether the solver adds its quick part in every iteration."""


@dataclass(frozen=True)
class Leaves:
    views: Indexes
    to_hero: Scatter
    places: Indexes
    quick: tuple[Batch, int] | None
    """If the leaves are those of one contender in a quick batch."""


@dataclass(frozen=True)
class Folds:
    """Folds, each with the endings that can follow it."""

    places: Indexes
    starts: Indexes
    """Where each fold's endings start in the next two."""
    endings: Indexes
    seats: Indexes


@dataclass
class Entrant:
    blocks: list[Block] = field(default_factory=list)
    """A seat's earlier decisions come first."""
    leaves: list[Leaves] = field(default_factory=list)
    folds: list[Folds] = field(default_factory=list)
    rows: slice = field(default_factory=lambda: slice(0, 0))


class _Leaf(NamedTuple):
    node: Node
    seat: int
    place: int


class Layout:
    """Empty until `build` has run."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.entrants: list[Entrant] = []
        self.batches: list[Batch] = []
        self.row_of = [0] * len(game.tree.nodes)
        """For each node, the row of the action that leads to it."""
        self.views: list[dict[int, int]] = [{} for _ in game.tree.nodes]
        """For each node, the view of the outsider and of each seat that has entered."""
        self.levels: list[tuple[Indexes, Indexes]] = []
        """Views, and the views that they follow, from the top of the tree down."""
        self.height = self.view_count = 1
        self.place_count = 0
        """The leaves' worths, one for each contender of an ending and for each fold."""
        self._leaves: dict[int, list[_Leaf]] = defaultdict(list)

    def build(self) -> Steps["Layout"]:
        groups = self._number_rows()
        yield 0.05
        self.last_rows = _indexes(self.row_of)[self.game.tree.last_actions]
        """`[node, seat]`: the row of each seat's last action."""
        self._last: list[list[int]] = self.last_rows.tolist()
        yield 0.1
        firsts = self._number_views([nodes for _, nodes in groups])
        yield 0.15
        self._link_views()
        yield 0.2
        for (entrant, nodes), first in zip(groups, firsts, strict=True):
            self.entrants[entrant].blocks.append(self._block(nodes, first))
            yield 0.3
        yield from self._add_endings()
        yield from self._add_folds()
        for entrant, leaves in self._leaves.items():
            for batch in _batches(leaves, 4 * BATCH):
                self._add_leaves(entrant, batch)
                yield 0.9
        return self

    @cached_property
    def outsiders(self) -> Indexes:
        """`[node]`: the outsider's view."""
        return _indexes([views[OUTSIDER] for views in self.views])

    @cached_property
    def actors(self) -> Indexes:
        """`[decision]`: the actor's view."""
        return _indexes([self.view(node, node.seat) for node in self.game.tree.decisions])

    @cached_property
    def blocks(self) -> list[Block]:
        return [block for entrant in self.entrants for block in entrant.blocks]

    def view(self, node: Node, seat: int) -> int:
        views = self.views[node.index]
        return views.get(seat, views[OUTSIDER])

    def rows(self, node: Node) -> list[int]:
        return self.row_of[node.branches]

    def locked_rows(self, locks: Locks) -> tuple[Flags, Floats]:
        """`[row, hand]`: whether the play is held, and to what."""
        held, shares = np.zeros((self.height, HANDS), bool), np.zeros((self.height, HANDS))
        for index, lock in locks.items():
            rows = self.rows(self.game.tree.nodes[index])
            held[rows], shares[rows] = lock.held, lock.shares
        return held, shares

    def _number_rows(self) -> list[tuple[int, list[Node]]]:
        """The entrant and the decisions of each block."""
        alike = defaultdict(list)
        acted = [(0,) * self.game.tree.table.seats]
        for node in self.game.tree.decisions:
            counts, seat = acted[node.index], node.seat
            acted += [(*counts[:seat], counts[seat] + 1, *counts[seat + 1 :])] * len(node.children)
            alike[_entrant(node, seat), counts[seat], len(node.actions)].append(node)
        groups = [(key[0], nodes) for key in sorted(alike) for nodes in _batches(alike[key])]
        self.entrants = [
            Entrant() for _ in range(1 + max((entrant for entrant, _ in groups), default=0))
        ]
        for entrant, nodes in groups:
            start = self.entrants[entrant].rows.start or self.height
            for children in zip(*(node.children for node in nodes), strict=True):
                for child in children:
                    self.row_of[child.index] = self.height
                    self.height += 1
            self.entrants[entrant].rows = slice(start, self.height)
        return groups

    def _number_views(self, groups: list[list[Node]]) -> list[int]:
        """Gives each watcher a view after each action, and returns each block's first."""
        firsts = []
        self.views[0][OUTSIDER] = 0
        for nodes in groups:
            firsts.append(self.view_count)
            watchers = [(node, seat) for node in nodes for seat in _watchers(node)]
            for action in range(len(nodes[0].actions)):
                for node, seat in watchers:
                    self.views[node.children[action].index][seat] = self.view_count
                    self.view_count += 1
        return firsts

    def _link_views(self) -> None:
        levels: dict[int, list[tuple[int, int]]] = defaultdict(list)
        depths = {0: 0}
        for node in self.game.tree.decisions:
            for child in node.children:
                for seat, view in self.views[child.index].items():
                    above = self.views[node.index][seat]
                    depths[view] = depths[above] + 1
                    levels[depths[view]].append((view, above))
                # A seat's own action does not change the chance that the others get it there.
                self.views[child.index][node.seat] = self.view(node, node.seat)
        for depth in sorted(levels):
            views, above_them = _indexes(levels[depth]).T.copy()
            self.levels.append((views, above_them))

    def _block(self, nodes: list[Node], first_view: int) -> Block:
        start, actions = self.row_of[nodes[0].children[0].index], len(nodes[0].actions)
        previous = [self._last[node.index][node.seat] for node in nodes]
        places, watched_nodes, own = _indexes(
            [
                (place, node.index, 0 if seat == OUTSIDER else self._last[node.index][seat])
                for place, node in enumerate(nodes)
                for seat in _watchers(node)
            ]
        ).T.copy()
        return Block(
            nodes,
            slice(start, start + actions * len(nodes)),
            _indexes([node.seat for node in nodes]),
            _indexes([self.view(node, node.seat) for node in nodes]),
            _indexes(previous),
            Scatter(previous) if previous[0] else None,
            start + len(nodes) * np.arange(actions)[:, None] + places,
            slice(first_view, first_view + actions * len(places)),
            watched_nodes,
            np.array([_indexes(previous)[places], own]),
        )

    def _add_endings(self) -> Steps[None]:
        """In a quick batch each contender is one entrant, whose leaves are updated together."""
        alike = defaultdict(list)
        for node in self.game.tree.endings:
            is_common = len(node.entered) <= COMMON_ENTRANTS
            is_quick = is_common and kind_of(node, self.game.tree.rules).has_quick_part
            entrants = (
                _entrant(node, at) if at in node.entered else None for at in node.contenders
            )
            alike[tuple(entrants) if is_quick else ()].append(node)
        for quick_entrants, nodes in alike.items():
            for endings in self.game.batched(nodes):
                self._add_batch(endings, bool(quick_entrants))
                yield 0.5

    def _add_batch(self, endings: Endings, is_quick: bool) -> None:
        places = self._new_places(endings.seats.size).reshape(endings.seats.shape)
        batch = Batch(endings, self.last_rows[endings.indexes, endings.seats], places, is_quick)
        self.batches.append(batch)
        for hero, seats in enumerate(endings.seats.tolist()):
            every = map(_Leaf, endings.nodes, seats, places[hero].tolist())
            leaves = [leaf for leaf in every if leaf.seat in leaf.node.entered]
            if is_quick and leaves:
                self._add_leaves(_entrant(*leaves[0][:2]), leaves, (batch, hero))
                continue
            for leaf in leaves:
                self._leaves[_entrant(leaf.node, leaf.seat)].append(leaf)

    def _add_folds(self) -> Steps[None]:
        by_entrant = defaultdict(list)
        for node in self.game.tree.decisions:
            if node.actions[0].kind is Kind.FOLD:
                by_entrant[_entrant(node, node.seat)].append(node)
        for entrant, nodes in by_entrant.items():
            places = self._new_places(len(nodes))
            for node, place in zip(nodes, places, strict=True):
                self._leaves[entrant].append(_Leaf(node.children[0], node.seat, int(place)))
            after = [node.children[0].endings for node in nodes]
            sizes = [len(endings) for endings in after]
            endings = _indexes([ending.index for endings in after for ending in endings])
            starts = _indexes([0, *accumulate(sizes[:-1])])
            seats = _indexes([node.seat for node in nodes]).repeat(sizes)
            self.entrants[entrant].folds.append(Folds(places, starts, endings, seats))
            yield 0.7

    def _new_places(self, count: int) -> Indexes:
        self.place_count += count
        return np.arange(self.place_count - count, self.place_count)

    def _add_leaves(
        self, entrant: int, leaves: list[_Leaf], quick: tuple[Batch, int] | None = None
    ) -> None:
        views = _indexes([self.view(node, seat) for node, seat, _ in leaves])
        to_hero = Scatter([self._last[node.index][seat] for node, seat, _ in leaves])
        places = _indexes([leaf.place for leaf in leaves])
        self.entrants[entrant].leaves.append(Leaves(views, to_hero, places, quick))


def _entrant(node: Node, seat: int) -> int:
    return node.entered.index(seat) if seat in node.entered else len(node.entered)


def _watchers(node: Node) -> list[int]:
    others = (seat for seat in node.entered if seat != node.seat and seat in node.state.in_hand)
    return [OUTSIDER, *others]


def _batches(items: list[T], size: int = BATCH) -> Iterator[list[T]]:
    return (items[start : start + size] for start in range(0, len(items), size))


def _indexes(numbers: object) -> Indexes:
    return np.array(numbers, dtype=np.intp)
