"""What the two players may hold, and how likely each pair of hands is."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from pyapp.arrays import Floats, Indexes
from pyapp.cards.deck import RANKS, Cards
from pyapp.cards.ranges import COMBINATIONS, Range, combination_name
from pyapp.cards.strength import mask_of, mask_strength

FEW_PAIRS = 1_000
"""Up to this many pairs of hands, a table of them all is quicker than sorting."""
LEAST_CHANCE = 1e-10
"""Ranges that meet less often than this are lost in the rounding of their running sums."""


@dataclass(frozen=True)
class Hands:
    """One player's hands, from the strongest on the first board."""

    keys: Indexes
    """Ranks, or indexes of hold'em combinations."""
    names: list[str]
    weights: Floats
    cards: Indexes
    """`[hand, card]`, or `[hand, 0]` for bare ranks."""

    def __len__(self) -> int:
        return len(self.keys)

    @property
    def is_omaha(self) -> bool:
        return bool(self.cards.shape[1] > 2)

    @property
    def is_sample(self) -> bool:
        return False

    def strengths(self, boards: Indexes) -> Indexes:
        return strengths_on(boards, self.cards) if self.cards.size else self.keys[None]


@dataclass(frozen=True)
class Matchup:
    hands: tuple[Hands, Hands]
    board: Cards = ()
    twins: float = 0.0
    """How likely both are to hold the same hand, against 1 for hands that share nothing."""

    def __reduce__(self) -> tuple[object, ...]:
        """Without `meetings`."""
        return Matchup, (self.hands, self.board, self.twins)

    @property
    def counts(self) -> tuple[int, int]:
        return len(self.hands[0]), len(self.hands[1])

    @property
    def hand_size(self) -> int:
        return int(self.hands[0].cards.shape[1])

    @property
    def is_omaha(self) -> bool:
        return self.hands[0].is_omaha

    @property
    def is_small(self) -> bool:
        return self.counts[0] * self.counts[1] <= FEW_PAIRS

    @property
    def can_meet(self) -> bool:
        if self.is_small or self.is_omaha:
            return bool(self.meetings.any())
        shares, held = np.zeros((2, len(COMBINATIONS))), np.zeros((2, 52))
        for player, hands in enumerate(self.hands):
            shares[player, hands.keys] = hands.weights / hands.weights.sum()
            held[player] = np.bincount(COMBINATIONS.ravel(), shares[player].repeat(2))
        return bool(1 - held[0] @ held[1] + shares[0] @ shares[1] > LEAST_CHANCE)

    @cached_property
    def meetings(self) -> Floats:
        """`[hand of player 0, hand of player 1]`: how likely the pair is, weights aside."""
        first, second = self.hands
        if not first.cards.size:
            return np.where(first.keys[:, None] == second.keys, self.twins, 1.0)
        apart: Floats = 1.0 * (mask_of(first.cards)[:, None] & mask_of(second.cards) == 0)
        return apart


def strengths_on(boards: Indexes, cards: Indexes) -> Indexes:
    """`[board, hand]`. A hand that shares a card with a board gets a meaningless one."""
    if cards.shape[1] > 2:
        from pyapp.cards.omaha import strength

        return strength.strengths_on(boards, cards).astype(np.intp, order="C")
    return mask_strength(mask_of(boards)[:, None] | mask_of(cards)).astype(np.intp)


def rank_hands(weights: Floats) -> Hands:
    ranks = np.flatnonzero(weights)[::-1]
    no_cards = np.empty((len(ranks), 0), dtype=np.intp)
    return Hands(ranks, [RANKS[rank] for rank in ranks], weights[ranks], no_cards)


def holdem_hands(weights: Range, board: Cards) -> Hands:
    """`weights` must be 0 wherever the board blocks."""
    keys = np.flatnonzero(weights)
    strengths = mask_strength(mask_of(COMBINATIONS[keys]) | mask_of(board))
    keys = keys[np.argsort(strengths, kind="stable")[::-1]]
    return Hands(keys, [*map(combination_name, keys.tolist())], weights[keys], COMBINATIONS[keys])
