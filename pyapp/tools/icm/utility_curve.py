"""Equity against stack: the fitted curve, what its shape means, and how the field changes it."""

from collections.abc import Iterator

import numpy as np

from pyapp.arrays import Floats
from pyapp.forms.tournament import GAMMA_SCALE
from pyapp.tools.icm.valuation import Valuation
from pyapp.tournament.icm.utility_curve import HIGHEST_GAMMA, Curve, fit_curve
from pyapp.view import charts
from pyapp.view.blocks import Block, Chart, Explanation, Formula, Slider, set_fields
from pyapp.view.colours import BLUE, GREEN, GREY, ORANGE
from pyapp.words import Message, paragraph, say

CURVE_POINTS = 41
NEARLY_STRAIGHT = 0.005
"""A gamma that shows as 0.00."""

STEADY_RATIO = 1.05
"""How far the ratios of neighbouring prizes may differ for the table to count as geometric."""

MOST_FOR_RULE = 10_000


def curve_tab(valuation: Valuation, player: int) -> Iterator[Block]:
    yield _chart(valuation, player)
    if valuation.curve and valuation.best_curve:
        paragraphs = [
            *_meaning(valuation, valuation.best_curve),
            *_fit(valuation.curve),
            *_rule_of_thumb(valuation),
        ]
        yield _slider(valuation.curve, valuation.best_curve)
        yield Explanation(say("What the bend means"), paragraphs)
    yield from _future_gammas(valuation)


def _slider(curve: Curve, best: Curve) -> Slider:
    """The form has one too, but on a phone the form is folded away."""
    return Slider(
        "gamma",
        say("Try another gamma"),
        curve.gamma,
        GAMMA_SCALE.low,
        GAMMA_SCALE.high,
        GAMMA_SCALE.step,
        _fit_caption(curve, best),
        set_fields(gamma=""),
        [(round(best.gamma, 3), say("Best fit"))],
    )


def _chart(valuation: Valuation, player: int) -> Chart:
    stacks, curve, best = valuation.players.stacks, valuation.curve, valuation.best_curve
    sample = np.linspace(0, len(stacks) - 1, min(len(stacks), charts.MOST_POINTS)).round()
    shown = sorted({*map(int, sample), int(stacks.argmin()), int(stacks.argmax()), player})
    labels = [valuation.players.labels.in_prose(index) for index in shown]
    # Denser on the left, where the curve is steep.
    x = np.linspace(np.sqrt(stacks.min()), np.sqrt(stacks.max()), CURVE_POINTS) ** 2
    ends = np.array([0, stacks.max()])
    neutral = ends / valuation.chips * valuation.money
    traces = [charts.line(say("Risk-neutral"), ends, neutral, GREY, dash="dash")]
    if curve and curve is not best:
        name = say("Gamma {gamma:.2f}", gamma=curve.gamma)
        traces.append(charts.line(name, x, curve.at(x), ORANGE))
    if best:
        name = say("Best fit, {gamma:.2f}", gamma=best.gamma)
        traces.append(charts.line(name, x, best.at(x), GREEN))
    equities, size = valuation.prize_equities[shown], 8 if len(shown) < 50 else 4
    traces.append(charts.points(say("Players"), stacks[shown], equities, BLUE, labels, size=size))
    return Chart(
        "curve",
        say("Equity against stack"),
        charts.figure(traces, _axis(say("Stack"), stacks), _axis(say("Prize equity"), neutral)),
    )


def _axis(title: Message, values: Floats) -> charts.Spec:
    """Millions written out would leave a phone no room for the chart."""
    return charts.axis(title) | ({"tickformat": "~s"} if values.max() >= 1e6 else {})


def _fit_caption(curve: Curve, best: Curve) -> Message:
    if curve is best:
        return say("The best gamma is {best:.3f} (R² {r2:.4f}).", best=best.gamma, r2=best.r2)
    return say(
        "Gamma {gamma} fits with R² {r2:.4f}. The best gamma is {best:.3f} (R² {best_r2:.4f}).",
        gamma=curve.gamma,
        r2=curve.r2,
        best=best.gamma,
        best_r2=best.r2,
    )


