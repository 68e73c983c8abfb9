"""The strength of Omaha hands, without trying each of the 60 or 100 ways to play.

Flushes aside, the best that two cards can do depends only on their ranks and the board's, so it is
looked up. A flush needs three of a suit on the board and two in the hand, which is rare enough to
work out apart.
"""

from functools import cache
from itertools import combinations, combinations_with_replacement

import numpy as np

from pyapp.arrays import Indexes
from pyapp.cards.strength import (
    Masks,
    Strengths,
    cards_in,
    highest_ranks,
    mask_of,
    mask_strength,
    suits_of,
)

STRAIGHTS = (0b1000000001111, *(0b11111 << low for low in range(9)))


def omaha_strengths(hands: Masks, size: int, boards: Masks) -> Strengths:
    """`[player, deal]`, from hands of `size` cards as `[player, deal]`."""
    keys, by_ranks = _by_ranks()
    rows = np.searchsorted(keys, rank_keys(boards)) * 169
    on_board = suits_of(boards)
    flush_suit = (np.bitwise_count(on_board) >= 3) @ np.arange(1, 5, dtype=np.int8)
    suited = np.flatnonzero(flush_suit)
    places = 4 * suited + flush_suit[suited] - 1
    strengths = np.zeros(hands.shape, dtype=np.int32)
    for hand, best in zip(hands, strengths, strict=True):
        ranks = cards_in(hand, size) >> 2
        starts = rows + 13 * ranks[:-1]
        for first, second in combinations(range(size), 2):
            np.maximum(best, by_ranks.take(starts[first] + ranks[second]), out=best)
        held = suits_of(hand).take(places)
        made = np.flatnonzero(np.bitwise_count(held) >= 2)
        flushes = _flushes(
            held[made].astype(np.int32), on_board.take(places[made]).astype(np.int32)
        )
        best[suited[made]] = np.maximum(best[suited[made]], flushes)
    return strengths


def strengths_on(boards: Indexes, cards: Indexes) -> Strengths:
    """`[board, hand]`: every hand on every board of three to five cards. A hand that shares a card
    with a board gets a meaningless one."""
    triple_of, by_triple = _by_triples()
    by_pair = np.zeros((len(boards), 169), dtype=np.int32)
    for chosen in combinations(np.sort(boards >> 2).T, 3):
        np.maximum(by_pair, by_triple.take(triple_of[chosen], axis=0), out=by_pair)
    by_pair, best = by_pair.T.copy(), np.zeros((len(cards), len(boards)), dtype=np.int32)
    for first, second in combinations((cards >> 2).T, 2):
        np.maximum(best, by_pair.take(13 * first + second, axis=0), out=best)
    by_suit = (suits_of(mask_of(own)).T.astype(np.int32) for own in (cards, boards))
    for held, on_board in zip(*by_suit, strict=True):
        rows = np.flatnonzero(np.bitwise_count(held) >= 2)[:, None]
        columns = np.flatnonzero(np.bitwise_count(on_board) >= 3)
        if rows.size and columns.size:
            flushes = _flushes(held[rows], on_board[columns])
            best[rows, columns] = np.maximum(best[rows, columns], flushes)
    return best.T


def rank_keys(masks: Masks) -> Indexes:
    """A number for each mask that is the same if and only if the ranks are, whatever the suits."""
    clubs, diamonds, hearts, spades = (_in_base_five().take(suit) for suit in suits_of(masks).T)
    keys: Indexes = clubs + diamonds + hearts + spades
    return keys


def _flushes(held: Strengths, on_board: Strengths) -> Strengths:
    """From the ranks of the one suit."""
    five = highest_ranks(2, held) | highest_ranks(3, on_board)
    for straight in STRAIGHTS:
        is_made = ((held | on_board) & straight == straight) & (
            np.bitwise_count(held & straight) == 2
        )
        five[is_made] = straight
    return mask_strength(five.astype(np.uint64))


@cache
def _in_base_five() -> Indexes:
    ranks = np.arange(13, dtype=np.intp)
    digits: Indexes = (np.arange(1 << 13, dtype=np.intp)[:, None] >> ranks & 1) @ 5**ranks
    return digits


@cache
def _by_triples() -> tuple[Indexes, Strengths]:
    """The number of each three ranks, lowest first, and by that, their best with each two ranks."""
    triples = np.array([*combinations_with_replacement(range(13), 3)], dtype=np.intp)
    pairs = np.indices((13, 13), dtype=np.intp).reshape(2, -1).T
    fives = np.hstack([np.repeat(triples, 169, axis=0), np.tile(pairs, (len(triples), 1))])
    # Dealing the suits in turn to sorted ranks repeats no card, and makes no flush.
    by_triple = mask_strength(mask_of(4 * np.sort(fives) + np.arange(5) % 4)).reshape(-1, 169)
    triple_of = np.zeros((13, 13, 13), dtype=np.intp)
    triple_of[tuple(triples.T)] = np.arange(len(triples))
    return triple_of, by_triple


@cache
def _by_ranks() -> tuple[Indexes, Strengths]:
    """Each board's key in order, and flattened, its best with each two ranks."""
    triple_of, by_triple = _by_triples()
    boards = np.array([*combinations_with_replacement(range(13), 5)], dtype=np.intp)
    boards = boards[boards[:, 0] < boards[:, 4]]
    keys = (5**boards).sum(axis=1)
    boards, best = boards[keys.argsort()], np.zeros((len(boards), 169), dtype=np.int32)
    for chosen in combinations(boards.T, 3):
        np.maximum(best, by_triple.take(triple_of[chosen], axis=0), out=best)
    return np.sort(keys), best.ravel()
