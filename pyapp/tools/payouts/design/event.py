"""The event's money: what was taken in, what the house keeps, and the pool that is left."""

import math
from dataclasses import dataclass

from pyapp.core.errors import InputError
from pyapp.core.inputs import Inputs
from pyapp.forms.tournament import typed_currency
from pyapp.reading.notation.prices import Price, Sales
from pyapp.reading.numbers.currency import Currency, in_currency
from pyapp.tools.payouts import fields
from pyapp.tools.payouts.design import suggestions
from pyapp.tournament.prizes.rounding import decimal_sum, in_steps, round_down
from pyapp.words import say

CENTS = 100
IN_MONEY = (
    *(fields.BUYIN, fields.POOL, fields.GUARANTEE, fields.TICKET, fields.EXTRAS),
    *(fields.FIRST, fields.MIN_CASH, fields.SAVE, fields.SHARES, fields.ROUNDING),
)
"""The fields that may name the currency. The first that does decides."""


@dataclass(frozen=True)
class Takings:
    sales: tuple[Sales, ...]
    """The entries, then the rebuys and add-ons."""
    rake: float
    cent: float

    @property
    def before_rake(self) -> float:
        return decimal_sum(each.sold * each.price.to_pool for each in self.sales)

    @property
    def bounties(self) -> float:
        return decimal_sum(each.sold * each.price.bounty for each in self.sales)

    @property
    def taken_in(self) -> float:
        fees = (each.sold * each.price.fee for each in self.sales)
        return decimal_sum([self.before_rake, self.bounties, *fees])

    @property
    def net(self) -> float:
        """What goes to the prizes. The house keeps any fraction of a cent."""
        return round_down(decimal_sum([self.before_rake, -self.before_rake * self.rake]), self.cent)

    @property
    def kept(self) -> float:
        return decimal_sum([self.taken_in, -self.net, -self.bounties])


@dataclass(frozen=True)
class Event:
    name: str
    pool: float
    entrants: int | None
    buyin: float
    """The whole price of an entry, or 0 if it is not known."""
    bounty: float
    """The part of it that goes on the player's head."""
    takings: Takings | None
    """None if the pool was given."""
    currency: Currency | None
    cent: float
    """The smallest amount that exists."""

    @property
    def usual_min_cash(self) -> float:
        """The buy-in less its bounty, which is won back by knockouts."""
        return decimal_sum([self.buyin, -self.bounty])

    @property
    def bounty_pool(self) -> float:
        if self.takings:
            return self.takings.bounties
        return decimal_sum([self.bounty * (self.entrants or 0)])

    @property
    def overlay(self) -> float:
        """What the house adds to meet its guarantee."""
        return decimal_sum([self.pool, -self.takings.net]) if self.takings else 0


def read_event(inputs: Inputs) -> Event:
    entrants, price = inputs.optional(fields.ENTRANTS), inputs.optional(fields.BUYIN)
    currency = typed_currency(inputs, *IN_MONEY)
    cent = _cent(inputs[fields.ROUNDING], currency)
    if inputs.given(fields.POOL):
        pool, takings = _given_pool(inputs, cent), None
    else:
        takings = _read_takings(inputs, entrants, price, cent)
        pool = _guaranteed(inputs, takings, currency)
    buyin = decimal_sum([price.to_pool, price.bounty, price.fee]) if price else 0
    name = inputs.optional(fields.NAME) or ""
    return Event(name, pool, entrants, buyin, price.bounty if price else 0, takings, currency, cent)


def _cent(rounding: fields.Rounding, currency: Currency | None) -> float:
    """Someone who rounds to less than 0.01 has a finer money, such as bitcoin."""
    cents = 1 if currency and not currency.has_cents else CENTS
    return 1 / max(cents, 1 if isinstance(rounding, str) else in_steps(rounding)[1])


def _given_pool(inputs: Inputs, cent: float) -> float:
    typed = decimal_sum([inputs[fields.POOL]])
    pool = round_down(typed, cent)
    if not pool:
        reason = say("That is less than a cent. Give a larger pool, or round to a finer unit.")
        raise InputError(reason, fields.POOL.name)
    if pool < typed:
        inputs.note(say("The pool was rounded down to {pool}, which can be paid.", pool=pool))
    return pool


def _read_takings(
    inputs: Inputs, entrants: int | None, price: Price | None, cent: float
) -> Takings:
    if entrants is None or price is None:
        reason = say("Give the entrants and the buy-in, or else the prize pool (pool).")
        raise InputError(reason, "entrants" if entrants is None else "buyin")
    entries, rake = Sales(entrants, price), inputs[fields.RAKE]
    if Takings((entries,), rake, cent).net > fields.LARGEST_POOL:
        offer = suggestions.at_most(math.floor(fields.LARGEST_POOL / entrants / (1 - rake)))
        reason = say(
            "The prize pool would pass the limit of {limit:count}. Use at most {offer}.",
            limit=fields.LARGEST_POOL,
            offer=offer,
        )
        raise suggestions.refusal(reason, "buyin")
    takings = Takings((entries, *(inputs.optional(fields.EXTRAS) or ())), rake, cent)
    if takings.net > fields.LARGEST_POOL:
        reason = say(
            "These would take the prize pool past the limit of {limit:count}.",
            limit=fields.LARGEST_POOL,
        )
        raise InputError(reason, fields.EXTRAS.name)
    return takings


def _guaranteed(inputs: Inputs, takings: Takings, currency: Currency | None) -> float:
    net, guarantee = takings.net, round_down(inputs[fields.GUARANTEE], takings.cent)
    if not (net or guarantee):
        reason = say("There is no money to pay out. Give a buy-in above 0, or a guarantee.")
        raise InputError(reason, "buyin")
    if guarantee > net:
        inputs.note(
            say(
                "The entries bring in {net}, so the guarantee needs an overlay of {overlay}.",
                net=in_currency(net, currency),
                overlay=in_currency(decimal_sum([guarantee, -net]), currency),
            )
        )
    return max(net, guarantee)
