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
from typing import NamedTuple

import numpy as np

from pyapp.arrays import Floats, Indexes, dots
from pyapp.cards import three_way
from pyapp.cards.preflop import HANDS, matchups
from pyapp.cards.removal import (
    DEALT,
    RANKS,
    cards_taken,
    chance_of_meeting,
    chance_of_meeting_both,
    holding,
    over_cards,
    thinning,
)
from pyapp.games.preflop.layout import Block, Endings, Folds, Layout, Showdowns, Turn

TREMBLE = 1e-10
"""Every action is believed to be taken this often, so that every node has ranges to answer."""


class Mistakes(NamedTuple):
    """What the seats make of an action that the strategy rarely or never takes."""

    likely: Floats
    """`[row, hand]`: how likely each hand is to take it by mistake, all above zero."""
    least: Floats
    """`[row]`: a range with a smaller frequency is filled up to this one with mistakes."""

    @classmethod
    def unexpected(cls, rows: int) -> "Mistakes":
        return cls(np.ones((rows, HANDS)), np.zeros(rows))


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
        self._bunching = layout.game.tree.rules.bunching
        self._chances = np.ones((layout.view_count, HANDS))
        self._taken = np.zeros((layout.height, RANKS))
        self._all_taken = np.zeros((nodes, RANKS))
        self._kept = layout.fixed_worths.repeat(HANDS, axis=1)
        """`[place, hand]`: the worths of the leaves that only `refresh` changes."""

    def follow(self, shares: Floats, mistakes: Mistakes, turns: list[Turn]) -> Iterator[None]:
        """Take these turns to be played by `shares[row, hand]`."""
        for turn in turns:
            for block in turn.blocks:
                self._believe(block, shares, mistakes)
                yield
            self._taken[turn.rows] = cards_taken(self.ranges[turn.rows])
        self._taken[self.layout.silent_rows] = 0
        self._all_taken = np.add.reduce(self._taken.take(self.layout.last_rows.T, axis=0))
        self._all_taken += self.layout.taken_before
        for turn in turns:
            for block in turn.blocks:
                self._watch(block)
                yield
        if len(silent := self.layout.silent_views):
            self._chances[silent] = dots(self._chances[silent], DEALT[None])
        for views, above in self.layout.levels:
            self.reach[views] = self.reach.take(above, axis=0) * self._chances.take(views, axis=0)

    def refresh(self) -> Iterator[None]:
        """Bring up to date the spectator's figures, and the worths that change slowly."""
        for endings in self.layout.endings:
            ranges = self.shown(endings.nodes, endings.rows)
            if len(ranges) == 3:
                weights = self._three_way(endings, ranges)
            elif len(ranges) == 2:
                weights = self._two_way(endings, ranges)
            else:
                weights = np.ones((len(endings.nodes), 1))
            chances = np.maximum(weights, 1e-300)
            chances /= chances.sum(axis=1, keepdims=True)
            self.order_chances[endings.nodes, : chances.shape[1]] = chances
            self.ending_worths[endings.nodes] = np.einsum("no,nos->ns", chances, endings.worths)
            yield
        reach = self._spectators_reach()
        for turn in self.layout.turns:
            for folds in turn.folds:
                self._kept[folds.places] = self._fold_worths(folds, reach)
            yield

    def add_endings(self, turn: Turn, values: Floats) -> Iterator[None]:
        """Set the turn's rows to reach times worth, summed over what ends the seat's hand next."""
        values[turn.rows] = 0
        for leaves in turn.leaves:
            worths = self._kept.take(leaves.places, axis=0)
            if leaves.showdowns:
                worths += self._pot_shares(leaves.showdowns) * leaves.showdowns.swing
            worths *= self.reach.take(leaves.views, axis=0)
            leaves.to_hero.add(values, worths)
            yield

    def shown(self, endings: Indexes, rows: Indexes, first: int = 0) -> Floats:
        """`[contender, ending, hand]`: the ranges in showdowns, from the `first` of `rows` on."""
        ranges, thinned = self.ranges.take(rows[first:], axis=0), self._thinning(endings, rows)
        is_opener = self._bunching or (rows[first:] < self.layout.turns[0].rows.stop)[..., None]
        np.multiply(ranges, thinned, out=ranges, where=is_opener)
        return ranges

    def _thinning(self, nodes: Indexes, known: Indexes) -> Floats:
        """`[node, hand]`: the effect of the cards of all seats but those with the `known` rows."""
        if len(known) == self.layout.game.tree.table.seats:
            return np.ones((1, 1))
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
        for hero in (2, 1, 0):
            second, third = seats[hero - 2], seats[hero - 1]
            deals = chance_of_meeting_both(second.ranges, third.ranges)
            worths = three_way.mean_payoffs(endings.payoffs[hero], second, third, deals)
            self._kept[endings.places[hero]] = worths
        return three_way.order_weights(seats[0], second, third, deals)

    def _two_way(self, endings: Endings, ranges: Floats) -> Floats:
        """Keeps each contender's worths, and returns the weight of each order.

        Where `add_endings` adds the share of the pot afresh, it is left out here.
        """
        for hero in (1, 0):
            other, (win, tie, lose) = ranges[1 - hero], endings.own[hero].T[:, :, None]
            if hero:
                win, lose = lose, win
            met, worths = chance_of_meeting(other), np.zeros_like(other)
            tie_bonus = tie - (win + lose) / 2
            if not hero or (np.abs(tie_bonus) > 1e-12 * np.abs(win - lose)).any():
                ties = dots(other, _ties())
                worths += ties * tie_bonus
            if not hero or endings.is_rare:
                shares = dots(other, _pot_shares())
                worths += shares * ((win - lose) * endings.is_rare)
            self._kept[endings.places[hero]] = worths / met + lose
        results = _results(met, shares, ties)
        weights: Floats = np.einsum("nh,noh->no", ranges[0] * DEALT, results)
        return weights

    def _pot_shares(self, showdowns: Showdowns) -> Floats:
        """`[ending, hand]`: the hero's mean share of the pot."""
        (other,) = self.shown(showdowns.nodes, showdowns.rows, first=1)
        return dots(other, _pot_shares()) / chance_of_meeting(other)

    def _spectators_reach(self) -> Floats:
        """`[node, column]`: for a seat that holds a card of each rank, any cards, and no cards."""
        outsiders = self.layout.outsiders
        reach = dots(self._chances, DEALT[None]).ravel()
        for views, above in self.layout.levels:
            reach[views] *= reach[above]
        by_card = holding(self.reach.take(outsiders, axis=0))
        return np.column_stack([by_card, by_card.sum(axis=1), reach[outsiders]])

    def _fold_worths(self, folds: Folds, spectators_reach: Floats) -> Floats:
        """`[fold, hand]`. Each of a hand's two cards moves its worth as it would alone."""
        reach = spectators_reach.take(folds.endings, axis=0)
        total = np.add.reduceat(reach, folds.starts)
        reach *= self.ending_worths[folds.endings, folds.seats, None]
        worths = np.add.reduceat(reach, folds.starts) / total
        by_card, any_cards, no_cards = worths[:, :RANKS], worths[:, -2:-1], worths[:, -1:]
        return no_cards + over_cards(by_card - any_cards) if self._bunching else no_cards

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
        ranges = self.ranges.take(block.watched, axis=0)
        is_thinned = self._bunching or (block.known[1] == 0)[:, None]
        thinned = self._thinning(block.watched_nodes, block.known)
        np.multiply(ranges, thinned, out=ranges, where=is_thinned)
        chances = chance_of_meeting(ranges.reshape(-1, HANDS)).reshape(ranges.shape)
        out = self._chances[block.watched_views].reshape(ranges.shape)
        np.divide(chances, np.add.reduce(chances), out=out)


def two_way_results(others: Floats) -> Floats:
    """`[range, order, hand]`: the chance of meeting the range and winning, tying or losing."""
    return _results(chance_of_meeting(others), dots(others, _pot_shares()), dots(others, _ties()))


def _size(ranges: Floats) -> Floats:
    """The share of all hands in each range, with the last axis kept."""
    sizes: Floats = np.einsum("...h,h->...", ranges, DEALT)[..., None]
    return sizes


def _results(met: Floats, shares: Floats, ties: Floats) -> Floats:
    wins = shares - ties / 2
    return np.stack([wins, ties, met - wins - ties], axis=1)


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
