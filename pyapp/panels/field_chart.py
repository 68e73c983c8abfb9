"""The stacks that are assumed for the players who are not listed."""

from collections.abc import Iterator

import numpy as np

from pyapp.arrays import Floats
from pyapp.tournament.icm import Tournament
from pyapp.view import charts
from pyapp.view.blocks import Block, Chart, Notice
from pyapp.view.colours import BLUE, GREY
from pyapp.words import say


def field_chart(tournament: Tournament, listed: Floats, list_field: str) -> Iterator[Block]:
    """`list_field` is where more stacks can be listed."""
    if not tournament.unlisted:
        return
    field, known = tournament.field(), listed[listed > 0]
    everyone = np.append(known, field)
    ranks = np.empty(len(everyone), dtype=np.intp)
    ranks[np.argsort(-everyone, kind="stable")] = np.arange(1, len(everyone) + 1)
    assumed = len(known) + np.linspace(0, len(field) - 1, min(len(field), 80)).round().astype(
        np.intp
    )
    shown = charts.thinned(len(known))
    traces = [
        charts.points(say("Assumed"), ranks[assumed], everyone[assumed], GREY, size=5),
        charts.points(say("Listed"), ranks[shown], known[shown], BLUE),
    ]
    axes = charts.axis(say("Rank by chips"), ",d"), charts.axis(say("Stack"), rangemode="tozero")
    caption = say(
        "The shortest stack not listed is taken to be {least}, and the largest {most}.",
        least=float(f"{field[0]:.3g}"),
        most=float(f"{field[-1]:.3g}"),
    )
    title = say("The rest of the field")
    yield Chart("field", title, charts.figure(traces, *axes, height=220), caption)
    advice = say("Near a pay jump the shortest stacks matter most. List any that you know.")
    yield Notice(advice, field=list_field)
