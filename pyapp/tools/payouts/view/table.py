"""A designed table: the answer and the money, then the sheet to post and the working in tabs."""

from collections.abc import Iterator

import numpy as np

from pyapp.core.tool import Focus
from pyapp.reading.lists.writing import number_text
from pyapp.reading.numbers.currency import in_currency
from pyapp.tools.payouts import fields
from pyapp.tools.payouts.fit import Fitted
from pyapp.tools.payouts.solve import Design, Solution
from pyapp.tools.payouts.view.chart import prize_chart, steepness_slider
from pyapp.tools.payouts.view.fit import fit_view
from pyapp.tools.payouts.view.next_tools import carry_buttons
from pyapp.tools.payouts.view.sheet import MOST_ROWS, sheet
from pyapp.tools.payouts.view.why import explanation
from pyapp.tournament.prizes.bubble_save import largest_save
from pyapp.view.blocks import (
    Block,
    Button,
    Buttons,
    Column,
    Explanation,
    Figure,
    Formula,
    Headline,
    Notice,
    Tab,
    Table,
    Tabs,
    set_fields,
)
from pyapp.words import Message, Text, say, styled

SMALL_SHARE = 0.05


def view(solution: Solution, focus: Focus) -> list[Block]:
    if isinstance(solution, Fitted):
        return fit_view(solution, focus)
    design = solution
    tabs = [
        Tab("table", say("In detail"), lambda: [_table(design), *_too_long_to_post(design)]),
        Tab("curve", say("Curve"), lambda: [prize_chart(design), *steepness_slider(design)]),
        Tab("why", say("Why"), lambda: [explanation(design)]),
    ]
    if design.prizes[-1] and len(design.tiers) <= MOST_ROWS:
        tabs.insert(0, Tab("sheet", say("Sheet"), lambda: [sheet(design), *_save_button(design)]))
    return [
        _headline(design),
        *_unpaid_places(design),
        *_flatness(design),
        *_reconciliation(design),
        Tabs(tabs),
        carry_buttons(),
    ]


def summary(solution: Solution) -> Text:
    if isinstance(solution, Fitted):
        return say("{n:count} {n:prize|prizes}", n=len(solution.prizes))
    event, model = solution.event, fields.MODELS[solution.ideal.model]
    pool = in_currency(event.pool, event.currency)
    if event.entrants is None:
        return say("{model}: a pool of {pool}", model=model, pool=pool)
    return say(
        "{model}: {entrants:count} {entrants:entry|entries}, a pool of {pool}",
        model=model,
        entrants=event.entrants,
        pool=pool,
    )


def _headline(design: Design) -> Headline:
    event, first, last = design.event, design.prizes[0], design.prizes[-1]
    of_pool = say("{share:percent} of the pool", share=first / event.pool)
    buyins: Text = say("{times:,.1f} × the buy-in", times=last / event.buyin) if event.buyin else ""
    of_field: Text = ""
    if event.entrants:
        of_field = say("{share:percent} of the entrants", share=design.paid / event.entrants)
    figures = [
        Figure(say("First prize"), in_currency(first, event.currency), of_pool),
        Figure(say("Last prize"), in_currency(last, event.currency), buyins),
        Figure(say("Places paid"), styled(design.paid, "count"), of_field),
    ]
    return Headline(_verdict(design), figures)


def _verdict(design: Design) -> Message:
    paid, prizes = design.paid, design.prizes
    pool, first, last = (
        in_currency(each, design.event.currency) for each in (design.event.pool, *prizes[[0, -1]])
    )
    if not prizes[-1]:
        return say(
            "This table pays nothing to {unpaid:count} of its {paid:count} places.",
            unpaid=paid - np.count_nonzero(prizes),
            paid=paid,
        )
    if design.ideal.model == "satellite":
        bought = say(
            "{pool} buys {tickets:count} {tickets:ticket|tickets} worth {ticket}",
            pool=pool,
            tickets=design.tickets,
            ticket=first,
        )
        if design.tickets == paid:
            return say("{bought}, with nothing left over.", bought=bought)
        return say("{bought}, and {place:place} gets {rest}.", bought=bought, place=paid, rest=last)
    if paid == 1:
        return say("The winner takes the whole pool of {pool}.", pool=pool)
    if prizes[0] == prizes[-1]:
        return say("All {paid:count} places win {prize}.", paid=paid, prize=first)
    return say(
        "{paid:count} places share {pool}, from {first} for the winner down to {last}.",
        paid=paid,
        pool=pool,
        first=first,
        last=last,
    )


def _unpaid_places(design: Design) -> Iterator[Notice]:
    if not design.prizes[-1]:
        text = say("It cannot be posted until every place wins something.")
        yield Notice(text, "warning", offers=[*_repairs(design), *_standard_button(design)])


