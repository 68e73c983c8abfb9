"""A strategy for every spot, judged: what each hand gains, and how far it is from equilibrium.

A seat decides at most once in a hand, so its best response simply takes the better action with
each hand in each spot, and what it gains is a sum over those.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from pyapp.arrays import Flags, Floats
from pyapp.games.pushfold.game import Game, Push
from pyapp.games.pushfold.table import Spot
from pyapp.games.pushfold.values import (
    DEALT,
    Answers,
    answer,
    call_gains,
    chance_of_facing,
    results_against,
)
from pyapp.games.stakes import denoised, shares_of


@dataclass(frozen=True)
class Opening:
    """The ranges for one seat's push and the answers to it, given that all before have folded.

    Each array has a row for the pusher and then one for each caller.
    """

    push: Push
    ranges: Floats
    free: Flags
    """The rows that are not locked."""
    noise: float

    @cached_property
    def answers(self) -> Answers:
        return answer(self.push, self.ranges[1:])

    @cached_property
    def pushed(self) -> Floats:
        return self.answers.reach[:-1] * self.ranges[:1]

    @cached_property
    def reach(self) -> Floats:
        """`[row, hand]`: the chance of having to decide when holding that hand."""
        return np.vstack([np.ones(len(DEALT)), chance_of_facing(self.pushed)])

    @cached_property
    def _call_gains(self) -> Floats:
        return shares_of(call_gains(self.push, self.answers, self.pushed), self.reach[1:])

    def gains(self, folded: Floats) -> Floats:
        """`[row, hand]`. `folded` is the worth to each seat once the pusher has folded."""
        pushing = self.answers.worths[0, self.push.seat] - folded[self.push.seat]
        return denoised(np.vstack([pushing, self._call_gains]), self.noise)

    def regrets(self, folded: Floats) -> Floats:
        """`[row]`: what a best response would gain."""
        gains = self.gains(folded)
        missed = np.maximum(gains, 0) - gains * self.ranges
        regrets: Floats = (missed * self.reach) @ DEALT * self.free
        return regrets

    def worths(self, folded: Floats) -> Floats:
        """`[seat]`: the worth of the hand before the pusher looks at their cards."""
        gained: Floats = (self.answers.worths[0] - folded[:, None]) @ (self.ranges[0] * DEALT)
        return folded + gained


@dataclass(frozen=True)
class Decision:
    """One spot. Each array has an entry for each starting hand."""

    range: Floats
    gain: Floats
    """Of playing over folding. NaN if the spot is never reached."""
    chance: Floats
    """That a hand gets to this spot with these cards."""

    @property
    def share(self) -> float:
        """Of all combinations, played."""
        return min(float(np.average(self.range, weights=DEALT)), 1)

    @property
    def reach(self) -> float:
        return float(self.chance.sum())

    def cost_of(self, other: Floats) -> float:
        """What playing another range here would lose, as a mean over all hands dealt."""
        return float((self.range - other) * self.gain @ self.chance) if self.reach else 0.0


@dataclass(frozen=True)
class Play:
    game: Game
    openings: Sequence[Opening]
    decisions: dict[Spot, Decision]
    worths: Floats
    """`[seat]`: what the hand is worth before the cards are dealt."""
    gap: float

    def opening(self, spot: Spot) -> Opening:
        return next(opening for opening in self.openings if opening.push.seat == spot.pusher)


def judge(game: Game, openings: Sequence[Opening]) -> Play:
    worths = [game.unopened]
    for opening in reversed(openings):
        worths.insert(0, opening.worths(worths[0]))
    decisions = {}
    regrets, unopened = np.zeros(game.table.seats), 1.0
    for opening, folded in zip(openings, worths[1:], strict=True):
        regrets[opening.push.deciders] += unopened * opening.regrets(folded)
        chances = unopened * opening.reach * DEALT
        gains = np.where(chances.any(axis=1, keepdims=True), opening.gains(folded), np.nan)
        for row, seat in enumerate(opening.push.deciders):
            spot = Spot(seat, opening.push.seat)
            decisions[spot] = Decision(opening.ranges[row], gains[row], chances[row])
        unopened *= float((1 - opening.ranges[0]) @ DEALT)
    return Play(game, openings, decisions, worths[0], float(shares_of(regrets, game.units).max()))


@dataclass(frozen=True)
class Odds:
    """The arithmetic behind one hand's gain in a spot that is reached."""

    chances: Floats
    """Of an uncalled push, and of winning, tying and losing a showdown."""
    worths: Floats
    """The mean worth of each of those."""
    folding: float

    @property
    def equity(self) -> float | None:
        """The share of the pot in a showdown, if there can be one."""
        _, win, tie, lose = self.chances.tolist()
        return (win + tie / 2) / (win + tie + lose) if win + tie + lose else None

    @property
    def needed(self) -> float | None:
        """The equity at which a call that ties this often breaks even, if winning matters."""
        _, win, tie, lose = self.worths.tolist()
        tie_bonus = float(self.chances[2]) * (tie - (win + lose) / 2)
        return (self.folding - lose - tie_bonus) / (win - lose) if win > lose else None


def odds_of(play: Play, spot: Spot, hand: int) -> Odds:
    opening = play.opening(spot)
    push, answers = opening.push, opening.answers
    if spot.is_push:
        called = answers.called[:, :, hand] * answers.reach[:-1, hand, None]
        means = shares_of((called * push.called[:, :, spot.seat]).sum(axis=0), called.sum(axis=0))
        chances = np.append(answers.reach[-1, hand], called.sum(axis=0))
        worths = np.append(push.uncalled[spot.seat], means)
    else:
        turn = push.callers.index(spot.seat)
        results = results_against(opening.pushed[turn, None])[0, :, hand]
        chances = np.append(0, results / results.sum())
        worths = np.append(0, push.showdowns[turn])
    return Odds(chances, worths, float(chances @ worths - play.decisions[spot].gain[hand]))
