"""A game's tree as rows of arrays, so that one numpy call serves many nodes.

Every action of every decision has a *row*, which holds the range that takes it. Row 0 is the range
of a seat that has not acted: every hand.

A *view* is a node as one seat sees it, with a chance of being reached for each hand that the seat
could hold. Seats that have not entered the pot all share the outsider's view.

Decisions belong to a *turn*: the first seat into the pot has turn 0, the next turn 1 and the third
turn 2. The solver updates one turn at a time.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from pyapp.arrays import Floats, Indexes
from pyapp.cards import three_way
from pyapp.cards.preflop import HANDS
from pyapp.games.preflop.game import ORDERS, Game
from pyapp.games.preflop.tree import Node
from pyapp.poker.actions import Kind
from pyapp.steps import Steps

T = TypeVar("T")
Kept = TypeVar("Kept", bound=np.generic)

OUTSIDER = -1
BATCH = 128
"""Decisions or showdowns at a time: few enough to stay in the cache, and to pause between."""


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
class Showdowns:
    """Endings with equally many contenders, each as one of them, the hero, sees it."""

    nodes: Indexes
    views: Indexes
    rows: Indexes
    """`[contender, ending]`: the last row of each, the hero first."""
    to_hero: Scatter
    worths: Floats
    """`[ending, order]`: to the hero, with the contenders in the order of `rows`."""
    slots: Indexes
    """`[contender, ending]`: where three-way ranges are kept once they are factored."""
    payoffs: three_way.Payoffs | None


@dataclass(frozen=True)
class Folds:
    """Folds, each with the endings that can follow it."""

    rows: Indexes
    views: Indexes
    starts: Indexes
    """Where each fold's endings start in the next three."""
    endings: Indexes
    ending_views: Indexes
    seats: Indexes


@dataclass
class Turn:
    blocks: list[Block] = field(default_factory=list)
    """A seat's earlier decisions come first."""
    showdowns: list[Showdowns] = field(default_factory=list)
    folds: list[Folds] = field(default_factory=list)
    rows: slice = field(default_factory=lambda: slice(0, 0))


@dataclass(frozen=True)
class Endings:
    """Endings with equally many contenders, as a spectator sees them."""

    nodes: Indexes
    rows: Indexes
    """`[contender, ending]`."""
    slots: Indexes
    worths: Floats
    """`[ending, order, seat]`."""


