"""Cells that are not laid out as rows: one on each line, on their side, or in two halves."""

from typing import NamedTuple

from pyapp.reading.lists.entries import Line, Lines
from pyapp.reading.lists.grammar import LONGEST_LINE, is_amount, read_line
from pyapp.reading.lists.grids import Cells, Grid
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

_AFTER_RANK = r"(?:(?<=^\d)|(?<=^\d\d)|(?<=^\d{3})) (?=[^\W\d][^0-9]{1,40}$)(?!(?i:bb))"
_NEXT_PLACE = (
    r"(?:(?<=[$€£,.\d]\d\d)|(?<=[円€]))[,;]? +"
    r"(?=\d+(?:st|nd|rd|th|位)(?:-\w+)?:? +\W?\d|\d+\.? +[$€£]\d)"
)


class _Cell(NamedTuple):
    text: str
    line: Line
    is_number: bool


def unstacked(lines: Lines, kind: Kind) -> Lines:
    """Rows of cells between tabs, if words and numbers repeat in step, as from a web page.

    >>> unstacked(Lines(["1", "Al", "500", "2", "Bo", "90"], range(1, 7)), "stacks").texts
    ['1\\tAl\\t500', '2\\tBo\\t90']
    """
    texts, last = lines.texts, lines.texts[-3 * WIDEST :]
    if len(texts) > MOST_LINES or max(map(len, texts)) > LONGEST_LINE:
        return lines
    if kind == "prizes" and any(map(pattern(_NEXT_PLACE).search, texts)):  # `1st $90  4th $20`
        cells = _cells(lines, _NEXT_PLACE, kind)
        return Lines([cell.text for cell in cells], [cell.line for cell in cells])
    bare = sum(is_amount(text, kind) for text in last)
    if len(texts) < 4 or bare < 2 or (kind == "stacks" and bare == len(last)):
        return lines
    cells = _cells(lines, r"\t", kind)
    if len(cells) == len(texts) and (rows := _rows(cells, kind, only_ranked=False)):
        return rows
    cells = _cells(lines, rf"\t|{_AFTER_RANK}", kind)
    if len(cells) > len(texts) and (rows := _rows(cells, kind, only_ranked=True)):
        return rows
    _check_ranks(cells)
    return lines


def upright(grid: Grid, kind: Kind) -> Grid:
    """The table with a row for each entry, if it lay on its side or in halves side by side."""
    rows = grid.rows
    if len(rows) == 2 and 2 <= len(rows[0]) == len(rows[1]) <= MOST_LINES:
        headed = role_of(rows[1][0]) in ("stacks", "prizes") and len(rows[1]) > 2
        labels, amounts = (row[headed:] for row in rows)
        named = not any(is_amount(label, kind) or role_of(label) for label in labels)
        placed = len(labels) > 2 and are_first_places(labels)
        if (named or placed) and all(is_amount(amount, kind) for amount in amounts):
            columns: list[Cells] = [*zip(*rows, strict=True)]
            return Grid(columns, grid.lines[1:] * len(columns), grid.delimiter)
    top = next((at for at, row in enumerate(rows[:MOST_ABOVE]) if any(row[2:])), len(rows))
    if top == len(rows) or len(rows) > MOST_LINES:
        return grid
    first = rows[top]
    for width in range(2, min(WIDEST, len(first) - 1)):
        headed = any(map(role_of, first[:width])) and first[width:] == first[:-width]
        halves = [
            (row[start : start + width], line)
            for start in range(0, min(len(first), 4 * WIDEST), width)
            for row, line in [*zip(rows, grid.lines, strict=True)][top + headed :]
            if any(map(str.strip, row[start : start + width]))
        ]
        if halves and (headed or are_first_places([row[0] for row, _ in halves])):
            above = [*zip(rows[:top] + [first[:width]] * headed, grid.lines, strict=False)]
            cells, lines = zip(*above, *halves, strict=True)
            return Grid([*cells], [*lines], grid.delimiter)
    return grid


def _cells(lines: Lines, separator: str, kind: Kind) -> list[_Cell]:
    return [
        _Cell(cell, line, is_amount(cell, kind))
        for text, line in zip(lines.texts, lines.numbers, strict=True)
        for part in pattern(separator).split(text.strip(), 2 * WIDEST)
        if (cell := part.strip().rstrip(":："))
    ]


def _rows(cells: list[_Cell], kind: Kind, only_ranked: bool) -> Lines | None:
    for start, first in enumerate(cells[:MOST_ABOVE]):
        body = cells[start:]
        # What looks like a title above a number may be that number's name.
        doubtful = only_ranked or (start > 0 and first.is_number)
        for width in range(2 + only_ranked, WIDEST + 1):
            if len(body) % width or len(body) < 2 * width or first.line == body[width - 1].line:
                continue
            ranked = are_first_places([cell.text for cell in body[::width]])
            if (ranked or not doubtful) and _in_step(body, width, ranked, kind):
                start -= width * (start >= width and is_header(cells[start - width].text))
                rows = [[cell] for cell in cells[:start]]
                rows += [cells[at : at + width] for at in range(start, len(cells), width)]
                texts = ["\t".join(cell.text for cell in row) for row in rows]
                return Lines(texts, [row[-1].line for row in rows])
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
    entries = {word for word in words if read_line(word, kind).amount}
    if len({word.rpartition(" ")[0] for word in words}) > 1 and entries == set(words):
        return False  # `Al 5` and `Bo 7` are entries, though `Player 5` and `Player 7` are names.
    # Where most are like this, they are titles or mistyped numbers.
    odd = sum(has_topic(word) or bool(pattern(r"\W?[0-9]+[^0-9.]").match(word)) for word in words)
    return (
        2 * odd <= len(words)
        and all(map(pattern(r"[^\W\d][^:=0-9]*[0-9]{1,2}").fullmatch, entries))
        and all(pattern(r"(?!#).*\w").match(word) for word in words)
        and not any(w.lower() in NO_NUMBER or role_of(w) in ("stacks", "prizes") for w in words)
    )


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
