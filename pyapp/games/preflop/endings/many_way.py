"""Four or more hands show down, valued by dealing their ranges. So do three narrow ranges in a
played or locked line, where the table of three is least accurate.

While the solver iterates, each valuing has a few new deals, whose noise averages out. The strategy
that it ends with is valued with many.
"""

from collections.abc import Generator, Iterator
from functools import cached_property
from typing import ClassVar

import numpy as np

from pyapp.arrays import Flags, Floats
from pyapp.cards import three_way
from pyapp.cards.dealing import Dealer, results_of, strengths_in
from pyapp.cards.preflop import HANDS
from pyapp.cards.removal import DEALT, cards_taken, thinning
from pyapp.games.preflop.endings.base import Endings, Values
from pyapp.games.preflop.endings.three_way import ThreeHands, ThreeWayShowdown
from pyapp.games.preflop.rules import USUAL_IN_POT, Rules
from pyapp.games.preflop.tree import Node
from pyapp.steps import finish

FINAL_DEALS, ROUGH_DEALS, FEWEST_DEALS = 120_000, 2_000, 150
"""For one seat's hands at one ending."""
IN_FULL = 1.5
"""More endings of one size than this share their deals."""
LEAST_SHARE_IF_FOLLOWED, LEAST_SHARE, LEAST_ROUGH_SHARE = 0.4, 1 / 30, 1 / 2
SHARE_IF_MINOR = 1 / 8
"""Where the flop model's error is far larger, or only a small pot is dealt for."""
FEW_ENDINGS = 8
"""Of more, those outside the followed lines are dealt again ever more rarely."""
NARROW = 0.1
"""A share of all hands: the geometric mean of two ranges' widths."""


class ManyWayShowdown(Endings):
    batch_size = 256
    cost = 10
    is_dealt = True
    most_share: ClassVar[float] = 1
    """Of the usual deals."""

    def __init__(self, nodes: list[Node], rules: Rules, worths: Floats) -> None:
        super().__init__(nodes, rules, worths)
        self._places = np.array([*map(_by_chips, nodes)])
        """`[ending, seat as the dealer lists them]`: which contender it is."""
        self._series = 0
        results = 3 ** (len(self.seats) - 1)
        self._dealt = Values(np.zeros((*self.seats.shape, HANDS)), np.zeros((len(nodes), results)))

    @classmethod
    def covers(cls, ending: Node, rules: Rules) -> bool:
        return len(ending.contenders) > 3

    @classmethod
    def orders_at(cls, ending: Node) -> list[tuple[int, ...]]:
        places = np.argsort(_by_chips(ending))
        return [*map(tuple, np.array(strengths_in(len(places)))[:, places].tolist())]

    def values(self, ranges: Floats) -> Values:
        return finish(self.dealt_values(ranges, is_final=True))

    def chances(self, ranges: Floats) -> Floats:
        return np.array([self._chances_at(ranges, at) for at in range(len(self.nodes))])

    def dealt_values(self, ranges: Floats, is_final: bool) -> Generator[None, None, Values]:
        self._series += 1
        for at, node in enumerate(self.nodes):
            is_usual = node.is_followed or len(self.nodes) <= FEW_ENDINGS
            # A tree that plays flops is valued twice as often.
            is_due = is_usual and (self.rules.opens == () or self._series % 2 == 0)
            if is_final or is_due or self._series.bit_count() == 1:
                yield from self._deal(ranges, at, self.own[:, at], is_final)
        return Values(self._dealt.worths.copy(), self._dealt.weights)

    def _chances_at(self, ranges: Floats, at: int) -> Floats:
        dealer = Dealer(ranges[self._places[at], at])
        return finish(dealer.chances(int(FINAL_DEALS / 2 * self._shares[at])))

    def _deal(self, ranges: Floats, at: int, payoffs: Floats, is_final: bool) -> Iterator[None]:
        """Renew one ending's part of `_dealt`, from `payoffs[contender, result]`.

        A seat's worth counts as often as later seats come in, and gets that part of the deals,
        or less if only part of its worth is dealt for.
        """
        node, share, places = self.nodes[at], self._shares[at], self._places[at]
        deals = FINAL_DEALS * share if is_final else ROUGH_DEALS * max(share, LEAST_ROUGH_SHARE)
        dealer = Dealer(ranges[places, at], 0 if is_final else self._series)
        widths = np.minimum(ranges[:, at] @ DEALT, 1)
        is_thorough = is_final or self._series.bit_count() == 1
        for place, hero in enumerate(places.tolist()):
            at_stake = np.ptp(payoffs[hero]) / (np.ptp(self.own[hero, at]) or 1)
            needed = int(deals * widths[_later(node, hero)].prod() * min(at_stake, 1))
            if node.contenders[hero] in node.entered and (is_thorough or needed > FEWEST_DEALS):
                means = dealer.mean_payoffs(place, payoffs[hero], max(needed, FEWEST_DEALS))
                self._dealt.worths[hero, at] = yield from means
        if is_thorough:
            chances = dealer.chances(max(int(deals / 8), FEWEST_DEALS))
            self._dealt.weights[at] = yield from chances
        self.is_rough |= not is_final

    @cached_property
    def _shares(self) -> list[float]:
        """`[ending]`: of the usual deals."""
        followed = sum(node.is_followed for node in self.nodes)
        shares = (
            max(IN_FULL / followed, LEAST_SHARE_IF_FOLLOWED)
            if node.is_followed
            else max(IN_FULL / len(self.nodes), LEAST_SHARE)
            for node in self.nodes
        )
        return [
            min(share, SHARE_IF_MINOR if node.sees_flop else self.most_share)
            for node, share in zip(self.nodes, shares, strict=True)
        ]


