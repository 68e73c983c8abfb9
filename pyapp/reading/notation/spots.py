"""Positions and spots as people type them: `button`, `bb vs. utg + 1`."""

from pyapp.poker.table import seat_names
from pyapp.reading.text import pattern
from pyapp.words.keywords import fold

SYNONYMS = {
    "BU": "BTN",
    "BUTTON": "BTN",
    "DEALER": "BTN",
    "SMALLBLIND": "SB",
    "BIGBLIND": "BB",
    "CUTOFF": "CO",
    "HIJACK": "HJ",
    "LOJACK": "LJ",
    "UTG1": "UTG+1",
    "UTG2": "UTG+2",
    "UTG3": "UTG+3",
}


def position_named(text: str, seats: int) -> str:
    """The position as a table of this many seats spells it.

    >>> position_named("button", 6), position_named("BTN", 2), position_named("utg", 6)
    ('BTN', 'SB', 'LJ')
    """
    typed = fold(text[:40]).upper()
    name = SYNONYMS.get(typed, typed)
    if name == "UTG" and seats > 3:
        return seat_names(seats)[0]
    return "SB" if name == "BTN" and seats == 2 else name


def spot_named(text: str, seats: int) -> str:
    """
    >>> spot_named("bb vs. utg + 1", 9), spot_named("BB v SB", 9), spot_named("BB vs SB", 9)
    ('BB v UTG+1', 'BB v SB', 'BB v SB')
    >>> spot_named("bb v utg+1 + button", 9)
    'BB v UTG+1+BTN'
    """
    # In `bbvsb`, the `s` belongs to the small blind.
    parts = pattern(r"v(?:s(?!b$))?\.?|対").split(fold(text[:80]))
    sides = (pattern(r"\+(?![0-9])").split(part) for part in parts)
    return " v ".join("+".join(position_named(each, seats) for each in side) for side in sides)
