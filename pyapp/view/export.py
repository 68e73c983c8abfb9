"""A table as a CSV file or as text for the clipboard. Our own readers read both back."""

from typing import Any

import numpy as np

from pyapp.reading.lists.guards import guarded, harmless
from pyapp.reading.lists.writing import number_text
from pyapp.reading.text import pattern
from pyapp.view.blocks import Column, Table
from pyapp.words import Message, render


def as_csv(table: Table, language: str = "en") -> bytes:
    """UTF-8 with a byte order mark, without which Excel garbles Japanese."""
    return _text(table, language, ",", "\r\n").encode("utf-8-sig", errors="replace")


def as_tsv(table: Table, language: str = "en") -> str:
    """
    >>> columns = [Column("Player", ["=1+1"]), Column("Stack", [1500.0], "amount")]
    >>> as_tsv(Table("players", "", columns)).split()
    ['Player', 'Stack', "'=1+1", '1500']
    """
    return _text(table, language, "\t", "\n")


def _text(table: Table, language: str, delimiter: str, end: str) -> str:
    columns = [_cells(column, language) for column in table.columns]
    rows = [*zip(*columns, strict=True)]
    return "".join(delimiter.join(row) + end for row in (rows if any(rows[-1]) else rows[:-1]))


def _cells(column: Column, language: str) -> list[str]:
    """The heading, the values and the total."""
    values = column.values.tolist() if isinstance(column.values, np.ndarray) else column.values
    heading = _quoted(harmless(render(column.label, language)))
    return [heading, *(_cell(value, column.style, language) for value in [*values, column.total])]


def _cell(value: Any, style: str, language: str) -> str:
    if isinstance(value, str):
        return _quoted(guarded(value))
    if isinstance(value, Message):
        text = render(value, language)
        return _quoted(text if pattern(r"[-+][0-9.,]+%?").fullmatch(text) else harmless(text))
    if value is None or value - value != 0:
        return ""
    if style.startswith("percent"):
        return f"{100 * value:z.12g}%"
    # What the user gave stays exact. Past 12 digits, a computed value shows only rounding noise.
    exact = style in ("amount", "count", "place")
    return number_text(value) if exact else f"{value:z.12g}"


def _quoted(text: str) -> str:
    """Semicolons too, since that is where Excel splits in much of Europe."""
    return '"' + text.replace('"', '""') + '"' if pattern(r'[",;\t\r\n]').search(text) else text
