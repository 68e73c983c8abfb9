"""A strategy for every decision, with what each action is worth and how far from equilibrium."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from pyapp.arrays import Flags, Floats
from pyapp.cards.preflop import HANDS
from pyapp.cards.removal import DEALT
from pyapp.games.preflop.ev_breakdown import Breakdown, breakdown
from pyapp.games.preflop.game import Game, Locks
from pyapp.games.preflop.policy import PreflopPolicy, Strategies
from pyapp.games.preflop.reach import Bunching
from pyapp.games.preflop.tree import Node, Tree
from pyapp.games.stakes import Stakes, shares_of


@dataclass(frozen=True, eq=False, repr=False)
class Solution(PreflopPolicy):
    """Plain data. In `[node, hand]`, a node stands for the action that leads to it."""

    game: Game
    locks: Locks
    shares: Floats
    """`[node, hand]`: the strategy."""
    worths: Floats
    """`[node, hand]`: the mean worth of taking that action, and then following the strategy."""
    believed: Floats
    """`[node, hand]`: the range that the others expect to take it, mistakes included."""
    arrivals: Floats
    """`[decision, hand]`: the chance that the others play to it, when the actor has that hand."""
    ending_worths: Floats
    """`[node, seat]`."""
    result_chances: Mapping[int, Floats]
    """By the ending's index, `[result]`."""
    flop_gains: Mapping[int, Floats]
    """By the ending's index, `[contender, hand]`: what playing the flop adds to checking down."""
    flop_means: Floats
    """`[node, seat]`: the part of `ending_worths` that comes from that."""
    exploitability: Floats
    """`[seat]`: what a best response would gain, over the worth of a big blind."""

    @property
    def tree(self) -> Tree:
        return self.game.tree

    @property
    def stakes(self) -> Stakes:
        return self.game.stakes

    @property
    def gap(self) -> float:
        return float(self.exploitability.max())

    @property
    def decisions(self) -> Sequence[Node]:
        return self.game.tree.decisions

    @cached_property
    def mean_worths(self) -> Floats:
        """`[seat]`: the worth of the hand before the cards are dealt."""
        means: Floats = self._reach @ self.ending_worths
        return means

    @cached_property
    def ev(self) -> Floats:
        """`[seat]`: `mean_worths` in the unit that people are shown."""
        means = enumerate(self.mean_worths.tolist())
        return np.array([self.stakes.ev(seat, worth) for seat, worth in means])

    @cached_property
    def bunching(self) -> Bunching:
        """The believed ranges, with a node's index for its row."""
        bunching = Bunching(self.game.tree, self.game.tree.last_actions, self.believed)
        bunching.count_cards(slice(1, None))
        return bunching

    def strategy(self, node: Node) -> Floats:
        return self.shares[node.branches].copy()

    def action_worths(self, node: Node) -> Floats:
        return self.worths[node.branches]

    def folding_worth(self, node: Node) -> Floats:
        """`[hand]`: the worth of folding here, even where checking is free."""
        outcome = self.game.needless_folds.get(node.index)
        folding: Floats = self.worths[node.children[0].index]
        return folding if outcome is None else np.full(HANDS, self.game.worths[outcome, node.seat])

    def action_ev(self, node: Node) -> Floats:
        return self.stakes.ev(node.seat, self.action_worths(node), self.folding_worth(node))

    def frequencies(self, node: Node) -> Floats:
        return self._frequencies[node.branches]

    def reach(self, node: Node) -> float:
        return float(self._reach[node.index])

    def range_of(self, seat: int, node: Node) -> Floats:
        weights: Floats = self._ranges[self.game.tree.last_actions[node.index, seat]].copy()
        return weights

    def expected_range(self, seat: int, node: Node) -> Floats:
        weights: Floats = self.believed[self.tree.last_actions[node.index, seat]]
        return weights

    def presence(self, node: Node) -> Floats:
        """It sums to the node's reach."""
        held = self.range(node) * self._arrivals[node] * DEALT
        return shares_of(held, held.sum()) * self.reach(node)

    def locked(self, node: Node) -> Flags:
        return self.locks[node.index].held if node.index in self.locks else np.zeros(HANDS, bool)

    def yardstick(self, node: Node) -> float:
        return self.stakes.ev(node.seat, float(self.game.units[node.seat]))

    def gap_at(self, node: Node) -> float:
        worths = self.action_worths(node)
        missed = worths.max(axis=0) - (self.shares[node.branches] * worths).sum(axis=0)
        held = self.believed[self._previous(node)] * DEALT
        return float(missed * ~self.locked(node) @ held / held.sum() / self.game.scales[node.seat])

    def breakdown(self, node: Node, hand: int, action: int) -> Breakdown:
        return breakdown(self, node, hand, action)

    def chips_taken(self, endings: list[Node]) -> Iterator[tuple[Node, Floats]]:
        """For endings of two seats, `[contender, hand]`: the chips from the pot and later bets.

        With other stakes, a worth counts at the rate between losing and winning the pot as it is.
        """
        game, contenders = self.game, np.arange(2)
        for batch in game.batched(endings):
            rows = game.tree.last_actions[batch.indexes, batch.seats]
            values = batch.values(self.bunching.thinned(rows, batch.indexes, rows)).worths
            for node, worths in zip(batch.nodes, values.swapaxes(0, 1), strict=True):
                worths += self.flop_gains.get(node.index, 0)
                wins = game.settlements[node.index].first + 2 * contenders
                win, lose = ((each, node.contenders) for each in (wins, wins[::-1]))
                rate = shares_of(
                    game.won[win] - game.won[lose], game.worths[win] - game.worths[lose]
                )
                yield node, (worths - game.worths[lose][:, None]) * rate[:, None]

    def cost_of(self, node: Node, other: Floats) -> float:
        """What another strategy at this node alone would lose, as a mean over all hands dealt."""
        return self._cost(node.seat, float(self._missed(node, other) @ self.presence(node)))

    def cost_of_playing(self, seat: int, others: Strategies) -> float:
        """What one seat would lose by playing other strategies at all of its decisions."""
        lost, ranges = 0.0, {0: DEALT}
        for node in (node for node in self.decisions if node.seat == seat):
            other, arriving = others[node.index], ranges[self._previous(node)]
            ranges |= zip((child.index for child in node.children), other * arriving, strict=True)
            lost += float(self._missed(node, other) @ (arriving * self._arrivals[node]))
        return self._cost(seat, lost)

    def _missed(self, node: Node, other: Floats) -> Floats:
        missed: Floats = ((self.strategy(node) - other) * self.action_worths(node)).sum(axis=0)
        return missed

    def _cost(self, seat: int, lost: float) -> float:
        mean = float(self.mean_worths[seat])
        return self.stakes.ev(seat, mean, mean - lost)

    def _previous(self, node: Node) -> int:
        return int(self.game.tree.last_actions[node.index, node.seat])

    @cached_property
    def _arrivals(self) -> dict[Node, Floats]:
        return dict(zip(self.decisions, self.arrivals, strict=True))

    @cached_property
    def _ranges(self) -> Floats:
        """`[node, hand]`: the chance of taking each action, and the seat's actions before it."""
        ranges = self.shares.copy()
        for node in self.decisions:
            if previous := self._previous(node):
                ranges[node.branches] *= ranges[previous]
        return ranges

    @cached_property
    def _frequencies(self) -> Floats:
        """`[node]`. Where no hand gets to a decision, those that are believed to stand in."""
        previous = [*map(self._previous, self.decisions)]
        held = self._ranges[previous]
        held = np.where(held.any(axis=1, keepdims=True), held, self.believed[previous])
        held *= self.arrivals * DEALT
        parents = np.arange(len(held)).repeat([len(node.actions) for node in self.decisions])
        taken = np.einsum("nh,nh->n", self.shares[1:], held.take(parents, axis=0))
        return np.append(1.0, taken / np.bincount(parents, taken)[parents])

    @cached_property
    def _reach(self) -> Floats:
        """`[node]`."""
        frequencies, reach = self._frequencies.tolist(), [1.0]
        for node in self.decisions:
            reach += (reach[node.index] * frequency for frequency in frequencies[node.branches])
        return np.array(reach)
