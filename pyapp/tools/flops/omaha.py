"""Two Omaha ranges before the flop is dealt. Hold'em never loads this."""

import numpy as np

from pyapp.cards.deck import Cards
from pyapp.cards.equity.matchup import one_mask
from pyapp.cards.omaha.sample import some_pairs
from pyapp.cards.strength import cards_in
from pyapp.core.inputs import Inputs
from pyapp.games.postflop.hands import Matchup
from pyapp.steps import Steps
from pyapp.tools.postflop import omaha

MOST_PAIRS = 100_000


class OmahaRanges:
    """Wide ranges weigh the flops by some of their pairs of hands."""

    def __init__(self, inputs: Inputs, ranges: omaha.Ranges) -> None:
        self._inputs, self._ranges, (first, second) = inputs, ranges, ranges.hands
        pairs = some_pairs((first, second), (np.ones(len(first)), np.ones(len(second))), MOST_PAIRS)
        self._dealt = first[pairs.first] | second[pairs.second]
        self.held = np.bincount(cards_in(self._dealt, 2 * ranges.size).ravel(), minlength=52)
        self.favours_suits = any(own.names_suits for own in ranges.typed)

    def deals(self, board: Cards) -> float:
        return np.count_nonzero(self._dealt & one_mask(board) == 0) / max(len(self._dealt), 1)

    def matchup(self, board: Cards) -> Steps[Matchup]:
        live = omaha.live_hands(self._ranges, board)
        hands = yield from omaha.sampled(self._inputs, self._ranges.size, live, board)
        return Matchup(hands, board)


def read_omaha_ranges(inputs: Inputs) -> Steps[OmahaRanges]:
    return OmahaRanges(inputs, (yield from omaha.read_ranges(inputs)))
