"""The fields that describe a tournament: its prizes, and the players who are not listed."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from pyapp.arrays import Floats
from pyapp.core.errors import InputError
from pyapp.core.fields import Field, Scale, When, pasted
from pyapp.core.inputs import Inputs
from pyapp.core.limits import PLAYERS
from pyapp.core.notes import has_note
from pyapp.core.progress import Work
from pyapp.forms.bounties import MYSTERY, BountyFields, Shown, bounty_fields, read_bounties
from pyapp.forms.tickets import read_prizes_and_tickets, ticket_field, with_tickets
from pyapp.reading.lists.readers import PrizeList, StackList
from pyapp.reading.numbers.currency import Currency, currency_of
from pyapp.reading.scalars import count, number
from pyapp.steps import Steps
from pyapp.tournament.field import MOST_SPREAD, USUAL_SPREAD
from pyapp.tournament.icm import Tournament
from pyapp.view.blocks import Column, Notice, Table
from pyapp.words import say

GAMMA_SCALE = Scale(0, 0.99, 0.01)

LOBBY_ROUNDING = 0.01
"""How far a lobby's average may be from its total chips, as a share, before they contradict."""


@dataclass(frozen=True)
class TournamentFields:
    payouts: Field[Steps[PrizeList]]
    pool: Field[float]
    remaining: Field[int]
    average: Field[float]
    total_chips: Field[float]
    bounties: Field[Steps[StackList]]
    bounty_paid: Field[float]
    bounty_pool: Field[float]
    bounty_from: Field[int]
    ticket: Field[float]
    spread: Field[float]

    @property
    def knockout(self) -> BountyFields:
        return (self.bounties, self.bounty_paid, self.bounty_pool, self.bounty_from)

    @property
    def in_money(self) -> tuple[Field[Any], ...]:
        return (self.pool, self.payouts, self.ticket, self.bounties, self.bounty_pool)

    @property
    def all(self) -> tuple[Field[Any], ...]:
        field = (self.remaining, self.average, self.total_chips, self.spread)
        return (self.payouts, self.pool, self.ticket, *field, *self.knockout)


def tournament_fields(
    when: tuple[When, ...] = (), more: bool = False, optional: bool = False
) -> TournamentFields:
    """`more` puts the prizes under "More" too. With `optional`, the rest wait for prizes."""
    details = (*when, When("payouts", ("",), unless=True)) if optional else when
    return TournamentFields(
        Field(
            "payouts",
            say("Prizes"),
            say("From first place down, as amounts or percentages. You can paste a payout table."),
            read_prizes_and_tickets,
            control="list",
            placeholder=say("None: play for chips") if optional else "50% 30% 20%",
            when=when,
            more=more,
            chosen_for=(pasted("stacks"),) if optional else (),
        ),
        Field(
            "pool",
            say("Prize pool"),
            say("Turns prizes given as percentages into money."),
            number(above=0),
            when=details,
            chosen_for=("payouts",),
            more=True,
        ),
        Field(
            "remaining",
            say("Players left"),
            say("In the whole tournament, if there are more than those listed."),
            count(at_least=2, at_most=PLAYERS),
            control="count",
            when=details,
            chosen_for=("stacks", "payouts"),
            more=True,
        ),
        Field(
            "average",
            say("Average stack"),
            say("Of all the players left. Those not listed share the other chips."),
            number(above=0),
            when=details,
            chosen_for=("stacks", "payouts"),
            more=True,
        ),
        Field(
            "total_chips",
            say("Total chips"),
            say("All the chips in play. The stacks are checked against it."),
            number(above=0),
            when=details,
            more=True,
        ),
        *bounty_fields(when),
        ticket_field(details, more=True),
        Field(
            "spread",
            say("Spread of the other stacks"),
            say("How uneven the stacks not listed are. Real fields are near 0.7, and 0 is equal."),
            number(at_least=0, at_most=MOST_SPREAD),
            str(USUAL_SPREAD),
            when=(*details, When("remaining", ("",), unless=True)),
            more=True,
        ),
    )


