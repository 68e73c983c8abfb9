"""A table's cells as the parts of each row: which column holds what, by its header or its cells."""

from itertools import islice
from operator import itemgetter

from pyapp.core.errors import InputError
from pyapp.reading.lists.grammar import amounts_in, is_amount, read_line
from pyapp.reading.lists.places import are_first_places, are_ranks, span_of
from pyapp.reading.lists.rows import CHUNK, SAMPLE, Cells, Reading, Row
from pyapp.reading.lists.vocabulary import NO_NUMBER, Kind, has_topic, role_of, topic_of
from pyapp.reading.text import pattern, quoted, refusal
from pyapp.steps import Steps
from pyapp.words import say
from pyapp.words.cells import ASIDES

MOST_COLUMNS = 250
ABSENT = -1


def read_table(rows: list[Row], delimiter: str, reading: Reading) -> Steps[str]:
    """Fill in the parts of each row, and return the heading of the amounts."""
    header: Cells = ()
    if top := find_header(rows, reading.kind):
        top.layout, header, rows = "header", top.cells, rows[rows.index(top) + 1 :]
    sample = [row.cells for row in rows[:SAMPLE] if len(row.cells) > 1]
    # Tabs typed to line numbers up leave a different number of empty cells in each row.
    uneven = len({sum(map(bool, cells)) for cells in sample}) == 1 < len(set(map(len, sample)))
    for row in rows if uneven and delimiter == "\t" and not header else ():
        row.cells = tuple(filter(None, row.cells)) or ("",)
    _, read, rank, *_ = columns = _choose_columns(header, rows, reading)
    heading = "".join(header[read : read + 1])
    if header and reading.kind not in (role_of(heading), topic_of(heading)):
        hint = say("The numbers were taken from the column “{heading}”.", heading=quoted(heading))
        reading.note("column", hint)
    if reading.kind == "stacks" and "bounty" in map(role_of, header[:MOST_COLUMNS]):
        reading.note("bounties", say("Bounties in a table are not read with the stacks."))
    # In `Alice,1,500` and `Bob,2,300` the second column is hardly a rank.
    split = not header and delimiter == "," and 0 < rank == read - 1
    pick, padding = itemgetter(*columns), ("",) * (max(columns) + 1)
    widths = [len(row.cells) for row in rows[:SAMPLE] if len(row.cells) > 1] or [1]
    width = len(header) or max(sorted(set(widths)), key=widths.count)
    for index, row in enumerate(rows):
        cells, row.layout = row.cells, "cells"
        row.name, amount, place, row.repeat, last = pick(cells + padding)
        row.amount, row.place = amount, f"{place}-{last}" if last else place.lstrip("'")
        extra = len(cells) > width and any(cells[width:])
        too_wide = extra and (delimiter[0] == "," or any(amounts_in(cells[width:])))
        if too_wide or (split and len(amount) == 3 and amount.isdigit()):
            reason = say(
                "“{text}” has more cells than the table has columns. "
                "If a number or a name holds a comma, put it in quotes.",
                text=quoted(delimiter.join(cells[:50])),
            )
            raise refusal(reason, row.line)
        plain = amount[-1:].isdigit() and " " not in amount and len(cells) > 1
        if not (plain and (row.name or place)) or cells[0].lower() in ASIDES:
            _read_amount_cell(row, reading.kind)
        if index % CHUNK == 0:
            yield 0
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


def find_header(table: list[Row], kind: Kind) -> Row | None:
    """The row with the most known headings, or else a row of words straight above the numbers."""
    rows = [row.cells[:MOST_COLUMNS] for row in table[:20]]
    numbered = [*islice((at for at, row in enumerate(rows) if any(amounts_in(row, kind))), 6)]
    labels = {at: rows[at][0].rstrip(":").lower() for at in numbered}
    body = [at for at, it in labels.items() if not (it in ASIDES or has_topic(it))] or [len(rows)]
    best, most = None, 0
    for at, cells in enumerate(rows[: body[:4][-1] + 1]):
        known = sum(bool(role_of(cell) or topic_of(cell, longest=30)) for cell in cells)
        needed = 3 if known and any(amounts_in(cells)) else 2 if at > body[0] else 1
        if known >= needed and known > most and sum(map(bool, cells)) > 1:
            best, most = table[at], known
    first = numbered[0] if numbered else 0
    if best or not first or len(rows[first - 1]) != len(rows[first]):
        return best
    pairs = zip(rows[first - 1], rows[first], strict=True)
    label = [label for label, cell in pairs if is_amount(cell, kind)][-1]
    mistyped = label.lower() in NO_NUMBER or pattern(r"^$|^\W?[0-9]|[0-9]{3}|^#.").search(label)
    return None if mistyped else table[first - 1]


