"""The fields of a knockout tournament."""

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from pyapp.arrays import Floats
from pyapp.core.errors import InputError
from pyapp.core.fields import Field, When
from pyapp.core.inputs import Inputs
from pyapp.core.limits import PLAYERS
from pyapp.core.progress import Work
from pyapp.reading.lists.readers import StackList, read_stacks
from pyapp.reading.lists.writing import number_text, stacks_text
from pyapp.reading.scalars import count, number, percentage
from pyapp.reading.text import quoted
from pyapp.steps import Steps
from pyapp.tournament.bounties import Bounties
from pyapp.words import Message, say
from pyapp.words.cells import percent_text

if TYPE_CHECKING:
    from pyapp.poker.hand import Player
    from pyapp.reading.histories.record import Record

BountyFields = tuple[Field[Steps[StackList]], Field[float], Field[float], Field[int]]


class Shown(NamedTuple):
    """The bounties in a hand history."""

    heads: Floats | None
    """None if the site leaves the amounts out."""
    paid: float
    is_mystery: bool = False


MYSTERY = Shown(None, 1, is_mystery=True)


def bounty_fields(when: tuple[When, ...]) -> BountyFields:
    heads = Field(
        "bounties",
        say("Bounties"),
        say("The whole amount on each head, by name, in the stacks' order, or one for all."),
        read_stacks,
        control="line",
        placeholder=say("None"),
        when=when,
        more=True,
        chosen_for=("stacks",),
    )
    paid = Field(
        "bounty_paid",
        say("Bounty paid at once"),
        say("The rest goes on the winner's own head. A progressive knockout pays 50%."),
        percentage(at_most=1),
        "100%",
        control="text",
        presets=[(say("Plain"), "100%"), (say("Progressive"), "50%")],
        when=when,
        more=True,
    )
    pool = Field(
        "bounty_pool",
        say("Bounties left to win"),
        say("On every head in the tournament. If empty, the other players have the mean bounty."),
        number(),
        when=when,
        more=True,
    )
    start = Field(
        "bounty_from",
        say("Mystery bounties from"),
        say("How many players are left when knockouts start to pay. Give the bounties left too."),
        count(at_least=2, at_most=PLAYERS),
        control="count",
        placeholder=say("Not a mystery"),
        when=when,
        more=True,
        chosen_for=("stacks",),
    )
    return heads, paid, pool, start


def shown_bounties(record: "Record | None", players: "Sequence[Player]" = ()) -> Shown | None:
    """What a history of a knockout says of these players, by default those in its seats."""
    if record and record.knockout == "mystery":
        return MYSTERY
    if record is None or record.bounty_paid is None:
        return None
    heads = [player.bounty or 0 for player in players or record.seats]
    return Shown(
        None if record.bounties_missing else np.array(heads, np.float64), record.bounty_paid
    )


def bounty_texts(record: "Record", players: "Sequence[Player]" = ()) -> dict[str, str]:
    """The fields that a pasted hand fills, or clears if it is not from a knockout."""
    shown = shown_bounties(record, players)
    if shown and shown.is_mystery:
        return {"bounties": "", "bounty_paid": ""}
    heads = [] if shown is None or shown.heads is None else shown.heads.tolist()
    return {
        "bounties": "; ".join(map(number_text, heads)),
        "bounty_paid": percent_text(shown.paid) if shown else "",
        "bounty_pool": "",
        "bounty_from": "",
    }


def lacking(shown: Shown | None) -> str:
    """For the focus key `bounties`: what to ask for, once a history has become field texts."""
    if shown is None or shown.heads is not None:
        return ""
    return "mystery" if shown.is_mystery else "missing"