def gamma_field(default: str = "", when: tuple[When, ...] = ()) -> Field[float]:
    return Field(
        "gamma",
        say("Risk aversion (gamma)"),
        say("0 is risk-neutral. The nearer to 1, the less an extra chip is worth."),
        number(at_least=0, below=1),
        default,
        placeholder=say("Best fit"),
        slider=GAMMA_SCALE,
        when=when,
    )


def read_tournament(
    inputs: Inputs,
    fields: TournamentFields,
    stacks: Floats,
    pot: float = 0,
    seated: int = 0,
    *,
    shown: Shown | None = None,
    names: Sequence[str] = (),
    lists_everyone: bool = False,
) -> Work[Any, Tournament]:
    """The tournament round all the listed `stacks`, with `pot` more chips in the middle.

    A tool that `lists_everyone` has no `remaining`. If only the first `seated` players are at the
    table, their bounties are enough. `shown` and `names` are as in `read_bounties`.
    """
    if len(stacks) < 2:
        raise InputError(say("Give at least two stacks, such as 5000 3000."), "stacks")
    if not stacks.any():
        raise InputError(say("Every stack is 0. Give at least one player some chips."), "stacks")
    structure = yield from inputs.stream(fields.payouts)
    prizes, in_percent = _in_money(inputs, fields, structure)
    if structure.other_stacks and not (lists_everyone or inputs.given(fields.remaining)):
        unlisted, stack, spread = _like(inputs, np.array(structure.other_stacks))
    else:
        unlisted, stack = _read_unlisted(inputs, fields, len(stacks), float(stacks.sum()) + pot)
        spread = inputs[fields.spread] if unlisted else 0
    players = len(stacks) + unlisted
    if len(prizes) > players:
        inputs.note(
            say(
                "With {players:count} players left, the prizes from {place:place} place down"
                " count as already paid, and were left out.",
                players=players,
                place=players + 1,
            )
        )
    in_doubt = bool(prizes[players:].any()) and not inputs.given(fields.remaining)
    shown = MYSTERY if has_note(inputs.notes, "mystery") else shown
    busted = int((stacks == 0).sum()) if not pot else 0
    bounties = yield from read_bounties(
        inputs,
        fields.knockout,
        len(stacks),
        unlisted,
        seated,
        shown,
        names,
        busted,
        structure.bounty_paid,
    )
    if bounties and in_percent:
        raise ask_for_pool(fields.pool)
    return Tournament(prizes[:players], unlisted, stack, in_doubt, bounties, in_percent, spread)


def ask_for_pool(pool: Field[float]) -> InputError:
    reason = say(
        "The prizes are percentages and the bounties are amounts. Give the prize pool, so that"
        " they can be added up."
    )
    return InputError(reason, pool.name)


def ask_players_left(tournament: Tournament, from_hand: bool) -> list[Notice]:
    """A hand history shows one table, which may not be the last."""
    if not (from_hand and tournament.may_have_more_players):
        return []
    question = say(
        "A hand history shows only one table, and more places are paid than it has seats."
        " How many players are left in the tournament?"
    )
    return [Notice(question, "warning", "remaining")]


def prize_table(prizes: Floats) -> Table:
    """The prizes as they were read."""
    columns = [
        Column(say("Place"), range(1, len(prizes) + 1), "place", say("Total")),
        Column(say("Prize"), prizes, "amount", float(prizes.sum())),
    ]
    return Table("prizes", say("The prizes still to be won"), columns, page_size=10)


def typed_currency(inputs: Inputs, *fields: Field[Any]) -> Currency | None:
    """That of the first of these fields to name one."""
    typed = (currency_of(inputs.texts[field.name]) for field in fields if inputs.given(field))
    return next(filter(None, typed), None)


def read_payouts(inputs: Inputs, fields: TournamentFields) -> Work[Any, tuple[Floats, bool]]:
    """The prizes, and whether they are still percentages."""
    return _in_money(inputs, fields, (yield from inputs.stream(fields.payouts)))


