"""Bet and raise sizes: `33%, 2/3, pot`, `150`, `3x`, `geo`, `allin` or `none`.

>>> [(size.value, size.unit) for size in raise_sizes("2,5x, 3/4 pot, All-in", [])]
[(2.5, 'times'), (0.75, 'pot'), (inf, 'chips')]
"""

import unicodedata
from collections.abc import Iterator
from dataclasses import replace
from math import inf

from pyapp.core.errors import InputError
from pyapp.core.fields import Notes, Reader
from pyapp.core.limits import DECISION_NODES
from pyapp.poker import sizes as poker
from pyapp.poker.sizes import ALL_IN, Size
from pyapp.reading.numbers.amounts import read_amount
from pyapp.reading.text import pattern, quoted
from pyapp.words import Message, say

NONE = ("none", "なし")
NAMED = {
    **dict.fromkeys(("allin", "a", "ai", "jam", "shove", "オールイン"), ALL_IN),
    **dict.fromkeys(("geo", "geometric", "e", "ジオメトリック"), Size(0, "geo")),
    **dict.fromkeys(("pot", "p", "psb"), Size(1, "pot")),
    **dict.fromkeys(("half", "halfpot"), Size(0.5, "pot")),
}
LEAST_BET = 0.1
"""The smallest share of the pot that people bet."""
LARGEST_DENOMINATOR = 10
"""`2/3` and `3/2` are shares of the pot, and `33/75` is two sizes."""

_RESPELLINGS = (
    ("all[- ]in", "allin"),
    ("[×倍]", "x"),
    ("⁄", "/"),
    ("ポット", "pot"),
    ("ハーフ", "half"),
    (r"pot ?の ?([0-9./%]+)", r"\1pot"),
    (r"(?<=[0-9]) (?=%|(?:x|bbs?|c|chips)(?![a-z]))", ""),
    # A bare whole number before `pot` is a size of its own, as in `50 pot`.
    (r"(%|x|half|(?<![0-9])[0-9][./,][0-9]{1,2})[ -]?(?:of )?(?:the )?pot", r"\1pot"),
    (r"[;、]", " "),
)


def bet_sizes(text: str, notes: Notes) -> poker.Sizes:
    advice = say("Use a share of the pot such as 75%, a number of chips, allin or none.")
    sizes = _sizes(text, notes, advice, ("chips", "more", "pot", "geo"))
    return tuple(dict.fromkeys(Size(it.value) if it.unit == "more" else it for it in sizes))


def raise_sizes(text: str, notes: Notes) -> poker.Sizes:
    advice = say("Use 3x, a share of the pot such as 100%, a total in chips, allin or none.")
    return _sizes(text, notes, advice, ("chips", "more", "pot", "geo", "times"))


def multiples(*, at_least: float, blinds: bool) -> Reader[tuple[float, ...]]:
    """A reader of preflop raises, smallest first. With `blinds`, `2.2bb` is `2.2x`.

    >>> multiples(at_least=2, blinds=True)("2.5bb, 2x", [])
    (2.0, 2.5)
    """

    def read(text: str, notes: Notes) -> tuple[float, ...]:
        advice = say(
            "Use a multiple of at least {least:amount}, such as 2.5x, or none.", least=at_least
        )
        values = set()
        for word in _words(text, notes):
            size = _size(pattern("bbs?$").sub("x", word) if blinds else word, notes)
            if size == ALL_IN:
                continue  # Always offered.
            if not size or not (size.bare or size.unit == "times") or size.value < at_least:
                raise _not_a_size(word, advice)
            values.add(size.value)
        return tuple(sorted(values))

    return read


def describe_sizes(sizes: poker.Sizes) -> Message:
    """What was read, for the line under the field."""
    return say("{parts}", parts=[*map(_describe, sizes)]) if sizes else say("No sizes")


def as_percentages(sizes: poker.Sizes, pot: float) -> poker.Sizes | None:
    """PioSOLVER's bare `33,66`, if as chips one of them would be too small a bet to be meant."""
    numbers = [size for size in sizes if size != ALL_IN]
    could_be = all(size.bare and 10 <= size.value <= 300 for size in numbers)
    if not (could_be and any(size.value < pot * LEAST_BET for size in numbers)):
        return None
    return tuple(Size(size.value / 100, "pot") if size.bare else size for size in sizes)


def chips_note(sizes: poker.Sizes, pot: float) -> Message | None:
    """A warning if a bare number is a tiny bet in chips, and an ordinary one in another unit."""
    for size in sizes:
        if size.bare and size.value < min(10, pot / 20):
            return say(
                "{chips:amount} means chips, which is {share:percent} of the pot. "
                "Write a share of the pot like 75%, and a multiple of the bet like 3x.",
                chips=size.value,
                share=size.value / pot,
            )
        if size.bare and 10 <= size.value <= 300 and pot > 100 and size.value < pot / 4:
            return say(
                "{chips:amount} means chips, which is {share:percent} of the pot. "
                "For a share of the pot, write {chips:amount}%.",
                chips=size.value,
                share=size.value / pot,
            )
    return None


