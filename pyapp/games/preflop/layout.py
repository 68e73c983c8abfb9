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
from functools import cache, cached_property
from itertools import accumulate
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from pyapp.arrays import Floats, Indexes
from pyapp.cards import three_way
from pyapp.cards.preflop import HANDS, matchups
from pyapp.cards.removal import DEALT, cards_taken
from pyapp.games.preflop.game import ORDERS, Game
from pyapp.games.preflop.tree import Node
from pyapp.poker.actions import Kind
from pyapp.steps import Steps

T = TypeVar("T")
Kept = TypeVar("Kept", bound=np.generic)

OUTSIDER = -1
USUALLY_PLAYED = 0.2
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
    """Two-way showdowns, each as one of its seats, the hero, sees it. Worths are the hero's."""

    nodes: Indexes
    rows: Indexes
    """`[2, ending]`: the last rows of the hero and of the other seat."""
    swing: Floats
    """What winning is worth over losing."""


@dataclass(frozen=True)
class Leaves:
    """Places where a seat's hand is over, because it ends or because the seat folds."""

    views: Indexes
    to_hero: Scatter
    places: Indexes
    """Where the worths are kept between refreshes."""
    showdowns: Showdowns | None
    """If the leaves are common two-way showdowns, whose share of the pot is never kept."""


@dataclass(frozen=True)
class Folds:
    """Folds, each with the endings that can follow it."""

    places: Indexes
    starts: Indexes
    """Where each fold's endings start in the next two."""
    endings: Indexes
    seats: Indexes


@dataclass
class Turn:
    blocks: list[Block] = field(default_factory=list)
    """A seat's earlier decisions come first."""
    leaves: list[Leaves] = field(default_factory=list)
    folds: list[Folds] = field(default_factory=list)
    rows: slice = field(default_factory=lambda: slice(0, 0))


@dataclass(frozen=True)
class Endings:
    """Endings with equally many contenders, as a spectator sees them."""

    nodes: Indexes
    rows: Indexes
    """`[contender, ending]`: the last row of each."""
    worths: Floats
    """`[ending, order, seat]`."""
    own: Floats
    """`[contender, ending, order]`: the worths of the contenders alone."""
    payoffs: list[three_way.Payoffs]
    """The same for three contenders, each seated first."""
    is_rare: bool
    """Whether a third seat has entered the pot."""
    places: Indexes
    """`[contender, ending]`: where their worths are kept."""


