"""Hold'em starting hands: the 1,326 combinations of two cards, and their 169 classes.

A range is a weight from 0 to 1 for each combination. Classes are in
the order of the usual grid: aces first, pairs on the diagonal, suited hands above it.

>>> CLASSES[:2], CLASSES[13], combination_name(combination_of(47, 48))
(('AA', 'AKs'), 'AKo', 'AcKs')
"""

from collections.abc import Iterable

import numpy as np

from pyapp.arrays import Flags, Floats, Indexes
from pyapp.cards.deck import RANKS, names_of

Range = Floats


def class_of(high: int, low: int, suited: bool) -> int:
    """The place in the grid of a hand with these two ranks."""
    row, column = (high, low) if suited else (low, high)
    return 13 * (12 - row) + 12 - column


def _class_name(row: int, column: int) -> str:
    kind = "" if row == column else "s" if row > column else "o"
    return RANKS[max(row, column)] + RANKS[min(row, column)] + kind


def _classes_of(combinations: Indexes) -> Indexes:
    (high, low), (high_suit, low_suit) = 12 - combinations.T // 4, combinations.T % 4
    cells: Indexes = np.where(high_suit == low_suit, 13 * high + low, 13 * low + high)
    return cells


CLASSES = tuple(_class_name(12 - cell // 13, 12 - cell % 13) for cell in range(169))
COMBINATIONS: Indexes = np.argwhere(np.tri(52, k=-1, dtype=bool))
"""1,326 rows of two cards, the higher first."""
CLASS_OF = _classes_of(COMBINATIONS)
"""The class of each combination."""
CLASS_SIZES = np.bincount(CLASS_OF)


def combination_of(first: int, second: int) -> int:
    high, low = max(first, second), min(first, second)
    return high * (high - 1) // 2 + low


def combination_name(combination: int) -> str:
    return names_of(COMBINATIONS[combination].tolist())


def blocked_by(cards: Iterable[int]) -> Flags:
    """The combinations that hold one of `cards`."""
    dead = np.zeros(52, dtype=bool)
    dead[[*cards]] = True
    return dead[COMBINATIONS[:, 0]] | dead[COMBINATIONS[:, 1]]


def by_class(weights: Range) -> Floats:
    """The mean weight of each class. `weights[CLASS_OF]` goes the other way."""
    return np.bincount(CLASS_OF, weights) / CLASS_SIZES
