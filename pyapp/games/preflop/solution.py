"""A strategy for every decision, with what each action is worth and how far from equilibrium."""

from collections.abc import Generator, Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from pyapp.arrays import Flags, Floats
from pyapp.cards.preflop import HANDS
from pyapp.cards.removal import DEALT
from pyapp.games.preflop.beliefs import Beliefs, Mistakes
from pyapp.games.preflop.game import Game, Locks
from pyapp.games.preflop.layout import Layout
from pyapp.games.preflop.tree import Node
from pyapp.games.stakes import shares_of
from pyapp.poker.actions import Kind
from pyapp.steps import Steps, relayed

Strategies = Mapping[int, Floats]
"""`[action, hand]` for each decision's index."""


@dataclass(frozen=True, eq=False, repr=False)
class Solution:
    """Arrays for a node are `[action, hand]` unless they say otherwise."""

    beliefs: Beliefs
    shares: Floats
    """`[row, hand]`: the strategy."""
    held: Flags
    """`[row, hand]`: where it is locked."""
    worths: Floats
    """`[row, hand]`: the mean worth of taking that action, and then following the strategy."""
    gaps: Floats
    """`[seat]`: what a best response would gain, over the worth of a big blind."""

    @property
    def layout(self) -> Layout:
        return self.beliefs.layout

    @property
    def game(self) -> Game:
        return self.layout.game

    @property
    def gap(self) -> float:
        return float(self.gaps.max())

    @cached_property
    def mean_worths(self) -> Floats:
        """`[seat]`: the worth of the hand before the cards are dealt."""
        means: Floats = self._reach @ self.beliefs.ending_worths
        return means

    @cached_property
    def ev(self) -> Floats:
        """`[seat]`: `mean_worths` in the unit that people are shown."""
        means = enumerate(self.mean_worths.tolist())
        return np.array([self.game.stakes.ev(seat, worth) for seat, worth in means])

    @cached_property
    def strategies(self) -> Strategies:
        return {node.index: self.strategy(node) for node in self.game.tree.decisions}

    def strategy(self, node: Node) -> Floats:
        return self.shares[self.layout.rows(node)]

    def action_worths(self, node: Node) -> Floats:
        return self.worths[self.layout.rows(node)]

    def folding_worth(self, node: Node) -> Floats:
        """`[hand]`: the worth of folding here, even where checking is free."""
        if node.actions[0].kind is Kind.FOLD:
            folding: Floats = self.worths[self.layout.row_of[node.children[0].index]]
            return folding
        return np.full(HANDS, self.game.worths[self.game.outcomes[node.index].item(), node.seat])

    def action_ev(self, node: Node) -> Floats:
        """What each action gains over folding, in the unit that people are shown."""
        return self.game.stakes.ev(node.seat, self.action_worths(node), self.folding_worth(node))

    def frequencies(self, node: Node) -> Floats:
        """`[action]`: how often each is taken, if the node is reached."""
        return self._frequencies[self.layout.rows(node)]

    def reach(self, node: Node) -> float:
        """The share of hands that get to a decision or an ending."""
        return float(self._reach[node.index])

    def range(self, node: Node) -> Floats:
        """`[hand]`: the chance that the actor's own earlier actions lead here."""
        weights: Floats = self._ranges[self.layout.last_rows[node.index, node.seat]]
        return weights

    def arrival(self, node: Node) -> Floats:
        """`[hand]`: the chance that the other seats play to here, when the actor has that hand."""
        chances: Floats = self.beliefs.reach[self.layout.view(node, node.seat)]
        return chances

    def chances(self, node: Node) -> Floats:
        """`[hand]`: the chance that the actor gets here and holds that hand."""
        held = self.range(node) * self.arrival(node) * DEALT
        return shares_of(held, held.sum()) * self.reach(node)

    def gap_at(self, node: Node) -> float:
        """What the best action would gain here once it is reached, in big blinds' worth."""
        worths, rows = self.action_worths(node), self.layout.rows(node)
        missed = worths.max(axis=0) - (self.shares[rows] * worths).sum(axis=0)
        held = self.beliefs.ranges[self.layout.last_rows[node.index, node.seat]] * DEALT
        return float(missed * ~self.held[rows[0]] @ held / held.sum() / self.game.scales[node.seat])

    def cost_of(self, node: Node, other: Floats) -> float:
        """What another strategy at this node alone would lose, as a mean over all hands dealt."""
        lost = ((self.strategy(node) - other) * self.action_worths(node)).sum(axis=0)
        return self._cost(node.seat, float(lost @ self.chances(node)))

    def cost_of_playing(self, seat: int, others: Strategies) -> float:
        """What one seat would lose by playing other strategies at all of its decisions."""
        nodes = [node for node in self.game.tree.decisions if node.seat == seat]
        lost, ranges = 0.0, {0: DEALT}
        for node in nodes:
            rows, other = self.layout.rows(node), others[node.index]
            arriving = ranges[self.layout.last_rows[node.index, seat]]
            ranges |= zip(rows, other * arriving, strict=True)
            missed = ((self.shares[rows] - other) * self.worths[rows]).sum(axis=0)
            lost += float(missed @ (arriving * self.arrival(node)))
        return self._cost(seat, lost)

    def _cost(self, seat: int, lost: float) -> float:
        mean = float(self.mean_worths[seat])
        return self.game.stakes.ev(seat, mean, mean - lost)

    @cached_property
    def _ranges(self) -> Floats:
        return ranges_of(self.layout, self.shares)

    @cached_property
    def _frequencies(self) -> Floats:
        """`[row]`."""
        believed = self.beliefs.ranges
        frequencies = np.ones(self.layout.height)
        for turn in self.layout.turns:
            for block in turn.blocks:
                held = self._ranges[block.previous]
                held = np.where(held.any(axis=1, keepdims=True), held, believed[block.previous])
                held *= self.beliefs.reach[block.views] * DEALT
                taken = np.einsum("anh,nh->an", block.of(self.shares), held)
                frequencies[block.rows] = (taken / taken.sum(axis=0)).ravel()
        return frequencies

    @cached_property
    def _reach(self) -> Floats:
        """`[node]`."""
        frequencies, reach = self._frequencies.tolist(), [1.0]
        for node in self.game.tree.decisions:
            reach += (reach[node.index] * frequencies[row] for row in self.layout.rows(node))
        return np.array(reach)


