"""Grids coloured by a value: what each starting hand gains, and what each next card does."""

import math
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from pyapp.arrays import Floats
from pyapp.cards.deck import NAMES, RANKS, SUITS, SYMBOLS, Card, card_of
from pyapp.cards.ranges import CLASSES
from pyapp.view.blocks import Cell, Command, Grid, Shading
from pyapp.view.colours import GAIN, LOSS
from pyapp.words import Text, say, styled

DECK_ORDER = tuple(
    card_of(rank, suit)
    for suit in reversed(range(len(SUITS)))
    for rank in reversed(range(len(RANKS)))
)
"""The deck as a grid shows it: a row for each suit, spades and aces first."""


def gain_grid(
    id: str,
    title: Text,
    gains: Floats,
    below: tuple[Text, str],
    above: tuple[Text, str],
    *,
    close: float = 0,
    **options: Any,
) -> Grid:
    """The 169 hands, shaded by what the action `above` gains over the action `below`.

    A gain of NaN is a hand that is not there. Hands that gain or lose less than `close` are marked.
    `options` go to the `Grid`.
    """
    shading = Shading(below, above, _reach(gains, 0), close=close)
    cells = [
        _cell(name, name, gain, "signed", None)
        for name, gain in zip(CLASSES, gains.tolist(), strict=True)
    ]
    return Grid(id, title, cells, (), shading=shading, **options)


def card_grid(
    id: str,
    title: Text,
    values: Floats,
    style: str = "percent",
    *,
    centre: float = 0,
    below: tuple[Text, str] | None = None,
    above: tuple[Text, str] | None = None,
    details: Sequence[Text] | None = None,
    on_tap: Callable[[Card], Command] | None = None,
    **options: Any,
) -> Grid:
    """The 52 cards, shaded by how far `values[card]` lies from `centre`. NaN cannot come.

    A cell's key is the card's name, such as `As`. `options` go to the `Grid`.
    """
    sides = below or (say("Worse"), LOSS), above or (say("Better"), GAIN)
    cells = []
    for card in DECK_ORDER:
        detail = details[card] if details else None
        cell = _cell(NAMES[card], SYMBOLS[card], float(values[card]), style, detail)
        cells.append(replace(cell, command=on_tap(card)) if on_tap and cell.weight else cell)
    shading = Shading(*sides, _reach(values, centre), centre)
    return Grid(id, title, cells, (), shading=shading, **options)


def filtered(grid: Grid, kept: Collection[str]) -> Grid:
    """The grid with every cell dimmed whose key is not among `kept`."""
    return replace(grid, cells=[replace(cell, dimmed=cell.key not in kept) for cell in grid.cells])


def _cell(key: str, label: str, value: float, style: str, detail: Text | None) -> Cell:
    if not math.isfinite(value):
        return Cell(key, label, weight=0, detail=detail or "")
    detail = detail or styled(value, style)
    return Cell(key, label, detail=detail, value=value, figure=_short(value, style))


def _reach(values: Floats, centre: float) -> float:
    """Where the colour is full. The few largest values, such as aces, would leave the rest pale."""
    distances = np.sort(np.abs(values[np.isfinite(values)] - centre))
    if not distances.any():
        return 1.0
    return float(distances[int(0.85 * (len(distances) - 1))] or distances[-1])


def _short(value: float, style: str) -> str:
    """A figure of at most five characters, to fit a cell.

    >>> [_short(value, "signed") for value in (0.004, -0.256, 12.34, -999.7, 45_600, 2.5e6)]
    ['0.00', '-0.26', '+12.3', '-1.0k', '+46k', '+2.5M']
    """
    if style.startswith("percent"):
        return f"{100 * value:z.0f}%"
    size = abs(value)
    for unit, suffix in ((1e9, "G"), (1e6, "M"), (1e3, "k")):
        if size >= 0.9995 * unit:
            digits = f"{size / unit:.{int(size < 9.95 * unit)}f}{suffix}"
            break
    else:
        digits = f"{size:.{(size < 9.995) + (size < 99.95)}f}"
    sign = "-" if value < 0 else "+" if style == "signed" else ""
    return digits if digits == "0.00" else sign + digits
