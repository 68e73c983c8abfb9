"""Poker Now's log: CSV, with the newest row first. Every amount is the player's whole bet.

The log gives the user's cards but not their name, which comes out when they show those cards. Nor
does it name the game, which is known here by the id of its first hand.
"""

import csv
from functools import partial
from itertools import pairwise, takewhile
from typing import NamedTuple

from pyapp.core.errors import InputError
from pyapp.core.fields import Notes
from pyapp.reading.histories.actions import transcribe_play
from pyapp.reading.histories.chips import NUMBER, chips_in, chips_of
from pyapp.reading.histories.headers import describe_game, first_group
from pyapp.reading.histories.site import VERBS, Site
from pyapp.reading.histories.spelled_cards import cards_in
from pyapp.reading.histories.timestamps import timestamp_of
from pyapp.reading.histories.transcript import Excerpt, Level, Piece, Seat, Transcript
from pyapp.reading.text import narrow, pattern, refusal
from pyapp.steps import Steps, within
from pyapp.words import say

LONGEST_ROW = 2_000

_FIRST = "-- starting hand #"
_LAST = "-- ending hand #"
_SHOWS = " shows a "
_STACKS = "Player stacks:"
_OWN_CARDS = "Your hand is "
_SEAT = r'#([0-9]{1,3}) ("[^|].{0,99}?") \(([^()]+)\)'
_HEADING = r"(?m)^\W?entry\W{1,3}at\W{1,3}order"
_BLIND = rf"(small|big) blind (?:of|was changed from \S+ to) ({NUMBER})\.?$"
"""A whole blind: one that is all-in has more words after it."""


class _Row(NamedTuple):
    entry: str
    at: str
    line: int


def _cut(piece: Piece) -> Steps[list[Excerpt]]:
    headings = [found.start() for found in pattern(_HEADING).finditer(piece.text, 1)]
    aliases: set[str] = set()
    excerpts, line = [], piece.line
    for start, stop in pairwise([0, *headings, len(piece.text)]):
        log = Piece(piece.text[start:stop], line)
        ends = (start / len(piece.text), stop / len(piece.text))
        excerpts += yield from within(*ends, _cut_log(log, aliases))
        line += log.text.count("\n")
        yield ends[1]
    return excerpts


def _cut_log(log: Piece, aliases: set[str]) -> Steps[list[Excerpt]]:
    rows = yield from _rows(log)
    starts = [index for index, row in enumerate(rows) if row.entry.startswith(_FIRST)]
    excerpts, game, blinds = [], "", dict[str, float]()
    for done, (start, stop) in enumerate(pairwise([*starts, len(rows)])):
        hand = _to_its_end(rows[start:stop])
        aliases.update(_who_shows_own_cards(hand))
        first = hand[0]
        id, time = first_group(r"\(id: (\w+)\)", first.entry), timestamp_of(first.at)
        if not game or first.entry.startswith(f"{_FIRST}1 "):
            game, blinds = id or time, {}
        levels = [Level(blinds["small"], blinds["big"])] if len(blinds) == 2 else []
        read = partial(_transcribe, hand, aliases, levels)
        excerpts.append(Excerpt(SITE.name, id, time, first.line, read, game, SITE.name))
        for row in rows[start:stop]:
            if " blind " in row.entry and (posted := pattern(_BLIND).search(row.entry)):
                blinds[posted[1]] = chips_of(posted[2])
        if done % 100 == 99:
            yield done / len(starts)
    return excerpts


def _rows(piece: Piece) -> Steps[list[_Row]]:
    """Oldest first. Each line is parsed alone, so that a broken quote spoils no other."""
    marked = pattern(r'([,;\t])"?(?:at\b|20[0-9]{2}-)').search(piece.text, 0, LONGEST_ROW)
    delimiter = marked[1] if marked else ","
    rows = []
    for line, text in enumerate(piece.text.split("\n"), piece.line):
        cells = [*next(csv.reader([text[:LONGEST_ROW].strip()], delimiter=delimiter)), "", ""]
        rows.append(_Row(cells[0].strip().replace("“", '"').replace("”", '"'), cells[1], line))
        if line % 2000 == 0:
            yield 0
    for before, after in pairwise(row.entry for row in rows if row.entry):
        if before.startswith(_STACKS) and after.startswith(_FIRST):
            return rows[::-1]
        if before.startswith(_FIRST) and after.startswith(_STACKS):
            return rows
    return rows[::-1]


def _to_its_end(rows: list[_Row]) -> list[_Row]:
    """After its last row come the cards that are shown late, and what is left of a cut log."""
    end = next((at for at, row in enumerate(rows) if row.entry.startswith(_LAST)), len(rows))
    return [*rows[:end], *takewhile(lambda row: _SHOWS in row.entry, rows[end + 1 :])]


def _who_shows_own_cards(rows: list[_Row]) -> list[str]:
    own = [sorted(cards_in(row.entry)) for row in rows if row.entry.startswith(_OWN_CARDS)]
    shown = (row.entry.rpartition(_SHOWS) for row in rows if _SHOWS in row.entry)
    return [narrow(name) for name, _, cards in shown if sorted(cards_in(cards)) in own]


def _transcribe(
    rows: list[_Row], aliases: set[str], levels: list[Level], _notes: Notes
) -> Transcript:
    """The log states no level, so `levels` has the blinds of the hands before."""
    entries = [row.entry for row in rows]
    stacks = next((entry for entry in entries if entry.startswith(_STACKS)), "")
    listed = pattern(_SEAT).findall(stacks)
    if not listed or len(listed) <= stacks.count(" | #"):
        raise refusal(say("This hand is cut short or damaged."), rows[0].line)
    try:
        hand = Transcript([Seat(int(at), name, chips_in(chips)) for at, name, chips in listed])
    except InputError as error:
        raise refusal(error.reason, rows[0].line) from None
    hand.levels = levels
    game, _, dealer = entries[0].partition("(dealer: ")
    describe_game(hand, game)
    hand.button = next((seat.number for seat in hand.seats if dealer.startswith(seat.name)), None)
    transcribe_play(hand, SITE, "\n".join(entries))
    hand.own_cards = next((cards_in(it) for it in entries if it.startswith(_OWN_CARDS)), [])
    names = [seat.name for seat in hand.seats]
    user = _who_shows_own_cards(rows) or aliases
    hand.hero = next((seat for seat, name in enumerate(names) if narrow(name) in user), None)
    # A name comes as `"Ola @ k2Lm"`, where the code tells namesakes apart.
    plain = [name[1:-1].rpartition(" @ ")[0] or name[1:-1] for name in names]
    hand.seats = [
        seat._replace(name=name if plain.count(name) == 1 else seat.name[1:-1])
        for seat, name in zip(hand.seats, plain, strict=True)
    ]
    return hand


SITE = Site(
    "Poker Now",
    sign="ing hand #",
    start=r"(?m)^(?:\W?entry\W{1,3}at\W{1,3}order|.*[,;\t]\W?20[0-9-]{8}T[0-9:.]+Z)",
    cut=_cut,
    after_name=" ",
    verbs=VERBS | {"dead": r"posts a missing small", "post": r"posts a missed big"},
    totals=("call", "raise", "post", "straddle"),
    street=r"(?i)(flop|turn|river):",
)
