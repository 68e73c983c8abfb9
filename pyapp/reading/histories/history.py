"""Hand histories as poker clients write them, read by what the sites have in common.

A hand is a header, a block of seat lines, and the play. Its summary has seat lines too, so a block
starts a hand only if no summary began since the last header.
"""

from dataclasses import dataclass, replace

from pyapp.core.errors import InputError
from pyapp.core.fields import Notes
from pyapp.reading.histories.betting import with_betting
from pyapp.reading.histories.hands import Hand, Seat
from pyapp.reading.histories.seats import LONGEST_LINE, SEAT, SeatLine, chips_of, seat_line
from pyapp.reading.histories.timestamps import Timestamp, timestamp_of
from pyapp.reading.text import narrow, pattern, quoted, refusal
from pyapp.steps import Steps
from pyapp.words import say

HEADER_LINES = 8
LONGEST_HEADER = 1500
LONGEST_PLAY = 12_000
MOST_SEATS = 100
WINDOW = 100_000

_SITES = {
    "PokerStars": r"^PokerStars",
    "888poker": r"^\*+ 888",
    "Winamax": r"^Winamax",
    "partypoker": r"^\*+ Hand History [Ff]or Game[^(\n]*$",
    "GGPoker": r"^Poker Hand #[A-Z]{2}",
    "WPN": r"^Game (?:Hand #|started at:)",
}
_SUMMARY = r"(?im)^[-* ]{2,12}summary\b"
_HEADER = (
    r"(?i)\b(?:hand|game) ?(?:#|no\b|id\b|history)|is the button|[0-9]:[0-5]?[0-9]:[0-5]?[0-9]"
)


@dataclass
class _Block:
    """Where a hand's seat lines stand."""

    start: int
    stop: int
    header: str
    when: Timestamp | None


def read_history(text: str, notes: Notes) -> Steps[Hand]:
    blocks = yield from _hand_blocks(text)
    if not blocks:
        raise InputError(say("This is only the end of a hand. Copy it from its first line."))
    index = _latest(blocks, notes)
    block = blocks[index]
    end = blocks[index + 1].start if index + 1 < len(blocks) else len(text)
    first = text.count("\n", 0, block.start) + 1
    lines, seats = _seats(text[block.start : block.stop], first, notes)
    stated = pattern(r"(?i)number of players ?: ?([0-9]{1,3})").search(block.header)
    if stated and int(stated[1]) > len(seats):
        notes.append(
            say(
                "The hand says that it has {stated:count} players, but it lists {listed:count}.",
                stated=int(stated[1]),
                listed=len(seats),
            )
        )
    bounties = any("bount" in line.remarks for line in lines) or bool(
        pattern(r"(?i)bount|knockout|\bP?KO\b").search(block.header)
    )
    hand = Hand(_site(block.header), seats, bounties=bounties)
    yield 1
    play = text[block.stop : min(end, block.stop + LONGEST_PLAY)]
    return with_betting(hand, block.header, play, lines)


def _hand_blocks(text: str) -> Steps[list[_Block]]:
    blocks: list[_Block] = []
    seat_lines = pattern(rf"(?m)^[ \t>]*+{SEAT}.*+")
    numbers: set[str] = set()
    position, in_hand = 0, False
    for start in range(0, len(text), WINDOW):
        for done, found in enumerate(
            seat_lines.finditer(text, start, start + WINDOW + LONGEST_LINE)
        ):
            if found.start() < position or found.start() >= start + WINDOW:
                continue
            between = text[max(position, found.start() - LONGEST_PLAY) : found.start()]
            near = position and (len(between) < 3 or _is_aside(between))
            if near and found[1] not in numbers:
                if in_hand:
                    blocks[-1].stop = found.end()
            else:
                header = _header(between)
                in_hand = _starts_hand(between, header, found[0], bool(blocks))
                numbers.clear()
                if in_hand:
                    blocks.append(_Block(found.start(), found.end(), header, timestamp_of(header)))
            numbers.add(found[1])
            position = found.end()
            if done % 100 == 99:
                yield position / len(text)
        yield min(1, (start + WINDOW) / len(text))
    return blocks


