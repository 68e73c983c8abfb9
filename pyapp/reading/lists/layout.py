"""Any layout as a row for each entry: one line, a list, a table, or its cells out of shape."""

import csv
import re
from io import StringIO
from itertools import product, takewhile

from pyapp.reading.lists import vocabulary as words
from pyapp.reading.lists.grammar import amounts_in, is_amount, read_line
from pyapp.reading.lists.inline import split_inline
from pyapp.reading.lists.places import are_first_places, counts_up, is_marked
from pyapp.reading.lists.rows import CHUNK, SAMPLE, Reading, Row, has_digit, mapped, split_lines
from pyapp.reading.lists.tables import find_header
from pyapp.reading.lists.vocabulary import TITLES, Kind, is_header, role_of
from pyapp.reading.numbers.spelling import with_grouping_commas
from pyapp.reading.text import pattern, refusal
from pyapp.steps import Steps, finish
from pyapp.words import say

WIDEST = 8
LONGEST_ROW = 30_000
"""Well within the longest cell that `csv` takes."""
ALIGNED = "  "
"""Stands for any run of two or more spaces."""
DELIMITERS = ("\t", ";", "|", "、", ", ", ",", "，", ALIGNED, " ")
_ESCAPE = "\x1a"
"""A tidied text has none of its own."""
_FOR_CSV = {", ": (r"(?<=\d),(?=\d)", _ESCAPE + ","), ALIGNED: ("  +", "\t")}
"""`csv` splits at one character, so a comma with no space is escaped, and spaces become a tab."""
_BESIDE_TEXT = r"[^\d ],\S|,[^\d\s]"
_AFTER_RANK = r"(?:(?<=^\d)|(?<=^\d\d)|(?<=^\d{3})) (?=[^\W\d][^0-9]{1,40}$)(?!(?i:bb))"
_NEXT_PLACE = (
    r"(?:(?<=[$€£,.\d]\d\d)|(?<=[円€]))[,;]? +"
    r"(?=\d+(?:st|nd|rd|th|位)(?:-\w+)?:? +\W?\d|\d+\.? +[$€£]\d)"
)


def lay_out(text: str, reading: Reading) -> Steps[tuple[list[Row], str]]:
    """The rows, and what separated their cells. In a list each row is one cell."""
    kind = reading.kind
    lines = (yield from split_lines(text, kind)) or [Row(("",), None)]
    last = read_line(lines[-1].text, kind)
    numbered = has_digit(last.name) and not is_marked(last.name)
    several = len(lines) < 4 and (not last.amount or numbered)
    if len(lines) == 1 or (several and all(words.is_heading(line.plain) for line in lines[:-1])):
        return [Row((entry,), None) for entry in (yield from split_inline(last.text, reading))], ""
    if "、" in text and not (_find_delimiter(lines, kind) == "、" and headings_of(text)):
        lines = yield from split_lines(text := with_grouping_commas(text, reading.notes), kind)
    if kind == "prizes" and any(pattern(_NEXT_PLACE).search(it.plain) for it in lines[:SAMPLE]):
        lines = yield from split_lines(text, kind, _NEXT_PLACE)  # `1st $90  4th $20`
    elif rows := (yield from _folded(text, lines, kind)):
        return _upright(rows, kind), "\t"
    if delimiter := _find_delimiter(lines, kind):
        lines = _upright((yield from _split_cells(lines, delimiter)), kind)
    return lines, delimiter


def headings_of(text: str) -> set[str | None]:
    """What the columns hold, if the text is a table with a header."""
    lines = finish(split_lines(text[:LONGEST_ROW], "stacks"))[:SAMPLE]
    delimiter = _find_delimiter(lines, "stacks")
    header = delimiter and find_header(finish(_split_cells(lines, delimiter)), "stacks")
    return set(map(role_of, header.cells if header else ()))


def _split_cells(lines: list[Row], delimiter: str) -> Steps[list[Row]]:
    """The lines with their cells split, less those that a quoted cell runs over."""
    mark, source, blocks = "\t" if delimiter == ALIGNED else delimiter[0], StringIO(), []
    for start in range(0, len(lines), CHUNK):
        texts = [line.cells[0][:LONGEST_ROW] for line in lines[start : start + CHUNK]]
        block = "\n".join(map(str.strip, texts) if delimiter[0] == " " else texts) + "\n"
        blocks.append(re.sub(*_FOR_CSV[delimiter], block) if delimiter in _FOR_CSV else block)
        yield 0
    # A quote that opens no proper cell is a plain character, or it would swallow the next rows.
    opening = rf'(?<![^\n{mark}]) *+"(?![^"\n]{{0,400}}[{mark}] *+\W?\d[^"\n]*+\n)'
    cell = rf'{opening}[^"]{{0,4000}}+(?:""[^"]{{0,400}}+){{0,50}}+"(?= *[\n{mark}])'
    for part in pattern(rf'((?:{cell}|[^"]*[^" ]| ++){{1,2000}}+)|"').finditer("".join(blocks)):
        source.write(part[1] or _ESCAPE + '"')
        yield 0
    source.seek(0)
    reader = csv.reader(source, delimiter=mark, escapechar=_ESCAPE, skipinitialspace=True)
    rows, at = [], 0
    for cells in reader:
        lines[at].cells = tuple(map(str.strip, cells))  # Lists would slow the garbage collector.
        rows.append(lines[at])
        if (at := reader.line_num) % CHUNK == 0:
            yield 0
    return _with_whole_header(rows)


