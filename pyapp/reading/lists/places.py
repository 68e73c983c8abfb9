"""Finishing places and ranges of them: `1st`, `10 - 13`, `10th-13th`, `4位〜6位`."""

from collections.abc import Sequence
from itertools import pairwise

from pyapp.reading.text import narrow, pattern

_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth"
_WORDS = {word: place for place, word in enumerate(_ORDINALS.split(), 1)}
_WORDS |= {"winner": 1, "runner-up": 2, "優勝": 1, "準優勝": 2}
_ENDING = r"(?:st|nd|rd|th|位|着|º|ª|°|er|ème|e\b)"
_THROUGH = r"-|~|ー|to|thru|through|bis|(?-i:al?)|à|から"
"""With a capital, `A` and `Al` are names."""
_AND = r"&|and|/|・|、|,(?<![0-9],)"
_GROUPED = r"[0-9]{1,3},[0-9]{3}"
_FIRST = rf"(?:{_GROUPED}(?={_ENDING}| ?[-~] ?[0-9]{{1,3}},|:| [$€£¥]|$)|[0-9]{{1,9}}+)"
_LAST = rf"(?:{_GROUPED}(?={_ENDING}|[\s:]|$)|[0-9]{{1,9}}+)"
PLACE = (
    rf"(?i:(?:(?:#|第|no\.? ?|places? )??{_FIRST}{_ENDING}?(?: place(?= ?[-~&]| to| and))?"
    rf"(?:\.? ?(?:{_THROUGH}) ?{_LAST}{_ENDING}?| ?(?:{_AND}) ?{_LAST}{_ENDING})?"
    rf"|{'|'.join(_WORDS)})(?: (?:places?|prize|platz))?)"
)


def span_of(text: str) -> tuple[int, int] | None:
    """The first and last place.

    >>> span_of("10th-13th"), span_of("1位"), span_of("Alice")
    ((10, 13), (1, 1), None)
    """
    digits = text[:-2] if text[-2:] in ("st", "nd", "rd", "th") else text.removesuffix("位")
    if digits.isdecimal() and len(digits) < 10:
        return int(digits), int(digits)
    plain = narrow(text[:60]).strip().rstrip(".:)").lower()
    plain = pattern(r"[.,]00?$").sub("", plain)  # A spreadsheet may show 1 as 1.00.
    if not pattern(PLACE).fullmatch(plain):
        return None
    plain = pattern(r"(?<=[0-9]),").sub("", plain)
    numbers = [*map(int, pattern(r"[0-9]+").findall(plain))] or [_WORDS[plain.split()[0]]]
    apart = pattern(_AND).search(plain) and numbers[-1] != numbers[0] + 1
    return None if apart else (numbers[0], numbers[-1])


def is_marked(text: str) -> bool:
    """Whether the text is a place that says so, as `1st` and `#1` do and `1` does not."""
    return bool(pattern(r"[^\W\d]|#").search(text) and span_of(text))


def counts_up(texts: Sequence[str]) -> bool:
    """Whether the texts are two or more places or ranges with no gap."""
    pairs = pairwise(map(span_of, texts))
    return len(texts) > 1 and all(one and later and later[0] == one[1] + 1 for one, later in pairs)


def are_first_places(texts: Sequence[str]) -> bool:
    return counts_up(["0", *texts]) and len(texts) > 1


def are_ranks(texts: Sequence[str]) -> bool:
    """Standings may hold ties, or start on a later page: 1, 2, 2, 4 or 26, 27, 28."""
    ranks = [span[0] for text in texts if (span := span_of(text))]
    if len(ranks) < len(texts) or len(set(ranks)) < 2 or ranks != sorted(ranks):
        return False
    return ranks[0] == 1 or ranks[-1] - ranks[0] < len(ranks)