def _is_aside(between: str) -> bool:
    """A line or two among the seats, which neither ends a hand nor starts one."""
    if len(between) > LONGEST_LINE or len(between.strip().split("\n")) > 2:
        return False
    return not pattern(rf"{_HEADER}|\*\*|--|posts|\btable\b").search(
        between.replace("is the button", "")
    )


def _header(between: str) -> str:
    lines = [line.strip(" \t>") for line in narrow(between[-LONGEST_HEADER:]).split("\n")]
    lines = [line for line in lines if line][-HEADER_LINES:]
    # What comes before the hand's own first line is the end of the hand before.
    ends = [
        index
        for index, line in enumerate(lines)
        if pattern(r"(?i)game ended|[-* ]+summary").match(line)
    ]
    lines = lines[ends[-1] + 1 :] if ends else lines
    first = next((index for index, line in enumerate(lines) if pattern(_HEADER).search(line)), 0)
    return "\n".join(lines[first:])


def _starts_hand(between: str, header: str, line: str, later: bool) -> bool:
    if pattern(_HEADER).search(header):
        return True
    seat = seat_line(line)
    if not seat or not seat.stack or pattern(_SUMMARY).search(between):
        return False
    return not later or (
        len(between.strip().split("\n")) <= 2
        and not pattern(r" (?:won|collected)$").search(seat.name)
    )


def _latest(blocks: list[_Block], notes: Notes) -> int:
    if len(blocks) == 1:
        return 0
    dated = [index for index, block in enumerate(blocks) if block.when]
    # The first hand of a paste may have lost its header.
    if len(dated) < len(blocks) - (blocks[0].when is None) or len(dated) < 2:
        notes.append(say("Of the {n:count} hands, the last was used.", n=len(blocks)))
        return len(blocks) - 1
    stamps = {index: blocks[index].when or () for index in dated}
    newest_first = stamps[dated[0]] > stamps[dated[-1]]
    notes.append(say("Of the {n:count} hands, the latest was used.", n=len(blocks)))
    return max(dated if newest_first else reversed(dated), key=stamps.__getitem__)


def _seats(block: str, first: int, notes: Notes) -> tuple[list[SeatLine], tuple[Seat, ...]]:
    texts = block.split("\n")
    if len(texts) > 3 * MOST_SEATS:
        raise refusal(
            say("A hand cannot have more than {most:count} seats.", most=MOST_SEATS), first
        )
    lines, seats = [], []
    for number, text in enumerate(texts, first):
        line = seat_line(text)
        if line is None or pattern(r"(?i)\W*(?:empty|open|vacant|reserved)?\W*").fullmatch(
            line.name + line.stack
        ):
            continue
        if not line.stack:
            if (
                not pattern(r"allowed to play|sitting out|waits? for").search(line.remarks)
                or "(" in line.remarks
            ):
                raise refusal(
                    say("“{text}” shows no stack that can be read.", text=quoted(text)), number
                )
            notes.append(
                say("Line {line:count} was skipped: “{text}”.", line=number, text=quoted(text))
            )
            continue
        try:
            seat = Seat(line.number, line.name, chips_of(line.stack))
        except InputError as error:
            raise refusal(error.reason, number) from None
        absent = not seat.stack or pattern(r"out of hand|allowed to play|waits? for").search(
            line.remarks
        )
        lines.append(line)
        seats.append(replace(seat, dealt_in=not absent))
    if not seats:
        raise refusal(
            say("“{text}” shows no stack that can be read.", text=quoted(texts[0])), first
        )
    return lines, tuple(sorted(seats, key=lambda seat: seat.number))


def _site(header: str) -> str:
    return next(
        (site for site, sign in _SITES.items() if pattern(f"(?m){sign}").search(header)), ""
    )
