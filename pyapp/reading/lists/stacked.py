"""Tables that paste with their cells on separate lines, as they often do from a web page."""

from dataclasses import dataclass

from pyapp.reading.lists.cuts import LONGEST_LINE, cut
from pyapp.reading.lists.entries import Line, Lines
from pyapp.reading.lists.grids import is_amount
from pyapp.reading.lists.places import are_first_places
from pyapp.reading.lists.vocabulary import (
    NO_NUMBER,
    Kind,
    has_topic,
    is_header,
    role_of,
    sounds_like_title,
)
from pyapp.reading.text import narrow, pattern, refusal
from pyapp.words import say

MOST_LINES = 600
"""The most that can be judged in one short step."""
WIDEST = 8
MOST_ABOVE = 12
"""Titles and headings."""

_BREAK = r"\t|(?:(?<=^[0-9])|(?<=^[0-9]{2})|(?<=^[0-9]{3})) (?=[^\W\d][^0-9]{1,40}$)(?!(?i:bb))"
"""A tab, or the space between a rank and a name."""


@dataclass(frozen=True)
class _Cell:
    text: str
    line: Line
    is_number: bool


def unstacked(lines: Lines, kind: Kind) -> Lines:
    """Rows of cells between tabs, if words and numbers repeat in step. Else the lines as they are.

    >>> unstacked(Lines(["1", "Al", "500", "2", "Bo", "90"], range(1, 7)), "stacks").texts
    ['1\\tAl\\t500', '2\\tBo\\t90']
    """
    texts = lines.texts
    if not 4 <= len(texts) <= MOST_LINES or max(map(len, texts)) > LONGEST_LINE:
        return lines
    bare = sum(map(is_amount, texts[-3 * WIDEST :]))
    if bare < 2 or (kind == "stacks" and bare == len(texts[-3 * WIDEST :])):
        return lines
    cells = _cells(lines, r"\t")
    if len(cells) == len(texts) and (rows := _rows(cells, kind)):
        return rows
    cells = _cells(lines, _BREAK)
    if len(cells) > len(texts) and (rows := _rows(cells, kind, only_ranked=True)):
        return rows
    _check_ranks(cells)
    return lines


def _cells(lines: Lines, separator: str) -> list[_Cell]:
    return [
        _Cell(cell, line, is_amount(cell))
        for text, line in zip(lines.texts, lines.numbers, strict=True)
        for part in pattern(separator).split(text.strip(), 2 * WIDEST)
        if (cell := part.strip().rstrip(":："))
    ]


def _rows(cells: list[_Cell], kind: Kind, only_ranked: bool = False) -> Lines | None:
    for start, first in enumerate(cells[:MOST_ABOVE]):
        for width in range(2 + only_ranked, WIDEST + 1):
            body = cells[start:]
            if len(body) % width or len(body) < 2 * width or first.line == body[width - 1].line:
                continue
            ranked = are_first_places([cell.text for cell in body[::width]])
            # What looks like a title above a number may be that number's name.
            doubtful = only_ranked or (start > 0 and first.is_number)
            if (ranked or not doubtful) and _in_step(body, width, ranked, kind):
                return _joined(cells, start, width)
        if not (is_header(first.text) or sounds_like_title(first.text)):
            break
    return None


def _in_step(cells: list[_Cell], width: int, ranked: bool, kind: Kind) -> bool:
    columns = [cells[column::width] for column in range(ranked, width)]
    kinds = [{cell.is_number for cell in column} for column in columns]
    if {True, False} in kinds or {True} not in kinds:
        return False
    words = [narrow(cell.text) for column in columns for cell in column if not cell.is_number]
    if not words:
        return ranked and (kind == "prizes" or not cells[0].is_number)
    stems = {word.rpartition(" ")[0] for word in words}
    if len(stems) > 1 and all(map(cut, words)):
        return False  # `Al 5` and `Bo 7` are entries, though `Player 5` and `Player 7` are names.
    # Where most are like this, they are titles or mistyped numbers.
    odd = sum(has_topic(word) or bool(pattern(r"\W?[0-9]+[^0-9.]").match(word)) for word in words)
    return 2 * odd <= len(words) and all(map(_is_word, words))


def _is_word(text: str) -> bool:
    """A name or a country, and neither an entry nor a heading. `Player 7` is a name here."""
    if text.lower() in NO_NUMBER or role_of(text) in ("stacks", "prizes"):
        return False
    numbered = pattern(r"[^\W\d][^:=0-9]*[0-9]{1,2}").fullmatch(text)
    return bool(pattern(r"(?!#).*\w").match(text) and (numbered or not cut(text)))


def _joined(cells: list[_Cell], start: int, width: int) -> Lines:
    if start >= width and is_header(cells[start - width].text):
        start -= width
    rows = [[cell] for cell in cells[:start]]
    rows += [cells[first : first + width] for first in range(start, len(cells), width)]
    texts = ["\t".join(cell.text for cell in row) for row in rows]
    return Lines(texts, [row[-1].line for row in rows])


def _check_ranks(cells: list[_Cell]) -> None:
    """Where such rows are out of step, their ranks must not pass for amounts."""
    ranks = [
        cell
        for cell, name, after in zip(cells, cells[1:], cells[2:], strict=False)
        if cell.text in ("1", "2", "3") and not name.is_number and cell.line != after.line
    ]
    numbers = [cell for cell in cells if cell.is_number]
    # In `1 Al`, `2 Bo` no number stands between the ranks, so they are the amounts.
    if len(ranks) > 1 and numbers[0].text == "1" and numbers[1] not in ranks:
        reason = say(
            "These lines look like a table's cells, but its rows differ in length. "
            "Put each name and its number on one line."
        )
        raise refusal(reason, ranks[0].line)
