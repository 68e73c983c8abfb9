"""Blocks as text for a terminal. Charts and controls belong to the page, and are left out."""

import textwrap
import unicodedata
from collections.abc import Iterator, Sequence

from pyapp.view import blocks as kinds
from pyapp.view.page import flattened
from pyapp.view.tables import written
from pyapp.words import Text, render

WIDTH = 96


def as_text(blocks: Sequence[kinds.Block], language: str = "en") -> str:
    sections = ("\n".join(_lines(block, language)) for block in flattened(blocks))
    return "\n\n".join(filter(None, sections))


def _lines(block: kinds.Block, language: str) -> Iterator[str]:
    def wrapped(text: Text, indent: str = "") -> list[str]:
        words = _printable(render(text, language))
        return textwrap.wrap(words, WIDTH, initial_indent=indent, subsequent_indent=indent)

    def outline(branches: Sequence[kinds.Branch], indent: str) -> Iterator[str]:
        for branch in branches:
            label, detail = render(branch.label, language), render(branch.detail, language)
            yield f"{indent}{'*' if branch.best else '-'} {label}  {detail}"
            yield from outline(branch.children, indent + "  ")

    match block:
        case kinds.Headline():
            yield from wrapped(block.sentence)
            for figure in block.figures:
                label, value, detail = (render(text, language) for text in vars(figure).values())
                yield from wrapped(f"{label}: {value}" + (f" ({detail})" if detail else ""), "  ")
        case kinds.Notice():
            yield from wrapped(block.text)
        case kinds.Explanation():
            yield from wrapped(block.title)
            for part in block.paragraphs:
                if isinstance(part, kinds.Formula):
                    yield from wrapped(part.text, "    ")
                else:
                    yield from wrapped(part, "  ")
        case kinds.Table():
            yield from wrapped(block.title)
            yield from _table(block, language)
        case kinds.Tree():
            yield from wrapped(block.title)
            yield from outline(block.branches, "  ")
        case kinds.Copyable():
            yield from wrapped(block.title)
            for line in block.lines:
                yield from wrapped(line, "  ")


def _table(table: kinds.Table, language: str) -> Iterator[str]:
    padded = []
    has_totals = any(column.total is not None for column in table.columns)
    for column in table.columns:
        cells, total = written(column, range(len(column.values)), language)
        texts = [*map(_printable, [render(column.label, language), *cells, *[total] * has_totals])]
        width = max(map(_width, texts))
        pad = str.ljust if column.style == "text" else str.rjust
        padded.append([pad(text, width - _width(text) + len(text)) for text in texts])
    for row in zip(*padded, strict=True):
        yield ("  " + "  ".join(row)).rstrip()


def _printable(text: str) -> str:
    """A name must not send control codes to the terminal."""
    return text if text.isprintable() else "".join(c if c.isprintable() else " " for c in text)


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in text)
