"""Sums over deals, from which every figure follows. Their size does not depend on the deals."""

from typing import NamedTuple

import numpy as np

from pyapp.arrays import Floats, Indexes
from pyapp.cards.equity.matchup import Matchup
from pyapp.cards.omaha.strength import omaha_strengths
from pyapp.cards.ranges import COMBINATIONS
from pyapp.cards.strength import CATEGORY_SHIFT, Category, Masks, cards_in, mask_strength


class Deals(NamedTuple):
    hands: Masks
    """`[player, deal]`."""
    boards: Masks
    weights: Floats


class Tally:
    """Each array sums the deals' weights, times the share of the pot where it says so."""

    def __init__(self, matchup: Matchup) -> None:
        players = matchup.players
        self.matchup = matchup
        self.deals = 0
        self.by_winners = np.zeros(1 << players)
        """By the set of players who share the pot, with a bit for each."""
        self.squares_by_winners = np.zeros(1 << players)
        """Of the weights, for a simulation's errors."""
        self.by_category = np.zeros((players, len(Category)))
        self.by_card = np.zeros((52, 1 << players))
        """By a card that comes after the flop, and the winners."""
        self.by_hand = np.zeros((players, len(COMBINATIONS)))
        self.shares_by_hand = np.zeros((players, len(COMBINATIONS)))
        """These two are kept for hold'em ranges."""
        self.is_winner: Indexes = np.arange(1 << players) >> np.arange(players)[:, None] & 1
        self.pot_shares: Floats = self.is_winner / np.maximum(self.is_winner.sum(axis=0), 1)
        """These two are `[player, winners]`."""

    def add(self, deals: Deals) -> None:
        matchup, (hands, boards, weights) = self.matchup, deals
        if matchup.hand_size == 2:
            strengths = mask_strength(hands | boards)
        else:
            strengths = omaha_strengths(hands, matchup.hand_size, boards)
        best, winners = strengths.max(axis=0), np.zeros(len(boards), dtype=np.intp)
        for player, own in enumerate(strengths):
            winners |= (own == best).astype(np.intp) << player
            self.by_category[player] += np.bincount(own >> CATEGORY_SHIFT, weights, len(Category))
        sets = len(self.by_winners)
        self.deals += len(boards)
        self.by_winners += np.bincount(winners, weights, sets)
        self.squares_by_winners += np.bincount(winners, weights * weights, sets)
        if matchup.board:
            for cards in cards_in(boards ^ matchup.board_mask, matchup.to_come):
                self.by_card += np.bincount(cards * sets + winners, weights, 52 * sets).reshape(
                    52, -1
                )
        for player in range(matchup.players):
            if matchup.hand_size == 2 and matchup.size_of(player) > 1:
                held, shares = combinations_in(hands[player]), self.pot_shares[player].take(winners)
                self.by_hand[player] += np.bincount(held, weights, len(COMBINATIONS))
                self.shares_by_hand[player] += np.bincount(
                    held, weights * shares, len(COMBINATIONS)
                )

    @property
    def chances(self) -> Floats:
        """`[winners]`."""
        chances: Floats = self.by_winners / self.by_winners.sum()
        return chances

    @property
    def equities(self) -> Floats:
        equities: Floats = self.pot_shares @ self.chances
        return equities

    @property
    def wins(self) -> Floats:
        return self.chances.take(1 << np.arange(self.matchup.players))

    @property
    def ties(self) -> Floats:
        """The chance of sharing the pot."""
        ties: Floats = (self.is_winner * (self.pot_shares < 1)) @ self.chances
        return ties

    @property
    def errors(self) -> Floats:
        """The standard error of each equity, if the deals were drawn at random."""
        spread = (self.pot_shares - self.equities[:, None]) ** 2 @ self.squares_by_winners
        # A result that has not come up yet may still be worth a deal in so many.
        errors: Floats = np.maximum(
            np.sqrt(spread) / self.by_winners.sum(), 0.5 / max(self.deals, 1)
        )
        return errors

    def equities_by_card(self) -> Floats:
        """`[player, card]`, and NaN for a card that cannot come."""
        return ratio(self.pot_shares @ self.by_card.T, self.by_card.sum(axis=1))


def combinations_in(masks: Masks) -> Indexes:
    first, second = cards_in(masks, 2)
    high, low = np.maximum(first, second), np.minimum(first, second)
    combinations: Indexes = (high * (high - 1) >> 1) + low
    return combinations


def ratio(sums: Floats, weights: Floats) -> Floats:
    """NaN where there is no weight, or only what rounding leaves of one."""
    return sums / np.where(weights > 1e-12 * weights.max(), weights, np.nan)
