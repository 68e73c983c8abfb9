"""Results: the profit, the chips won beside their all-in EV, and the loss over time."""

from collections.abc import Callable, Iterator
from itertools import accumulate

import numpy as np

from pyapp.tools.review.digests import Digest
from pyapp.tools.review.leak_view import UNITS
from pyapp.tools.review.ledger import Ledger
from pyapp.tools.review.tournament_view import SOURCES
from pyapp.view import charts, colours
from pyapp.view.blocks import Block, Chart, Column, Command, Notice, Table
from pyapp.words import Message, paragraph, say


def results_tab(ledger: Ledger, choose: Callable[[Digest], Command]) -> Iterator[Block]:
    yield from _profit(ledger)
    yield from luck_chart(ledger)
    yield from _progress(ledger)
    if ledger.digests:
        yield _tournaments(ledger, choose)


def luck_chart(ledger: Ledger) -> Iterator[Chart]:
    won, expected = ledger.winnings
    if len(won) < 2:
        return
    shown = _evenly(len(won))
    hands = [at + 1 for at in shown]
    traces = [
        charts.line(say("Won"), hands, won[shown].round(2), colours.BLUE),
        charts.line(say("All-in EV"), hands, expected[shown].round(2), colours.ORANGE, dash="dash"),
    ]
    caption = say(
        "In {n:count} judged hands your result is {won:signed} big blinds. With each all-in pot "
        "shared by the equities, it would be {expected:signed}.",
        n=len(won),
        won=float(won[-1]),
        expected=float(expected[-1]),
    )
    figure = charts.figure(traces, charts.axis(say("Hands"), ",d"), charts.axis(say("Won (bb)")))
    yield Chart("luck", say("Chips won, beside all-in EV"), figure, caption)


def _profit(ledger: Ledger) -> Iterator[Block]:
    returns = ledger.returns
    if not returns:
        yield Notice(say("The files show no finish. Add the tournament summaries for your profit."))
        return
    columns = [
        Column(say("Currency"), [it.currency or "–" for it in returns]),
        Column(say("Tournaments"), [len(it.tournaments) for it in returns], "count", minor=True),
        Column(say("Buy-ins paid"), [it.cost for it in returns], "money", minor=True),
        Column(say("Profit"), [it.profit for it in returns], "signed"),
        Column(say("Return"), [it.share.value for it in returns], "percent0"),
        Column("±", [it.share.error for it in returns], "percent0"),
    ]
    caption = [say("The return is the profit over the buy-ins, with its standard error.")]
    if not any(it.share.is_sure for it in returns):
        caption.append(say("There are too few tournaments to tell it from luck."))
    if unknown := len(ledger.digests) - sum(len(it.tournaments) for it in returns):
        caption.append(
            say("It leaves out {n:count} whose price or finish the files do not give.", n=unknown)
        )
    yield Table("returns", say("Profit and return"), columns, paragraph(*caption), keeps_minor=True)
    traces = []
    for each, colour in zip(returns, colours.SERIES, strict=False):
        totals = [0, *accumulate(it.profit or 0 for it in each.tournaments)]
        shown = _evenly(len(totals))
        name = each.currency or say("Profit")
        traces.append(charts.line(name, shown, [round(totals[at], 2) for at in shown], colour))
    if len(returns[0].tournaments) > 1:
        axes = charts.axis(say("Tournaments"), ",d"), charts.axis(say("Profit"))
        yield Chart("profit", say("Your profit so far"), charts.figure(traces, *axes))


def _progress(ledger: Ledger) -> Iterator[Block]:
    periods = ledger.periods()
    if len(periods) < 2:
        yield Notice(say("There are too few judged hands to show your loss over time."))
        return
    traces, places = [], [*range(len(periods))]
    lines = (say("Before the flop"), colours.BLUE), (say("After the flop"), colours.ORANGE)
    for is_later, (name, colour) in enumerate(lines):
        costs = [period.round_cost(bool(is_later)) for period in periods]
        if any(costs):
            values, errors = ([it and it[part] for it in costs] for part in (0, 1))
            bars = {"array": errors, "color": colour, "thickness": 1, "width": 3}
            dots = {"marker": {"color": colour}, "error_y": bars}
            traces.append(charts.marked_line(name, places, values, colour) | dots)
    days = [period.counted[0].time[:10] for period in periods]
    for trace in traces:
        # A day may start several periods, and an axis of names would join them.
        trace["x"] = [
            f"{day} ({days[: at + 1].count(day)})" if days.count(day) > 1 else day
            for at, day in enumerate(days)
        ]
    across = charts.axis(say("From"), type="category", nticks=4)
    up = charts.axis(UNITS[ledger.measure], ",.3~r", rangemode="tozero")
    each = say(
        "Each point is about {n:count} hands, with its standard error.",
        n=ledger.hands // len(periods),
    )
    title = say("Your loss per 100 hands, over time")
    yield Chart(
        "improving", title, charts.figure(traces, across, up), paragraph(each, _trend(ledger))
    )


def _trend(ledger: Ledger) -> Message:
    trend = ledger.trend()
    if trend is None or not trend.is_sure:
        return say("There are too few hands to tell whether your play has changed.")
    return say(
        "Before the flop, the later half of your hands loses {change:money} {unit} {way} per 100 "
        "than the earlier.",
        change=abs(trend.value),
        unit=UNITS[ledger.measure],
        way=say("less") if trend.value < 0 else say("more"),
    )


def _tournaments(ledger: Ledger, choose: Callable[[Digest], Command]) -> Table:
    digests = ledger.digests[::-1]
    totals = np.bincount(ledger.owners, ledger.losses, len(ledger.counted)).tolist()
    losses = dict(zip(map(id, ledger.counted), totals, strict=True))
    profits = [it.profit for it in digests]
    costs = [it.outcome.cost for it in digests]
    shares = [
        profit / cost if profit is not None and cost else None
        for profit, cost in zip(profits, costs, strict=True)
    ]
    sources = [SOURCES.get(it.prizes, say("Chips")) if it.hands else "" for it in digests]
    columns = [
        Column(say("Tournament"), [it.name for it in digests]),
        Column(say("Date"), [it.time[:10] for it in digests], minor=True),
        Column(say("Site"), [it.site for it in digests], minor=True),
        Column(say("Hands"), [it.hands for it in digests], "count", minor=True),
        Column(say("Buy-ins paid"), costs, "amount", minor=True),
        Column(say("Place"), [it.outcome.place for it in digests], "place"),
        Column(say("Profit"), profits, "signed"),
        Column(say("Return"), shares, "percent0", minor=True),
        Column(say("Loss"), [losses.get(id(it)) for it in digests], ".2f"),
        Column(say("Prizes"), sources, minor=True),
    ]
    caption = paragraph(
        say("Tap a tournament to review it, or to give its prizes."),
        say("The loss is that of your mistakes, in {unit}.", unit=UNITS[ledger.measure]),
    )
    return Table(
        "setting",
        say("Your results"),
        columns,
        caption,
        page_size=15,
        keeps_minor=True,
        on_tap=lambda row: choose(digests[row]) if digests[row].hands else None,
    )


def _evenly(count: int) -> list[int]:
    step = -(-count // charts.MOST_POINTS)
    return [*range(0, count - 1, step), count - 1]
