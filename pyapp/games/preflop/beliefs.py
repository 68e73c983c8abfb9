"""What each seat expects of the others, and so what each of its actions is worth.

A seat holding hand h sees another seat's hand g with the exact chance that the deck gives it, times
that seat's range. The rest of the table matters through the ranks that their ranges take from the
deck: seats that fold hold few aces, which leaves more for those behind. That gives the chance of
each action, for each h, and a node's reach is the product of those on the way to it.

A showdown counts the cards of its two or three hands together. After a seat has folded, it values
the endings as a spectator does, weighed by their reach with its hand.

The value of a row is the sum, over the endings that follow without another action of that seat, of
reach times worth. Adding the mean of each later decision gives the counterfactual values of CFR.
"""

from collections.abc import Iterator
from functools import cache

import numpy as np

from pyapp.arrays import Floats, Indexes, dots
from pyapp.cards import three_way
from pyapp.cards.preflop import HANDS, matchups
from pyapp.cards.removal import (
    DEALT,
    RANK_COUNTS,
    RANKS,
    cards_taken,
    chance_of_meeting,
    thinning,
)
from pyapp.games.preflop.layout import Block, Endings, Folds, Layout, Showdowns, Turn

POCKET_PAIRS = slice(None, None, RANKS + 1)


class Beliefs:
    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        nodes, seats = layout.last_rows.shape
        self.ranges = np.ones((layout.height, HANDS))
        """`[row, hand]`: the chance of taking that action, and the seat's actions before it."""
        self.reach = np.ones((layout.view_count, HANDS))
        """`[view, hand]`: the chance that the other seats play to it."""
        self.ending_worths = np.zeros((nodes, seats))
        """`[node, seat]`: the mean worth of each ending, as a spectator sees it."""
        self.order_chances = np.zeros((nodes, len(three_way.ORDERS)))
        """`[node, order]`: how each ending's contenders finish, as a spectator sees it."""
        self._chances = np.ones((layout.view_count, HANDS))
        self._taken = np.zeros((layout.height, RANKS))
        self._all_taken = np.zeros((nodes, RANKS))
        self._kept = layout.fixed_worths.repeat(HANDS, axis=1)
        """`[place, hand]`: the worths of the leaves that only `refresh` changes."""

    def follow(self, shares: Floats, trembles: Floats, turns: list[Turn]) -> Iterator[None]:
        """Take these turns to be played by `shares[row, hand]`, plus trembles above zero."""
        for turn in turns:
            rows = turn.rows
            np.add(shares[rows], trembles[rows], out=self.ranges[rows])
            for block in turn.blocks:
                if block.to_previous:
                    block.of(self.ranges)[:] *= self.ranges.take(block.previous, axis=0)
            self._taken[rows] = cards_taken(self.ranges[rows]) * self.layout.telling[rows]
        self._all_taken = np.add.reduce(self._taken.take(self.layout.last_rows.T, axis=0))
        self._all_taken += self.layout.taken_before
        for turn in turns:
            for block in turn.blocks:
                self._watch(block)
                yield
        for views, above in self.layout.levels:
            self.reach[views] = self.reach.take(above, axis=0) * self._chances.take(views, axis=0)

    def refresh(self) -> Iterator[None]:
        """Bring up to date the spectator's figures, and the worths of folds and three-way pots."""
        for endings in self.layout.endings:
            ranges = self.ranges[endings.rows] * self.thinning(endings.nodes, endings.rows)
            if endings.heroes:
                weights = self._three_way(endings, ranges)
            elif len(ranges) == 2:
                weights = np.einsum("nh,noh->no", ranges[0] * DEALT, two_way_results(ranges[1]))
            else:
                weights = np.ones((len(endings.nodes), 1))
            chances = np.maximum(weights, 1e-300)
            chances /= chances.sum(axis=1, keepdims=True)
            self.order_chances[endings.nodes, : chances.shape[1]] = chances
            self.ending_worths[endings.nodes] = np.einsum("no,nos->ns", chances, endings.worths)
            yield
        for turn in self.layout.turns:
            for folds in turn.folds:
                self._kept[folds.places] = self._fold_worths(folds)
            yield

    def add_endings(self, turn: Turn, values: Floats) -> Iterator[None]:
        """Set the turn's rows to reach times worth, summed over what ends the seat's hand next."""
        values[turn.rows] = 0
        for leaves in turn.leaves:
            if leaves.showdowns:
                worths = self._two_way_worths(leaves.showdowns)
            else:
                worths = self._kept.take(leaves.places, axis=0)
            worths *= self.reach.take(leaves.views, axis=0)
            leaves.to_hero.add(values, worths)
            yield

    def thinning(self, nodes: Indexes, known: Indexes) -> Floats:
        """`[node, hand]`: the effect of the cards of all seats but those with the `known` rows."""
        others = self._all_taken.take(nodes, axis=0) - np.add.reduce(
            self._taken.take(known, axis=0)
        )
        return thinning(others)

    def freeze(self) -> None:
        """Free the memory that only updates need."""
        del self._chances, self._kept

    def _three_way(self, endings: Endings, ranges: Floats) -> Floats:
        """Keeps each contender's worths, and returns the weight of each order."""
        # Scaled, so that the rarest ranges keep their precision.
        ranges /= ranges.sum(axis=2, keepdims=True)
        seats = [three_way.factored(each) for each in ranges]
        for hero, payoffs in enumerate(endings.heroes):
            second, third = seats[hero - 2], seats[hero - 1]
            self._kept[endings.places[hero]] = three_way.mean_payoffs(payoffs, second, third)
        return three_way.order_weights(*seats)

    def _two_way_worths(self, showdowns: Showdowns) -> Floats:
        """`[ending, hand]`: the hero's mean worth."""
        other = self.ranges.take(showdowns.rows[1], axis=0)
        other *= self.thinning(showdowns.nodes, showdowns.rows)
        worths = dots(other, _pot_shares())
        worths *= showdowns.swing
        if showdowns.tie_bonus is not None:
            worths += dots(other, _ties()) * showdowns.tie_bonus
        worths /= chance_of_meeting(other)
        worths += showdowns.lose
        return worths

    def _fold_worths(self, folds: Folds) -> Floats:
        """`[fold, hand]`. A hand gets the mean of what the pairs of its two ranks would."""
        reach = np.ascontiguousarray(self.reach[:, POCKET_PAIRS]).take(folds.ending_views, axis=0)
        total = np.add.reduceat(reach, folds.starts)
        reach *= self.ending_worths[folds.endings, folds.seats, None]
        return dots(np.add.reduceat(reach, folds.starts) / (2 * total), RANK_COUNTS)

    def _watch(self, block: Block) -> None:
        ranges = self.ranges.take(block.watched, axis=0)
        ranges *= self.thinning(block.watched_nodes, block.known)
        chances = chance_of_meeting(ranges.reshape(-1, HANDS)).reshape(ranges.shape)
        out = self._chances[block.watched_views].reshape(ranges.shape)
        np.divide(chances, np.add.reduce(chances), out=out)


def two_way_results(others: Floats) -> Floats:
    """`[range, order, hand]`: the chance of meeting the range and winning, tying or losing."""
    share, tie = dots(others, _pot_shares()), dots(others, _ties())
    results = np.stack([share - tie / 2, tie, chance_of_meeting(others) - share - tie / 2], axis=1)
    return np.maximum(results, 0)


@cache
def _pot_shares() -> Floats:
    return matchups().equity * _meetings()


@cache
def _ties() -> Floats:
    return matchups().tie * _meetings()


def _meetings() -> Floats:
    """`[hand, other hand]`: the chance of the other hand, given this one."""
    deals = matchups().deals
    meetings: Floats = deals / deals.sum(axis=1, keepdims=True)
    return meetings
