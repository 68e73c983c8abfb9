"""What a list or a table holds, still as text, and the lines that were passed over."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from pyapp.core.errors import InputError
from pyapp.core.fields import Notes
from pyapp.core.limits import PAID_PLACES, PLAYERS
from pyapp.reading.lists.vocabulary import Kind
from pyapp.reading.text import pattern, quoted, refusal
from pyapp.steps import Steps
from pyapp.words import Message, say

BLOCK = 30_000
"""Characters split into lines in one step."""
CHUNK = 2000
"""Lines or rows read in one step."""
SAMPLE = 60
"""Lines from which a text's layout is judged."""
SPARE_LINES = 1000
"""Room beyond the limit for titles, headers and totals."""
MOST_SKIP_NOTES = 8

Line = int | None
"""None in a text of one line."""


@dataclass
class Lines:
    """The lines that are not empty, and where each stood."""

    texts: list[str]
    numbers: Sequence[Line]

    def __getitem__(self, part: slice) -> "Lines":
        return Lines(self.texts[part], self.numbers[part])


@dataclass
class Entries:
    names: list[str] = field(default_factory=list)
    amounts: list[str] = field(default_factory=list)
    lines: list[Line] = field(default_factory=list)
    places: list[str] = field(default_factory=list)
    """Empty, or one for each entry."""
    repeats: dict[int, str] = field(default_factory=dict)
    """The text after `x`, by the entry's index."""
    context: list[str] = field(default_factory=list)
    """Other numbers in the text, which may show its decimal mark."""
    totals: list[str] = field(default_factory=list)
    heading: str | None = None
    """Of the column that was read: empty in a table without a header, and None in a list."""
    grouping: bool = False
    """Three digits after a mark always group."""


class Skips:
    """Notes on skipped lines, which stop short of burying the answer."""

    def __init__(self, notes: Notes) -> None:
        self._notes = notes
        self._count = 0
        self._last = 0

    def add(self, text: str, line: Line) -> None:
        self._count += 1
        more = self._count - MOST_SKIP_NOTES
        if more > 0:
            note = say("{n:count} more {n:line was|lines were} skipped.", n=more)
        elif line is None:
            note = say("“{text}” was skipped.", text=quoted(text))
        else:
            note = say("Line {line:count} was skipped: “{text}”.", line=line, text=quoted(text))
        if more > 1:
            self._notes[self._last] = note
        else:
            self._last = len(self._notes)
            self._notes.append(note)

    def title(self, text: str, line: Line) -> None:
        """A line above the entries needs a note only if it held a digit."""
        if has_digit(text):
            self.add(text, line)


def has_digit(text: str) -> bool:
    return bool(pattern(r"\d").search(text))


def split_lines(text: str, kind: Kind) -> Steps[Lines]:
    texts: list[str] = []
    numbers: list[Line] = []
    start, first = 0, 1
    while start < len(text):
        stop = text.find("\n", start + BLOCK)
        stop = len(text) if stop < 0 else stop
        block = text[start:stop].split("\n")
        if all(block) and not any(map(str.isspace, block)):
            texts += block
            numbers += range(first, first + len(block))
        else:
            texts += [line for line in block if line.strip()]
            numbers += [number for number, line in enumerate(block, first) if line.strip()]
        check_count(len(texts) - SPARE_LINES, kind)
        start, first = stop + 1, first + len(block)
        yield min(start / len(text), 1)
    return Lines(texts, numbers)


def check_count(count: int, kind: Kind, line: Line = None) -> None:
    if kind == "stacks" and count > PLAYERS:
        raise refusal(
            say("This is more than the limit of {most:count} players.", most=PLAYERS), line
        )
    if kind == "prizes" and count > PAID_PLACES:
        raise refusal(
            say("This is more than the limit of {most:count} paid places.", most=PAID_PLACES), line
        )


def seems_reversed(amount: str, times: int) -> bool:
    """Whether a repeat looks as if its count came first, as in `8 x 5000`."""
    small = amount.isdecimal() and len(amount) < 3
    return small and times % 5 == 0 and times >= 5 * int(amount) > 0


def missing_number(text: str, line: Line) -> InputError:
    return refusal(say("“{text}” has no number. Add one, or remove it.", text=quoted(text)), line)


def unused_remark(text: str) -> Message:
    return say("Remarks in brackets, such as “{text}”, were not used.", text=quoted(text))


def unquoted(text: str) -> str:
    if len(text) > 1 and text[0] == '"' == text[-1] and '"' not in text[1:-1].replace('""', ""):
        return text[1:-1].replace('""', '"')
    return text
