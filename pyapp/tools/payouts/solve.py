"""From the fields to a table that can be paid, or to the curves that fit an existing one."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from pyapp.arrays import Floats
from pyapp.core.errors import InputError
from pyapp.core.inputs import Inputs
from pyapp.core.progress import Work
from pyapp.tools.payouts import fields
from pyapp.tools.payouts.design import suggestions
from pyapp.tools.payouts.design.event import Event, read_event
from pyapp.tools.payouts.design.ideal import Ideal, read_ideal
from pyapp.tools.payouts.design.notes import note_differences
from pyapp.tools.payouts.design.rounding import payable_prizes
from pyapp.tools.payouts.design.terms import unit_for
from pyapp.tools.payouts.design.tiers import Tiers
from pyapp.tools.payouts.fit import Fitted, fit_result, fit_table
from pyapp.tournament.prizes.bubble_save import largest_save, with_save
from pyapp.tournament.prizes.rounding import MOST_UNITS, in_steps, round_down
from pyapp.words import say

MOST_PAYERS = 1_000


@dataclass(frozen=True)
class Save:
    amount: float
    payers: int
    """How many of the top places pay for it."""


@dataclass(frozen=True)
class Design:
    event: Event
    ideal: Ideal
    unit: float | None
    """None for nice tiers."""
    prizes: Floats
    """The last is the bubble save, if there is one."""
    tiers: Tiers
    save: Save | None

    @property
    def paid(self) -> int:
        return len(self.prizes)

    @property
    def unrounded(self) -> Floats:
        """The ideal prizes, with any save taken out of them."""
        if self.save is None:
            return self.ideal.prizes
        prizes = np.append(self.ideal.prizes, self.save.amount)
        prizes[: self.save.payers] *= 1 - self.save.amount / prizes[: self.save.payers].sum()
        return prizes

    @property
    def distance(self) -> float:
        return math.sqrt(((self.prizes - self.unrounded) ** 2).sum())

    @property
    def tickets(self) -> int:
        return 0 if self.ideal.tickets is None else int(self.ideal.tickets.sum())


Solution = Design | Fitted


def solve(inputs: Inputs) -> Work[Solution, Solution]:
    if inputs.given(fields.FIT):
        return (yield from fit_table(inputs))
    event = read_event(inputs)
    ideal = yield from read_ideal(inputs, event)
    if ideal.ticket and round_down(ideal.ticket, event.cent) != ideal.ticket:
        raise InputError(say("That cannot be paid. Use whole cents."), fields.TICKET.name)
    payable = yield from payable_prizes(inputs, event, ideal)
    prizes, unit = payable.prizes, payable.unit
    save = _read_save(inputs, event, len(prizes))
    if save and ideal.ticket:
        raise InputError(say("A bubble save cannot be taken out of tickets."), fields.SAVE.name)
    if save:
        prizes = _saved(prizes, save, unit or unit_for("auto", save.amount / 2, save.amount))
    if ideal.tickets is None:
        note_differences(inputs, event, ideal, payable, prizes[: len(payable.prizes)])
    if inputs.applies(fields.PAID) and not inputs.given(fields.PAID):
        _echo_places_paid(inputs, ideal)
    return Design(event, ideal, unit, prizes, Tiers(prizes, ideal.tickets), save)


def result(solution: Solution) -> dict[str, Any]:
    if isinstance(solution, Fitted):
        return fit_result(solution)
    event, ideal = solution.event, solution.ideal
    return {
        "pool": event.pool,
        "bounty_pool": event.bounty_pool,
        "prizes": solution.prizes,
        "tickets": solution.tickets,
        "taken_in": event.takings and event.takings.taken_in,
        "kept": event.takings and event.takings.kept,
        "overlay": event.takings and event.overlay,
        "ideal": solution.unrounded,
        "distance": solution.distance,
        "beta": ideal.beta,
        "beta_max": ideal.beta_max,
        "alpha": ideal.alpha,
    }


def _echo_places_paid(inputs: Inputs, ideal: Ideal) -> None:
    rule = say("Standard") if ideal.model == "standard" else fields.PAID.default
    inputs.summaries[fields.PAID.name] = say(
        "{rule}: {paid:count} {paid:place|places}", rule=rule, paid=len(ideal.prizes)
    )


def _read_save(inputs: Inputs, event: Event, paid: int) -> Save | None:
    amount = inputs.optional(fields.SAVE)
    if not amount:
        return None
    if event.entrants is not None and paid >= event.entrants:
        raise InputError(say("Every entrant is already paid, so there is no bubble."), "save")
    if round_down(amount, event.cent) != amount:
        raise InputError(say("That cannot be paid. Use whole cents."), "save")
    if event.pool * in_steps(amount)[1] > MOST_UNITS:
        raise InputError(
            say("This pool is too large to count in cents. Use a whole amount."), "save"
        )
    payers, most = inputs[fields.SAVE_FROM], min(paid, MOST_PAYERS)
    if payers > most and inputs.given(fields.SAVE_FROM):
        offer = suggestions.at_most(most)
        reason = say("That many places cannot pay for the save. Use at most {offer}.", offer=offer)
        raise suggestions.refusal(reason, fields.SAVE_FROM.name)
    return Save(amount, min(payers, most))


def _saved(prizes: Floats, save: Save, unit: float) -> Floats:
    if (saved := with_save(prizes, save.amount, save.payers, unit)) is not None:
        return saved
    if most := largest_save(prizes, save.payers, unit):
        reason = say(
            "A save of {save} would pay some place more than the one above it."
            " Use at most {offer}.",
            save=save.amount,
            offer=suggestions.exactly(most),
        )
        raise suggestions.refusal(reason, fields.SAVE.name)
    if not prizes[-1]:
        reason = say("The last place paid wins nothing yet. Pay fewer places before adding a save.")
        raise InputError(reason, fields.SAVE.name)
    reason = say(
        "The top {payers:count} cannot pay for a save without falling below the next place."
        " Take it from more places, or round to a finer unit.",
        payers=save.payers,
    )
    raise InputError(reason, fields.SAVE_FROM.name)
