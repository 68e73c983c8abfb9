"""Exact equities of two hold'em ranges, without pairing every hand with every other.

On each runout the hands' weights are summed by strength, so a running sum gives the weight that
each beats. Hands that share a card cannot meet, so the same sum over the hands with each card is
taken away. That removes a hand's meeting with itself twice, and so it is added back as a tie.
"""

from itertools import pairwise
from typing import Any

import numpy as np

from pyapp.arrays import Floats, Indexes
from pyapp.cards.deck import cards_left
from pyapp.cards.equity.matchup import Matchup, subsets
from pyapp.cards.equity.tally import Tally, combinations_in
from pyapp.cards.preflop import matchups
from pyapp.cards.ranges import CLASS_OF, CLASS_SIZES, COMBINATIONS, by_class
from pyapp.cards.strength import (
    CATEGORY_SHIFT,
    Category,
    Masks,
    Strengths,
    cards_in,
    mask_of,
    mask_strength,
)
from pyapp.steps import Steps

FIRST_WINS, SECOND_WINS, TIE = 0b01, 0b10, 0b11
HANDS_A_STEP = 12_000
COLUMNS = 53
INDEX_BITS = 11
ROUNDING = 1e-13


def fits_table(matchup: Matchup) -> bool:
    """Before the flop, it is enough that one of the ranges does not tell suits apart."""
    if matchup.board or matchup.dead:
        return False
    return any(np.allclose(own, by_class(own)[CLASS_OF], 1e-12, 0) for own in _weights(matchup))


def count_from_table(matchup: Matchup) -> Steps[Tally]:
    """The table does not know which kinds of hand are made, so `by_category` stays empty."""
    yield 0
    tally, table, weights = Tally(matchup), matchups(), _weights(matchup)
    first, second = map(by_class, weights)
    for winners, chance in ((FIRST_WINS, table.win), (SECOND_WINS, table.win.T), (TIE, table.tie)):
        tally.by_winners[winners] = first @ (table.deals * chance) @ second
    for player, other in enumerate((second, first)):
        tally.by_hand[player] = weights[player] * (table.deals @ other / CLASS_SIZES)[CLASS_OF]
        shares = (table.deals * table.equity) @ other / CLASS_SIZES
        tally.shares_by_hand[player] = weights[player] * shares[CLASS_OF]
    return tally


def count_after_flop(matchup: Matchup) -> Steps[Tally]:
    tally, weights = Tally(matchup), _weights(matchup)
    held = np.flatnonzero(weights.any(axis=0))
    runouts = subsets(cards_left(matchup.board + matchup.dead).tolist(), matchup.to_come)
    step = HANDS_A_STEP // max(len(held), 300)
    for start in range(0, len(runouts), step):
        yield start / len(runouts)
        _add_runouts(tally, runouts[start : start + step], held, weights[:, held])
    return tally


def _weights(matchup: Matchup) -> Floats:
    """`[player, combination]`."""
    ranges = map(matchup.hands_of, range(2))
    return np.array(
        [np.bincount(combinations_in(own.masks), own.weights, len(CLASS_OF)) for own in ranges]
    )


def _add_runouts(tally: Tally, runouts: Masks, held: Indexes, weights: Floats) -> None:
    matchup, masks = tally.matchup, mask_of(COMBINATIONS[held])
    is_live = masks & runouts[:, None] == 0
    strengths = mask_strength(masks | (runouts | matchup.board_mask)[:, None]) * is_live
    live = weights[:, None] * is_live.astype(np.float64)
    weaker, no_better, meets = _weights_met(live, strengths, COMBINATIONS[held].T)
    categories = (strengths >> CATEGORY_SHIFT).ravel()

    by_winners = np.zeros((len(runouts), 4))
    for player, winner in enumerate((FIRST_WINS, SECOND_WINS)):
        own, other = live[player], 1 - player
        wins, holds = weaker[other] * own, (no_better[other] + live[other]) * own
        met = (meets[other] + live[other]) * own
        by_winners[:, winner] = won = wins.sum(axis=1)
        by_winners[:, TIE] = holds.sum(axis=1) - won
        tally.by_hand[player, held] += met.sum(axis=0)
        tally.shares_by_hand[player, held] += (wins.sum(axis=0) + holds.sum(axis=0)) / 2
        tally.by_category[player] += np.bincount(categories, met.ravel(), len(Category))
    by_winners[by_winners < ROUNDING * live.sum(axis=2).prod(axis=0)[:, None]] = 0
    tally.by_winners += by_winners.sum(axis=0)
    for card in cards_in(runouts, matchup.to_come):
        np.add.at(tally.by_card, card, by_winners)


def _weights_met(live: Floats, strengths: Strengths, cards: Indexes) -> list[tuple[Floats, Floats]]:
    """Each player's weight among the hands that share no card with `[runout, hand]`: those that are
    weaker, those that are no better, and all of them."""
    levels, count = _levels(strengths)
    width = COLUMNS * len(levels)
    # Running sums are `[level, runout, column]`, with a column for each card and one for all hands.
    columns = np.vstack([cards, np.full(cards.shape[1], COLUMNS - 1)])[:, None]
    firsts = columns + COLUMNS * np.arange(len(levels))[:, None]
    places = (firsts + width * levels).ravel()
    # The two players are the parts of a complex number, so that one look-up serves both.
    running = np.zeros((count + 1, width), dtype=np.complex128)
    for part, own in zip((running.real, running.imag), live, strict=True):
        part[1:] = np.bincount(places, np.tile(own.ravel(), 3), count * width).reshape(count, -1)
    for below, row in pairwise(running):
        row += below

    def unblocked(sums: "np.ndarray[Any, Any]") -> tuple[Floats, Floats]:
        first, second, every = sums.reshape(3, *levels.shape)
        both = every - first - second
        return both.real, both.imag

    found = running.take(places), running[1:].take(places), running[-1].take(firsts)
    return [*map(unblocked, found)]


def _levels(strengths: Strengths) -> tuple[Indexes, int]:
    """`[runout, hand]`: the number of different strengths below it, and the most on a runout."""
    rows, hands = strengths.shape
    keys = np.sort(strengths.astype(np.int64) << INDEX_BITS | np.arange(hands))
    ranked, levels = np.zeros((rows, hands), np.intp), np.empty(rows * hands, np.intp)
    np.cumsum(keys[:, 1:] ^ keys[:, :-1] >= 1 << INDEX_BITS, axis=1, out=ranked[:, 1:])
    levels.put(
        (keys & (1 << INDEX_BITS) - 1).astype(np.intp) + hands * np.arange(rows)[:, None], ranked
    )
    return levels.reshape(rows, hands), int(ranked[:, -1].max()) + 1
