"""From the fields to a table that can be paid."""

import math
from dataclasses import dataclass
from typing import Any

from pyapp.arrays import Floats
from pyapp.core.errors import InputError
from pyapp.core.inputs import Inputs
from pyapp.core.progress import Progress, Work, stage
from pyapp.tools.payouts import fields, offers
from pyapp.tools.payouts.event import Event, read_event
from pyapp.tools.payouts.ideal import Ideal, check_min_cash, read_ideal
from pyapp.tools.payouts.surprises import note_surprises
from pyapp.tools.payouts.tiers import Tiers
from pyapp.tournament.prizes.curves import NOISE, first_prize_range
from pyapp.tournament.prizes.rounding import MOST_UNITS, round_to_unit
from pyapp.words import say


@dataclass(frozen=True)
class Design:
    event: Event
    ideal: Ideal
    unit: float | None
    """None for nice amounts."""
    prizes: Floats
    tiers: Tiers

    @property
    def distance(self) -> float:
        return math.sqrt(((self.prizes - self.ideal.prizes) ** 2).sum())


def design_table(inputs: Inputs) -> Work[Any, Design]:
    event = read_event(inputs)
    unit = inputs[fields.ROUNDING]
    ideal = yield from read_ideal(inputs, event)
    if unit is None:
        prizes = yield from _nice_prizes(inputs, event, ideal)
    else:
        yield Progress(say("Rounding"), 0)
        prizes = _rounded_prizes(inputs, event, ideal, unit)
        yield Progress(say("Rounding"), 1)
    note_surprises(inputs, event, ideal, prizes)
    return Design(event, ideal, unit, prizes, Tiers(prizes))


def design_result(design: Design) -> dict[str, Any]:
    return {
        "pool": design.event.pool,
        "prizes": design.prizes,
        "ideal": design.ideal.prizes,
        "distance": design.distance,
        "beta": design.ideal.beta,
        "beta_max": design.ideal.beta_max,
        "alpha": design.ideal.alpha,
    }


def _rounded_prizes(inputs: Inputs, event: Event, ideal: Ideal, unit: float) -> Floats:
    if event.pool / unit > MOST_UNITS * (1 + NOISE):
        reason = say(
            "This unit is too fine for a pool of {pool}. Use at least {offer}.",
            pool=event.pool,
            offer=offers.exactly(10.0 ** math.ceil(math.log10(event.pool / MOST_UNITS))),
        )
        raise InputError(reason, "rounding")
    rounded = round_to_unit(ideal.prizes, event.pool, unit, odd_to_first=True)
    if rounded.odd_money:
        inputs.note(
            say(
                "The last {odd} of the pool is less than one unit, and goes to first place.",
                odd=rounded.odd_money,
            )
        )
    return rounded.amounts


def _nice_prizes(inputs: Inputs, event: Event, ideal: Ideal) -> Work[Any, Floats]:
    from pyapp.tournament.prizes.tier_search import nice_table

    check_min_cash(event)
    most_tiers = inputs.optional(fields.TIERS)
    search = nice_table(ideal.prizes, event.pool, event.least, most_tiers)
    table = yield from stage(say("Looking for round amounts"), search)
    if table is None:
        raise _no_nice_table(event, ideal, most_tiers)
    if table.odd_prize is not None:
        tiers = Tiers(table.prizes)
        inputs.note(
            say(
                "No table of nice amounts was found that adds up to {pool}, so the prize for"
                " {places} is {prize}.",
                pool=event.pool,
                places=tiers[tiers.prizes.tolist().index(table.odd_prize)],
                prize=table.odd_prize,
            )
        )
    return table.prizes


def _no_nice_table(event: Event, ideal: Ideal, most_tiers: int | None) -> InputError:
    """Two tiers always do once the minimum cash is a nice amount that every place can be paid."""
    from pyapp.tournament.prizes.tier_search.contest import nice_amounts

    pool, paid = event.pool, event.paid
    affordable = nice_amounts(pool / paid)
    if affordable and most_tiers == 1:
        reason = say(
            "The pool does not split evenly into {paid:count} prizes. Use at least {offer}.",
            paid=paid,
            offer="2",
        )
        return InputError(reason, "tiers")
    if affordable:
        smallest, _ = first_prize_range(pool, paid, affordable[-1], ideal.model == "anchored")
        if ideal.prizes[0] >= smallest - NOISE * pool:
            reason = say(
                "No nice table was found that pays every place {least} or more."
                " Round to a unit, or use a minimum cash of at most {offer}.",
                least=event.least,
                offer=offers.exactly(affordable[-1]),
            )
            return InputError(reason, "min_cash")
    reason = say(
        "This pool leaves no room for nice amounts. Round to a unit, such as {offer}.",
        offer=offers.exactly(min(1, 10.0 ** math.floor(math.log10(pool / paid) - 2))),
    )
    return InputError(reason, "rounding")
