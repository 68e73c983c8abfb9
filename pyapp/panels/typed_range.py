"""A range of either game, hold'em or Omaha, as a field holds it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from pyapp.cards.ranges import Range
from pyapp.core.errors import InputError
from pyapp.core.fields import Notes
from pyapp.core.limits import TEXT_BYTES, check_length
from pyapp.panels.range_grid import RANGE_PAD
from pyapp.reading.notation.ranges import read_range
from pyapp.reading.text import pattern
from pyapp.view.blocks import Grid
from pyapp.words import say

SPACED_HAND = r"(?i)\W*(?:(?:10|[2-9tjqka])[cdhs♣♦♥♠]\ufe0f? +){3}(?:10|[2-9tjqka])[cdhs♣♦♥♠]\W*"


class TypedRange(NamedTuple):
    """`30%` and `any` are of whichever game the other range is."""

    text: str
    weights: Range | None
    """None if it is Omaha."""


def read_typed(text: str, notes: Notes) -> TypedRange:
    """Omaha's code is loaded only for a text that is not hold'em."""
    try:
        is_spaced = pattern(SPACED_HAND).fullmatch(text[:40])
        return TypedRange(text, None if is_spaced else read_range(text, notes))
    except InputError:
        from pyapp.reading.notation.omaha import is_omaha, read_omaha

        if not is_omaha(text):
            raise
    read_omaha(text)
    return TypedRange(text, None)


def _show_grid(text: str) -> Grid:
    grid = RANGE_PAD.show("none" if is_omaha_range(text) else text)
    caption = say("The grid is for hold'em. Painting on it replaces this Omaha range.")
    return replace(grid, caption=caption) if is_omaha_range(text) else grid


def _paint_grid(text: str, cells: Sequence[str], weight: float) -> str:
    return RANGE_PAD.paint("none" if is_omaha_range(text) else text, cells, weight)


def is_omaha_range(text: str) -> bool:
    try:
        check_length(text, "", TEXT_BYTES)
        return read_typed(text, []).weights is None
    except InputError:
        return False


TYPED_PAD = replace(RANGE_PAD, show=_show_grid, paint=_paint_grid)
