"""Loading a chart, and its result."""

from collections.abc import Mapping
from typing import Any

from pyapp.core.inputs import Inputs
from pyapp.core.progress import Work, stage
from pyapp.games.charts import LISTED_REACH, Chart, load_chart
from pyapp.tools.charts.fields import DEPTH, FORMAT
from pyapp.tools.preflop.solve import nodes_result
from pyapp.words import say


def solve(inputs: Inputs) -> Work[Chart, Chart]:
    return (yield from stage(say("Reading"), load_chart(inputs[FORMAT], int(inputs[DEPTH]))))


def result(chart: Chart) -> Mapping[str, Any]:
    listed = [node for node in chart.decisions if chart.reach(node) >= LISTED_REACH]
    table = {"seats": chart.tree.table.positions, "gap": chart.gap}
    return table | nodes_result(chart, listed)
