"""Rank Omaha's starting hands, for ranges such as `30%`.

    python -m scripts.omaha_ranking    writes pyapp/cards/omaha/ranking.bin, in about a minute

A hand is judged by its share of the pot at a showdown with two opponents who hold playable hands.
Against random ones, a bare pair would beat every rundown. Playable is the best 40% by the ranking
so far, which starts from random opponents. Every set of ranks is tried in a few suitings, and the
two tables of `Ranking` are fitted to those shares by least squares.
"""

from dataclasses import replace
from pathlib import Path

import numpy as np

from pyapp.arrays import Floats, Indexes
from pyapp.cards.equity.matchup import subsets
from pyapp.cards.omaha.ranking import (
    CUTS,
    SIZES,
    SUIT_KINDS,
    TABLE,
    TABLE_TYPE,
    Ranking,
    rank_sets,
    suit_kinds,
)
from pyapp.cards.omaha.strength import rank_keys, strengths_on
from pyapp.cards.strength import Masks, cards_in, mask_of, suits_of

OPPONENTS, PLAYABLE = 2, 0.4
BOARDS = (1_000, 1_000, 12_000)
"""For each round of the ranking."""
TABLES_A_BOARD = 16
SUITINGS = {4: 8, 5: 4}
BOARDS_AT_ONCE = 100


def main() -> None:
    tables = []
    for size in SIZES:
        found = fitted_ranking(size, np.random.default_rng(size))
        tables += [found.by_ranks, found.by_suit, found.cuts]
    path = Path(__file__).parents[1] / "pyapp" / TABLE
    path.write_bytes(np.concatenate(tables).astype(TABLE_TYPE).tobytes())


def fitted_ranking(size: int, random: np.random.Generator) -> Ranking:
    everything = playable = random.permutation(subsets(range(52), size))
    keys = rank_keys(everything)
    order = keys.argsort(kind="stable")
    turns = np.arange(len(keys)) - keys[order].searchsorted(keys[order])
    tried = everything[order[turns < SUITINGS[size]]]
    for boards in BOARDS:
        shares = _pot_shares(tried, size, playable, boards, random)
        found = _fit(tried, size, shares)
        scores = found.scores(everything)
        found = replace(found, cuts=np.quantile(scores, 1 - CUTS))
        playable = everything[scores >= found.cut(PLAYABLE)]
    print(f"{size} cards: the fit is off by {np.std(shares - found.scores(tried)):.2%} of the pot")
    return found


def _pot_shares(
    hands: Masks, size: int, playable: Masks, count: int, random: np.random.Generator
) -> Floats:
    """Each board and table of opponents serves every hand that can be dealt with them."""
    cards, (won, dealt) = cards_in(hands, size).T, np.zeros((2, len(hands)))
    for _ in range(count // BOARDS_AT_ONCE):
        boards = random.random((BOARDS_AT_ONCE, 52)).argsort()[:, :5]
        for board, ours in zip(boards, strengths_on(boards, cards).copy(), strict=True):
            tables, chance = _tables(board, size, playable, random)
            theirs = strengths_on(board[None], cards_in(tables.ravel(), size).T)
            theirs = theirs.reshape(tables.shape)
            best = theirs.max(axis=1, keepdims=True)
            taken = np.bitwise_or.reduce(tables, axis=1, keepdims=True) | mask_of(board)
            is_live = hands & taken == 0
            split = 1 / (1 + (theirs == best).sum(axis=1, dtype=np.float32))
            wins = (is_live & (ours > best)).sum(axis=0, dtype=np.uint8)
            won += chance * (wins + split @ (is_live & (ours == best)))
            dealt += chance * is_live.sum(axis=0, dtype=np.uint8)
    return won / dealt


def _tables(
    board: Indexes, size: int, playable: Masks, random: np.random.Generator
) -> tuple[Masks, float]:
    """`[table, opponent]`, and how often playable hands fit this board."""
    drawn = random.choice(playable, (100 * TABLES_A_BOARD, OPPONENTS))
    cards = np.bitwise_count(np.bitwise_or.reduce(drawn, axis=1) | mask_of(board))
    fits = cards == OPPONENTS * size + 5
    return drawn[fits][:TABLES_A_BOARD], float(fits.mean())


def _fit(hands: Masks, size: int, shares: Floats) -> Ranking:
    """The suits' parts come from how hands of the same ranks differ."""
    ranks = rank_sets(size).searchsorted(rank_keys(hands))
    suits = np.eye(SUIT_KINDS)[suit_kinds()[suits_of(hands)]].sum(axis=1)[:, 1:]

    def means(values: Floats) -> Floats:
        return np.bincount(ranks, values) / np.bincount(ranks)

    centred = np.column_stack([column - means(column)[ranks] for column in suits.T])
    by_suit = np.linalg.lstsq(centred, shares - means(shares)[ranks])[0]
    return Ranking(size, means(shares - suits @ by_suit), np.append(0, by_suit), CUTS)


if __name__ == "__main__":
    main()