def _choose_columns(header: Cells, rows: list[Row], reading: Reading) -> tuple[int, ...]:
    """The indexes of the names, amounts, places, repeats and last places, or `ABSENT`."""
    kind = reading.kind
    filled = (row for row in rows[:SAMPLE] if row.text.strip("-:=+ "))  # Not a rule.
    body = [row.cells for row in filled if sum(map(bool, row.cells)) > 1]
    body = [row for row in body if not any(cell.lower() in ASIDES for cell in row[:3])] or body
    indexes = range(min(max(map(len, [header, *body])), MOST_COLUMNS))
    cells = [[row[at] for row in body if at < len(row) and row[at]] for at in indexes]
    headings = [*header, *[""] * len(indexes)]
    roles, topics = ([find(headings[at]) for at in indexes] for find in (role_of, topic_of))
    known = {role: at for at, role in reversed([*enumerate(roles)])}
    ranks = (at for at in indexes if _hold_ranks(cells[at], roles[at], at, kind))
    rank = known.get("rank", next(ranks, ABSENT))
    free = [at for at in indexes if cells[at] and not roles[at] and at != rank]
    shares = {at: sum(is_amount(cell, kind) for cell in cells[at]) / len(cells[at]) for at in free}
    candidates = (
        [at for at in indexes if roles[at] == kind]
        or [at for at in indexes if topics[at] == kind]
        or [at for at in free if not topics[at] and shares[at] >= 0.5]
    )
    # With nothing else to read, a column that only looks like ranks holds the amounts.
    placed = not rank and are_first_places(cells[0][:2])
    if not (candidates or header or placed or rank == ABSENT):
        candidates, rank = [rank], ABSENT
    # Percentages and big blinds only restate the amounts beside them.
    derived = pattern(r"(?i)(?:[%％]|percent|割合|\bbbs?\b).*\n|\n[^(]*(?:[%％]|bbs?)$").search
    plain = [at for at in candidates if not derived(f"{headings[at]}\n{[*cells[at], ''][0]}")]
    amount = _only_one({at: headings[at] or cells[at][0] for at in plain or candidates}, reading)
    variety = {at: len(set(cells[at])) for at in free if at != amount and shares[at] < 1}
    varied = [at for at in variety if variety[at] > 1 or len(cells[at]) == 1]
    name = known.get("name", max(varied, key=variety.__getitem__, default=ABSENT))
    repeats = name == ABSENT and (kind == "stacks" or rank == ABSENT)
    count = known.get("count", ABSENT) if repeats else ABSENT
    return name, amount, rank, count, known.get("last", ABSENT)


def _hold_ranks(cells: list[str], role: str | None, index: int, kind: Kind) -> bool:
    """Places from 1st do, and those that are no amounts. Others only where ranks are likely."""
    if role:
        return role == "other" and are_first_places(cells)
    likely = kind == "prizes" or (index == 0 and len(cells) > 2)
    marked = all(map(span_of, cells)) and not all(map(is_amount, cells))
    return marked or are_first_places(cells) or (likely and are_ranks(cells))


def _only_one(labels: dict[int, str], reading: Reading) -> int:
    """The column of the amounts, from the labels of those that could be."""
    heading = say("Chips") if reading.kind == "stacks" else say("Prize")
    if not labels:
        raise InputError(
            say("This table has no “{heading}” column. Add one with that heading.", heading=heading)
        )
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
    return [*labels][reading.choose(reason, columns) if len(labels) > 1 else 0]
