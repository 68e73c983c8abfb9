"""An equilibrium before the flop, by counterfactual regret minimisation.

An iteration updates the first seats into the pot, then the second, then the third, each against the
others' latest strategy. Most leaves' worths are expensive and change slowly, so they are refreshed
only every few iterations. After each round of iterations a best response measures the strategy,
and the solver keeps the best that it has seen: with three seats the gap can rise.

Two things make rare decisions as sensible as common ones. A node learns as if it were reached at
least a little. And an action that nobody takes is believed to come from the hands that would lose
least by it, so the answer to a mistake is an answer to a likely mistake.
"""

import math
from collections.abc import Callable, Generator, Iterable, Iterator

import numpy as np

from pyapp.arrays import Floats, dots
from pyapp.cards.preflop import HANDS
from pyapp.cards.removal import DEALT
from pyapp.games.preflop.best_response import best_response
from pyapp.games.preflop.game import Game, Locks
from pyapp.games.preflop.layout import Block, Entrant, Layout
from pyapp.games.preflop.payoffs import Payoffs
from pyapp.games.preflop.reach import Mistakes, Reach
from pyapp.games.preflop.solution import Solution
from pyapp.games.preflop.start import Start, started
from pyapp.games.preflop.tree import Node, Tree
from pyapp.games.regret import DAMPED, LINEAR, matched
from pyapp.steps import Steps, within

USUAL_ACCURACY = 1e-3
"""Whoever asks for less wants a quick answer, and gets no polishing."""
LARGE_TREE, LARGE_TREE_ACCURACY = 200, 5e-3
"""In decisions, for a tree that plays flops. The flop model's own error is far larger."""
ITERATIONS_A_ROUND = 10
ITERATIONS_A_REFRESH = 5
ITERATIONS_A_REFRESH_WITH_FLOPS = 2
"""Four-bets and squeezes swing whole stacks, and cycle if their worths are any older."""
ROWS_A_STEP = 250
OVERHEAD = 100
"""What an iteration costs beyond its rows, in rows. Work is iterations times rows."""
MOST_WORK = 400_000
MOST_ITERATIONS_AT_LEAST = 150
MORE_WITH_FLOPS = 2
"""A tree that plays flops may take this many times both."""
MOST_ITERATIONS_IF_DEALT = 150
"""Where endings are dealt, the gap that is left by then is mostly their noise."""
POLISHING_WORK = 12_000
"""A small tree goes on for this long even when it is accurate, to settle the marginal hands."""
POLISHED_GAP, POLISHED_ITERATIONS = 1e-5, 30
"""Polishing ends early once both are reached."""
GAP_AT_PLAYED = 10
"""A played hand's nodes, taken as reached, may have this many times the accuracy."""
LEAST_GAP_AT_PLAYED, LEAST_GAP_IF_DEALT = 0.01, 0.03
GAP_AT_SHOWN = 2
SMALL_POT = 4
"""The same where flops are played, for a pot of up to this many big blinds and so in proportion."""
PATIENCE = 3
"""They get this many times the iterations that the accuracy took."""
NEARLY = 5
"""Within this many times the accuracy, the latest strategy is measured as well as the average."""

START_AGE, START_REGRET = 20, 3.0
"""A start counts as this many iterations, which left this regret in big blinds for its actions."""
FIRST_FOLDS = 10
"""The odds on folding, against each other action, before anything is known."""
LEAST_REACH = 0.01
"""Added to the chance that the others play to a node, in weighing its regrets."""
STRAY = 0.01
"""An average below this, of an action that is no longer played, is a trace of early iterations."""
LEAST_OWN_REACH = 1e-3
NEVER = 1e-12
RARE = 2e-3
"""The range of an action that is taken less often is partly believed to be mistakes."""
RARE_IF_PLAYED = 0.02
"""The same for an action in a played hand, which somebody did take."""
UNLIKELIEST = 1e-4
CARELESSNESS = 0.25
"""In big blinds: a mistake that costs this much more is believed to be e times rarer."""


def usual_accuracy(tree: Tree) -> float:
    is_large = tree.plays_flops and len(tree.decisions) > LARGE_TREE
    return LARGE_TREE_ACCURACY if is_large else USUAL_ACCURACY