def _with_whole_header(rows: list[Row]) -> list[Row]:
    """A web page pastes a heading that wraps as the end of one line and the start of the next."""
    filled = [len(row.cells) > 1 and any(amounts_in(row.cells)) for row in rows[:TITLES]]
    first = top = filled.index(True) if any(filled) else 0
    cells: list[str] = []
    while top and len(cells) < len(rows[first].cells):
        top -= 1
        cells = " ".join("\0".join(row.cells) for row in rows[top:first]).split("\0")
    if len(cells) == len(rows[first].cells) > len(rows[top].cells) and any(map(role_of, cells)):
        rows[top:first] = [Row(tuple(cells), rows[top].line)]
    return rows


def _find_delimiter(lines: list[Row], kind: Kind) -> str:
    """The first mark that gives a header, or else an amount in most rows. Nothing for a list."""
    texts = [line.cells[0][:4000] for line in lines[:SAMPLE]]
    text, tables = "\n".join(texts), {}
    # A space after a few commas is part of a name or a heading.
    spaced = text.count(", ") >= len(pattern(_BESIDE_TEXT).findall(text))
    needs = {", ": spaced, " ": any(is_header(line.plain) for line in lines[:TITLES])}
    for mark in (mark for mark in DELIMITERS if mark in text and needs.get(mark, True)):
        tables[mark] = finish(_split_cells([Row((it,), at) for at, it in enumerate(texts)], mark))
        if _has_header(tables[mark], mark, kind):
            return mark
    found = (mark for mark, rows in tables.items() if _has_amounts(rows, mark, lines, kind))
    return next(found, "")


def _has_header(rows: list[Row], mark: str, kind: Kind) -> bool:
    top = find_header(rows, kind)
    if not (top and any(known := [*map(role_of, top.cells[:50])])):
        return False
    widths = [len(row.cells) for row in rows[rows.index(top) + 1 :] if has_digit(row.text)]
    # Spaces also stand inside names and numbers, so every row has to fit.
    fits = widths.count(len(known)) >= max(1, len(widths) - (mark == ALIGNED))
    spaced = fits and len(known) > 2 and (mark == ALIGNED or all(known))
    return spaced if mark[0] == " " else 2 * widths.count(1) < len(widths)


def _has_amounts(rows: list[Row], mark: str, lines: list[Row], kind: Kind) -> bool:
    turned = _upright(rows, kind) if len(rows) == 2 else rows
    if len(turned) > len(rows) or (turned is not rows and are_first_places(rows[0].cells)):
        return mark != " "
    body = [[*filter(None, row.cells)] for row in rows if has_digit(row.text)]
    fitting = sum(len(cells) > 1 + (mark == ALIGNED) and _has_amount(cells, kind) for cells in body)
    likely = mark not in ("，", " ") and 2 * fitting > len(body)
    return likely and (mark != "," or _commas_separate(lines[:SAMPLE], kind))


def _has_amount(cells: list[str], kind: Kind) -> bool:
    """In `Mara, 34, Norway - 6,450,000` the last cell hides a likelier amount than 34."""
    last = read_line(cells[-1], kind)
    large = len(last.amount) > 4 or last.amount[-1:].isalpha() or f"- {last.amount}" in last.text
    hides = last.layout == "named" and large and not role_of(last.name)
    return any(is_amount(cell, kind) for cell in cells[:50] if len(cell) > 2 or not hides)


def _commas_separate(lines: list[Row], kind: Kind) -> bool:
    """One between digits belongs to the number in `Alice 1,500`, but not in `Player 1,1500`."""
    rows = [read_line(line.plain.rstrip(","), kind) for line in lines if has_digit(line.text)]
    split = sum(not row.amount or bool(pattern(_BESIDE_TEXT).search(row.text)) for row in rows)
    names = {row.name if row.layout == "named" else "" for row in rows if row.amount}
    parted = all("," in row.text and not pattern(r"\d \d").search(row.amount) for row in rows)
    return 2 * split > len(rows) or (len(names) == 1 < len(rows) and any(names) and parted)


