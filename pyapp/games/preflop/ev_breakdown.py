"""The arithmetic behind one hand's action: each way that the hand can end, its chance and worth."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from itertools import permutations
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from pyapp.arrays import Floats
from pyapp.cards.preflop import HANDS, matchups
from pyapp.cards.removal import DEALT
from pyapp.games.preflop.endings import GIVES_UP, kind_of
from pyapp.games.preflop.tree import Node

if TYPE_CHECKING:
    from pyapp.games.preflop.solution import Solution

NEGLIGIBLE = 1e-7
"""A smaller chance comes from actions that are never taken."""
SUMS = 7


class Result(StrEnum):
    FOLDS = "folds"
    """The seat folds, now or later."""
    UNCALLED = "uncalled"
    WIN = "win"
    TIE = "tie"
    SIDE_POT = "side pot"
    """It loses the main pot, and wins or shares a side pot."""
    LOSE = "lose"
    FLOP = "flop"
    """The flop model plays the rest."""


SHOWDOWN = (Result.WIN, Result.TIE, Result.SIDE_POT, Result.LOSE, Result.FLOP)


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
    flop_equity: float | None = None
    """The share of the pot by equity, on the flops that the model plays."""
    kept: float | None = None
    """What the hand takes from those flops, later bets included, over that share."""

    @property
    def bounty_gain(self) -> float:
        """The part of the gain over folding that comes from bounties."""
        return sum(line.chance * line.bounty for line in self.lines.values()) - self.folding.bounty


class _Sums(NamedTuple):
    """A result's chance, and that times its worth, its bounties and its share of the main pot.
    Then, for a played flop, times the pot, its share of that by equity, and what betting adds."""

    result: Result
    sums: Floats


def breakdown(solution: "Solution", node: Node, hand: int, action: int) -> Breakdown:
    """For the actor with this hand, who takes this action and then follows the strategy."""
    hero = _Hero(solution, node, hand)
    totals: dict[Result, Floats] = defaultdict(lambda: np.zeros(SUMS))
    for result, sums in hero.results(node, action):
        totals[result] += sums
    possible = (result for result in Result if totals[result][0] > NEGLIGIBLE)
    lines = {result: hero.line(totals[result]) for result in possible}
    folding = hero.line(hero.folding(node))
    shown = sum((totals[result] for result in SHOWDOWN), np.zeros(SUMS))
    called, _, _, share, pots, by_equity, added = shown.tolist()
    if called <= NEGLIGIBLE:
        return Breakdown(lines, folding, None, None)
    equity, needed = min(max(share / called, 0), 1), None
    if Result.WIN in lines and Result.LOSE in lines and Result.FLOP not in lines:
        gain = float(solution.action_worths(node)[action, hand]) - folding.worth
        swing = lines[Result.WIN].worth - lines[Result.LOSE].worth
        needed = equity - gain / (called * swing) if swing > 0 else None
    if Result.FLOP not in lines or by_equity <= 0:
        return Breakdown(lines, folding, equity, needed)
    return Breakdown(lines, folding, equity, needed, by_equity / pots, 1 + added / by_equity)


def flop_evs(solution: "Solution", ending: Node) -> dict[int, tuple[float, Floats]]:
    """For each seat on a flop of two, what its range and `[hand]` gain over giving up the pot."""
    game, [(_, chips)] = solution.game, solution.chips_taken([ending])
    first, evs = game.settlements[ending.index].first, {}
    for place, (seat, other) in enumerate(permutations(ending.contenders)):
        win, lose = first + 2 * place, first + 2 * (1 - place)
        losing, pot = game.worths[lose, seat], game.won[win, seat] - game.won[lose, seat]
        worths = losing + chips[place] / pot * (game.worths[win, seat] - losing)
        met = DEALT * (matchups().meetings @ solution.range_of(other, ending))
        mean = float(np.average(worths, weights=solution.range_of(seat, ending) * met))
        evs[seat] = game.stakes.ev(seat, mean, losing), game.stakes.ev(seat, worths, losing)
    return evs


class _Hero:
    """The actor at one node, with one hand."""

    def __init__(self, solution: "Solution", node: Node, hand: int) -> None:
        self._solution, self._seat, self._hand = solution, node.seat, hand
        self._game, self._last = solution.game, solution.game.tree.last_actions

    def line(self, sums: Floats) -> Line:
        chance, worth, bounty, *_ = sums.tolist()
        ev = self._game.stakes.ev(self._seat, worth / chance)
        return Line(min(chance, 1), ev, bounty / chance, worth / chance)

    def results(self, node: Node, action: int) -> Iterator[_Sums]:
        endings = {}
        for leaf, chance in self._leaves(node.children[action]):
            if leaf.parent and self._seat not in leaf.state.in_hand:
                yield _Sums(Result.FOLDS, chance * self.folding(leaf.parent))
            else:
                endings[leaf] = chance
        for batch in self._game.batched(endings):
            rows = self._last[batch.indexes, batch.seats]
            ranges = self._solution.bunching.thinned(rows, batch.indexes, rows)
            ranges[batch.seats == self._seat] = np.eye(1, HANDS, self._hand)
            for ending, chances in zip(batch.nodes, batch.chances(ranges), strict=True):
                yield from self._results_at(ending, endings[ending] * chances)

    def folding(self, node: Node) -> Floats:
        """The sums for folding at a node, with a chance of 1."""
        worth = self._solution.folding_worth(node)[self._hand]
        bounties, bounty = self._game.bounties[:, self._seat], 0.0
        if node.index in self._game.needless_folds:
            bounty = bounties[self._game.needless_folds[node.index]]
        elif bounties.any():
            for ending, chance in self._leaves(node.children[0], has_folded=True):
                settled = self._game.settlements[ending.index]
                by_result = settled.by_result(bounties)
                results = self._solution.result_chances[ending.index]
                bounty += chance * float(results @ by_result[: len(results)])
        return np.pad([1, worth, bounty], (0, SUMS - 3))

    def _leaves(self, start: Node, has_folded: bool = False) -> Iterator[tuple[Node, float]]:
        """The endings and the hero's folds that can follow, each with its chance."""
        level = {start: 1.0}
        while level:
            going = [
                node
                for node in level
                if node.children and (has_folded or self._seat in node.state.in_hand)
            ]
            chances = [level.pop(node) for node in going]
            yield from level.items()
            level = {
                child: chance * share
                for node, chance, shares in zip(
                    going, chances, self._action_chances(going, has_folded), strict=True
                )
                for child, share in zip(node.children, shares, strict=True)
                if chance * share >= NEGLIGIBLE / 100
            }

    def _action_chances(self, nodes: list[Node], has_folded: bool) -> Iterator[list[float]]:
        """At each decision, as the hero sees them. Once folded, it is one more unknown range."""
        if not nodes:
            return
        actions = [
            (child.index, node.index, node.seat) for node in nodes for child in node.children
        ]
        rows, above, actors = np.array(actions, np.intp).T
        known = np.array(
            [self._last[above, actors], self._last[above, self._seat] * (not has_folded)]
        )
        ranges = self._solution.bunching.thinned(rows, above, known)
        met = iter((ranges @ matchups().meetings[self._hand]).tolist())
        for node in nodes:
            weights = [next(met) for _ in node.children]
            if node.seat == self._seat:
                weights = self._solution.strategy(node)[:, self._hand].tolist()
            yield [weight / sum(weights) for weight in weights]

    def _results_at(self, ending: Node, chances: Floats) -> Iterator[_Sums]:
        game, seat, settled = self._game, self._seat, self._game.settlements[ending.index]
        finishes = kind_of(ending, game.tree.rules).finishes(ending, game.tree.rules)
        won, worths, bounties = (
            settled.of(outcomes)[:, seat] for outcomes in (game.won, game.worths, game.bounties)
        )
        gains, gain = self._solution.flop_gains.get(ending.index), 0.0
        pot = added = 0.0
        if gains is not None:
            finishes = finishes[: len(chances)]
            gain = gains[ending.contenders.index(seat), self._hand]
            # With other stakes than chips, a worth counts at the rate of the pot as it stands.
            swing, pot = float(np.ptp(worths[: len(chances)])), ending.state.pot
            added = gain / swing * float(np.ptp(won[: len(chances)])) if swing > 0 else 0.0
        for place, finish in enumerate(finishes):
            shown = {at: each for at, each in enumerate(finish.strengths) if each != GIVES_UP}
            result, share = _result(shown, seat, won[place] > won.min())
            result = result if gains is None else Result.FLOP
            parts = 1, worths[place] + gain, bounties[place], share, pot, share * pot, added
            yield _Sums(result, chances[finish.result] * finish.chance * np.array(parts))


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
