"""The blinds and ante that a hand history states for its level."""

import re
from dataclasses import dataclass

from pyapp.reading.histories.seats import NUMBER, chips_of
from pyapp.reading.histories.timestamps import DATE
from pyapp.reading.numbers.spelling import SIGNS
from pyapp.reading.text import pattern

_SIGNED = rf"[{SIGNS}]?({NUMBER})(?: ?[{SIGNS}])?"
_LEVEL = (
    rf"(?<![0-9/.,']){_SIGNED} ?/ ?{_SIGNED}(?: ?/ ?{_SIGNED})?(?![0-9/])"
    rf"(?:(?: -|\(|[ ,-]*(?i:ante) ?:? ?){_SIGNED}(?![0-9/:]))?"
)


@dataclass(frozen=True)
class Level:
    small_blind: float
    big_blind: float
    ante: float = 0


def stated_level(lines: list[str], posted: float) -> Level | None:
    """The likeliest `small/big` in the lines, and the last of equally likely ones. A tournament's
    name may hold such a pair too, so agreeing with the big blind that was `posted` counts most.

    >>> stated_level(["Holdem no limit (250/1000/2000) - 2024/04/06"], 2000)
    Level(small_blind=1000.0, big_blind=2000.0, ante=250.0)
    """
    best, most = None, 0
    for line in lines:
        if pattern(r"(?i)number of players|^buy-?in").search(line):
            continue
        line = pattern(rf"{DATE}(?!\))").sub("", line)  # `(10/10/2000)` is no date.
        for found in pattern(_LEVEL).finditer(line):
            level = _level(found, ante_first="Winamax" in line)
            if level and level.big_blind >= posted:
                around = line[max(0, found.start() - 20) : found.end() + 8]
                named = bool(pattern(r"(?i)level|blinds|limit \(").search(around))
                score = 1 + 2 * named + 3 * (level.big_blind == posted)
                if score >= most:
                    best, most = level, score
    return best


def _level(found: re.Match[str], ante_first: bool) -> Level | None:
    first, second, third, ante = found.groups()
    numbers = [chips_of(text) for text in (first, second, third or ante or "0")]
    if third and (ante_first or (numbers[2] == 2 * numbers[1] != 4 * numbers[0])):
        numbers = [numbers[1], numbers[2], numbers[0]]
    elif numbers[0] > numbers[1] and " " in first:
        numbers[0] = chips_of(first.partition(" ")[2])  # `Level 5 100/200`
    return Level(*numbers) if 0 < numbers[0] <= numbers[1] else None
