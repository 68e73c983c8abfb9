"""Finding that a text is a table, and cutting it into cells."""

from collections.abc import Iterator
from dataclasses import dataclass

from pyapp.reading.lists.cuts import cut
from pyapp.reading.lists.entries import CHUNK, SAMPLE, Line, Lines, has_digit, unquoted
from pyapp.reading.lists.places import are_first_places
from pyapp.reading.lists.vocabulary import role_of
from pyapp.reading.numbers.spelling import form_of
from pyapp.reading.text import narrow, pattern
from pyapp.steps import Steps

LONGEST_ROW = 4000
ALIGNED = "  "
"""Stands for any run of two or more spaces."""

DELIMITERS = ("\t", ";", "|", "、", ", ", ",", "，", ALIGNED, " ")

_RESTATED = r"([^(]*[^( ]) *\(([0-9.,]+ ?(?:%|(?i:bbs?)))\)"

Row = list[str]


@dataclass(frozen=True)
class Grid:
    rows: list[Row]
    lines: list[Line]
    delimiter: str


def is_amount(cell: str) -> bool:
    return form_of(narrow(without_remark(cell.strip()[:100])[0])) is not None


def without_remark(cell: str) -> tuple[str, str]:
    """An amount, and what restates it in brackets: `1,500 (30bb)`, `$500 (50%)`."""
    found = cell.endswith((")", "）")) and pattern(_RESTATED).fullmatch(narrow(cell[:100]))
    return (cell[: found.end(1)], found[2]) if found else (cell, "")


def find_delimiter(texts: list[str]) -> str | None:
    """What separates the columns, or None for a list."""
    sample = [text[:LONGEST_ROW] for text in texts[:SAMPLE]]
    numbered = [line for line in sample if has_digit(line)]
    present = [mark for mark in DELIMITERS if any(mark in line for line in sample)]
    for delimiter in present:
        if _has_header(sample, delimiter):
            # With a space after it, a comma can be told from one that groups, but only need be
            # where bare commas would leave the rows uneven.
            even = len({_masked(line).count(",") for line in sample if "," in line}) == 1
            return "," if delimiter == ", " and even else delimiter
    for delimiter in (mark for mark in present if mark not in ("，", " ")):
        rows = [_cells(line, delimiter) for line in numbered]
        filled = [[cell for cell in row if cell.strip()] for row in rows]
        fewest = 3 if delimiter == ALIGNED else 2
        good = sum(
            len(row) >= fewest and (any(map(is_amount, row)) or are_first_places(row))
            for row in filled
        )
        if 2 * good > len(numbered) and (delimiter != "," or _commas_separate(numbered)):
            return delimiter
    return None


def read_grid(lines: Lines, delimiter: str) -> Steps[Grid]:
    rows: list[Row] = []
    numbers: list[Line] = []
    simple = " " not in delimiter
    for start in range(0, len(lines.texts), CHUNK):
        texts = lines.texts[start : start + CHUNK]
        if simple and '"' in "".join(texts):
            return (yield from _quoted_grid(lines, delimiter))
        if simple:
            rows += [text.split(delimiter) for text in texts]
        else:
            rows += [_cells(text, delimiter) for text in texts]
        numbers += lines.numbers[start : start + CHUNK]
        yield start / len(lines.texts)
    return Grid(rows, numbers, delimiter)


def _quoted_grid(lines: Lines, delimiter: str) -> Steps[Grid]:
    rows: list[Row] = []
    numbers: list[Line] = []
    for index, row in _quoted_rows(lines.texts, delimiter):
        rows.append(row)
        numbers.append(lines.numbers[index])
        if len(rows) % CHUNK == 0:
            yield index / len(lines.texts)
    return Grid(rows, numbers, delimiter)


def _quoted_rows(texts: list[str], delimiter: str) -> Iterator[tuple[int, Row]]:
    """A quoted cell may run over a few lines, but a stray quote must not swallow the next rows."""
    import csv

    start = 0
    while start < len(texts):
        source = (texts[index] + "\n" for index in range(start, len(texts)))
        reader = csv.reader(source, delimiter=delimiter, skipinitialspace=True, strict=True)
        done = 0
        try:
            for row in reader:
                spanned = reader.line_num - done
                if spanned > 1 and _swallows(row, delimiter):
                    break
                yield start + done, row
                done += spanned
            else:
                return
        except csv.Error:
            pass
        yield start + done, _cells(texts[start + done], delimiter)
        start += done + 1


def _swallows(row: Row, delimiter: str) -> bool:
    return any(
        "\n" in cell and any(map(is_amount, cell.partition("\n")[0].split(delimiter)[1:20]))
        for cell in row
    )


def _cells(text: str, delimiter: str) -> Row:
    """Forgives a stray quote, and takes a delimiter of several characters."""
    cells, start = [], 0
    for cell in _masked(text).split(delimiter):
        cells.append(unquoted(text[start : start + len(cell)].strip()))
        start += len(cell) + len(delimiter)
    return [cell for cell in cells if cell] if delimiter.startswith(" ") else cells


def _masked(text: str) -> str:
    """The same length, with nothing between quotes that could pass for a delimiter."""
    if '"' not in text:
        return text
    return pattern(r'"[^"]{0,400}+"').sub(lambda found: "_" * len(found[0]), text)


def _has_header(sample: list[str], delimiter: str) -> bool:
    for index, line in enumerate(sample[:20]):
        cells = _cells(line, delimiter)
        if len(cells) < 2 or any(map(is_amount, cells)) or not any(map(role_of, cells[:50])):
            continue
        widths = [len(_cells(row, delimiter)) for row in sample[index + 1 :] if has_digit(row)]
        if delimiter.startswith(" "):
            # Spaces also stand inside names and numbers, so every row has to fit.
            fits = len(cells) > 2 and all(map(role_of, cells) if delimiter == " " else cells)
            return fits and widths.count(len(cells)) >= max(1, len(widths) - (delimiter != " "))
        if 2 * sum(width > 1 for width in widths) > len(widths):
            return True
    return False


def _commas_separate(lines: list[str]) -> bool:
    """With no header, a comma between digits belongs to the number, as in `Orr, Sam: 1,500`."""
    plain = [narrow(_masked(line).strip()).rstrip(",") for line in lines]
    beside_text = r"[^0-9 ],[^ ]|,[^0-9 ]"
    if 2 * sum(bool(pattern(beside_text).search(line)) for line in plain) > len(plain):
        return True
    cuts = [cut(line) for line in plain]
    if 2 * cuts.count(None) > len(cuts):
        return True
    # `Player 1,1500`: one name for everybody means that the digits before the comma are part of it.
    names = {line[found.name] for line, found in zip(plain, cuts, strict=True) if found}
    return (
        len(names) == 1 and names != {""} and len(plain) > 1 and all("," in line for line in plain)
    )
