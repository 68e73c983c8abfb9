"""Any layout as a row for each entry: one line, a list, a table, or its cells out of shape."""

from pyapp.core.fields import Notes
from pyapp.reading.lists.delimiters import find_delimiter, split_cells
from pyapp.reading.lists.grammar import LONGEST_LINE, is_amount, read_line
from pyapp.reading.lists.inline import split_inline
from pyapp.reading.lists.places import are_first_places, counts_up, span_of
from pyapp.reading.lists.rows import CHUNK, SAMPLE, Row, has_digit, split_lines
from pyapp.reading.lists.tables import find_header
from pyapp.reading.lists.vocabulary import (
    NO_NUMBER,
    Kind,
    Role,
    has_topic,
    is_header,
    is_heading,
    role_of,
    sounds_like_title,
)
from pyapp.reading.numbers.spelling import with_grouping_commas
from pyapp.reading.text import narrow, pattern, refusal
from pyapp.steps import Steps, finish, within
from pyapp.words import say

JUDGED = 600
"""Cells from which a table's shape is judged."""
WIDEST = 8
MOST_ABOVE = 12
"""Titles and headings."""

_AFTER_RANK = r"(?:(?<=^\d)|(?<=^\d\d)|(?<=^\d{3})) (?=[^\W\d][^0-9]{1,40}$)(?!(?i:bb))"
_NEXT_PLACE = (
    r"(?:(?<=[$€£,.\d]\d\d)|(?<=[円€]))[,;]? +"
    r"(?=\d+(?:st|nd|rd|th|位)(?:-\w+)?:? +\W?\d|\d+\.? +[$€£]\d)"
)


def lay_out(text: str, kind: Kind, notes: Notes) -> Steps[tuple[list[Row], str | None]]:
    """The rows, and what separated their cells. In a list each row is one cell."""
    lines = yield from within(0, 0.3, split_lines(text, kind))
    if len(lines) < 2 or _is_one_line_under_titles(lines, kind):
        line = lines[-1].text if lines else ""
        entries = yield from within(0.3, 1, split_inline(line, kind, notes))
        return [Row((entry,), None) for entry in entries], None
    if "、" in text and not (find_delimiter(lines, kind) == "、" and headings_of(text)):
        lines = yield from within(0.3, 0.3, split_lines(with_grouping_commas(text, notes), kind))
    if all(len(line.text) <= LONGEST_LINE for line in lines[:JUDGED]):
        if kind == "prizes" and any(pattern(_NEXT_PLACE).search(it.text) for it in lines[:SAMPLE]):
            lines = yield from within(0.3, 0.3, _cut(lines, _NEXT_PLACE))  # `1st $90  4th $20`
        elif rows := (yield from within(0.3, 0.3, _folded(lines, kind))):
            return _upright(rows, kind), "\t"
    delimiter = find_delimiter(lines, kind)
    if not delimiter:
        return lines, None
    rows = yield from within(0.3, 1, split_cells(lines, delimiter))
    return _upright(_with_whole_header(rows, kind), kind), delimiter


def headings_of(text: str) -> set[Role | None]:
    """What the columns hold, if the text is a table with a header."""
    lines = finish(split_lines(text[:30_000], "stacks"))[:SAMPLE]
    delimiter = find_delimiter(lines, "stacks")
    rows = _with_whole_header(finish(split_cells(lines, delimiter)), "stacks") if delimiter else []
    at = find_header(rows, "stacks")
    return set() if at is None else set(map(role_of, rows[at].cells))


def _is_one_line_under_titles(lines: list[Row], kind: Kind) -> bool:
    if len(lines) > 3 or not all(
        is_heading(it.text) and not has_digit(it.text) for it in lines[:-1]
    ):
        return False
    last = read_line(lines[-1].text, kind)
    return not last.amount or last.doubt == "crowded"


def _with_whole_header(rows: list[Row], kind: Kind) -> list[Row]:
    """A web page pastes a heading that wraps as the end of one line and the start of the next."""
    for first, row in enumerate(rows[:MOST_ABOVE]):
        if len(row.cells) > 1 and any(is_amount(cell, kind) for cell in row.cells[:50]):
            for top in reversed(range(first)):
                cells = " ".join("\0".join(it.cells) for it in rows[top:first]).split("\0")
                if len(cells) == len(row.cells) > len(rows[top].cells) and any(map(role_of, cells)):
                    return [*rows[:top], Row(cells, rows[top].line), *rows[first:]]
                if len(cells) >= len(row.cells):
                    break
            break
    return rows


def _upright(rows: list[Row], kind: Kind) -> list[Row]:
    """A row for each entry, if the table lay on its side or in halves side by side."""
    if len(rows) == 2 and 2 <= len(rows[0].cells) == len(rows[1].cells):
        headed = role_of(rows[1].cells[0]) in ("stacks", "prizes") and len(rows[1].cells) > 2
        labels, amounts = (row.cells[headed:JUDGED] for row in rows)
        named = not any(is_amount(label, kind) or role_of(label) for label in labels)
        placed = len(labels) > 2 and are_first_places(labels)
        if (named or placed) and all(is_amount(amount, kind) for amount in amounts):
            return [
                Row(pair, rows[1].line) for pair in zip(*(it.cells for it in rows), strict=True)
            ]
    top = next((at for at, row in enumerate(rows[:MOST_ABOVE]) if any(row.cells[2:])), 0)
    first = rows[top].cells
    for width in range(2, min(WIDEST, len(first) - 1)):
        headed = any(map(role_of, first[:width])) and first[width:] == first[:-width]
        body = rows[top + headed :]
        # With no header to repeat, the second half takes up the places where the first ends.
        seam = (*[row.cells[0] for row in body[-9:] if row.cells[0]][-1:], first[width])
        if not (headed or counts_up([span_of(place) or (0, 0) for place in seam])):
            continue
        halves = [
            Row(cells, row.line)
            for start in range(0, min(len(first), 4 * WIDEST), width)
            for row in body
            if any(cells := row.cells[start : start + width])
        ]
        if halves and (headed or are_first_places([row.cells[0] for row in halves[:JUDGED]])):
            return rows[:top] + [Row(first[:width], rows[top].line)] * headed + halves
    return rows


