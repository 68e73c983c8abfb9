"""A table's cells as text, and the page of them that a focus selects."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from pyapp.view.blocks import Column, Command, Table, focus_on
from pyapp.words import Message, render, write
from pyapp.words.keywords import fold
from pyapp.words.styles import decimals_for, write_number

MOST_ROWS_AT_ONCE = 2_000


def written(column: Column, rows: Sequence[int], language: str) -> tuple[list[str], str]:
    """The cells in `rows` and the total, all with the same decimals."""
    values = [column.values[row] for row in rows]
    numbers = [value for value in [*values, column.total] if not isinstance(value, Message | str)]
    decimals = decimals_for(numbers, column.style)

    def cell(value: Any) -> str:
        if isinstance(value, Message | str):
            return render(value, language)
        return write_number(value, column.style, language, decimals)

    return [cell(value) for value in values], "" if column.total is None else cell(column.total)


def page_of(table: Table, focus: Mapping[str, str], language: str) -> dict[str, Any]:
    length = len(table.columns[0].values)
    search = focus.get(f"{table.id}.search", "") if length > table.page_size else ""
    matches = _matching(table, fold(search), language) if search.strip() else range(length)
    asked = focus.get(f"{table.id}.page", "")
    showable = len(matches) <= MOST_ROWS_AT_ONCE
    size = MOST_ROWS_AT_ONCE if asked == "all" and showable else table.page_size
    pages = max(1, -(-len(matches) // size))
    page = min(max(int(asked[:9]), 1), pages) if asked.isdecimal() else 1
    rows = matches[(page - 1) * size : page * size]
    paging = {"page": page, "pages": pages, "matches": len(matches), "showable": showable}
    cells, totals = zip(*(written(column, rows, language) for column in table.columns), strict=True)
    return {
        "columns": [
            {
                "label": column.label,
                "numeric": column.style not in ("text", "place"),
                "minor": column.minor,
                "bar": column.bar,
                "fractions": [column.values[row] for row in rows] if column.bar else None,
                "colours": [column.colours[row] for row in rows] if column.colours else None,
            }
            for column in table.columns
        ],
        "rows": [*zip(*cells, strict=True)],
        "totals": totals if any(totals) and not search else None,
        "highlight": rows.index(table.highlight) if table.highlight in rows else None,
        "stacked": table.stacked,
        "keeps_minor": table.keeps_minor,
        "commands": _commands(table, rows),
        "paging": paging | {"search": search} if length > table.page_size else None,
    }


def _commands(table: Table, rows: Sequence[int]) -> list[Command | None] | None:
    if table.picks:
        key, values = table.picks
        return [focus_on(**{key: str(values[row])}) for row in rows]
    return [*map(table.on_tap, rows)] if table.on_tap else None


def _matching(table: Table, search: str, language: str) -> Sequence[int]:
    """The rows whose first cell holds the search, or in which a number equals it."""
    first, digits = table.columns[0], search.replace(",", "")
    is_number = digits.replace(".", "", 1).isdecimal()
    found: set[int] = set()
    if first.style == "text" or len(first.values) <= MOST_ROWS_AT_ONCE:
        # Folding all the cells as one text is many times quicker than one by one.
        cells = (
            cell if isinstance(cell, str) else write(cell, first.style, language)
            for cell in first.values
        )
        folded = fold("\0".join(cell.replace("\0", "") for cell in cells)).split("\0")
        found = {row for row, cell in enumerate(folded) if search in cell}
    for column in table.columns:
        if is_number and column.style in ("amount", "count", "place"):
            found.update(np.flatnonzero(np.asarray(column.values) == float(digits)).tolist())
    return sorted(found)