def read_bounties(
    inputs: Inputs,
    fields: BountyFields,
    listed: int,
    unlisted: int,
    seated: int = 0,
    shown: Shown | None = None,
    names: Sequence[str] = (),
    busted: int = 0,
    usually_paid: float | None = None,
) -> Work[Any, Bounties | None]:
    """One for each listed player. If only the first `seated` have one, the rest have their mean.

    Those `shown` in a history count if none are typed. Named ones are matched to `names`, and if
    only some players are named, the others have none. `busted` of the listed have no chips.
    `usually_paid` is the share that a structure file gives.
    """
    heads_field, paid_field, pool_field, _ = fields
    if mystery := read_mystery(inputs, fields):
        return Bounties.mystery(*mystery, listed, listed + unlisted - busted)
    if inputs.given(heads_field):
        typed = yield from inputs.stream(heads_field)
        given, is_whole = typed.values, len(typed.values) in (listed, seated)
        usual = float(given.mean())
        can_match = all(names) and len(set(names)) == len(names) >= len(given)
        if all(typed.names) and (can_match or not is_whole):
            usual *= is_whole
            given = _by_name(typed, names, heads_field.name, usual)
        else:
            _check_count(given, listed, seated, heads_field.name)
    elif shown and shown.heads is not None:
        given, usual = shown.heads, float(shown.heads.mean())
        inputs.note(say("The bounties are those in the hand history."))
    else:
        if shown:
            inputs.note(ask_for_mystery() if shown.is_mystery else ask_for_bounties())
        inputs.ignore(paid_field)
        inputs.ignore(pool_field)
        return None
    stated = usually_paid if shown is None else shown.paid
    paid = inputs[paid_field] if stated is None or inputs.given(paid_field) else stated
    heads = np.append(given, np.full(listed - len(given), usual))
    on_heads = float(heads.sum())
    pool = inputs.optional(pool_field)
    if pool is None:
        pool = on_heads + unlisted * usual
    elif pool < on_heads * (1 - 1e-12):
        reason = say(
            "The listed players alone have {total:amount} on their heads. Use at least that, or "
            "leave this empty.",
            total=on_heads,
        )
        raise InputError(reason, pool_field.name)
    inputs.summaries[heads_field.name] = say(
        "{total:amount} on {players:count} {players:head|heads}",
        total=on_heads,
        players=np.count_nonzero(heads),
    )
    return Bounties(heads, paid, pool) if pool else None


def read_mystery(inputs: Inputs, fields: BountyFields) -> tuple[float, int] | None:
    """The pool of mystery bounties, and how many players are left when they start."""
    heads, paid, pool, start = fields
    if not inputs.given(start):
        return None
    if not inputs.optional(pool):
        reason = say("Mystery bounties need the total of those still to be drawn.")
        raise InputError(reason, pool.name)
    inputs.ignore(heads)
    inputs.ignore(paid)
    return inputs[pool], inputs[start]


def texts_of(bounties: Bounties) -> dict[str, str]:
    """The fields that give these bounties."""
    pool = {"bounty_pool": number_text(round(bounties.pool, 9))}
    if bounties.mystery_from:
        return pool | {"bounties": "", "bounty_paid": "", "bounty_from": str(bounties.mystery_from)}
    heads = stacks_text(bounties.heads.tolist())
    return pool | {"bounties": heads, "bounty_paid": percent_text(bounties.paid)}


def ask_for_mystery() -> Message:
    return say(
        "This tournament has mystery bounties. Give how many players are left when they start, and"
        " the bounties left to win, or they count for nothing."
    )


def ask_for_bounties() -> Message:
    return say(
        "This hand is from a knockout, but its history gives no bounties. Enter them, or they count"
        " for nothing."
    )


def _by_name(typed: StackList, names: Sequence[str], field: str, usual: float) -> Floats:
    """Each player's bounty, or `usual` for one who is not named."""
    players, heads = [name.casefold() for name in names], np.full(len(names), usual)
    seats, players_called = {name: seat for seat, name in enumerate(players)}, Counter(players)
    bounties_called = Counter(map(str.casefold, typed.names))
    for name, bounty in zip(typed.names, typed.values.tolist(), strict=True):
        key = name.casefold()
        if not players_called[key]:
            reason = say(
                "Nobody in the stacks is called “{name}”. Name the bounties as in the stacks, or"
                " give amounts alone.",
                name=quoted(name),
            )
            raise InputError(reason, field)
        if max(players_called[key], bounties_called[key]) > 1:
            reason = say("“{name}” is there twice. Give each player one name.", name=quoted(name))
            raise InputError(reason, field)
        heads[seats[key]] = bounty
    return heads


def _check_count(given: Floats, listed: int, seated: int, name: str) -> None:
    if len(given) not in (1, listed, seated):
        reason = say(
            "There are {players:count} stacks but {count:count} bounties. Give one for each stack, "
            "in the same order, or one amount for everyone.",
            players=seated or listed,
            count=len(given),
        )
        raise InputError(reason, name)
