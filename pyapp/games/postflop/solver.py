"""The solver's loop: the players learn in turn, and the judge says when to stop.

Work is counted in rough microseconds of a browser, from the size of the game alone, so a scenario
stops at the same point on every machine. The checks do not depend on the accuracy asked for, so
asking for a gap that was reached on the way reproduces that strategy.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from pyapp.games.postflop.best_response import Verdict, judge
from pyapp.games.postflop.cfr import DISCOUNTED, PREDICTIVE, Learner
from pyapp.games.postflop.game import Game, Strategy
from pyapp.games.postflop.layout import lay_out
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

    @property
    def may_stop(self) -> bool:
        """A first check can pass while rare hands still play at random."""
        return len(self.gaps) > 1


class Solver:
    def __init__(self, game: Game) -> None:
        self._game = game
        # Prediction pins a small game down far sooner; discounting is quicker on wide ranges.
        self._method = PREDICTIVE if game.matchup.is_small else DISCOUNTED
        self._learners: list[Learner] = []
        cells = len(game.tree.nodes) * sum(game.matchup.counts)
        depth = len(game.tree.nodes[-1].line)
        self._iteration_work = 80 + 30 * depth + 0.04 * cells
        judging_work = 200 + 40 * len(game.tree.decisions) + 0.12 * cells
        self._check_work = judging_work * (1 + self._method.tries_latest)
        self.best: Attempt | None = None

    def solve(self, accuracy: float, most_work: float = MOST_WORK) -> Steps[Attempt]:
        """Run until the gap is at most `accuracy`, or the work is spent."""
        yield from self._prepare()
        done, work, fraction = 0, 0.0, 0.0
        while True:
            count = max(10, round(3 * self._check_work / self._iteration_work), done // 10)
            for _ in self._iterate(range(done + 1, done + count + 1)):
                yield fraction
            done += count
            work += count * self._iteration_work + self._check_work
            verdict = yield from within(fraction, fraction, self._check(done))
            self.best = best = self._recorded(verdict, done, work)
            if (best.verdict.gap <= accuracy and best.may_stop) or work >= most_work:
                return best
            # The gap falls roughly as 1 / iterations².
            closed = math.sqrt(accuracy / best.verdict.gap) if best.verdict.gap > accuracy else 1
            fraction = max(work / most_work, closed)

    def _prepare(self) -> Steps[None]:
        layouts = []
        for player in (0, 1):
            layouts.append(lay_out(self._game.tree, player))
            yield 0.0
        for player in (0, 1):
            self._learners.append(Learner(self._game, player, layouts, self._method))
            yield 0.0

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

    def _check(self, iteration: int) -> Steps[Verdict]:
        """The better of the average strategy and, where it converges, the latest."""
        # The early iterations leave traces in the average, which fade faster than this.
        least = min(0.02, 50 / iteration**2)
        verdicts = []
        for average in (True, False) if self._method.tries_latest else (True,):
            strategy: Strategy = {}
            for learner in self._learners:
                strategy = {**strategy, **learner.strategy(average, least)}
                yield 0.0
            verdicts.append((yield from judge(self._game, strategy)))
        return min(verdicts, key=_gap)

    def _recorded(self, verdict: Verdict, iteration: int, work: float) -> Attempt:
        before = self.best or Attempt(verdict, (), (), 0)
        best = min(verdict, before.verdict, key=_gap)
        return Attempt(best, (*before.iterations, iteration), (*before.gaps, verdict.gap), work)


def _gap(verdict: Verdict) -> float:
    return verdict.gap
