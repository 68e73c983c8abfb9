"""The money and the places: what a table has to share out, whatever its curve."""

import math
from dataclasses import dataclass

from pyapp.core.errors import InputError
from pyapp.core.inputs import Inputs
from pyapp.core.limits import PAID_PLACES
from pyapp.tools.payouts import fields, offers
from pyapp.tournament.prizes.rounding import decimal_sum
from pyapp.words import say


@dataclass(frozen=True)
class Takings:
    entrants: int
    buyin: float
    rake: float

    @property
    def net(self) -> float:
        gross = self.entrants * self.buyin
        return decimal_sum([gross, -gross * self.rake])


@dataclass(frozen=True)
class Event:
    pool: float
    paid: int
    least: float
    """The minimum cash, or 0 if there is none."""
    entrants: int | None
    buyin: float | None
    takings: Takings | None
    """None if the pool was given."""


def read_event(inputs: Inputs) -> Event:
    entrants, buyin = inputs.optional(fields.ENTRANTS), inputs.optional(fields.BUYIN)
    if inputs.given(fields.POOL):
        pool, takings = decimal_sum([inputs[fields.POOL]]), None
    else:
        takings = _read_takings(inputs, entrants, buyin)
        pool = _guaranteed(inputs, takings.net)
    paid = _read_paid(inputs, entrants)
    least = inputs[fields.MIN_CASH] if inputs.given(fields.MIN_CASH) else buyin or 0
    return Event(pool, paid, least, entrants, buyin, takings)


def _read_takings(inputs: Inputs, entrants: int | None, buyin: float | None) -> Takings:
    if entrants is None or buyin is None:
        reason = say("Give the entrants and the buy-in, or else the prize pool (pool).")
        raise InputError(reason, "entrants" if entrants is None else "buyin")
    takings = Takings(entrants, buyin, inputs[fields.RAKE])
    if takings.net > fields.LARGEST_POOL:
        reason = say(
            "The prize pool would pass the limit of {limit:count}. Use at most {offer}.",
            limit=fields.LARGEST_POOL,
            offer=offers.at_most(math.floor(fields.LARGEST_POOL / entrants / (1 - takings.rake))),
        )
        raise InputError(reason, "buyin")
    return takings


def _guaranteed(inputs: Inputs, net: float) -> float:
    guarantee = decimal_sum([inputs[fields.GUARANTEE]])
    if not (net or guarantee):
        reason = say("There is no money to pay out. Give a buy-in above 0, or a guarantee.")
        raise InputError(reason, "buyin")
    if guarantee > net:
        inputs.note(
            say(
                "The entries bring in {net}, so the guarantee needs an overlay of {overlay}.",
                net=net,
                overlay=decimal_sum([guarantee, -net]),
            )
        )
    return max(net, guarantee)


def _read_paid(inputs: Inputs, entrants: int | None) -> int:
    portion = inputs[fields.PAID]
    if portion.is_share and entrants is None:
        reason = say("Give the places paid as a number, such as 10, or give the entrants too.")
        raise InputError(reason, "paid")
    # 7% of 100 is a hair above 7 in floats, and must not round up to 8.
    paid = math.ceil(decimal_sum([portion.of(entrants or 0)]))
    if entrants is not None and paid > entrants <= PAID_PLACES:
        reason = say(
            "There are more places paid than entrants. Use at most {offer}.",
            offer=offers.at_most(entrants),
        )
        raise InputError(reason, "paid")
    if paid > PAID_PLACES:
        reason = say(
            "{paid:count} places paid is past the limit. Use at most {offer}.",
            paid=paid,
            offer=offers.at_most(PAID_PLACES),
        )
        raise InputError(reason, "paid")
    return paid
