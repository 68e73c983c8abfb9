"""The solver's loop: the players update in turn, and a best response says when to stop.

The checks do not depend on the accuracy asked for, so asking for a gap that was reached on the way
reproduces that strategy.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from pyapp.games.postflop.best_response import Evaluation, best_response
from pyapp.games.postflop.cfr.size import MOST_ITERATIONS, iterations_for, size_of
from pyapp.games.postflop.cfr.whole_game import GameCfr
from pyapp.games.postflop.game import PostflopGame
from pyapp.games.regret import DISCOUNTED, PREDICTIVE
from pyapp.steps import Steps, within

MOST_WORK = 30e6
WORK_BETWEEN_PAUSES = 5e3
MANY_POTS = 20
CIRCLING = 10
"""If the latest strategy is this many times as far off as the average, it is circling it. That
happens when an ending costs many pots, as going broke can: the call that keeps it in check is then
so rare that every step overshoots it."""
LEAST_LAP = 40
"""Iterations between two restarts, so that the average has gone round at least once."""
STALLED = 0.85
"""Groups are too coarse once a check leaves more than this share of the gap."""


@dataclass(frozen=True)
class Convergence:
    """The best strategy so far, and the way there."""

    evaluation: Evaluation
    iterations: tuple[int, ...]
    gaps: tuple[float, ...]
    """The gap at each check. It can rise."""
    groups: int
    """On each river, in that strategy. 0 if every hand is apart."""
    is_spent: bool = False
    """The solver reached its limit of work here."""

    @staticmethod
    def after(
        before: "Convergence | None",
        found: Evaluation,
        iteration: int,
        is_spent: bool,
        groups: int = 0,
    ) -> "Convergence":
        """With one more check, which may be the first."""
        before = before or Convergence(found, (), (), groups)
        is_best = found.exploitability <= before.evaluation.exploitability
        return Convergence(
            found if is_best else before.evaluation,
            (*before.iterations, iteration),
            (*before.gaps, found.exploitability),
            groups if is_best else before.groups,
            is_spent,
        )

    @property
    def may_stop(self) -> bool:
        """A first check can pass while rare hands still play at random."""
        return len(self.gaps) > 1

    def answers(self, accuracy: float) -> bool:
        """Whether a solve to this accuracy ends exactly here."""
        ends_earlier = len(self.gaps) > 2 and min(self.gaps[:-1]) <= accuracy
        return not ends_earlier and (
            self.is_spent or (self.may_stop and min(self.gaps) <= accuracy)
        )


def trace(iteration: int) -> float:
    """The early iterations leave traces in the average, which fade faster than this."""
    return min(0.02, 50 / iteration**2)


class PostflopSolver:
    def __init__(self, game: PostflopGame, stages: Sequence[int] = ()) -> None:
        """`stages` are the numbers of groups to try on the river, if not the usual ones."""
        self._game, self._cards = game, 5 - len(game.board) if game.board else 0
        # Prediction pins a small game down far sooner; discounting is quicker on wide ranges.
        self._method = PREDICTIVE if game.matchup.is_small else DISCOUNTED
        if self._cards:
            self._method = replace(DISCOUNTED, power=4)
        self._size = size_of(game.tree, self._cards, game.matchup.counts, game.matchup.hand_size)
        self._stages = [*(stages or self._size.stages)]
        self._cfr = GameCfr(game, self._method, self._stages[0])
        self.best: Convergence | None = None

    def solve(self, accuracy: float, most_work: float = 0) -> Steps[Convergence]:
        """Run until the gap is at most `accuracy`, or the work is spent. With cards to come, the
        work may be as much more as `MOST_ITERATIONS` take."""
        yield from within(0, 0, self._cfr.prepare())
        most_work = most_work or MOST_WORK
        done, work, fraction, stalls = 0, 0.0, 0.0, 0
        is_steep = self._game.largest_swing > MANY_POTS
        check = self._size.check * (1 + self._method.tries_latest)
        while True:
            iteration = self._size.iteration(self._stages[0])
            count = self._iterations_to_next_check(done, check / iteration)
            needed = self._iterations_needed(accuracy, done + count)
            for number in self._iterate(range(done + 1, done + count + 1), iteration):
                yield (fraction := max(fraction, 0.95 * number / needed))
            done += count
            work += count * iteration + check
            evaluations = yield from within(fraction, fraction, self._check(done))
            evaluation = min(evaluations, key=lambda evaluation: evaluation.exploitability)
            is_circling = (
                is_steep
                and evaluations[-1].exploitability > CIRCLING * evaluations[0].exploitability
            )
            earlier, spent = self.best, work / most_work
            if self._cards and most_work >= MOST_WORK:
                spent = min(spent, done / MOST_ITERATIONS)
            self.best = Convergence.after(earlier, evaluation, done, spent >= 1, self._stages[0])
            if self.best.answers(accuracy):
                return self.best
            fraction = max(fraction, spent)
            yield fraction
            if is_circling and done >= 1.1 * self._cfr.restarted + LEAST_LAP:
                self._cfr.restart(done)
            is_stalled = (
                earlier and evaluation.exploitability > STALLED * earlier.evaluation.exploitability
            )
            stalls = stalls + 1 if is_stalled else 0
            if stalls > 1 and len(self._stages) > 1:
                del self._stages[0]
                stalls = 0
                yield from within(fraction, fraction, self._cfr.regroup(self._stages[0]))

    def _iterations_to_next_check(self, done: int, check: float) -> int:
        """`check` is what one costs, in iterations. A long solve shows a strategy early."""
        if not self._cards:
            least = 10 if self._method.tries_latest else 15 if done else 30
            return max(least, round(3 * check), done // 10)
        if done < 30:
            first, second = (6, 30) if check < 6 else (10, 50)
            return second - done if done else first
        most = 50 if self._game.matchup.is_omaha else 20
        return max(8, round(min(1.3 * check, most)), done // 8)

    def _iterations_needed(self, accuracy: float, at_least: int) -> float:
        """A guess, for the bar of progress."""
        if self.best is None or not self.best.may_stop or accuracy <= 0:
            return max(iterations_for(max(accuracy, 1e-12)), at_least)
        left = math.sqrt(self.best.gaps[-1] / accuracy)
        return max(self.best.iterations[-1] * left, at_least)

    def _iterate(self, iterations: range, work: float) -> Iterator[int]:
        every = int(WORK_BETWEEN_PAUSES / work)
        for iteration in iterations:
            for _ in self._cfr.iterate(iteration):
                if not every:
                    yield iteration
            if not every or iteration % every == 0:
                yield iteration

    def _check(self, iteration: int) -> Steps[list[Evaluation]]:
        """The evaluations on the average strategy and, where it converges, the latest."""
        evaluations = []
        for average in (True, False) if self._method.tries_latest else (True,):
            strategy = yield from self._cfr.strategy(average, trace(iteration))
            evaluations.append((yield from best_response(self._game, strategy)))
        return evaluations
