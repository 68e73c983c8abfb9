"""The readers of stack and prize lists, in any of the forms that people have them."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import count
from typing import Literal, TypeVar

import numpy as np

from pyapp.arrays import Floats, Indexes
from pyapp.core.errors import InputError
from pyapp.core.fields import Notes, Reader
from pyapp.core.notes import code_of
from pyapp.reading.histories.formats import HEAD, is_history
from pyapp.reading.histories.record import Record
from pyapp.reading.lists.classify import classify
from pyapp.reading.lists.grammar import find_parts
from pyapp.reading.lists.habits import rank_pattern, settle_doubts
from pyapp.reading.lists.layout import headings_of, lay_out
from pyapp.reading.lists.rows import SAMPLE, Entries, Reading, Row, mapped
from pyapp.reading.lists.tables import read_table
from pyapp.reading.lists.values import evaluate, settle_parts, settle_prize_names
from pyapp.reading.lists.vocabulary import Kind
from pyapp.reading.lists.writing import number_text, prizes_text, stacks_text
from pyapp.reading.numbers.currency import Currency, currency_of
from pyapp.reading.scalars import Bounds
from pyapp.reading.structures.holdem_resources import Structure, read_structure
from pyapp.reading.structures.summary_signs import is_summary
from pyapp.reading.text import pattern, quoted, refusal, tidy
from pyapp.steps import Steps, finish, relayed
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
    currency: Currency | None
    summary: Message
    source: Source = "list"
    total_chips: float | None = None
    bounty_paid: float | None = None
    """The share of a bounty that a structure file pays at once."""
    other_stacks: tuple[float, ...] = ()
    """Those at the other tables, by a structure file."""

    def valued(self, ticket: float) -> Floats:
        """The whole prizes, with each ticket worth this much."""
        values = self.values + ticket * self.tickets
        for place in np.flatnonzero(values[1:] > values[:-1])[:1].tolist():
            raise InputError(_rise(place, *map(number_text, values[place : place + 2].round(2))))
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

    def read(reading: Reading) -> Steps[StackList]:
        entries = yield from _entries(text, reading)
        values, rows, _ = yield from evaluate(entries, reading)
        players = say("{n:count} {n:player|players}", n=len(rows))
        return StackList([row.name for row in rows], values, *_origin(players, entries, None))

    return (yield from _run(read, Reading("stacks", notes), text))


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

    def read(reading: Reading) -> Steps[PrizeList]:
        if document == "summary":
            from pyapp.reading.structures.summary_prizes import read_summary

            found = Structure((yield from read_summary(text, notes)))
        elif document:
            found = read_structure(text, notes)
        else:
            found = Structure((yield from _entries(text, reading)))
        values, rows, percent = yield from evaluate(entries := found.prizes, reading)
        won = _checked_tickets(values, rows, reading.notes, allowed=tickets)
        headed = pattern(r"[$€£¥円]").sub(r"\g<0>1\g<0>", entries.heading or "")
        currency = currency_of(";".join([*(row.amount for row in entries.rows[:SAMPLE]), headed]))
        prizes = say("{n:count} {n:prize|prizes}", n=len(rows))
        summary, source = _origin(prizes, entries, document)
        return PrizeList(values, won, percent, currency, summary, source, *found[1:])

    return (yield from _run(read, Reading("prizes", notes), text))


def numbers(*, above: float | None = None) -> Reader[list[float]]:
    """A reader of a few plain numbers, such as a bet size for each round."""

    def read(text: str, notes: Notes) -> list[float]:
        entries = finish(_entries(tidy(text), reading := Reading("stacks", notes)))
        values, rows, percent = finish(evaluate(entries, reading))
        if percent or any(row.name for row in rows):
            raise InputError(
                say("“{text}” is not a list of amounts. Write it like 10, 20.", text=quoted(text))
            )
        Bounds(above=above).check(rows[values.argmin()].amount, values.min())
        return [float(value) for value in values]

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


def _run(read: Callable[[Reading], Steps[Found]], reading: Reading, text: str) -> Steps[Found]:
    """A refusal for ambiguity offers each reading as a clean list, if the text is short."""
    # The passes over a list are many and short, so their steps are simply counted.
    done = (1 - 0.5 ** (step / (1 + len(text) / 3000)) for step in count())
    try:
        return (yield from relayed(read(reading), lambda _: next(done)))
    except InputError as error:
        choices, error.repairs = error.repairs if len(text) < 10 * HEAD else (), []
        for choice, repair in enumerate(choices):
            with suppress(InputError):
                found = yield from relayed(read(Reading(reading.kind, [], choice)), lambda _: 1)
                error.repairs.append(replace(repair, text=found.as_text()))
        raise


def _entries(text: str, reading: Reading) -> Steps[Entries]:
    rows, delimiter = yield from lay_out(text, reading)
    heading = (yield from read_table(rows, delimiter, reading)) if delimiter else None
    if not delimiter:
        yield from mapped(partial(find_parts, reading.kind, rank_pattern(rows, reading)), rows)
    entries = yield from classify(rows, heading, reading)
    if not heading:
        yield from settle_doubts(entries.rows, reading)
    if reading.kind == "prizes" and not delimiter:
        settle_prize_names(entries.rows, reading)
    yield from settle_parts(entries.rows, reading)
    return entries


def _checked_tickets(cash: Floats, rows: list[Row], notes: Notes, allowed: bool) -> Indexes:
    """How many tickets each place wins. The cash may rise only where the tickets fall."""
    tickets = np.array([row.tickets for row in rows], dtype=np.intp)
    if tickets.any() and not allowed:
        reason = say("A ticket cannot be valued here. Write what it is worth.")
        raise refusal(reason, rows[tickets.argmax()].line)
    for at in np.flatnonzero((np.diff(cash) > 0) & (np.diff(tickets) >= 0))[:1].tolist():
        # A refusal shows no notes, and how the commas were read may be its whole cause.
        hints = [note for note in notes if code_of(note) == "commas separate"]
        reason = _rise(at, rows[at].amount, rows[at + 1].amount)
        raise refusal(paragraph(reason, *hints), rows[at + 1].line)
    return tickets


def _rise(index: int, less: str, more: str) -> Message:
    return say(
        "{worse:place} ({more}) pays more than {better:place} ({less}). "
        "List the prizes from first place down.",
        worse=index + 2,
        more=quoted(more),
        better=index + 1,
        less=quoted(less),
    )


def _origin(count: Message, entries: Entries, document: Document | None) -> tuple[Message, Source]:
    if document == "summary":
        return say("{count} from a tournament summary", count=count), document
    if document == "structure":
        return say("{count} from a HoldemResources structure", count=count), document
    if heading := quoted(entries.heading or ""):
        return say("{count} from the column “{heading}”", count=count, heading=heading), "table"
    table = say("{count} from a table", count=count)
    return (count, "list") if entries.heading is None else (table, "table")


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
