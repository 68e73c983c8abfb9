"""A table's cells as the parts of each row: which column holds what, by its header or its cells."""

from itertools import pairwise
from operator import itemgetter
from typing import NamedTuple

from pyapp.core.errors import InputError
from pyapp.core.fields import Notes
from pyapp.reading.lists.grammar import is_amount, read_line
from pyapp.reading.lists.places import counts_up, is_marked, span_of
from pyapp.reading.lists.rows import CHUNK, SAMPLE, AmbiguityError, Cells, Row, note_once
from pyapp.reading.lists.vocabulary import NO_NUMBER, Kind, Role, role_of, topic_of
from pyapp.reading.text import pattern, quoted, refusal
from pyapp.steps import Steps
from pyapp.words import say
from pyapp.words.cells import ASIDES

MOST_COLUMNS = 250
ABSENT = -1


class _Columns(NamedTuple):
    """Each column's index, or `ABSENT`. `last` ends a range of places, under `To`."""

    name: int
    amount: int
    rank: int
    repeat: int
    last: int


def read_table(
    rows: list[Row], delimiter: str, kind: Kind, notes: Notes, choice: int | None
) -> Steps[str]:
    """Fill in the parts of each row, and return the heading of the amounts."""
    at = find_header(rows, kind)
    header, body = ((), rows) if at is None else (rows[at].cells, rows[at + 1 :])
    if at is not None:
        rows[at].layout = "header"
    if not header and delimiter == "\t":
        _squeeze(rows)
    columns = _choose_columns(header, body, kind, choice)
    heading = "".join(header[columns.amount : columns.amount + 1])
    if header and kind not in (role_of(heading), topic_of(heading)):
        hint = say("The numbers were taken from the column “{heading}”.", heading=quoted(heading))
        note_once(notes, "column", hint)
    if kind == "stacks" and "bounty" in map(role_of, header[:MOST_COLUMNS]):
        note_once(notes, "bounties", say("Bounties in a table are not read with the stacks."))
    # In `Alice,1,500` and `Bob,2,300` the second column is hardly a rank.
    split = not header and delimiter == "," and 0 < columns.rank == columns.amount - 1
    pick, padding = itemgetter(*columns), ("",) * (max(columns) + 1)
    widths = [len(row.cells) for row in body[:SAMPLE] if len(row.cells) > 1] or [1]
    width = len(header) or max(sorted(set(widths)), key=widths.count)
    for index, row in enumerate(body):
        cells, row.layout = row.cells, "cells"
        row.name, amount, place, row.repeat, last = pick((*cells, *padding))
        row.amount, row.place = amount, f"{place}-{last}" if last else place.lstrip("'")
        extra = len(cells) > width and [*filter(None, cells[width:])]
        too_wide = extra and (delimiter[0] == "," or any(map(is_amount, extra[:50])))
        if too_wide or (split and len(amount) == 3 and amount.isdigit()):
            reason = say(
                "“{text}” has more cells than the table has columns. "
                "If a number or a name holds a comma, put it in quotes.",
                text=quoted(delimiter.join(cells[:50])),
            )
            raise refusal(reason, row.line)
        plain = amount[-1:].isdigit() and " " not in amount and len(cells) > 1
        if not (plain and (row.name or place)) or cells[0].lower() in ASIDES:
            _read_amount_cell(row, kind)
        if index % CHUNK == 0:
            yield index / len(body)
    return heading


def _read_amount_cell(row: Row, kind: Kind) -> None:
    """For a row whose amount is more than a plain number, or less."""
    label = next(filter(None, row.cells), "")
    if label.rstrip(":").lower() in ASIDES and not row.place.isdecimal():
        row.name, row.place = label, ""
    elif len(row.cells) == 1 and (line := read_line(label, kind)).name.lower() in ASIDES:
        row.name, row.amount, row.place = line.name, line.amount, ""  # `Total: 900`
    cell = read_line(row.amount, kind)
    beside = cell.layout == "reversed" and (kind == "prizes" or cell.name[0] == "(")
    if (cell.layout == "bare" or (beside and not cell.name[0].isdigit())) and not cell.repeat:
        row.amount, row.remark = cell.amount, cell.remark or cell.name
    else:
        row.layout = "odd"


def _squeeze(rows: list[Row]) -> None:
    """Tabs typed to line numbers up leave a different number of empty cells in each row."""
    sample = [row.cells for row in rows[:SAMPLE] if len(row.cells) > 1]
    if len({sum(map(bool, cells)) for cells in sample}) == 1 < len(set(map(len, sample))):
        for row in rows:
            row.cells = tuple(filter(None, row.cells)) or ("",)