class Solver:
    def __init__(
        self,
        game: Game,
        locks: Locks | None = None,
        accuracy: float = USUAL_ACCURACY,
        start: Start | None = None,
    ) -> None:
        self.best: Solution | None = None
        """The best so far, after each round."""
        self.iterations = 0
        self._game, self._locks, self._accuracy = game, locks or {}, accuracy
        self._start, self._done, self._is_rough = start, 0.02, False

    def solve(self, until: Callable[[Solution], bool] | None = None) -> Steps[Solution]:
        """Stops at the accuracy, at a solution that satisfies `until`, or at the work limit."""
        layout = yield from within(0, self._done, Layout(self._game).build())
        reach = Reach(layout)
        yield self._done
        cfr, cost = Cfr(reach, self._locks), layout.height + OVERHEAD
        yield self._done
        if self._start:
            yield from self._paced(self._resume(cfr, self._start), layout.height)
        most = max(MOST_WORK // cost, MOST_ITERATIONS_AT_LEAST)
        most *= MORE_WITH_FLOPS if self._game.tree.plays_flops else 1
        polishing = POLISHING_WORK // (cost * max(it.endings.cost for it in layout.batches))
        if until or self._accuracy > USUAL_ACCURACY:
            polishing = 0
        while True:
            best = yield from self._paced(self._round(cfr), layout.height)
            self._is_rough = any(batch.endings.is_rough for batch in layout.batches)
            most = min(most, MOST_ITERATIONS_IF_DEALT) if self._is_rough else most
            least = min(polishing, POLISHED_ITERATIONS) if best.gap <= POLISHED_GAP else polishing
            if best.gap <= self._accuracy:
                most = min(most, max(PATIENCE * self.iterations, least))
            is_settled = self._shortfall(best) == (0, 0) and self.iterations >= least
            if is_settled or self.iterations >= most or (until and until(best)):
                if self._is_rough:
                    self.best = best = yield from self._paced(cfr.finalise(best), ROWS_A_STEP + 1)
                return best
            closeness = math.log1p(1 / max(best.gap, self._accuracy))
            closeness /= math.log1p(1 / self._accuracy)
            self._done = max(self._done, 0.9 * closeness, self.iterations / most)

    def _paced(self, work: Generator[None, None, Solution], rows: int) -> Steps[Solution]:
        """A small tree does so little between pauses that most of them are skipped."""
        try:
            while True:
                for _ in range(1 + ROWS_A_STEP // rows):
                    next(work)
                yield self._done
        except StopIteration as end:
            solution: Solution = end.value
            return solution

    def _resume(self, cfr: "Cfr", start: Start) -> Generator[None, None, Solution]:
        yield from cfr.resume(started(self._game.tree, start))
        self.best = yield from cfr.evaluate(cfr.latest())
        cfr.expect_mistakes(self.best)
        cfr.hold_flops(self.best)
        return self.best

    def _round(self, cfr: "Cfr") -> Generator[None, None, Solution]:
        for _ in range(ITERATIONS_A_ROUND):
            self.iterations += 1
            yield from cfr.iterate(self.iterations)
        found = [(yield from cfr.evaluate(cfr.average()))]
        yield
        cfr.expect_mistakes(found[0])
        cfr.hold_flops(found[0])
        if self._accuracy < found[0].gap <= self._accuracy * NEARLY:
            found.append((yield from cfr.evaluate(cfr.latest())))
        # Of those that are accurate, the newest has had longest to settle its rare nodes.
        self.best = min([*found, self.best] if self.best else found, key=self._shortfall)
        return self.best

    def _shortfall(self, solution: Solution) -> tuple[float, float]:
        """How far the gap is from the accuracy, and then the same at the played hand's nodes."""
        tree = self._game.tree
        gaps, times = [solution.gap_at(node) for node, _ in tree.played], GAP_AT_PLAYED
        if tree.plays_flops:
            small = SMALL_POT * tree.table.blinds.big
            gaps = [solution.gap_at(it) / max(it.state.pot / small, 1) for it in tree.shown]
            times = GAP_AT_SHOWN
        least = LEAST_GAP_IF_DEALT if self._is_rough else LEAST_GAP_AT_PLAYED
        allowed = max(self._accuracy * times, least)
        return max(solution.gap - self._accuracy, 0), max(max(gaps, default=0) - allowed, 0)


class Cfr:
    """Arrays are `[row, hand]`."""

    def __init__(self, reach: Reach, locks: Locks) -> None:
        layout = reach.layout
        self._layout, self._reach, self._locks = layout, reach, locks
        self._payoffs = Payoffs(reach, is_cache=True)
        self._held, self._fixed = layout.locked_rows(locks)
        # Prediction is quickest when each seat decides once, but it cycles between raises.
        self._method = DAMPED if any(block.to_previous for block in layout.blocks) else LINEAR
        self._regrets, self.strategy_sum, self._values = np.zeros((3, layout.height, HANDS))
        self._mistakes = Mistakes.unexpected(layout.height)
        self._mistakes.least[:] = RARE
        for node, taken in layout.game.tree.played:
            self._mistakes.least[layout.rows(node)[taken]] = RARE_IF_PLAYED
        self._mistakes.least[self._held.all(axis=1)] = 0
        self._shares = np.ones((layout.height, HANDS))
        for block in layout.blocks:
            shares = block.of(self._shares)
            shares[0] = FIRST_FOLDS
            shares[:] = matched(shares)
        self._lock(self._shares)
        self._age, self._refresh = 0, ITERATIONS_A_REFRESH
        if layout.game.tree.plays_flops:
            self._refresh = ITERATIONS_A_REFRESH_WITH_FLOPS

    def resume(self, strategies: Iterable[tuple[Node, Floats]]) -> Iterator[None]:
        """Start these decisions from strategies, as if earlier iterations had found them."""
        for node, shares in strategies:
            rows = self._layout.rows(node)
            self._shares[rows], self._regrets[rows] = shares, START_REGRET * shares
        self._lock(self._shares)
        self._age = START_AGE
        yield from self._reach.follow(self._shares, self._mistakes, self._layout.entrants)
        for block in self._layout.blocks:
            block.of(self._regrets)[:] *= self._chances(block) + LEAST_REACH

    def iterate(self, iteration: int) -> Iterator[None]:
        reach, payoffs = self._reach, self._payoffs
        if iteration == 1:
            yield from reach.follow(self._shares, self._mistakes, self._layout.entrants)
        if iteration == 3 or iteration % self._refresh == 1:
            yield from payoffs.refresh()
        if iteration == 3:
            # These gains will do until there is an average to take them from.
            payoffs.hold(payoffs.flop_gains, payoffs.flop_means)
        iteration += self._age
        for entrant in self._layout.entrants:
            yield from payoffs.sum_leaves(entrant, self._values)
            yield from self._update(entrant, iteration)
            yield from reach.follow(self._shares, self._mistakes, [entrant])
            # Without the second part, a hand that stopped coming here would keep its early play.
            played = reach.ranges[entrant.rows] + LEAST_OWN_REACH * self._shares[entrant.rows]
            self.strategy_sum[entrant.rows] += played * self._method.weight(iteration)

    def evaluate(self, shares: Floats) -> Generator[None, None, Solution]:
        return best_response(self._layout, shares, self._mistakes, self._locks)

    def finalise(self, solution: Solution) -> Generator[None, None, Solution]:
        """The same strategy, with the dealt endings valued closely."""
        layout, rows = self._layout, np.argsort(self._layout.row_of)
        shares = solution.shares.take(rows, axis=0)
        return best_response(layout, shares, self._mistakes, self._locks, is_final=True)

    def latest(self) -> Floats:
        return self._shares * (self._shares > NEVER)

    def average(self) -> Floats:
        average = self._shares.copy()
        for block in self._layout.blocks:
            mean = matched(block.of(self.strategy_sum))
            mean *= (mean >= STRAY) | (block.of(self._shares) > NEVER)
            np.divide(mean, np.add.reduce(mean), out=block.of(average))
        self._lock(average)
        return average

    def hold_flops(self, solution: Solution) -> None:
        """The latest ranges swing too much to say how a flop is played."""
        self._payoffs.hold(solution.flop_gains, solution.flop_means)

    def expect_mistakes(self, solution: Solution) -> None:
        """Move the likely mistakes halfway toward the hands that lose least by each action."""
        by_row = solution.worths.take(np.argsort(self._layout.row_of), axis=0)
        for block in self._layout.blocks:
            worths = block.of(by_row)
            losses = (worths.max(axis=0) - worths) / self._layout.game.scales[block.seats, None]
            losses -= losses.min(axis=2, keepdims=True)
            likely, expected = np.exp(losses / -CARELESSNESS), block.of(self._mistakes.likely)
            expected += likely / (likely @ DEALT)[..., None] + UNLIKELIEST
            expected /= 2

    def _update(self, entrant: Entrant, iteration: int) -> Iterator[None]:
        for block in reversed(entrant.blocks):
            shares, leads = block.of(self._shares), block.of(self._values)
            mean = np.einsum("anh,anh->nh", shares, leads)
            if block.to_previous:
                block.to_previous.add(self._values, mean)
            leads -= mean
            leads *= (1 + LEAST_REACH / self._chances(block)) / self._layout.game.scales[
                block.seats, None
            ]
            shares[:] = matched(self._method.update(block.of(self._regrets), leads, iteration))
            yield
        self._lock(self._shares)

    def _chances(self, block: Block) -> Floats:
        """`[decision, 1]`: that the others play to it."""
        return dots(self._reach.of_views.take(block.views, axis=0), DEALT[None])

    def _lock(self, shares: Floats) -> None:
        if self._locks:
            np.copyto(shares, self._fixed, where=self._held)
