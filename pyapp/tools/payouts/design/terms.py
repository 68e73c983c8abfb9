"""The terms that a curve must meet: the places paid, the first prize and the minimum cash.

The standard model chooses those that were left empty. Terms that cannot be met are refused with
the nearest value that works.
"""

import math
from dataclasses import dataclass

from pyapp.core.errors import InputError
from pyapp.core.inputs import Inputs
from pyapp.core.limits import PAID_PLACES
from pyapp.tools.payouts import fields
from pyapp.tools.payouts.design import suggestions
from pyapp.tools.payouts.design.event import Event
from pyapp.tournament.prizes import curves, standard
from pyapp.tournament.prizes.rounding import decimal_sum, round_down, round_unit
from pyapp.words import say

ROOM_TO_CLIMB = 1.5
"""Where it has the choice, the standard model keeps the mean prize this many minimum cashes."""


@dataclass(frozen=True)
class Terms:
    pool: float
    paid: int
    least: float
    """The minimum cash, or 0 if there is none."""
    first: float | None = None
    last_tier: int = 1
    """How many places an anchored curve pays the minimum cash."""

    def first_prize_range(self, anchored: bool) -> tuple[float, float]:
        return curves.first_prize_range(self.pool, self.paid, self.least, anchored, self.last_tier)


def read_terms(inputs: Inputs, event: Event) -> Terms:
    least = inputs[fields.MIN_CASH] if inputs.given(fields.MIN_CASH) else event.usual_min_cash
    return Terms(event.pool, _read_paid(inputs, event), least, _read_first(inputs, event))


def standard_terms(inputs: Inputs, event: Event) -> Terms:
    pool, first, least = event.pool, _read_first(inputs, event), inputs.optional(fields.MIN_CASH)
    if inputs.given(fields.PAID):
        paid = _read_paid(inputs, event)
    else:
        paid = _standard_paid(event, first, least)
    last_tier = int(standard.tier_sizes(paid)[-1])
    if least is None:
        least = _standard_min_cash(inputs, event, Terms(pool, paid, 0, first, last_tier))
    terms = Terms(pool, paid, least, first, last_tier)
    check_min_cash(terms)
    if first is None:
        first = _standard_first(inputs, terms)
    return Terms(pool, paid, least, first, last_tier)


def unit_for(rounding: fields.Rounding, smallest: float, pool: float) -> float:
    """The unit that was asked for, or else one that suits the `smallest` prize."""
    return round_unit(smallest, pool) if isinstance(rounding, str) else rounding


def check_min_cash(terms: Terms) -> None:
    """With a first prize that could be paid, the suggestion leaves room for it."""
    pool, paid, first = terms.pool, terms.paid, terms.first
    if curves.can_pay(pool, paid, terms.least):
        return
    limit = pool / paid
    if first is not None and limit < first < pool:
        limit = (pool - first) / (paid - 1)
    offer = suggestions.at_most(limit) if paid != 2 else suggestions.exactly(limit)
    reason = say(
        "A pool of {pool} cannot pay {least} to {paid:count} {paid:place|places}."
        " Pay fewer places, or use a minimum cash of at most {offer}.",
        pool=pool,
        least=terms.least,
        paid=paid,
        offer=offer,
    )
    raise suggestions.refusal(reason, "min_cash")


def check_first(terms: Terms, first: float, anchored: bool) -> None:
    smallest, largest = terms.first_prize_range(anchored)
    noise = curves.NOISE * terms.pool
    if smallest - noise <= first <= largest + noise:
        return
    if largest - smallest <= noise:
        reason = say(
            "This pool and these places leave only one possible first prize. Use {offer}.",
            offer=suggestions.exactly(largest),
        )
    elif first > largest:
        reason = say(
            "A first prize of {first} leaves too little of the pool of {pool} for the other places."
            " Use at most {offer}.",
            first=first,
            pool=terms.pool,
            offer=suggestions.at_most(largest, smallest),
        )
    else:
        reason = say(
            "With a first prize of {first}, the prizes cannot add up to the pool of {pool}."
            " Use at least {offer}.",
            first=first,
            pool=terms.pool,
            offer=suggestions.at_least(smallest, largest),
        )
    raise suggestions.refusal(reason, "first")