def _upright(rows: list[Row], kind: Kind) -> list[Row]:
    """A row for each entry, if the table lay on its side or in halves side by side."""
    if len(rows) == 2 and 2 <= len(rows[0].cells) == len(rows[1].cells):
        headed = role_of(rows[1].cells[0]) in ("stacks", "prizes") and len(rows[1].cells) > 2
        labels, amounts = (row.cells[headed:SAMPLE] for row in rows)
        named = not any(is_amount(label, kind) or role_of(label) for label in labels)
        if (named or (labels[2:] and are_first_places(labels))) and all(amounts_in(amounts, kind)):
            return [Row(it, rows[1].line) for it in zip(rows[0].cells, rows[1].cells, strict=True)]
    top = next((at for at, row in enumerate(rows[:TITLES]) if any(row.cells[2:])), 0)
    first = rows[top].cells
    for width in range(2, min(WIDEST, len(first) - 1)):
        headed = any(map(role_of, first[:width])) and first[width:] == first[:-width]
        # With no header to repeat, the second half takes up the places where the first ends.
        seam = [*[row.cells[0] for row in rows[-9:] if row.cells[0]][-1:], first[width]]
        halves = [
            Row(cells, row.line)
            for start in range(0, min(len(first), 4 * WIDEST), width)
            for row in (rows[top + headed :] if headed or counts_up(seam) else ())
            if any(cells := row.cells[start : start + width])
        ]
        if halves and (headed or are_first_places([row.cells[0] for row in halves[:600]])):
            return rows[:top] + [Row(first[:width], rows[top].line)] * headed + halves
    return rows


def _folded(text: str, lines: list[Row], kind: Kind) -> Steps[list[Row]]:
    """The rows of a table that has a cell on each line, if words and numbers repeat in step."""
    bare = amounts_in([line.text for line in lines[-3 * WIDEST :]], kind)
    counted = any(pattern(r"\W?1(?![.,' ]?\d{3}|\d)").match(line.plain) for line in lines[:TITLES])
    repeats = any(bare[width:] == bare[:-width] for width in range(2, WIDEST + 1))
    # Bare numbers fold only from a rank of 1. A long list is not split again in vain.
    likely = counted or (not all(bare) and (repeats or len(lines) < CHUNK))
    if len(lines) < 4 or sum(bare) < 2 or not likely:
        return []
    ranks = [it.text.split()[0] for it in lines[:SAMPLE] if pattern(_AFTER_RANK).search(it.plain)]
    cut = rf"\t|{_AFTER_RANK}" if ranks[:2] == ["1", "2"] else r"\t"
    cells = yield from split_lines(text, kind, cut)
    texts = yield from mapped(lambda cell: cell.text[:LONGEST_ROW].rstrip(":："), cells)
    types = yield from mapped(lambda text: "n" if is_amount(text, kind) else "w", texts)
    titles = len([*takewhile(words.is_prose, texts[:TITLES])])
    for start, width in product(range([*types[:TITLES], "n"].index("n") + 1), range(2, WIDEST + 1)):
        count, rest = divmod(len(cells) - start, width)
        ranked = are_first_places(texts[start:SAMPLE:width])
        columns = [slice(at, None, width) for at in range(start + ranked, start + width)]
        # What looks like a title above a number may be that number's name.
        plain = start <= titles and (types[start] == "w" or start in (0, width))
        sure = ranked or (plain and len(cells) == len(lines))
        if rest or count < 2 or not sure or any(len(set(types[it])) > 1 for it in columns):
            continue
        names = [name for it in columns if "w" in types[it] for name in texts[it][:SAMPLE]]
        headed = start >= width and is_header(texts[start - width])
        under_ranks = headed and role_of(texts[start - width]) in ("rank", "other")
        nameless = ranked and (kind == "prizes" or types[start] == "w" or under_ranks)
        if _are_names(names, kind) if names else nameless:
            start -= width * headed
            for at in range(start + width, len(cells) + 1, width):
                cells[at - 1].cells = tuple(texts[at - width : at])
            return cells[:start] + cells[start + width - 1 :: width]
    # Where such rows are out of step, their ranks must not pass for amounts.
    marks = [it if it in ("1", "2", "3") else types[at] for at, it in enumerate(texts[:SAMPLE])]
    if found := pattern(r"w*(?=1w+n.*[23]w.|(?<=w)1n+2n+3)").match("".join(marks)):
        reason = say(
            "These lines look like a table's cells, but its rows differ in length. "
            "Put each name and its number on one line."
        )
        raise refusal(reason, cells[found.end()].line)
    return []


def _are_names(texts: list[str], kind: Kind) -> bool:
    """`Al 5` and `Bo 7` are entries, though `Player 5` and `Player 7` are names."""
    entries = [text for text in texts if read_line(text, kind).amount]
    alike = len({text.rpartition(" ")[0] for text in texts}) == 1
    short = all(map(pattern(r"[^\W\d][^:：=\d]*\d\d?").fullmatch, entries))
    wrong = (it.lower() in words.NO_NUMBER or role_of(it) in ("stacks", "prizes") for it in texts)
    written = all(map(pattern(r"(?!#).*\w").match, texts)) and not any(wrong)
    # Where most are like this, they are titles or mistyped numbers.
    odd = sum(words.has_topic(it) or bool(pattern(r"\W?\d+[^\d.]").match(it)) for it in texts)
    return written and short and 2 * odd <= len(texts) and (alike or entries != texts)
