"""A list on its way from text to numbers: its rows, and those of them that are entries."""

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

BLOCK = 10_000
"""Characters split into lines in one step."""
CHUNK = 1000
"""Lines or rows read in one step."""
SAMPLE = 60
"""Lines from which a text's layout is judged."""
SPARE_LINES = 1000
"""Room beyond the limit for titles, headers and totals."""

Cells = Sequence[str]
Line = int | None
"""None in a text of one line."""

Layout = Literal["bare", "named", "reversed", "words", "cells", "header", "odd"]
"""A line is `1500`, `Alice 1500`, `1500 Alice`, or words that are none of these. A table's row is
cells with an amount, the header, or odd cells with none that can be read."""

Doubt = Literal["", "unit", "spaced", "numbered", "ends", "crowded"]
"""What leaves a line's amount in doubt.

    unit      RON 1500, 1500 K    a unit, or a name?
    spaced    Player 7 500        7500, or 500?
    numbered  Quill 88 1500       a name, or two columns?
    ends      1500 Quill 88       1500, or 88?
    crowded   Alice 1,500 2,000   more than one number
"""


@dataclass(slots=True)
class Row:
    """A line or a table's row, and its parts as text. A name keeps its quotes."""

    cells: Cells
    line: Line
    layout: Layout = "words"
    name: str = ""
    amount: str = ""
    place: str = ""
    repeat: str = ""
    """The text after `x`."""
    remark: str = ""
    doubt: Doubt = ""
    tickets: int = 0
    """How many come on top of the amount."""

    @property
    def text(self) -> str:
        return " ".join(filter(None, self.cells[:50])).strip()


@dataclass
class Entries:
    rows: list[Row]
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


def split_lines(text: str, kind: Kind) -> Steps[list[Row]]:
    """A row of one cell for each line that is not empty."""
    rows: list[Row] = []
    start, first = 0, 1
    while start < len(text):
        stop = text.find("\n", start + BLOCK)
        stop = len(text) if stop < 0 else stop
        block = text[start:stop].split("\n")
        rows += [Row((line,), number) for number, line in enumerate(block, first) if line.strip()]
        check_count(len(rows) - SPARE_LINES, kind)
        start, first = stop + 1, first + len(block)
        yield min(start / len(text), 1)
    return rows


def check_count(count: int, kind: Kind, line: Line = None) -> None:
    if kind == "stacks" and count > PLAYERS:
        reason = say("This is more than the limit of {most:count} players.", most=PLAYERS)
        raise refusal(reason, line)
    if kind == "prizes" and count > PAID_PLACES:
        reason = say("This is more than the limit of {most:count} paid places.", most=PAID_PLACES)
        raise refusal(reason, line)
