"""Kinds of Omaha hand on a board: what it has made, what it draws to, and what it blocks.

A hand is of exactly one kind of each, the first that fits. Exactly two of its cards play.

>>> from pyapp.cards.deck import cards_named
>>> kinds = kinds_of(np.array([cards_named("AcAdKcKs")]), cards_named("9c6c2d"))
>>> [[*own][found[0]].value for own, found in zip((Made, Draw, Blocker), kinds)]
['overpair', 'nut-flush-draw', 'no-blocker']
"""

from enum import StrEnum
from itertools import combinations
from typing import NamedTuple

import numpy as np

from pyapp.arrays import Flags, Indexes
from pyapp.cards.deck import Cards
from pyapp.cards.omaha.strength import STRAIGHTS, strengths_on
from pyapp.cards.strength import CATEGORY_SHIFT, Category, mask_of, suits_of

WRAP_OUTS, OPEN_OUTS = 9, 5


class Made(StrEnum):
    FULL_HOUSE = "full-house"
    """Or better."""
    NUT_FLUSH = "nut-flush"
    FLUSH = "flush"
    NUT_STRAIGHT = "nut-straight"
    STRAIGHT = "straight"
    SET = "set"
    TRIPS = "trips"
    TWO_PAIR = "two-pair"
    OVERPAIR = "overpair"
    TOP_PAIR = "top-pair"
    WEAKER_PAIR = "weaker-pair"
    NO_PAIR = "no-pair"


class Draw(StrEnum):
    COMBO_DRAW = "combo-draw"
    """A flush draw with a straight draw that is more than a gutshot."""
    NUT_FLUSH_DRAW = "nut-flush-draw"
    FLUSH_DRAW = "flush-draw"
    WRAP = "wrap"
    STRAIGHT_DRAW = "straight-draw"
    GUTSHOT = "gutshot"
    BACKDOOR = "backdoor"
    """To a flush."""
    NO_DRAW = "no-draw"


class Blocker(StrEnum):
    NUT_FLUSH = "nut-flush-blocker"
    """The best card of a suit that can make a flush, with no other of it."""
    STRAIGHT = "straight-blocker"
    """Two cards of the ranks that make the nut straight, without it."""
    SET = "set-blocker"
    """A card that pairs the board, with no set or better."""
    NO_BLOCKER = "no-blocker"


class Kinds(NamedTuple):
    """`[hand]`: the place of its kind in `Made`, `Draw` and `Blocker`."""

    made: Indexes
    draw: Indexes
    blocker: Indexes


def kinds_of(hands: Indexes, board: Cards) -> Kinds:
    """`hands` is `[hand, card]`."""
    categories = strengths_on(np.array([board]), hands)[0] >> CATEGORY_SHIFT
    held, on_board = (suits_of(mask_of(own)).T.astype(np.intp) for own in (hands, [board]))
    ranks, board_ranks = np.bitwise_or.reduce(held), int(np.bitwise_or.reduce(on_board)[0])
    pairs, board_pairs = _paired(held), int(_paired(on_board)[0])
    top, hits = 1 << board_ranks.bit_length() - 1, ranks & board_ranks
    own_count, board_count = np.bitwise_count(held), np.bitwise_count(on_board)
    has_best = held >> np.frexp(~on_board & 0x1FFF)[1] - 1 & 1 == 1
    needs = [run & ~board_ranks for run in STRAIGHTS if (run & board_ranks).bit_count() >= 3]
    straights = _straights(ranks, board_ranks)
    has_nuts = (straights > 0) & (straights == _straights(np.array([0x1FFF]), board_ranks))
    is_flush, is_straight = categories == Category.FLUSH, categories == Category.STRAIGHT
    made = _first(
        categories >= Category.FULL_HOUSE,
        is_flush & (has_best & (board_count >= 3)).any(axis=0),
        is_flush,
        is_straight & has_nuts,
        is_straight,
        pairs & board_ranks > 0,
        (ranks & board_pairs > 0) & (categories == Category.THREE_OF_A_KIND),
        np.bitwise_count(hits) >= 2,
        pairs >= 2 * top,
        hits >= top,
        (hits | pairs) > 0,
    )
    can_draw = (categories < Category.FLUSH) & (len(board) < 5)
    suited = (own_count >= 2) & can_draw
    flush_draws = suited & (board_count == 2)
    outs = _straight_outs(held, ranks, board_ranks) * can_draw * ~is_straight
    draw = _first(
        flush_draws.any(axis=0) & (outs >= OPEN_OUTS),
        (flush_draws & has_best).any(axis=0),
        flush_draws.any(axis=0),
        outs >= WRAP_OUTS,
        outs >= OPEN_OUTS,
        outs > 0,
        (suited & (board_count == 1)).any(axis=0) & (len(board) == 3),
    )
    blocker = _first(
        (has_best & (own_count == 1) & (board_count >= 2 + (len(board) == 5))).any(axis=0),
        (np.bitwise_count(held & (needs or [0])[-1]).sum(axis=0) >= 2) & ~has_nuts,
        (hits > 0) & (made > [*Made].index(Made.TRIPS)),
    )
    return Kinds(made, draw, blocker)


def _first(*conditions: Flags) -> Indexes:
    first: Indexes = np.argmax([*conditions, np.ones_like(conditions[0])], axis=0)
    return first


def _paired(suits: Indexes) -> Indexes:
    """The ranks that stand in two suits or more."""
    paired: Indexes = np.bitwise_or.reduce([one & other for one, other in combinations(suits, 2)])
    return paired


def _straights(ranks: Indexes, board_ranks: int) -> Indexes:
    """For each set of ranks, 0 if it makes no straight, and more for a higher one."""
    best = np.zeros(len(ranks), dtype=np.intp)
    for height, run in enumerate(STRAIGHTS, 1):
        if (run & board_ranks).bit_count() >= 3:
            is_whole = (ranks | board_ranks) & run == run
            best[is_whole & (np.bitwise_count(ranks & run) >= 2)] = height
    return best


def _straight_outs(held: Indexes, ranks: Indexes, board_ranks: int) -> Indexes:
    outs = np.zeros(len(ranks), dtype=np.intp)
    for rank in range(13):
        if (is_made := _straights(ranks, board_ranks | 1 << rank) > 0).any():
            outs += is_made * (4 - (held >> rank & 1).sum(axis=0))
    return outs
