"""Seats see a flop with chips behind: the exact check-down, and what the flop model adds to it.

Three seats get a part of what each pair with chips behind would gain alone, for the whole pot. So a
seat that is all-in keeps just its equity, and the two beside it gain only from each other. With
more seats the part is smaller, so that a seat's pairs together count as much as in a pot of three.
"""

from collections.abc import Container
from itertools import combinations
from typing import ClassVar

import numpy as np

from pyapp.arrays import Floats
from pyapp.games.preflop import flop_model
from pyapp.games.preflop.endings.base import GIVES_UP, Endings, Finish, Gains
from pyapp.games.preflop.endings.many_way import ManyWayShowdown
from pyapp.games.preflop.endings.three_way import ThreeWayShowdown
from pyapp.games.preflop.endings.two_way import TwoWayShowdown
from pyapp.games.preflop.rules import Rules
from pyapp.games.preflop.tree import Node
from pyapp.on_demand import read_data

THREE_WAY_MEAN = 0.57
"""The part of a pair's mean gain that counts in a pot of three."""
THREE_WAY_HAND = 0.58
"""The same, of each hand's difference from that mean."""
OUTCOMES = 6


class Flop(Endings):
    """After the showdown's results come those of `outcome_chips`, for each pair."""

    precedence = 1
    sizes: ClassVar[Container[int]]
    """How many contenders it may have."""
    mean_part: ClassVar[float] = 1
    hand_part: ClassVar[float] = 1

    def __init__(self, nodes: list[Node], rules: Rules, worths: Floats) -> None:
        shown = worths.shape[1] - OUTCOMES * len(_pairs(nodes[0]))
        super().__init__(nodes, rules, worths[:, :shown])
        pots = [(at, node, pair) for at, node in enumerate(nodes) for pair in _pairs(node)]
        self._endings = np.array([at for at, _, _ in pots])
        self._players = np.array([[*map(node.contenders.index, pair)] for _, node, pair in pots]).T
        """`[player, pot]`: which contender it is."""
        self._seats = self.seats[self._players, self._endings]
        self._depths = np.array([_depth(node, pair) for _, node, pair in pots])
        outcomes, each = worths[:, shown:].reshape(len(pots), OUTCOMES, -1), np.arange(len(pots))
        self._outcomes = outcomes[each, :, self._seats].transpose(1, 0, 2)
        # With prizes, what a pair loses goes to the seats that an all-in between them would move.
        moved = np.abs(outcomes[:, 4:].sum(axis=1) - outcomes[:, :2].sum(axis=1))
        moved[each, self._seats] = 0
        moved *= moved > 1e-9 * np.abs(outcomes).max(axis=(1, 2))[:, None]
        self._spectators = moved / (moved.sum(axis=1, keepdims=True) + 1e-300)

    @classmethod
    def covers(cls, ending: Node, rules: Rules) -> bool:
        is_played = rules.realisation is None and len(ending.contenders) in cls.sizes
        return is_played and bool(_pairs(ending))

    @classmethod
    def load_data(cls) -> object:
        return super().load_data(), read_data(flop_model.DATA)

    @classmethod
    def finishes(cls, ending: Node, rules: Rules) -> list[Finish]:
        state, finishes = ending.state, super().finishes(ending, rules)
        for pair in _pairs(ending):
            lost = flop_model.outcome_chips(np.array(_depth(ending, pair)))[::2] * -state.pot
            for more in lost.tolist():
                bets = tuple(bet + more * (seat in pair) for seat, bet in enumerate(state.bets))
                for winner in reversed(pair):
                    strengths = [GIVES_UP] * state.table.seats
                    strengths[winner] = 0
                    finishes.append(Finish(len(finishes), 1, state._replace(bets=bets), strengths))
        return finishes

    def gains(self, ranges: Floats) -> Gains:
        pairs = ranges[self._players, self._endings]
        own = flop_model.flop_gains(pairs, self._depths, self._outcomes)
        means = np.vecdot(own, flop_model.shares_of_hands(pairs))
        own = self.hand_part * own + (self.mean_part - self.hand_part) * means[..., None]
        means *= self.mean_part
        by_seat = self._spectators * -means.sum(axis=0)[:, None]
        by_seat[np.arange(len(by_seat)), self._seats] = means
        worths, count = np.zeros_like(ranges), len(self._endings) // len(self.nodes)
        for pair in range(count):
            worths[self._players[:, pair::count], self._endings[pair::count]] += own[:, pair::count]
        return Gains(worths, by_seat.reshape(len(self.nodes), count, -1).sum(axis=1))


class TwoWayFlop(Flop, TwoWayShowdown):
    sizes = (2,)


class ThreeWayFlop(Flop, ThreeWayShowdown):
    sizes = (3,)
    mean_part, hand_part = THREE_WAY_MEAN, THREE_WAY_HAND


class ManyWayFlop(Flop, ManyWayShowdown):
    sizes = range(4, 11)
    mean_part, hand_part = THREE_WAY_MEAN, THREE_WAY_HAND

    def gains(self, ranges: Floats) -> Gains:
        worths, means = super().gains(ranges)
        part = 2 / (len(ranges) - 1)
        return Gains(part * worths, part * means)


def _pairs(ending: Node) -> list[tuple[int, int]]:
    """The contenders with chips behind, two at a time, with the one out of position first."""
    table = ending.state.table
    seats = [seat for seat in ending.contenders if ending.state.behind[seat] > 0]
    seats.sort(key=lambda seat: (seat - table.button - 1) % table.seats)
    return [*combinations(seats, 2)]


def _depth(ending: Node, pair: tuple[int, int]) -> float:
    return min(ending.state.behind[seat] for seat in pair) / ending.state.pot
