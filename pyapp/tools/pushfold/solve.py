"""Solving push or fold, and its result by spot."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from pyapp.arrays import Floats
from pyapp.cards.ranges import CLASS_SIZES, CLASSES
from pyapp.core.inputs import Inputs
from pyapp.core.progress import Work
from pyapp.forms.accuracy import accuracy_field
from pyapp.forms.table import read_seating
from pyapp.games.preflop.cfr import USUAL_ACCURACY
from pyapp.tools.preflop.fields import ACCURACY_HELP, TABLE_FIELDS, scenario_of
from pyapp.tools.preflop.solve import Analysis, solve_scenario, table_result
from pyapp.tools.preflop.spots import spots_of

HEADS_UP_ACCURACY = 1e-5
ACCURACY = accuracy_field(ACCURACY_HELP)
FIELDS = (*TABLE_FIELDS, ACCURACY)


def solve(inputs: Inputs) -> Work[Analysis, Analysis]:
    seating = yield from read_seating(inputs)
    usual = HEADS_UP_ACCURACY if seating.table.seats == 2 else USUAL_ACCURACY
    scenario = yield from scenario_of(inputs, seating, None, inputs.optional(ACCURACY) or usual)
    return (yield from solve_scenario(inputs, scenario))


def result(analysis: Analysis) -> Mapping[str, Any]:
    solution, ranges, percent, gain, reach = analysis.solution, {}, {}, {}, {}
    for name, node in spots_of(analysis.scenario.tree).items():
        reach[name], evs = solution.reach(node), solution.action_ev(node)
        ranges[name] = _by_hand(solution.strategy(node)[-1])
        percent[name] = 100 * float(np.average(solution.strategy(node)[-1], weights=CLASS_SIZES))
        gain[name] = _by_hand(evs[-1] - evs[0] if reach[name] else np.full(len(CLASSES), np.nan))
    by_spot = {"ranges": ranges, "percent": percent, "gain": gain, "reach": reach}
    return table_result(analysis) | by_spot


def _by_hand(values: Floats) -> dict[str, float]:
    return dict(zip(CLASSES, values.tolist(), strict=True))