def _describe(size: Size) -> Message:
    if size == ALL_IN:
        return say("all-in")
    if size.cap < inf:
        geometric, most = _describe(replace(size, cap=inf)), _describe(Size(size.cap, "pot"))
        return say("{size}, up to {most}", size=geometric, most=most)
    if size.unit == "geo" and size.value:
        return say("geometric over {n:count} {n:round|rounds}", n=int(size.value))
    return {
        "geo": say("geometric"),
        "pot": say("{percent:amount}% of the pot", percent=round(100 * size.value, 1)),
        "times": say("{n:amount} times the bet", n=size.value),
        "more": say("{n:amount} {n:chip|chips} more", n=size.value),
        "chips": say("{n:amount} {n:chip|chips}", n=size.value),
    }[size.unit]


def _sizes(text: str, notes: Notes, advice: Message, units: tuple[str, ...]) -> poker.Sizes:
    sizes = []
    for word in _words(text, notes):
        size = _size(word, notes)
        if not size or size.unit not in units:
            raise _not_a_size(word, advice)
        sizes.append(size)
    return tuple(dict.fromkeys(sizes))


def _not_a_size(word: str, advice: Message) -> InputError:
    return InputError(say("“{text}” is not a size. {advice}", text=quoted(word), advice=advice))


def _size(word: str, notes: Notes) -> Size | None:
    if word in NAMED:
        return NAMED[word]
    if geometric := pattern(r"([1-3]?)e(?:([1-9][0-9]{0,4}(?:\.[0-9]{1,9})?)%)?").fullmatch(word):
        return Size(int(geometric[1] or 0), "geo", cap=float(geometric[2] or inf) / 100)
    if fraction := _fraction(word):
        return Size(fraction, "pot")
    suffix = pattern("(?:x?pot|x|c)$").search(word, max(0, len(word) - 4))
    number, unit = (word[: suffix.start()], suffix[0]) if suffix else (word, "")
    try:
        value, percent = read_amount(number, notes)
    except InputError:
        return None
    if not value or (percent and unit not in ("", "pot")):
        return None
    if percent or unit.endswith("pot"):
        return Size(value / 100 if percent else value, "pot")
    if unit:
        return Size(value, "times" if unit == "x" else "more")
    return Size(value, bare=word[-1].isdigit())


def _fraction(word: str) -> float:
    found = pattern("([1-9])/([1-9][0-9]?)(?:x?pot)?").fullmatch(word)
    return int(found[1]) / int(found[2]) if found and int(found[2]) <= LARGEST_DENOMINATOR else 0


def _words(text: str, notes: Notes) -> list[str]:
    """The text of each size, and none for `none`."""
    if len(text) > 20 * DECISION_NODES:
        raise _too_many()
    plain = " ".join(unicodedata.normalize("NFKC", text).lower().split())
    for spelling, plainer in _RESPELLINGS:
        plain = pattern(spelling).sub(plainer, plain)
    words = [
        word
        for run in dict.fromkeys(plain.split())
        for piece in _split_commas(run.strip(","), notes)
        for word in ([piece] if _fraction(piece) else piece.split("/"))
    ]
    words = [word for word in dict.fromkeys(words) if word]
    if len(words) > DECISION_NODES:
        raise _too_many()
    return [] if len(words) == 1 and words[0] in NONE else words or [text]


def _too_many() -> InputError:
    return InputError(say("The limit is {most:count} sizes. Use fewer.", most=DECISION_NODES))


def _split_commas(run: str, notes: Notes) -> Iterator[str]:
    """A comma separates, unless it is in `1,000`, or before the decimals of `2,5x` or `0,5`."""
    if pattern(r"\D?\d{1,3}(?:,\d{3}){1,4}").fullmatch(run):
        if ",0" in run:
            yield run
            return
        notes.append(
            say("“{text}” was read as separate sizes. For one size, leave out the comma.", text=run)
        )
    decimal = r"[0-9]{1,3},(?:[0-9]%|[0-9]{1,2}(?:x|bb|k|pot))[a-z]*+|0,[0-9]++[%a-z]*+"
    for piece in pattern(rf"({decimal})(?![^,])|[^,]+").finditer(run):
        if piece[1] and pattern(r"[1-9][0-9]*,(?!5|[27]5)").match(piece[1]):
            notes.append(
                say(
                    "“{text}” was read as one number. If it is two, put a space after the comma.",
                    text=piece[1],
                )
            )
        yield piece[0]
