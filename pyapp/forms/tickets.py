"""Tickets as prizes: the field that says what one is worth, and a prize list valued by it."""

from functools import partial

from pyapp.arrays import Floats
from pyapp.core.errors import InputError, blaming
from pyapp.core.fields import Field, When
from pyapp.core.inputs import Inputs
from pyapp.reading.lists.readers import PrizeList, read_prizes
from pyapp.reading.scalars import number
from pyapp.words import say

read_prizes_and_tickets = partial(read_prizes, tickets=True)


def ticket_field(when: tuple[When, ...], more: bool) -> Field[float]:
    return Field(
        "ticket",
        say("Ticket value"),
        say("What one ticket or seat is worth."),
        number(above=0),
        when=when,
        more=more,
    )


def read_ticket(inputs: Inputs, field: Field[float], prizes: PrizeList) -> float:
    """What a ticket is worth, or 0 if no prize is one."""
    if not prizes.tickets.any():
        return 0
    if not inputs.given(field):
        raise InputError(say("Some prizes are tickets. Give what one is worth."), field.name)
    return inputs[field]


def with_tickets(inputs: Inputs, field: Field[float], prizes: PrizeList) -> Floats:
    """Each place's cash, and its tickets at their value."""
    ticket = read_ticket(inputs, field, prizes)
    if ticket and prizes.percent:
        reason = say("Tickets cannot be added to percentages. Give the prize pool, or amounts.")
        raise InputError(reason, "pool")
    with blaming(field.name):
        return prizes.valued(ticket)
