"""Counterfactual regret minimisation, with each level of the tree in a few array operations.

A `Cfr` holds the regrets of some trees on all the runouts of one card, as `[row, slot]`: a row
is an action (see layout.py), and a slot is a hand, or a group of hands, on a runout. An update for
one player passes the other's reach down, values the endings, asks the `Cfr`s after each card for
the values there, and passes the values back up.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from pyapp.arrays import Flags, Floats, Indexes, rows_of
from pyapp.games.postflop.cfr.layout import Block, Layout, lay_out
from pyapp.games.postflop.game import PostflopGame, Terms
from pyapp.games.postflop.showdown.coarse import CoarseRound
from pyapp.games.postflop.showdown.grouped import Groups
from pyapp.games.postflop.showdown.runouts import Runouts
from pyapp.games.postflop.tree import Node, Tree
from pyapp.games.regret import TINY, Method, Reals, at_least
from pyapp.steps import Steps

LOOKAHEAD = 0.75
"""How much of what a decision has just learnt counts at once for the decisions before it. This
saves about a third of the iterations when cards are to come."""
SINGLE_TINY = 1e-10
"""In single precision, products of smaller numbers underflow, which slows some processors badly."""
SLOWING = 2
"""A step moves a strategy by the new regrets over the old, so larger old ones shorten it."""
INERTIA = 2
"""A strategy to start from weighs as much as this many iterations of its decision's mean regret.
So a hand that is clearly wrong soon changes, and one that is about indifferent keeps its mix."""
FEW_CELLS = 8_000
"""Up to this, `einsum` takes longer to call than it saves."""
MANY_CELLS = 30_000
"""Above this, an update pauses between its parts."""


@dataclass(frozen=True)
class Valuation:
    """Endings to value together, with each player's rows that lead to them."""

    terms: Terms
    own_rows: Indexes
    other_rows: Indexes


class Forest:
    """Trees that are learnt together, and the scratch arrays that all their `Cfr`s share."""

    def __init__(
        self,
        game: PostflopGame,
        trees: Sequence[Tree],
        shapes: Sequence[tuple[int, int]],
        dtype: type[np.floating],
        *,
        checks_down: bool = False,
        gives_gain: bool = False,
        lookahead: float = LOOKAHEAD,
    ) -> None:
        """`shapes` are each player's runouts and slots on one. With `checks_down`, a card node is
        also a showdown. With `gives_gain`, the values are those over checking down."""
        self.trees, self.shapes, self.dtype = trees, shapes, dtype
        self.layouts = [lay_out(trees, player) for player in (0, 1)]
        sizes = [
            (layout.height, runouts * slots)
            for layout, (runouts, slots) in zip(self.layouts, shapes, strict=True)
        ]
        self.scratch = [np.zeros(size, dtype) for size in sizes]
        """A player's rows hold their values in their own update, and their reach in the other's."""
        self.views = [split(self.layouts[player], self.scratch[player]) for player in (0, 1)]
        self.means = [
            [np.zeros((len(block.nodes) + 1, size[1]), dtype) for block in layout.blocks]
            for layout, size in zip(self.layouts, sizes, strict=True)
        ]
        self.lookahead = lookahead if game.tree.later else 0
        self.is_large = max(height * width for height, width in sizes) > MANY_CELLS
        leaves = [node for tree in trees for node in tree.leaves]
        self.card_rows = [
            layout.rows_before([node for node in leaves if node.after_card])
            for layout in self.layouts
        ]
        endings = [node for node in leaves if checks_down or not node.after_card]
        kinds = [
            ([node for node in endings if not node.folded], 1),
            ([node for node in endings if node.folded], 1),
            ([tree.root for tree in trees if gives_gain], -1),
        ]
        self.valuations = [
            [part for nodes, sign in kinds for part in self._valuing(game, nodes, player, sign)]
            for player in (0, 1)
        ]

    def _valuing(
        self, game: PostflopGame, nodes: list[Node], player: int, sign: int
    ) -> Iterator[Valuation]:
        """An action leads straight to at most one fold and one showdown, so no row comes twice."""
        own, other = (self.layouts[side].rows_before(nodes) for side in (player, 1 - player))
        cells = max(runouts * slots for runouts, slots in self.shapes)
        for terms in game.terms(nodes, player, cells):
            factors = (sign * terms.factors / (game.pot_worths[player] or 1)).astype(self.dtype)
            yield Valuation(
                Terms(terms.name, terms.places, factors), own[terms.places], other[terms.places]
            )


@dataclass
class Tables:
    """What one player has learnt, `[row, slot]`."""

    regrets: Reals
    strategy_sum: Reals
    """The weighted sum of the reach over the iterations, whose proportions are the average."""
    shares: Reals
    views: list[Reals]
    """Each block of `shares`."""
    regret_views: list[Reals]
    locks: list[tuple[slice, Indexes, Floats]] = field(default_factory=list)
    """The rows and slots that are held, and their shares."""
    is_borrowed: bool = False
    """The shares were given, and the regrets have yet to be set to match them."""

    def keep_locks(self) -> None:
        for rows, slots, shares in self.locks:
            self.shares[rows, slots] = shares


