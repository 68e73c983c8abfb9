"""Which column of a table holds what: by its header, or else by what its cells look like."""

from dataclasses import dataclass
from itertools import pairwise

from pyapp.core.errors import InputError
from pyapp.reading.lists.entries import SAMPLE
from pyapp.reading.lists.grids import Row, is_amount
from pyapp.reading.lists.places import Span, counts_up, is_marked, span_of
from pyapp.reading.lists.vocabulary import ASIDES, NO_NUMBER, Kind, Role, mentions, role_of
from pyapp.reading.numbers.spelling import form_of
from pyapp.reading.text import narrow, pattern, quoted
from pyapp.words import Text, say

MOST_COLUMNS = 250


@dataclass(frozen=True)
class Columns:
    amount: int
    name: int | None
    rank: int | None
    roles: list[Role | None]
    certain: bool
    """The header names the amounts, or there is no header to say otherwise."""

    def find(self, role: Role) -> int | None:
        return self.roles.index(role) if role in self.roles else None


def find_header(rows: list[Row]) -> int | None:
    """The row with the most known headings, or else a row of words straight above the numbers."""
    best, most, numbers = None, 0, 0
    for index, row in enumerate(rows[:20]):
        cells = [cell for cell in row[:MOST_COLUMNS] if cell.strip()]
        known = sum(map(_is_heading, cells))
        if any(map(is_amount, cells)) and known < 3:
            numbers += cells[0].strip().rstrip(":").lower() not in ASIDES
            if most > 1 or numbers > 3:
                break
        elif len(cells) > 1 and known > most and (known > 1 or not numbers):
            best, most = index, known
    if best is not None:
        return best
    first = next(
        (index for index, row in enumerate(rows[:20]) if any(map(is_amount, row[:MOST_COLUMNS]))), 0
    )
    if not first:
        return None
    above = rows[first - 1]
    labels = [
        label.strip() for label, cell in zip(above, rows[first], strict=False) if is_amount(cell)
    ]
    fits = (
        labels
        and len(above) == len(rows[first])
        and labels[-1]
        and labels[-1].lower() not in NO_NUMBER
    )
    return first - 1 if fits and not pattern(r"^\W?[0-9]|[0-9]{3}|^#.").search(labels[-1]) else None


def choose_columns(header: Row, rows: list[Row], kind: Kind) -> Columns:
    """`header` is empty if there is none."""
    body = [
        row for row in rows[:SAMPLE] if sum(bool(cell.strip()) for cell in row[:MOST_COLUMNS]) > 1
    ]
    body = [
        row for row in body if not any(cell.strip().lower() in ASIDES for cell in row[:3])
    ] or body
    width = min(max(map(len, [header, *body])), MOST_COLUMNS)
    cells = [
        [text for row in body if index < len(row) and (text := row[index].strip())]
        for index in range(width)
    ]
    roles = [role_of(heading) for heading in header[:width]] + [None] * (width - len(header))
    rank = _rank_column(roles, cells, kind)
    candidates = _named(header[:width], kind)
    certain = bool(candidates) or not header
    other: Kind = "prizes" if kind == "stacks" else "stacks"
    if not candidates:
        free = [
            index
            for index in range(width)
            if not roles[index] and index not in _named(header, other)
        ]
        candidates = [index for index in free if index != rank and _mostly_amounts(cells[index])]
    # With nothing else to read, a column that only looks like ranks holds the amounts.
    if not (candidates or header or rank is None) and (rank or span_of(cells[0][0]) != (1, 1)):
        candidates, rank = [rank], None
    if len(candidates) > 1:
        candidates = [
            index for index in candidates if not _is_derived(header, cells, index)
        ] or candidates
    if len(candidates) != 1:
        raise _undecided(header, cells, candidates, kind)
    taken = (candidates[0], rank)
    return Columns(candidates[0], _name_column(roles, cells, taken), rank, roles, certain)


def _is_heading(cell: str) -> bool:
    return bool(role_of(cell)) or (
        len(cell) < 30 and (mentions(cell, "stacks") or mentions(cell, "prizes"))
    )


def _named(header: Row, kind: Kind) -> list[int]:
    headings = [*enumerate(header[:MOST_COLUMNS])]
    exact = [index for index, heading in headings if role_of(heading) == kind]
    return exact or [index for index, heading in headings if mentions(heading, kind)]


def _mostly_amounts(cells: list[str]) -> bool:
    return bool(cells) and 2 * sum(map(is_amount, cells)) >= len(cells)


def _is_derived(header: Row, cells: list[list[str]], index: int) -> bool:
    """Percentages and big blinds only restate the amounts beside them."""
    if pattern(r"(?i)%|％|percent|割合|\bbbs?\b").search("".join(header[index : index + 1])):
        return True
    form = form_of(narrow(cells[index][0])) if cells[index] else None
    return form is not None and form.unit in ("%", "bb", "bbs")


def _rank_column(roles: list[Role | None], cells: list[list[str]], kind: Kind) -> int | None:
    if "rank" in roles:
        return roles.index("rank")
    for index, column in enumerate(cells):
        if roles[index] not in (None, "other") or not column:
            continue
        spans = [span for cell in column if (span := span_of(cell))]
        if len(spans) < len(column):
            continue
        marked = any(is_marked(cell) or not is_amount(cell) for cell in column)
        rising = len(spans) > 1 and all(one < later for one, later in pairwise(spans))
        if roles[index] == "other" and not (counts_up(spans) and spans[0][0] == 1):
            continue
        if marked or (spans[0][0] == 1 and (counts_up(spans) or (kind == "prizes" and rising))):
            return index
        if kind == "stacks" and index == 0 and _are_standings(spans):
            return index
    return None


def _are_standings(spans: list[Span]) -> bool:
    """Ranks that hold ties or start on a later page: 1, 2, 2, 4 or 26, 27, 28."""
    ranks = [first for first, _ in spans]
    steps = enumerate(pairwise(ranks), ranks[0] + 1)
    return len(set(ranks)) > 2 and all(rank in (above, due) for due, (above, rank) in steps)


def _name_column(
    roles: list[Role | None], cells: list[list[str]], taken: tuple[int | None, ...]
) -> int | None:
    if "name" in roles:
        return roles.index("name")
    variety = {
        index: len(set(column))
        for index, column in enumerate(cells)
        if column and index not in taken and not roles[index] and not all(map(is_amount, column))
    }
    best = max(variety, key=variety.__getitem__, default=None)
    return best if best is not None and (variety[best] > 1 or len(cells[best]) == 1) else None


def _undecided(
    header: Row, cells: list[list[str]], candidates: list[int], kind: Kind
) -> InputError:
    heading = say("Chips") if kind == "stacks" else say("Prize")
    if not candidates:
        return InputError(
            say("This table has no “{heading}” column. Add one with that heading.", heading=heading)
        )
    columns: list[Text] = [
        say(
            "column {number:count} ({text})",
            number=index + 1,
            text=quoted([*filter(str.strip, header[index : index + 1]), *cells[index], ""][0]),
        )
        for index in candidates[:6]
    ]
    return InputError(
        say(
            "More than one column could be meant: {columns}. "
            "Head just one of them “{heading}”, or paste that column alone.",
            columns=columns,
            heading=heading,
        )
    )
