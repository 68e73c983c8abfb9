"""A table's cells as text, and the page of them that a focus selects."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from pyapp.view.blocks import Column, Command, Table, focus_on
from pyapp.words import Message, render, write
from pyapp.words.keywords import fold
from pyapp.words.styles import EXACT, decimals_for, write_number

MOST_ROWS_AT_ONCE = 2_000
ALIKE = {"signed": "money"}
"""Styles that write the same kind of figure as another."""


def written(
    columns: Sequence[Column], rows: Sequence[int], language: str
) -> list[tuple[list[str], str]]:
    """Each column's cells in `rows`, and its total. Like figures have the same decimals."""
    shown = [[*(column.values[row] for row in rows), column.total] for column in columns]
    kinds = [ALIKE.get(column.style, column.style) for column in columns]
    numbers: dict[str, list[Any]] = {kind: [] for kind in kinds}
    for kind, values in zip(kinds, shown, strict=True):
        numbers[kind] += [value for value in values if not isinstance(value, Message | str)]
    decimals = {kind: decimals_for(values, kind) for kind, values in numbers.items()}

    def cell(value: Any, style: str, kind: str) -> str:
        if isinstance(value, Message | str):
            return render(value, language)
        return write_number(value, style, language, decimals[kind])

    texts = []
    for column, kind, values in zip(columns, kinds, shown, strict=True):
        *cells, total = (cell(value, column.style, kind) for value in values)
        texts.append((cells, "" if column.total is None else total))
    return texts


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
    cells, totals = zip(*written(table.columns, rows, language), strict=True)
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
        if is_number and column.style in EXACT:
            found.update(np.flatnonzero(np.asarray(column.values) == float(digits)).tolist())
    return sorted(found)
