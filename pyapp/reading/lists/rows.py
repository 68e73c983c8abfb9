"""A list on its way from text to numbers: its rows, and the reading that fills them in."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from pyapp.core.errors import InputError, Repair
from pyapp.core.fields import Notes
from pyapp.core.limits import PAID_PLACES, PLAYERS
from pyapp.core.notes import coded, has_note
from pyapp.reading.lists.vocabulary import Kind
from pyapp.reading.text import narrow, pattern, quoted, refusal
from pyapp.steps import S, Steps, T
from pyapp.words import Message, Text, say

CHUNK = 1000
"""Lines or rows read in one step."""
SAMPLE = 60
"""Lines from which a text's layout is judged."""
LONGEST_LINE = 400

Cells = tuple[str, ...]
Layout = Literal["bare", "named", "reversed", "words", "cells", "header", "odd"]
"""A line is `1500`, `Alice 1500`, `1500 Alice`, or words that are none of these. A table's row is
cells with an amount, the header, or odd cells with none that can be read."""
Doubt = Literal["", "unit", "spaced", "numbered", "parted", "ends", "crowded"]
"""What leaves a line's amount in doubt. `habits.py` shows each."""


@dataclass(slots=True)
class Row:
    """A line or a table's row, and its parts as text. A name keeps its quotes."""

    cells: Cells
    line: int | None
    """None in a text of one line."""
    layout: Layout = "words"
    name: str = ""
    amount: str = ""
    place: str = ""
    repeat: str = ""
    remark: str = ""
    doubt: Doubt = ""
    tickets: int = 0
    """How many come on top of the amount."""

    @property
    def text(self) -> str:
        return " ".join(filter(None, self.cells[:50])).strip()

    @property
    def plain(self) -> str:
        return narrow(self.text[: LONGEST_LINE + 1])

    @property
    def shown(self) -> str:
        return quoted(self.text)


class Entries(NamedTuple):
    rows: list[Row]
    totals: Sequence[str] = ()
    heading: str | None = None
    """Of the column that was read: empty in a table without a header, and None in a list."""
    grouping: bool = False
    """Three digits after a mark always group."""


class Reading(NamedTuple):
    """What a text is read for, and where the guesses go."""

    kind: Kind
    notes: Notes
    choice: int | None = None

    def note(self, code: str, message: Message) -> None:
        if not has_note(self.notes, code):
            self.notes.append(coded(code, message))

    def choose(self, reason: Message, labels: Sequence[Text], line: int | None = None) -> int:
        """An ambiguous text is refused, and then read again with each `choice` as a repair."""
        if self.choice is None:
            raise InputError(refusal(reason, line).reason, "", line, [*map(Repair, labels)])
        return min(self.choice, len(labels) - 1)


def mapped(function: Callable[[S], T], items: Sequence[S]) -> Steps[list[T]]:
    results: list[T] = []
    for start in range(0, len(items), CHUNK // 4):
        results += map(function, items[start : start + CHUNK // 4])
        yield 0
    return results


def has_digit(text: str) -> bool:
    return bool(pattern(r"\d").search(text))


def split_lines(text: str, kind: Kind, cut: str = "") -> Steps[list[Row]]:
    """A row of one cell for each line that is not empty, or for each part of it between `cut`s."""
    rows: list[Row] = []
    first = 1
    for found in pattern(r"(?s:.{1,10000}).*\n?").finditer(text):
        lines = enumerate(found[0].split("\n"), first)
        parts = ((at, it) for at, line in lines for it in pattern(cut).split(line, 16))
        rows += [Row((part,), at) for at, part in (parts if cut else lines) if part.strip()]
        first += found[0].count("\n")
        check_count(len(rows) - CHUNK, kind)  # Titles and totals are not counted.
        yield found.end() / len(text)
    return rows


def check_count(count: int, kind: Kind, line: int | None = None) -> None:
    if kind == "stacks" and count > PLAYERS:
        reason = say("This is more than the limit of {most:count} players.", most=PLAYERS)
        raise refusal(reason, line)
    if kind == "prizes" and count > PAID_PLACES:
        reason = say("This is more than the limit of {most:count} paid places.", most=PAID_PLACES)
        raise refusal(reason, line)
