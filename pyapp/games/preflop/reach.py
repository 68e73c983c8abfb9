"""The ranges that each seat expects, and so the chance that the others play to each node.

A seat holding hand h sees another seat's hand g with the exact chance that the deck gives it, times
that seat's range. The rest of the table matters through the ranks that their ranges take from the
deck: seats that fold hold few aces, which leaves more for those behind. That gives the chance of
each action, for each h, and a node's reach is the product of those on the way to it.
"""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import numpy as np

from pyapp.arrays import Floats, Indexes
from pyapp.cards.preflop import HANDS, matchups
from pyapp.cards.removal import DEALT, RANKS, cards_taken, chance_of_meeting, thinning
from pyapp.games.preflop.layout import Block, Entrant, Layout
from pyapp.games.preflop.tree import Tree

TREMBLE = 1e-10
"""Every action is believed to be taken this often, so that every node has ranges to answer."""
USUALLY_PLAYED = 0.2


class Mistakes(NamedTuple):
    """What the seats make of an action that the strategy rarely or never takes."""

    likely: Floats
    """`[row, hand]`: how likely each hand is to take it by mistake, all above zero."""
    least: Floats
    """`[row]`: a range with a smaller frequency is filled up to this one with mistakes."""

    @classmethod
    def unexpected(cls, rows: int) -> "Mistakes":
        return cls(np.ones((rows, HANDS)), np.zeros(rows))


class Bunching:
    """Ranges in a deck that the other seats' ranges have thinned."""

    def __init__(self, tree: Tree, last_rows: Indexes, ranges: Floats) -> None:
        self.ranges = ranges
        """`[row, hand]`: the chance of taking that action, and the seat's actions before it."""
        self._last_rows = last_rows
        self._taken = np.zeros((len(ranges), RANKS))
        self._taken_before = len(tree.root.path) * _usual_fold()
        """`[rank]`: by the seats that fold before the tree starts."""

    def count_cards(self, rows: slice) -> None:
        """Call this once these rows' ranges are set."""
        self._taken[rows] = cards_taken(self.ranges[rows])
        self._all_taken = np.add.reduce(self._taken.take(self._last_rows.T, axis=0))
        self._all_taken += self._taken_before

    def thinned(self, rows: Indexes, nodes: Indexes, known: Indexes) -> Floats:
        """The ranges of `rows[any, node]`, thinned by all but the rows `known[seat, node]`."""
        ranges = self.ranges.take(rows, axis=0)
        if len(known) < self._last_rows.shape[1]:
            own = np.add.reduce(self._taken.take(known, axis=0))
            ranges *= thinning(self._all_taken.take(nodes, axis=0) - own)
        return ranges


class Reach(Bunching):
    def __init__(self, layout: Layout) -> None:
        super().__init__(layout.game.tree, layout.last_rows, np.ones((layout.height, HANDS)))
        self.layout = layout
        self.of_views = np.ones((layout.view_count, HANDS))
        """`[view, hand]`: the chance that the other seats play to it."""
        self.steps = np.ones((layout.view_count, HANDS))
        """`[view, hand]`: the chance of the last action alone."""

    def follow(self, shares: Floats, mistakes: Mistakes, entrants: list[Entrant]) -> Iterator[None]:
        """Take these entrants to play by `shares[row, hand]`."""
        blocks = [block for entrant in entrants for block in entrant.blocks]
        for block in blocks:
            self._believe(block, shares, mistakes)
            yield
        self.count_cards(slice(entrants[0].rows.start, entrants[-1].rows.stop))
        for block in blocks:
            self._watch(block)
            yield
        for views, above in self.layout.levels:
            self.of_views[views] = self.of_views.take(above, axis=0) * self.steps.take(
                views, axis=0
            )

    def _believe(self, block: Block, shares: Floats, mistakes: Mistakes) -> None:
        """Mistakes change what a rare range is made of, but not how rare it is."""
        ranges, likely, whole = block.of(self.ranges), block.of(mistakes.likely), np.ones((1, 1))
        ranges[:] = block.of(shares)
        if block.to_previous:
            before = self.ranges.take(block.previous, axis=0)
            ranges *= before
            likely, whole = likely * before, _size(before)
        size, least = _size(ranges), mistakes.least[block.rows].reshape(len(ranges), -1, 1)
        missing = np.maximum(least * whole - size, TREMBLE * whole)
        ranges += likely * (missing / _size(likely))
        ranges *= (size + TREMBLE * whole) / (size + missing)

    def _watch(self, block: Block) -> None:
        ranges = self.thinned(block.watched, block.watched_nodes, block.known)
        chances = chance_of_meeting(ranges.reshape(-1, HANDS)).reshape(ranges.shape)
        out = self.steps[block.watched_views].reshape(ranges.shape)
        np.divide(chances, np.add.reduce(chances), out=out)


def _size(ranges: Floats) -> Floats:
    """The share of all hands in each range, with the last axis kept."""
    sizes: Floats = np.einsum("...h,h->...", ranges, DEALT)[..., None]
    return sizes


@cache
def _usual_fold() -> Floats:
    """`[rank]`: the cards taken by a seat that plays only the strongest hands."""
    order = np.argsort(-(matchups().equity @ DEALT))
    folds = DEALT[order].cumsum()[order.argsort()] > USUALLY_PLAYED
    taken: Floats = cards_taken(folds[None].astype(np.float64))[0]
    return taken
