"""Calling an all-in: the chance of winning that it needs, and the bubble factor behind that."""

from collections.abc import Iterator

import numpy as np

from pyapp.core.tool import Focus
from pyapp.tools.icm.valuation import Valuation
from pyapp.tournament.icm.risk import AllIns
from pyapp.view import charts
from pyapp.view.blocks import (
    Block,
    Chart,
    Column,
    Explanation,
    Formula,
    Table,
)
from pyapp.view.choices import choices, chosen_in
from pyapp.words import Message, say


def calling_tab(
    valuation: Valuation, all_ins: AllIns, player: int, focus: Focus
) -> Iterator[Block]:
    callers = {str(number): name for number, name in enumerate(valuation.players.labels, 1)}
    yield choices(
        "caller", say("Caller"), "player", callers, str(player + 1), "menu", clears=["rival"]
    )
    rival = rival_in(all_ins, player, focus)
    if rival is None:
        name = valuation.players.labels.in_prose(player)
        yield Explanation("", [say("{name} has nothing to gain from any all-in.", name=name)])
    else:
        yield _against_each(valuation, all_ins, player, rival)
        yield Explanation("", [*_arithmetic(valuation, all_ins, player, rival)])
    measures = {"": say("Required equity"), "factors": say("Bubble factor")}
    measure = chosen_in(focus, "risk", measures)
    yield choices("risk", "", "risk", measures, measure)
    yield _heat_map(valuation, all_ins, measure == "factors")


def rival_in(all_ins: AllIns, player: int, focus: Focus) -> int | None:
    """The opponent who was tapped, or else the one who is hardest to call."""
    needed, asked = all_ins.required_equity[player], focus.get("rival", "")[:9]
    if np.isnan(needed).all():
        return None
    if asked.isdecimal() and 1 <= int(asked) <= len(needed) and needed[int(asked) - 1] >= 0:
        return int(asked) - 1
    return int(np.argmax(needed >= np.nanmax(needed) - 1e-9))


def _against_each(valuation: Valuation, all_ins: AllIns, player: int, rival: int) -> Table:
    players = valuation.players
    rivals = np.flatnonzero(all_ins.gains[player] > 0)
    columns = [
        Column(say("Against"), [players.labels[each] for each in rivals.tolist()]),
        Column(say("Stack"), players.stacks[rivals], "amount", minor=bool(all_ins.for_prizes)),
        Column(say("Required equity"), all_ins.required_equity[player, rivals], "percent1"),
        Column(say("Bubble factor"), all_ins.factors[player, rivals], ",.2f", minor=True),
    ]
    if all_ins.for_prizes:
        without = all_ins.for_prizes.required_equity[player, rivals]
        columns.insert(3, Column(say("Without bounties"), without, "percent1"))
    return Table(
        "calls",
        say("What {name} needs to call", name=players.labels.in_prose(player)),
        columns,
        highlight=rivals.tolist().index(rival),
        picks=("rival", [str(each + 1) for each in rivals.tolist()]),
    )


def _arithmetic(
    valuation: Valuation, all_ins: AllIns, player: int, rival: int
) -> Iterator[Message | Formula]:
    labels, needed = valuation.players.labels, all_ins.required_equity[player, rival]
    sides = {"name": labels.in_prose(player), "rival": labels.in_prose(rival)}
    if abs(needed - 0.5) < 0.0005:
        yield say(
            "Before blinds and antes, {name} needs 50% to call {rival}, just as for chips.", **sides
        )
    else:
        yield say(
            "Before blinds and antes, {name} needs {needed:percent} to call {rival}, not 50%.",
            needed=needed,
            **sides,
        )
    loss, gain = all_ins.losses[player, rival], all_ins.gains[player, rival]
    factor = all_ins.factors[player, rival]
    yield say(
        "Losing that all-in costs {loss:money} in equity, and winning it brings {gain:money}.",
        loss=loss,
        gain=gain,
    )
    yield from _bounty_lines(all_ins, player, rival)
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
            needed=needed,
        )
    )


def _bounty_lines(all_ins: AllIns, player: int, rival: int) -> Iterator[Formula]:
    if all_ins.for_prizes is None or all_ins.bounty_cash is None:
        return
    loss, gain = all_ins.for_prizes.losses[player, rival], all_ins.for_prizes.gains[player, rival]
    cash = all_ins.bounty_cash[player, rival]
    yield Formula(
        say(
            "Losing: {prizes:signed} in prizes, {later:signed} in bounties still to win",
            prizes=-loss,
            later=loss - all_ins.losses[player, rival],
        )
    )
    yield Formula(
        say(
            "Winning: {prizes:signed} in prizes, {cash:signed} for the knockout, {later:signed} in"
            " bounties still to win",
            prizes=gain,
            cash=cash,
            later=all_ins.gains[player, rival] - gain - cash,
        )
    )


def _heat_map(valuation: Valuation, all_ins: AllIns, as_factors: bool) -> Chart:
    names = valuation.players.labels[:]
    return Chart(
        "all-ins",
        say("Bubble factor") if as_factors else say("Required equity"),
        charts.heat_map(
            all_ins.factors if as_factors else all_ins.required_equity,
            charts.axis(say("Against")),
            charts.axis(say("Caller")),
            names,
            names,
            ".2~r" if as_factors else ".0%",
        ),
        say("Find your row, then your opponent's column. In a blank cell nothing can be gained."),
    )
