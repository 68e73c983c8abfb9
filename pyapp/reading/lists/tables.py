"""Tables from a spreadsheet or a lobby."""

from dataclasses import dataclass, field

from pyapp.core.errors import InputError
from pyapp.core.fields import Notes
from pyapp.reading.lists.columns import MOST_COLUMNS, Columns, choose_columns, find_header
from pyapp.reading.lists.cuts import cut
from pyapp.reading.lists.entries import (
    CHUNK,
    SAMPLE,
    Entries,
    Line,
    Skips,
    missing_number,
    unused_remark,
)
from pyapp.reading.lists.grids import Grid, Row, is_amount, without_remark
from pyapp.reading.lists.places import are_first_places
from pyapp.reading.lists.titles import ends, note_entry, note_labels
from pyapp.reading.lists.vocabulary import (
    ASIDES,
    TOTALS,
    Kind,
    has_topic,
    role_of,
    sounds_like_label,
)
from pyapp.reading.numbers.spelling import UNIT
from pyapp.reading.text import narrow, pattern, quoted, refusal
from pyapp.steps import Steps
from pyapp.words import say
from pyapp.words.cells import unguarded

UNPAID = ("", "-", "–", "—", "ー")


def read_table(grid: Grid, kind: Kind, notes: Notes) -> Steps[Entries]:
    skips = Skips(notes)
    grid = _upright(grid)
    at = find_header(grid.rows)
    header = [] if at is None else [cell.strip() for cell in grid.rows[at]]
    start = 0 if at is None else at + 1
    for index in range(start - 1):
        skips.title(_shown(grid.rows[index]), grid.lines[index])
    rows = grid.rows[start:] if header else _squeezed(grid)
    columns = choose_columns(header, rows, kind)
    if not header:
        _check_commas(grid, columns)
    heading = header[columns.amount] if columns.amount < len(header) else ""
    if not columns.certain:
        notes.append(
            say("The numbers were taken from the column “{heading}”.", heading=quoted(heading))
        )
    if kind == "stacks" and "bounty" in columns.roles:
        notes.append(say("Bounties are not valued."))
    width = len(header) or _usual_width(rows)
    reader = _Reader(columns, header, width, grid.delimiter, kind, skips)
    for first in range(0, len(rows), CHUNK):
        reader.add(rows[first : first + CHUNK], grid.lines[start + first : start + first + CHUNK])
        yield first / len(rows)
    if reader.blank:
        notes.append(
            say(
                "The last rows have nothing in the column “{heading}”, and were left out.",
                heading=quoted(heading),
            )
        )
    entries = reader.entries
    _drop_remarks(entries, notes)
    entries.heading = heading
    entries.context = [cell for row in rows[:SAMPLE] for cell in row[:20]]
    _drop_unlabelled_total(entries, skips)
    if kind == "stacks" and columns.rank is None:
        _note_titles(entries, bool(header), notes)
    return entries


def _drop_remarks(entries: Entries, notes: Notes) -> None:
    if pattern(r"[)）]").search("".join(entries.amounts)):
        pairs = [*map(without_remark, entries.amounts)]
        entries.amounts = [amount for amount, _ in pairs]
        if remark := next((remark for _, remark in pairs if remark), ""):
            notes.append(unused_remark(remark))


def _note_titles(entries: Entries, headed: bool, notes: Notes) -> None:
    """A title or a total may fill the same cells as a player does. No title is below a header."""
    names = entries.names
    if headed:
        if len(names) > 2 and sounds_like_label(names[-1]) and not sounds_like_label(names[0]):
            note_entry(names[-1], notes)
        return
    note_labels(ends(names), notes)
    year, *rest = entries.amounts[:SAMPLE] or [""]
    recent = pattern(r"20[1-3][0-9]").fullmatch(year)
    if recent and " " in names[0] and all(amount.endswith(("0", "5")) for amount in rest):
        note_entry(names[0], notes)


def _shown(row: Row) -> str:
    return " ".join(filter(None, map(str.strip, row[:MOST_COLUMNS])))


