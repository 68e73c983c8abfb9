"""The seat lines of a hand history, such as `Seat 3: name (1,500 in chips)`."""

from dataclasses import dataclass
from itertools import islice

from pyapp.core.errors import InputError
from pyapp.core.fields import Notes
from pyapp.reading.histories.chips import NUMBER, chips_of, stack_of
from pyapp.reading.histories.transcript import Piece, Seat
from pyapp.reading.numbers.spelling import CURRENCY
from pyapp.reading.text import narrow, pattern, quoted, refusal
from pyapp.words import say

SEAT = (
    r"(?i:seat|siège|platz|asiento|lugar|assento|posto|plaats|место|シート|座席|座位"
    r"|place(?=.{1,99} en jetons))"
    r"[ \xa0]?#?([0-9]{1,4})[ \xa0]?[:：-]"
)
LONGEST_LINE = 400
MOST_SEAT_LINES = 100

_PLAYED = r"(?i)hand (?:history|#)|is the button|\bposts\b"
_BRACKET = (
    rf"[(\[] *(?:(?i:chips|stack):? *)?(?:{CURRENCY} ?)?(?P<stack>{NUMBER})"
    r"(?![., ']?[0-9]|(?!(?i:bb|chips))[A-Za-z])"
    r"(?P<rest>[^()\[\]]*+)(?:[)\]]|\([^()]*\)\))"
)
_USUAL_LINE = (
    r"(?m)^Seat ([0-9]{1,4}): ([^\s()\[\]][^()\[\]\n]{0,99}+)(?<=\S )"
    rf"\( ?+[$€]?+({NUMBER})(?: [$€])?+(?: in chips)?+"
    rf"(?:, [$€]?+({NUMBER})€?+ bounty)?+ ?+\)\.? *+$"
)
"""A name without brackets and no remarks, as on nearly every line. A block is read at one go."""
_BOUNTY = rf"({NUMBER})[^0-9,()]{{0,5}}bounty|bounty[^0-9,()]{{0,8}}({NUMBER})"


@dataclass(frozen=True)
class SeatLine:
    number: int
    name: str
    stack: str
    """Empty if the line gives none."""
    remarks: str
    """All that follows the stack, in lower case."""


def has_seats(text: str) -> bool:
    """Whether the text has a client's seat lines, and is not a report's list of the seats."""
    lines = islice(pattern(rf"(?m)^[ \t>]*+{SEAT}.*").finditer(text), 30)
    seats = [seat for found in lines if (seat := seat_line(found[0])) and seat.stack]
    reported = 2 * sum(map(_is_reported, seats)) >= len(seats)
    return bool(pattern(_PLAYED).search(text)) if seats and reported else bool(seats)


def _is_reported(seat: SeatLine) -> bool:
    """Whether a number stands outside the bracket, as in `Seat 1: Al - 1,500,000 (30 bb)`."""
    outside = narrow(seat.name) + " " + seat.remarks.partition(")")[2]
    number = pattern(r"[\s,:\u3040-\u9fff][$€£¥]?[0-9](?:[0-9.,]{2,}|[0-9.]*[kKmM万])").search(
        outside
    )
    return bool(number) and "chips" not in seat.remarks.partition(")")[0] and "bount" not in outside


def seat_line(text: str) -> SeatLine | None:
    """The stack is in the last bracket that starts with a number, since names hold brackets too.

    >>> seat_line("Seat 2: ottoline (7) (9800 in chips, $5 bounty)")
    SeatLine(number=2, name='ottoline (7)', stack='9800', remarks=' in chips, $5 bounty)')
    """
    text = text[:LONGEST_LINE].lstrip(" \t>").rstrip()
    plain = narrow(text)
    start = pattern(SEAT).match(plain)
    if not start:
        return None
    brackets = [
        found
        for found in pattern(_BRACKET).finditer(plain, start.end())
        if plain[start.end() : found.start()].strip()
    ]
    chips = [found for found in brackets if "chips" in found["rest"].lower()]
    # A bounty, a count of big blinds, or a tracker's statistics.
    aside = r"(?i)[^,0-9]{0,5}(?:bounty|bb|%|hands)|.*[/|]"
    stacks = chips or [found for found in brackets if not pattern(aside).match(found["rest"])]
    # Where the numbers follow the last bracket, as in `name (7) 1500`, it is part of the name.
    if not (stacks or brackets) or pattern(r"[ :]*\W?[0-9][0-9., ]*$").match(
        plain, (stacks or brackets)[-1].end()
    ):
        return SeatLine(
            int(start[1]), text[start.end() :].strip(), "", plain[start.end() :].lower()
        )
    found = (stacks or brackets)[-1]
    name = text[start.end() : found.start()].strip()
    return SeatLine(int(start[1]), name, found["stack"], plain[found.end("stack") :].lower())


def read_seats(block: Piece, notes: Notes) -> list[Seat]:
    """The players in a block of seat lines, as they are listed."""
    texts = block.text.split("\n")
    if len(texts) > 3 * MOST_SEAT_LINES:
        reason = say("A hand cannot have more than {most:count} seats.", most=MOST_SEAT_LINES)
        raise refusal(reason, block.line)
    if len(usual := pattern(_USUAL_LINE).findall(block.text)) == len(texts):
        return [
            Seat(int(at), name[:-1], stack, chips_of(bounty) if bounty else None, not stack)
            for at, name, chips, bounty in usual
            for stack in [stack_of(chips)]
        ]
    seats = []
    for number, text in enumerate(texts, block.line):
        line = seat_line(text)
        if line and line.stack:
            try:
                seats.append(_seat(line))
            except InputError as error:
                raise refusal(error.reason, number) from None
        elif line and not pattern(r"(?i)\W*(?:empty|open|vacant|reserved)?\W*").fullmatch(
            line.name
        ):
            if not pattern(r"^[^(]*(?:allowed to play|sitting out|waits? for)[^(]*$").search(
                line.remarks
            ):
                raise _no_stack(text, number)
            notes.append(
                say("Line {line:count} was skipped: “{text}”.", line=number, text=quoted(text))
            )
    if not seats:
        raise _no_stack(texts[0], block.line)
    return seats


def _seat(line: SeatLine) -> Seat:
    stack, remarks = stack_of(line.stack), line.remarks
    shown = pattern(_BOUNTY).search(remarks) if "bounty" in remarks else None
    bounty = chips_of(shown[1] or shown[2]) if shown else None
    is_out = not stack or bool(pattern(r"out of hand|allowed to play|waits? for").search(remarks))
    is_hero = remarks.endswith("hero]")
    return Seat(line.number, line.name, stack, bounty, is_out, "sitting out" in remarks, is_hero)


def _no_stack(text: str, line: int) -> InputError:
    return refusal(say("“{text}” shows no stack that can be read.", text=quoted(text)), line)
