"""The solver's value of endings: for each hand, the sum over the other player's hands of their
reach times the payoff. All endings go in one batch, a row each.

Large ranges are sorted by strength once. A running sum `C` of the reach then gives, for a hand
whose equals stand at `low` to `high` in a segment from `start` to `end`,

    win (C[low] - C[start]) + tie (C[high] - C[low]) + lose (C[end] - C[high]).

One segment holds every hand, and one for each card holds the hands with that card. A hand's value
is the first segment less those of its two cards, plus its twin, which was taken away twice.
"""

import numpy as np

from pyapp.arrays import Floats, Indexes
from pyapp.games.betting.hands import Hands, Matchup

SEGMENTS = 53


class Tabled:
    """Every pair of hands, in a matrix."""

    def __init__(self, matchup: Matchup, player: int) -> None:
        own, other = matchup.hands[player], matchup.hands[1 - player]
        self._meetings = matchup.meetings if player else matchup.meetings.T
        lead = np.sign(own.strengths - other.strengths[:, None])
        self._results = np.concatenate([self._meetings * (lead == sign) for sign in (1, 0, -1)])

    def showdowns(self, reach: Floats, payoffs: Floats) -> Floats:
        paid = payoffs[:, :, None] * reach[:, None]
        values: Floats = paid.reshape(len(reach), -1) @ self._results
        return values

    def folds(self, reach: Floats, payoffs: Floats) -> Floats:
        return (reach * payoffs[:, :1]) @ self._meetings


class Sorted:
    """Running sums, in time linear in the number of hands."""

    def __init__(self, matchup: Matchup, player: int) -> None:
        own, other = matchup.hands[player], matchup.hands[1 - player]
        strengths = _distinct(np.concatenate([own.strengths, other.strengths]))
        theirs, ours = _places(other, strengths).ravel(), _places(own, strengths)
        order = np.argsort(theirs, kind="stable")
        # The sum starts on any hand at all: only its differences are used.
        self._order = np.concatenate([order[:1], order]) % len(other)
        theirs = theirs[order]
        self._bounds = theirs.searchsorted(np.arange(SEGMENTS + 1) * len(strengths))
        # Hands of equal strength that share a card ask the same question, so it is asked once.
        asked = _distinct(ours.ravel())
        self._low, self._high = theirs.searchsorted(asked), theirs.searchsorted(asked, "right")
        self._segment_asked = asked // len(strengths)
        self._questions = asked.searchsorted(ours)
        self._segments = ours // len(strengths)
        self._twins, self._has_twin = _twins(own, other)
        self._holders = self._order[1 + len(other) :]
        self._filled = np.flatnonzero(np.diff(self._bounds))[1:]
        self._starts = self._bounds[self._filled] - len(other)

    def showdowns(self, reach: Floats, payoffs: Floats) -> Floats:
        win, tie, lose = payoffs[:, :1], payoffs[:, 1:2], payoffs[:, 2:]
        sums = _pick(reach, self._order)
        sums.cumsum(axis=1, out=sums)
        bounds = _pick(sums, self._bounds)
        answers = _pick(lose * bounds[:, 1:] - win * bounds[:, :-1], self._segment_asked)
        answers += (win - tie) * _pick(sums, self._low)
        answers += (tie - lose) * _pick(sums, self._high)
        values = self._twin_reach(reach)
        values *= tie
        values += _pick(answers, self._questions[0])
        values -= _pick(answers, self._questions[1])
        values -= _pick(answers, self._questions[2])
        return values

    def folds(self, reach: Floats, payoffs: Floats) -> Floats:
        holding = np.zeros((len(reach), SEGMENTS))
        holding[:, self._filled] = np.add.reduceat(_pick(reach, self._holders), self._starts, 1)
        holding -= holding.sum(axis=1, keepdims=True) / 4  # half of the whole range, for each card
        values = self._twin_reach(reach)
        values -= _pick(holding, self._segments[1])
        values -= _pick(holding, self._segments[2])
        values *= payoffs[:, :1]
        return values

    def _twin_reach(self, reach: Floats) -> Floats:
        twins = _pick(reach, self._twins)
        twins *= self._has_twin
        return twins


def _pick(rows: Floats, columns: Indexes) -> Floats:
    return rows.take(columns, axis=1, mode="clip")


def _distinct(values: Indexes) -> Indexes:
    return np.array(sorted(set(values.tolist())), dtype=np.intp)


def _places(hands: Hands, strengths: Indexes) -> Indexes:
    """`[3, hand]`: keys that sort by segment and then by strength."""
    segments = np.concatenate([np.zeros((1, len(hands)), dtype=np.intp), hands.cards.T + 1])
    places: Indexes = segments * len(strengths) + strengths.searchsorted(hands.strengths)
    return places


def _twins(own: Hands, other: Hands) -> tuple[Indexes, Floats]:
    """Where each hand stands in the other range, and 1 if it does."""
    places = {key: place for place, key in enumerate(other.keys.tolist())}
    found = np.array([places.get(key, -1) for key in own.keys.tolist()], dtype=np.intp)
    return np.maximum(found, 0), (found >= 0).astype(np.float64)