class PricedIn(ManyWayShowdown):
    """A fourth seat has called at a low price, so the main pot is small, and such endings many.

    The table of three values the largest stacks as if the shortest always lost. Only what it wins
    is dealt, and a few times are enough for that.
    """

    precedence = 1
    cost = ThreeWayShowdown.cost
    most_share = SHARE_IF_MINOR
    settled_at: ClassVar = (6, 24)
    """The valuings that deal in full, the first of them once the ranges have nearly settled."""

    def __init__(self, nodes: list[Node], rules: Rules, worths: Floats) -> None:
        super().__init__(nodes, rules, worths)
        results = 3 * results_of(np.transpose(three_way.ORDERS))
        self._three = self._places.T[:3], np.arange(len(nodes))
        self._table = ThreeHands(self.own[self._three][..., results])
        self._rest = self.own.copy()
        self._rest[self._three] -= self.own[self._three][..., ::3].repeat(3, axis=2)
        self._of_order = np.eye(9)[results // 3]

    @classmethod
    def covers(cls, ending: Node, rules: Rules) -> bool:
        is_usual = rules.callers < USUAL_IN_POT and not ending.is_followed and not ending.sees_flop
        return is_usual and len(ending.contenders) == 4 and rules.opens == ()

    @classmethod
    def load_data(cls) -> object:
        return ThreeWayShowdown.load_data()

    def dealt_values(self, ranges: Floats, is_final: bool) -> Generator[None, None, Values]:
        self._series += 1
        is_full = is_final or self._series in self.settled_at
        if is_full or self._series == 1:
            for at in range(len(self.nodes)):
                yield from self._deal(ranges, at, self._rest[:, at], is_full)
        self.is_rough = False
        shortest = ranges[self._places[:, 3], self._three[1]]
        three = self._table.values(ranges[self._three] * thinning(cards_taken(shortest)))
        worths, dealt = self._dealt.worths.copy(), self._dealt.weights.reshape(-1, 9, 3) + 1e-12
        worths[self._three] += three.worths
        weights = (three.chances @ self._of_order / dealt.sum(axis=2))[..., None] * dealt
        return Values(worths, weights.reshape(len(self.nodes), -1))


class FollowedThreeWay(ManyWayShowdown):
    """Its results are the table's, which values it while the ranges are wide."""

    precedence = 1
    cost = ThreeWayShowdown.cost
    most_share = 1.5

    def __init__(self, nodes: list[Node], rules: Rules, worths: Floats) -> None:
        super().__init__(nodes, rules, worths)
        self._table = ThreeHands(self.own)
        self._orders = [[*map(_order_of, ManyWayShowdown.orders_at(node))] for node in nodes]
        """`[ending, result]`: an order that gives each of the dealer's results."""

    @classmethod
    def covers(cls, ending: Node, rules: Rules) -> bool:
        return len(ending.contenders) == 3 and ending.is_followed and not ending.sees_flop

    @classmethod
    def orders_at(cls, ending: Node) -> list[tuple[int, ...]]:
        return [*three_way.ORDERS]

    @classmethod
    def load_data(cls) -> object:
        return ThreeWayShowdown.load_data()

    def chances(self, ranges: Floats) -> Floats:
        chances = self._table.values(ranges.copy()).chances
        for at in np.flatnonzero(_are_narrow(ranges)).tolist():
            chances[at] = 0
            chances[at, self._orders[at]] = self._chances_at(ranges, at)
        return chances

    def dealt_values(self, ranges: Floats, is_final: bool) -> Generator[None, None, Values]:
        self._series += 1
        values = self._table.values(ranges.copy())
        for at in np.flatnonzero(_are_narrow(ranges)).tolist():
            orders, self._dealt.worths[:, at] = self._orders[at], values.worths[:, at]
            yield from self._deal(ranges, at, self.own[:, at, orders], is_final)
            values.worths[:, at] = self._dealt.worths[:, at]
            if is_final:
                values.weights[at] = 0
                values.weights[at, orders] = self._dealt.weights[at]
        return values


def _by_chips(ending: Node) -> list[int]:
    """The contenders' places, from the most chips put in. One that may give up a flop comes after
    its equals, so that a result says who wins without it."""
    state, seats = ending.state, ending.contenders
    first = state.next_round().actor if ending.sees_flop else None
    put = [(-state.earlier[seat] - state.bets[seat], seat == first) for seat in seats]
    return sorted(range(len(seats)), key=put.__getitem__)


def _later(ending: Node, hero: int) -> list[int]:
    """The places of the contenders that come in after the hero's last action."""
    node = ending
    while node.parent and node.parent.seat != ending.contenders[hero]:
        node = node.parent
    later = set(ending.entered) - set(node.entered)
    return [place for place, seat in enumerate(ending.contenders) if seat in later]


def _order_of(strengths: tuple[int, ...]) -> int:
    return three_way.ORDERS.index(tuple(map(sorted(set(strengths)).index, strengths)))


def _are_narrow(ranges: Floats) -> Flags:
    """`[ending]`, by the two ranges that the last seat in faces."""
    widths = (ranges[:2] @ DEALT) ** 2 / (ranges[:2] ** 2 @ DEALT)
    narrow: Flags = widths.prod(axis=0) < NARROW**2
    return narrow