def evaluate(game: Game, strategies: Strategies, locks: Locks | None = None) -> Steps[Solution]:
    """How given strategies fare, such as those found for the same tree with other stakes."""
    layout = yield from Layout(game).build()
    shares = np.ones((layout.height, HANDS))
    for node in game.tree.decisions:
        shares[layout.rows(node)] = strategies[node.index]
    held, _ = locked_rows(layout, locks or {})
    judging = judged(layout, shares, Mistakes.unexpected(layout.height), held)
    return (yield from relayed(judging, lambda _: 0.95))


def judged(
    layout: Layout, shares: Floats, mistakes: Mistakes, held: Flags
) -> Generator[None, None, Solution]:
    yield
    beliefs = Beliefs(layout)
    yield
    yield from beliefs.follow(shares, mistakes, layout.turns)
    yield from beliefs.refresh()
    values, arrivals = np.zeros_like(shares), np.ones_like(shares)
    gains, missed = np.zeros(layout.game.tree.table.seats), np.zeros_like(shares)
    for turn in layout.turns:
        yield from beliefs.add_endings(turn, values)
        for block in reversed(turn.blocks):
            block.of(arrivals)[:] = beliefs.reach.take(block.views, axis=0)
            strategy, own = block.of(shares), block.of(values)
            mean = np.add.reduce(strategy * own)
            leads = own - mean + block.of(missed)
            locked = np.add.reduce(strategy * leads)
            gain: Floats = np.where(block.of(held)[0], locked, leads.max(axis=0))
            if block.to_previous:
                block.to_previous.add(values, mean)
                block.to_previous.add(missed, gain)
            else:
                gains += np.bincount(block.seats, gain @ DEALT, minlength=len(gains))
            yield
    game = layout.game
    gaps = shares_of(np.maximum(gains, 0), game.units)
    beliefs.freeze()
    return Solution(beliefs, shares, held, values / arrivals, gaps)


def ranges_of(layout: Layout, shares: Floats) -> Floats:
    """`[row, hand]`: the chance of taking each action, and the seat's actions before it."""
    ranges = shares.copy()
    for turn in layout.turns:
        for block in turn.blocks:
            if block.to_previous:
                block.of(ranges)[:] *= ranges.take(block.previous, axis=0)
    return ranges


def locked_rows(layout: Layout, locks: Locks) -> tuple[Flags, Floats]:
    """`[row, hand]`: whether the play is held, and to what."""
    held, shares = np.zeros((layout.height, HANDS), bool), np.zeros((layout.height, HANDS))
    for index, lock in locks.items():
        rows = layout.rows(layout.game.tree.nodes[index])
        held[rows], shares[rows] = lock.held, lock.shares
    return held, shares
