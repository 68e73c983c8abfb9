"""The made hand's EV against the amount put in, and the slider that tries any bet."""

import math
from typing import Any

from pyapp.core.tool import Focus
from pyapp.games.potcontrol.lines import (
    CHECK,
    Line,
    Option,
    SizedRound,
    bet_or_raise,
    last_amounts,
    played_on,
)
from pyapp.games.potcontrol.solve import Play
from pyapp.games.potcontrol.spot import DRAW, MADE
from pyapp.poker.actions import FOLD, Action
from pyapp.tools.potcontrol.wording import told, verb
from pyapp.view import charts, colours
from pyapp.view.blocks import Block, Chart, Explanation, Group, Slider, focus_on
from pyapp.words import Message, paragraph, say

_TITLE = say("EV by the amount put in")
_CURVE = say("The made hand's EV if both put in this much now, and play best afterwards.")


def amount_blocks(play: Play, focus: Focus) -> list[Block]:
    if isinstance(play.round, SizedRound):
        return _any_size_blocks(play, play.round, focus)
    traces = [
        charts.marked_line(say("If called"), play.amounts, play.evs, colours.BLUE, dash="dot")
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


def _any_size_blocks(play: Play, played: SizedRound, focus: Focus) -> list[Block]:
    opening, best = _opening(play), best_opening(play)
    largest = played.reach(0)
    step = 10.0 ** math.floor(math.log10(largest / 100) + 1e-9)
    amount = played.nearest(_tried(focus.get("bet", ""), best.action.total, largest, step))
    action = bet_or_raise(opening, amount, amount == play.spot.stack) if amount else CHECK
    line, worth = played_on(played, (*opening, action))
    ev = play.ev(MADE, worth)

    slider = Slider(
        "bet",
        say("The made hand's bet"),
        amount,
        0,
        largest,
        step,
        say("{amount} earns {ev:money}", amount=amount, ev=ev),
        focus_on(bet=""),
        [(best.action.total, say("Best bet"))],
    )
    story = _story(play, played, line[len(opening) :], ev, best)

    def mark(name: Message, at: float, colour: str, **style: Any) -> charts.Spec:
        return charts.points(name, [at], [_ev_called(play, played, at)], colour, **style)

    traces = [
        charts.line(say("If called"), play.amounts, play.evs, colours.BLUE),
        mark(say("Best bet"), best.action.total, colours.GREEN, size=14),
        mark(say("Your bet"), amount, colours.INK, symbol="diamond"),
    ]
    reply = line[len(opening) + 1 :]
    if reply and reply[0].total:
        traces.append(mark(say("The draw's reply"), reply[0].total, colours.ORANGE, size=12))
    span = [_span(amount, played.reach(amount))] if reply and not action.all_in else []
    return [
        Group(
            "try", say("Try another bet"), [slider, _chart(traces, span), Explanation("", [story])]
        )
    ]


def _opening(play: Play) -> Line:
    """What comes before the made hand can open the betting."""
    return () if play.spot.first == MADE else (CHECK,)


def _ev_called(play: Play, played: SizedRound, amount: float) -> float:
    return play.stakes.ev(MADE, played.worth_called(amount))


def best_opening(play: Play) -> Option:
    """The made hand's best bet or check, which is the best line's if that gets there."""
    opening = _opening(play)
    options = [option for option in play.round.options(opening) if option.best]
    chosen = play.line[len(opening)]
    same = (option for option in options if math.isclose(option.action.total, chosen.total))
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


def _story(play: Play, played: SizedRound, line: Line, ev: float, best: Option) -> Message:
    action, rest = line[0], line[1:]
    sentences = [] if played.first == MADE else [say("Suppose that the draw has checked.")]
    sentences += _choices(play, played, action) if rest else []
    if rest:
        sentences.append(say("With best play from there, {line}.", line=told(rest, DRAW)))
    loss = play.ev(MADE, best.worth) - ev
    if loss > 1e-8 * play.ev(MADE, play.pot_worth) + play.stakes.noise:
        verdict = say(
            "That leaves the made hand {ev:money}, which is {loss:money} less than if it {acts}.",
            ev=ev,
            loss=loss,
            acts=verb(best.action),
        )
    else:
        verdict = say("That leaves the made hand {ev:money}, the most that it can get.", ev=ev)
    return paragraph(*sentences, verdict)


def _choices(play: Play, played: SizedRound, action: Action) -> list[Message]:
    amount, reach = action.total, played.reach(action.total)
    if not amount:
        return [say("After a check, the draw can bet up to {reach} (shaded).", reach=reach)]
    ev = _ev_called(play, played, amount)
    called = say("If called, a bet of {amount} earns {ev:money}.", amount=amount, ev=ev)
    if action.all_in:
        return [called]
    return [called, say("The draw can also raise to as much as {reach} (shaded).", reach=reach)]


def _span(start: float, stop: float) -> charts.Spec:
    look = {"fillcolor": colours.ORANGE, "opacity": 0.15, "line": {"width": 0}, "layer": "below"}
    return {"type": "rect", "x0": start, "x1": stop, "yref": "paper", "y0": 0, "y1": 1, **look}