def _usual_width(rows: list[Row]) -> int:
    widths = [len(row) for row in rows[:SAMPLE] if len(row) > 1] or [1]
    return max(sorted(set(widths)), key=widths.count)


def _upright(grid: Grid) -> Grid:
    """A row of names or places over a row of numbers is a table on its side."""
    if len(grid.rows) != 2 or not 2 <= len(grid.rows[0]) == len(grid.rows[1]) <= MOST_COLUMNS:
        return grid
    headed = role_of(grid.rows[1][0]) in ("stacks", "prizes") and len(grid.rows[1]) > 2
    labels, amounts = (row[headed:] for row in grid.rows)
    named = not any(map(is_amount, labels)) and not any(map(role_of, labels))
    placed = len(labels) > 2 and are_first_places(labels)
    if not (named or placed) or not all(map(is_amount, amounts)):
        return grid
    rows = [[*pair] for pair in zip(*grid.rows, strict=True)]
    return Grid(rows, grid.lines[1:] * len(rows), grid.delimiter)


def _squeezed(grid: Grid) -> list[Row]:
    """Tabs typed to line numbers up leave a different number of empty cells in each row."""
    sample = [row for row in grid.rows[:SAMPLE] if len(row) > 1]
    filled = {sum(map(bool, row)) for row in sample}
    if grid.delimiter != "\t" or len(filled) > 1 or len(set(map(len, sample))) == 1:
        return grid.rows
    return [[cell for cell in row if cell] for row in grid.rows]


def _check_commas(grid: Grid, columns: Columns) -> None:
    """In `Alice,1,500` and `Bob,2,300` the second column is hardly a rank."""
    rows = [row for row in grid.rows[:SAMPLE] if len(row) > columns.amount]
    beside = grid.delimiter == "," and columns.rank and columns.amount == columns.rank + 1
    if beside and any(pattern(r"[0-9]{3}").fullmatch(row[columns.amount]) for row in rows):
        raise _too_wide(rows[0], ",", grid.lines[grid.rows.index(rows[0])])


