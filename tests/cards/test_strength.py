from itertools import combinations, pairwise

import numpy as np
import pytest
from pokerkit import OmahaHoldemHand, StandardHighHand

from pyapp.cards.deck import cards_named, names_of
from pyapp.cards.strength import board_strength, mask_of, mask_strength, strength


def dealt(seed, hands, size, deck=range(52)):
    return np.random.default_rng(seed).permuted(np.tile(deck, (hands, 1)), axis=1)[:, :size]


def assert_same_order(ours, theirs):
    order = np.argsort(ours)
    for low, high in pairwise(order):
        assert (
            theirs[low] == theirs[high] if ours[low] == ours[high] else theirs[low] < theirs[high]
        )


def test_five_card_hands_have_the_known_counts():
    """The standard combinatorial counts, and 7,462 different strengths."""
    fours = np.array([*combinations(range(52), 4)])
    masks = mask_of(fours)
    strengths = np.concatenate(
        [mask_strength(masks[fours[:, 3] < last] | mask_of([last])) for last in range(52)]
    )
    counts = [1_302_540, 1_098_240, 123_552, 54_912, 10_200, 5_108, 3_744, 624, 40]
    assert np.bincount(strengths >> 26).tolist() == counts
    distinct = [1_277, 2_860, 858, 858, 10, 1_277, 156, 156, 10]
    assert np.bincount(np.unique(strengths) >> 26).tolist() == distinct


DECKS = {
    "whole": range(52),
    "few ranks, for full houses and quads": range(20),
    "two suits and the wheel, for straight flushes": [*range(0, 28, 2), 48, 50],
}


@pytest.mark.parametrize("size", [5, 6, 7])
@pytest.mark.parametrize("deck", DECKS)
def test_hands_rank_as_in_pokerkit(deck, size):
    hands = dealt(size, 300, size, DECKS[deck])
    theirs = [StandardHighHand.from_game(names_of(hand)) for hand in hands]
    assert_same_order(strength(hands), theirs)


@pytest.mark.parametrize("deck", DECKS)
def test_seven_cards_are_as_strong_as_their_best_five(deck):
    hands = dealt(1, 20_000, 7, DECKS[deck])
    fives = hands[:, [*combinations(range(7), 5)]]
    assert (strength(hands) == strength(fives).max(axis=1)).all()


@pytest.mark.parametrize("board", [3, 4, 5])
def test_omaha_hands_rank_as_in_pokerkit(board):
    deals = dealt(board, 100, 4 + board)
    ours = [board_strength(deal[:4], deal[4:]) for deal in deals]
    theirs = [OmahaHoldemHand.from_game(names_of(deal[:4]), names_of(deal[4:])) for deal in deals]
    assert_same_order(ours, theirs)


def test_the_wheel_is_the_lowest_straight():
    trips, wheel, six_high = (
        strength(cards_named(hand)) for hand in ("AsAhAdKcQc", "As2h3d4c5c", "6s2h3d4c5c")
    )
    assert trips < wheel < six_high
