"""One flop of a spot, solved, with how it ends for each of the 169 hands."""

from dataclasses import dataclass, replace
from functools import cache
from itertools import combinations

import numpy as np

from pyapp.arrays import Floats
from pyapp.cards.deck import Cards
from pyapp.cards.ranges import CLASS_OF, CLASS_SIZES, blocked_by
from pyapp.cards.removal import DEALT
from pyapp.games.postflop.best_response import Evaluation, best_response
from pyapp.games.postflop.game import PostflopGame, make_game
from pyapp.games.postflop.hands import Matchup, holdem_hands
from pyapp.games.postflop.quick.flop import deal_quickly
from pyapp.games.postflop.quick.grouping import Resolution
from pyapp.games.postflop.quick.solver import QuickSolver
from pyapp.games.postflop.tree import RoundSizes, Rules, grow
from pyapp.games.preflop.flop_model import large_pots, outcome_chips
from pyapp.games.stakes import value_hand
from pyapp.poker.sizes import ALL_IN, Size
from pyapp.steps import finish
from scripts.flop_model.spots import POT, Spot

TRACE = 0.003
"""The share of a range that is spread over every hand, so that each has a value."""
COMBINATIONS_IN_A_RANGE, FEWEST_COMBINATIONS = 300, 3
SHALLOW = 2
"""With fewer pots than this behind, a push is offered on the flop."""


@dataclass(frozen=True)
class Sample:
    """Tables end in `[player, hand]`."""

    ranges: Floats
    depth: float
    worths: Floats
    """`[player, outcome]`, of the flop model's outcomes."""
    weights: Floats
    """How often each hand sees this flop."""
    equities: Floats
    strengths: Floats
    """A measure of how well the hand hits this flop, whatever the spot."""
    worth: Floats
    """The player's own, once the hand is played out."""
    results: Floats
    """OOP's chips, and then the chance of each large pot."""


def flop_number(index: int) -> Cards:
    """Any run of these is spread evenly over the textures of all 22,100 flops."""
    return _flops()[int(index * (5**0.5 - 1) / 2 % 1 * len(_flops()))]


def solve_sample(spot: Spot, flop: Cards, resolution: Resolution, accuracy: float) -> Sample:
    ranges = spot.ranges + TRACE * (spot.ranges @ DEALT)[:, None]
    chance = np.random.default_rng([*flop, round(1e6 * spot.depth)])
    counts = [_some_combinations(own, chance) * ~blocked_by(flop) for own in ranges]
    first, second = hands = [
        holdem_hands(own[CLASS_OF] * count, flop) for own, count in zip(ranges, counts, strict=True)
    ]
    runouts = finish(deal_quickly(Matchup((first, second), flop), resolution))
    raises = ((Size(3, "times"),),) * 2
    opening = (Size(1 / 3, "pot"), ALL_IN)[: 1 + (spot.depth < SHALLOW)]
    later = RoundSizes(((Size(0.75, "pot"),),) * 2, raises)
    sizes = RoundSizes((opening,) * 2, raises), later, later
    rules = Rules(POT, POT * spot.depth, sizes, deals_cards=True)
    game = finish(make_game(rules, finish(grow(rules)), runouts, spot.stakes))
    solved = finish(QuickSolver(game).solve(accuracy)).evaluation

    def summed(sums: list[Floats]) -> Floats:
        return np.array(
            [
                np.bincount(CLASS_OF[own.keys], count[own.keys] * part, 169)
                for own, count, part in zip(hands, counts, sums, strict=True)
            ]
        )

    weights = summed([side.mass[0] for side in solved.sides])

    def by_class(sums: list[Floats]) -> Floats:
        return summed(sums) / (weights + 1e-30)

    def values(evaluation: Evaluation) -> Floats:
        return by_class([side.value[0] for side in evaluation.sides])

    leads = runouts.counts[0][0] / runouts.runouts_left
    equities = 0.5 + by_class([leads @ second.weights, -first.weights @ leads]) / 2
    even = [count[own.keys] / 1081 for own, count in zip(hands, counts, strict=True)]
    against_any = 0.5 + leads @ even[1] / 2, 0.5 - even[0] @ leads / 2
    strengths = by_class(
        [equity**6 * side.mass[0] for equity, side in zip(against_any, solved.sides, strict=True)]
    )
    won = POT * outcome_chips(np.array(spot.depth))
    worths = finish(value_hand(spot.stakes, POT, np.column_stack([won, POT - won]))).endings.T
    results = [
        values(finish(best_response(paying, solved.strategy))) for paying in _counting(game, spot)
    ]
    return Sample(
        ranges,
        spot.depth,
        worths,
        weights / (ranges @ DEALT)[::-1, None],
        equities,
        strengths,
        values(solved),
        np.array(results),
    )


def _some_combinations(weights: Floats, chance: np.random.Generator) -> Floats:
    """How many combinations each one stands for. A few do for a hand that the range seldom has."""
    shares = weights * DEALT / (weights @ DEALT)
    kept = np.ceil(shares * COMBINATIONS_IN_A_RANGE).clip(FEWEST_COMBINATIONS, CLASS_SIZES)
    order = np.lexsort([chance.random(len(CLASS_OF)), CLASS_OF])
    places = np.empty(len(order))
    places[order] = np.arange(len(order)) - (CLASS_SIZES.cumsum() - CLASS_SIZES)[CLASS_OF[order]]
    counts: Floats = (places < kept[CLASS_OF]) * (CLASS_SIZES / kept)[CLASS_OF]
    return counts


def _counting(game: PostflopGame, spot: Spot) -> list[PostflopGame]:
    """The same game, paying both players each of the model's results in turn."""
    staked = np.array([*game.showdown_worths]) / POT
    won = np.stack([1 + staked, np.full(len(staked), 0.5), -staked], axis=1)
    return [
        replace(game, showdown_worths=dict(zip(game.showdown_worths, tables, strict=True)))
        for paid in (won, *large_pots(won, spot.depth))
        for tables in [np.stack([paid, paid[:, ::-1]], axis=1)]
    ]


@cache
def _flops() -> list[Cards]:
    def texture(flop: Cards) -> tuple[int, ...]:
        ranks = [card // 4 for card in flop]
        return len(set(ranks)), len({card % 4 for card in flop}), *ranks

    return sorted(combinations(range(51, -1, -1), 3), key=texture)