@dataclass
class _Reader:
    columns: Columns
    header: Row
    width: int
    delimiter: str
    kind: Kind
    skips: Skips
    entries: Entries = field(default_factory=Entries)
    blank: InputError | None = None
    """The refusal of an empty cell, held back in case the column has simply ended."""

    def add(self, rows: list[Row], lines: list[Line]) -> None:
        columns = self.columns
        regular = set(map(len, rows)) == {self.width} and columns.amount < self.width
        if regular and not self.blank:
            amounts = self._cells(rows, columns.amount)
            labels = "\n".join([row[0] for row in rows] + self._cells(rows, columns.name))
            ordinary = ASIDES.isdisjoint(labels.lower().replace(":", "").split("\n"))
            if ordinary and not pattern(r"(?m)^[^\d\n]*$").search("\n".join(amounts)):
                self._extend(rows, lines)
                return
        kept = [index for index, row in enumerate(rows) if self._keeps(row, lines[index])]
        padded = [rows[index] + [""] * (len(columns.roles) - len(rows[index])) for index in kept]
        self._extend(padded, [lines[index] for index in kept])

    def _cells(self, rows: list[Row], column: int | None) -> list[str]:
        if column is None or (rows and column >= len(rows[0])):
            return [""] * len(rows)
        return [row[column].strip() for row in rows]

    def _extend(self, rows: list[Row], lines: list[Line]) -> None:
        entries, columns = self.entries, self.columns
        if self.kind == "prizes" and columns.rank is not None:
            places = self._cells(rows, columns.rank)
            if "last" in columns.roles:
                lasts = self._cells(rows, columns.find("last"))
                places = [
                    f"{first}-{last or first}" for first, last in zip(places, lasts, strict=True)
                ]
            entries.places += map(unguarded, places)
        elif "count" in columns.roles and columns.name is None:
            entries.repeats |= enumerate(
                self._cells(rows, columns.find("count")), len(entries.lines)
            )
        names = self._cells(rows, columns.name if self.kind == "stacks" else None)
        joined = "".join(names)
        entries.names += (
            [unguarded(name).replace("\n", " ") for name in names]
            if "'" in joined or "\n" in joined
            else names
        )
        entries.amounts += self._cells(rows, columns.amount)
        entries.lines += lines

    def _keeps(self, row: Row, line: Line) -> bool:
        """Whether the row is an entry. A row that should be one and is not is refused."""
        columns, cells = self.columns, [cell.strip() for cell in row[:MOST_COLUMNS]]
        amount, name, rank = (
            cells[index] if index is not None and index < len(cells) else ""
            for index in (columns.amount, columns.name, columns.rank)
        )
        filled = [cell for cell in cells if cell]
        if (
            not filled
            or cells == self.header
            or (filled[0][:2] in ("--", ":-") and not is_amount(amount))
        ):
            return False
        label = (
            name if rank.isdecimal() or filled[0].rstrip(":").lower() not in ASIDES else filled[0]
        )
        label = label.rstrip(":").lower()
        if label in ASIDES and not rank.isdecimal():
            self.entries.totals += [amount] * (label in TOTALS and bool(amount))
            self.skips.add(_shown(row), line)
            return False
        if len(filled) == 1 and not is_amount(filled[0]) and self._is_title(filled[0], len(row)):
            (self.skips.add if self.entries.lines or self.header else self.skips.title)(
                filled[0], line
            )
            return False
        if self.header and not self.entries.lines and not name and all(map(_is_unit, filled)):
            self.skips.add(_shown(row), line)
            return False
        extra = [cell for cell in cells[self.width :] if cell]
        if extra and (self.delimiter[0] == "," or any(map(is_amount, extra))):
            raise _too_wide(row, self.delimiter, line)
        if amount in UNPAID:
            self.blank = self.blank or self._missing(row, line)
            if not self._may_end(name):
                raise self.blank
            return False
        if self.blank:
            raise self.blank
        return True

    def _is_title(self, text: str, width: int) -> bool:
        """A name with an empty cell beside it lacks its number, and so does a misplaced entry."""
        return (
            has_topic(text) or len(text[:300].split()) > 5 or (width == 1 and not cut(narrow(text)))
        )

    def _may_end(self, name: str) -> bool:
        """Players may outnumber the prizes beside them, and prizes the players."""
        if self.kind == "prizes":
            return bool(self.header) and (bool(name) or "stacks" in self.columns.roles)
        return not name and "prizes" in self.columns.roles

    def _missing(self, row: Row, line: Line) -> InputError:
        if len(row) > 1:
            return missing_number(_shown(row), line)
        reason = say(
            "“{text}” is not split into columns as the other rows are.", text=quoted(row[0])
        )
        return refusal(reason, line)


def _is_unit(cell: str) -> bool:
    """As in a second header row."""
    return cell in UNPAID or bool(pattern(rf"[(\[]?{UNIT}[)\]]?").fullmatch(cell))


def _drop_unlabelled_total(entries: Entries, skips: Skips) -> None:
    """A last row with no name and no place, under rows that have them, whose digits add up."""
    labels = entries.places or entries.names
    if not 2 < len(labels) <= CHUNK or labels[-1] or not all(labels[:-1]):
        return
    *parts, total = (int(pattern(r"\D").sub("", amount)[:30] or 0) for amount in entries.amounts)
    if sum(parts) == total:
        skips.add(entries.amounts.pop(), entries.lines.pop())
        entries.names.pop()
        entries.repeats.pop(len(parts), None)
        del entries.places[len(parts) :]


def _too_wide(row: Row, delimiter: str, line: Line) -> InputError:
    reason = say(
        "“{text}” has more cells than the table has columns. "
        "If a number or a name holds a comma, put it in quotes.",
        text=quoted(delimiter.join(row[:MOST_COLUMNS])),
    )
    return refusal(reason, line)
