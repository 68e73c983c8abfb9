"""The PHH format, which is TOML. Its players are listed from the small blind on."""

from functools import partial
from itertools import pairwise
from typing import Any

from pyapp.core.errors import InputError
from pyapp.core.fields import Notes
from pyapp.reading.histories.headers import first_group
from pyapp.reading.histories.site import Site
from pyapp.reading.histories.transcript import (
    BEFORE_THE_DEAL,
    Action,
    Excerpt,
    Level,
    Piece,
    Seat,
    Transcript,
    Verb,
)
from pyapp.reading.numbers.amounts import LARGEST, SMALLEST
from pyapp.reading.text import pattern, quoted, refusal
from pyapp.steps import Steps
from pyapp.words import say

LONGEST_HAND = 20_000

_KEY = r"(?m)^[ \t]*+(?:(\w++)[ \t]*+=|\[[\w\"' -]{1,40}\][ \t]*+$)"
_SAID = r"""(?m)^[ \t]*+(year|month|day|time|hand)[ \t]*+=[ \t]*+['"]?([^'"#\n]{0,60}[^'"#\s])"""
_VERBS: dict[str, Verb] = {"f": "fold", "cc": "call", "cbr": "raise"}

Fields = dict[str, Any]


def _cut(piece: Piece) -> Steps[list[Excerpt]]:
    """A hand starts at a heading such as `[1]`, or where a key comes a second time."""
    starts, keys = [0], set[str]()
    for done, found in enumerate(pattern(_KEY).finditer(piece.text)):
        if found[1] is None or found[1] in keys:
            starts.append(found.start())
            keys.clear()
        keys.add(found[1])
        if done % 5000 == 4999:
            yield 0
    excerpts, line = [], piece.line
    for done, (start, stop) in enumerate(pairwise([*starts, len(piece.text)])):
        text = piece.text[start:stop]
        if "starting_stacks" in text:
            said = dict(pattern(_SAID).findall(text))
            read = partial(_transcribe, Piece(text, line))
            id, event = said.get("hand", ""), first_group(r"\nevent ?= ?['\"](.*)['\"]", text)
            excerpts.append(Excerpt(SITE.name, id, _time(said), line, read, event, event))
        line += text.count("\n")
        if done % 200 == 199:
            yield start / len(piece.text)
    return excerpts


def _time(said: dict[str, str]) -> str:
    if not said.keys() - {"hand"}:
        return ""
    year, month, day = (said.get(key, "") for key in ("year", "month", "day"))
    return f"{year:0>4}-{month:0>2}-{day:0>2} {said.get('time', '00:00:00')}"


def _transcribe(piece: Piece, _notes: Notes) -> Transcript:
    fields = _parsed(piece)
    stacks = _amounts(fields, "starting_stacks")
    names = fields.get("players") or [""] * len(stacks)
    if not stacks or not isinstance(names, list) or len(names) != len(stacks):
        raise InputError(say("This PHH hand needs one starting stack for each of its players."))
    seats = [
        Seat(number, " ".join(str(name).split()), stack)
        for number, (name, stack) in enumerate(zip(names, stacks, strict=True), 1)
    ]
    hand, variant = Transcript(seats), fields.get("variant", "NT")
    hand.is_holdem, hand.is_no_limit = variant in ("NT", "FT"), variant != "FT"
    _add_posts(hand, _amounts(fields, "antes"), _amounts(fields, "blinds_or_straddles", True))
    hand.table, hand.is_cash = str(fields.get("table", "")), "event" not in fields
    for seat, chips in enumerate(_amounts(fields, "winnings")[: len(seats)]):
        hand.collect(seat, chips)
    actions = fields.get("actions")
    _add_actions(hand, [*map(str, actions)] if isinstance(actions, list) else [])
    return hand


def _parsed(piece: Piece) -> Fields:
    import tomllib

    damaged = say("This PHH hand is cut short or damaged. Copy all of it.")
    if len(piece.text) > LONGEST_HAND:
        raise InputError(damaged)
    try:
        fields = tomllib.loads(piece.text)
    except (ValueError, RecursionError) as error:
        line = pattern(r"at line ([0-9]+)").search(str(error))
        raise refusal(damaged, line and piece.line - 1 + int(line[1])) from None
    tables = [fields, *(value for value in fields.values() if isinstance(value, dict))]
    return next((table for table in tables if "starting_stacks" in table), {})


def _amounts(fields: Fields, key: str, signed: bool = False) -> list[float]:
    given = fields.get(key, [])
    values: list[Any] = given if isinstance(given, list) else [str(given)]
    for value in values:
        valid = type(value) in (int, float) and (value == 0 or SMALLEST <= abs(value) <= LARGEST)
        if not valid or (value < 0 and not signed):
            raise InputError(
                say("“{text}” in {key} is not a number of chips.", text=quoted(str(value)), key=key)
            )
    return [float(value) for value in values]


def _add_posts(hand: Transcript, antes: list[float], blinds: list[float]) -> None:
    """Heads-up, both lists are reversed. A negative blind is one posted out of turn."""
    posters = [1, 0] if len(hand.seats) == 2 else range(len(hand.seats))
    for seat, ante in zip(posters, antes, strict=False):
        hand.actions.append(Action(BEFORE_THE_DEAL, seat, "ante", ante))
    verbs: list[Verb] = ["small", "big"]
    verbs += ["straddle"] * len(blinds)
    for seat, blind, verb in zip(posters, blinds, verbs, strict=False):
        hand.actions.append(
            Action(BEFORE_THE_DEAL, seat, "post" if blind < 0 else verb, abs(blind))
        )
    if len(blinds) > 1 and blinds[1] > 0:
        hand.levels = [Level(max(blinds[0], 0), blinds[1])]


def _add_actions(hand: Transcript, actions: list[str]) -> None:
    seats = {f"p{seat.number}": index for index, seat in enumerate(hand.seats)}
    round, dealt = 0, []
    for action in actions:
        who, what, first, second, *_ = [*action.partition("#")[0].split(), "", "", "", ""]
        if (who, what) == ("d", "db"):
            round += 1
            hand.board += pattern("..").findall(first)
        elif (who, what) == ("d", "dh") and first in seats and "?" not in second:
            hand.cards[seats[first]] = pattern("..").findall(second)
            dealt.append(seats[first])
        elif who in seats and what == "sm" and first.isalnum():
            hand.cards[seats[who]] = pattern("..").findall(first)
        elif who in seats and what in _VERBS:
            is_number = pattern(r"[0-9]{1,15}(?:\.[0-9]+)?").fullmatch(first)
            amount = float(first) if is_number else None
            hand.actions.append(Action(round, seats[who], _VERBS[what], amount, True))
    hand.hero = dealt[0] if len(dealt) == 1 else None


SITE = Site("PHH", sign="starting_stacks", start=_KEY, cut=_cut)
