"""The made hand's EV against the amount put in, and the slider that tries any bet."""

import math
from typing import Any

from pyapp.core.tool import Focus
from pyapp.games.potcontrol.anysize import AnySizeRound
from pyapp.games.potcontrol.lines import (
    CHECK,
    FOLD,
    Action,
    Line,
    Option,
    is_over,
    last_amounts,
    wager,
)
from pyapp.games.potcontrol.solve import Play
from pyapp.games.potcontrol.spot import DRAW, MADE
from pyapp.tools.potcontrol.wording import told, verb
from pyapp.view import charts, colours
from pyapp.view.blocks import Block, Chart, Explanation, Group, Slider, focus_on
from pyapp.words import Message, paragraph, say

_TITLE = say("EV by the amount put in")
_CURVE = say("The made hand's EV if both put in this much now, and play best afterwards.")


def amount_blocks(play: Play, focus: Focus) -> list[Block]:
    if isinstance(play.round, AnySizeRound):
        return _any_size_blocks(play, play.round, focus)
    traces = [
        charts.line(say("If called"), play.amounts, play.evs, colours.BLUE, dash="dot")
        | {"mode": "lines+markers"}
    ]
    if play.line[-1] != FOLD:
        amount = last_amounts(play.line)[1]
        traces.append(
            charts.points(say("Best play"), [amount], [play.ev(MADE)], colours.GREEN, size=13)
        )
    return [_chart(traces, [])]


def _chart(traces: list[charts.Spec], shapes: list[charts.Spec]) -> Chart:
    x, y = charts.axis(say("Each player puts in")), charts.axis(say("Made hand's EV"), ",.2f")
    return Chart("amounts", _TITLE, charts.figure(traces, x, y, shapes=shapes), _CURVE)


def _any_size_blocks(play: Play, played: AnySizeRound, focus: Focus) -> list[Block]:
    opening: Line = () if played.first == MADE else (CHECK,)
    best = _best_opening(play, opening)
    largest = played.reach(0)
    step = 10.0 ** math.floor(math.log10(largest / 100) + 1e-9)
    amount = _tried(focus.get("bet", ""), best.action.amount, largest, step)
    action = wager(opening, amount, amount == play.spot.stack) if amount else CHECK
    line, ev = _played_on(played, (*opening, action))

    slider = Slider(
        "bet",
        say("The made hand's bet"),
        amount,
        0,
        largest,
        step,
        say("{amount} earns {ev:money}", amount=amount, ev=ev),
        focus_on(bet=""),
        [(best.action.amount, say("Best bet"))],
    )
    story = _story(play, played, line[len(opening) :], ev, best)

    def mark(name: Message, at: float, colour: str, **style: Any) -> charts.Spec:
        return charts.points(name, [at], [played.ev_called(at)], colour, **style)

    traces = [
        charts.line(say("If called"), play.amounts, play.evs, colours.BLUE),
        mark(say("Best bet"), best.action.amount, colours.GREEN, size=14),
        mark(say("Your bet"), amount, colours.INK, symbol="diamond"),
    ]
    reply = line[len(opening) + 1 :]
    if reply and reply[0].amount:
        traces.append(mark(say("The draw's reply"), reply[0].amount, colours.ORANGE, size=12))
    span = [_span(amount, played.reach(amount))] if reply and not action.all_in else []
    return [
        Group(
            "try", say("Try another bet"), [slider, _chart(traces, span), Explanation("", [story])]
        )
    ]


def _best_opening(play: Play, opening: Line) -> Option:
    """The made hand's best bet or check, which is the best line's if that gets there."""
    options = [option for option in play.round.options(opening) if option.best]
    chosen = play.line[len(opening)]
    same = (option for option in options if math.isclose(option.action.amount, chosen.amount))
    return next(same, options[0]) if play.line[: len(opening)] == opening else options[0]


def _tried(text: str, best: float, largest: float, step: float) -> float:
    """The slider moves in steps, which would miss the best bet and the largest."""
    try:
        amount = float(text[:40])
    except ValueError:
        return best
    if math.isnan(amount):
        return best
    if amount < step / 2:
        return 0.0
    if abs(amount - best) < step / 2:
        return best
    return largest if amount > largest - step * 0.999 else amount


def _played_on(played: AnySizeRound, line: Line) -> tuple[Line, float]:
    """The line played to the end of the round, and the made hand's EV."""
    ev = played.ev_called(0)
    while not is_over(line):
        option = next(option for option in played.options(line) if option.best)
        line, ev = (*line, option.action), option.worth[MADE]
    return line, ev


def _story(play: Play, played: AnySizeRound, line: Line, ev: float, best: Option) -> Message:
    action, rest = line[0], line[1:]
    sentences = [] if played.first == MADE else [say("Suppose that the draw has checked.")]
    sentences += _choices(played, action) if rest else []
    if rest:
        sentences.append(say("With best play from there, {line}.", line=told(rest, DRAW)))
    loss = best.worth[MADE] - ev
    if loss > 1e-8 * play.spot.pot:
        verdict = say(
            "That leaves the made hand {ev:money}, which is {loss:money} less than if it {acts}.",
            ev=ev,
            loss=loss,
            acts=verb(best.action),
        )
    else:
        verdict = say("That leaves the made hand {ev:money}, the most that it can get.", ev=ev)
    return paragraph(*sentences, verdict)


def _choices(played: AnySizeRound, action: Action) -> list[Message]:
    amount, reach = action.amount, played.reach(action.amount)
    if not amount:
        return [say("After a check, the draw can bet up to {reach} (shaded).", reach=reach)]
    called = say(
        "If called, a bet of {amount} earns {ev:money}.", amount=amount, ev=played.ev_called(amount)
    )
    if action.all_in:
        return [called]
    return [called, say("The draw can also raise to as much as {reach} (shaded).", reach=reach)]


def _span(start: float, stop: float) -> charts.Spec:
    look = {"fillcolor": colours.ORANGE, "opacity": 0.15, "line": {"width": 0}, "layer": "below"}
    return {"type": "rect", "x0": start, "x1": stop, "yref": "paper", "y0": 0, "y1": 1, **look}
