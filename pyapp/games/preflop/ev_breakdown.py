"""The arithmetic behind one hand's action: each way that the hand can end, its chance and worth."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

import numpy as np

from pyapp.arrays import Floats
from pyapp.cards import three_way
from pyapp.cards.preflop import HANDS
from pyapp.cards.removal import chance_of_meeting_both
from pyapp.games.preflop.beliefs import two_way_results
from pyapp.games.preflop.game import ORDERS, out_of_position
from pyapp.games.preflop.layout import OUTSIDER, rotated_orders
from pyapp.games.preflop.solution import Solution
from pyapp.games.preflop.tree import Node
from pyapp.poker.actions import Kind

NEGLIGIBLE = 1e-7
"""A smaller chance comes from actions that are never taken."""


class Result(StrEnum):
    FOLDS = "folds"
    """The seat folds, now or later."""
    UNCALLED = "uncalled"
    WIN = "win"
    TIE = "tie"
    SIDE_POT = "side pot"
    """It loses the main pot, and wins or shares a side pot."""
    LOSE = "lose"


SHOWDOWN = (Result.WIN, Result.TIE, Result.SIDE_POT, Result.LOSE)


class Line(NamedTuple):
    chance: float
    ev: float
    """From the start of the hand, in the unit that people are shown."""
    bounty: float
    """The part of `ev` that comes from bounties."""
    worth: float
    """`ev` as the stakes' own worth, in which the lines always add up."""


@dataclass(frozen=True)
class Breakdown:
    lines: dict[Result, Line]
    """Those that can happen, in the order of `Result`."""
    folding: Line
    equity: float | None
    """The share of the main pot in a showdown, if there can be one."""
    needed: float | None
    """The equity at which the action is as good as folding, with wins and losses traded."""


class _Sums(NamedTuple):
    """A result's chance, and that times its worth, its bounties and its share of the main pot."""

    result: Result
    sums: Floats


def breakdown(solution: Solution, node: Node, hand: int, action: int) -> Breakdown:
    """For the actor with this hand, who takes this action and then follows the strategy."""
    hero = _Hero(solution, node, hand)
    totals: dict[Result, Floats] = defaultdict(lambda: np.zeros(4))
    for result, sums in hero.results(node, action):
        totals[result] += sums
    possible = (result for result in Result if totals[result][0] > NEGLIGIBLE)
    lines = {result: hero.line(totals[result]) for result in possible}
    folding = hero.line(hero.folding(node))
    called, _, _, share = sum((totals[result] for result in SHOWDOWN), np.zeros(4)).tolist()
    if called <= NEGLIGIBLE:
        return Breakdown(lines, folding, None, None)
    equity, needed = min(max(share / called, 0), 1), None
    if Result.WIN in lines and Result.LOSE in lines:
        gain = float(solution.action_worths(node)[action, hand]) - folding.worth
        swing = lines[Result.WIN].worth - lines[Result.LOSE].worth
        needed = equity - gain / (called * swing) if swing > 0 else None
    return Breakdown(lines, folding, equity, needed)


