"""Both ranges before the flop is dealt."""

from typing import Protocol

import numpy as np

from pyapp.cards.deck import Cards
from pyapp.cards.ranges import CLASS_OF, COMBINATIONS, blocked_by, by_class
from pyapp.core.inputs import Inputs
from pyapp.games.postflop.hands import Matchup, holdem_hands
from pyapp.steps import Steps
from pyapp.tools.postflop.fields import IP, OOP, read_weights


class Ranges(Protocol):
    held: np.ndarray
    """`[card]`: in proportion to how many hands have it."""
    favours_suits: bool

    def deals(self, board: Cards) -> float:
        """The share of pairs of hands that can be dealt with each other and with this board."""

    def matchup(self, board: Cards) -> Steps[Matchup]: ...


class HoldemRanges:
    def __init__(self, inputs: Inputs) -> None:
        self._ranges = ranges = read_weights(inputs, OOP), read_weights(inputs, IP)
        self.held = np.bincount(COMBINATIONS.ravel(), np.sign(ranges).sum(axis=0).repeat(2), 52)
        self.favours_suits = not all(
            np.allclose(own, by_class(own)[CLASS_OF], atol=0) for own in ranges
        )

    def deals(self, board: Cards) -> float:
        first, second = (own / own.sum() * ~blocked_by(board) for own in self._ranges)
        held = [np.bincount(COMBINATIONS.ravel(), own.repeat(2), 52) for own in (first, second)]
        return float(first.sum() * second.sum() - held[0] @ held[1] + first @ second)

    def matchup(self, board: Cards) -> Steps[Matchup]:
        yield from ()
        first, second = (holdem_hands(own * ~blocked_by(board), board) for own in self._ranges)
        return Matchup((first, second), board)
