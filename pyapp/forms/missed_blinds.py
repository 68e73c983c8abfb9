"""Blinds that a newcomer or a returning player posts, beside the usual two."""

from collections.abc import Sequence
from typing import Literal

from pyapp.core.errors import InputError
from pyapp.core.fields import Field, Notes
from pyapp.core.inputs import Inputs
from pyapp.poker.table import MOST_SEATS, Post, seat_names
from pyapp.reading.histories.record import Record
from pyapp.reading.lists.writing import number_text
from pyapp.reading.notation.spots import position_named
from pyapp.reading.scalars import number
from pyapp.reading.text import pattern, quoted
from pyapp.words import say

Missed = tuple[str, Literal["blind", "dead"], float]
"""A position, whether the chips count toward a call, and how many."""


def _read_missed(text: str, notes: Notes) -> list[Missed]:
    posts: list[Missed] = []
    for part in filter(str.strip, pattern(r";|,\s").split(text)):
        found = pattern(r"(?i)\s*(\S+)\s+(dead\s+)?(\S+)\s*").fullmatch(part)
        if not found or len(posts) == 2 * MOST_SEATS:
            reason = say(
                "“{text}” is not a seat and its post. Write them as in CO 100; CO dead 50.",
                text=quoted(part.strip()),
            )
            raise InputError(reason)
        posts.append((found[1], "dead" if found[2] else "blind", number(above=0)(found[3], notes)))
    return posts


MISSED = Field(
    "missed",
    say("Missed blinds"),
    say(
        "Posted beside the usual two, as in CO 100; CO dead 50. Dead chips do not count to a call."
    ),
    _read_missed,
    control="line",
    more=True,
    chosen_for=("stacks",),
)


def read_missed(inputs: Inputs, shown: str, seats: int, big_blind: float) -> tuple[Post, ...]:
    """`shown` is a hand history's text for the field."""
    positions, posts = seat_names(seats), []
    for name, kind, amount in inputs.optional(MISSED) or _read_missed(shown, []):
        if (position := position_named(name, seats)) not in positions:
            reason = say(
                "“{text}” is not at this table. Use one of: {seats}.",
                text=quoted(name),
                seats=positions,
            )
            raise InputError(reason, MISSED.name)
        if kind == "blind" and amount > big_blind:
            raise InputError(say("A missed blind is at most the big blind."), MISSED.name)
        posts.append(Post(positions.index(position), kind, amount))
    return tuple(posts)


def missed_text(record: Record) -> str:
    if not (record.hand and record.blinds):
        return ""
    table = record.hand.table
    posts: Sequence[Post] = [it for it in table.extra_posts if it.amount and it.kind != "straddle"]
    # A lone ante comes first, and the form has it as the big blind's.
    ante = record.blinds.big_blind_ante - table.blinds.big_blind_ante
    while posts and ante > posts[0].amount / 2:
        ante, posts = ante - posts[0].amount, posts[1:]
    return "; ".join(
        f"{table.positions[seat]} {'dead ' * (kind == 'dead')}{number_text(amount)}"
        for seat, kind, amount in posts
    )
