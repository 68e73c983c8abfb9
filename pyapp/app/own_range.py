"""Reading a range that the user is about to save."""

from dataclasses import dataclass

import numpy as np

from pyapp.cards.ranges import combination_name
from pyapp.core.errors import InputError
from pyapp.core.fields import Notes
from pyapp.panels.typed_range import read_typed
from pyapp.reading.notation.omaha import suits_omaha
from pyapp.reading.notation.ranges import describe_range
from pyapp.reading.text import pattern
from pyapp.words import Message, say


@dataclass(frozen=True)
class OwnRange:
    text: str
    """As typed, but on one line: lines and semicolons part Equity's players, and locks."""
    games: tuple[str, ...]
    """Those in which it can be read. `30%` suits both."""
    summary: Message


def read_own_range(text: str) -> OwnRange:
    lines = (line.strip(" \t,") for line in pattern(r"[;；\r\n]").split(text))
    text = ", ".join(filter(None, lines))
    notes: Notes = []
    weights = read_typed(text, notes).weights
    if weights is None:
        return OwnRange(text, ("omaha",), say("An Omaha range."))
    if not weights.any():
        raise InputError(say("This range has no hands. Type, paste or paint some."))
    if np.count_nonzero(weights) == 2:
        # Without their weights, Pot control would read the four cards as one Omaha hand.
        pair = np.flatnonzero(weights)[::-1].tolist()
        text = ", ".join(f"{combination_name(one)}:{weights[one]:g}" for one in pair)
    games = ("holdem", "omaha") if suits_omaha(text) else ("holdem",)
    return OwnRange(text, games, say("{parts}", parts=[describe_range(weights), *notes]))
