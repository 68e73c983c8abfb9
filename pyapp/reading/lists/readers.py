"""The readers of stack and prize lists, in any of the forms that people have them."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from pyapp.arrays import Floats
from pyapp.core.errors import InputError
from pyapp.core.fields import Notes, Reader
from pyapp.reading.histories.hands import Hand
from pyapp.reading.lists.commas import check_groups
from pyapp.reading.lists.entries import SAMPLE, Entries, Lines, split_lines
from pyapp.reading.lists.grids import find_delimiter, read_grid
from pyapp.reading.lists.inline import split_inline
from pyapp.reading.lists.lines import read_lines
from pyapp.reading.lists.stacked import unstacked
from pyapp.reading.lists.titles import only_titles
from pyapp.reading.lists.values import check_falling, evaluate
from pyapp.reading.lists.vocabulary import Kind, Role, role_of
from pyapp.reading.scalars import Bounds
from pyapp.reading.text import pattern, quoted, tidy
from pyapp.steps import Steps, finish, within
from pyapp.words import Message, say

Source = Literal["list", "table", "hand", "summary", "structure"]
Document = Literal["history", "phh", "summary", "structure"]

HEAD = 20_000
"""Characters in which a document shows what it is."""


@dataclass(frozen=True, eq=False)
class StackList:
    names: list[str]
    """One for each stack, empty where none was given."""
    values: Floats
    summary: Message
    source: Source = "list"
    hand: Hand | None = None


@dataclass(frozen=True, eq=False)
class PrizeList:
    values: Floats
    """From first place down, never rising. `50%` is 50."""
    percent: bool
    summary: Message
    source: Source = "list"
    total_chips: float | None = None


def read_stacks(text: str, notes: Notes) -> Steps[StackList]:
    """One or more stacks, none negative. How many are needed is for the tool to say.

    >>> stacks = finish(read_stacks("Alice: 1,500\\nBob 2.5k", []))
    >>> stacks.names, stacks.values.tolist()
    (['Alice', 'Bob'], [1500.0, 2500.0])
    """
    text = tidy(text)
    document = document_of(text)
    if document in ("history", "phh"):
        return (yield from _hand_stacks(text, document, notes))
    if document == "structure" and '"prizes"' not in text:
        raise InputError(say("Stacks cannot be read from JSON. Give them as a list or a table."))
    if document:
        raise InputError(say("This text holds prizes, not stacks. Put it in the prizes' field."))
    entries = yield from within(0, 0.7, _entries(text, "stacks", notes))
    found = yield from within(0.7, 1, evaluate(entries, "stacks", notes))
    names = (
        [entries.names[index] for index in found.sources.tolist()]
        if entries.repeats
        else entries.names
    )
    if "\xa0" in text:
        names = [name.replace("\xa0", " ") for name in names]
    count = say("{n:count} {n:player|players}", n=len(names))
    return StackList(names, found.values, *_origin(count, entries))


def read_prizes(text: str, notes: Notes) -> Steps[PrizeList]:
    """
    >>> finish(read_prizes("1st: $500\\n2nd-3rd: $250", [])).values.tolist()
    [500.0, 250.0, 250.0]
    """
    text = tidy(text)
    document = document_of(text)
    if document in ("history", "phh"):
        raise InputError(
            say("A hand history holds stacks, not prizes. Put it in the stacks' field.")
        )
    total_chips = None
    if document:
        from pyapp.reading.structures.prize_files import read_structure, read_summary

        if document == "summary":
            entries = yield from within(0, 0.7, read_summary(text, notes))
        else:
            entries, total_chips = read_structure(text, notes)
    else:
        entries = yield from within(0, 0.7, _entries(text, "prizes", notes))
    found = yield from within(0.7, 1, evaluate(entries, "prizes", notes))
    check_falling(found, entries, notes)
    count = say("{n:count} {n:prize|prizes}", n=len(found.values))
    summary, source = _origin(count, entries)
    if document == "summary":
        summary, source = say("{count} from a tournament summary", count=count), "summary"
    elif document:
        summary, source = say("{count} from a HoldemResources structure", count=count), "structure"
    return PrizeList(found.values, found.percent, summary, source, total_chips)


def numbers(*, above: float | None = None) -> Reader[list[float]]:
    """A reader of a few plain numbers, such as a bet size for each round."""

    def read(text: str, notes: Notes) -> list[float]:
        entries = finish(_entries(tidy(text), "stacks", notes))
        found = finish(evaluate(entries, "stacks", notes))
        if found.percent or any(entries.names):
            raise InputError(
                say("“{text}” is not a list of amounts. Write it like 10, 20.", text=quoted(text))
            )
        least = int(found.values.argmin())
        Bounds(above=above).check(entries.amounts[found.sources[least]], found.values[least])
        return [float(value) for value in found.values]

    return read


def has_column(text: str, kind: Kind) -> bool:
    """Whether the text is a table with a column headed as stacks, or as prizes."""
    head = tidy(text[:HEAD])
    return kind in _headings(head) and not document_of(head)


def document_of(text: str) -> Document | None:
    """The kind of file that a program wrote, or None for a list or a table."""
    head = text[:HEAD]
    if not any(mark in head for mark in "(=[{#"):
        return None
    if pattern(r'\s*+\[?\s*+\{\s*+"').match(head):
        return "structure"
    if pattern(r"(?m)^[ \t]*+starting_stacks[ \t]*+=[ \t]*+\[").search(head):
        return "phh"
    from pyapp.reading.histories.seats import has_seats
    from pyapp.reading.structures.prize_files import is_summary

    seated = has_seats(head)
    # A table's names may look like anything.
    if not (seated or is_summary(head)) or _headings(head) & {"stacks", "prizes"}:
        return None
    return "history" if seated else "summary"


def _headings(head: str) -> set[Role | None]:
    from pyapp.reading.lists.columns import find_header

    lines = finish(split_lines(head, "stacks"))[:SAMPLE]
    delimiter = find_delimiter(lines.texts)
    rows = finish(read_grid(lines, delimiter)).rows if delimiter else []
    at = find_header(rows)
    return set() if at is None else set(map(role_of, rows[at]))


def _entries(text: str, kind: Kind, notes: Notes) -> Steps[Entries]:
    lines = yield from within(0, 0.1, split_lines(text, kind))
    if len(lines.texts) < 2 or only_titles(lines.texts):
        pieces = yield from within(0.1, 0.5, split_inline("".join(lines.texts[-1:]), kind, notes))
        check_groups(pieces)
        lines = Lines(pieces, [None] * len(pieces))
        return (yield from within(0.5, 1, read_lines(lines, kind, notes, titled=False)))
    lines = unstacked(lines, kind)
    if delimiter := find_delimiter(lines.texts):
        from pyapp.reading.lists.tables import read_table

        grid = yield from within(0.1, 0.5, read_grid(lines, delimiter))
        return (yield from within(0.5, 1, read_table(grid, kind, notes)))
    return (yield from within(0.1, 1, read_lines(lines, kind, notes)))


def _origin(count: Message, entries: Entries) -> tuple[Message, Source]:
    if entries.heading is None:
        return count, "list"
    if entries.heading:
        heading = quoted(entries.heading)
        return say("{count} from the column “{heading}”", count=count, heading=heading), "table"
    return say("{count} from a table", count=count), "table"


def _hand_stacks(text: str, document: Document, notes: Notes) -> Steps[StackList]:
    from pyapp.reading.histories.history import read_history
    from pyapp.reading.histories.phh import read_phh

    hand = yield from (read_phh if document == "phh" else read_history)(text, notes)
    count = say("{n:count} {n:player|players}", n=len(hand.seats))
    if hand.site == "888poker":
        summary = say("{count} from an 888poker hand", count=count)
    elif hand.site:
        summary = say("{count} from a {site} hand", count=count, site=hand.site)
    else:
        summary = say("{count} from a hand history", count=count)
    if hand.bounties:
        summary = say("{summary}; bounties are not valued", summary=summary)
        notes.append(say("Bounties are not valued."))
    stacks = np.array([seat.stack for seat in hand.seats], dtype=np.float64)
    return StackList([seat.name for seat in hand.seats], stacks, summary, "hand", hand)
