"""Poker Now's log: CSV, with the newest row first. Every amount is the player's whole bet.

The log gives the user's cards but not their name, which comes out when they show those cards.
"""

import csv
from functools import partial
from itertools import pairwise, takewhile
from typing import NamedTuple

from pyapp.core.errors import InputError
from pyapp.core.fields import Notes
from pyapp.reading.histories.actions import cards_in, transcribe_play
from pyapp.reading.histories.chips import chips_in
from pyapp.reading.histories.headers import describe_game
from pyapp.reading.histories.site import VERBS, Site
from pyapp.reading.histories.timestamps import timestamp_of
from pyapp.reading.histories.transcript import Excerpt, Piece, Seat, Transcript
from pyapp.reading.text import narrow, pattern, refusal
from pyapp.steps import Steps
from pyapp.words import say

LONGEST_ROW = 2_000

_FIRST = "-- starting hand #"
_LAST = "-- ending hand #"
_SHOWS = " shows a "
_STACKS = "Player stacks:"
_OWN_CARDS = "Your hand is "
_SEAT = r'#([0-9]{1,3}) ("[^|].{0,99}?") \(([^()]+)\)'


class _Row(NamedTuple):
    entry: str
    at: str
    line: int


def _cut(piece: Piece) -> Steps[list[Excerpt]]:
    rows = yield from _rows(piece)
    starts = [index for index, row in enumerate(rows) if row.entry.startswith(_FIRST)]
    yield 0
    aliases: set[str] = set()
    excerpts = []
    for done, (start, stop) in enumerate(pairwise([*starts, len(rows)])):
        hand = _to_its_end(rows[start:stop])
        aliases.update(_who_shows_own_cards(hand))
        first = hand[0]
        found = pattern(r"\(id: (\w+)\)").search(first.entry)
        read = partial(_transcribe, hand, aliases)
        time = timestamp_of(first.at)
        excerpts.append(Excerpt(SITE.name, found[1] if found else "", time, first.line, read))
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


def _transcribe(rows: list[_Row], aliases: set[str], _notes: Notes) -> Transcript:
    entries = [row.entry for row in rows]
    stacks = next((entry for entry in entries if entry.startswith(_STACKS)), "")
    listed = pattern(_SEAT).findall(stacks)
    if not listed or len(listed) <= stacks.count(" | #"):
        raise refusal(say("This hand is cut short or damaged."), rows[0].line)
    try:
        hand = Transcript([Seat(int(at), name, chips_in(chips)) for at, name, chips in listed])
    except InputError as error:
        raise refusal(error.reason, rows[0].line) from None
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
    totals=("call", "raise"),
    street=r"(?i)(flop|turn|river):",
)
