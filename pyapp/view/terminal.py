"""Blocks as text for a terminal. Charts and controls belong to the page, and are left out."""

import textwrap
import unicodedata
from collections.abc import Iterator, Sequence

from pyapp.cards.deck import symbols_of
from pyapp.view import blocks as kinds
from pyapp.view.page import flattened
from pyapp.view.tables import written
from pyapp.words import Text, render, say

WIDTH = 96


def as_text(blocks: Sequence[kinds.Block], language: str = "en") -> str:
    return "\n\n".join(filter(None, (_section(block, language) for block in blocks)))


def _section(block: kinds.Block, language: str) -> str:
    """Tabs follow one another, each under its name."""
    if isinstance(block, kinds.Tabs):
        texts = [(tab.title, as_text([*tab.build()], language)) for tab in block.tabs]
        parts = [f"## {render(title, language)}\n\n{text}" for title, text in texts if text]
    else:
        parts = ["\n".join(_lines(each, language)) for each in flattened([block])]
    return "\n\n".join(filter(None, parts))


def _lines(block: kinds.Block, language: str) -> Iterator[str]:
    def wrapped(text: Text, indent: str = "") -> list[str]:
        words = render(text, language)
        return textwrap.wrap(words, WIDTH, initial_indent=indent, subsequent_indent=indent)

    def labelled(*texts: Text) -> list[str]:
        label, value, detail = (render(text, language) for text in texts)
        line = ": ".join(filter(None, [label, value]))
        return wrapped(f"{line} ({detail})" if detail else line, "  ")

    def outline(branches: Sequence[kinds.Branch], indent: str) -> Iterator[str]:
        for branch in branches:
            label, detail = render(branch.label, language), render(branch.detail, language)
            yield f"{indent}{'*' if branch.best else '-'} {label}  {detail}"
            yield from outline(branch.children, indent + "  ")

    match block:
        case kinds.Headline():
            yield from wrapped(block.sentence)
            for figure in block.figures:
                yield from labelled(figure.label, figure.value, figure.detail)
        case kinds.SmallPrint():
            yield from wrapped(" · ".join(render(part, language) for part in block.parts))
        case kinds.CardRow():
            for group in block.groups:
                yield from labelled(group.label, symbols_of(group.cards), group.detail)
        case kinds.PokerTable():
            for line in filter(None, [symbols_of(block.board), *block.middle]):
                yield from wrapped(line)
            yield from _table(_seats(block), language)
        case kinds.Poster():
            yield from wrapped(block.title)
            for fact in block.facts:
                yield from labelled(fact.label, fact.value, fact.detail)
            for places, prize in block.rows:
                yield from labelled(places, prize, "")
            yield from wrapped(block.footnote)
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


def _seats(table: kinds.PokerTable) -> kinds.Table:
    """The picture of a table as rows, without the columns that would be empty."""
    seats = table.seats
    columns = [
        kinds.Column(say("Seat"), [seat.name for seat in seats]),
        kinds.Column(say("Stack"), [seat.stack for seat in seats], "amount"),
        kinds.Column(say("Bet"), [seat.bet for seat in seats], "amount"),
        kinds.Column(say("Bounty"), [seat.bounty for seat in seats], "amount"),
        kinds.Column(say("Cards"), [symbols_of(seat.cards) for seat in seats]),
        kinds.Column(say("Action"), [seat.action for seat in seats]),
        kinds.Column("", [_roles(table, index) for index in range(len(seats))]),
    ]
    return kinds.Table(table.id, "", [column for column in columns if any(column.values)])


def _roles(table: kinds.PokerTable, seat: int) -> Text:
    holders = (table.button, table.hero, table.to_act)
    names = (say("Button"), say("You"), say("To act"))
    roles = [name for name, holder in zip(names, holders, strict=True) if holder == seat]
    return say("{parts}", parts=roles) if roles else ""


def _table(table: kinds.Table, language: str) -> Iterator[str]:
    padded = []
    has_totals = any(column.total is not None for column in table.columns)
    texts_of = written(table.columns, range(len(table.columns[0].values)), language)
    for column, (cells, total) in zip(table.columns, texts_of, strict=True):
        texts = [render(column.label, language), *cells, *[total] * has_totals]
        texts = [text.replace("\n", " ").replace("\t", " ") for text in texts]
        width = max(map(_width, texts))
        pad = str.ljust if column.style == "text" else str.rjust
        padded.append([pad(text, width - _width(text) + len(text)) for text in texts])
    for row in zip(*padded, strict=True):
        yield ("  " + "  ".join(row)).rstrip()


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in text)
