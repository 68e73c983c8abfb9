"""Two hands show down, by the exact table of every matchup."""

from functools import cache

import numpy as np

from pyapp.arrays import Floats, dots
from pyapp.cards.preflop import matchups
from pyapp.cards.removal import DEALT, chance_of_meeting
from pyapp.games.preflop.endings.base import Endings, Values
from pyapp.games.preflop.rules import Rules
from pyapp.games.preflop.tree import Node


class TwoWayShowdown(Endings):
    """worth = lose + share of the pot * (win - lose) + chance of a tie * its bonus"""

    orders = ((1, 0), (0, 0), (0, 1))
    has_quick_part = True

    def __init__(self, nodes: list[Node], rules: Rules, worths: Floats) -> None:
        super().__init__(nodes, rules, worths)
        win, tie, self._lose = np.stack([self.own[0].T, self.own[1].T[::-1]], axis=1)[..., None]
        self._swing, self._tie_bonus = win - self._lose, tie - (win + self._lose) / 2
        self._ties_matter = (np.abs(self._tie_bonus[1]) > 1e-12 * np.abs(self._swing[1])).any()
        odd = np.abs(2 * worths[:, 1] - worths[:, 0] - worths[:, 2])
        self._is_tie_a_half = (odd <= 1e-12 * np.abs(worths).max()).all()
        """For every seat. Then the solver needs no ties, and only a report does."""

    @classmethod
    def covers(cls, ending: Node, rules: Rules) -> bool:
        return len(ending.contenders) == 2

    def values(self, ranges: Floats) -> Values:
        return self._values(ranges, is_whole=True)

    def slow_values(self, ranges: Floats) -> Values:
        return self._values(ranges, is_whole=False)

    def quick_worths(self, hero: int, others: Floats) -> Floats:
        shares = dots(others[0], _pot_shares()) / chance_of_meeting(others[0])
        worths: Floats = shares * self._swing[hero]
        return worths

    def _values(self, ranges: Floats, is_whole: bool) -> Values:
        """The first contender comes last, and its wins and ties give the weights."""
        worths, ties = np.zeros_like(ranges), np.zeros_like(ranges[0])
        for hero in (1, 0):
            other, own = ranges[1 - hero], worths[hero]
            if self._ties_matter if hero else (is_whole or not self._is_tie_a_half):
                ties = dots(other, _ties())
                own += ties * self._tie_bonus[hero]
            if not hero or is_whole:
                shares = dots(other, _pot_shares())
            if is_whole:
                own += shares * self._swing[hero]
            own /= (met := chance_of_meeting(other))
            own += self._lose[hero]
        wins = shares - ties / 2
        results = np.stack([wins, ties, met - wins - ties], axis=1)
        return Values(worths, np.einsum("nh,noh->no", ranges[0] * DEALT, results))


@cache
def _pot_shares() -> Floats:
    return matchups().equity * matchups().meetings


@cache
def _ties() -> Floats:
    return matchups().tie * matchups().meetings
