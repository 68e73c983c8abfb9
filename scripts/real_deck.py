"""Judges preflop strategies with a real deck, and shares none of the solver's arithmetic.

A solver's own gap cannot see what its model leaves out. Here every seat and a board are dealt. Each
seat in turn tries all of its actions while the others draw theirs from their strategies, and its
worth is summed by ending and starting hand. Backward induction over those sums gives its best
response. The response is chosen on one half of the deals and scored on the other, both ways round,
or else noise would pass for gain.
"""

from dataclasses import dataclass
from itertools import product

import numpy as np

from pyapp.arrays import Floats, Indexes
from pyapp.cards.ranges import CLASS_OF, CLASSES, COMBINATIONS
from pyapp.cards.strength import mask_of, mask_strength
from pyapp.games.preflop import Node, Strategies, Tree
from pyapp.games.stakes import Stakes, shares_of
from pyapp.poker.pots import Outcome, Outcomes, settle
from pyapp.steps import finish

HANDS = len(CLASSES)
DEALS_AT_ONCE = 500_000


@dataclass(frozen=True)
class Verdict:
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

    hands: Indexes
    strengths: Indexes
    draws: Floats
    """Uniform numbers, which pick the actions of a mixed strategy."""


def judge(tree: Tree, stakes: Stakes, strategies: Strategies, deals: int, seed: int = 0) -> Verdict:
    random = np.random.default_rng(seed)
    worths, units = _ending_worths(tree, stakes)
    batches = 2 * -(-deals // (2 * DEALS_AT_ONCE))
    sums = np.zeros((2, tree.table.seats, len(tree.nodes), HANDS))
    for batch in range(batches):
        dealt = deal(tree.table.seats, deals // batches, random)
        for seat, totals in enumerate(sums[batch % 2]):
            _play(tree, strategies, worths, dealt, seat, totals)
    sums /= batches * (deals // batches)
    figures = [_responses(tree, strategies, seat, sums[:, seat]) for seat in range(len(units))]
    played, crossed, fitted = np.transpose(figures)
    return Verdict(shares_of(crossed - played, units), shares_of(fitted - played, units), played)


def deal(seats: int, deals: int, random: np.random.Generator) -> Deals:
    cards, each = np.tile(np.arange(52, dtype=np.uint8), (deals, 1)), np.arange(deals)
    for place in range(2 * seats + 5):
        other = random.integers(place, 52, deals)
        cards[:, place], cards[each, other] = cards[each, other], cards[:, place].copy()
    hand_of = np.zeros((52, 52), np.intp)
    hand_of[tuple(COMBINATIONS.T)] = hand_of[tuple(COMBINATIONS.T[::-1])] = CLASS_OF
    holes = cards[:, 5 : 5 + 2 * seats].reshape(deals, seats, 2).transpose(1, 0, 2).copy()
    strengths = mask_strength(mask_of(holes) | mask_of(cards[:, :5])).astype(np.intp)
    return Deals(hand_of[holes[..., 0], holes[..., 1]], strengths, random.random((seats, deals)))


def _ending_worths(tree: Tree, stakes: Stakes) -> tuple[dict[int, Floats], Floats]:
    """For each ending, `[seat, result]`; and what a big blind is worth to each seat.

    A result's digits say how many of the others each contender beats.
    """
    stacks, seats = np.array(tree.table.stacks), tree.table.seats
    outcomes = [Outcome((0.0,) * seats, {})]
    for seat in range(seats):
        won = -stacks * min(tree.table.blinds.big / (stacks.sum() - stacks[seat]), 1)
        won[seat] -= won.sum()
        outcomes.append(Outcome(tuple(won), {}))
    starts = {}
    for ending in tree.endings:
        starts[ending.index], size = len(outcomes), len(ending.contenders)
        for beaten in product(range(size), repeat=size):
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
    for ending in tree.endings:
        size = len(ending.contenders)
        both = worths[starts[ending.index] :][: 2 * size**size]
        by_ending[ending.index] = (kept * both[::2] + (1 - kept) * both[1::2]).T
    units = worths[1 : seats + 1].diagonal()
    return by_ending, np.where(units > stakes.noise, units, 0)


def _play(
    tree: Tree,
    strategies: Strategies,
    worths: dict[int, Floats],
    dealt: Deals,
    hero: int,
    totals: Floats,
) -> None:
    """Adds the hero's worths to `totals[ending, hand]`."""

    def visit(node: Node, deals: Indexes) -> None:
        if not len(deals):
            return
        if node.actor is None:
            results = _results(node, dealt, deals)
            hands = dealt.hands[hero].take(deals)
            totals[node.index] += np.bincount(hands, worths[node.index][hero].take(results), HANDS)
        elif node.actor == hero:
            for child in node.children:
                visit(child, deals)
        else:
            hands, draws = dealt.hands[node.actor].take(deals), dealt.draws[node.actor].take(deals)
            # One draw serves all of a seat's decisions: each takes its own part of what is left.
            low, high = _bounds(node, strategies)
            edges = low + (high - low) * strategies[node.index].cumsum(axis=0)[:-1]
            taken = sum((draws >= edge.take(hands)).view(np.int8) for edge in edges)
            for place, child in enumerate(node.children):
                visit(child, deals.compress(taken == place))

    visit(tree.root, np.arange(dealt.hands.shape[1]))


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
