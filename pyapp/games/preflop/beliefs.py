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
        self._slots = three_way.Factored(
            np.empty((layout.slot_count, HANDS)),
            np.empty((layout.slot_count, 3, sum(three_way.TERMS))),
        )

    def follow(self, shares: Floats, turns: list[Turn]) -> Iterator[None]:
        """Take these turns to be played by `shares[row, hand]`, all of them above zero."""
        for turn in turns:
            for block in turn.blocks:
                before = self.ranges.take(block.previous, axis=0)
                np.multiply(block.of(shares), before, out=block.of(self.ranges))
            rows = turn.rows
            self._taken[rows] = cards_taken(self.ranges[rows]) * self.layout.telling[rows]
        self._all_taken = np.add.reduce(self._taken.take(self.layout.last_rows.T, axis=0))
        for turn in turns:
            for block in turn.blocks:
                self._watch(block)
                yield
        for views, above in self.layout.levels:
            self.reach[views] = self.reach.take(above, axis=0) * self._chances.take(views, axis=0)

    def factor(self, turns: list[Turn]) -> Iterator[None]:
        """Bring these turns' ranges in three-way showdowns up to date."""
        for turn in turns:
            for showdowns in turn.showdowns:
                if showdowns.payoffs:
                    thinned = self.thinning(showdowns.nodes, showdowns.rows)
                    ranges = _whole(self.ranges.take(showdowns.rows[0], axis=0) * thinned)
                    self._slots.ranges[showdowns.slots[0]] = ranges
                    self._slots.terms[showdowns.slots[0]] = three_way.factored(ranges).terms
                    yield

    def spectate(self) -> Iterator[None]:
        """Bring `ending_worths` up to date."""
        for endings in self.layout.endings:
            chances = np.maximum(self._order_weights(endings), 1e-300)
            chances /= chances.sum(axis=1, keepdims=True)
            self.order_chances[endings.nodes, : chances.shape[1]] = chances
            self.ending_worths[endings.nodes] = np.einsum("no,nos->ns", chances, endings.worths)
            yield

    def freeze(self) -> None:
        """Free the memory that only updates need."""
        del self._chances, self._slots

    def showdown_worths(self, showdowns: Showdowns) -> Floats:
        """`[ending, hand]`: the hero's mean worth."""
        if showdowns.payoffs:
            second, third = map(self._slots.take, showdowns.slots[1:])
            return three_way.mean_payoffs(showdowns.payoffs, second, third)
        if len(showdowns.rows) == 1:
            return showdowns.worths
        other = self.ranges.take(showdowns.rows[1], axis=0)
        other *= self.thinning(showdowns.nodes, showdowns.rows)
        win, tie, lose = showdowns.worths.T[:, :, None]
        worths: Floats = dots(other, _pot_shares()) * (win - lose)
        # For chips a tie is worth the mean of a win and a loss, which saves half of the work.
        tie_bonus = tie - (win + lose) / 2
        if (np.abs(tie_bonus) > 1e-12 * np.abs(win - lose)).any():
            worths += dots(other, _ties()) * tie_bonus
        worths /= chance_of_meeting(other)
        worths += lose
        return worths

    def fold_worths(self, folds: Folds) -> Floats:
        """`[fold, hand]`. A hand gets the mean of what the pairs of its two ranks would."""
        reach = np.ascontiguousarray(self.reach[:, POCKET_PAIRS]).take(folds.ending_views, axis=0)
        total = np.add.reduceat(reach, folds.starts)
        reach *= self.ending_worths[folds.endings, folds.seats, None]
        return dots(np.add.reduceat(reach, folds.starts) / (2 * total), RANK_COUNTS)

    def thinning(self, nodes: Indexes, known: Indexes) -> Floats:
        """`[node, hand]`: the effect of the cards of all seats but those with the `known` rows."""
        others = self._all_taken.take(nodes, axis=0) - np.add.reduce(
            self._taken.take(known, axis=0)
        )
        return thinning(others)

    def _watch(self, block: Block) -> None:
        ranges = self.ranges.take(block.watched, axis=0)
        ranges *= self.thinning(block.watched_nodes, block.known)
        chances = chance_of_meeting(ranges.reshape(-1, HANDS)).reshape(ranges.shape)
        out = self._chances[block.watched_views].reshape(ranges.shape)
        np.divide(chances, np.add.reduce(chances), out=out)

    def _order_weights(self, endings: Endings) -> Floats:
        if len(endings.rows) == 1:
            return np.ones((len(endings.nodes), 1))
        if len(endings.rows) == 3:
            return three_way.order_weights(*map(self._slots.take, endings.slots))
        first, second = self.ranges[endings.rows] * self.thinning(endings.nodes, endings.rows)
        weights: Floats = np.einsum("nh,noh->no", first * DEALT, two_way_results(second))
        return weights


def two_way_results(others: Floats) -> Floats:
    """`[range, order, hand]`: the chance of meeting the range and winning, tying or losing."""
    share, tie = dots(others, _pot_shares()), dots(others, _ties())
    results = np.stack([share - tie / 2, tie, chance_of_meeting(others) - share - tie / 2], axis=1)
    return np.maximum(results, 0)


def _whole(ranges: Floats) -> Floats:
    """Scaled to a chance of 1, so that the rarest range keeps its precision."""
    whole: Floats = ranges / dots(ranges, DEALT[None])
    return whole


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
