"""The sheet that a director posts: the event, its pool and its prizes, and none of the working."""

from pyapp.reading.numbers.currency import in_currency
from pyapp.tools.payouts.solve import Design
from pyapp.tournament.prizes.rounding import decimal_sum
from pyapp.view.blocks import Figure, Poster
from pyapp.words import Message, Text, paragraph, say, styled
from pyapp.words.styles import decimals_for

MOST_ROWS = 100
"""As many tiers as fit one printed page."""


def sheet(design: Design) -> Poster:
    event, tiers = design.event, design.tiers
    facts = [Figure(say("Prize pool"), in_currency(event.pool, event.currency))]
    if event.entrants:
        facts.insert(0, Figure(say("Entries"), styled(event.entrants, "count")))
    if event.bounty:
        facts.append(Figure(say("Bounty"), in_currency(event.bounty, event.currency)))
    decimals = decimals_for(tiers.prizes, "prize")
    rows = [
        (places, _prize(design, prize, tickets, decimals))
        for places, prize, tickets in zip(tiers, tiers.prizes, tiers.tickets.tolist(), strict=True)
    ]
    footnotes = []
    if design.tickets:
        ticket = in_currency(design.ideal.ticket, event.currency)
        footnotes.append(say("Each ticket is worth {ticket}.", ticket=ticket))
    if design.save:
        footnotes.append(say("The last prize is a bubble save."))
    footnote: Text = paragraph(*footnotes) if footnotes else ""
    return Poster("sheet", event.name or say("Payouts"), facts, rows, footnote)


def _prize(design: Design, prize: float, tickets: int, decimals: int | None) -> Text:
    if not tickets:
        return in_currency(prize, design.event.currency, decimals)
    won: Message = say("Ticket") if tickets == 1 else say("{n:count} tickets", n=tickets)
    cash = decimal_sum([prize, -tickets * design.ideal.ticket])
    return (
        say("{left} + {right}", left=won, right=in_currency(cash, design.event.currency))
        if cash
        else won
    )
