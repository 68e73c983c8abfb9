"""An equilibrium of push or fold, by predictive regret matching with linear discounting.

What follows a push never leads back to another, so each seat's opening is a game of its own, which
needs only the worth of folding from the seats after it. A round goes from the last seat to the
first and improves the openings that need it. Each is solved as if it were reached, so a rare spot
is as accurate as a common one.

In iteration t, each hand adds what either action would have gained to its regrets, drops what is
negative, and keeps t / (t + 1) of the rest. It then plays in proportion to the regrets plus the
latest gains, counted again as a prediction. That prediction slowly gains weight, which damps the
cycles that satellites fall into. The pusher moves first, and the callers see it. The gap can rise,
so each opening keeps the best ranges that it has seen.
"""

import math
from collections.abc import Mapping

import numpy as np

from pyapp.arrays import Floats
from pyapp.cards.preflop import HANDS
from pyapp.games.pushfold.game import Game, Push
from pyapp.games.pushfold.play import Opening, Play, judge
from pyapp.games.pushfold.table import Spot
from pyapp.games.pushfold.values import DEALT, answer, call_gains
from pyapp.games.stakes import denoised, shares_of
from pyapp.steps import Steps

Locks = Mapping[Spot, Floats]

ITERATIONS_A_ROUND = 10
POLISH = 0.01
"""The share of the accuracy that each opening aims for. A seat is in at most nine."""
POLISHING_ROUNDS = 6
"""Up to this many rounds go on past the accuracy asked for, to settle the marginal hands."""
MOST_WORK = 60_000
"""Iterations, times the ranges that each one updates."""
DAMPING_ITERATIONS = 300
MOST_TRUST = 4
TREMBLE = 1e-12
"""Every hand is pushed this often, so that a spot never reached still has a sensible range."""
STRAY = 0.01
"""An average this close to the pure action now played is only a trace of early iterations."""


class Solver:
    def __init__(self, game: Game, locks: Locks, accuracy: float) -> None:
        self.play: Play | None = None
        """The best so far, after each round."""
        self._game = game
        self._accuracy = accuracy
        self._learners = [_Learner(game, push, locks) for push in game.pushes]

    @property
    def iterations(self) -> int:
        return max((learner.iterations for learner in self._learners), default=0)

    def solve(self) -> Steps[Play]:
        """Stops at the accuracy, or else after a fixed amount of work."""
        rounds, done = 0, 0.0
        while True:
            improved = yield from self._round(done)
            rounds += 1
            self.play = judge(self._game, [learner.best for learner in self._learners])
            work = sum(learner.work for learner in self._learners) / MOST_WORK
            accurate = self.play.gap <= self._accuracy
            if not improved or work >= 1 or (accurate and rounds >= POLISHING_ROUNDS):
                return self.play
            closeness = math.log1p(1 / max(self.play.gap, self._accuracy))
            done = max(done, work, 0.9 * closeness / math.log1p(1 / self._accuracy))

    def _round(self, done: float) -> Steps[bool]:
        """Whether any opening needed work. A seat's gap is at most the sum of its openings'."""
        folded, improved = self._game.unopened, False
        for learner in reversed(self._learners):
            if not learner.iterations or learner.gap(folded) > self._accuracy * POLISH:
                learner.improve(folded)
                improved = True
                yield done
            folded = learner.best.worths(folded)
        return improved


class _Learner:
    """Regret matching for one opening. Rows are the pusher and then the callers."""

    def __init__(self, game: Game, push: Push, locks: Locks) -> None:
        held = [locks.get(Spot(seat, push.seat)) for seat in push.deciders]
        if game.table.all_in:
            held[1] = np.ones(HANDS)
        self._push, self._noise = push, game.noise
        self._free = np.array([lock is None for lock in held])
        self._ranges = np.array([np.full(HANDS, 0.1) if lock is None else lock for lock in held])
        self._regrets = np.zeros((2, len(held), HANDS))
        self._average, self._weight = self._ranges.copy(), 0.0
        # A seat to which a big blind is worth nothing may still have a lot at stake in an all-in.
        at_stake = np.abs(push.called).max(axis=(0, 1))
        self._units = np.where(game.units > 0, game.units, at_stake)[push.deciders]
        self.iterations = 0
        self.best = self._opening(self._ranges)

    @property
    def work(self) -> int:
        return self.iterations * (len(self._free) + 1)

    def gap(self, folded: Floats, opening: Opening | None = None) -> float:
        return float(shares_of((opening or self.best).regrets(folded), self._units).max())

    def improve(self, folded: Floats) -> None:
        earlier = [self.best] if self.iterations else []
        for _ in range(ITERATIONS_A_ROUND):
            self._iterate(float(folded[self._push.seat]))
        latest = self._ranges
        settled = (latest % 1 == 0) & (np.abs(self._average - latest) < STRAY)
        average = np.where(settled, latest, self._average)
        candidates = [self._opening(latest), self._opening(average), *earlier]
        self.best = min(candidates, key=lambda opening: self.gap(folded, opening))

    def _opening(self, ranges: Floats) -> Opening:
        return Opening(self._push, ranges.copy(), self._free, self._noise)

    def _iterate(self, folded: float) -> None:
        self.iterations += 1
        answers = answer(self._push, self._ranges[1:])
        self._update(slice(1), answers.worths[0, self._push.seat] - folded)
        pushed = answers.reach[:-1] * self._ranges[0] + TREMBLE
        pushed /= (pushed @ DEALT)[:, None]
        self._update(slice(1, None), call_gains(self._push, answers, pushed))
        weight = float(self.iterations) ** 4
        self._weight += weight
        self._average += (self._ranges - self._average) * (weight / self._weight)

    def _update(self, rows: slice, gains: Floats) -> None:
        ranges, regrets = self._ranges[rows], self._regrets[:, rows]
        gains = denoised(gains, self._noise)
        latest = np.array([gains * (1 - ranges), -gains * ranges])
        np.maximum(regrets + latest, 0, out=regrets)
        regrets *= self.iterations / (self.iterations + 1)
        trust = min(1 + self.iterations / DAMPING_ITERATIONS, MOST_TRUST)
        playing, folding = np.maximum(regrets + trust * latest, 0)
        np.copyto(ranges, shares_of(playing, playing + folding), where=self._free[rows, None])
