"""A chart of how equity is spread within each range."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from pyapp.arrays import Floats
from pyapp.view import charts
from pyapp.view.blocks import Chart
from pyapp.words import Text, say

PERCENTILES = np.linspace(0, 1, 101)


class RangeEquities(NamedTuple):
    name: Text
    colour: str
    equities: Floats
    weights: Floats
    """These two are by hand."""


def distribution_chart(id: str, title: Text, ranges: Sequence[RangeEquities]) -> Chart:
    traces = []
    for name, colour, equities, weights in ranges:
        order = np.flatnonzero(weights > 0)[np.argsort(equities[weights > 0])]
        below = weights[order].cumsum() / weights[order].sum()
        curve = equities[order][below.searchsorted(PERCENTILES).clip(0, len(order) - 1)]
        traces.append(charts.line(name, PERCENTILES, curve, colour))
    x = charts.axis(say("The range, from its weakest hand to its strongest"), ".0%")
    figure = charts.figure(traces, x, charts.axis(say("Pot equity"), ".0%", range=[0, 1.02]))
    caption = say(
        "The higher line has the stronger range. At the far right, it has more of the nuts."
    )
    return Chart(id, title, figure, caption)
