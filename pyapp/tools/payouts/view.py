"""A designed table: the answer, the tiers, the curve behind them, and the text to publish."""

import numpy as np

from pyapp.tools.payouts.design import Design
from pyapp.tools.payouts.fields import BETA
from pyapp.tools.payouts.ideal import beta_scale, steepest_label
from pyapp.tools.payouts.next_tools import carry_buttons
from pyapp.tools.payouts.offers import beta_text
from pyapp.tools.payouts.why import explanation
from pyapp.view import charts
from pyapp.view.blocks import (
    Block,
    Chart,
    Column,
    Copyable,
    Figure,
    Group,
    Headline,
    Notice,
    Slider,
    Table,
    set_fields,
)
from pyapp.view.colours import BLUE, ORANGE
from pyapp.words import Message, Text, say, styled
from pyapp.words.styles import decimals_for, write_number

WHOLE_TABLE = 100
"""Up to this many tiers are on one page, so that the table prints whole."""

SMALL_SHARE = 0.05
MOST_BARS = 40
LOG_RATIO = 50
"""Where first place wins this many times the last, a plain scale would hide the lower prizes."""


def design_view(design: Design) -> list[Block]:
    shape = Group("shape", "", [_chart(design), *_steepness(design)])
    blocks: list[Block] = [
        _headline(design),
        *_flatness(design),
        _table(design),
        carry_buttons(),
        shape,
    ]
    if len(design.tiers) <= WHOLE_TABLE:
        blocks.append(_announcement(design))
    return [*blocks, explanation(design)]


def _headline(design: Design) -> Headline:
    event, first, last = design.event, design.prizes[0], design.prizes[-1]
    if event.paid == 1:
        sentence = say("The winner takes the whole pool of {pool}.", pool=event.pool)
    elif first == last:
        sentence = say("All {paid:count} places win {prize}.", paid=event.paid, prize=first)
    else:
        sentence = say(
            "{paid:count} places share {pool}, from {first} for the winner down to {last}.",
            paid=event.paid,
            pool=event.pool,
            first=first,
            last=last,
        )
    of_pool = say("{share:percent} of the pool", share=first / event.pool)
    buyins: Text = say("{times:,.1f} × the buy-in", times=last / event.buyin) if event.buyin else ""
    of_field: Text = ""
    if event.entrants:
        of_field = say("{share:percent} of the entrants", share=event.paid / event.entrants)
    figures = [
        Figure(say("Prize pool"), styled(event.pool, "amount")),
        Figure(say("First prize"), styled(first, "amount"), of_pool),
        Figure(say("Last prize"), styled(last, "amount"), buyins),
        Figure(say("Places paid"), styled(event.paid, "count"), of_field),
    ]
    return Headline(sentence, figures)


def _flatness(design: Design) -> list[Notice]:
    """Steep as it may be, a geometric curve pays a large field's winner very little."""
    beta, beta_max = design.ideal.beta, design.ideal.beta_max
    if beta is None or beta != beta_max or design.prizes[0] >= SMALL_SHARE * design.event.pool:
        return []
    advice = say(
        "With this many places, even the steepest geometric curve pays the winner little."
        " The power law and the anchored curve let you set the first prize."
    )
    return [Notice(advice, field="model")]


def _table(design: Design) -> Table:
    tiers, pool = design.tiers, design.event.pool
    totals = tiers.prizes * tiers.sizes
    shared = len(tiers) < design.event.paid
    columns = [
        Column(say("Place"), tiers, total=say("Total"))
        if shared
        else Column(say("Place"), tiers.ends, "place", total=say("Total")),
        Column(say("Prize"), tiers.prizes, "amount", total=None if shared else pool),
    ]
    if shared:
        columns += [
            Column(say("Winners"), tiers.sizes, "count", total=design.event.paid, minor=True),
            Column(say("Tier total"), totals, "amount", total=pool),
        ]
    columns += [
        Column(say("Share of pool"), totals / pool, "percent2", total=1, minor=shared),
        Column(say("On the curve"), tiers.means(design.ideal.prizes), "money", minor=shared),
    ]
    page_size = WHOLE_TABLE if len(tiers) <= WHOLE_TABLE else 25
    return Table("prizes", say("Prize table"), columns, page_size=page_size)


def _chart(design: Design) -> Chart:
    prizes, tiers, paid = design.prizes, design.tiers, design.event.paid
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
    curve = charts.line(say("Ideal curve"), shown + 1, design.ideal.prizes[shown], ORANGE)
    logarithmic = many and prizes[0] > LOG_RATIO * design.ideal.prizes[-1] and prizes[-1] > 0
    x = place_axis(paid, logarithmic and design.ideal.model != "geometric")
    y = prize_axis(prizes[0] / prizes[-1] if logarithmic else None)
    figure = charts.figure([curve, table] if many else [table, curve], x, y)
    return Chart("curve", say("Prizes and the curve behind them"), figure)


def _steepness(design: Design) -> list[Slider]:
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


def _announcement(design: Design) -> Copyable:
    tiers = design.tiers
    decimals = decimals_for(tiers.prizes, "amount")
    lines: list[Message] = [say("Prize pool: {pool}", pool=design.event.pool)]
    lines += [
        say("{places}: {prize}", places=name, prize=write_number(prize, "amount", "en", decimals))
        for name, prize in zip(tiers, tiers.prizes, strict=True)
    ]
    return Copyable("announcement", say("Ready to post"), lines)