class Cfr:
    def __init__(
        self,
        forest: Forest,
        runouts: Runouts,
        method: Method,
        groups: Groups | CoarseRound | None = None,
    ) -> None:
        self.forest, self.runouts, self.groups, self._method = forest, runouts, groups, method
        self.tables = [self._blank(player) for player in (0, 1)]
        self.following: list[list[tuple[slice, Cfr]]] = []
        """For each runout, the `Cfr`s after the next card, and the card nodes that each has."""
        self.coarse: list[tuple[slice, Cfr]] = []
        """The same in the quick game, where each serves all the runouts."""
        showdowns = [(groups or runouts).showdown(player) for player in (0, 1)]
        self._sums = [
            [valuation.terms.sum_of(showdown) for valuation in valuations]
            for showdown, valuations in zip(showdowns, forest.valuations, strict=True)
        ]
        self._floor = TINY if forest.dtype is np.float64 else SINGLE_TINY
        self._live = [] if groups else [live.astype(forest.dtype) for live in runouts.live]

    def hold(self, node: Node, runout: int, held: Flags, shares: Floats) -> None:
        """Lock these hands at a decision on one runout."""
        player = node.player
        block = next(block for block in self.forest.layouts[player].blocks if node in block.nodes)
        rows = slice(block.rows.start + block.nodes.index(node), block.rows.stop, len(block.nodes))
        slots = runout * len(held) + np.flatnonzero(held)
        self.tables[player].locks.append((rows, slots, shares[:, held]))
        self.tables[player].keep_locks()

    def regrets(self, player: int) -> dict[Node, Reals]:
        """`[action, slot]` for each of the player's decisions."""
        blocks = zip(
            self.forest.layouts[player].blocks, self.tables[player].regret_views, strict=True
        )
        return {
            node: table for block, view in blocks for node, table in _by_node(block, view).items()
        }

    def take_over(self, player: int, regrets: dict[Node, Reals], slots: Indexes) -> Steps[None]:
        """Start from the regrets of a coarser one. `slots` has its slot for each of these."""
        own = self.tables[player]
        for node, table in self.regrets(player).items():
            table[:] = regrets[node].take(slots, axis=1, mode="clip")
            yield 0.0
        for shares, weights in zip(own.views, own.regret_views, strict=True):
            self._match(own, shares, weights)

    def start_from(self, player: int, strategy: Mapping[Node, Reals]) -> None:
        """Begin with this play, in place of an even mix."""
        own = self.tables[player]
        for block, view in zip(self.forest.layouts[player].blocks, own.views, strict=True):
            for node, table in _by_node(block, view).items():
                table[:] = strategy[node].reshape(table.shape)
        own.keep_locks()
        own.is_borrowed = True

    def restart(self) -> None:
        """Go on from the average strategy with smaller steps, and begin a new average."""
        for player, own in enumerate(self.tables):
            totals = split(self.forest.layouts[player], own.strategy_sum)
            for shares, total, regrets in zip(own.views, totals, own.regret_views, strict=True):
                average = np.where(total.any(axis=0), total, shares)
                regrets[:] = average * (SLOWING * regrets.sum(axis=0) / average.sum(axis=0))
                self._match(own, shares, regrets)
            own.strategy_sum.fill(0)

    def update(self, player: int, start: Reals, iteration: int, weight: float) -> Steps[Reals]:
        """`[tree, runout, slot]`: the player's values at the roots, from the other's reach there.

        That reach comes multiplied by the iteration's weight in the average, and so do the values.
        """
        forest, other = self.forest, 1 - player
        reach, values, theirs = forest.scratch[other], forest.scratch[player], self.tables[other]
        reach_by_runout = reach.reshape(-1, *forest.shapes[other])
        by_runout = values.reshape(-1, *forest.shapes[player])
        reach_by_runout[: len(start)] = start
        blocks = zip(forest.layouts[other].blocks, theirs.views, forest.views[other], strict=True)
        for block, shares, taken in blocks:
            np.multiply(shares, rows_of(reach, block.parents), out=taken)
        theirs.strategy_sum += reach
        values.fill(0)
        for valuation, sum_of in zip(forest.valuations[player], self._sums[player], strict=True):
            if forest.is_large:
                yield 0.0
            paid = rows_of(reach_by_runout, valuation.other_rows)
            paid *= valuation.terms.factors / weight
            by_runout[valuation.own_rows] += yield from sum_of(paid)
        if self.following or self.coarse:
            before = rows_of(reach_by_runout, forest.card_rows[other])
            after = yield from self._after_cards(player, before, iteration, weight)
            by_runout[forest.card_rows[player]] += after
        yield from self._learn(player, iteration)
        return by_runout[: len(start)].copy()

    def strategy(self, player: int, average: bool, least: float) -> Steps[dict[Node, Reals]]:
        """`[action, runout, slot]`: the average or the latest play, without the actions that are
        rarer than `least` times the commonest.

        Where a hand never arrives, its average is stale, so the latest strategy stands in.
        """
        layout, own = self.forest.layouts[player], self.tables[player]
        result, arrives = np.empty_like(own.shares), np.ones(own.shares.shape, dtype=bool)
        views = (split(layout, table) for table in (own.strategy_sum, result, arrives))
        strategy: dict[Node, Reals] = {}
        for block, latest, total, mix, taken in zip(layout.blocks, own.views, *views, strict=True):
            reached = arrives[block.parents]
            mix[:] = np.where(reached & total.any(axis=0), total, latest) if average else latest
            mix /= np.add.reduce(mix)
            mix *= mix >= least / len(mix)
            mix /= np.add.reduce(mix)
            for rows, slots, shares in own.locks:
                result[rows, slots] = shares
            np.logical_and(mix, reached, out=taken)
            strategy |= _by_node(block, mix.reshape(*mix.shape[:2], *self.forest.shapes[player]))
            if self.forest.is_large:
                yield 0.0
        return strategy

    def _after_cards(
        self, player: int, reach: Reals, iteration: int, weight: float
    ) -> Steps[Reals]:
        """`[card node, runout, hand]`: the mean value over the next card."""
        values = np.empty((len(reach), *self.forest.shapes[player]), reach.dtype)
        for nodes, cfr in self.coarse:
            values[nodes] = yield from cfr._from_before_the_card(
                player, reach[nodes], iteration, weight
            )
        for runout, cfrs in enumerate(self.following):
            for nodes, cfr in cfrs:
                values[nodes, runout] = yield from cfr._from_before_the_card(
                    player, reach[nodes, runout], iteration, weight
                )
        if self.following:
            values *= self.runouts.following[0].chance
        return values

    def _from_before_the_card(
        self, player: int, reach: Reals, iteration: int, weight: float
    ) -> Steps[Reals]:
        reach = (reach * (reach > SINGLE_TINY * weight)).astype(self.forest.dtype)
        if self.groups:
            start = self.groups.gathered(1 - player, reach)
            values = yield from self.update(player, start, iteration, weight)
            sums = self.groups.summed(player, values)
        else:
            start = reach[:, None] * self._live[1 - player]
            values = yield from self.update(player, start, iteration, weight)
            sums = np.einsum("trh,rh->th", values, self._live[player])
        yield 0.0
        return sums

    def _learn(self, player: int, iteration: int) -> Steps[None]:
        """Update each decision, deepest first, and pass its value up to the action before it."""
        forest, own = self.forest, self.tables[player]
        blocks = forest.layouts[player].blocks
        for place in reversed(range(len(blocks))):
            block = blocks[place]
            if forest.is_large:
                yield 0.0
            shares, gains = own.views[place], forest.views[player][place]
            means = forest.means[player][place]
            mean_of = _large_mean if shares.size > FEW_CELLS else _small_mean
            gains -= mean_of(shares, gains, means[:-1])
            if own.is_borrowed:
                usual = np.abs(gains).mean(axis=(0, 2))[:, None]
                own.regret_views[place][:] = shares * (INERTIA * usual + 1e3 * self._floor)
            if forest.lookahead:
                weights = self._method.update(own.regret_views[place], gains, iteration)
                self._match(own, shares, weights)
                means[:-1] += forest.lookahead * mean_of(shares, gains, None)
            if len(block.families) == 1:
                forest.scratch[player][block.parents] += means[:-1]
            else:
                forest.scratch[player][block.heads] += np.add.reduce(rows_of(means, block.families))
        own.is_borrowed = False
        if not forest.lookahead:
            weights = self._method.update(own.regrets, forest.scratch[player], iteration)
            at_least(weights, self._floor, own.shares)
            own.keep_locks()
            for shares in own.views:
                shares /= np.add.reduce(shares)

    def _match(self, own: Tables, shares: Reals, weights: Reals) -> None:
        """Play a block's actions in proportion to their positive weights."""
        at_least(weights, self._floor, shares)
        own.keep_locks()
        shares /= np.add.reduce(shares)

    def _blank(self, player: int) -> Tables:
        regrets, total, shares = np.zeros(
            (3, *self.forest.scratch[player].shape), self.forest.dtype
        )
        views = split(self.forest.layouts[player], shares)
        for view in views:
            view.fill(1 / len(view))
        return Tables(regrets, total, shares, views, split(self.forest.layouts[player], regrets))


def split(layout: Layout, rows: np.ndarray) -> list[Reals]:
    """A view of each block, as `[action, decision, slot]`."""
    return [
        rows[block.rows].reshape(-1, len(block.nodes), rows.shape[1]) for block in layout.blocks
    ]


def _by_node(block: Block, table: Reals) -> dict[Node, Reals]:
    return {node: table[:, place] for place, node in enumerate(block.nodes)}


def _small_mean(shares: Reals, values: Reals, out: Reals | None) -> Reals:
    mean: Reals = np.add.reduce(shares * values, out=out)
    return mean


def _large_mean(shares: Reals, values: Reals, out: Reals | None) -> Reals:
    mean: Reals = np.einsum("ads,ads->ds", shares, values, out=out)
    return mean
