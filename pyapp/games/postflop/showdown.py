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
from pyapp.games.postflop.hands import Hands, Matchup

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
    """Running sums, in time linear in the number of hands.

    Inside, each hand is a row: WebAssembly gathers rows about seven times as fast as columns.
    """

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
        self._twins, self._twinless = _twins(own, other)
        self._holders = self._order[1 + len(other) :]
        self._filled = np.flatnonzero(np.diff(self._bounds))[1:]
        self._starts = self._bounds[self._filled] - len(other)

    def showdowns(self, reach: Floats, payoffs: Floats) -> Floats:
        by_hand = reach.T.copy()
        win, tie, lose = payoffs.T.copy()
        sums = by_hand.take(self._order, axis=0).cumsum(axis=0)
        bounds = sums.take(self._bounds, axis=0)
        answers = (lose * bounds[1:] - win * bounds[:-1]).take(self._segment_asked, axis=0)
        answers += (win - tie) * sums.take(self._low, axis=0)
        answers += (tie - lose) * sums.take(self._high, axis=0)
        values = self._twin_reach(by_hand)
        values *= tie
        values += answers.take(self._questions[0], axis=0)
        values -= answers.take(self._questions[1], axis=0)
        values -= answers.take(self._questions[2], axis=0)
        return values.T

    def folds(self, reach: Floats, payoffs: Floats) -> Floats:
        by_hand = (reach * payoffs[:, :1]).T.copy()
        holding = np.zeros((SEGMENTS, len(reach)))
        holding[self._filled] = np.add.reduceat(by_hand.take(self._holders, axis=0), self._starts)
        holding -= holding.sum(axis=0) / 4  # half of the whole range, for each of the two cards
        values = self._twin_reach(by_hand)
        values -= holding.take(self._segments[1], axis=0)
        values -= holding.take(self._segments[2], axis=0)
        return values.T

    def _twin_reach(self, by_hand: Floats) -> Floats:
        twins = by_hand.take(self._twins, axis=0)
        twins[self._twinless] = 0
        return twins


def _distinct(values: Indexes) -> Indexes:
    return np.array(sorted(set(values.tolist())), dtype=np.intp)


def _places(hands: Hands, strengths: Indexes) -> Indexes:
    """`[3, hand]`: keys that sort by segment and then by strength."""
    segments = np.concatenate([np.zeros((1, len(hands)), dtype=np.intp), hands.cards.T + 1])
    places: Indexes = segments * len(strengths) + strengths.searchsorted(hands.strengths)
    return places


def _twins(own: Hands, other: Hands) -> tuple[Indexes, Indexes]:
    """Where each hand stands in the other range, and the hands that it lacks."""
    places = {key: place for place, key in enumerate(other.keys.tolist())}
    found = np.array([places.get(key, -1) for key in own.keys.tolist()], dtype=np.intp)
    return np.maximum(found, 0), np.flatnonzero(found < 0)
