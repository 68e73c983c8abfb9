"""The preflop model, one node and one seat at a time, with whole tables of hand against hand."""

from functools import cache
from itertools import permutations

import numpy as np

from pyapp.cards import three_way
from pyapp.cards.preflop import matchups
from pyapp.cards.ranges import CLASS_SIZES, CLASSES
from pyapp.cards.removal import chance_of_meeting_both
from pyapp.poker.pots import Outcome, Outcomes, settle
from pyapp.steps import finish

DEALT = CLASS_SIZES / 1326
MEETS = matchups().deals / matchups().deals.sum(axis=1, keepdims=True)
COUNTS = np.array([[hand[:2].count(rank) for rank in "AKQJT98765432"] for hand in CLASSES])


def icm(stacks, prizes):
    """By listing every order of finishing. Players without chips share the last places."""
    prizes = [*prizes, *[0] * len(stacks)][: len(stacks)]
    alive = [player for player, stack in enumerate(stacks) if stack > 1e-9]
    equities = np.zeros(len(stacks))
    for order in permutations(alive):
        chance = 1.0
        for place, player in enumerate(order):
            chance *= stacks[player] / sum(stacks[other] for other in order[place:])
        equities[[*order]] += chance * np.array(prizes[: len(alive)])
    for player in set(range(len(stacks))) - set(alive):
        equities[player] = np.mean(prizes[len(alive) :])
    return equities


class SlowModel:
    """For strategies in which every action is taken now and then."""

    def __init__(self, tree, stakes, strategies):
        self.tree, self.stakes, self.strategies = tree, stakes, strategies
        self.seats = range(tree.table.seats)
        self.before = finish(stakes.worth(Outcomes.of([Outcome((0.0,) * len(self.seats), {})])))
        for method in ("range", "chances", "worths", "spectators_worth"):
            setattr(self, method, cache(getattr(self, method)))

    def range(self, node, seat):
        if not (above := node.parent):
            return np.ones(169)
        own = self.strategies[above.index][above.children.index(node)] if above.actor == seat else 1
        return self.range(above, seat) * own

    def believed(self, node, seat, known):
        """A seat's range, in a deck thinned by the ranges of the seats that are not `known`."""
        left = np.ones(13)
        for other in set(self.seats) - {seat, *known}:
            held = np.average(COUNTS, axis=0, weights=self.range(node, other) * DEALT)
            left -= (held - 2 / 13) / (4 * 50 / 52)
        return self.range(node, seat) * (left**COUNTS).prod(axis=1)

    def chances(self, node, watcher):
        """`[action, watcher's hand]`."""
        ranges = self.believed(node, node.actor, [watcher]) * self.strategies[node.index]
        return ranges @ MEETS.T / (ranges @ MEETS.T).sum(axis=0)

    def worths(self, ending, seats):
        """`[order, seat]`, with the orders of these seats."""
        orders = {1: [(0,)], 2: [(1, 0), (0, 0), (0, 1)], 3: three_way.ORDERS}[len(seats)]
        kept, total = self.tree.rules.realisation, 0
        for chance, gives_up in ((kept, False), (1 - kept, not ending.state.is_over)):
            quitter = {ending.state.next_round().actor: -1} if gives_up else {}
            ranks = [dict(zip(seats, order, strict=True)) | quitter for order in orders]
            outcomes = Outcomes.of([settle(ending.state, each) for each in ranks])
            total = total + chance * (finish(self.stakes.worth(outcomes)) - self.before)
        return total

    def orders(self, ending, seats):
        """`[order, first seat's hand]`: the chance of the other hands, and of finishing so."""
        others = [self.believed(ending, seat, seats) for seat in seats[1:]]
        if len(others) < 2:
            table = matchups()
            results = [table.win, table.tie, table.win.T]
            return np.array([r * MEETS @ others[0] for r in results] if others else [DEALT > 0])
        second, third = (three_way.factored(other[None]) for other in others)
        deals = chance_of_meeting_both(second.ranges, third.ranges)
        each = three_way.factored(np.eye(169))
        return three_way.order_weights(each, second, third, deals).T / DEALT

    def spectators_worth(self, node):
        """`[seat]`."""
        if node.children:
            chances = self.chances(node, None) @ DEALT
            return chances @ [self.spectators_worth(child) for child in node.children]
        seats = node.contenders
        weights = self.orders(node, seats) @ (self.believed(node, seats[0], seats) * DEALT)
        return weights @ self.worths(node, seats) / weights.sum()

    def folded(self, node, seat):
        """`[hand]`: the chance of each ending with that hand, times its mean worth."""
        if not node.children:
            return self.spectators_worth(node)[seat]
        chances = zip(self.chances(node, None), node.children, strict=True)
        return sum(chance * self.folded(child, seat) for chance, child in chances)

    def value(self, node, seat, best=False):
        """`[hand]`: the seat's mean worth, by its strategy or by its best response."""
        if seat not in node.state.in_hand:
            worths = self.folded(node, seat) * np.ones(169)
            return worths - worths @ DEALT + self.spectators_worth(node)[seat]
        if not node.children:
            seats = (seat, *(other for other in node.contenders if other != seat))
            orders = self.orders(node, seats)
            return self.worths(node, seats)[:, seat] @ orders / orders.sum(axis=0)
        values = np.array([self.value(child, seat, best) for child in node.children])
        if node.actor != seat:
            return (self.chances(node, seat) * values).sum(axis=0)
        return values.max(axis=0) if best else (self.strategies[node.index] * values).sum(axis=0)

    def gain(self, seat):
        root = self.tree.root
        return (self.value(root, seat, best=True) - self.value(root, seat)) @ DEALT
