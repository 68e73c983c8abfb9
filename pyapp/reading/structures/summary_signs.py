"""How each site's tournament summary starts, and how it lists the finishers."""

import re

from pyapp.reading.text import narrow, pattern

TRACKER = "PokerTracker 4 Tournament Summary"
OPEN_SUMMARY = '"tournament_finishes_and_winnings"'

STARTS = {
    "PokerStars": ("PokerStars Tournament #", r"PokerStars Tournament #"),
    "PokerTracker": (TRACKER, TRACKER),
    "Unibet": ("Unibet Tournament #", r"Unibet Tournament #"),
    "GGPoker": ("\nBuy-in: ", r"(?<![^\n])Tournament #[0-9]++, .*+\s++Buy-in: "),
    "Winamax": ("Tournament summary", r"Winamax Poker - Tournament summary"),
    "888poker": ("Tournament Summary *", r"\* (?:\w+ )?Tournament Summary \*"),
}
"""Plain text without which the pattern is not worth looking for, and the pattern."""
OWN_RESULT_ONLY = ("GGPoker", "Winamax", "888poker")

_FINISHERS = (
    r"[ \t]*+(?P<place>[0-9]{1,7}): (?P<name>[^,\n]{1,300}) finished(?P<result>(?: .{0,60})?)$",
    r"[ \t]*+(?P<place>[0-9]{1,7}): (?P<name>.{0,300}\)|[^,\n]{1,300}),(?P<result>.{0,200})",
    r"[ \t]*+Place: (?P<place>[0-9]{1,7}), Player: (?P<name>.{0,300}), "
    r"Won: (?P<result>.{0,60}?)(?:,? *$|, [A-Za-z])",
    r"[ \t]*+(?P<place>[0-9]{1,7})(?:st|nd|rd|th) : (?P<name>Hero),(?P<result>.{0,200})",
)
"""Unibet, PokerStars, PokerTracker and GGPoker."""


def plain(text: str) -> str:
    """Without the spaces and dashes of a web page. Every character keeps its position."""
    return narrow(text).replace("\xa0", " ")


def finisher_in(line: str) -> re.Match[str] | None:
    """Its groups are `place`, `name` and `result`."""
    line = narrow(line[:600])
    return next(filter(None, (pattern(layout).match(line) for layout in _FINISHERS)), None)


def site_of_summary(head: str) -> str | None:
    found = (
        site
        for site, (sign, start) in STARTS.items()
        if sign in head and pattern(start).search(head)
    )
    return next(found, None)


def is_summary(head: str) -> bool:
    """Or else finishers with their countries, under a tournament's number or with shares."""
    head = plain(head)
    if OPEN_SUMMARY in head or site_of_summary(head) not in (None, "PokerStars"):
        return True
    finisher = pattern(r"(?m)^[ \t]*+[0-9]{1,7}(?:: .{1,200}\)|\w\w : Hero),").search(head)
    return bool(finisher and pattern(r"Tournament #|%\)|still playing").search(head))
