"""From the ideal prizes to amounts that can be paid: multiples of a unit, or nice tiers."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from pyapp.arrays import Floats, Indexes
from pyapp.core.errors import InputError
from pyapp.core.inputs import Inputs
from pyapp.core.progress import Progress, Work, stage
from pyapp.tools.payouts import fields
from pyapp.tools.payouts.design import suggestions
from pyapp.tools.payouts.design.event import Event
from pyapp.tools.payouts.design.ideal import Ideal
from pyapp.tools.payouts.design.terms import Terms, check_min_cash, unit_for
from pyapp.tournament.prizes.curves import NOISE, first_prize_range
from pyapp.tournament.prizes.rounding import (
    MOST_UNITS,
    Rounded,
    decimal_sum,
    lifted_to,
    round_tiers,
    round_to_unit,
)
from pyapp.words import say

AUTO_SLACK = 0.01
"""How far, as a share of itself, an automatic unit may move one of the house's own shares."""


class Payable(NamedTuple):
    prizes: Floats
    unit: float | None
    """None for nice tiers."""
    odd_prize: float | None = None
    """The one amount in nice tiers that is not nice."""


def payable_prizes(inputs: Inputs, event: Event, ideal: Ideal) -> Work[Any, Payable]:
    if ideal.model == "satellite":
        return Payable(ideal.prizes, event.cent)
    if ideal.tickets is not None:
        return _cash_beside_tickets(inputs, event, ideal, ideal.tickets)
    rounding = inputs[fields.ROUNDING]
    if rounding == "nice":
        return (yield from _nice_tiers(inputs, event, ideal))
    yield Progress(say("Rounding"), 0)
    unit = unit_for(rounding, ideal.prizes[-1], event.pool)
    if rounding == "auto" and ideal.model == "shares":
        unit = _true_to(ideal.prizes, partial(round_tiers, ideal.prizes, event.pool), unit, event)
    payable = _multiples(inputs, event, ideal, unit)
    yield Progress(say("Rounding"), 1)
    return payable


def _cash_beside_tickets(inputs: Inputs, event: Event, ideal: Ideal, tickets: Indexes) -> Payable:
    """Only the cash is rounded, and only to a unit."""
    in_tickets = tickets * ideal.ticket
    cash = np.maximum(ideal.prizes - in_tickets, 0)
    total = decimal_sum([event.pool, -float(in_tickets.sum())])
    is_nice = inputs[fields.ROUNDING] == "nice"
    if not total:
        if is_nice:
            inputs.note(say("Every prize is a ticket, so there is no cash to put in nice tiers."))
        return Payable(ideal.prizes, event.cent)
    if is_nice:
        inputs.note(say("Nice tiers cannot hold tickets, so the cash was rounded to a unit."))
    unit = unit_for(inputs[fields.ROUNDING], float(cash[cash > 0].min()), total)
    most_first = np.argsort(-cash, kind="stable")
    rounded_to = partial(round_to_unit, cash, total, order=most_first, odd_to_first=True)
    if isinstance(inputs[fields.ROUNDING], str):
        unit = _true_to(cash, rounded_to, unit, event)
    _check_unit(event, unit)
    cash = rounded_to(unit).amounts
    prizes: Floats = (cash + in_tickets).round(round(-math.log10(event.cent)))
    if (np.diff(prizes) > 0).any():
        reason = say("Rounding would pay some place more than the one above it. Use a finer unit.")
        raise InputError(reason, fields.ROUNDING.name)
    return Payable(prizes, unit)


def _check_unit(event: Event, unit: float) -> None:
    if event.pool / unit > MOST_UNITS * (1 + NOISE):
        offer = suggestions.exactly(10.0 ** math.ceil(math.log10(event.pool / MOST_UNITS)))
        reason = say(
            "This unit is too fine for a pool of {pool}. Use at least {offer}.",
            pool=event.pool,
            offer=offer,
        )
        raise suggestions.refusal(reason, "rounding")


