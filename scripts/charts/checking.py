"""Whether a shipped chart is still a solution of its table."""

import numpy as np

from pyapp.games.charts import Chart
from pyapp.steps import finish

GAP_DRIFT = 1e-4
EV_DRIFT, EV_ROUNDING = 0.015, 0.032
"""In big blinds, and as a share of the largest loss that a hand's figures hold."""


def fault_of(chart: Chart) -> str:
    """Empty if today's tree, model and best response give the figures that the chart has."""
    if not chart.fits(chart.tree):
        return "the tree has changed"
    solution = finish(chart.solution())
    if abs(solution.gap - chart.gap) > GAP_DRIFT:
        return f"its gap is {solution.gap:.3%}, not {chart.gap:.3%}"
    for node in chart.decisions:
        evs = solution.action_ev(node)
        spread = evs.max(axis=0) - np.minimum(evs.min(axis=0), 0)
        if (np.abs(chart.action_ev(node) - evs) > 2 * (EV_DRIFT + EV_ROUNDING * spread)).any():
            return f"its EVs at “{node.name}” have changed"
    return ""