class Layout:
    """Empty until `build` has run."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.turns: list[Turn] = []
        self.endings: list[Endings] = []
        self.row_of = [0] * len(game.tree.nodes)
        """For each node, the row of the action that leads to it."""
        self.views: list[dict[int, int]] = [{} for _ in game.tree.nodes]
        """For each node, the view of the outsider and of each seat that has entered."""
        self.levels: list[tuple[Indexes, Indexes]] = []
        """Views, and the views that they follow, from the top of the tree down."""
        self.height = self.view_count = 1
        self.slot_count = 0
        self._last: list[list[int]] = []
        self._slots: dict[int, int] = {}

    def build(self) -> Steps["Layout"]:
        tree = self.game.tree
        groups = self._number_rows()
        self._last = [[0] * tree.table.seats]
        for node in tree.decisions:
            for child in node.children:
                self._last.append(self._last[node.index].copy())
                self._last[-1][node.seat] = self.row_of[child.index]
        self.last_rows = _indexes(self._last)
        """`[node, seat]`: the row of each seat's last action."""
        self.telling = np.ones((self.height, 1))
        """0 for the rows that are taken to say nothing about the cards left."""
        if not tree.rules.bunching:
            self.telling[[self.row_of[node.index] for node in tree.nodes if not node.entered]] = 0
        yield 0.1
        firsts = self._number_views([nodes for _, nodes in groups])
        yield 0.2
        for (turn, nodes), first in zip(groups, firsts, strict=True):
            self.turns[turn].blocks.append(self._block(nodes, first))
            yield 0.3
        yield from self._add_endings()
        yield from self._add_folds()
        return self

    def view(self, node: Node, seat: int) -> int:
        views = self.views[node.index]
        return views.get(seat, views[OUTSIDER])

    def rows(self, node: Node) -> list[int]:
        return [self.row_of[child.index] for child in node.children]

    def _number_rows(self) -> list[tuple[int, list[Node]]]:
        """The turn and the decisions of each block."""
        alike = defaultdict(list)
        acted = [(0,) * self.game.tree.table.seats]
        for node in self.game.tree.decisions:
            counts, seat = acted[node.index], node.seat
            acted += [(*counts[:seat], counts[seat] + 1, *counts[seat + 1 :])] * len(node.children)
            alike[_turn(node, seat), counts[seat], len(node.actions)].append(node)
        groups = [(key[0], nodes) for key in sorted(alike) for nodes in _batches(alike[key])]
        self.turns = [Turn() for _ in range(1 + max((turn for turn, _ in groups), default=0))]
        for turn, nodes in groups:
            start = self.turns[turn].rows.start or self.height
            for children in zip(*(node.children for node in nodes), strict=True):
                for child in children:
                    self.row_of[child.index] = self.height
                    self.height += 1
            self.turns[turn].rows = slice(start, self.height)
        return groups

    def _number_views(self, groups: list[list[Node]]) -> list[int]:
        """Gives every node its views, and returns the first that follows each block."""
        firsts = []
        self.views[0][OUTSIDER] = 0
        for nodes in groups:
            firsts.append(self.view_count)
            watchers = [(node, seat) for node in nodes for seat in _watchers(node)]
            for action in range(len(nodes[0].actions)):
                for node, seat in watchers:
                    self.views[node.children[action].index][seat] = self.view_count
                    self.view_count += 1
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
        return firsts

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
        by_size, by_turn = defaultdict(list), defaultdict(list)
        for ending in self.game.tree.endings:
            size = len(ending.contenders)
            by_size[size].append(ending)
            if size == 3:
                self._slots[ending.index] = self.slot_count
                self.slot_count += 3
            for place, seat in enumerate(ending.contenders):
                turn = _turn(ending, seat) if seat in ending.entered else 0
                if seat in ending.entered or size == 3:
                    by_turn[turn, size].append((ending, place))
        for size, alike in by_size.items():
            for endings in _batches(alike):
                nodes = _indexes([ending.index for ending in endings])
                seats = _indexes([ending.contenders for ending in endings]).T
                slots = self._first_slots(endings) + np.arange(size)[:, None]
                worths = np.array([self.game.endings[ending.index] for ending in endings])
                self.endings.append(Endings(nodes, self.last_rows[nodes, seats], slots, worths))
                yield 0.5
        for (turn, _), seen in by_turn.items():
            for batch in _batches(seen):
                self.turns[turn].showdowns.append(self._showdowns(batch))
                yield 0.7

    def _showdowns(self, seen: list[tuple[Node, int]]) -> Showdowns:
        """From endings, each with the hero's place among its contenders."""
        endings, heroes = [ending for ending, _ in seen], [place for _, place in seen]
        size, each = len(endings[0].contenders), np.arange(len(seen))
        places = (_indexes(heroes) + np.arange(size)[:, None]) % size
        nodes = _indexes([ending.index for ending in endings])
        seats = _indexes([ending.contenders for ending in endings])[each, places]
        rows = self.last_rows[nodes, seats]
        by_order = np.array([self.game.endings[ending.index] for ending in endings])
        worths = by_order[each[:, None], rotated_orders(size)[heroes], seats[0, :, None]]
        return Showdowns(
            nodes,
            _indexes([self.view(ending, ending.contenders[place]) for ending, place in seen]),
            rows,
            Scatter(rows[0].tolist()),
            worths,
            self._first_slots(endings) + places,
            three_way.Payoffs.of(worths) if size == 3 else None,
        )

    def _first_slots(self, endings: list[Node]) -> Indexes:
        return _indexes([self._slots.get(ending.index, 0) for ending in endings])

    def _add_folds(self) -> Steps[None]:
        tree = self.game.tree
        by_turn = defaultdict(list)
        for node in tree.decisions:
            if node.actions[0].kind is Kind.FOLD:
                by_turn[_turn(node, node.seat)].append(node)
        outsiders = _indexes([views[OUTSIDER] for views in self.views])
        for turn, nodes in by_turn.items():
            after = [node.children[0].endings for node in nodes]
            sizes = [len(endings) for endings in after]
            endings = _indexes([ending.index for endings in after for ending in endings])
            folds = Folds(
                _indexes([self.row_of[node.children[0].index] for node in nodes]),
                _indexes([self.view(node, node.seat) for node in nodes]),
                _indexes([0, *accumulate(sizes[:-1])]),
                endings,
                outsiders[endings],
                _indexes([node.seat for node in nodes]).repeat(sizes),
            )
            self.turns[turn].folds.append(folds)
            yield 0.9


def rotated_orders(size: int) -> Indexes:
    """`[hero, order]`: where in `ORDERS` to find an order that lists that contender first."""
    orders = ORDERS[size]
    return _indexes(
        [[orders.index(order[-hero:] + order[:-hero]) for order in orders] for hero in range(size)]
    )


def _turn(node: Node, seat: int) -> int:
    return node.entered.index(seat) if seat in node.entered else len(node.entered)


def _watchers(node: Node) -> list[int]:
    others = (seat for seat in node.entered if seat != node.seat and seat in node.state.in_hand)
    return [OUTSIDER, *others]


def _batches(items: list[T]) -> Iterator[list[T]]:
    return (items[start : start + BATCH] for start in range(0, len(items), BATCH))


def _indexes(numbers: object) -> Indexes:
    return np.array(numbers, dtype=np.intp)