def _true_to(
    shares: Floats, rounded_to: Callable[[float], Rounded], unit: float, event: Event
) -> float:
    """This unit or the next power of ten below it that pays every share closely, and as far as
    whole money can, equal shares equally."""
    tied = np.diff(shares) == 0
    while unit > event.cent and event.pool / unit * 10 <= MOST_UNITS:
        amounts = rounded_to(unit).amounts
        is_close = (np.abs(amounts - shares) <= (AUTO_SLACK + NOISE) * shares).all()
        if is_close and (unit <= 1 or not np.diff(amounts)[tied].any()):
            break
        unit = 10.0 ** math.ceil(math.log10(unit) - 1)
    return max(unit, event.cent)


def _multiples(inputs: Inputs, event: Event, ideal: Ideal, unit: float) -> Payable:
    _check_unit(event, unit)
    in_tiers = ideal.model in ("standard", "shares")
    rounded_to = (
        partial(round_tiers, keep_first=ideal.model == "standard")
        if in_tiers
        else partial(round_to_unit, odd_to_first=True)
    )
    rounded = rounded_to(ideal.prizes, event.pool, unit)
    # A coarser unit that was asked for outranks the minimum cash, and a note says so.
    is_promised = inputs.given(fields.MIN_CASH) or not in_tiers
    is_short = rounded.amounts[-1] < ideal.least * (1 - NOISE) <= ideal.prizes[-1]
    if is_promised and is_short and (unit <= 1 or inputs[fields.ROUNDING] == "auto"):
        units = [unit] if inputs[fields.ROUNDING] == unit != 1 else [unit, 1, event.cent]
        for finer in (it for it in units if it <= unit and event.pool / it <= MOST_UNITS):
            lifted = lifted_to(ideal.prizes, ideal.least, finer, inputs.given(fields.FIRST))
            if lifted is not None:
                rounded, unit = rounded_to(lifted, event.pool, finer), finer
                break
    if rounded.odd_money:
        inputs.note(
            say(
                "The last {odd} of the pool is less than one unit, and goes to first place.",
                odd=rounded.odd_money,
            )
        )
    return Payable(rounded.amounts, unit)


def _nice_tiers(inputs: Inputs, event: Event, ideal: Ideal) -> Work[Any, Payable]:
    from pyapp.tournament.prizes.tier_search.refinement import best_tier_table

    check_min_cash(Terms(event.pool, len(ideal.prizes), ideal.least))
    most_tiers = inputs.optional(fields.TIERS)
    search = best_tier_table(ideal.prizes, event.pool, ideal.least, most_tiers)
    table = yield from stage(say("Looking for round amounts"), search)
    if table is None:
        raise _no_nice_tiers(event.pool, ideal, most_tiers)
    return Payable(table.prizes, None, table.odd_prize)


def _no_nice_tiers(pool: float, ideal: Ideal, most_tiers: int | None) -> InputError:
    """Two tiers always do once the minimum cash is a nice amount that every place can be paid."""
    from pyapp.tournament.prizes.tier_search.refinement import nice_amounts

    paid = len(ideal.prizes)
    affordable = nice_amounts(pool / paid)
    if affordable and most_tiers == 1:
        reason = say(
            "The pool does not split evenly into {paid:count} prizes. Use at least {offer}.",
            paid=paid,
            offer="2",
        )
        return suggestions.refusal(reason, "tiers")
    if affordable and ideal.least:
        anchored = ideal.model in ("anchored", "standard")
        smallest, _ = first_prize_range(pool, paid, affordable[-1], anchored)
        if ideal.prizes[0] >= smallest - NOISE * pool:
            reason = say(
                "No nice table was found that pays every place {least} or more."
                " Round to a unit, or use a minimum cash of at most {offer}.",
                least=ideal.least,
                offer=suggestions.exactly(affordable[-1]),
            )
            return suggestions.refusal(reason, "min_cash")
    offer = suggestions.exactly(min(1, 10.0 ** math.floor(math.log10(pool / paid) - 2)))
    reason = say(
        "This pool leaves no room for nice amounts. Round to a unit, such as {offer}.", offer=offer
    )
    return suggestions.refusal(reason, "rounding")
