"""The strength of poker hands of five to seven cards, many at a time.

A set of cards is a 64-bit mask: 16 bits for each suit, one bit for each rank. Masks of different
cards combine with `|`, so every hand meets every board by broadcasting. Bitwise operations on the
four suits give the ranks held at least once, twice, three and four times, and tables over the
8,192 sets of ranks do the rest.

A strength is `category << 26 | leading ranks << 13 | kickers`. The higher one wins, and equal
ones split the pot.

>>> from pyapp.cards.deck import cards_named
>>> Category(category_of(strength(cards_named("AhAd9c9s2d9h7c")))).name
'FULL_HOUSE'
"""

from enum import IntEnum
from functools import cache
from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pyapp.arrays import rows_of

Masks = NDArray[np.uint64]
Strengths = NDArray[np.int32]

CATEGORY_SHIFT = 26
_RANK_SETS = 1 << 13
_BATCH = 16_384
"""Hands at a time, so that the intermediate arrays stay in the processor's cache."""


class Category(IntEnum):
    HIGH_CARD = 0
    PAIR = 1
    TWO_PAIR = 2
    THREE_OF_A_KIND = 3
    STRAIGHT = 4
    FLUSH = 5
    FULL_HOUSE = 6
    FOUR_OF_A_KIND = 7
    STRAIGHT_FLUSH = 8


def strength(cards: ArrayLike) -> Strengths:
    """The best five of the five to seven different cards along the last axis."""
    return mask_strength(mask_of(cards))


def category_of(strength: ArrayLike) -> int:
    return int(np.asarray(strength)) >> CATEGORY_SHIFT


def mask_of(cards: ArrayLike) -> Masks:
    """The cards along the last axis, as one mask."""
    bits = _tables().bits
    first, *rest = np.moveaxis(np.asarray(cards, dtype=np.intp), -1, 0)
    masks: Masks = np.asarray(bits.take(first))
    for card in rest:
        masks |= bits.take(card)
    return masks


def cards_in(masks: Masks, count: int) -> NDArray[np.intp]:
    """`[card, mask]`: the `count` cards of each mask, in no useful order."""
    places = np.empty((count, len(masks)), dtype=np.intp)
    for place in places:
        rest = masks & (masks - np.uint64(1))
        place[:] = np.bitwise_count((masks ^ rest) - np.uint64(1))
        masks = rest
    return (places & 15) << 2 | places >> 4


def highest_ranks(count: int, rank_sets: NDArray[np.int32]) -> Strengths:
    """Each set of ranks, cut to its highest `count`."""
    highest: Strengths = _tables().top[count].take(rank_sets)
    return highest


def suits_of(masks: Masks) -> NDArray[np.uint16]:
    """`[mask, suit]`: the set of ranks."""
    return np.ascontiguousarray(masks, dtype="<u8").view("<u2").reshape(-1, 4)


def mask_strength(masks: Masks) -> Strengths:
    """A mask of fewer than five cards ranks by its pairs and high cards."""
    flat = np.ascontiguousarray(masks, dtype="<u8").ravel()
    strengths = np.empty(flat.size, dtype=np.int32)
    for start in range(0, flat.size, _BATCH):
        strengths[start : start + _BATCH] = _batch_strength(flat[start : start + _BATCH])
    return strengths.reshape(masks.shape)


def board_strength(hand: ArrayLike, boards: ArrayLike) -> Strengths:
    """One hand on each board. Of an Omaha hand two cards play, with three of the board."""
    hand, boards = np.asarray(hand, dtype=np.intp), np.asarray(boards, dtype=np.intp)
    if len(hand) == 2:
        return mask_strength(mask_of(hand) | mask_of(boards))
    pairs = mask_of(hand[[*combinations(range(len(hand)), 2)]])
    triples = mask_of(boards[..., [*combinations(range(boards.shape[-1]), 3)]])
    best: Strengths = mask_strength(triples[..., None] | pairs).max(axis=(-2, -1))
    return best


class _Tables(NamedTuple):
    bits: Masks
    """By card. The others are by set of ranks."""
    top: Strengths
    """`top[n]` keeps the highest `n` ranks."""
    unpaired: Strengths
    """A straight, or else the high cards."""
    suited: Strengths
    """A straight flush, a flush, or 0."""


def _batch_strength(masks: Masks) -> Strengths:
    _, top, unpaired, suited = _tables()
    suits = masks.view("<u2").reshape(-1, 4).T.astype(np.int32, order="C")
    clubs, diamonds, hearts, spades = suits
    either_low, either_high = clubs | diamonds, hearts | spades
    both_low, both_high = clubs & diamonds, hearts & spades
    once = either_low | either_high
    twice = both_low | both_high | (either_low & either_high)
    thrice = (both_low & either_high) | (both_high & either_low)

    pairs = rows_of(top[2], twice)
    two_pair = (pairs & (pairs - 1)) != 0
    kickers = rows_of(top.ravel(), (once ^ pairs) + np.where(two_pair, _RANK_SETS, 3 * _RANK_SETS))
    best: Strengths = _packed(two_pair.astype(np.int32) + (pairs != 0), pairs, kickers)

    rare = np.flatnonzero(thrice)
    quads = both_low[rare] & both_high[rare]
    best[rare] = _three_or_more(once[rare], twice[rare], thrice[rare], quads)
    np.maximum(best, rows_of(unpaired, once), out=best)
    for suit in suits:
        np.maximum(best, rows_of(suited, suit), out=best)
    return best


def _three_or_more(
    once: Strengths, twice: Strengths, thrice: Strengths, quads: Strengths
) -> Strengths:
    top = _tables().top
    trips = top[1].take(thrice)
    pair = top[1].take(twice ^ trips)
    three = _packed(Category.THREE_OF_A_KIND, trips, top[2].take(once ^ trips))
    full = _packed(Category.FULL_HOUSE, trips, pair)
    four = _packed(Category.FOUR_OF_A_KIND, quads, top[1].take(once ^ quads))
    return np.where(quads, four, np.where(pair, full, three))


def _packed(category: int | Strengths, leading: int | Strengths, kickers: Strengths) -> Strengths:
    return np.asarray(category << CATEGORY_SHIFT | leading << 13 | kickers, dtype=np.int32)


@cache
def _tables() -> _Tables:
    ranks = np.arange(_RANK_SETS, dtype=np.int32)
    singles = 1 << np.arange(13, dtype=np.int32)
    highest = np.concatenate([ranks[:1], np.repeat(singles, singles)])
    top = np.zeros((6, _RANK_SETS), dtype=np.int32)
    for count in range(1, 6):
        top[count] = top[count - 1] | highest.take(ranks ^ top[count - 1])

    # The ace also goes below the deuce. A bit that survives the shifts starts a run of five.
    row = ranks << 1 | ranks >> 12
    run = highest.take(row & row >> 1 & row >> 2 & row >> 3 & row >> 4)
    unpaired = np.where(run, _packed(Category.STRAIGHT, 0, run), top[5])
    flush = np.where(top[5] != top[4], _packed(Category.FLUSH, 0, top[5]), 0)
    suited = np.where(run, _packed(Category.STRAIGHT_FLUSH, 0, run), flush)

    bits = np.array([1 << 16 * (card % 4) + card // 4 for card in range(52)], dtype=np.uint64)
    return _Tables(bits, top, unpaired, suited)