def _meaning(valuation: Valuation, best: Curve) -> Iterator[Message]:
    # Noise in an estimate can bend a straight line, or straighten a bend.
    prizes = valuation.tournament.prizes_for(len(valuation.prize_equities))
    is_straight, looks_straight = (
        prizes[1] == prizes[-1],
        best.gamma < NEARLY_STRAIGHT or best.b <= 0,
    )
    if valuation.estimate and looks_straight and not is_straight:
        yield say(
            "This estimate shows no bend, but its noise may hide one. Use more trials, or the exact"
            " method."
        )
        return
    if is_straight or looks_straight:
        yield say(
            "Here equity is close to a straight line: a chip won is worth about as much as a chip"
            " lost, so playing for chips and playing for prizes hardly differ."
        )
        return
    yield say(
        "If chips were cash, every player would be on the dashed line. The curve bends because"
        " even all the chips win only first prize, so each extra chip is worth less than the last."
    )
    yield say(
        "Chips lost therefore cost more than the same chips won bring in, and a gamble that is fair"
        " in chips loses money. That is why tournament players should be risk-averse."
    )
    stacks = np.linspace(valuation.players.stacks.min(), valuation.players.stacks.max(), 3)
    loss, gain = np.diff(best.at(stacks))
    yield say(
        "On the best curve, a stack of {middle} gains {gain:money} by growing to {high}, but loses"
        " {loss:money} by shrinking to {low}.",
        low=stacks[0],
        middle=stacks[1],
        high=stacks[2],
        gain=gain,
        loss=loss,
    )
    if best.gamma == HIGHEST_GAMMA:
        yield say(
            "These points bend more sharply than any gamma below 1 does, so the best fit stops at"
            " {gamma:.3f}.",
            gamma=best.gamma,
        )


def _fit(curve: Curve) -> Iterator[Message | Formula]:
    yield say(
        "The curve has constant relative risk aversion (CRRA). Gamma measures its bend: 0 is a"
        " straight line, and the nearer to 1, the more careful you should be."
    )
    yield Formula(
        say(
            "equity ≈ {a:money} + {b:,.6g} × stack^(1−{gamma})",
            a=curve.a,
            b=curve.b,
            gamma=round(curve.gamma, 3),
        )
    )


def _rule_of_thumb(valuation: Valuation) -> Iterator[Message]:
    beta = _steady_ratio(valuation.tournament.prizes)
    if beta is None or len(valuation.prize_equities) > MOST_FOR_RULE:
        return
    yield say(
        "Each prize here is about beta = {beta:.2f} times the next. A rule of thumb takes gamma to"
        " be the share of a prize lost by dropping one place: 1 − 1/beta = {gamma:.2f}, which"
        " fits with R² {r2:.4f}. It ignores the stacks and the players left, so trust the best fit"
        " where they differ.",
        beta=beta,
        gamma=1 - 1 / beta,
        r2=fit_curve(valuation.players.stacks, valuation.prize_equities, 1 - 1 / beta).r2,
    )


def _steady_ratio(prizes: Floats) -> float | None:
    """Each prize over the next, if that is much the same all the way down."""
    if len(prizes) < 4 or not prizes[-1]:
        return None
    ratios = prizes[:-1] / prizes[1:]
    is_steady = ratios.min() > STEADY_RATIO and ratios.max() < STEADY_RATIO * ratios.min()
    return float(ratios.mean()) if is_steady else None


def _future_gammas(valuation: Valuation) -> Iterator[Chart]:
    future = valuation.future_gammas
    if not future or np.isfinite(future.gammas).sum() < 2:
        return
    paid = int(np.count_nonzero(valuation.tournament.prizes))
    caption = [
        say(
            "One stack is varied from a quarter of the average to twice it, among equal stacks."
            " On that measure gamma is {now:.2f} now, and highest with {players:count} players"
            " left.",
            now=future.gammas[-1],
            players=future.players[-1 - np.nanargmax(future.gammas[::-1])],
        )
    ]
    if np.nanmax(future.gammas) < NEARLY_STRAIGHT:
        caption = [say("With these prizes, gamma stays at 0 however many players are left.")]
    bubble = [charts.upright(paid + 1)] if 2 <= paid < valuation.field_size else []
    caption += [say("The dotted line is the bubble.")] if bubble else []
    yield Chart(
        "outlook",
        say("Risk aversion as the field shrinks"),
        charts.figure(
            [charts.line(say("Best gamma"), future.players, future.gammas, GREEN)],
            charts.axis(say("Players left"), ",d", type="log", autorange="reversed", dtick="D2"),
            charts.axis(say("Best gamma"), ".2f", range=[0, 1.02]),
            shapes=bubble,
        ),
        paragraph(*caption),
    )