class _Hero:
    """The actor at one node, with one hand."""

    def __init__(self, solution: Solution, node: Node, hand: int) -> None:
        self._solution, self._seat, self._hand = solution, node.seat, hand
        self._game, self._layout, self._beliefs = solution.game, solution.layout, solution.beliefs
        self._arrival = self._reach(node, node.seat)

    def line(self, sums: Floats) -> Line:
        chance, worth, bounty, _ = sums.tolist()
        ev = self._game.stakes.ev(self._seat, worth / chance)
        return Line(min(chance, 1), ev, bounty / chance, worth / chance)

    def results(self, node: Node, action: int) -> Iterator[_Sums]:
        showdowns: dict[int, list[tuple[Node, float]]] = defaultdict(list)
        paths = [(node, action, 1.0)]
        for above, place, own in paths:
            child = above.children[place]
            chance = own * self._reach(child, self._seat) / self._arrival
            if chance < NEGLIGIBLE / 100:
                continue
            if above.seat == self._seat and above.actions[place].kind is Kind.FOLD:
                yield _Sums(Result.FOLDS, chance * self.folding(above))
            elif child.actor is None:
                showdowns[len(child.contenders)].append((child, chance))
            else:
                shares = [1.0] * len(child.actions)
                if child.actor == self._seat:
                    shares = self._solution.strategy(child)[:, self._hand].tolist()
                paths += ((child, place, own * share) for place, share in enumerate(shares))
        for alike in showdowns.values():
            orders = self._order_chances([ending for ending, _ in alike])
            for (ending, chance), chances in zip(alike, orders, strict=True):
                yield from self._results_at(ending, chance * chances)

    def folding(self, node: Node) -> Floats:
        """The sums for folding at a node, with a chance of 1."""
        worth = self._solution.folding_worth(node)[self._hand]
        bounties = self._game.bounties[:, self._seat]
        if node.actions[0].kind is not Kind.FOLD:
            return np.array([1, worth, bounties[self._game.outcomes[node.index].item()], 0])
        reach = bounty = 0.0
        for ending in node.children[0].endings if bounties.any() else ():
            chances = self._beliefs.order_chances[ending.index]
            reach += (weight := self._reach(ending, OUTSIDER))
            for branch, outcomes in self._game.branches(ending):
                bounty += weight * branch * float(chances[: len(outcomes)] @ bounties[outcomes])
        return np.array([1, worth, bounty / (reach or 1), 0])

    def _reach(self, node: Node, seat: int) -> float:
        return float(self._beliefs.reach[self._layout.view(node, seat), self._hand])

    def _order_chances(self, endings: list[Node]) -> Floats:
        """`[ending, order]`."""
        size, each = len(endings[0].contenders), np.arange(len(endings))
        if size == 1:
            return np.ones((len(endings), 1))
        nodes = np.array([ending.index for ending in endings])
        heroes = np.array([ending.contenders.index(self._seat) for ending in endings])
        places = (heroes + np.arange(size)[:, None]) % size
        seats = np.array([ending.contenders for ending in endings])[each, places]
        rows = self._layout.last_rows[nodes, seats]
        others = self._beliefs.shown(nodes, rows, first=1)
        others /= others.max(axis=2, keepdims=True)
        if size == 2:
            weights = two_way_results(others[0])[:, :, self._hand]
        else:
            own = three_way.factored(np.eye(1, HANDS, self._hand))
            second, third = map(three_way.factored, others)
            weights = three_way.order_weights(own, second, third, chance_of_meeting_both(*others))
        chances = np.empty_like(weights)
        chances[each[:, None], rotated_orders(size)[heroes]] = weights
        chances /= chances.sum(axis=1, keepdims=True)
        return chances

    def _results_at(self, ending: Node, chances: Floats) -> Iterator[_Sums]:
        game, seat = self._game, self._seat
        for is_given_up, (branch, outcomes) in enumerate(game.branches(ending)):
            won = game.won[outcomes, seat]
            for order, outcome, chance, chips in zip(
                ORDERS[len(ending.contenders)], outcomes, branch * chances, won, strict=True
            ):
                shown = dict(zip(ending.contenders, order, strict=True))
                if is_given_up:
                    del shown[out_of_position(ending)]
                result, share = _result(shown, seat, chips > won.min())
                parts = 1, game.worths[outcome, seat], game.bounties[outcome, seat], share
                yield _Sums(result, chance * np.array(parts))


def _result(strengths: dict[int, int], seat: int, wins_some: bool) -> tuple[Result, float]:
    """How the hand ends for a seat, and its share of the main pot."""
    if seat not in strengths:
        return Result.FOLDS, 0
    if len(strengths) == 1:
        return Result.UNCALLED, 0
    if strengths[seat] < max(strengths.values()):
        return Result.SIDE_POT if wins_some else Result.LOSE, 0
    sharing = [*strengths.values()].count(strengths[seat])
    return Result.WIN if sharing == 1 else Result.TIE, 1 / sharing
