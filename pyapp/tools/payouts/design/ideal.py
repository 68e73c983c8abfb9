"""The prizes that each model asks for, before rounding."""

import math
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from pyapp.arrays import Floats, Indexes
from pyapp.core.errors import InputError
from pyapp.core.fields import Scale
from pyapp.core.inputs import Inputs, Mark
from pyapp.core.limits import PAID_PLACES
from pyapp.core.progress import Work, stage
from pyapp.forms.tickets import read_ticket, with_tickets
from pyapp.tools.payouts import fields
from pyapp.tools.payouts.design import suggestions
from pyapp.tools.payouts.design.event import Event
from pyapp.tools.payouts.design.terms import (
    Terms,
    check_first,
    check_min_cash,
    read_terms,
    standard_terms,
)
from pyapp.tournament.prizes import curves, standard
from pyapp.tournament.prizes.rounding import decimal_sum, in_steps
from pyapp.words import Message, say

PERCENT_SLACK = 0.5
"""Published percentages are rounded, so they may miss 100 by this much."""


@dataclass(frozen=True)
class Ideal:
    model: str
    prizes: Floats
    """With tickets counted at their value."""
    least: float = 0
    """The minimum cash, or 0 if there is none."""
    beta_max: float | None = None
    beta: float | None = None
    alpha: float | None = None
    tickets: Indexes | None = None
    """How many each place wins."""
    ticket: float = 0


def read_ideal(inputs: Inputs, event: Event) -> Work[Any, Ideal]:
    model = inputs[fields.MODEL]
    if model == "satellite":
        return _satellite(inputs, event)
    if model == "shares":
        return (yield from _house_shares(inputs, event))
    terms = standard_terms(inputs, event) if model == "standard" else read_terms(inputs, event)
    pool, paid, least = terms.pool, terms.paid, terms.least
    beta_max = curves.steepest_beta(pool, paid, least)
    if model == "geometric":
        beta = _read_beta(inputs, terms, beta_max)
        return Ideal(model, curves.geometric(pool, paid, beta), least, beta_max, beta=beta)
    anchored = model != "power"
    first = _first_prize(inputs, terms, anchored)
    ranks = standard.ranks(paid) if model == "standard" else None
    steps = curves.power_curve(pool, paid, first, least, anchored, ranks)
    curve = yield from stage(say("Shaping the curve"), steps)
    return Ideal(model, curve.prizes, least, beta_max, alpha=curve.alpha)


def _satellite(inputs: Inputs, event: Event) -> Ideal:
    ticket = inputs[fields.TICKET]
    (pool_steps, ticket_steps), scale = in_steps(event.pool, ticket)
    bought, rest = divmod(pool_steps, ticket_steps)
    if not bought:
        reason = say(
            "A pool of {pool} does not buy one ticket. Guarantee one, or use at most {offer}.",
            pool=event.pool,
            offer=suggestions.exactly(event.pool),
        )
        raise InputError(reason, fields.TICKET.name)
    paid = bought + bool(rest)
    _check_places(paid, event, fields.TICKET.name)
    tickets = (np.arange(paid) < bought).astype(np.intp)
    prizes = np.where(tickets, ticket_steps / scale, rest / scale)
    return Ideal("satellite", prizes, tickets=tickets, ticket=ticket)


def _house_shares(inputs: Inputs, event: Event) -> Work[Any, Ideal]:
    """Tickets keep their value, and the cash is scaled to what they leave of the pool."""
    name, listed = fields.SHARES.name, (yield from inputs.stream(fields.SHARES))
    inputs.summaries[name] = listed.summary
    ticket, total = read_ticket(inputs, fields.TICKET, listed), decimal_sum(listed.values)
    if listed.percent and abs(decimal_sum([total, -100])) > PERCENT_SLACK:
        reason = say("These shares add up to {total}%. Make them add up to 100%.", total=total)
        raise InputError(reason, name)
    if not (total or ticket):
        raise InputError(say("Every prize is 0. Give at least a first prize."), name)
    in_tickets = decimal_sum([ticket * int(listed.tickets.sum())])
    cash = decimal_sum([event.pool, -in_tickets])
    if cash < 0 or bool(cash) != bool(total):
        reason = say(
            "The tickets cost {tickets}, so with this cash they cannot add up to the pool of"
            " {pool}. Change the shares, or use the satellite structure.",
            tickets=in_tickets,
            pool=event.pool,
        )
        raise InputError(reason, name)
    if total != 100 and (listed.percent or total not in (1, cash)):
        inputs.note(say("The shares add up to {total}, and were scaled to the pool.", total=total))
    scaled = replace(listed, values=listed.values * (cash / (total or 1)), percent=False)
    prizes = with_tickets(inputs, fields.TICKET, scaled)
    paid = int(np.count_nonzero(prizes))
    _check_places(paid, event, name)
    tickets = listed.tickets[:paid] if ticket else None
    return Ideal("shares", prizes[:paid], tickets=tickets, ticket=ticket)


def _check_places(paid: int, event: Event, field: str) -> None:
    if event.entrants is not None and paid > event.entrants:
        reason = say(
            "That would pay {paid:count} places, with only {entrants:count}"
            " {entrants:entrant|entrants}.",
            paid=paid,
            entrants=event.entrants,
        )
        raise InputError(reason, field)
    if paid > PAID_PLACES:
        reason = say(
            "That would pay {paid:count} places, and the limit is {limit:count}.",
            paid=paid,
            limit=PAID_PLACES,
        )
        raise InputError(reason, field)


def _read_beta(inputs: Inputs, terms: Terms, beta_max: float | None) -> float:
    if beta_max is not None:
        inputs.marks[fields.BETA.name] = Mark(
            beta_max, steepest_label(beta_max), beta_scale(beta_max)
        )
    if inputs.given(fields.BETA):
        return inputs[fields.BETA]
    check_min_cash(terms)
    if terms.paid == 1:
        return 1
    if beta_max is None:
        raise _no_min_cash(terms)
    return beta_max


def steepest_label(beta_max: float) -> Message:
    return say("Steepest: {beta}", beta=suggestions.beta_text(beta_max))


def beta_scale(beta_max: float) -> Scale:
    """The slider runs about twice as far as `beta_max`, which is very near 1 in a large field."""
    reach = max(2 * (beta_max - 1), 1e-7)
    power = math.ceil(math.log10(reach))
    span = next(span for part in (0.2, 0.5, 1) if (span := part * 10.0**power) >= reach * 0.999)
    return Scale(1, round(1 + span, 12), 10.0 ** (power - 3))


def _first_prize(inputs: Inputs, terms: Terms, anchored: bool) -> float:
    pool, paid, least, first = terms.pool, terms.paid, terms.least, terms.first
    check_min_cash(terms)
    if not least and paid > 1:
        if anchored:
            raise _no_min_cash(terms)
        inputs.note(say("There is no minimum cash, so the curve falls towards 0."))
    if first is None:
        first = curves.usual_first_prize(pool, paid, least, anchored)
        inputs.note(
            say(
                "No first prize was given, so it is {first}, which is {share:percent} of the pool.",
                first=first,
                share=first / pool,
            )
        )
    check_first(terms, first, anchored)
    return first


def _no_min_cash(terms: Terms) -> InputError:
    reason = say(
        "This curve is drawn down to the minimum cash. Give one above 0, such as {offer}.",
        offer=suggestions.exactly(float(f"{terms.pool / terms.paid / 4:.1g}")),
    )
    return suggestions.refusal(reason, "min_cash")
