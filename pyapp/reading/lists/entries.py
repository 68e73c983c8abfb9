"""A list on its way from text to numbers: its lines, its rows and its entries."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from pyapp.core.errors import InputError
from pyapp.core.fields import Notes
from pyapp.core.limits import PAID_PLACES, PLAYERS
from pyapp.core.notes import coded, has_note
from pyapp.reading.lists.vocabulary import Kind
from pyapp.reading.text import pattern, refusal
from pyapp.steps import Steps
from pyapp.words import Message, Text, say

BLOCK = 30_000
"""Characters split into lines in one step."""
CHUNK = 1000
"""Lines or rows read in one step."""
SAMPLE = 60
"""Lines from which a text's layout is judged."""
SPARE_LINES = 1000
"""Room beyond the limit for titles, headers and totals."""

Line = int | None
"""None in a text of one line."""

Layout = Literal["bare", "named", "reversed", "words", "cells", "header", "blank", "lone", "unpaid"]
"""A line is `1500`, `Alice 1500`, `1500 Alice`, or words that are none of these. A table's row is
its cells, the header, blank, a lone cell, or an empty cell in a column that may end early."""

Doubt = Literal["", "unit", "spaced", "numbered", "ends", "crowded"]
"""What leaves a line's amount in doubt.

    unit      RON 1500, 1500 K    a unit, or a name?
    spaced    Player 7 500        7500, or 500?
    numbered  Quill 88 1500       a name, or two columns?
    ends      1500 Quill 88       1500, or 88?
    crowded   Alice 1,500 2,000   more than one number
"""


@dataclass
class Lines:
    """The lines that are not empty, and where each stood."""

    texts: list[str]
    numbers: Sequence[Line]


@dataclass(slots=True)
class Row:
    """A line or a table's row, and its parts as text. A name keeps its quotes."""

    cells: Sequence[str]
    line: Line
    layout: Layout
    name: str = ""
    amount: str = ""
    place: str = ""
    repeat: str = ""
    remark: str = ""
    doubt: Doubt = ""

    @property
    def text(self) -> str:
        return " ".join(filter(None, map(str.strip, self.cells[:50])))


@dataclass
class Entries:
    names: list[str] = field(default_factory=list)
    amounts: list[str] = field(default_factory=list)
    lines: list[Line] = field(default_factory=list)
    places: list[str] = field(default_factory=list)
    """Empty, or one for each entry."""
    repeats: dict[int, str] = field(default_factory=dict)
    """The text after `x`, by the entry's index."""
    tickets: dict[int, int] = field(default_factory=dict)
    """How many tickets come on top of the amount, by the entry's index."""
    context: list[str] = field(default_factory=list)
    """Other numbers in the text, which may show its decimal mark."""
    totals: list[str] = field(default_factory=list)
    heading: str | None = None
    """Of the column that was read: empty in a table without a header, and None in a list."""
    grouping: bool = False
    """Three digits after a mark always group."""


class AmbiguityError(InputError):
    """A text with several readings. Reading it again with `choice`, an index, takes one."""

    def __init__(self, reason: Message, readings: Sequence[Text], line: Line = None) -> None:
        super().__init__(refusal(reason, line).reason, line=line)
        self.readings = readings


def note_once(notes: Notes, code: str, message: Message) -> None:
    if not has_note(notes, code):
        notes.append(coded(code, message))


def has_digit(text: str) -> bool:
    return bool(pattern(r"\d").search(text))


def unquoted(text: str) -> str:
    if len(text) > 1 and text[0] == '"' == text[-1] and '"' not in text[1:-1].replace('""', ""):
        return text[1:-1].replace('""', '"')
    return text


def split_lines(text: str, kind: Kind) -> Steps[Lines]:
    texts: list[str] = []
    numbers: list[Line] = []
    start, first = 0, 1
    while start < len(text):
        stop = text.find("\n", start + BLOCK)
        stop = len(text) if stop < 0 else stop
        block = text[start:stop].split("\n")
        texts += filter(str.strip, block)
        numbers += [number for number, line in enumerate(block, first) if line.strip()]
        check_count(len(texts) - SPARE_LINES, kind)
        start, first = stop + 1, first + len(block)
        yield min(start / len(text), 1)
    return Lines(texts, numbers)


def check_count(count: int, kind: Kind, line: Line = None) -> None:
    if kind == "stacks" and count > PLAYERS:
        reason = say("This is more than the limit of {most:count} players.", most=PLAYERS)
        raise refusal(reason, line)
    if kind == "prizes" and count > PAID_PLACES:
        reason = say("This is more than the limit of {most:count} paid places.", most=PAID_PLACES)
        raise refusal(reason, line)
