"""Three hands show down, by the factorised table of their 13 orders."""

import numpy as np

from pyapp.arrays import Floats
from pyapp.cards import three_way
from pyapp.cards.removal import chance_of_meeting_both
from pyapp.games.preflop.endings.base import Endings, Values
from pyapp.games.preflop.rules import Rules
from pyapp.games.preflop.tree import Node

ROTATED = [
    [three_way.ORDERS.index(order[-hero:] + order[:-hero]) for order in three_way.ORDERS]
    for hero in range(3)
]
"""`[hero, order]`: where to find an order that lists that contender first."""


class ThreeWayShowdown(Endings):
    orders = three_way.ORDERS
    batch_size = 32
    cost = 3

    def __init__(self, nodes: list[Node], rules: Rules, worths: Floats) -> None:
        super().__init__(nodes, rules, worths)
        self._table = ThreeHands(self.own)

    @classmethod
    def covers(cls, ending: Node, rules: Rules) -> bool:
        return len(ending.contenders) == 3

    @classmethod
    def load_data(cls) -> object:
        return three_way.factors()

    def values(self, ranges: Floats) -> Values:
        return self._table.values(ranges)


class ThreeHands:
    """For the payoffs `[seat, ending, order]`."""

    def __init__(self, own: Floats) -> None:
        self._payoffs = [three_way.Payoffs.of(own[hero][:, ROTATED[hero]]) for hero in range(3)]

    def values(self, ranges: Floats) -> Values:
        # Scaled, so that the rarest ranges keep their precision.
        ranges /= ranges.sum(axis=2, keepdims=True)
        seats, worths = [three_way.factored(each) for each in ranges], np.empty_like(ranges)
        for hero in (2, 1, 0):
            second, third = seats[hero - 2], seats[hero - 1]
            deals = chance_of_meeting_both(second.ranges, third.ranges)
            worths[hero] = three_way.mean_payoffs(self._payoffs[hero], second, third, deals)
        return Values(worths, three_way.order_weights(seats[0], second, third, deals))
