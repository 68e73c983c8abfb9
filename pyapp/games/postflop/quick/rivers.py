"""Every way to complete a flop, with the hands of both players in order of strength on each."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from pyapp.arrays import Flags, Indexes
from pyapp.cards.deck import cards_left
from pyapp.cards.strength import mask_of
from pyapp.games.postflop.hands import Matchup, strengths_on
from pyapp.games.postflop.showdown.exact import Counts
from pyapp.steps import Steps

TURNS = 49
CELLS_AT_ONCE = 100_000
LANES = 8
"""Counts up to 255 are added eight at a time, as the bytes of one 64-bit number."""
BOARDS_AT_ONCE = 49


@dataclass(frozen=True)
class Rivers:
    """The 1,176 boards. The order of the turn and the river makes no difference to a showdown."""

    matchup: Matchup
    levels: tuple[NDArray[np.int16], NDArray[np.int16]]
    """For each player, `[board, hand]`: the strengths there, from 1. A blocked hand has 0."""

    @cached_property
    def height(self) -> int:
        return 1 + int(max(levels.max() for levels in self.levels))

    @cached_property
    def live_on_turn(self) -> list[Flags]:
        """For each player, `[turn, hand]`."""
        turns = mask_of(np.array(cards_left(self.matchup.board))[:, None])
        return [mask_of(hands.cards) & turns[:, None] == 0 for hands in self.matchup.hands]

    @cached_property
    def after_turn(self) -> Indexes:
        """`[turn, river]`: the board."""
        boards = np.zeros((TURNS, TURNS), dtype=np.intp)
        boards[np.triu_indices(TURNS, 1)] = np.arange(len(self.levels[0]))
        return (boards + boards.T)[~np.eye(TURNS, dtype=bool)].reshape(TURNS, -1)


def rank_rivers(matchup: Matchup) -> Steps[Rivers]:
    cards = np.array(cards_left(matchup.board))[np.column_stack(np.triu_indices(TURNS, 1))]
    boards = np.column_stack([np.tile(matchup.board, (len(cards), 1)), cards])
    held = np.concatenate([hands.cards for hands in matchup.hands])
    masks, first, places = np.unique(mask_of(held), return_index=True, return_inverse=True)
    levels = np.zeros((len(boards), len(masks)), dtype=np.int16)
    step = max(CELLS_AT_ONCE // len(masks), 1)
    for start in range(0, len(boards), step):
        part = boards[start : start + step]
        is_live = mask_of(part)[:, None] & masks == 0
        strengths = strengths_on(part, held[first]) * is_live
        order, rows = strengths.argsort(axis=1), np.arange(len(part))[:, None]
        rises = np.diff(strengths[rows, order], axis=1, prepend=0) > 0
        levels[start + rows, order] = rises.cumsum(axis=1)
        yield start / len(boards)
    count = matchup.counts[0]
    return Rivers(matchup, (levels.take(places[:count], 1), levels.take(places[count:], 1)))


def count_results(rivers: Rivers) -> Steps[tuple[Counts, Counts]]:
    """For each pair of hands, on how many more runouts player 0 wins than loses, and ties. A board
    is two runouts."""
    (ours, theirs), (count, others) = rivers.levels, rivers.matchup.counts
    width = -(-others // LANES) * LANES
    not_lost, ties = np.zeros((2, count, others), dtype=np.int16)
    for start in range(0, len(ours), BOARDS_AT_ONCE):
        own, other = ours[start : start + BOARDS_AT_ONCE], theirs[start : start + BOARDS_AT_ONCE]
        boards = np.arange(len(own))[:, None]
        # A row for each level and board marks the other's hands there. Level 0 stays empty.
        marks = np.zeros((1 + max(own.max(), other.max()), len(own), width), dtype=np.uint8)
        marks[other, boards, np.arange(others)] = other > 0
        table = marks.view(np.uint64)
        rows = own * np.intp(len(own)) + boards
        for counts in (ties, not_lost):
            # Whole rows add far faster than `cumsum` runs.
            for level in range(2, len(table) if counts is not_lost else 0):
                table[level] += table[level - 1]
            total = np.zeros((count, table.shape[2]), dtype=np.uint64)
            for board in rows:
                total += table.reshape(-1, table.shape[2]).take(board, axis=0, mode="clip")
            counts += total.view(np.uint8)[:, :others]
            yield start / len(ours)
    meet, unseen = rivers.matchup.meetings > 0, TURNS - 2 * rivers.matchup.hand_size
    return (4 * not_lost - 2 * ties - unseen * (unseen - 1)) * meet, 2 * ties * meet
