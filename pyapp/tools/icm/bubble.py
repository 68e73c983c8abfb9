"""Bubble factors, and the equity that each all-in needs."""

from collections.abc import Iterator

import numpy as np

from pyapp.core.tool import Focus
from pyapp.tools.icm.valuation import Valuation
from pyapp.tournament.icm.risk import AllIns
from pyapp.view import charts
from pyapp.view.blocks import Button, Buttons, Chart, Explanation, Formula, Group, focus_on
from pyapp.words import Message, say


def blocks(valuation: Valuation, player: int, focus: Focus) -> Iterator[Group]:
    all_ins = valuation.all_ins
    if not all_ins or not all_ins.gains.any():
        return
    as_factors = focus.get("risk") == "factors"
    switch = [
        Button(say("Required equity"), focus_on(risk=""), selected=not as_factors),
        Button(say("Bubble factor"), focus_on(risk="factors"), selected=as_factors),
    ]
    yield Group(
        "bubble",
        say("Calling an all-in"),
        [
            Explanation("", [*_worst_call(valuation, all_ins, player)]),
            Buttons("risk", "", switch),
            _heat_map(valuation, all_ins, as_factors),
        ],
    )


def _worst_call(valuation: Valuation, all_ins: AllIns, player: int) -> Iterator[Message | Formula]:
    labels = valuation.players.labels
    if not all_ins.gains[player].any():
        yield say("{name} has nothing to gain from any all-in.", name=labels.in_prose(player))
        return
    needed = all_ins.required_equity[player]
    rival = int(np.argmax(needed >= np.nanmax(needed) - 1e-9))
    sides = {"name": labels.in_prose(player), "rival": labels.in_prose(rival)}
    if abs(needed[rival] - 0.5) < 0.0005:
        yield say(
            "Before blinds and antes, {name} needs 50% to call {rival}, just as for chips.", **sides
        )
    else:
        yield say(
            "Before blinds and antes, {name} needs {needed:percent} to call {rival}, not 50%.",
            needed=needed[rival],
            **sides,
        )
    loss, gain = all_ins.losses[player, rival], all_ins.gains[player, rival]
    factor = all_ins.factors[player, rival]
    yield say(
        "Losing that all-in costs {loss:money} in equity, and winning it brings {gain:money}.",
        loss=loss,
        gain=gain,
    )
    yield Formula(
        say(
            "bubble factor = {loss:money} ÷ {gain:money} = {factor:,.2f}",
            loss=loss,
            gain=gain,
            factor=factor,
        )
    )
    yield Formula(
        say(
            "required equity = {factor:,.2f} ÷ (1 + {factor:,.2f}) = {needed:percent}",
            factor=factor,
            needed=needed[rival],
        )
    )


def _heat_map(valuation: Valuation, all_ins: AllIns, as_factors: bool) -> Chart:
    tags = valuation.players.labels.tags()
    return Chart(
        "all-ins",
        say("Bubble factor") if as_factors else say("Required equity"),
        charts.heat_map(
            all_ins.factors if as_factors else all_ins.required_equity,
            charts.axis(say("Against")),
            charts.axis(say("Caller")),
            tags,
            tags,
            ".3~r" if as_factors else ".0%",
        ),
        say("Find your row, then your opponent's column. In a blank cell nothing can be gained."),
    )
