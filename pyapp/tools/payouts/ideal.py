"""The unrounded curve that was asked for, or a refusal with the nearest request that works."""

import math
from dataclasses import dataclass
from typing import Any

from pyapp.arrays import Floats
from pyapp.core.errors import InputError
from pyapp.core.fields import Scale
from pyapp.core.inputs import Inputs, Mark
from pyapp.core.progress import Work, stage
from pyapp.tools.payouts import fields, offers
from pyapp.tools.payouts.event import Event
from pyapp.tournament.prizes import curves
from pyapp.words import Message, say


@dataclass(frozen=True)
class Ideal:
    model: str
    prizes: Floats
    beta_max: float | None
    beta: float | None = None
    alpha: float | None = None


def read_ideal(inputs: Inputs, event: Event) -> Work[Any, Ideal]:
    model = inputs[fields.MODEL]
    beta_max = curves.steepest_beta(event.pool, event.paid, event.least)
    if model == "geometric":
        beta = _read_beta(inputs, event, beta_max)
        return Ideal(model, curves.geometric(event.pool, event.paid, beta), beta_max, beta=beta)
    anchored = model == "anchored"
    first = _read_first(inputs, event, anchored)
    steps = curves.power_curve(event.pool, event.paid, first, event.least, anchored)
    curve = yield from stage(say("Shaping the curve"), steps)
    return Ideal(model, curve.prizes, beta_max, alpha=curve.alpha)


def check_min_cash(event: Event, first: float | None = None) -> None:
    """With a `first` prize that could be paid, the offer leaves room for it."""
    pool, paid = event.pool, event.paid
    if curves.can_pay(pool, paid, event.least):
        return
    limit = pool / paid
    if first is not None and limit < first < pool:
        limit = (pool - first) / (paid - 1)
    reason = say(
        "A pool of {pool} cannot pay {least} to {paid:count} {paid:place|places}."
        " Pay fewer places, or use a minimum cash of at most {offer}.",
        pool=pool,
        least=event.least,
        paid=paid,
        offer=offers.at_most(limit) if paid != 2 else offers.exactly(limit),
    )
    raise InputError(reason, "min_cash")


def _read_beta(inputs: Inputs, event: Event, beta_max: float | None) -> float:
    if beta_max is not None:
        inputs.marks[fields.BETA.name] = Mark(
            beta_max, steepest_label(beta_max), beta_scale(beta_max)
        )
    if inputs.given(fields.BETA):
        return inputs[fields.BETA]
    check_min_cash(event)
    if event.paid == 1:
        return 1
    if beta_max is None:
        raise _no_min_cash(event)
    return beta_max


def steepest_label(beta_max: float) -> Message:
    return say("Steepest: {beta}", beta=offers.beta_text(beta_max))


def beta_scale(beta_max: float) -> Scale:
    """The slider runs about twice as far as `beta_max`, which is very near 1 in a large field."""
    reach = max(2 * (beta_max - 1), 1e-7)
    power = math.ceil(math.log10(reach))
    span = next(span for part in (0.2, 0.5, 1) if (span := part * 10.0**power) >= reach * 0.999)
    return Scale(1, round(1 + span, 12), 10.0 ** (power - 3))


def _read_first(inputs: Inputs, event: Event, anchored: bool) -> float:
    pool, paid, least = event.pool, event.paid, event.least
    first = inputs[fields.FIRST].of(pool) if inputs.given(fields.FIRST) else None
    check_min_cash(event, first)
    if not least and paid > 1:
        if anchored:
            raise _no_min_cash(event)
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
    _check_first(event, first, anchored)
    return first


def _check_first(event: Event, first: float, anchored: bool) -> None:
    smallest, largest = curves.first_prize_range(event.pool, event.paid, event.least, anchored)
    noise = curves.NOISE * event.pool
    if smallest - noise <= first <= largest + noise:
        return
    if largest - smallest <= noise:
        reason = say(
            "This pool and these places leave only one possible first prize. Use {offer}.",
            offer=offers.exactly(largest),
        )
    elif first > largest:
        reason = say(
            "A first prize of {first} leaves too little of the pool of {pool} for the other places."
            " Use at most {offer}.",
            first=first,
            pool=event.pool,
            offer=offers.at_most(largest, smallest),
        )
    else:
        reason = say(
            "With a first prize of {first}, the prizes cannot add up to the pool of {pool}."
            " Use at least {offer}.",
            first=first,
            pool=event.pool,
            offer=offers.at_least(smallest, largest),
        )
    raise InputError(reason, "first")


def _no_min_cash(event: Event) -> InputError:
    reason = say(
        "This curve is drawn down to the minimum cash. Give one above 0, such as {offer}.",
        offer=offers.exactly(float(f"{event.pool / event.paid / 4:.1g}")),
    )
    return InputError(reason, "min_cash")
