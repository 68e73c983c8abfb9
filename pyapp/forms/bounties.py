"""The fields of a knockout tournament."""

from typing import Any

import numpy as np

from pyapp.arrays import Floats
from pyapp.core.errors import InputError
from pyapp.core.fields import Field, When
from pyapp.core.inputs import Inputs
from pyapp.core.progress import Work
from pyapp.reading.lists.readers import StackList, read_stacks
from pyapp.reading.scalars import number, percentage
from pyapp.steps import Steps
from pyapp.tournament.bounties import Bounties
from pyapp.words import say

BountyFields = tuple[Field[Steps[StackList]], Field[float], Field[float]]


def bounty_fields(when: tuple[When, ...]) -> BountyFields:
    details = (*when, When("bounties", ("",), unless=True))
    heads = Field(
        "bounties",
        say("Bounties"),
        say("The whole amount on each head, in the order of the stacks, or one amount for all."),
        read_stacks,
        control="line",
        placeholder=say("None"),
        when=when,
        more=True,
    )
    paid = Field(
        "bounty_paid",
        say("Bounty paid at once"),
        say("The rest goes on the winner's own head. A progressive knockout pays 50%."),
        percentage(at_most=1),
        "100%",
        control="text",
        presets=[(say("Plain"), "100%"), (say("Progressive"), "50%")],
        when=details,
        more=True,
    )
    pool = Field(
        "bounty_pool",
        say("Bounties left to win"),
        say("On every head in the tournament. If empty, the other players have the mean bounty."),
        number(),
        when=details,
        more=True,
    )
    return heads, paid, pool


def read_bounties(
    inputs: Inputs, fields: BountyFields, listed: int, unlisted: int, seated: int = 0
) -> Work[Any, Bounties | None]:
    """One for each listed player. If only the first `seated` have one, the rest have their mean."""
    heads_field, paid_field, pool_field = fields
    if not inputs.given(heads_field):
        return None
    given = (yield from inputs.stream(heads_field)).values
    _check_count(given, listed, seated, heads_field.name)
    heads = np.append(given, np.full(listed - len(given), given.mean()))
    on_heads = float(heads.sum())
    pool = inputs.optional(pool_field)
    if pool is None:
        pool = on_heads + unlisted * float(given.mean())
    elif pool < on_heads * (1 - 1e-12):
        reason = say(
            "The listed players alone have {total:amount} on their heads. Use at least that, or "
            "leave this empty.",
            total=on_heads,
        )
        raise InputError(reason, pool_field.name)
    inputs.summaries[heads_field.name] = say(
        "{total:amount} on {players:count} heads", total=on_heads, players=listed
    )
    return Bounties(heads, inputs[paid_field], pool)


def _check_count(given: Floats, listed: int, seated: int, name: str) -> None:
    if len(given) not in (1, listed, seated):
        reason = say(
            "There are {players:count} stacks but {count:count} bounties. Give one for each stack, "
            "in the same order, or one amount for everyone.",
            players=seated or listed,
            count=len(given),
        )
        raise InputError(reason, name)
