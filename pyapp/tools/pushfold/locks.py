"""The text of `lock`: spots held to ranges, as in `SB:22+,A2s+; BB v SB:TT+`."""

import numpy as np

from pyapp.arrays import Floats
from pyapp.cards.ranges import CLASS_OF, Range, by_class
from pyapp.core.errors import InputError
from pyapp.core.fields import Notes
from pyapp.games.pushfold.play import Play
from pyapp.games.pushfold.solver import Locks
from pyapp.games.pushfold.table import Spot, Table
from pyapp.reading.notation.locks import split_locks
from pyapp.reading.notation.ranges import LEAST_WEIGHT, read_range, write_range
from pyapp.reading.text import pattern, quoted
from pyapp.words import say

MOST_LOCKS = 200
LEAST_MIX = 0.05
"""An action rarer than this is left out of a solved range's text."""
SYNONYMS = {"BU": "BTN", "BUTTON": "BTN", "UTG1": "UTG+1", "UTG2": "UTG+2", "UTG3": "UTG+3"}


def read_locks(text: str, notes: Notes) -> dict[str, Floats]:
    """By the spot's name, the chance of playing each starting hand. A later lock wins."""
    locks = {}
    for entry in _entries(text):
        spot, _, hands = entry.partition(":")
        if not hands.strip():
            reason = say(
                "“{entry}” needs a spot, a colon and a range, as in SB:22+,A2s+. "
                "The empty range is “none”.",
                entry=quoted(entry),
            )
            raise InputError(reason)
        weights = read_range(hands, notes)
        locks[spot_name(spot)] = shares = by_class(weights)
        if not np.allclose(shares[CLASS_OF], weights, atol=LEAST_WEIGHT):
            notes.append(say("Suits are not told apart, so AsAh counts as a sixth of AA."))
    return locks


def locks_at(table: Table, locks: dict[str, Floats]) -> dict[Spot, Floats]:
    for name in locks:
        if name in table.spots:
            continue
        if not table.spots:
            raise InputError(say("Nobody has a decision in this hand. Remove the lock."), "lock")
        names = [*table.spots]
        reason = say(
            "There is no spot “{name}” at this table. Use a seat that may push ({pushes}), "
            "or a seat facing one, such as {example}.",
            name=quoted(name),
            pushes=[name for name in names if table.spots[name].is_push],
            example=names[-1],
        )
        if table.all_in:
            reason = say(
                "There is no spot “{name}” at this table. Use one of: {names}.",
                name=quoted(name),
                names=names,
            )
        raise InputError(reason, "lock")
    return {table.spots[name]: shares for name, shares in locks.items()}


def spot_name(text: str) -> str:
    """
    >>> spot_name("bb vs. utg + 1"), spot_name("button")
    ('BB v UTG+1', 'BTN')
    """
    seats = pattern(r"VS?\.?|対").split("".join(text[:80].upper().split()))
    return " v ".join(SYNONYMS.get(seat, seat) for seat in seats)


def shown_range(play: Play, locks: Locks, spot: Spot) -> Floats:
    """A lock as it was given, or the solved range without its traces of mixing."""
    shares = play.decisions[spot].range
    if spot in locks:
        return shares
    return np.where(np.minimum(shares, 1 - shares) < LEAST_MIX, shares.round(), shares)


def range_text(shares: Floats) -> str:
    """To the nearest percent, and with spaces, so that lines break between entries."""
    return write_range(shares.round(2)[CLASS_OF]).replace(",", ", ") or "none"


def locked_range(text: str, spot: str) -> Range | None:
    held = [entry for entry in _entries(text) if _spot_of(entry) == spot]
    return read_range(held[-1].partition(":")[2], []) if held else None


def with_lock(text: str, spot: str, hands: str | None) -> str:
    """The text with one spot's lock replaced, or with None removed. The rest stay as typed."""
    kept = [entry for entry in _entries(text) if _spot_of(entry) != spot]
    return "; ".join(kept if hands is None else [*kept, f"{spot}:{hands}"])


def _spot_of(entry: str) -> str:
    return spot_name(entry.partition(":")[0])


def _entries(text: str) -> list[str]:
    entries = split_locks(text)
    if len(entries) > MOST_LOCKS:
        raise InputError(say("Use at most {most:count} locks.", most=MOST_LOCKS), "lock")
    return entries