def _in_money(inputs: Inputs, fields: TournamentFields, prizes: PrizeList) -> tuple[Floats, bool]:
    inputs.summaries[fields.payouts.name] = prizes.summary
    if not (prizes.values.any() or prizes.tickets.any()):
        raise InputError(say("Every prize is 0. Give at least a first prize."), fields.payouts.name)
    pool = inputs.optional(fields.pool)
    if prizes.percent and (total := float(prizes.values.sum()) / 100) > 1.005:
        inputs.note(say("The prizes add up to {total:percent} of the pool.", total=total))
    is_bare = not (prizes.percent or prizes.currency or prizes.tickets.any())
    if pool is not None and is_bare and math.isclose(prizes.values.sum(), 100):
        inputs.note(say("The prizes have no % signs, but add up to 100, so they share the pool."))
        prizes = replace(prizes, percent=True)
    if pool is not None and not prizes.percent:
        inputs.note(say("The prize pool was ignored, as the prizes have no % signs."))
    if pool is not None and prizes.percent:
        prizes = replace(prizes, values=prizes.values * pool / 100, percent=False)
    return with_tickets(inputs, fields.ticket, prizes), prizes.percent


def _like(inputs: Inputs, stacks: Floats) -> tuple[int, float, float]:
    """How many of a structure's other players have chips, their mean stack, and their spread."""
    if not len(stacks := stacks[stacks > 0]):
        return 0, 0, 0
    inputs.note(
        say(
            "The structure's {count:count} other stacks count as the players not listed, with their"
            " average and their spread.",
            count=len(stacks),
        )
    )
    return (
        len(stacks),
        float(stacks.mean()),
        min(round(float(np.log(stacks).std()), 3), MOST_SPREAD),
    )


def _read_unlisted(
    inputs: Inputs, fields: TournamentFields, listed: int, chips: float
) -> tuple[int, float]:
    """How many players are not listed, and the stack of each."""
    remaining = inputs.optional(fields.remaining)
    if remaining is None:
        if inputs.given(fields.average):
            inputs.note(say("The average stack was ignored, as “Players left” is empty."))
        _check_total(inputs, inputs.optional(fields.total_chips), chips)
        return 0, 0
    if remaining < listed:
        reason = say(
            "{listed:count} players are listed, so at least that many are left. Count them all.",
            listed=listed,
        )
        raise InputError(reason, fields.remaining.name)
    total = _read_total(inputs, fields, remaining)
    if remaining == listed:
        _check_total(inputs, total, chips)
        return 0, 0
    if total is None:
        inputs.note(
            say(
                "With no average stack given, the players not listed were taken to average"
                " the same as those listed, {average}.",
                average=chips / listed,
            )
        )
        return remaining - listed, chips / listed
    if total <= chips * (1 + 1e-12):
        raise _too_few_chips(inputs, fields, remaining, chips)
    return remaining - listed, (total - chips) / (remaining - listed)


def _read_total(inputs: Inputs, fields: TournamentFields, remaining: int) -> float | None:
    average, total = inputs.optional(fields.average), inputs.optional(fields.total_chips)
    if average is None or total is None:
        return total if average is None else average * remaining
    if not math.isclose(average * remaining, total, rel_tol=LOBBY_ROUNDING):
        reason = say(
            "{remaining:count} players with an average of {average} hold {product} chips, not"
            " {total}. Correct one of these, or leave the average or the total empty.",
            remaining=remaining,
            average=average,
            product=average * remaining,
            total=total,
        )
        raise InputError(reason, fields.total_chips.name)
    inputs.note(say("The total chips were used in place of the average stack."))
    return total


def _check_total(inputs: Inputs, total: float | None, chips: float) -> None:
    if total is not None and not math.isclose(total, chips, rel_tol=1e-12):
        inputs.note(
            say(
                "The chips listed add up to {chips}, not {total}. Check for a typing slip or a"
                " missing player.",
                chips=chips,
                total=total,
            )
        )


def _too_few_chips(
    inputs: Inputs, fields: TournamentFields, remaining: int, chips: float
) -> InputError:
    by_total = inputs.given(fields.total_chips)
    reason = say(
        "The players listed already hold {chips} chips, which leaves none for the others."
        " Use more than {least}.",
        chips=chips,
        least=chips if by_total else chips / remaining,
    )
    return InputError(reason, (fields.total_chips if by_total else fields.average).name)
