"""What separates a table's columns, and the cells that `csv` finds between those marks."""

import csv
from io import StringIO

from pyapp.reading.lists.grammar import is_amount, read_line
from pyapp.reading.lists.places import are_first_places
from pyapp.reading.lists.rows import CHUNK, SAMPLE, Cells, Row, has_digit
from pyapp.reading.lists.vocabulary import Kind, role_of
from pyapp.reading.text import narrow, pattern
from pyapp.steps import Steps, finish

LONGEST_ROW = 30_000
"""Well within the longest cell that `csv` takes."""
ALIGNED = "  "
"""Stands for any run of two or more spaces."""
DELIMITERS = ("\t", ";", "|", "、", ", ", ",", "，", ALIGNED, " ")
_ESCAPE = "\x1a"
"""A tidied text has none of its own."""


def split_cells(lines: list[Row], delimiter: str) -> Steps[list[Row]]:
    """The same rows with their cells split, less the lines that a quoted cell runs over."""
    mark, blocks = "\t" if delimiter == ALIGNED else delimiter[0], []
    for start in range(0, len(lines), CHUNK):
        block = "\n".join([line.cells[0][:LONGEST_ROW] for line in lines[start : start + CHUNK]])
        if delimiter == ", ":
            block = pattern(r"(?<=\d),(?=\d)").sub(_ESCAPE + ",", block)
        elif delimiter[0] == " ":
            block = "\n".join(line.strip() for line in block.split("\n"))
            block = pattern("  +").sub(mark, block)
        blocks.append(block + "\n")
        yield 0
    source, rows, at = StringIO(), [], 0
    # A quote that opens no proper cell is a plain character, or it would swallow the next rows.
    cell = (
        rf'(?<![^\n{mark}]) *+"(?![^"\n]{{0,400}}[{mark}] *+\W?\d[^"\n]*+\n)'
        rf'[^"]{{0,4000}}+(?:""[^"]{{0,400}}+){{0,50}}+"(?= *[\n{mark}])'
    )
    for part in pattern(rf'((?:{cell}|[^"]*[^" ]| ++){{1,2000}}+)|"').finditer("".join(blocks)):
        source.write(part[1] or _ESCAPE + '"')
        yield 0
    source.seek(0)
    reader = csv.reader(source, delimiter=mark, escapechar=_ESCAPE, skipinitialspace=True)
    for cells in reader:
        lines[at].cells = tuple(map(str.strip, cells))  # Lists would slow the garbage collector.
        rows.append(lines[at])
        at = reader.line_num
        if len(rows) % CHUNK == 0:
            yield at / len(lines)
    return rows


def find_delimiter(lines: list[Row], kind: Kind) -> str | None:
    """The first mark that gives a header, or else an amount in most rows. None for a list."""
    texts = [line.cells[0][:4000] for line in lines[:SAMPLE]]
    tables = {
        mark: [row.cells for row in finish(split_cells([Row((t,), None) for t in texts], mark))]
        for mark in DELIMITERS
        if any(mark in text for text in texts)
    }
    for mark, table in tables.items():
        if _has_header(table, mark):
            # A comma between digits need only be kept where the rows would otherwise be uneven.
            even = len({len(cells) for cells in tables.get(",", ()) if len(cells) > 1}) == 1
            return "," if mark == ", " and even else mark
    for mark, table in tables.items():
        numbered = [[*filter(None, cells)][:50] for cells in table if has_digit("".join(cells))]
        least = 3 if mark == ALIGNED else 2
        fitting = sum(len(cells) >= least and _has_amount(cells, kind) for cells in numbered)
        if mark != " " and _lies_on_its_side(table, kind):
            return mark
        likely = mark not in ("，", " ") and 2 * fitting > len(numbered)
        if likely and (mark != "," or _commas_separate([*filter(has_digit, texts)], kind)):
            return mark
    return None


def _has_header(table: list[Cells], delimiter: str) -> bool:
    for index, row in enumerate(table[:20]):
        cells = row[:50]
        if len(cells) < 2 or not any(map(role_of, cells)) or any(map(is_amount, cells)):
            continue
        widths = [len(row) for row in table[index + 1 :] if has_digit("".join(row))]
        if delimiter[0] == " ":
            # Spaces also stand inside names and numbers, so every row has to fit.
            fits = len(cells) > 2 and (delimiter != " " or all(map(role_of, cells)))
            return fits and widths.count(len(cells)) >= max(1, len(widths) - (delimiter != " "))
        if 2 * sum(width > 1 for width in widths) > len(widths):
            return True
    return False


def _lies_on_its_side(table: list[Cells], kind: Kind) -> bool:
    """A row of places, or of three or more names that may hold digits, over a row of amounts."""
    amounts = [{is_amount(cell, kind) for cell in cells[:50]} for cells in table[:3]]
    several = len(table[0]) > 2 or are_first_places(table[0])
    return amounts == [{False}, {True}] and several and len(table[0]) == len(table[1])


def _has_amount(cells: Cells, kind: Kind) -> bool:
    """In `Mara, 34, Norway - 6,450,000` the last cell hides a likelier amount than 34."""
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