def _cut(lines: list[Row], separator: str) -> Steps[list[Row]]:
    """A row for each part of each line."""
    parts = []
    for index, line in enumerate(lines):
        texts = pattern(separator).split(line.text, 2 * WIDEST)
        parts += [Row((cut,), line.line) for text in texts if (cut := text.strip().rstrip(":："))]
        if index % CHUNK == 0:
            yield 0
    return parts


def _folded(lines: list[Row], kind: Kind) -> Steps[list[Row] | None]:
    """The rows of a table that has a cell on each line, if words and numbers repeat in step."""
    bare = [is_amount(line.text, kind) for line in lines[-3 * WIDEST :]]
    if len(lines) < 4 or sum(bare) < 2 or (kind == "stacks" and all(bare)):
        return None
    for separator in (r"\t", rf"\t|{_AFTER_RANK}"):
        head = finish(_cut(lines[:JUDGED], separator))
        is_cut = len(head) > len(lines[:JUDGED])
        shape = is_cut == (separator != r"\t") and _shape(head, kind, is_cut, len(lines) > JUDGED)
        if shape:
            (start, width), cells = shape, (yield from _cut(lines, separator))
            start -= width * (headed := start >= width and is_header(cells[start - width].text))
            rows, patterns = cells[:start], set()
            for at in range(start, len(cells), width):
                texts = [cell.text for cell in cells[at : at + width]]
                rows.append(Row(tuple(texts), cells[at + len(texts) - 1].line))
                if at > start or not headed:
                    patterns.add(tuple(is_amount(text, kind) for text in texts[1:]))
                if len(rows) % (CHUNK // 4) == 0:
                    yield 0
            if len(patterns) == 1:
                return rows
    _check_ranks(head, kind)
    return None


def _shape(
    cells: list[Row], kind: Kind, only_ranked: bool, goes_on: bool
) -> tuple[int, int] | None:
    """Where the rows start, and how many cells each has."""
    texts = [cell.text for cell in cells]
    numbers = {text for text in texts if is_amount(text, kind)}
    for start, first in enumerate(texts[:MOST_ABOVE]):
        body = texts[start:]
        # What looks like a title above a number may be that number's name.
        doubtful = only_ranked or (start > 0 and first in numbers)
        for width in range(2 + only_ranked, min(WIDEST, len(body) // 2) + 1):
            on_one_line = cells[start].line == cells[start + width - 1].line
            if on_one_line or (len(body) % width and not goes_on):
                continue
            ranked = are_first_places(body[::width])
            columns = [body[at::width] for at in range(ranked, width)]
            words = [narrow(text) for column in columns for text in column if text not in numbers]
            types = [{text in numbers for text in column} for column in columns]
            in_step = {True} in types and {True, False} not in types and (ranked or not doubtful)
            placed = ranked and (kind == "prizes" or first not in numbers)
            if in_step and (_are_names(words, kind) if words else placed):
                return start, width
        if not (is_header(first) or sounds_like_title(first)):
            break
    return None


def _are_names(words: list[str], kind: Kind) -> bool:
    entries = {word for word in words if read_line(word, kind).amount}
    if len({word.rpartition(" ")[0] for word in words}) > 1 and entries == set(words):
        return False  # `Al 5` and `Bo 7` are entries, though `Player 5` and `Player 7` are names.
    # Where most are like this, they are titles or mistyped numbers.
    odd = sum(has_topic(word) or bool(pattern(r"\W?[0-9]+[^0-9.]").match(word)) for word in words)
    digits = max(2, len(str(len(words))))  # Enough to number the players.
    return (
        2 * odd <= len(words)
        and all(map(pattern(rf"[^\W\d][^:=0-9]*[0-9]{{1,{digits}}}").fullmatch, entries))
        and all(pattern(r"(?!#).*\w").match(word) for word in words)
        and not any(w.lower() in NO_NUMBER or role_of(w) in ("stacks", "prizes") for w in words)
    )


def _check_ranks(cells: list[Row], kind: Kind) -> None:
    """Where such rows are out of step, their ranks must not pass for amounts."""
    ranks = [
        cell
        for cell, name, after in zip(cells, cells[1:], cells[2:], strict=False)
        if cell.text in ("1", "2", "3")
        and not is_amount(name.text, kind)
        and cell.line != after.line
    ]
    numbers = [cell for cell in cells if is_amount(cell.text, kind)]
    # In `1 Al`, `2 Bo` no number stands between the ranks, so they are the amounts.
    if len(ranks) > 1 and numbers[0].text == "1" and numbers[1] not in ranks:
        reason = say(
            "These lines look like a table's cells, but its rows differ in length. "
            "Put each name and its number on one line."
        )
        raise refusal(reason, ranks[0].line)
