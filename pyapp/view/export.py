"""A table as a CSV file or as text for the clipboard. Our own readers read both back."""

import csv
import io
import re
from typing import Any

import numpy as np

from pyapp.view.blocks import Column, Table
from pyapp.words import Message, render
from pyapp.words.cells import guarded, is_formula, number_text
from pyapp.words.styles import EXACT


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
    # In much of Europe Excel splits at semicolons, and would cut an unquoted name in two.
    quote_all = any(";" in cell for column in columns for cell in column)
    file = io.StringIO()
    csv.writer(
        file,
        delimiter=delimiter,
        lineterminator=end,
        quoting=csv.QUOTE_ALL if quote_all else csv.QUOTE_MINIMAL,
    ).writerows(rows if any(rows[-1]) else rows[:-1])
    return file.getvalue()


def _cells(column: Column, language: str) -> list[str]:
    """The heading, the values and the total."""
    values = column.values.tolist() if isinstance(column.values, np.ndarray) else column.values
    heading = _label(render(column.label, language))
    return [heading, *(_cell(value, column.style, language) for value in [*values, column.total])]


def _cell(value: Any, style: str, language: str) -> str:
    if isinstance(value, str):
        return guarded(render(value))
    if isinstance(value, Message):
        return _label(render(value, language))
    if value is None or value - value != 0:
        return ""
    if style.startswith("percent"):
        return f"{100 * value:z.12g}%"
    # What the user gave stays exact. Past 12 digits, a computed value shows only rounding noise.
    return number_text(value) if style in EXACT else f"{value:z.12g}"


def _label(text: str) -> str:
    """Our wording, which may be a signed number, or a range of places that looks like a date."""
    if re.fullmatch(r"[-+][0-9.,]+%?", text):
        return text
    return guarded(text) if is_formula(text) or re.fullmatch(r"[0-9]+[-/:][0-9]+", text) else text
