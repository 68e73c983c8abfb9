"""Plotly figures as plain dicts. The page adds fonts, margins and the theme."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from pyapp.arrays import Floats, Indexes
from pyapp.view.colours import GREY, HEAT
from pyapp.words import Text

Spec = dict[str, Any]
Values = Sequence[Any] | Floats | Indexes

MOST_POINTS = 400
LARGEST_HEAT_TABLE = 12
LONGEST_TICK = 12


def line(name: Text, x: Values, y: Values, colour: str, **style: Any) -> Spec:
    """`style` is Plotly's line style, such as `dash="dash"` or `shape="hv"`."""
    return _trace("scatter", name, x, y, mode="lines", line={"color": colour, "width": 2, **style})


def marked_line(name: Text, x: Values, y: Values, colour: str, **style: Any) -> Spec:
    """A `line` with a dot at each point."""
    return line(name, x, y, colour, **style) | {"mode": "lines+markers"}


def points(
    name: Text, x: Values, y: Values, colour: str, labels: Values = (), **style: Any
) -> Spec:
    """`labels` show on hover. `style` is Plotly's marker style."""
    marker = {"color": colour, "size": 8, **style}
    hover = {"hovertext": labels} if len(labels) else {}
    return _trace("scatter", name, x, y, mode="markers", marker=marker, **hover)


def bars(name: Text, x: Values, y: Values, colour: str) -> Spec:
    return _trace("bar", name, x, y, marker={"color": colour})


def axis(title: Text, number_format: str = ",.2~f", **options: Any) -> Spec:
    """`number_format` is d3's. An axis of names needs `type="category"`."""
    ticks = ",~%" if number_format.endswith("%") else ",~r"
    return {"title": {"text": title}, "hoverformat": number_format, "tickformat": ticks, **options}


def upright(x: float) -> Spec:
    """A dotted line across the chart at `x`, for `shapes`."""
    stroke = {"color": GREY, "width": 1, "dash": "dot"}
    return {"type": "line", "x0": x, "x1": x, "yref": "paper", "y0": 0, "y1": 1, "line": stroke}


def figure(traces: Sequence[Spec], x: Spec, y: Spec, **layout: Any) -> Mapping[str, Any]:
    return {"data": traces, "layout": {"xaxis": x, "yaxis": y, **layout}}


def heat_map(
    z: Floats, x: Spec, y: Spec, columns: Values, rows: Values, number_format: str
) -> Mapping[str, Any]:
    """`z[row][column]`, first row on top. Give whole names; they may repeat.

    The page draws a small one as a table of coloured figures.
    """
    trace = {
        "type": "heatmap",
        "z": z,
        "colorscale": HEAT,
        "showscale": False,
        "zhoverformat": number_format,
        "hoverongaps": False,
        "meta": {"columns": columns, "rows": rows, "as_table": max(z.shape) <= LARGEST_HEAT_TABLE},
    }
    height = min(90 + 32 * len(rows), 560)
    y = _named(y, rows, 20) | {"autorange": "reversed"}
    return figure([trace], _named(x, columns, 12), y, height=height)


def thinned(count: int) -> Indexes:
    """Which of `count` points to plot: both ends, and closest together at the start."""
    if count <= MOST_POINTS:
        return np.arange(count, dtype=np.intp)
    half = MOST_POINTS // 2
    spread = np.concatenate([np.geomspace(1, count, half), np.linspace(1, count, half)])
    return np.array(sorted(set(np.rint(spread - 1).tolist())), dtype=np.intp)


def short_names(names: Values) -> list[Any]:
    """Names cut to fit an axis on a phone. Different names stay different.

    >>> short_names(["Ann", "Bartholomew the Bold", "PokerPlayer_2024", "PokerPlayer_2025"])
    ['Ann', 'Bartholomew…', 'Poker…r_2024', 'Poker…r_2025']
    >>> short_names(["Final table A, seat 4", "Final table B, seat 4"])
    ['Final tab… 1', 'Final tab… 2']
    """
    long = [
        *dict.fromkeys(name for name in names if isinstance(name, str) and len(name) > LONGEST_TICK)
    ]
    cuts = {name: name[: LONGEST_TICK - 1] + "…" for name in long}
    for name in _clashing(cuts):
        cuts[name] = name[:5] + "…" + name[6 - LONGEST_TICK :]
    for number, name in enumerate(_clashing(cuts), 1):
        cuts[name] = f"{name[: LONGEST_TICK - 3]}… {number}"
    return [cuts.get(name, name) if isinstance(name, str) else name for name in names]


def _clashing(cuts: Mapping[str, str]) -> list[str]:
    counts = Counter(cuts.values())
    return [name for name, cut in cuts.items() if counts[cut] > 1]


def _named(spec: Spec, names: Values, most: int) -> Spec:
    every = -(-len(names) // most)
    ticks = {"tickvals": [*range(0, len(names), every)], "ticktext": short_names(names[::every])}
    return spec | ticks | {"showgrid": False, "zeroline": False}


def _trace(kind: str, name: Text, x: Values, y: Values, **options: Any) -> Spec:
    return {"type": kind, "name": name, "x": x, "y": y, **options}
