"""Exact equities, by counting every deal."""

from collections.abc import Iterator
from math import comb, prod

import numpy as np

from pyapp.arrays import Floats
from pyapp.cards.deck import Cards, cards_left
from pyapp.cards.equity.matchup import Matchup, subsets
from pyapp.cards.equity.tally import Deals, Tally
from pyapp.cards.equity.two_ranges import count_after_flop, count_from_table, fits_table
from pyapp.cards.omaha.strength import rank_keys
from pyapp.cards.strength import Masks, cards_in
from pyapp.steps import Steps

MOST_DEALS = 1_200_000
"""About as many as a simulation needs for its default error."""
BOARD_CLASSES = 150_000
"""Roughly how many boards differ for known hands before the flop."""
HANDS_A_STEP = 30_000


def exact_count(matchup: Matchup) -> Steps[Tally] | None:
    """The work of counting, or None if it would take too long."""
    if matchup.players == 2 and matchup.hand_size == 2:
        if fits_table(matchup):
            return count_from_table(matchup)
        if matchup.board:
            return count_after_flop(matchup)
    left = matchup.unseen - matchup.players * matchup.hand_size
    boards = comb(left, matchup.to_come) if matchup.board else BOARD_CLASSES
    seatings = prod(map(matchup.size_of, range(matchup.players)))
    return count_every_deal(matchup) if seatings * boards <= MOST_DEALS else None


def count_every_deal(matchup: Matchup) -> Steps[Tally]:
    tally, (hands, weights) = Tally(matchup), _seatings(matchup)
    for done, deals in (_with_runouts if matchup.board else _with_boards)(matchup, hands, weights):
        tally.add(deals)
        yield done
    return tally


def board_classes(seen: Cards) -> Iterator[tuple[Masks, Floats]]:
    """One board for each class that plays alike, and how many it stands for.

    A suit matters only if the board has three of it, so all other cards are told apart by rank.
    """
    left = cards_left(seen)
    suits = [left[left % 4 == suit].tolist() for suit in range(4)]
    for suit, own in enumerate(suits):
        for size in (3, 4, 5):
            others = subsets(left[left % 4 != suit].tolist(), 5 - size)
            others, counts = _by_ranks(others, np.ones(len(others)))
            suited = subsets(own, size)
            yield (suited[:, None] | others).ravel(), np.tile(counts, len(suited))
    boards, counts = np.zeros(1, dtype=np.uint64), np.ones(1)
    for suit, own in enumerate(suits):
        few = np.concatenate([subsets(own, size) for size in range(3)])
        sizes = np.bitwise_count(boards)[:, None] + np.bitwise_count(few)
        earlier, added = np.nonzero((sizes <= 5) & (sizes >= 2 * suit - 1))
        boards, counts = _by_ranks(boards[earlier] | few[added], counts[earlier])
    yield boards, counts


def _by_ranks(masks: Masks, counts: Floats) -> tuple[Masks, Floats]:
    keys = rank_keys(masks)
    order = keys.argsort()
    starts = np.flatnonzero(np.diff(keys[order], prepend=-1))
    return masks[order[starts]], np.add.reduceat(counts[order], starts)


def _seatings(matchup: Matchup) -> tuple[Masks, Floats]:
    """`[player, seating]`: every way to give each player a hand, and its weight."""
    hands, weights = np.zeros((0, 1), dtype=np.uint64), np.ones(1)
    for own in map(matchup.hands_of, range(matchup.players)):
        earlier, added = np.nonzero(np.bitwise_or.reduce(hands)[:, None] & own.masks == 0)
        hands = np.vstack([hands[:, earlier], own.masks[added]])
        weights = weights[earlier] * own.weights[added]
    return hands, weights


def _with_runouts(matchup: Matchup, hands: Masks, weights: Floats) -> Iterator[tuple[float, Deals]]:
    runouts = subsets(cards_left(matchup.board + matchup.dead).tolist(), matchup.to_come)
    step = max(HANDS_A_STEP // (len(runouts) * matchup.players), 1)
    for start in range(0, len(weights), step):
        taken = np.bitwise_or.reduce(hands[:, start : start + step])
        seating, runout = np.nonzero(taken[:, None] & runouts == 0)
        seating += start
        boards = runouts[runout] | matchup.board_mask
        yield start / len(weights), Deals(hands[:, seating], boards, weights[seating])


def _with_boards(matchup: Matchup, hands: Masks, weights: Floats) -> Iterator[tuple[float, Deals]]:
    step = HANDS_A_STEP // matchup.players
    for seating, weight in enumerate(weights):
        held = cards_in(hands[:, seating], matchup.hand_size).ravel().tolist()
        for boards, counts in board_classes((*held, *matchup.dead)):
            for start in range(0, len(boards), step):
                part = slice(start, start + step)
                same = np.repeat(hands[:, seating, None], len(boards[part]), axis=1)
                yield seating / len(weights), Deals(same, boards[part], weight * counts[part])
