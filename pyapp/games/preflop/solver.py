"""An equilibrium before the flop, by counterfactual regret minimisation.

An iteration updates the first seats into the pot, then the second, then the third, each against the
others' latest strategy. After every round of iterations the average strategy is judged, and the
solver keeps the best that it has seen, since with three seats or more the gap can rise.

Two things make rare decisions as sensible as common ones. A node learns as if it were reached at
least a little. And an action that nobody takes is believed to come from the hands that would lose
least by it, so the answer to a mistake is an answer to a likely mistake.
"""

import math
from collections.abc import Callable, Generator, Iterator

import numpy as np

from pyapp.arrays import Floats, dots
from pyapp.cards.preflop import HANDS
from pyapp.cards.removal import DEALT
from pyapp.games import regret
from pyapp.games.preflop.beliefs import Beliefs
from pyapp.games.preflop.game import Game, Locks
from pyapp.games.preflop.layout import Layout, Turn
from pyapp.games.preflop.solution import TREMBLE, Solution, judged, locked_rows
from pyapp.steps import Steps, relayed, within

METHOD = regret.DAMPED
ITERATIONS_A_ROUND = 10
MOST_ITERATIONS = 600
SPECTATING_EVERY = 5
THREE_WAY_EVERY = 1
LEAST_REACH = 1e-3
STRAY = 0.01
"""An average below this, of an action that is no longer played, is a trace of early iterations."""
NEVER = 1e-12
CARELESSNESS = 0.25
"""In big blinds: a mistake that costs this much more is believed to be e times rarer."""


class Solver:
    def __init__(self, game: Game, locks: Locks | None = None, accuracy: float = 1e-3) -> None:
        self.best: Solution | None = None
        """The best so far, after each round."""
        self.iterations = 0
        self._game, self._locks, self._accuracy = game, locks or {}, accuracy

    def solve(self, until: Callable[[Solution], bool] = lambda _: False) -> Steps[Solution]:
        """Stops at the accuracy, at a solution that satisfies `until`, or at the work limit."""
        layout = yield from within(0, 0.02, Layout(self._game).build())
        learner = _Learner(layout, self._locks)
        while True:
            solution = yield from relayed(learner.round(), lambda _: self._done())
            self.iterations = learner.iterations
            if not self.best or solution.gap <= self.best.gap:
                self.best = solution
            is_accurate = self.best.gap <= self._accuracy
            if is_accurate or until(self.best) or self.iterations >= MOST_ITERATIONS:
                return self.best

    def _done(self) -> float:
        """The gap falls about as the square of the iterations."""
        closeness = math.sqrt(self._accuracy / self.best.gap) if self.best else 0
        return max(0.02, 0.95 * closeness, self.iterations / MOST_ITERATIONS)


class _Learner:
    def __init__(self, layout: Layout, locks: Locks) -> None:
        self.iterations = 0
        self._layout, self._beliefs = layout, Beliefs(layout)
        self._held, self._fixed = locked_rows(layout, locks)
        self._is_locked = bool(locks)
        self._regrets, self._total, self._values = np.zeros((3, layout.height, HANDS))
        self._shares = np.ones((layout.height, HANDS))
        self._trembles = np.full((layout.height, HANDS), TREMBLE)
        self._worths: dict[int, Floats] = {}
        for turn in layout.turns:
            for block in turn.blocks:
                block.of(self._shares)[0] = 10
                block.of(self._shares)[:] = regret.matched(block.of(self._shares))
        np.copyto(self._shares, self._fixed, where=self._held)

    def round(self) -> Generator[None, None, Solution]:
        turns, beliefs = self._layout.turns, self._beliefs
        if not self.iterations:
            yield from beliefs.follow(self._shares + self._trembles, turns)
            yield from beliefs.factor(turns)
        for _ in range(ITERATIONS_A_ROUND):
            if self.iterations % SPECTATING_EVERY == 0:
                yield from beliefs.spectate()
            self.iterations += 1
            for turn in turns:
                yield from self._improve(turn)
        average = yield from judged(self._layout, self._average(), self._trembles, self._held)
        shares = np.where(self._shares < NEVER, 0, self._shares)
        latest = yield from judged(self._layout, shares, self._trembles, self._held)
        self.gaps = average.gap, latest.gap
        self._expect_mistakes(average)
        return min(average, latest, key=lambda solution: solution.gap)

    def _expect_mistakes(self, solution: Solution) -> None:
        trembles = self._trembles / 2
        for turn in self._layout.turns:
            for block in turn.blocks:
                worths = block.of(solution.worths)
                losses = (worths.max(axis=0) - worths) / self._layout.game.scales[block.seats, None]
                losses -= losses.min(axis=2, keepdims=True)
                likely = np.exp(-np.minimum(losses / CARELESSNESS, 10))
                block.of(trembles)[:] += TREMBLE / 2 * likely / (likely @ DEALT)[..., None]
        self._trembles = trembles

    def _average(self) -> Floats:
        average = self._shares.copy()
        for turn in self._layout.turns:
            for block in turn.blocks:
                mean = regret.matched(block.of(self._total))
                mean *= (mean >= STRAY) | (block.of(self._shares) > NEVER)
                block.of(average)[:] = mean / np.add.reduce(mean)
        np.copyto(average, self._fixed, where=self._held)
        return average

    def _improve(self, turn: Turn) -> Iterator[None]:
        beliefs, values, iteration = self._beliefs, self._values, self.iterations
        is_fresh = iteration <= 5 or iteration % THREE_WAY_EVERY == 0
        values[turn.rows] = 0
        for folds in turn.folds:
            reach = beliefs.reach.take(folds.views, axis=0)
            values[folds.rows] = beliefs.fold_worths(folds) * reach
        for showdowns in turn.showdowns:
            if is_fresh or not showdowns.payoffs:
                self._worths[id(showdowns)] = beliefs.showdown_worths(showdowns)
            reach = beliefs.reach.take(showdowns.views, axis=0)
            showdowns.to_hero.add(values, self._worths[id(showdowns)] * reach)
            yield
        for block in reversed(turn.blocks):
            shares, leads = block.of(self._shares), block.of(values)
            mean = np.add.reduce(shares * leads)
            if block.to_previous:
                block.to_previous.add(values, mean)
            leads -= mean
            reach = dots(beliefs.reach.take(block.views, axis=0), DEALT[None])
            leads *= (1 + LEAST_REACH / reach) / self._layout.game.scales[block.seats, None]
            shares[:] = regret.matched(METHOD.update(block.of(self._regrets), leads, iteration))
        if self._is_locked:
            np.copyto(self._shares, self._fixed, where=self._held)
        yield from beliefs.follow(self._shares + self._trembles, [turn])
        if is_fresh:
            yield from beliefs.factor([turn])
        self._total[turn.rows] += beliefs.ranges[turn.rows] * METHOD.weight(iteration)
