"""Hands in the PHH format, which is TOML. Its players are listed from the small blind on."""

from dataclasses import replace
from typing import Any

from pyapp.core.errors import InputError
from pyapp.core.fields import Notes
from pyapp.reading.histories.hands import Action, Hand, Seat, ending_with
from pyapp.reading.numbers.amounts import LARGEST, SMALLEST
from pyapp.reading.text import pattern, quoted, refusal
from pyapp.steps import Steps
from pyapp.words import say

LONGEST_HAND = 20_000

Record = dict[str, Any]


def read_phh(text: str, notes: Notes) -> Steps[Hand]:
    start, stop = yield from _latest(text, notes)
    record = _parsed(text[start:stop], text.count("\n", 0, start))
    stacks = _amounts(record, "starting_stacks")
    names = record.get("players") or [""] * len(stacks)
    if not stacks or not isinstance(names, list) or len(names) != len(stacks):
        raise InputError(say("This PHH hand needs one starting stack for each of its players."))
    seats = [
        Seat(number, " ".join(str(name).split()), stack)
        for number, (name, stack) in enumerate(zip(names, stacks, strict=True), 1)
    ]
    hand = Hand("PHH", tuple(seats))
    blinds, antes = (
        _amounts(record, key, signed=True) + [0] * len(seats)
        for key in ("blinds_or_straddles", "antes")
    )
    return _with_betting(hand, record, blinds, antes) if len(seats) > 1 and any(blinds) else hand


def _latest(text: str, notes: Notes) -> Steps[tuple[int, int]]:
    """Where the latest hand stands. In a file of several, each has a heading such as `[1]`."""
    starts = [0]
    for heading in pattern(r"\n\[[\w\"' -]{1,40}\][ \t]*(?=\n)").finditer("\n" + text):
        starts.append(heading.start())
        if len(starts) % 1000 == 0:
            yield 0
    hands: list[tuple[list[str], int, int]] = []
    for start, stop in zip(starts, [*starts[1:], len(text)], strict=True):
        if "starting_stacks" in text[start:stop]:
            fields = dict(
                pattern(r"\n(year|month|day|time) ?= ?([0-9:]+)").findall(text, start, stop)
            )
            hands.append(
                (
                    [fields.get(key, "").zfill(8) for key in ("year", "month", "day", "time")],
                    start,
                    stop,
                )
            )
        if len(hands) % 100 == 99:
            yield start / len(text)
    if len(hands) > 1:
        notes.append(say("Of the {n:count} hands, the latest was used.", n=len(hands)))
    return max(hands)[1:]


def _parsed(text: str, lines_before: int) -> Record:
    import tomllib

    damaged = say("This PHH hand is cut short or damaged. Copy all of it.")
    if len(text) > LONGEST_HAND:
        raise InputError(damaged)
    try:
        record = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        line = pattern(r"at line ([0-9]+)").search(str(error))
        raise refusal(damaged, line and lines_before + int(line[1])) from None
    tables = [record, *(value for value in record.values() if isinstance(value, dict))]
    return next((table for table in tables if "starting_stacks" in table), {})


def _amounts(record: Record, key: str, signed: bool = False) -> list[float]:
    """A negative blind is one posted out of turn."""
    given = record.get(key, [])
    values: list[Any] = given if isinstance(given, list) else [str(given)]
    for value in values:
        valid = type(value) in (int, float) and (value == 0 or SMALLEST <= abs(value) <= LARGEST)
        if not valid or (value < 0 and not signed):
            raise InputError(
                say("“{text}” in {key} is not a number of chips.", text=quoted(str(value)), key=key)
            )
    return [float(value) for value in values]


def _with_betting(hand: Hand, record: Record, blinds: list[float], antes: list[float]) -> Hand:
    seats = hand.seats
    posters = seats[::-1] if len(seats) == 2 else seats
    lone = antes[1] > 0 and not any([antes[0], *antes[2:]])
    ante = 0 if lone else max(antes[0], *antes[2:], 0)
    warnings = []
    if any(blinds[2:]):
        warnings.append(say("A straddle or an extra blind was posted, and is left out."))
    if record.get("variant", "NT") not in ("NT", "FT"):
        warnings.append(say("This hand does not seem to be hold'em."))
    hand = replace(
        hand,
        order=ending_with(posters, 1),
        small_blind=max(blinds[0], 0),
        big_blind=blinds[1] if blinds[1] > 0 else None,
        ante=ante,
        big_blind_ante=max(antes[1] - ante, 0),
        warnings=tuple(warnings),
    )
    actions = record.get("actions")
    return _with_actions(
        hand,
        [str(action).partition("#")[0].strip() for action in actions]
        if isinstance(actions, list)
        else [],
        dict(zip(posters, map(abs, blinds), strict=False)),
        {seat: seat.stack - posted for seat, posted in zip(posters, antes, strict=False)},
    )


def _with_actions(
    hand: Hand, lines: list[str], totals: dict[Seat, float], most: dict[Seat, float]
) -> Hand:
    """`totals` holds what each player has in, and `most` what they could put in."""
    players = {f"p{seat.number}": seat for seat in hand.seats}
    actions, cards = [], {}
    for line in lines:
        words = [*line.split(), "", "", ""]
        if words[:2] == ["d", "db"]:
            break
        if (
            words[:2] == ["d", "dh"]
            and words[2] in players
            and pattern(r"(?:[2-9TJQKA][cdhs]){2}").fullmatch(words[3])
        ):
            cards[players[words[2]]] = words[3]
        if (seat := players.get(words[0])) is None:
            continue
        if words[1] == "f":
            actions.append(Action(seat, "fold"))
        elif words[1] == "cc":
            total = min(max(totals.values()), most[seat])
            actions.append(
                Action(
                    seat, "call" if total > totals[seat] else "check", total, total >= most[seat]
                )
            )
            totals[seat] = total
        elif words[1] == "cbr" and pattern(r"[0-9]{1,15}(?:\.[0-9]+)?").fullmatch(words[2]):
            totals[seat] = float(words[2])
            actions.append(Action(seat, "raise", totals[seat], totals[seat] >= most[seat]))
    hero, held = next(iter(cards.items())) if len(cards) == 1 else (None, "")
    return replace(hand, actions=tuple(actions), hero=hero, hero_cards=held)
