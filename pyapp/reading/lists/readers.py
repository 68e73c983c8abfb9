"""The readers of stack and prize lists, in any of the forms that people have them."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Literal, TypeVar

import numpy as np

from pyapp.arrays import Floats, Indexes
from pyapp.core.errors import InputError, Repair
from pyapp.core.fields import Notes, Reader
from pyapp.core.notes import code_of
from pyapp.reading.histories.formats import HEAD, is_history
from pyapp.reading.histories.record import Record
from pyapp.reading.lists.classify import classify
from pyapp.reading.lists.habits import join_parted, read_lines, settle_doubts
from pyapp.reading.lists.layout import headings_of, lay_out
from pyapp.reading.lists.rows import SAMPLE, AmbiguityError, Entries
from pyapp.reading.lists.tables import read_table
from pyapp.reading.lists.values import evaluate, settle_parts
from pyapp.reading.lists.vocabulary import Kind
from pyapp.reading.lists.writing import number_text, prizes_text, stacks_text
from pyapp.reading.numbers.currency import Currency, currency_of
from pyapp.reading.scalars import Bounds
from pyapp.reading.structures.holdem_resources import Structure, read_structure
from pyapp.reading.structures.summary_signs import is_summary
from pyapp.reading.text import pattern, quoted, refusal, tidy
from pyapp.steps import Steps, finish, within
from pyapp.words import Message, paragraph, say

Source = Literal["list", "table", "hand", "summary", "structure"]
Document = Literal["history", "summary", "structure"]


@dataclass(frozen=True, eq=False)
class StackList:
    names: list[str]
    """One for each stack, empty where none was given."""
    values: Floats
    summary: Message
    source: Source = "list"
    record: Record | None = None

    def as_text(self) -> str:
        return stacks_text(self.values.tolist(), self.names)


@dataclass(frozen=True, eq=False)
class PrizeList:
    values: Floats
    """The cash from first place down, which rises only where the tickets end. `50%` is 50."""
    tickets: Indexes
    """How many tickets each place wins besides."""
    percent: bool
    summary: Message
    source: Source = "list"
    total_chips: float | None = None
    currency: Currency | None = None
    bounty_paid: float | None = None
    """The share of a bounty that a structure file pays at once."""
    other_stacks: tuple[float, ...] = ()
    """Those at the other tables, by a structure file."""

    def valued(self, ticket: float) -> Floats:
        """The whole prizes, with each ticket worth this much."""
        values = self.values + ticket * self.tickets
        for place in np.flatnonzero(values[1:] > values[:-1])[:1].tolist():
            raise InputError(_rise(place, *map(number_text, values[place : place + 2])))
        return values

    def as_text(self) -> str:
        return prizes_text(self.values.tolist(), self.percent, self.tickets.tolist(), self.currency)


Found = TypeVar("Found", StackList, PrizeList)


def read_stacks(text: str, notes: Notes) -> Steps[StackList]:
    """One or more stacks, none negative. How many are needed is for the tool to say.

    >>> stacks = finish(read_stacks("Alice: 1,500\\nBob 2.5k", []))
    >>> stacks.names, stacks.values.tolist()
    (['Alice', 'Bob'], [1500.0, 2500.0])
    """
    text = tidy(text)
    document = document_of(text)
    if document == "history":
        return (yield from _hand_stacks(text, notes))
    if document == "structure" and '"prizes"' not in text:
        raise InputError(say("Stacks cannot be read from JSON. Give them as a list or a table."))
    if document:
        raise InputError(say("This text holds prizes, not stacks. Put it in the prizes' field."))

    def read(notes: Notes, choice: int | None) -> Steps[StackList]:
        entries = yield from within(0, 0.8, _entries(text, "stacks", notes, choice))
        found = yield from within(0.8, 1, evaluate(entries, "stacks", notes))
        names = [entries.rows[index].name for index in found.sources.tolist()]
        count = say("{n:count} {n:player|players}", n=len(names))
        return StackList(names, found.values, *_origin(count, entries))

    return (yield from _offering_readings(read, text, notes))


def read_prizes(text: str, notes: Notes, *, tickets: bool = False) -> Steps[PrizeList]:
    """A prize may be a ticket only for a caller that will value it.

    >>> finish(read_prizes("1st: $500\\n2nd-3rd: $250", [])).values.tolist()
    [500.0, 250.0, 250.0]
    """
    text = tidy(text)
    document = document_of(text)
    if document == "history":
        reason = say("A hand history holds stacks, not prizes. Put it in the stacks' field.")
        raise InputError(reason)

    def read(notes: Notes, choice: int | None) -> Steps[PrizeList]:
        entries = yield from within(0, 0.8, _entries(text, "prizes", notes, choice))
        return (yield from within(0.8, 1, _prizes(entries, notes, tickets)))

    if not document:
        return (yield from _offering_readings(read, text, notes))
    from pyapp.reading.structures.summary_prizes import read_summary

    entries, total_chips, paid, others = (
        read_structure(text, notes)
        if document == "structure"
        else Structure((yield from within(0, 0.8, read_summary(text, notes))))
    )
    found = yield from within(0.8, 1, _prizes(entries, notes, tickets))
    summary = say("{count} from a tournament summary", count=found.summary)
    if document == "structure":
        summary = say("{count} from a HoldemResources structure", count=found.summary)
    return replace(
        found,
        summary=summary,
        source=document,
        total_chips=total_chips,
        bounty_paid=paid,
        other_stacks=others,
    )


def numbers(*, above: float | None = None) -> Reader[list[float]]:
    """A reader of a few plain numbers, such as a bet size for each round."""

    def read(text: str, notes: Notes) -> list[float]:
        entries = finish(_entries(tidy(text), "stacks", notes, None))
        found = finish(evaluate(entries, "stacks", notes))
        if found.percent or any(row.name for row in entries.rows):
            raise InputError(
                say("“{text}” is not a list of amounts. Write it like 10, 20.", text=quoted(text))
            )
        least = int(found.values.argmin())
        Bounds(above=above).check(entries.rows[found.sources[least]].amount, found.values[least])
        return [float(value) for value in found.values]

    return read


def has_column(text: str, kind: Kind) -> bool:
    """Whether the text is a table with a column headed as stacks, or as prizes."""
    return kind in headings_of(tidy(text[:HEAD]))


def document_of(text: str) -> Document | None:
    """The kind of file that a program wrote, or None for a list or a table."""
    head = text[:HEAD]
    if is_history(head) or is_summary(head):
        # A table's names may look like anything.
        if headings_of(head) & {"stacks", "prizes"}:
            return None
        return "history" if is_history(head) else "summary"
    return "structure" if pattern(r'\s*+\[?\s*+\{\s*+"').match(head) else None


def _entries(text: str, kind: Kind, notes: Notes, choice: int | None) -> Steps[Entries]:
    rows, delimiter = yield from within(0, 0.3, lay_out(text, kind, notes))
    if delimiter:
        heading = yield from within(0.3, 0.7, read_table(rows, delimiter, kind, notes, choice))
    else:
        heading = None
        yield from within(0.3, 0.7, read_lines(rows, kind, notes))
    entries = yield from within(0.7, 0.8, classify(rows, heading, kind, notes))
    if not heading:
        join_parted(entries.rows, choice)
    if not delimiter:
        yield from within(0.8, 0.9, settle_doubts(entries.rows, kind, notes, choice))
    yield from within(0.9, 1, settle_parts(entries.rows, kind, notes))
    return entries


def _offering_readings(
    read: Callable[[Notes, int | None], Steps[Found]], text: str, notes: Notes
) -> Steps[Found]:
    """A refusal for ambiguity offers each reading as a clean list, if the text is short."""
    try:
        return (yield from read(notes, None))
    except AmbiguityError as error:
        repairs = []
        for choice, label in enumerate(error.readings if len(text) < 10 * HEAD else ()):
            with suppress(InputError):
                found = yield from within(1, 1, read([], choice))
                repairs.append(Repair(label, found.as_text()))
        raise InputError(error.reason, line=error.line, repairs=repairs) from None


def _prizes(entries: Entries, notes: Notes, takes_tickets: bool) -> Steps[PrizeList]:
    found = yield from evaluate(entries, "prizes", notes)
    rows = entries.rows
    tickets = np.array([row.tickets for row in rows], dtype=np.intp)
    if tickets.any() and not takes_tickets:
        reason = say("A ticket cannot be valued here. Write what it is worth.")
        raise refusal(reason, next(row.line for row in rows if row.tickets))
    tickets = tickets[found.sources]
    for place in np.flatnonzero((np.diff(found.values) > 0) & (np.diff(tickets) >= 0))[:1].tolist():
        better, worse = (rows[index] for index in found.sources[place : place + 2])
        # A refusal shows no notes, and how the commas were read may be its whole cause.
        hints = [note for note in notes if code_of(note) == "commas separate"]
        reason = _rise(place, better.amount, worse.amount)
        raise refusal(paragraph(reason, *hints), worse.line)
    count = say("{n:count} {n:prize|prizes}", n=len(found.values))
    headed = pattern(r"[$€£¥円]").sub(r"\g<0>1\g<0>", entries.heading or "")
    currency = currency_of(";".join([*(row.amount for row in rows[:SAMPLE]), headed]))
    return PrizeList(found.values, tickets, found.percent, *_origin(count, entries), None, currency)


def _rise(index: int, less: str, more: str) -> Message:
    return say(
        "{worse:place} ({more}) pays more than {better:place} ({less}). "
        "List the prizes from first place down.",
        worse=index + 2,
        more=quoted(more),
        better=index + 1,
        less=quoted(less),
    )


def _origin(count: Message, entries: Entries) -> tuple[Message, Source]:
    if entries.heading:
        heading = quoted(entries.heading)
        return say("{count} from the column “{heading}”", count=count, heading=heading), "table"
    if entries.heading is None:
        return count, "list"
    return say("{count} from a table", count=count), "table"


def _hand_stacks(text: str, notes: Notes) -> Steps[StackList]:
    from pyapp.reading.histories.reader import read_latest

    hand = yield from read_latest(text, notes)
    count = say("{n:count} {n:player|players}", n=len(hand.seats))
    if hand.site[:1] in ("8", "I", "i"):
        summary = say("{count} from an {site} hand", count=count, site=hand.site)
    elif hand.site:
        summary = say("{count} from a {site} hand", count=count, site=hand.site)
    else:
        summary = say("{count} from a hand history", count=count)
    stacks = np.array([seat.stack for seat in hand.seats], dtype=np.float64)
    return StackList([seat.name for seat in hand.seats], stacks, summary, "hand", hand)
