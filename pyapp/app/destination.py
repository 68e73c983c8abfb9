"""Which tool takes a paste or a file from the home page. The tool itself then reads it in full."""

from binascii import a2b_base64
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

from pyapp.core.errors import InputError
from pyapp.core.fields import Notes
from pyapp.core.limits import FILE_BYTES
from pyapp.reading.files import decode
from pyapp.reading.histories.formats import has_several_hands, is_history
from pyapp.reading.lists.positions import acting_order
from pyapp.reading.lists.readers import document_of, has_column, read_prizes, read_stacks
from pyapp.reading.notation.cards import read_cards
from pyapp.reading.notation.ranges import read_range
from pyapp.reading.text import pattern, tidy
from pyapp.steps import finish
from pyapp.words import say

T = TypeVar("T")

SAMPLE = 20_000
"""Characters from which a list shows what it is."""
ZIP = b"PK\x03\x04"
LIBRARY = b'{"stackwise_library"'
_PLACE = r"(?i)\d(?:st|nd|rd|th)\b|\d\s?位"
_PRIZE_SIGN = rf"{_PLACE}|[$€£¥円%]|prize|payout|ticket|賞金|チケット"


@dataclass(frozen=True)
class Destination:
    tool: str
    field: str


HANDS = Destination("review", "hands")
TABLE = Destination("preflop", "stacks")
STACKS = Destination("icm", "stacks")
PRIZES = Destination("payouts", "fit")
SHARES = Destination("payouts", "shares")
MATCHUP = Destination("equity", "hands")
BOARD = Destination("postflop", "board")
RANGE = Destination("postflop", "oop")


def destinations(request: Mapping[str, Any]) -> dict[str, list[Destination]]:
    """The reply to the page, which sends a `text`, or its first file's `bytes` and a `count`."""
    if "text" in request:
        found = destinations_of(request["text"])
    else:
        found = _of_files(a2b_base64(request["bytes"]), request["count"])
    return {"destinations": found}


def destinations_of(text: str) -> list[Destination]:
    """The likeliest first, and then any other reading.

    >>> [found.tool for found in destinations_of("5000 3000 2000")]
    ['icm', 'payouts']
    """
    sample = tidy(text if len(text) <= SAMPLE else _whole_entries(text[:SAMPLE]))
    if is_history(sample) and not has_column(sample, "stacks"):
        return [HANDS, TABLE] if has_several_hands(text) else [TABLE, STACKS]
    if document_of(sample):
        return [PRIZES]
    return _of_cards(sample) or _of_list(sample)


def _of_files(data: bytes, count: int) -> list[Destination]:
    """Only hand histories come in several files, in an archive, or larger than a list may be."""
    is_archive = data.startswith(ZIP) and b"[Content_Types].xml" not in data
    is_workbook = data.startswith(ZIP) and data[30:38] == b"mimetype"
    if data.startswith(LIBRARY):
        return [HANDS]
    if count > 1 or len(data) > FILE_BYTES or (is_archive and not is_workbook):
        return [HANDS]
    return destinations_of(decode(data))


def _of_cards(text: str) -> list[Destination]:
    """Amounts such as `22` and `50%` are ranges too, so cards need a letter, a plus or `vs`."""
    if not pattern(r"(?i)\b[AKQJT][AKQJT2-9shdc]|\b[2-9]{1,2}[shdco+]|[♠♥♦♣]|\bvs\b").search(text):
        return []
    cards = _attempt(read_cards, text)
    sides = [side for side in pattern(r"(?i)[;\n]|\bvs?\b\.?").split(text) if side.strip()]
    if len(sides) == 1 and cards is not None and 3 <= len(cards) <= 5:
        return [BOARD]
    if not all(map(_is_holding, sides)):
        return []
    return [MATCHUP] if len(sides) > 1 else [RANGE]


def _is_holding(text: str) -> bool:
    """A hold'em hand or range, or an Omaha hand or pattern."""
    is_omaha = pattern(r"(?i)\s*(?:[AKQJT2-9x][shdc]?){4,5}(?: \w\w)?\s*").fullmatch(text)
    return bool(is_omaha and not text.strip().isdigit()) or _attempt(read_range, text) is not None


def _of_list(text: str) -> list[Destination]:
    prizes = _attempt(lambda text, notes: finish(read_prizes(text, notes, tickets=True)), text)
    if prizes and prizes.percent:
        return [SHARES]
    has_prize_sign = pattern(_PRIZE_SIGN).search(text) or has_column(text, "prizes")
    try:
        names = finish(read_stacks(text, [])).names
    except InputError as error:
        above = "\n".join(text.split("\n")[: (error.line or 1) - 1])
        if len(pattern(r"(?m)\d$").findall(above)) > 1 and not pattern(_PRIZE_SIGN).search(above):
            return [STACKS]  # There are prizes under the stacks, which the tool will point at.
        if prizes:
            return [PRIZES]
        if error.line or error.repairs:  # The tool points at the line, and offers the repairs.
            return [PRIZES if has_prize_sign else STACKS]
        reason = say(
            "This is not a hand history, a list of stacks or prizes, or cards. {reason}",
            reason=error.reason,
        )
        raise InputError(reason) from None
    if _attempt(lambda _text, _notes: acting_order(names), text):
        return [TABLE, STACKS]
    has_players = any(name and not pattern(_PLACE).search(name) for name in names)
    if has_column(text, "stacks") or (has_players and not has_column(text, "prizes")):
        return [STACKS]
    if prizes is None:
        return [STACKS]
    return [PRIZES, STACKS] if has_prize_sign else [STACKS, PRIZES]


def _whole_entries(start: str) -> str:
    """The start of a text, without the line, or failing that the word, that was cut."""
    return start.rpartition("\n")[0] or start.rpartition(" ")[0] or start


def _attempt(read: Callable[[str, Notes], T], text: str) -> T | None:
    try:
        return read(text, [])
    except InputError:
        return None