def _read_first(inputs: Inputs, event: Event) -> float | None:
    return inputs[fields.FIRST].of(event.pool) if inputs.given(fields.FIRST) else None


def _read_paid(inputs: Inputs, event: Event) -> int:
    portion, entrants = inputs[fields.PAID], event.entrants
    if portion.is_share and entrants is None:
        raise _no_entrants()
    # 7% of 100 is a hair above 7 in floats, and must not round up to 8.
    paid = math.ceil(decimal_sum([portion.of(entrants or 0)]))
    if entrants is not None and paid > entrants <= PAID_PLACES:
        offer = suggestions.at_most(entrants)
        reason = say("There are more places paid than entrants. Use at most {offer}.", offer=offer)
        raise suggestions.refusal(reason, "paid")
    if paid > PAID_PLACES:
        reason = say(
            "{paid:count} places paid is past the limit. Use at most {offer}.",
            paid=paid,
            offer=suggestions.at_most(PAID_PLACES),
        )
        raise suggestions.refusal(reason, "paid")
    return paid


def _no_entrants() -> InputError:
    reason = say("Give the places paid as a number, such as 10, or give the entrants too.")
    return InputError(reason, "paid")


def _standard_paid(event: Event, first: float | None, least: float | None) -> int:
    """Every bound here grows with the entrants, so one more never lowers the places paid."""
    if event.entrants is None:
        raise _no_entrants()
    pool, paid = event.pool, float(standard.places_paid(event.entrants))
    if least:
        paid = min(paid, pool / (ROOM_TO_CLIMB * least))
    if first is not None:
        if lowest := least or event.usual_min_cash:
            paid = min(paid, 1 + (pool - first) / lowest)
        paid = max(paid, math.ceil(decimal_sum([pool / first]))) if first < pool else 1
    return max(1, min(math.floor(decimal_sum([paid])), event.entrants, PAID_PLACES))


def _standard_min_cash(inputs: Inputs, event: Event, terms: Terms) -> float:
    """The published share, raised to the buy-in if there is room, as a multiple of the unit."""
    pool, paid, first = terms.pool, terms.paid, terms.first
    if paid == 1:
        return 0
    lowest, highest = 0.0, pool / paid
    if first is not None and highest <= first < pool:
        lowest = (pool - (paid - terms.last_tier) * first) / terms.last_tier
        highest = (pool - first) / (paid - 1)
    else:
        first = standard.first_prize(pool, paid)
    least = max(
        standard.min_cash(pool, paid, first), min(event.usual_min_cash, highest / ROOM_TO_CLIMB)
    )
    least = min(max(least, lowest), highest)
    unit = unit_for(inputs[fields.ROUNDING], least, pool)
    rounded = round_down(least + unit / 2, unit)
    if rounded < event.usual_min_cash <= least:
        rounded = decimal_sum([rounded, unit])
    return rounded if rounded and lowest <= rounded <= highest else least


def _standard_first(inputs: Inputs, terms: Terms) -> float:
    """The winner gets the published share of what is left once every place has the minimum."""
    pool, paid, least = terms.pool, terms.paid, terms.least
    if paid == 1:
        return pool
    usual = standard.first_prize(pool, paid)
    usual_least = standard.min_cash(pool, paid, usual)
    first = least + (pool - paid * least) * (usual - usual_least) / (pool - paid * usual_least)
    smallest, largest = terms.first_prize_range(anchored=True)
    unit = unit_for(inputs[fields.ROUNDING], least or usual_least, pool)
    rounded = round_down(max(first, 0) + unit / 2, unit)
    return rounded if smallest <= rounded <= largest else min(max(first, smallest), largest)
