"""Kinds of hold'em hand on a board, as players name them: sets, top pair, flush draws, air.

A hand counts only for what its own cards add, so a pair on the board makes nobody's pair. It is of
one made kind at most, and may be a draw as well. Air is what is neither.

>>> from pyapp.cards.deck import cards_named
>>> kinds = kinds_of(np.array([cards_named("Ac9s"), cards_named("8c7c")]), cards_named("9c6c2d"))
>>> [[kind.value for kind, has in kinds.items() if has[hand]] for hand in (0, 1)]
[['top-pair'], ['flush-draw', 'straight-draw']]
"""

from enum import StrEnum

import numpy as np

from pyapp.arrays import Flags, Indexes
from pyapp.cards.deck import Cards
from pyapp.cards.strength import Category, mask_of, mask_strength


class HandKind(StrEnum):
    FULL_HOUSE = "full-house"
    """Or better."""
    FLUSH = "flush"
    STRAIGHT = "straight"
    SET = "set"
    TRIPS = "trips"
    TWO_PAIR = "two-pair"
    OVERPAIR = "overpair"
    TOP_PAIR = "top-pair"
    WEAKER_PAIR = "weaker-pair"
    FLUSH_DRAW = "flush-draw"
    STRAIGHT_DRAW = "straight-draw"
    """Two or more ranks complete it."""
    GUTSHOT = "gutshot"
    AIR = "air"


def kinds_of(hands: Indexes, board: Cards) -> dict[HandKind, Flags]:
    """For each kind, from the strongest, which of these hands, `[hand, 2]`, are of it."""
    strengths = mask_strength(mask_of(hands) | mask_of(board))
    categories, shared = strengths >> 26, int(mask_strength(mask_of([board]))[0])
    is_own = (strengths > shared) & (shared >> 26 != Category.FOUR_OF_A_KIND)
    ranks, board_ranks = hands // 4, np.array(board) // 4
    hits = np.bincount(board_ranks, minlength=13)[ranks]
    is_pocket = ranks[:, 0] == ranks[:, 1]
    made = {
        HandKind.FULL_HOUSE: is_own & (categories >= Category.FULL_HOUSE),
        HandKind.FLUSH: is_own & (categories == Category.FLUSH),
        HandKind.STRAIGHT: is_own & (categories == Category.STRAIGHT),
        HandKind.SET: is_pocket & (hits[:, 0] > 0),
        HandKind.TRIPS: (hits > 1).any(axis=1),
        HandKind.TWO_PAIR: (hits > 0).all(axis=1),
        HandKind.OVERPAIR: is_pocket & (ranks[:, 0] > board_ranks.max()),
        HandKind.TOP_PAIR: (ranks == board_ranks.max()).any(axis=1),
        HandKind.WEAKER_PAIR: is_pocket | (hits > 0).any(axis=1),
    }
    # Where the board itself is a straight or better, a pair adds nothing to it.
    is_left = is_own | (categories < Category.STRAIGHT)
    for kind, fits in made.items():
        made[kind], is_left = fits & is_left, is_left & ~fits
    kinds = made | _draws(hands, board, categories)
    return kinds | {HandKind.AIR: sum(kinds.values(), np.zeros(len(hands))) == 0}


def _draws(hands: Indexes, board: Cards, categories: np.ndarray) -> dict[HandKind, Flags]:
    suits, can_draw = hands % 4, len(board) < 5
    suited = np.bincount(np.array(board) % 4, minlength=4)[suits] + 1 + (suits == suits[:, ::-1])
    on_board = sum({1 << card // 4 for card in board})
    held = on_board | 1 << hands[:, 0] // 4 | 1 << hands[:, 1] // 4
    next_ranks = 1 << np.arange(13)
    outs = (_straights(held[:, None] | next_ranks) > _straights(on_board | next_ranks)).sum(axis=1)
    outs *= can_draw & (categories < Category.STRAIGHT)
    return {
        HandKind.FLUSH_DRAW: (suited == 4).any(axis=1) & (categories < Category.FLUSH) & can_draw,
        HandKind.STRAIGHT_DRAW: outs > 1,
        HandKind.GUTSHOT: outs == 1,
    }


def _straights(ranks: Indexes) -> Indexes:
    """For each set of ranks, 0 if it has no straight, and more for a higher straight."""
    row = ranks << 1 | ranks >> 12
    runs: Indexes = row & row >> 1 & row >> 2 & row >> 3 & row >> 4
    highest: Indexes = np.frexp(runs)[1]
    return highest
