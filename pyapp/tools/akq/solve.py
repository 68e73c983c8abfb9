"""The game on the postflop solver, and the same game with other bet sizes."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from pyapp.core.inputs import Inputs
from pyapp.core.progress import stage
from pyapp.forms.betting.setup import read_setup
from pyapp.games.postflop.game import PostflopGame, make_game
from pyapp.games.postflop.tree import Rules, TooManyDecisionsError, grow
from pyapp.panels.betting.solution import BettingSolution, SizeCurve
from pyapp.poker.sizes import Size
from pyapp.steps import Steps, within
from pyapp.tools.akq.fields import BETTING, STREETS, read_matchup
from pyapp.tools.postflop.solve import Solving, solve_setup, solved
from pyapp.tools.postflop.solve import explore as compare
from pyapp.words import say

CURVE_POINTS = 12
CURVE_ACCURACY = 2e-4
CURVE_WORK = 2e5
CURVE_DECISIONS = 200


def solve(inputs: Inputs) -> Solving:
    matchup, accuracy = read_matchup(inputs), inputs[BETTING.accuracy]
    setup = yield from read_setup(inputs, BETTING, [BETTING.sizes] * inputs[STREETS], matchup)
    return (yield from solve_setup(inputs, setup, accuracy))


def explore(solution: BettingSolution) -> Solving:
    solution = yield from compare(solution)
    if solution.size_curves is None:
        curves = yield from stage(
            say("Trying other bet sizes"), _size_curves(solution.analysis.game)
        )
        solution = replace(solution, size_curves=curves)
    return solution


def _size_curves(game: PostflopGame) -> Steps[list[SizeCurve]]:
    """Each player's EV with a single bet size. Locks name sizes, so they are left out."""
    trials = [*_size_trials(game.rules)]
    points: tuple[dict[float, float], dict[float, float]] = {}, {}
    for done, (player, size, rules) in enumerate(trials):
        start, stop = done / len(trials), (done + 1) / len(trials)
        try:
            tree = yield from within(start, start, grow(rules, CURVE_DECISIONS))
        except TooManyDecisionsError:
            continue
        trial = yield from within(start, start, make_game(rules, tree, game.runouts, game.stakes))
        analysis = yield from within(start, stop, solved(trial, CURVE_ACCURACY, CURVE_WORK))
        if analysis.gap <= 10 * CURVE_ACCURACY:
            points[player][size] = analysis.evs[player]
    curves = enumerate(points)
    return [SizeCurve(player, [*evs], [*evs.values()]) for player, evs in curves if len(evs) > 1]


def _size_trials(rules: Rules) -> Iterator[tuple[int, float, Rules]]:
    """Shares of the pot that space the pot odds evenly, which crowds them where the EV bends."""
    points = CURVE_POINTS // min(len(rules.rounds), 2)
    odds = np.linspace(0, rules.stack / (rules.pot + rules.stack), points + 1)[1:-1]
    shares, sizes = [*(odds / (1 - odds)).tolist(), rules.stack / rules.pot], rules.rounds[0]
    for player in (0, 1):
        for share in shares if sizes.bets[player] else ():
            only = (Size(share, "pot"),)
            bets = (sizes.bets[0], only) if player else (only, sizes.bets[1])
            rounds = (replace(sizes, bets=bets),) * len(rules.rounds)
            yield player, share, replace(rules, rounds=rounds)
