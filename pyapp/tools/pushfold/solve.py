"""Solving a scenario, solving it again for chips, and the result."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from pyapp.arrays import Floats
from pyapp.cards.ranges import CLASSES
from pyapp.core.inputs import Inputs
from pyapp.core.progress import Progress, Work, stage
from pyapp.forms.accuracy import note_shortfall
from pyapp.games.pushfold.game import value_game
from pyapp.games.pushfold.play import Play
from pyapp.games.pushfold.solver import Solver
from pyapp.games.stakes import CHIPS
from pyapp.panels.action_words import COMPARING
from pyapp.steps import Steps, relayed
from pyapp.tools.pushfold.scenario import Scenario, read_scenario
from pyapp.words import say


@dataclass(frozen=True)
class Solution:
    scenario: Scenario
    play: Play
    for_chips: Play | None = None
    """The same table and locks without the prizes, once that is solved too."""


def solve(inputs: Inputs) -> Work[Solution, Solution]:
    scenario = yield from read_scenario(inputs)
    valuing = value_game(scenario.table, scenario.stakes)
    game = yield from stage(say("Valuing every all-in"), valuing)
    solver = Solver(game, scenario.locks, scenario.accuracy)
    play = yield from relayed(solver.solve(), partial(_progress, scenario, solver))
    note_shortfall(inputs, play.gap, scenario.accuracy)
    return Solution(scenario, play)


def explore(solution: Solution) -> Work[Solution, Solution]:
    if not solution.scenario.for_prizes:
        return solution
    play = yield from stage(COMPARING, _for_chips(solution.scenario))
    return replace(solution, for_chips=play)


def result(solution: Solution) -> Mapping[str, Any]:
    scenario, play = solution.scenario, solution.play
    decisions = {name: play.decisions[spot] for name, spot in scenario.table.spots.items()}
    blinds = scenario.table.blinds
    return {
        "seats": scenario.seats,
        "names": scenario.names,
        "stacks": scenario.table.stacks,
        "sb": blinds.small,
        "bb": blinds.big,
        "ante": blinds.ante,
        "bb_ante": blinds.big_blind_ante,
        "ranges": {name: _by_hand(decision.range) for name, decision in decisions.items()},
        "percent": {name: 100 * decision.share for name, decision in decisions.items()},
        "gain": {name: _by_hand(decision.gain) for name, decision in decisions.items()},
        "reach": {name: decision.reach for name, decision in decisions.items()},
        "ev": play.worths,
        "gap": play.gap,
    }


def _progress(scenario: Scenario, solver: Solver, done: float) -> Progress[Solution]:
    so_far = partial(Solution, scenario, solver.play) if solver.play else None
    return Progress(say("Solving"), done, so_far)


def _for_chips(scenario: Scenario) -> Steps[Play]:
    game = yield from value_game(scenario.table, CHIPS)
    return (yield from Solver(game, scenario.locks, scenario.accuracy).solve())


def _by_hand(values: Floats) -> dict[str, float]:
    return dict(zip(CLASSES, values.tolist(), strict=True))
