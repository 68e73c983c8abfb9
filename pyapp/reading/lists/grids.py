"""Finding that a text is a table, and splitting it into rows of cells."""

import csv
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from pyapp.reading.lists.entries import CHUNK, SAMPLE, Line, Lines, has_digit, unquoted
from pyapp.reading.lists.grammar import is_amount, read_line
from pyapp.reading.lists.places import are_first_places
from pyapp.reading.lists.vocabulary import Kind, role_of
from pyapp.reading.text import narrow, pattern
from pyapp.steps import Steps

LONGEST_ROW = 4000
ALIGNED = "  "
"""Stands for any run of two or more spaces."""
DELIMITERS = ("\t", ";", "|", "、", ", ", ",", "，", ALIGNED, " ")

Cells = Sequence[str]


@dataclass
class Grid:
    rows: list[Cells]
    lines: list[Line]
    delimiter: str


def find_delimiter(texts: list[str], kind: Kind) -> str | None:
    """What separates the columns, or None for a list."""
    sample = [text[:LONGEST_ROW] for text in texts[:SAMPLE]]
    numbered = [line for line in sample if has_digit(line)]
    present = [mark for mark in DELIMITERS if any(mark in line for line in sample)]
    for delimiter in present:
        if _has_header(sample, delimiter):
            # With a space after it, a comma can be told from one that groups, but only need be
            # where bare commas would leave the rows uneven.
            even = len({len(_cells(line, ",")) for line in sample if "," in line}) == 1
            return "," if delimiter == ", " and even else delimiter
    for delimiter in (mark for mark in present if mark not in ("，", " ")):
        fitting = sum(_is_row(line, delimiter, kind) for line in numbered)
        if 2 * fitting > len(numbered) and (delimiter != "," or _commas_separate(numbered, kind)):
            return delimiter
    return None


def read_grid(lines: Lines, delimiter: str) -> Steps[Grid]:
    grid = Grid([], [], delimiter)
    for index, cells in _records(lines.texts, delimiter):
        grid.rows.append(tuple(cells))  # Unlike lists, these do not slow the garbage collector.
        grid.lines.append(lines.numbers[index])
        if index % CHUNK == 0:
            yield index / len(lines.texts)
    return grid


def _records(texts: list[str], delimiter: str) -> Iterator[tuple[int, Cells]]:
    """A quoted cell may run over a few lines, but a stray quote must not swallow the next rows."""
    start = 0
    while start < len(texts):
        if " " not in delimiter:
            first, source = start, (texts[at] + "\n" for at in range(start, len(texts)))
            reader = csv.reader(source, delimiter=delimiter, skipinitialspace=True, strict=True)
            try:
                for cells in reader:
                    if first + reader.line_num > start + 1 and _swallows(cells, delimiter):
                        break
                    yield start, cells
                    start = first + reader.line_num
                else:
                    return
            except csv.Error:
                pass
        yield start, _cells(texts[start], delimiter)
        start += 1


def _swallows(cells: Cells, delimiter: str) -> bool:
    tops = (cell.partition("\n")[0] for cell in cells if "\n" in cell)
    return any(is_amount(part) for top in tops for part in top.split(delimiter)[1:20])


def _cells(text: str, delimiter: str) -> Cells:
    """One line, as `csv` cannot split it: with a stray quote, or by several characters."""
    if '"' in text:
        split = pattern(rf'("[^"]{{0,400}}+")|[{delimiter[0]}]{delimiter[1:]}')
        text, mark = split.sub(lambda found: found[1] or "\n", text), "\n"
    else:
        mark = delimiter
    cells = [unquoted(cell.strip()) for cell in text.split(mark)]
    return [*filter(None, cells)] if delimiter[0] == " " else cells


def _has_header(sample: list[str], delimiter: str) -> bool:
    for index, line in enumerate(sample[:20]):
        cells = _cells(line, delimiter)[:50]
        if len(cells) < 2 or not any(map(role_of, cells)) or any(map(is_amount, cells)):
            continue
        widths = [len(_cells(row, delimiter)) for row in sample[index + 1 :] if has_digit(row)]
        if delimiter[0] == " ":
            # Spaces also stand inside names and numbers, so every row has to fit.
            fits = len(cells) > 2 and (delimiter != " " or all(map(role_of, cells)))
            return fits and widths.count(len(cells)) >= max(1, len(widths) - (delimiter != " "))
        if 2 * sum(width > 1 for width in widths) > len(widths):
            return True
    return False


def _is_row(line: str, delimiter: str, kind: Kind) -> bool:
    """One cell is an amount. In `Mara, 34, Norway - 6,450,000` the last hides a likelier one."""
    cells = [*filter(None, _cells(line, delimiter))][:50]
    if len(cells) < (3 if delimiter == ALIGNED else 2):
        return False
    amounts, last = [cell for cell in cells if is_amount(cell, kind)], read_line(cells[-1], kind)
    large = len(last.amount) > 4 or last.amount[-1:].isalpha() or f"- {last.amount}" in last.text
    if last.layout == "named" and large and not role_of(last.name):
        amounts = [amount for amount in amounts if len(amount) > 2]
    return bool(amounts) or are_first_places(cells)


def _commas_separate(lines: list[str], kind: Kind) -> bool:
    """With no header, a comma between digits belongs to the number, as in `Orr, Sam: 1,500`."""
    plain = [narrow(pattern(r'"[^"]*"').sub("_", line).strip()).rstrip(",") for line in lines]
    beside_text = sum(bool(pattern(r"[^0-9 ],[^ ]|,[^0-9 ]").search(line)) for line in plain)
    rows = [read_line(line, kind) for line in plain]
    if 2 * max(beside_text, sum(not row.amount for row in rows)) > len(rows):
        return True
    # `Player 1,1500`: one name for everybody means that the digits before the comma are part of it.
    names = {row.name for row in rows if row.amount}
    parted = all("," in row.text and not pattern("[0-9] [0-9]").search(row.amount) for row in rows)
    return len(names) == 1 < len(rows) and names != {""} and parted
