"""A table's cells as the parts of each row."""

from operator import itemgetter

from pyapp.core.fields import Notes
from pyapp.reading.lists.columns import Columns, choose_columns, find_header
from pyapp.reading.lists.entries import CHUNK, SAMPLE, Row, note_once
from pyapp.reading.lists.grammar import is_amount, read_line
from pyapp.reading.lists.grids import Cells, Grid
from pyapp.reading.lists.vocabulary import Kind, has_topic
from pyapp.reading.numbers.spelling import UNIT
from pyapp.reading.text import pattern, quoted, refusal
from pyapp.steps import Steps
from pyapp.words import say
from pyapp.words.cells import ASIDES

_EMPTY = ("", "-", "–", "—", "ー")


def read_table(
    grid: Grid, kind: Kind, notes: Notes, choice: int | None
) -> Steps[tuple[list[Row], str]]:
    """The rows, and the heading of the amounts."""
    at = find_header(grid.rows, kind)
    header, start = ([], 0) if at is None else ([cell.strip() for cell in grid.rows[at]], at + 1)
    body = grid.rows[start:] if header else _squeezed(grid)
    columns = choose_columns(header, body, kind, choice)
    heading = "".join(header[columns.amount : columns.amount + 1])
    if header and not columns.headed:
        hint = say("The numbers were taken from the column “{heading}”.", heading=quoted(heading))
        note_once(notes, "column", hint)
    if kind == "stacks" and "bounty" in columns.roles:
        note_once(notes, "bounties", say("Bounties in a table are not read with the stacks."))
    rows = [Row(grid.rows[at], grid.lines[at], "lone") for at in range(start)]
    if header:
        rows[-1].layout = "header"
    # In `Alice,1,500` and `Bob,2,300` the second column is hardly a rank.
    split = not header and grid.delimiter == "," and 0 < columns.rank == columns.amount - 1
    picked = (columns.name, columns.amount, columns.rank, columns.count, columns.last)
    pick, padding = itemgetter(*picked), ("",) * (max(picked) + 1)
    for index, (cells, line) in enumerate(zip(body, grid.lines[start:], strict=True)):
        name, amount, place, repeat, last = map(str.strip, pick((*cells, *padding)))
        place = f"{place}-{last}" if last else place.lstrip("'")
        row = Row(cells, line, "cells", name, amount, place, repeat)
        extra = len(cells) > columns.width and [*filter(str.strip, cells[columns.width :])]
        too_wide = extra and (grid.delimiter[0] == "," or any(map(is_amount, extra[:50])))
        if too_wide or (split and len(amount) == 3 and amount.isdigit()):
            reason = say(
                "“{text}” has more cells than the table has columns. "
                "If a number or a name holds a comma, put it in quotes.",
                text=quoted(grid.delimiter.join(cells[:50])),
            )
            raise refusal(reason, line)
        plain = amount[-1:].isdigit() and " " not in amount and len(cells) > 1
        if not (plain and (name or place)) or cells[0].lower() in ASIDES:
            _read_odd_row(row, header, columns, kind)
        rows.append(row)
        if index % CHUNK == 0:
            yield index / len(body)
    if any(row.layout == "unpaid" for row in rows[-3:]):
        hint = say(
            "The last rows have nothing in the column “{heading}”, and were left out.",
            heading=quoted(heading),
        )
        note_once(notes, "column ends", hint)
    return rows, heading


def _read_odd_row(row: Row, header: Cells, columns: Columns, kind: Kind) -> None:
    """A row whose amount is more than a plain number, or less."""
    cells = [cell.strip() for cell in row.cells[:250]]
    filled = [*filter(None, cells)]
    if filled and filled[0].rstrip(":").lower() in ASIDES and not row.place.isdecimal():
        row.name, row.place = filled[0], ""
    cell = read_line(row.amount, kind)
    beside = cell.layout == "reversed" and (kind == "prizes" or cell.name[0] == "(")
    if (cell.layout == "bare" or (beside and not cell.name[0].isdigit())) and not cell.repeat:
        row.amount, row.remark = cell.amount, cell.remark or cell.name
        return
    units = all(pattern(rf"[(\[]?{UNIT}[)\]]?|[-–—ー]").fullmatch(cell) for cell in filled)
    # A name with an empty cell beside it lacks its number, and so does a misplaced entry.
    lone = len(filled) == 1 and not is_amount(filled[0], kind)
    wordy = lone and (has_topic(filled[0]) or len(filled[0][:300].split()) > 5)
    if not filled or cells == header or filled[0][:2] in ("--", ":-"):
        row.layout = "blank"
    elif wordy or (lone and len(cells) == 1 and not read_line(filled[0], kind).amount):
        row.layout = "lone"
    elif header and units and not row.name:
        row.layout = "lone"  # A second header.
    elif row.amount not in _EMPTY:
        return
    elif kind == "prizes" and header and (row.name or "stacks" in columns.roles):
        row.layout = "unpaid"  # Players may outnumber the prizes beside them,
    elif kind == "stacks" and not row.name and "prizes" in columns.roles:
        row.layout = "unpaid"  # and prizes the players.
    row.amount = ""


def _squeezed(grid: Grid) -> list[Cells]:
    """Tabs typed to line numbers up leave a different number of empty cells in each row."""
    sample = [row for row in grid.rows[:SAMPLE] if len(row) > 1]
    filled = {sum(map(bool, row)) for row in sample}
    if grid.delimiter != "\t" or len(filled) > 1 or len(set(map(len, sample))) == 1:
        return grid.rows
    return [[*filter(None, row)] for row in grid.rows]
