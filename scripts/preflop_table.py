"""Count how often each starting hand beats each other, over every board.

    python -m scripts.preflop_table            writes pyapp/cards/preflop.bin
    python -m scripts.preflop_table --check    compares with it instead

Swapping suits changes no starting hand's class, so one board stands for all that differ only in
their suits: 134,459 of the 2,598,960. On each, the 1,326 combinations are sorted once into levels
of strength. A product of histograms counts the wins between all pairs of combinations, and the
pairs that share a card are then taken away.
"""

import argparse
import sys
from collections.abc import Iterator
from itertools import chain, combinations
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

import pyapp
from pyapp.arrays import Indexes
from pyapp.cards.preflop import HANDS, TABLE, TABLE_TYPE
from pyapp.cards.ranges import CLASS_OF, COMBINATIONS, blocked_by
from pyapp.cards.strength import Masks, mask_of, mask_strength
from pyapp.on_demand import read_data

Counts = NDArray[np.int64]
Levels = NDArray[np.uint8]

BATCH = 512
"""Boards at a time. Their wins stay below 2 ** 24, and so are exact in single precision."""
DEAD = 0
"""The level of a combination that the board blocks."""


def distinct_boards() -> tuple[Masks, Indexes]:
    """One board of each pattern of suits, and how many boards it stands for."""
    cards = np.fromiter(chain.from_iterable(combinations(range(52), 5)), np.int8).reshape(-1, 5)
    suits = np.sort(mask_of(cards).view(np.uint16).reshape(-1, 4))
    return np.unique(suits.view(np.uint64), return_counts=True)


def levels_on(boards: Masks) -> Levels:
    """`[board, combination]`: 1 for the weakest hands on that board, 2 for the next, and so on."""
    hands = mask_of(COMBINATIONS)
    live = (boards[:, None] & hands) == 0
    strengths = np.where(live, mask_strength(boards[:, None] | hands), -1)
    order = strengths.argsort()
    rises = np.diff(np.take_along_axis(strengths, order, 1), prepend=-1) > 0
    levels = np.empty(order.shape, np.uint8)
    np.put_along_axis(levels, order, rises.cumsum(1, dtype=np.uint8), 1)
    return levels


def wins_on(boards: Masks) -> Counts:
    """`[hand, other hand]`: the deals on these boards in which the first hand wins."""
    levels = levels_on(boards)
    return _wins_of_all_pairs(levels) - _wins_of_pairs_sharing_a_card(levels)


def _wins_of_all_pairs(levels: Levels) -> Counts:
    tops = levels.max(1).astype(np.intp) + 1
    starts = tops.cumsum() - tops
    cells = (starts[:, None] + levels) * HANDS + CLASS_OF
    counts = np.bincount(cells[levels != DEAD], minlength=tops.sum() * HANDS)
    at = counts.reshape(-1, HANDS).astype(np.float32)
    below = at.cumsum(0) - at
    below -= below[starts].repeat(tops, 0)
    return np.asarray(at.T @ below, dtype=np.int64)


def _wins_of_pairs_sharing_a_card(levels: Levels) -> Counts:
    winners = np.ascontiguousarray(levels.T)
    losers = np.where(winners == DEAD, np.uint8(255), winners)
    wins = np.zeros((HANDS, HANDS), np.int64)
    for card in range(52):
        holders = np.flatnonzero(blocked_by([card]))
        beats = np.packbits(winners[holders, None] > losers[holders], axis=-1)
        counts = np.bitwise_count(beats).sum(-1, dtype=np.int64)
        np.add.at(wins, (CLASS_OF[holders, None], CLASS_OF[holders]), counts)
    return wins


def _batches() -> Iterator[tuple[Masks, int]]:
    boards, weights = distinct_boards()
    for weight in np.unique(weights).tolist():
        alike = boards[weights == weight]
        for start in range(0, len(alike), BATCH):
            yield alike[start : start + BATCH], weight


def main() -> None:
    parser = argparse.ArgumentParser(description="Make the table of preflop all-in results.")
    parser.add_argument("--check", action="store_true", help="compare with the committed table")
    check = parser.parse_args().check
    wins = np.zeros((HANDS, HANDS), np.int64)
    for boards, weight in _batches():
        wins += weight * wins_on(boards)
    data = wins.astype(TABLE_TYPE).tobytes()
    if not check:
        (Path(pyapp.__file__).parent / TABLE).write_bytes(data)
    elif data != read_data(TABLE):
        sys.exit(f"{TABLE} differs from a fresh count.")


if __name__ == "__main__":
    main()
