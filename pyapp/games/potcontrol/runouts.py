"""What the cards to come can do, from counted outs or from real cards.

Betting depends on a card only through the showdown odds that it leaves, so the next cards are
grouped by those odds.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from pyapp.arrays import Floats, Indexes
from pyapp.cards.deck import Cards, cards_left
from pyapp.cards.strength import board_strength
from pyapp.steps import Steps


class Tally(NamedTuple):
    """The ways that the hand can be dealt out, by how they end for the made hand."""

    wins: int
    ties: int
    losses: int

    @property
    def odds(self) -> Floats:
        return np.array(self, dtype=np.float64) / sum(self)

    @property
    def equity(self) -> float:
        return (self.wins + self.ties / 2) / sum(self)


@dataclass(frozen=True)
class Kind:
    """Next cards that leave the same odds. Counted outs have no `cards`."""

    size: int
    tally: Tally
    cards: Cards = ()


@dataclass(frozen=True)
class Runouts:
    cards_to_come: int
    kinds: tuple[Kind, ...]
    """The made hand's worst first."""
    outs: int
    """How many next cards put the draw ahead."""

    @cached_property
    def chances(self) -> Floats:
        return np.array([kind.size for kind in self.kinds], dtype=np.float64) / self.unseen

    @cached_property
    def equities(self) -> Floats:
        return np.array([kind.tally.equity for kind in self.kinds])

    @property
    def unseen(self) -> int:
        return sum(kind.size for kind in self.kinds)

    @property
    def tally(self) -> Tally:
        """Over all the cards to come, in the order dealt."""
        return Tally(*(sum(kind.size * kind.tally[end] for kind in self.kinds) for end in range(3)))


@dataclass(frozen=True)
class Deal:
    """Two hold'em or Omaha hands, and a flop or turn."""

    made: Cards
    draw: Cards
    board: Cards

    def lead(self, *cards: Indexes) -> Floats:
        """1 where the made hand is ahead with these further cards, 0 if level, -1 if behind."""
        boards = np.stack(np.broadcast_arrays(*self.board, *cards), axis=-1)
        ahead = board_strength(self.made, boards) - board_strength(self.draw, boards)
        return np.array(np.sign(ahead), dtype=np.float64)


def counted_runouts(outs: int, unseen: int, cards_to_come: int) -> Runouts:
    """The draw wins if any card to come is an out.

    >>> counted_runouts(15, 45, 2).tally
    Tally(wins=870, ties=0, losses=1110)
    """
    blanks = unseen - outs
    if cards_to_come == 1:
        hit, miss = Tally(0, 0, 1), Tally(1, 0, 0)
    else:
        hit, miss = Tally(0, 0, unseen - 1), Tally(blanks - 1, 0, outs)
    kinds = (Kind(outs, hit), Kind(blanks, miss))
    return Runouts(cards_to_come, tuple(kind for kind in kinds if kind.size), outs)


def dealt_runouts(deal: Deal) -> Steps[Runouts]:
    left = cards_left(deal.made + deal.draw + deal.board)
    after_one = deal.lead(left)
    if len(deal.board) == 4:
        ends = after_one[:, None]
    else:
        ends = np.full((len(left), len(left)), np.nan)
        turns, rivers = np.triu_indices(len(left), 1)
        batch = len(turns) if len(deal.made) == 2 else 200
        for start in range(0, len(turns), batch):
            yield start / len(turns)
            turn, river = turns[start : start + batch], rivers[start : start + batch]
            ends[turn, river] = ends[river, turn] = deal.lead(left[turn], left[river])

    counts = np.stack([(ends == end).sum(axis=1) for end in (1, 0, -1)], axis=1)
    groups: dict[Tally, list[int]] = {}
    for card, row in zip(left.tolist(), counts.tolist(), strict=True):
        groups.setdefault(Tally(*row), []).insert(0, card)
    kinds = [Kind(len(cards), tally, tuple(cards)) for tally, cards in groups.items()]
    kinds.sort(key=lambda kind: kind.tally.equity)
    return Runouts(5 - len(deal.board), tuple(kinds), int((after_one < 0).sum()))