class _Leaf(NamedTuple):
    node: Node
    seat: int
    place: int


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
        self.fixed_worths = np.zeros((0, 1))
        """For each place where a worth is kept, the worth if nobody else contends."""
        self.taken_before = len(game.tree.root.path) * game.tree.rules.bunching * _usual_fold()
        """`[rank]`: the cards taken by the seats that fold before the tree starts."""
        self._last: list[list[int]] = []
        self._leaves: dict[tuple[int, bool], list[_Leaf]] = defaultdict(list)

    def build(self) -> Steps["Layout"]:
        tree = self.game.tree
        groups = self._number_rows()
        yield 0.05
        self._last = [[0] * tree.table.seats]
        for node in tree.decisions:
            for child in node.children:
                self._last.append(self._last[node.index].copy())
                self._last[-1][node.seat] = self.row_of[child.index]
        self.last_rows = _indexes(self._last)
        """`[node, seat]`: the row of each seat's last action."""
        yield 0.1
        firsts = self._number_views([nodes for _, nodes in groups])
        yield 0.15
        self._link_views()
        unopened = [node.index for node in tree.nodes[1:] if not node.entered]
        silent = _indexes([] if tree.rules.bunching else unopened)
        self.silent_rows, self.silent_views = _indexes(self.row_of)[silent], self.outsiders[silent]
        """The folds that are taken to say nothing about the cards left."""
        yield 0.2
        for (turn, nodes), first in zip(groups, firsts, strict=True):
            self.turns[turn].blocks.append(self._block(nodes, first))
            yield 0.3
        yield from self._add_endings()
        yield from self._add_folds()
        yield from self._add_leaves()
        return self

    @cached_property
    def outsiders(self) -> Indexes:
        """`[node]`: the outsider's view."""
        return _indexes([views[OUTSIDER] for views in self.views])

    @cached_property
    def blocks(self) -> list[Block]:
        return [block for turn in self.turns for block in turn.blocks]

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
        by_size = defaultdict(list)
        for ending in self.game.tree.endings:
            by_size[len(ending.contenders), len(ending.entered) > 2].append(ending)
        for (size, is_rare), alike in by_size.items():
            for endings in _batches(alike, BATCH // 4 if size == 3 else BATCH // 2):
                self.endings.append(self._endings(endings, size, is_rare))
                yield 0.5

    def _endings(self, endings: list[Node], size: int, is_rare: bool) -> Endings:
        nodes = _indexes([ending.index for ending in endings])
        seats = _indexes([ending.contenders for ending in endings]).T
        worths = np.array([self.game.worths_at(ending) for ending in endings])
        own = worths[np.arange(len(endings)), :, seats]
        places = self._keep(own[:, :, 0].ravel()).reshape(seats.shape)
        for column, ending in enumerate(endings):
            for row, seat in enumerate(ending.contenders):
                if seat in ending.entered:
                    leaf = _Leaf(ending, seat, int(places[row, column]))
                    self._leaves[_turn(ending, seat), size == 2 and not is_rare].append(leaf)
        orders = rotated_orders(size)
        payoffs = [
            three_way.Payoffs.of(own[hero][:, orders[hero]]) for hero in range(size // 3 * 3)
        ]
        return Endings(nodes, self.last_rows[nodes, seats], worths, own, payoffs, is_rare, places)

    def _add_folds(self) -> Steps[None]:
        by_turn = defaultdict(list)
        for node in self.game.tree.decisions:
            if node.actions[0].kind is Kind.FOLD:
                by_turn[_turn(node, node.seat)].append(node)
        for turn, nodes in by_turn.items():
            places = self._keep(np.zeros(len(nodes)))
            for node, place in zip(nodes, places, strict=True):
                self._leaves[turn, False].append(_Leaf(node.children[0], node.seat, int(place)))
            after = [node.children[0].endings for node in nodes]
            sizes = [len(endings) for endings in after]
            endings = _indexes([ending.index for endings in after for ending in endings])
            starts = _indexes([0, *accumulate(sizes[:-1])])
            seats = _indexes([node.seat for node in nodes]).repeat(sizes)
            self.turns[turn].folds.append(Folds(places, starts, endings, seats))
            yield 0.7

    def _keep(self, worths: Floats) -> Indexes:
        """Makes room for worths that are kept between refreshes, and says where."""
        start = len(self.fixed_worths)
        self.fixed_worths = np.vstack([self.fixed_worths, worths[:, None]])
        return np.arange(start, len(self.fixed_worths))

    def _add_leaves(self) -> Steps[None]:
        for (turn, is_afresh), alike in self._leaves.items():
            for batch in _batches(alike, BATCH if is_afresh else 4 * BATCH):
                leaves = Leaves(
                    _indexes([self.view(node, seat) for node, seat, _ in batch]),
                    Scatter([self._last[node.index][seat] for node, seat, _ in batch]),
                    _indexes([leaf.place for leaf in batch]),
                    self._showdowns(batch) if is_afresh else None,
                )
                self.turns[turn].leaves.append(leaves)
                yield 0.9

    def _showdowns(self, leaves: list[_Leaf]) -> Showdowns:
        nodes, seats, worths = _indexes([leaf.node.index for leaf in leaves]), [], []
        for ending, seat, _ in leaves:
            direction = 1 if seat == ending.contenders[0] else -1
            seats.append(ending.contenders[::direction])
            worths.append(self.game.worths_at(ending)[::direction, seat])
        win, _, lose = np.array(worths).T[:, :, None]
        return Showdowns(nodes, self.last_rows[nodes, _indexes(seats).T], win - lose)


def rotated_orders(size: int) -> Indexes:
    """`[hero, order]`: where in `ORDERS` to find an order that lists that contender first."""
    orders = ORDERS[size]
    return _indexes(
        [[orders.index(order[-hero:] + order[:-hero]) for order in orders] for hero in range(size)]
    )


@cache
def _usual_fold() -> Floats:
    """`[rank]`: the cards taken by a seat that plays only the strongest hands."""
    order = np.argsort(-(matchups().equity @ DEALT))
    folds = DEALT[order].cumsum()[order.argsort()] > USUALLY_PLAYED
    taken: Floats = cards_taken(folds[None].astype(np.float64))[0]
    return taken


def _turn(node: Node, seat: int) -> int:
    return node.entered.index(seat) if seat in node.entered else len(node.entered)


def _watchers(node: Node) -> list[int]:
    others = (seat for seat in node.entered if seat != node.seat and seat in node.state.in_hand)
    return [OUTSIDER, *others]


def _batches(items: list[T], size: int = BATCH) -> Iterator[list[T]]:
    return (items[start : start + size] for start in range(0, len(items), size))


def _indexes(numbers: object) -> Indexes:
    return np.array(numbers, dtype=np.intp)
