"""The quick game's solver: a `Cfr` for the flop, and a few for all the turns and rivers."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from pyapp.arrays import Floats
from pyapp.games.postflop.best_response import best_response
from pyapp.games.postflop.cfr.solver import Convergence, trace
from pyapp.games.postflop.cfr.street import Cfr, Forest
from pyapp.games.postflop.game import PostflopGame, batches
from pyapp.games.postflop.quick.size import iterations_for
from pyapp.games.postflop.showdown.coarse import CoarseRound
from pyapp.games.postflop.strategy import Plan, Strategy
from pyapp.games.postflop.tree import Node
from pyapp.games.regret import DISCOUNTED, Reals
from pyapp.steps import Steps, within

METHOD = replace(DISCOUNTED, power=4)
LOOKAHEAD = 0.45
"""More than this slows a deep tree down."""
CELLS_IN_A_FOREST = 150_000
FIRST_CHECKS = (8, 30)
MOST_ITERATIONS = 400


class QuickSolver:
    """It holds the locks on the flop. Those on a later round belong to that round's own solve."""

    def __init__(self, game: PostflopGame) -> None:
        self._game = game
        self.best: Convergence | None = None

    def solve(self, accuracy: float) -> Steps[Convergence]:
        """Run until the gap is at most `accuracy`, or for `MOST_ITERATIONS`."""
        cfr, done = QuickCfr(self._game), 0
        yield from within(0, 0, cfr.prepare())
        needed = min(iterations_for(accuracy), MOST_ITERATIONS)
        while not (self.best and self.best.answers(accuracy)):
            check = next(
                (first for first in FIRST_CHECKS if first > done), done + max(10, done // 6)
            )
            for iteration in range(done + 1, check + 1):
                fraction = 1 - 0.5 ** (3 * iteration / needed)
                yield from within(fraction, fraction, cfr.iterate(iteration))
            strategy = yield from within(
                fraction, fraction, cfr.strategy(True, trace(done := check))
            )
            found = yield from within(fraction, fraction, best_response(self._game, strategy))
            self.best = Convergence.after(self.best, found, done, done >= MOST_ITERATIONS)
        return self.best


class QuickCfr:
    def __init__(self, game: PostflopGame) -> None:
        self._game = game
        self._starts = [(reach / (reach.max() or 1))[None, None] for reach in game.reaches]
        shapes = [game.runouts.shape(player) for player in (0, 1)]
        self._forest = partial(Forest, game, checks_down=True, lookahead=LOOKAHEAD)
        forest = self._forest([game.tree], shapes, np.float64)
        self._flop = Cfr(forest, game.runouts, METHOD)
        for (board, node), lock in game.locks.items():
            if board == game.board and node in game.tree.decisions:
                self._flop.hold(node, 0, lock.held, lock.shares)

    def prepare(self) -> Steps[None]:
        return self._grow(self._flop, self._game.runouts.coarse)

    def iterate(self, iteration: int) -> Steps[None]:
        for player in (0, 1):
            yield from self.update(player, self._starts[1 - player], iteration)

    def update(self, player: int, reach: Reals, iteration: int) -> Steps[Reals]:
        weight = METHOD.weight(iteration)
        return self._flop.update(player, reach * weight, iteration, weight)

    def start_from(self, strategy: Strategy) -> Steps[None]:
        for player in (0, 1):
            self._flop.start_from(player, strategy.opening)
            for cfr in _below(self._flop):
                cfr.start_from(player, strategy.later[self._game.board, player].shares)
                yield 0.0

    def strategy(self, average: bool, least: float) -> Steps[Strategy]:
        opening: dict[Node, Floats] = {}
        plans = [Plan({}), Plan({})]
        for player, plan in enumerate(plans):
            shares = yield from self._flop.strategy(player, average, least)
            opening |= {node: np.asarray(table[:, 0], np.float64) for node, table in shares.items()}
            for cfr in _below(self._flop):
                plan.shares.update((yield from cfr.strategy(player, average, least)))
        return Strategy(opening, {(self._game.board, at): plan for at, plan in enumerate(plans)})

    def _grow(self, cfr: Cfr, round: CoarseRound | None) -> Steps[None]:
        trees = [after for tree in cfr.forest.trees for after in tree.later]
        if not (trees and round):
            return
        runouts, slots = shape = round.shape(0)
        for part in batches(trees, runouts * slots, CELLS_IN_A_FOREST):
            forest = self._forest(trees[part], [shape] * 2, np.float32, gives_gain=True)
            cfr.coarse.append((part, Cfr(forest, self._game.runouts, METHOD, round)))
            yield 0.0
            yield from self._grow(cfr.coarse[-1][1], round.coarse)


def _below(cfr: Cfr) -> Iterator[Cfr]:
    for _, after in cfr.coarse:
        yield after
        yield from _below(after)
