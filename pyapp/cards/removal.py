"""Card removal among the 169 starting hands, for many ranges at once.

A range here is `[range, hand]`: the chance of playing each combination of that hand. The hands form
a 13 x 13 grid of ranks, so counting the deals that share no card takes sums over ranks, by
inclusion and exclusion, and no table of hand against hand.

>>> aces = np.eye(HANDS)[:1]
>>> (1225 * chance_of_meeting(aces)[0, [0, 1, 14]]).round(9).tolist()  # With AA, AKs and KK.
[1.0, 3.0, 6.0]
"""

from math import comb

import numpy as np

from pyapp.arrays import Floats
from pyapp.cards.preflop import HANDS
from pyapp.cards.ranges import CLASS_OF, CLASS_SIZES

RANKS = 13
DEALT: Floats = CLASS_SIZES / len(CLASS_OF)
"""The chance of each starting hand."""

_ROW, _COLUMN = np.divmod(np.arange(HANDS), RANKS)
_HOLDERS = (CLASS_SIZES / 4).reshape(RANKS, RANKS)
"""The combinations of a hand that hold one given card, for its row's rank and for its column's."""
_SUITED = (_ROW < _COLUMN).reshape(RANKS, RANKS)
_PLAYABLE = 4 * 50 / 52
"""The cards of one rank that are outside a random hand."""
_LEAST_LEFT = 0.05


def chance_of_meeting(ranges: Floats) -> Floats:
    """For each hand held, the chance that another seat is dealt a hand in the range. Exact."""
    chances = _combinations_left(ranges)
    chances *= 1 / comb(50, 2)
    return chances


def chance_of_meeting_both(first: Floats, second: Floats) -> Floats:
    """For each hand held, the chance that two other seats are dealt these ranges. Exact.

    From the product of the two counts go the pairs that share a card. With X and Y the ranges as
    52 x 52 matrices, x and y their row sums, and p and q the cards held, those number

        sum over k other than p and q of (x[k] - X[k, p] - X[k, q]) (y[k] - Y[k, p] - Y[k, q])

    which takes away twice the pairs that share both cards.
    """
    x, y = holding(first), holding(second)
    (x_suited, x_offsuit), (y_suited, y_offsuit) = _by_ranks(first), _by_ranks(second)
    offsuit = x_offsuit @ y_offsuit
    differing = (x_suited - x_offsuit) @ (y_suited - y_offsuit)
    same_suit = 3 * offsuit + x_suited @ y_suited
    product = same_suit + same_suit.transpose(0, 2, 1)
    product -= ~_SUITED * (differing + differing.transpose(0, 2, 1))

    by_card = same_suit.diagonal(axis1=1, axis2=2) - x * y
    by_card -= np.einsum("nij,nj->ni", x_suited + 3 * x_offsuit, y)
    by_card -= np.einsum("nij,nj->ni", y_suited + 3 * y_offsuit, x)
    sharing = over_cards(by_card) + product.reshape(-1, HANDS)
    sharing += 4 * (x * y).sum(axis=1, keepdims=True)
    both = first * second
    sharing += first * over_cards(y) + second * over_cards(x) - 2 * both
    pairs = _combinations_left(first) * _combinations_left(second) + _combinations_left(both)
    chance: Floats = (pairs - sharing) / (comb(50, 2) * comb(48, 2))
    return chance


def cards_taken(ranges: Floats) -> Floats:
    """`[range, rank]`: how many more cards of each rank the range holds than a random hand."""
    held = holding(ranges)
    taken: Floats = 2 * held / held.sum(axis=1, keepdims=True) - 2 / RANKS
    return taken


def thinning(taken: Floats) -> Floats:
    """`[row, hand]`: how much likelier each hand is when other seats have taken those cards."""
    left = np.maximum(1 - taken / _PLAYABLE, _LEAST_LEFT)
    weights: Floats = np.einsum("ni,nj->nij", left, left).reshape(-1, HANDS)
    return weights


def holding(ranges: Floats) -> Floats:
    """`[range, rank]`: the combinations in the range that hold one given card of that rank."""
    grid = ranges.reshape(-1, RANKS, RANKS)
    held: Floats = np.einsum("nij,ij->ni", grid, _HOLDERS)
    held += np.einsum("nij,ij->nj", grid, _HOLDERS)
    return held


def over_cards(by_rank: Floats) -> Floats:
    """`[row, hand]`: the sum of `by_rank[row, rank]` over the hand's two cards."""
    # With the rows last, numpy's inner loops are long ones.
    ranks = np.ascontiguousarray(by_rank.T)
    return np.ascontiguousarray((ranks[:, None] + ranks).reshape(HANDS, -1).T)


def _combinations_left(ranges: Floats) -> Floats:
    held = holding(ranges)
    # The total weight is twice the sum over ranks, so each card held brings half of it.
    left = over_cards(held.sum(axis=1, keepdims=True) - held)
    left += ranges
    return left


def _by_ranks(ranges: Floats) -> tuple[Floats, Floats]:
    """`[range, rank, rank]`: the weight of two cards of one suit, and of different suits."""
    grid = ranges.reshape(-1, RANKS, RANKS)
    suited = grid * _SUITED
    suited = suited + suited.transpose(0, 2, 1)
    return suited, np.where(_SUITED, grid.transpose(0, 2, 1), grid)
