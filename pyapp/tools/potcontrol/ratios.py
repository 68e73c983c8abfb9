"""The EV and the best line against the stack-to-pot ratio."""

import math
from collections.abc import Callable, Sequence

from pyapp.games.potcontrol.sweep import Point, Shape, Stretch
from pyapp.tools.potcontrol.solve import Solution
from pyapp.tools.potcontrol.wording import shape_brief, shape_told
from pyapp.view import charts, colours
from pyapp.view.blocks import Block, Chart, Column, Table
from pyapp.words import Message, paragraph, say, styled


def ratio_blocks(solution: Solution) -> list[Block]:
    stretches, spot = solution.stretches, solution.play.spot
    if not stretches:
        return []
    own = next(at for at, each in enumerate(stretches) if each.stop >= spot.ratio)
    # Two lines tie at the very ratio where one gives way to the other.
    own = next((at for at, each in enumerate(stretches) if each.holds(spot.ratio)), own)
    lines = [shape_told(each.shape, spot.first) for each in stretches]
    table = Table(
        "lines",
        say("Where the best line changes"),
        [
            Column(say("Stack-to-pot ratio"), [_span(stretches, each) for each in stretches]),
            Column(say("Best line"), lines),
        ],
        highlight=own,
    )
    return [_chart(solution, stretches[own]), table]


def _span(stretches: Sequence[Stretch], stretch: Stretch) -> Message:
    start, stop = _ratio(stretch.start), _ratio(stretch.stop)
    if stretch is stretches[0] and stretch is stretches[-1]:
        return say("All that were tried")
    if stretch is stretches[0]:
        return say("Up to {ratio}", ratio=stop)
    if stretch is stretches[-1]:
        return say("From {ratio}", ratio=start)
    return say("{start} to {stop}", start=start, stop=stop)


def _ratio(ratio: float) -> Message:
    """To three digits, which is as far as a change is pinned down."""
    return styled(float(f"{ratio:.3g}"), "amount")


def _chart(solution: Solution, own: Stretch) -> Chart:
    stretches, ratio = solution.stretches, solution.play.spot.ratio
    shapes = [*dict.fromkeys(stretch.shape for stretch in stretches)]
    traces = [_trace(stretches, shape, at) for at, shape in enumerate(shapes)]
    pot = solution.play.spot.pot
    if small := [each for each in stretches if ("bet", "part") in each.shape]:
        bets = _broken(small, lambda point: _first_bet(point) / pot)
        traces.append(charts.line(say("Size of the small bet"), *bets, colours.GREY, dash="dot"))
    if changes := [stretch.points[0] for stretch in stretches[1:]]:
        xs, ys = [point.ratio for point in changes], [point.share for point in changes]
        traces.append(charts.points(say("The line changes"), xs, ys, colours.GREY, size=7))
    here = min(own.points, key=lambda point: abs(point.ratio - ratio))
    traces.append(
        charts.points(
            say("This spot"), [ratio], [here.share], colours.INK, symbol="diamond", size=11
        )
    )
    ticks = _ticks(stretches[0].start, stretches[-1].stop)
    x = charts.axis(say("Stack-to-pot ratio"), ",.3~r", type="log", tickvals=ticks)
    y = charts.axis(say("Made hand's EV ÷ pot"), ".1%")
    return Chart(
        "ratios", say("EV by stack-to-pot ratio"), charts.figure(traces, x, y), _caption(solution)
    )


def _trace(stretches: Sequence[Stretch], shape: Shape, number: int) -> charts.Spec:
    evs = _broken([each for each in stretches if each.shape == shape], lambda point: point.share)
    colour = colours.SERIES[number % len(colours.SERIES)]
    return charts.line(shape_brief(shape), *evs, colour, width=3)


def _broken(
    stretches: Sequence[Stretch], height: Callable[[Point], float]
) -> tuple[charts.Values, charts.Values]:
    """The two coordinates of a curve with a gap after each stretch."""
    points = [point for stretch in stretches for point in (*stretch.points, None)][:-1]
    return [point and point.ratio for point in points], [
        point and height(point) for point in points
    ]


def _first_bet(point: Point) -> float:
    return next(action.total for action in point.line if action.total)


def _ticks(low: float, high: float) -> list[float]:
    powers = range(math.floor(math.log10(low)), math.ceil(math.log10(high)) + 1)
    digits = (1, 3) if len(powers) < 7 else (1,)
    return [
        float(f"{digit}e{power}") for power in powers[:: 1 + len(powers) // 8] for digit in digits
    ]


def _caption(solution: Solution) -> Message:
    sentences = [say("The same cards and betting with other stacks. Each colour is a best line.")]
    if not solution.chosen.stakes.is_linear:
        sentences.append(
            say("Both players keep their chips, with more or fewer of them in the pot.")
        )
    return paragraph(*sentences)
