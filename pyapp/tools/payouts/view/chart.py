"""The chart of a prize table against its curve, and the slider that reshapes it."""

import numpy as np

from pyapp.tools.payouts.design.ideal import beta_scale, steepest_label
from pyapp.tools.payouts.design.suggestions import beta_text
from pyapp.tools.payouts.fields import BETA
from pyapp.tools.payouts.solve import Design
from pyapp.view import charts
from pyapp.view.blocks import Chart, Slider, set_fields
from pyapp.view.colours import BLUE, ORANGE
from pyapp.words import say

MOST_BARS = 40
LOG_RATIO = 50
"""Where first place wins this many times the last, a plain scale would hide the lower prizes."""


def prize_chart(design: Design) -> Chart:
    prizes, tiers, paid = design.prizes, design.tiers, design.paid
    shown = charts.thinned(paid)
    many = paid > MOST_BARS
    if not many:
        table = charts.bars(say("Prize"), shown + 1, prizes, BLUE)
    elif len(tiers) <= charts.MOST_POINTS // 2:
        corners = np.column_stack([tiers.starts, tiers.ends - 1]).ravel()
        shown = np.array(sorted({*shown.tolist(), *corners.tolist()}), dtype=np.intp)
        table = charts.line(say("Prize"), shown + 1, prizes[shown], BLUE, shape="hvh")
    else:
        table = charts.line(say("Prize"), shown + 1, prizes[shown], BLUE)
    curve = charts.line(say("Ideal curve"), shown + 1, design.unrounded[shown], ORANGE)
    logarithmic = many and prizes[0] > LOG_RATIO * design.unrounded[-1] and prizes[-1] > 0
    x = place_axis(paid, logarithmic and design.ideal.model != "geometric")
    y = prize_axis(prizes[0] / prizes[-1] if logarithmic else None)
    figure = charts.figure([curve, table] if many else [table, curve], x, y)
    return Chart("curve", say("Prizes and the curve behind them"), figure)


def steepness_slider(design: Design) -> list[Slider]:
    """The form's slider again, since on a phone the form is far from the chart."""
    ideal = design.ideal
    if ideal.beta is None or ideal.beta_max is None:
        return []
    scale = beta_scale(ideal.beta_max)
    value = min(ideal.beta, scale.high)
    readout = say(
        "At {beta}, the prizes run from {first} down to {last}.",
        beta=beta_text(ideal.beta),
        first=design.prizes[0],
        last=design.prizes[-1],
    )
    command, marks = set_fields(beta=""), [(ideal.beta_max, steepest_label(ideal.beta_max))]
    return [
        Slider(
            "beta", BETA.label, value, scale.low, scale.high, scale.step, readout, command, marks
        )
    ]


def place_axis(paid: int, logarithmic: bool) -> charts.Spec:
    if logarithmic:
        return charts.axis(say("Place (log scale)"), ",d", type="log", dtick=_log_ticks(paid, 1000))
    return charts.axis(say("Place"), ",d") | ({"dtick": 1} if paid <= 15 else {})


def prize_axis(ratio: float | None) -> charts.Spec:
    """A log scale if given the ratio of the highest prize to the lowest."""
    if ratio is None:
        return charts.axis(say("Prize"), rangemode="tozero")
    ticks: charts.Spec = {"dtick": _log_ticks(ratio, 2000)} if 4 < ratio < 1e8 else {}
    return charts.axis(say("Prize (log scale)"), type="log", **ticks)


def _log_ticks(ratio: float, crowded: float) -> str | int:
    """Plotly's codes for ticks at 1, 2 and 5 in each power of ten, or only at 1."""
    return "D2" if ratio < crowded else 1
