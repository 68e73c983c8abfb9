"""Exact equities of two hold'em ranges, without pairing every hand with every other.

On each runout the hands' weights are summed by strength, so a running sum gives the weight that
each beats. Hands that share a card cannot meet, so the same sum over the hands with each card is
taken away. That removes a hand's meeting with itself twice, and so it is added back as a tie.
"""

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
    matchup, masks, cards = tally.matchup, mask_of(COMBINATIONS[held]), COMBINATIONS[held].T
    is_live = masks & runouts[:, None] == 0
    strengths = mask_strength(masks | (runouts | matchup.board_mask)[:, None]) * is_live
    levels, count = _levels(strengths)
    # Where each hand's two cards fall in `[runout, card, level]`.
    levels += 52 * count * np.arange(len(runouts))[:, None]
    places = levels + count * cards[:, None]
    live = weights[:, None] * is_live
    at_level = [_by_card_and_level(places, own, count) for own in live]
    categories = (strengths >> CATEGORY_SHIFT).ravel()

    by_winners = np.zeros((len(runouts), 4))
    by_winners[:, TIE] = ties = _tied(at_level[0], at_level[1], live)
    for player, winner in enumerate((FIRST_WINS, SECOND_WINS)):
        other, own = at_level[1 - player], live[player]
        beaten = other.cumsum(axis=2)
        meets = _without_card(beaten[:, :, -1]).take(cards, axis=1).sum(axis=1)
        meets = (meets + live[1 - player]) * own
        beaten = _without_card(beaten - 0.5 * other).ravel()
        shares = (beaten.take(places[0]) + beaten.take(places[1]) + 0.5 * live[1 - player]) * own
        by_winners[:, winner] = shares.sum(axis=1) - ties / 2
        tally.by_hand[player, held] += meets.sum(axis=0)
        tally.shares_by_hand[player, held] += shares.sum(axis=0)
        tally.by_category[player] += np.bincount(categories, meets.ravel(), len(Category))
    by_winners[by_winners < ROUNDING * live.sum(axis=2).prod(axis=0)[:, None]] = 0
    tally.by_winners += by_winners.sum(axis=0)
    for card in cards_in(runouts, matchup.to_come):
        np.add.at(tally.by_card, card, by_winners)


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


def _by_card_and_level(places: Indexes, weights: Floats, levels: int) -> Floats:
    """`[runout, card, level]`: the weight of the hands with that card and that strength."""
    sums = np.bincount(places.ravel(), np.tile(weights.ravel(), 2), len(weights) * 52 * levels)
    return sums.astype(np.float64, copy=False).reshape(len(weights), 52, levels)


def _without_card(by_card: Floats) -> Floats:
    """Half of all the weight, less that of each card, so that a hand's two cards add up to the
    weight that it can meet. Every hand is under two cards, so a quarter of the sum is that half."""
    rest: Floats = 0.25 * by_card.sum(axis=1, keepdims=True) - by_card
    return rest


def _tied(first: Floats, second: Floats, live: Floats) -> Floats:
    """`[runout]`: the weight of the deals that split the pot."""
    equal = np.einsum("rl,rl->r", first.sum(axis=1), second.sum(axis=1)) / 4
    sharing_a_card = np.einsum("rcl,rcl->r", first, second)
    tied: Floats = equal - sharing_a_card + np.einsum("rh,rh->r", live[0], live[1])
    return tied
