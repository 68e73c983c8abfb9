"""The players' ranges and the known cards, as masks of cards."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import comb

import numpy as np

from pyapp.arrays import Floats
from pyapp.cards.deck import Card, Cards, cards_left
from pyapp.cards.ranges import COMBINATIONS, Range
from pyapp.cards.strength import Masks, mask_of

MOST_PARTIAL_DEALS = 200_000


@dataclass(frozen=True)
class Hands:
    """What one player may hold."""

    masks: Masks
    weights: Floats

    def __len__(self) -> int:
        return len(self.masks)

    def without(self, cards: np.uint64) -> "Hands":
        is_live = self.masks & cards == 0
        return Hands(self.masks[is_live], self.weights[is_live])


def holdem_hands(weights: Range) -> Hands:
    return Hands(mask_of(COMBINATIONS[weights > 0]), weights[weights > 0])


@dataclass(frozen=True)
class Matchup:
    ranges: Sequence[Hands | None]
    """Without the board and the dead cards. None is any hand, dealt from what the others leave."""
    hand_size: int
    board: Cards = ()
    dead: Cards = ()

    @property
    def players(self) -> int:
        return len(self.ranges)

    @property
    def to_come(self) -> int:
        return 5 - len(self.board)

    @cached_property
    def board_mask(self) -> np.uint64:
        return one_mask(self.board)

    @cached_property
    def known_mask(self) -> np.uint64:
        return one_mask(self.board + self.dead)

    @property
    def unseen(self) -> int:
        return 52 - len(self.board) - len(self.dead)

    def size_of(self, player: int) -> int:
        hands = self.ranges[player]
        return comb(self.unseen, self.hand_size) if hands is None else len(hands)

    def hands_of(self, player: int) -> Hands:
        if (hands := self.ranges[player]) is not None:
            return hands
        masks = subsets(cards_left(self.board + self.dead).tolist(), self.hand_size)
        return Hands(masks, np.ones(len(masks)))


def one_mask(cards: Iterable[Card]) -> np.uint64:
    return np.uint64(mask_of(np.array([*cards], dtype=np.intp)[:, None]).sum())


def subsets(cards: Sequence[Card], size: int) -> Masks:
    """Every way to choose this many. Those from the first `n` cards come first, for every `n`."""
    bits, chosen = mask_of(np.array(cards, dtype=np.intp)[:, None]), np.zeros(1, dtype=np.uint64)
    for held in range(size):
        parts = [chosen[: comb(index, held)] | bit for index, bit in enumerate(bits)]
        chosen = np.concatenate([chosen[:0], *parts])
    return chosen


def clashing_players(matchup: Matchup) -> list[int]:
    """Some players whose ranges cannot be dealt together, or none if a deal is found.

    Each round keeps only so many partial deals, so very tight ranges can be reported wrongly. Those
    could not be simulated either.
    """
    listed = [(player, hands) for player, hands in enumerate(matchup.ranges) if hands is not None]
    listed.sort(key=lambda pair: len(pair[1]))
    taken = np.zeros(1, dtype=np.uint64)
    for count, (_, hands) in enumerate(listed, 1):
        masks = _spread(hands.masks, MOST_PARTIAL_DEALS // min(len(taken), 100))
        taken = _spread(taken, MOST_PARTIAL_DEALS // len(masks))[:, None]
        taken = _distinct(_spread((taken | masks)[taken & masks == 0], MOST_PARTIAL_DEALS // 10))
        if not len(taken):
            return sorted(player for player, _ in listed[:count])
    return []


def _distinct(masks: Masks) -> Masks:
    """`np.unique` needs `numpy.ma`, which the page does not load."""
    return np.array(sorted(set(masks.tolist())), dtype=np.uint64)


def _spread(masks: Masks, most: int) -> Masks:
    """At most this many, from all over. A prime stride avoids falling in step with the suits."""
    if len(masks) <= most:
        return masks
    return masks[(np.arange(most, dtype=np.int64) * 1_000_003 % len(masks)).astype(np.intp)]
