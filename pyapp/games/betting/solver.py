"""The solver's loop: the players learn in turn, and the judge says when to stop.

Work is counted in rough microseconds of a browser, from the size of the game alone, so a scenario
stops at the same point on every machine. The checks do not depend on the accuracy asked for, so
asking for a gap that was reached on the way reproduces that strategy.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from pyapp.games.betting.game import Game
from pyapp.games.betting.judge import Verdict, judge
from pyapp.games.betting.layout import lay_out
from pyapp.games.betting.learner import Learner, Method
from pyapp.steps import Steps, within

MOST_WORK = 30e6
WORK_BETWEEN_PAUSES = 5e3


@dataclass(frozen=True)
class Attempt:
    """The best strategy so far, and the way there."""

    verdict: Verdict
    iterations: tuple[int, ...]
    gaps: tuple[float, ...]
    """The gap at each check. It can rise."""
    work: float


class Solver:
    def __init__(self, game: Game, method: Method) -> None:
        self._game, self._method = game, method
        layouts = [lay_out(game.tree, player) for player in (0, 1)]
        self._learners = [Learner(game, player, layouts, method) for player in (0, 1)]
        cells = len(game.tree.nodes) * sum(game.matchup.counts)
        blocks = sum(len(layout.blocks) for layout in layouts)
        self._iteration_work = 150 + 30 * blocks + 0.04 * cells
        self._check_work = (400 + 60 * len(game.tree.decisions) + 0.12 * cells) * (
            1 + method.tries_latest
        )
        self.best: Attempt | None = None

    def solve(self, accuracy: float, most_work: float = MOST_WORK) -> Steps[Attempt]:
        """Run until the gap is at most `accuracy`, or the work is spent."""
        done, work, fraction = 0, 0.0, 0.0
        while True:
            count = max(10, round(3 * self._check_work / self._iteration_work), done // 10)
            for _ in self._iterate(range(done + 1, done + count + 1)):
                yield fraction
            done += count
            work += count * self._iteration_work + self._check_work
            verdicts = []
            for average in (True, False)[: 1 + self._method.tries_latest]:
                verdicts.append(
                    (yield from within(fraction, fraction, self._judged(average, done)))
                )
            self.best = attempt = self._recorded(min(verdicts, key=_gap), done, work)
            if attempt.verdict.gap <= accuracy or work >= most_work:
                return attempt
            fraction = max(work / most_work, _share_closed(attempt, accuracy))

    def _iterate(self, iterations: range) -> Iterator[None]:
        first, second = self._learners
        every = int(WORK_BETWEEN_PAUSES / self._iteration_work)
        for iteration in iterations:
            for learner, other in ((first, second), (second, first)):
                for _ in learner.learn(other.reach, iteration):
                    if not every:
                        yield
            if every and iteration % every == 0:
                yield

    def _judged(self, average: bool, iteration: int) -> Steps[Verdict]:
        # The early iterations leave traces in the average, which fade faster than this.
        least = min(0.02, 50 / iteration**2)
        first, second = (learner.strategy(average, least) for learner in self._learners)
        yield 0.0
        return (yield from judge(self._game, first | second))

    def _recorded(self, verdict: Verdict, iteration: int, work: float) -> Attempt:
        before = self.best or Attempt(verdict, (), (), 0)
        best = min(verdict, before.verdict, key=_gap)
        return Attempt(best, (*before.iterations, iteration), (*before.gaps, verdict.gap), work)


def _gap(verdict: Verdict) -> float:
    return verdict.gap


def _share_closed(attempt: Attempt, accuracy: float) -> float:
    """Progress towards the accuracy, given that the gap falls like 1 / iterations ** 2 at best."""
    return math.sqrt(accuracy / attempt.verdict.gap)
