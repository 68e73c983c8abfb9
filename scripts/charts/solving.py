"""Solving a chart's table, for longer than the page would."""

import numpy as np

from pyapp.arrays import Floats
from pyapp.games.charts.chart import valued
from pyapp.games.preflop import Game, Solution
from pyapp.games.preflop.cfr import ITERATIONS_A_ROUND, Cfr, usual_accuracy
from pyapp.games.preflop.layout import Layout
from pyapp.games.preflop.reach import Reach
from pyapp.steps import finish
from scripts.charts.spots import is_off_path, spots_in

TIMES_TIGHTER = 5
SPOT_GAP = 0.004
"""Of the pot at a spot, taken as reached."""
LEAST_ITERATIONS = 400
MOST_WORK, MOST_ITERATIONS = 1_000_000, 4_000
"""Work is iterations times decisions."""
ITERATIONS_A_CANDIDATE = 50
SELDOM = 1e-4
STEPS, STEPS_IF_SELDOM = 100, 10
"""What a chance is rounded to, at a decision that is shown or matters, and at the others."""


def solved(game: Game, most: int | None = None) -> tuple[Solution, int]:
    """The best strategy found, as it is once rounded, and the iterations that were run."""
    most = most or min(MOST_WORK // len(game.tree.decisions), MOST_ITERATIONS)
    cfr, best = Cfr(Reach(finish(Layout(game).build())), {}), None
    for iteration in range(1, most + 1):
        for _ in cfr.iterate(iteration):
            pass
        if iteration % ITERATIONS_A_ROUND:
            continue
        average = finish(cfr.evaluate(cfr.average()))
        cfr.expect_mistakes(average)
        cfr.hold_flops(average)
        if iteration >= min(LEAST_ITERATIONS, most) and iteration % ITERATIONS_A_CANDIDATE == 0:
            found = _rounded(average)
            best = min(found, best or found, key=shortfall)
            if shortfall(best) <= 1:
                break
    return best or _rounded(average), iteration


def shortfall(solution: Solution) -> float:
    """The gap or the worst spot's, whichever is the larger multiple of its aim."""
    aim = usual_accuracy(solution.tree) / TIMES_TIGHTER
    return max(solution.gap / aim, worst_spot(solution) / SPOT_GAP)


def worst_spot(solution: Solution) -> float:
    """A gap off the path would measure the guess at the range, and not the solving."""
    spots = (node for node in spots_in(solution) if not is_off_path(solution, node))
    return max(solution.gap_at(node) / node.state.pot for node in spots)


def _rounded(solution: Solution) -> Solution:
    # What follows a spot's action sets that action's EV, however seldom it is taken.
    spots = set(spots_in(solution))
    strategies = {
        node.index: _in_steps(
            solution.strategy(node),
            STEPS
            if {node, node.parent} & spots or solution.reach(node) > SELDOM
            else STEPS_IF_SELDOM,
        )
        for node in solution.decisions
    }
    return finish(valued(solution.game, strategies))


def _in_steps(shares: Floats, steps: int) -> Floats:
    """`[action, hand]`, still summing to 1."""
    edges: Floats = (steps * shares.cumsum(axis=0)).round()
    return np.diff(edges, axis=0, prepend=0) / steps