def _repairs(design: Design) -> Iterator[Button]:
    """The changes that give every place a prize, whichever of them apply."""
    ideal, unit = design.ideal, design.unit or 1
    if ideal.prizes[-1] >= design.event.cent:
        yield Button(say("Use a finer unit"), set_fields(rounding="auto"))
    if ideal.beta and ideal.beta != ideal.beta_max:
        if ideal.beta_max:
            yield Button(say("Flatten the curve"), set_fields(beta="", rounding="auto"))
        paid = max(1, int((ideal.prizes >= unit).sum()))
        label = say("Pay {paid:count} {paid:place|places}", paid=paid)
        yield Button(label, set_fields(paid=str(paid)))
    elif ideal.model == "power" and ideal.prizes[1:].mean() >= unit:
        label = say("Pay every place at least {least}", least=unit)
        yield Button(label, set_fields(min_cash=number_text(unit)))


def _standard_button(design: Design) -> Iterator[Button]:
    if design.event.entrants and design.ideal.model != "standard":
        command = set_fields(model="standard", paid="", first="", min_cash="", rounding="auto")
        yield Button(say("Use the standard table"), command)


def _flatness(design: Design) -> list[Notice]:
    """Steep as it may be, a geometric curve pays a large field's winner very little."""
    beta, beta_max = design.ideal.beta, design.ideal.beta_max
    if beta is None or beta != beta_max or design.prizes[0] >= SMALL_SHARE * design.event.pool:
        return []
    advice = say(
        "With this many places, even the steepest geometric curve pays the winner little."
        " The standard table, the power law and the anchored curve pay more."
    )
    return [Notice(advice, field="model", offers=[*_standard_button(design)])]


def _reconciliation(design: Design) -> Iterator[Explanation]:
    event = design.event
    if event.takings is None:
        return
    line = say(
        "{taken} taken in − {kept} kept by the house",
        taken=in_currency(event.takings.taken_in, event.currency),
        kept=in_currency(event.takings.kept, event.currency),
    )
    if event.bounty_pool:
        bounties = in_currency(event.bounty_pool, event.currency)
        line = say("{line} − {bounties} in bounties", line=line, bounties=bounties)
    if event.overlay:
        line = say(
            "{line} + {overlay} overlay",
            line=line,
            overlay=in_currency(event.overlay, event.currency),
        )
    line = say("{line} = {pool} paid out", line=line, pool=in_currency(event.pool, event.currency))
    yield Explanation("", [Formula(line)])


def _save_button(design: Design) -> Iterator[Buttons]:
    """On the bubble, the usual request is the buy-in back for the next player out."""
    event = design.event
    if design.save:
        button = Button(say("Remove the bubble save"), set_fields(save="", save_from=""))
    elif design.tickets or not event.buyin or design.paid >= (event.entrants or np.inf):
        return
    else:
        payers = min(int(fields.SAVE_FROM.default), design.paid)
        if largest_save(design.prizes, payers, design.unit or 1) < event.buyin:
            return
        label = say(
            "Bubble save: give {place:place} {amount} back",
            place=design.paid + 1,
            amount=in_currency(event.buyin, event.currency),
        )
        button = Button(label, set_fields(save=number_text(event.buyin)))
    yield Buttons("bubble-save", "", [button])


def _too_long_to_post(design: Design) -> Iterator[Notice]:
    if len(design.tiers) > MOST_ROWS:
        text = say("A sheet to post holds at most {most} different prizes.", most=MOST_ROWS)
        tiers = Button(say("Group them in tiers"), set_fields(rounding="nice", tiers="30"))
        yield Notice(text, offers=[tiers])


def _table(design: Design) -> Table:
    tiers, pool = design.tiers, design.event.pool
    totals = tiers.prizes * tiers.sizes
    shared = len(tiers) < design.paid
    columns = [
        Column(say("Place"), tiers, total=say("Total"))
        if shared
        else Column(say("Place"), tiers.ends, "place", total=say("Total")),
        Column(say("Prize"), tiers.prizes, "amount", total=None if shared else pool),
    ]
    if shared:
        columns += [
            Column(say("Winners"), tiers.sizes, "count", total=design.paid, minor=True),
            Column(say("Tier total"), totals, "amount", total=pool),
        ]
    columns += [
        Column(say("Share of pool"), totals / pool, "percent2", total=1, minor=shared),
        Column(say("Before rounding"), tiers.means(design.unrounded), "money", minor=shared),
    ]
    page_size = MOST_ROWS if len(tiers) <= MOST_ROWS else 25
    return Table("prizes", say("Prize table"), columns, page_size=page_size)
