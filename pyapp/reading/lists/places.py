"""Finishing places and ranges of them: `1st`, `10 - 13`, `10th-13th`, `4位〜6位`."""

from array import array
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from pyapp.arrays import Indexes
from pyapp.reading.lists.rows import CHUNK, Row, check_count
from pyapp.reading.text import narrow, pattern, quoted, refusal
from pyapp.steps import Steps
from pyapp.words import Message, say

Span = tuple[int, int]
"""The first and last place."""

_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth"
_WORDS = {word: place for place, word in enumerate(_ORDINALS.split(), 1)} | {
    "winner": 1,
    "runner-up": 2,
    "優勝": 1,
    "準優勝": 2,
}
_SHORT_ENDINGS = ("", "th", "st", "nd", "rd", "位")
_ENDING = r"(?:st|nd|rd|th|位|着|º|ª|°|er|ème|e\b)"
THROUGH = r"-|~|ー|to|thru|through|bis|al?|à|から"
_AND = r"&|and|/|・|、|,(?<![0-9],)"
_GROUPED = r"[0-9]{1,3},[0-9]{3}"
_FIRST = rf"(?:{_GROUPED}(?={_ENDING}| ?[-~] ?[0-9]{{1,3}},|:| [$€£¥]|$)|[0-9]{{1,9}}+)"
_LAST = rf"(?:{_GROUPED}(?={_ENDING}|[\s:]|$)|[0-9]{{1,9}}+)"
PLACE = (
    rf"(?i:(?:(?:#|第|no\.? ?|places? )??{_FIRST}{_ENDING}?(?: place(?= ?[-~&]| to| and))?"
    rf"(?:\.? ?(?:{THROUGH}) ?{_LAST}{_ENDING}?| ?(?:{_AND}) ?{_LAST}{_ENDING})?"
    rf"|{'|'.join(_WORDS)})"
    r"(?: (?:places?|prize|platz))?)"
)


def span_of(text: str) -> Span | None:
    """
    >>> span_of("10th-13th"), span_of("1位"), span_of("Alice")
    ((10, 13), (1, 1), None)
    """
    digits = text.rstrip("stndrh位")
    if digits.isdecimal() and len(digits) < 10 and text[len(digits) :] in _SHORT_ENDINGS:
        return int(digits), int(digits)
    plain = narrow(text[:60]).strip().rstrip(".:)").lower()
    plain = pattern(r"[.,]00?$").sub("", plain)  # A spreadsheet may show 1 as 1.00.
    if not pattern(PLACE).fullmatch(plain):
        return None
    ungrouped = pattern(r"(?<=[0-9]),").sub("", plain)
    numbers = [int(number) for number in pattern(r"[0-9]+").findall(ungrouped)]
    if pattern(_AND).search(ungrouped) and numbers[-1] != numbers[0] + 1:
        return None
    numbers = numbers or [_WORDS[plain.split()[0]]]
    return numbers[0], numbers[-1]


def is_marked(text: str) -> bool:
    """Whether a place says that it is one, as `1st` and `#1` do and `1` does not."""
    return bool(pattern(r"[^\W\d]|#").search(text))


def counts_up(spans: Sequence[Span]) -> bool:
    return len(spans) > 1 and all(later[0] == earlier[1] + 1 for earlier, later in pairwise(spans))


def are_first_places(texts: Sequence[str]) -> bool:
    """Whether the texts are two or more places or ranges that run from 1st with no gap."""
    spans = [span_of(text) or (0, 0) for text in texts]
    return counts_up(spans) and spans[0][0] == 1


def arrange(rows: Sequence[Row]) -> Steps[tuple[Indexes, Indexes]]:
    """The entries' indexes from first place down, and how many places each one pays."""
    ends = array("i")
    for index, row in enumerate(rows):
        span = span_of(row.place)
        if span is None or not 0 < span[0] <= span[1]:
            raise refusal(_not_a_place(row.place), row.line)
        ends.extend(span)
        if index % CHUNK == CHUNK - 1:
            yield index / len(rows)
    firsts, lasts = np.asarray(ends, dtype=np.intp).reshape(-1, 2).T
    order = np.argsort(firsts, kind="stable")
    firsts, lasts = firsts[order], lasts[order]
    due = np.concatenate([[1], lasts[:-1] + 1])
    for at in np.flatnonzero(firsts != due)[:1]:
        reason = say(
            "{place:place} is paid twice. Give each place one prize.", place=int(firsts[at])
        )
        if firsts[at] > due[at]:
            reason = say(
                "{place:place} has no prize. List every place from 1st down, with no gap.",
                place=int(due[at]),
            )
        raise refusal(reason, rows[order[at]].line)
    check_count(int(lasts[-1]), "prizes", rows[order[-1]].line)
    return order, lasts - firsts + 1


def _not_a_place(text: str) -> Message:
    if not text:
        return say("This prize has no place, though the others have. Add it, such as 3rd or 4-6.")
    return say("“{text}” is not a place. Write it like 3rd or 4-6.", text=quoted(text))
