"""A best response to preflop strategies with a real deck, by none of the solver's arithmetic.

A solver's own gap cannot see what its model leaves out. Here every seat and a board are dealt. Each
seat in turn tries all of its actions while the others draw theirs from their strategies, and its
worth is summed by ending and starting hand. Backward induction over those sums gives its best
response. The response is chosen on one half of the deals and scored on the other, both ways round,
or else noise would pass for gain.
"""

import math
from dataclasses import dataclass
from functools import cache
from itertools import product

import numpy as np
from numpy.typing import NDArray

from pyapp.arrays import Floats, Indexes
from pyapp.cards.ranges import CLASS_OF, CLASSES, COMBINATIONS
from pyapp.cards.strength import Strengths, mask_of, mask_strength
from pyapp.games.preflop import Node, Strategies, Tree
from pyapp.games.stakes import Stakes, shares_of
from pyapp.poker.pots import Outcome, Outcomes, settle
from pyapp.steps import finish

HANDS = len(CLASSES)
DEALS_AT_ONCE = 400_000


@dataclass(frozen=True)
class Exploitability:
    """Each has an entry for each seat. Gains are in units of a big blind's worth."""

    gains: Floats
    """Of a response chosen on other deals. Noise in the choice makes this a little low."""
    ceilings: Floats
    """Of a response chosen on the very deals that score it. Noise makes this too high."""
    worths: Floats
    """The mean worth of the hand."""

    @property
    def gap(self) -> float:
        return float(self.gains.max())


@dataclass(frozen=True)
class Deals:
    """Each is `[seat, deal]`."""

    hands: NDArray[np.uint8]
    strengths: Strengths
    draws: NDArray[np.float32]
    """Uniform numbers, which pick the actions of a mixed strategy."""


def best_response(
    tree: Tree, stakes: Stakes, strategies: Strategies, deals: int, seed: int = 0
) -> Exploitability:
    """Each shuffle is played once from every seat, which makes that many deals."""
    random, seats = np.random.default_rng(seed), tree.table.seats
    worths, units = _ending_worths(tree, stakes)
    edges = {node.index: _edges(node, strategies) for node in tree.decisions}
    batches = 2 * math.ceil(deals / (2 * DEALS_AT_ONCE))
    shuffles = deals // (batches * seats)
    sums = np.zeros((2, seats, len(tree.nodes), HANDS))
    for batch in range(batches):
        _play(tree, edges, worths, deal(seats, shuffles, random), sums[batch % 2])
    sums /= batches * shuffles * seats
    figures = [_responses(tree, strategies, seat, sums[:, seat]) for seat in range(seats)]
    played, crossed, fitted = np.transpose(figures)
    return Exploitability(
        shares_of(crossed - played, units), shares_of(fitted - played, units), played
    )


def deal(seats: int, shuffles: int, random: np.random.Generator) -> Deals:
    hand_of = np.zeros((52, 52), np.uint8)
    hand_of[tuple(COMBINATIONS.T)] = hand_of[tuple(COMBINATIONS.T[::-1])] = CLASS_OF
    cards = random.permuted(np.tile(np.arange(52), (shuffles, 1)), axis=1)
    holes = cards[:, 5 : 5 + 2 * seats].reshape(shuffles, seats, 2).transpose(1, 0, 2)
    hands = hand_of[holes[..., 0], holes[..., 1]]
    strengths = mask_strength(mask_of(holes) | mask_of(cards[:, :5]))
    rotations = (np.arange(seats)[:, None] + np.arange(seats)) % seats
    draws = random.random((seats, seats * shuffles), np.float32)
    return Deals(
        hands[rotations].reshape(seats, -1), strengths[rotations].reshape(seats, -1), draws
    )


def _ending_worths(tree: Tree, stakes: Stakes) -> tuple[dict[int, Floats], Floats]:
    """For each ending, `[seat, result]`; and what a big blind is worth to each seat.

    A result's digits say how many of the others each contender beats. The results that no deal
    can give are not settled: of four contenders' 256, only 75 are left.
    """
    stacks, seats = np.array(tree.table.stacks), tree.table.seats
    outcomes = [Outcome((0.0,) * seats, {})]
    for seat in range(seats):
        won = -stacks * min(tree.table.blinds.big / (stacks.sum() - stacks[seat]), 1)
        won[seat] -= won.sum()
        outcomes.append(Outcome(tuple(won), {}))
    starts = {}
    for ending in tree.endings:
        starts[ending.index] = len(outcomes)
        for beaten in _possible(len(ending.contenders)).values():
            ranks = dict.fromkeys(range(seats), -1) | dict(
                zip(ending.contenders, beaten, strict=True)
            )
            outcomes.append(settle(ending.state, ranks))
            if ending.sees_flop:
                ranks[ending.state.next_round().waiting[0]] = -1
            outcomes.append(settle(ending.state, ranks) if ending.sees_flop else outcomes[-1])
    worths = finish(stakes.worth(Outcomes.of(outcomes)))
    worths = worths - worths[0]
    by_ending, kept = {}, tree.rules.realisation
    if kept is None:
        if tree.plays_flops:
            raise ValueError("A real deck can only judge flops that are checked down or given up.")
        kept = 1
    for ending in tree.endings:
        size = len(ending.contenders)
        results = [*_possible(size)]
        both = worths[starts[ending.index] :][: 2 * len(results)]
        by_ending[ending.index] = np.zeros((seats, size**size))
        by_ending[ending.index][:, results] = (kept * both[::2] + (1 - kept) * both[1::2]).T
    units = worths[1 : seats + 1].diagonal()
    return by_ending, np.where(units > stakes.noise, units, 0)


