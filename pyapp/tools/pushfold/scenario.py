"""The fields, read into a table, its stakes and its locks."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from pyapp.arrays import Floats
from pyapp.core.errors import InputError
from pyapp.core.fields import Field
from pyapp.core.inputs import Inputs
from pyapp.core.limits import PLAYERS
from pyapp.core.progress import Work
from pyapp.forms.tournament import read_tournament
from pyapp.games.pushfold.solver import Locks
from pyapp.games.pushfold.table import MOST_SEATS, Blinds, Table, seat_names
from pyapp.games.stakes import CHIPS, Icm, Stakes
from pyapp.reading.histories.hands import Hand
from pyapp.tools.pushfold import fields
from pyapp.tools.pushfold.history import dealt_in, posts_of, warnings_of
from pyapp.tools.pushfold.locks import locks_at
from pyapp.words import say

FEW_SEATS = 4
FEW_SEATS_ACCURACY = 1e-5
MANY_SEATS_ACCURACY = 1e-3


@dataclass(frozen=True)
class Scenario:
    table: Table
    names: Sequence[str]
    """The players' own, empty where none was given."""
    stakes: Stakes
    locks: Locks
    accuracy: float
    hand: Hand | None

    @property
    def for_prizes(self) -> bool:
        return self.stakes is not CHIPS

    @property
    def seats(self) -> tuple[str, ...]:
        return seat_names(self.table.seats)


def read_scenario(inputs: Inputs) -> Work[Any, Scenario]:
    listed = yield from inputs.stream(fields.STACKS)
    inputs.summaries[fields.STACKS.name] = listed.summary
    names, stacks, hand = listed.names, listed.values, listed.hand
    if hand:
        names = [seat.name for seat in dealt_in(hand)]
        stacks = np.array([seat.stack for seat in dealt_in(hand)], dtype=float)
        for warning in warnings_of(hand):
            inputs.note(warning)
    _check_seats(stacks)
    table = Table(stacks, _read_blinds(inputs, hand))
    _check_posting(inputs, table)
    stakes = yield from _read_stakes(inputs, stacks, hand)
    locks = locks_at(table, inputs.optional(fields.LOCK) or {})
    return Scenario(table, names, stakes, locks, _read_accuracy(inputs, table), hand)


def _check_seats(stacks: Floats) -> None:
    if len(stacks) < 2:
        raise InputError(say("Give at least two stacks, such as 10 10."), "stacks")
    if len(stacks) > MOST_SEATS:
        reason = say(
            "A table has at most {most:count} seats, but there are {count:count} stacks. "
            "Move those not dealt in to “Other stacks” (others).",
            most=MOST_SEATS,
            count=len(stacks),
        )
        raise InputError(reason, "stacks")
    if not stacks.all():
        reason = say(
            "Stack {place:count} is 0. Leave out players who have no chips.",
            place=int(stacks.argmin()) + 1,
        )
        raise InputError(reason, "stacks")


def _read_blinds(inputs: Inputs, hand: Hand | None) -> Blinds:
    shown = posts_of(hand) if hand else {}

    def amount(field: Field[float]) -> float:
        return inputs[field] if inputs.given(field) else shown.get(field.name, inputs[field])

    small, big = amount(fields.SMALL_BLIND), amount(fields.BIG_BLIND)
    has_small = inputs.given(fields.SMALL_BLIND) or fields.SMALL_BLIND.name in shown
    if small > big:
        reason = say(
            "The small blind, {small}, is larger than the big blind, {big}. Give both, "
            "in the same unit as the stacks.",
            small=small,
            big=big,
        )
        both_given = inputs.given(fields.SMALL_BLIND) and inputs.given(fields.BIG_BLIND)
        blames_small = both_given or (inputs.given(fields.BIG_BLIND) and not has_small)
        raise InputError(reason, "sb" if blames_small else "bb")
    if not inputs.given(fields.SMALL_BLIND) and inputs.given(fields.BIG_BLIND) and big != 2 * small:
        inputs.note(
            say("No small blind was given, so it is {small}, against {big}.", small=small, big=big)
        )
    return Blinds(small, big, amount(fields.ANTE), amount(fields.BIG_BLIND_ANTE))


def _check_posting(inputs: Inputs, table: Table) -> None:
    seats = seat_names(table.seats)
    if len(table.all_in) > 1:
        reason = say(
            "Posting leaves {seats} with no chips, and the model allows only one such player. "
            "Check that the stacks and the blinds are in the same unit.",
            seats=[seats[seat] for seat in table.all_in],
        )
        raise InputError(reason, "stacks")
    for short in table.all_in:
        inputs.note(
            say(
                "{seat} is all-in from posting, can win only what they matched, and counts as "
                "the one caller of any push.",
                seat=seats[short],
            )
        )
        for blind in set(table.last_in) - {short}:
            inputs.note(
                say(
                    "{blind} already covers {seat}, and shows down against them if nobody pushes.",
                    blind=seats[blind],
                    seat=seats[short],
                )
            )


def _read_stakes(inputs: Inputs, stacks: Floats, hand: Hand | None) -> Work[Any, Stakes]:
    if not inputs.given(fields.TOURNAMENT.payouts):
        return CHIPS
    others = np.array([seat.stack for seat in hand.others] if hand else [], dtype=float)
    if inputs.given(fields.OTHERS):
        listed = yield from inputs.stream(fields.OTHERS)
        inputs.summaries[fields.OTHERS.name] = listed.summary
        if len(others):
            inputs.note(say("The history's players who were not dealt in count as other stacks."))
        others = np.append(others, listed.values)
    if len(stacks) + len(others) > PLAYERS:
        reason = say("With the table, this passes the limit of {most:count} players.", most=PLAYERS)
        raise InputError(reason, fields.OTHERS.name)
    tournament = yield from read_tournament(inputs, fields.TOURNAMENT, np.append(stacks, others))
    return Icm(stacks, tournament, others)


def _read_accuracy(inputs: Inputs, table: Table) -> float:
    usual = FEW_SEATS_ACCURACY if table.seats <= FEW_SEATS else MANY_SEATS_ACCURACY
    return inputs.optional(fields.ACCURACY) or usual
