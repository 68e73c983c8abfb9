"""The view of an existing table beside the curves fitted to it."""

import numpy as np

from pyapp.arrays import Floats
from pyapp.core.tool import Focus
from pyapp.reading.lists.writing import number_text
from pyapp.tools.payouts import fields
from pyapp.tools.payouts.fit import Fitted
from pyapp.tools.payouts.view.chart import place_axis, prize_axis
from pyapp.tools.payouts.view.next_tools import carry_buttons
from pyapp.tournament.prizes.fits import Fit
from pyapp.tournament.prizes.rounding import decimal_sum
from pyapp.view import charts
from pyapp.view.blocks import (
    Block,
    Button,
    Chart,
    Column,
    Explanation,
    Figure,
    Formula,
    Group,
    Headline,
    Table,
    set_fields,
)
from pyapp.view.choices import choices
from pyapp.view.colours import BLUE, GREEN, ORANGE, PURPLE
from pyapp.words import Message, Text, say

COLOURS = {"geometric": ORANGE, "power": GREEN, "anchored": PURPLE}


def fit_view(fitted: Fitted, focus: Focus) -> list[Block]:
    scale = focus.get("places")
    logarithmic = scale == "log" or (scale != "plain" and len(fitted.prizes) > 30)
    scales = {"plain": say("Evenly spaced"), "log": say("Log scale")}
    shown = "log" if logarithmic else "plain"
    switch = choices("scale", say("Places on the chart"), "places", scales, shown, "row")
    return [
        _headline(fitted),
        Group("shape", "", [_chart(fitted, logarithmic), switch]),
        _table(fitted),
        carry_buttons(*_redesign(fitted.prizes)),
        _explanation(fitted),
    ]


def _headline(fitted: Fitted) -> Headline:
    fits = fitted.fits
    best = min(fits, key=lambda model: round(fits[model].typical_miss, 9))
    sentence = say(
        "{model} is the closest curve: it typically misses a prize by {miss:percent1}.",
        model=fields.MODELS[best],
        miss=fits[best].typical_miss,
    )
    if fitted.prizes[0] == fitted.prizes[-1]:
        sentence = say("Every prize is the same, so every curve describes this table exactly.")
    elif len(fitted.prizes) == 2:
        sentence = say("Every curve passes through two prizes, so none is better than another.")
    elif len(fitted.prizes) == 3 and best == "anchored":
        simple = min(("geometric", "power"), key=lambda model: fits[model].typical_miss)
        sentence = say(
            "The anchored curve matches any three prizes. Of the others, {model} is closer: it"
            " typically misses a prize by {miss:percent1}.",
            model=fields.MODELS[simple],
            miss=fits[simple].typical_miss,
        )
    figures = [
        Figure(
            fields.MODELS[model],
            say("±{miss:percent1}", miss=fit.typical_miss),
            say("{parameter}, R²\u00a0{r2:z.3f}", parameter=_parameter(model, fit), r2=fit.r2),
        )
        for model, fit in fits.items()
    ]
    return Headline(sentence, figures)


def _parameter(model: str, fit: Fit) -> Message:
    if model == "geometric":
        return say("beta {beta:.5g}", beta=fit.parameter)
    return say("alpha {alpha:z.3f}", alpha=fit.parameter)


def _chart(fitted: Fitted, logarithmic: bool) -> Chart:
    prizes = fitted.prizes
    shown = charts.thinned(len(prizes))
    traces = [
        charts.line(fields.MODELS[model], shown + 1, fit.prizes[shown], COLOURS[model])
        for model, fit in fitted.fits.items()
    ]
    size = 8 if len(shown) <= 40 else 4
    traces.append(charts.points(say("Prize"), shown + 1, prizes[shown], BLUE, size=size))
    axes = place_axis(len(prizes), logarithmic), prize_axis(prizes[0] / prizes[-1])
    caption = say(
        "With the places evenly spaced, a geometric table is a straight line."
        " With the places on a log scale, a power law is."
    )
    return Chart(
        "fits", say("The table and the three curves"), charts.figure(traces, *axes), caption
    )


def _table(fitted: Fitted) -> Table:
    columns = [
        Column(say("Place"), np.arange(1, len(fitted.prizes) + 1, dtype=np.intp), "place"),
        Column(say("Prize"), fitted.prizes, "amount"),
        *(
            Column(fields.MODELS[model], fit.prizes / fitted.prizes - 1, "percent1")
            for model, fit in fitted.fits.items()
        ),
    ]
    caption = say("How much more, or less, each curve would pay than the table does.")
    return Table("misses", say("Place by place"), columns, caption)


def _redesign(prizes: Floats) -> list[Button]:
    """The anchored curve through the same first prize, last prize and pool."""
    pool = decimal_sum(prizes)
    if pool > fields.LARGEST_POOL:
        return []
    texts = {field.name: "" for field in fields.FIELDS} | {
        "model": "anchored",
        "pool": number_text(pool),
        "paid": str(len(prizes)),
        "first": number_text(prizes[0]),
        "min_cash": number_text(prizes[-1]),
        "rounding": "" if (prizes == np.rint(prizes)).all() or pool > 1e12 else "0.01",
    }
    return [Button(say("Design a table like this"), set_fields(**texts))]


def _explanation(fitted: Fitted) -> Explanation:
    geometric, power = fitted.fits["geometric"], fitted.fits["power"]
    paragraphs: list[Text | Formula] = [
        say(
            "The curves are compared on a log scale, so a miss of 10% counts the same at every"
            " place. R² is 1 for a perfect match. The best geometric curve and power law are:"
        ),
        Formula(
            say(
                "prize = {first:money} ÷ {beta:.5g}^(place − 1)",
                first=geometric.prizes[0],
                beta=geometric.parameter,
            )
        ),
        Formula(
            say(
                "prize = {first:money} ÷ place^{alpha:.3f}",
                first=power.prizes[0],
                alpha=power.parameter,
            )
        ),
        say(
            "The anchored curve pays this table's own first and last prizes, and bends between them"
            " until it adds up to the same pool."
        ),
    ]
    return Explanation(say("How the curves are fitted"), paragraphs)