def find_header(table: list[Row], kind: Kind) -> int | None:
    """The row with the most known headings, or else a row of words straight above the numbers."""
    rows = [row.cells[:MOST_COLUMNS] for row in table[:20]]
    best, most, numbers = None, 0, 0
    for index, row in enumerate(rows):
        cells = [*filter(None, row)]
        known = sum(bool(role_of(cell) or topic_of(cell, longest=30)) for cell in cells)
        if any(map(is_amount, cells)) and known < 3:
            numbers += cells[0].rstrip(":").lower() not in ASIDES
            if most > 1 or numbers > 3:
                break
        elif len(cells) > 1 and known > most and (known > 1 or not numbers):
            best, most = index, known
    first = next((at for at, row in enumerate(rows) if any(is_amount(c, kind) for c in row)), 0)
    if best is not None or not first or len(rows[first - 1]) != len(rows[first]):
        return best
    pairs = zip(rows[first - 1], rows[first], strict=True)
    label = [label for label, cell in pairs if is_amount(cell, kind)][-1]
    mistyped = label.lower() in NO_NUMBER or pattern(r"^$|^\W?[0-9]|[0-9]{3}|^#.").search(label)
    return None if mistyped else first - 1


def _choose_columns(header: Cells, rows: list[Row], kind: Kind, choice: int | None) -> _Columns:
    """`header` is empty if there is none."""
    sample = [row.cells[:MOST_COLUMNS] for row in rows[:SAMPLE]]
    body = [row for row in sample if sum(map(bool, row)) > 1]
    body = [row for row in body if not any(cell.lower() in ASIDES for cell in row[:3])] or body
    indexes = range(min(max(map(len, [header, *body])), MOST_COLUMNS))
    cells = [[row[at] for row in body if at < len(row) and row[at]] for at in indexes]
    headings = [*header, *[""] * len(indexes)]
    roles, topics = ([find(headings[at]) for at in indexes] for find in (role_of, topic_of))

    def column(role: Role) -> int:
        return roles.index(role) if role in roles else ABSENT

    rank = column("rank")
    if rank == ABSENT:
        rank = next((at for at in indexes if _are_ranks(cells[at], roles[at], at, kind)), ABSENT)
    named = [at for at in indexes if roles[at] == kind] or [
        at for at in indexes if topics[at] == kind
    ]
    free = [at for at in indexes if cells[at] and not roles[at] and at != rank]
    shares = {at: sum(is_amount(cell, kind) for cell in cells[at]) / len(cells[at]) for at in free}
    candidates = named or [at for at in free if not topics[at] and shares[at] >= 0.5]
    # With nothing else to read, a column that only looks like ranks holds the amounts.
    if not (candidates or header or rank == ABSENT) and (rank or span_of(cells[0][0]) != (1, 1)):
        candidates, rank = [rank], ABSENT
    # Percentages and big blinds only restate the amounts beside them.
    derived = pattern(r"(?i)(?:[%％]|percent|割合|\bbbs?\b).*\n|\n[^(]*(?:[%％]|bbs?)$").search
    plain = [at for at in candidates if not derived(f"{headings[at]}\n{[*cells[at], ''][0]}")]
    labels = {at: headings[at] or [*cells[at], ""][0] for at in plain or candidates}
    amount = _only_one(labels, kind, choice)
    name = column("name")
    if name == ABSENT:
        variety = {at: len(set(cells[at])) for at in free if at != amount and shares[at] < 1}
        varied = [at for at in variety if variety[at] > 1 or len(cells[at]) == 1]
        name = max(varied, key=variety.__getitem__, default=ABSENT)
    count = column("count") if name == ABSENT and (kind == "stacks" or rank == ABSENT) else ABSENT
    return _Columns(name, amount, rank, count, column("last"))


def _are_ranks(cells: Cells, role: Role | None, index: int, kind: Kind) -> bool:
    spans = [span for cell in cells if (span := span_of(cell))]
    if role not in (None, "other") or not cells or len(spans) < len(cells):
        return False
    ranks = [first for first, _ in spans]
    if (counts_up(spans) and ranks[0] == 1) or role:
        return counts_up(spans) and ranks[0] == 1
    if any(is_marked(cell) or not is_amount(cell) for cell in cells):
        return True
    if kind == "prizes":
        return ranks[0] == 1 < len(ranks) and all(one < later for one, later in pairwise(spans))
    # Standings may hold ties, or start on a later page: 1, 2, 2, 4 or 26, 27, 28.
    steps = enumerate(pairwise(ranks), ranks[0] + 1)
    return not index and len(set(ranks)) > 2 and all(at in (up, due) for due, (up, at) in steps)


def _only_one(labels: dict[int, str], kind: Kind, choice: int | None) -> int:
    """The column of the amounts, from the labels of those that could be."""
    heading = say("Chips") if kind == "stacks" else say("Prize")
    if not labels:
        raise InputError(
            say("This table has no “{heading}” column. Add one with that heading.", heading=heading)
        )
    if len(labels) == 1 or choice is not None:
        return [*labels][min(choice or 0, len(labels) - 1)]
    columns = [
        say("column {number:count} ({text})", number=index + 1, text=quoted(label))
        for index, label in [*labels.items()][:6]
    ]
    reason = say(
        "More than one column could be meant: {columns}. "
        "Head just one of them “{heading}”, or paste that column alone.",
        columns=columns,
        heading=heading,
    )
    raise AmbiguityError(reason, columns)
