"""A range that the user plays at one decision: how it differs from the solution, and as a lock."""

from typing import NamedTuple

import numpy as np

from pyapp.arrays import Flags, Floats, Indexes
from pyapp.games.grading import MIXED, grades

ROUNDING = 0.01
"""A range's text has whole percents."""


class Figures(NamedTuple):
    """What a decision is graded by. All are `[action, hand]`."""

    strategy: Floats
    evs: Floats
    margins: Floats


class Differences(NamedTuple):
    """All are `[hand]`."""

    differs: Flags
    own: Floats
    """How often the user takes the range's actions, once the hand is here."""
    solved: Floats
    losses: Floats
    """Against the best action, and 0 for a hand that does not differ."""
    grades: Indexes
    """Of what the user does more often than the solution."""


def differences(
    figures: Figures, actions: Flags, weights: Floats, arriving: Floats, locked: Flags
) -> Differences:
    """The range holds the hands that take one of `actions`, and its weights include `arriving`, the
    chance that the hand gets here. Within the actions or outside them, a hand takes the best.

    A lock is no solution, so a locked hand is compared with its best action.
    """
    strategy, evs, margins = figures
    graded, lost = grades(evs, strategy * ~locked, margins), evs.max(axis=0) - evs
    strategy = np.where(locked, np.arange(len(evs))[:, None] == evs.argmax(axis=0), strategy)
    own = np.minimum(weights, arriving) / np.where(arriving > 0, arriving, 1)
    solved = strategy[actions].sum(axis=0)
    change = np.abs(own - solved)
    differs = (change.round(6) > MIXED) & (change * arriving > ROUNDING)
    losses = own * lost[actions].min(axis=0) + (1 - own) * lost[~actions].min(axis=0)
    grade = np.where(own > solved, graded[actions].min(axis=0), graded[~actions].min(axis=0))
    return Differences(differs, own, solved, losses * differs, grade)


def with_range(strategy: Floats, evs: Floats, action: int, shares: Floats) -> Floats:
    """Each hand takes the action with its share, and keeps its other actions in proportion. One
    that hardly has any takes the best of them."""
    rows = np.arange(len(strategy))[:, None]
    rest = np.where(rows == action, 0, strategy)
    best = rows == np.where(rows == action, -np.inf, evs).argmax(axis=0)
    rest = np.where(rest.sum(axis=0) < MIXED, best, rest)
    return np.where(rows == action, shares, rest * (1 - shares) / rest.sum(axis=0))
