import numpy as np
import pytest

from pyapp.cards.ranges import CLASS_OF, CLASSES, COMBINATIONS
from pyapp.cards.removal import cards_taken, chance_of_meeting, chance_of_meeting_both, thinning
from pyapp.cards.strength import mask_of

MASKS = mask_of(COMBINATIONS)
APART = (MASKS[:, None] & MASKS) == 0
ONE_OF_EACH = np.unique(CLASS_OF, return_index=True)[1]


def test_the_chances_of_meeting_ranges_are_those_of_counting_combinations():
    first, second = np.random.default_rng(0).random((2, 1, 169)) ** 4
    left, also_left = (weights[0, CLASS_OF] * APART[ONE_OF_EACH] for weights in (first, second))
    assert chance_of_meeting(first)[0] == pytest.approx(left.sum(axis=1) / 1225)
    pairs = (left @ APART * also_left).sum(axis=1)
    assert chance_of_meeting_both(first, second)[0] == pytest.approx(pairs / (1225 * 1128))


def test_thinning_is_near_the_exact_effect_of_a_fold():
    folds = np.array([["A" not in hand and hand[0] != hand[1] for hand in CLASSES]], float)
    exact = chance_of_meeting(folds) / folds[0, CLASS_OF].mean()
    assert exact[0, 0] > 1.07
    assert thinning(cards_taken(folds)) == pytest.approx(exact, abs=0.004)
