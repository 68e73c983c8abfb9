"""What a hand's header says: the tournament, the game, the level and the price."""

import re

from pyapp.reading.histories.buy_ins import MONEY, buy_in_of
from pyapp.reading.histories.chips import NUMBER, chips_of
from pyapp.reading.histories.knockouts import is_satellite
from pyapp.reading.histories.site import NAMED_PRICE, Site
from pyapp.reading.histories.timestamps import DATE
from pyapp.reading.histories.transcript import Level, Transcript
from pyapp.reading.numbers.spelling import SIGNS
from pyapp.reading.text import pattern

_SIGNED = rf"[{SIGNS}]?({NUMBER})(?: ?[{SIGNS}])?"
_LEVEL = (
    rf"(?<![0-9/.,']){_SIGNED} ?/ ?{_SIGNED}(?: ?/ ?{_SIGNED})?(?![0-9/])"
    rf"(?:(?: -|\(|[ ,-]*(?i:ante) ?:? ?){_SIGNED}(?![0-9/:]))?"
)
_OTHER_GAME = r"\b(?:omaha|plo|stud|razz|draw|badugi|courchevel|short ?deck|six plus)|6\+ ?hold"
_OTHER_LIMIT = r"(?<!no)[ (]limit\b|\b(?:fl|pl)\b"


def first_group(source: str, text: str) -> str:
    """What the pattern captures, or nothing if it is empty or does not match."""
    found = pattern(source).search(text) if source else None
    return found[found.lastindex or 0] if found else ""


def transcribe_header(hand: Transcript, site: Site, header: str, play: str) -> None:
    hand.seats_in_order = site.seats_in_order
    hand.is_cash = not first_group(r"(?i)tourn|trny|level|buy[- ]?in", header)
    # The names of the tournament and the table may hold any words.
    describe_game(hand, header.replace(first_group(site.title, header), "").partition("\nTable")[0])
    later = pattern(r"\n[ \t>]*+(Blinds.*)").findall(play, 0, 200)
    hand.levels = levels_in([*header.split("\n"), *later], site.ante_first)
    if button := first_group(site.button, header) or first_group(site.button, play):
        hand.button = int(button)
    hand.table = first_group(site.table, header)
    hand.rake = amount_after(r"\nRake: ", header)
    if not hand.is_cash:
        is_targets = site.buy_in == NAMED_PRICE and is_satellite(header)
        hand.buy_in = None if is_targets else buy_in_of(first_group(site.buy_in, header))
        hand.prize_pool = amount_after(r"(?:Prize pool:|Total prize) ", header)
    if hand.buy_in and site.has_bounty_in_buy_in:
        hand.flat_bounty = hand.buy_in.bounty


def amount_after(label: str, text: str) -> float | None:
    number = first_group(NUMBER, first_group(f"{label}({MONEY})", text))
    return chips_of(number) if number else None


def describe_game(hand: Transcript, words: str) -> None:
    words = words.lower()
    hand.is_holdem = not pattern(_OTHER_GAME).search(words)
    hand.is_no_limit = "no limit" in words or not pattern(_OTHER_LIMIT).search(words)


def levels_in(lines: list[str], ante_first: bool = False) -> list[Level]:
    """Each `small/big` in the lines. A tournament's name may hold such a pair too, so those that
    are called a level come first, and then the later ones.

    >>> levels_in(["Holdem no limit (250/1000/2000) - 2024/04/06"])
    [Level(small=1000.0, big=2000.0, ante=250.0)]
    """
    named: list[Level] = []
    others: list[Level] = []
    for line in lines:
        if "/" not in line or pattern(r"(?i)number of players|^buy-?in").search(line):
            continue
        line = pattern(rf"{DATE}(?!\))").sub("", line)  # `(10/10/2000)` is no date.
        for found in pattern(_LEVEL).finditer(line):
            if level := _level(found, ante_first):
                around = line[max(0, found.start() - 20) : found.end() + 8]
                is_named = pattern(r"(?i)level|blinds|limit \(").search(around)
                (named if is_named else others).insert(0, level)
    return named + others


def _level(found: re.Match[str], ante_first: bool) -> Level | None:
    first, second, third, ante = found.groups()
    numbers = [chips_of(text) for text in (first, second, third or ante or "0")]
    if third and (ante_first or (numbers[2] == 2 * numbers[1] != 4 * numbers[0])):
        numbers = [numbers[1], numbers[2], numbers[0]]
    elif numbers[0] > numbers[1] and " " in first:
        numbers[0] = chips_of(first.partition(" ")[2])  # `Level 5 100/200`
    return Level(*numbers) if 0 < numbers[0] <= numbers[1] else None