@cache
def _possible(size: int) -> dict[int, tuple[int, ...]]:
    """By result, how many of the others each contender beats."""
    return {
        result: beaten
        for result, beaten in enumerate(product(range(size), repeat=size))
        if all(own == sum(other < own for other in beaten) for own in beaten)
    }


def _play(
    tree: Tree, edges: dict[int, Floats], worths: dict[int, Floats], dealt: Deals, totals: Floats
) -> None:
    """Adds to `totals[seat, ending, hand]` wherever the other seats' draws lead."""

    def visit(node: Node, deals: Indexes, hero: int | None) -> None:
        """`hero` is the seat that has left its strategy, if one has."""
        if not len(deals):
            return
        if node.actor is None:
            results = _results(node, dealt, deals)
            for seat in range(tree.table.seats) if hero is None else (hero,):
                won = worths[node.index][seat].take(results)
                totals[seat, node.index] += np.bincount(dealt.hands[seat].take(deals), won, HANDS)
        elif node.actor == hero:
            for child in node.children:
                visit(child, deals, hero)
        else:
            hands, draws = dealt.hands[node.actor].take(deals), dealt.draws[node.actor].take(deals)
            taken = sum((draws >= edge.take(hands)).view(np.int8) for edge in edges[node.index])
            for place, child in enumerate(node.children):
                visit(child, deals.compress(taken == place), hero)
                if hero is None:
                    visit(child, deals.compress(taken != place), node.actor)

    visit(tree.root, np.arange(dealt.hands.shape[1]), None)


def _edges(node: Node, strategies: Strategies) -> Floats:
    """`[action, hand]`: the draw from which the actor takes a later action than this one.

    One draw serves all of a seat's decisions: each divides the part that leads to it.
    """
    low, high = _bounds(node, strategies)
    edges: Floats = low + (high - low) * strategies[node.index].cumsum(axis=0)[:-1]
    return edges


def _bounds(node: Node, strategies: Strategies) -> tuple[Floats, Floats]:
    """`[hand]`: the draws with which the actor's own earlier actions lead to this node."""
    child, above = node, node.parent
    while above and above.actor != node.actor:
        child, above = above, above.parent
    if not above:
        return np.zeros(HANDS), np.ones(HANDS)
    low, high = _bounds(above, strategies)
    shares, place = strategies[above.index], above.children.index(child)
    start = low + (high - low) * shares[:place].sum(axis=0)
    return start, start + (high - low) * shares[place]


def _results(ending: Node, dealt: Deals, deals: Indexes) -> Indexes:
    results = np.zeros(len(deals), np.intp)
    if len(ending.contenders) > 1:
        strengths = [dealt.strengths[seat].take(deals) for seat in ending.contenders]
        for own in strengths:
            results *= len(strengths)
            for other in strengths:
                results += own > other
    return results


def _responses(tree: Tree, strategies: Strategies, hero: int, sums: Floats) -> Floats:
    """The hero's mean worth by its strategy, by responses chosen on the other half of the deals,
    and by one chosen on all. `sums` is `[half, node, hand]`."""
    each = np.arange(HANDS)

    def value(node: Node) -> Floats:
        """`[way, hand]`: as played; each half's response on it and on the other; and the best."""
        if node.actor is None:
            first, second = sums[:, node.index]
            return np.array([first + second, first, second, second, first, first + second])
        values = np.array([value(child) for child in node.children])
        if node.actor != hero:
            total: Floats = values.sum(axis=0)
            return total
        ways = [(strategies[node.index] * values[:, 0]).sum(axis=0)]
        for chosen_on, scored_on in ((1, 2), (3, 4)):
            # With no deal to go by, the response keeps to the strategy.
            best = (values[:, chosen_on] + 1e-200 * strategies[node.index]).argmax(axis=0)
            ways += [values[best, chosen_on, each], values[best, scored_on, each]]
        return np.array([*ways, values[:, 5].max(axis=0)])

    played, _, second, _, first, fitted = value(tree.root).sum(axis=1)
    return np.array([played, first + second, fitted])
