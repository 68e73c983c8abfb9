"""Ranges as text: `TT+,A9s-A6s,KQo,AsAh,76s:0.5` for hold'em, and `A,K,Q:0.5` for single ranks.

Other programs' spellings read too: `[50]QQ,JJ[/50]`, `QQ@50`, `QQ:50`, `KQ-76s`, `Ax`, `Kx+`,
and `20%` for the best fifth of all hands.

>>> write_range(read_range("aa, KK, QQ, A9s - A6s, 76s:50%", []))
'QQ+,A9s-A6s,76s:0.5'
"""

import re
import unicodedata
from collections.abc import Iterator
from itertools import groupby

import numpy as np

from pyapp.arrays import Flags, Floats
from pyapp.cards.deck import RANKS, SUITS
from pyapp.cards.ranges import (
    CLASS_OF,
    CLASS_SIZES,
    CLASSES,
    Range,
    class_of,
    combination_name,
    combination_of,
)
from pyapp.core.errors import InputError
from pyapp.core.fields import Notes
from pyapp.reading.notation.cards import SUIT_LETTERS
from pyapp.reading.text import pattern, quoted
from pyapp.words import Message, say

Shape = tuple[int, int, str]
"""The higher rank, the lower rank, and `s`, `o` or "" for both."""

_PLAIN = SUIT_LETTERS | str.maketrans("–—−~〜ー、;", "------,,")
_RANKS = RANKS.lower()
_DECIMAL_COMMA = (
    r"(?<=[:@])0,[0-9]++(?![^ ,%])|(?:(?<=[:@\[/])|^)[0-9]{1,2},(?:[0-9](?= ?%)|[0-9]++(?=\]))"
    r"|(?<=@)[0-9]{1,2},[0-9](?![^ ,])"
)
"""A comma that cannot end an entry: `AKo:0,75`, `12,5%`, `[12,5]`."""
_WEIGHTED_GROUP = r"\[([0-9.]{1,20})%?\]([^][]*+)\[/[0-9.%]{0,20}\]"
"""As GTO+ and Flopzilla write it."""
MOST_ENTRIES = 5_000
LEAST_PERCENT = 5
"""A weight between 1 and this is likelier a slip than a percentage."""
LEAST_WEIGHT = 1e-15
"""A smaller weight would be lost in the rounding of a sum."""


def read_range(text: str, notes: Notes) -> Range:
    """A weight for each of the 1,326 combinations. They may all be 0, as for `none`."""
    typed = _in_percent(_few_entries(text), notes)
    weights = _weights(typed, notes)
    if len(typed) > 1 and (label := pattern(r"([0-9]{1,3}(\.[0-9]+)?)%").fullmatch(typed[0])):
        # HoldemResources starts a range with its size, which it rounds.
        rest = _weights(typed[1:], [])
        if abs(100 * rest.mean() - float(label[1])) <= (1 if label[2] else 0.5):
            weights = rest
    if share := pattern(r"(?i)(?<![^ ,])([2-9tjqka]{2}[so]?\+?) +([0-9.]{1,9}%)").search(text):
        notes.append(
            say(
                "{share} was read as that share of all hands. For a weight, write {hand}:{share}.",
                hand=share[1],
                share=share[2],
            )
        )
    if doubt := pattern(r"[^ ,]{1,20}:0,[2-9]{2}(?![^ ,])").search(text):
        notes.append(
            say(
                "“{text}” was read as one weight. If a hand follows, put a space after the comma.",
                text=doubt[0],
            )
        )
    return weights


def _weights(typed: list[str], notes: Notes) -> Range:
    weights = np.zeros(len(CLASS_OF))
    for entry in typed:
        hands, weight = _weighted(entry, most=1)
        weights[_combinations(hands, notes)] = weight
    return weights


def _in_percent(typed: list[str], notes: Notes) -> list[str]:
    """Some programs weigh from 0 to 100 with no sign. A fraction among them leaves it in doubt."""
    bare = [pattern(r".*:([0-9]{1,3}(?:\.[0-9]+)?)").fullmatch(entry) for entry in typed]
    weights = [float(found[1]) for found in bare if found]
    if max(weights, default=0) < LEAST_PERCENT or any(0 < weight < 1 for weight in weights):
        return typed
    if 1 in weights:
        notes.append(say("The weights were read as percentages, so 1 is 1%."))
    return [entry + "%" if found else entry for entry, found in zip(typed, bare, strict=True)]


def read_ranks(text: str, _notes: Notes) -> Floats:
    """A weight for each of the 13 ranks. `AA,QQ` is `AQ`, and `T+` and `A-T` are spans."""
    weights = [0.0] * len(RANKS)
    for entry in _few_entries(text):
        hands, weight = _weighted(entry, most=1e9)
        for rank in _ranks(hands):
            weights[rank] = weight
    return np.array(weights)


def entries(text: str) -> list[str]:
    """Of equal entries only the last is kept, since it overrides the others."""
    plain = " ".join(unicodedata.normalize("NFKC", text).translate(_PLAIN).split())
    for mark in ":-@":
        plain = plain.replace(f" {mark}", mark).replace(f"{mark} ", mark)
    plain = pattern(_DECIMAL_COMMA).sub(_with_point, plain)
    plain = pattern(_WEIGHTED_GROUP).sub(_each_weighted, plain)
    plain = pattern(r"(?i)(?<![^ ,])(?:top ?|上位 ?)(?=[0-9])|(?<=any) (?:two|2)(?![^ ,])").sub(
        "", plain
    )
    plain = re.sub(r"(?i)(?<![^ ,])((?:[2-9tjqka]|10)[cdhs]) (?=\w+[cdhs])", r"\1", plain)
    typed = plain.replace(" +", "+").replace(" %", "%").replace(",", " ").split()
    return [*dict.fromkeys(reversed(typed))][::-1]


def write_range(weights: Range) -> str:
    """Short text that reads back to the same weights. An empty range is ""."""
    highest, lowest = np.zeros(len(CLASSES)), np.ones(len(CLASSES))
    np.maximum.at(highest, CLASS_OF, weights)
    np.minimum.at(lowest, CLASS_OF, weights)
    if lowest.min() == highest.max() > 0:
        return _entry("any", highest[0])
    whole = highest == lowest
    singles = np.flatnonzero(~whole[CLASS_OF] & (weights > 0))[::-1].tolist()
    spans = _spans(np.where(whole, highest, 0).tolist())
    return ",".join([*spans, *(_entry(combination_name(one), weights[one]) for one in singles)])


def describe_range(weights: Range) -> Message:
    """What was read, for the line under the field."""
    return say(
        "{count:amount} {count:combination|combinations}, {share:percent} of all hands",
        count=round(float(weights.sum()), 2),
        share=float(weights.mean()),
    )


def describe_ranks(weights: Floats) -> Message:
    """Each rank that is held, with its chance."""
    parts = [
        say("{name} {share:percent}", name=RANKS[rank], share=weights[rank] / weights.sum())
        for rank in np.flatnonzero(weights)[::-1]
    ]
    return say("{parts}", parts=parts)


def _with_point(number: re.Match[str]) -> str:
    return number[0].replace(",", ".")


def _each_weighted(group: re.Match[str]) -> str:
    hands = group[2].replace(" +", "+").replace(",", " ").split()
    return "".join(f",{hand}@{group[1]}," for hand in hands)


def _few_entries(text: str) -> list[str]:
    if len(found := entries(text)) > MOST_ENTRIES:
        raise InputError(say("The limit is {most:count} entries. Use fewer.", most=MOST_ENTRIES))
    return found


def _weighted(entry: str, most: float) -> tuple[str, float]:
    hands, colon, number = entry.partition("@" if "@" in entry else ":")
    if colon == "@":
        number = number.removesuffix("%") + "%"
    if not colon:
        return hands, 1.0
    try:
        weight = float(number.removesuffix("%")) / (100 if number.endswith("%") else 1)
    except ValueError:
        weight = -1
    if 0 < weight < LEAST_WEIGHT:
        raise InputError(
            say("The weight in “{entry}” is too close to 0. Use 1e-15 or more.", entry=entry[:40])
        )
    if not 0 <= weight <= most:
        reason = say(
            "The weight in “{entry}” must be from 0 to {most:amount}, such as 0.5 or 50%.",
            entry=entry[:40],
            most=most,
        )
        raise InputError(reason)
    return hands, weight


def _ranks(hands: str) -> range | list[int]:
    text = hands.lower().replace("10", "t")
    if text == "any":
        return range(len(RANKS))
    if match := re.fullmatch(r"([2-9tjqka])\1?(?:\+|-([2-9tjqka])\2?)", text):
        low, high = sorted(_RANKS.index(letter or "a") for letter in match.groups())
        return range(low, high + 1)
    if not text or text.strip(_RANKS):
        reason = say(
            "“{entry}” is not a list of ranks. Use 2 to 9, T, J, Q, K and A, like AQ or A,K,Q:0.5.",
            entry=hands[:40],
        )
        raise InputError(reason)
    return [_RANKS.index(letter) for letter in set(text)]


def _combinations(hands: str, notes: Notes) -> Flags | int:
    if share := pattern(r"(?:([0-9.]+)%?-)?([0-9.]+)%").fullmatch(hands):
        return _best(share[2], hands) ^ _best(share[1] or "0", hands)
    text = hands.lower().replace("10", "t")
    if text in ("any", "random", "atc", "xx", "none"):
        return np.full(len(CLASS_OF), text != "none")
    if re.fullmatch("([2-9tjqka][cdhs]){2}", text):
        first, second = (4 * _RANKS.index(text[at]) + SUITS.index(text[at + 1]) for at in (0, 2))
        if first == second:
            raise InputError(say("“{entry}” holds the same card twice.", entry=hands))
        return combination_of(first, second)
    # Capitals are ranks, and X is none.
    shapes = [] if "X" in hands else _shapes(text)
    if not shapes:
        reason = say(
            "“{entry}” is not a hand. Write hands like TT+, 99-66, A9s-A6s, Axs, KQo, AsAh or "
            "76s:0.5.",
            entry=hands[:40],
        )
        raise InputError(reason)
    if text[-1] == "+" and "x" not in text and shapes[0][1] + 1 == shapes[0][0] < RANKS.index("A"):
        notes.append(say("A + raises only the kicker, so {entry} adds no hands.", entry=hands))
    chosen = np.zeros(len(CLASSES), dtype=bool)
    for high, low, kinds in shapes:
        for kind in kinds or "so":
            chosen[class_of(high, low, kind == "s")] = True
    return chosen[CLASS_OF]


def _best(percent: str, entry: str) -> Flags:
    """The whole classes that come nearest to this share, by all-in equity against a random hand."""
    from pyapp.cards.preflop import matchups

    if not pattern(r"[0-9]*\.?[0-9]+").fullmatch(percent[:30]) or float(percent[:30]) > 100:
        reason = say("“{entry}” is not a share of hands. Use 0% to 100%.", entry=quoted(entry))
        raise InputError(reason)
    table = matchups()
    order = np.argsort(-(table.equity * table.deals).sum(1) / table.deals.sum(1))
    middles = np.empty(len(CLASSES))
    middles[order] = CLASS_SIZES[order].cumsum() - CLASS_SIZES[order] / 2
    return middles[CLASS_OF] < float(percent[:30]) / 100 * len(CLASS_OF)


def _shapes(text: str) -> list[Shape]:
    """The hands of one entry, or none if it cannot be read."""
    if any_kicker := pattern(r"([3-9tjqka])x([so]?)(\+?)").fullmatch(text):
        lowest = _RANKS.index(any_kicker[1])
        highs = range(lowest, len(RANKS) if any_kicker[3] else lowest + 1)
        return [(high, low, any_kicker[2]) for high in highs for low in range(high)]
    start, dash, end = text.partition("-")
    if dash and len(start) == 2 and len(end) == 3:
        start += end[2]  # `KQ-76s`
    first = _shape(start if dash else start.removesuffix("+"))
    if first is None:
        return []
    high, low, kind = first
    if dash:
        last = _shape(end)
    elif text.endswith("+"):
        last = (12, 12, kind) if high == low else (high, high - 1, kind)
    else:
        last = first
    return _between(*sorted([first, last])) if last and last[2] == kind else []


def _shape(text: str) -> Shape | None:
    if not re.fullmatch("[2-9tjqka]{2}[so]?", text) or (text[0] == text[1] and text[2:]):
        return None
    low, high = sorted(map(_RANKS.index, text[:2]))
    return high, low, text[2:]


def _between(bottom: Shape, top: Shape) -> list[Shape]:
    """Either the kicker climbs, or both cards do."""
    high, low, kind = bottom
    climbs = range(top[1] - low + 1)
    if top[0] - high == top[1] - low:
        return [(high + climb, low + climb, kind) for climb in climbs]
    return [(high, low + climb, kind) for climb in climbs] if top[0] == high > top[1] else []


def _spans(weights: list[float]) -> Iterator[str]:
    downwards = range(len(RANKS) - 1, -1, -1)
    lines = [[class_of(rank, rank, False) for rank in downwards]] + [
        [class_of(high, low, suited) for low in downwards if low < high]
        for suited in (True, False)
        for high in downwards
    ]
    for line in lines:
        for weight, group in groupby(line, weights.__getitem__):
            top, *rest = group
            if weight and not rest:
                yield _entry(CLASSES[top], weight)
            elif weight:
                first, last = CLASSES[top], CLASSES[rest[-1]]
                yield _entry(f"{last}+" if top == line[0] else f"{first}-{last}", weight)


def _entry(hands: str, weight: float) -> str:
    return hands if weight == 1 else f"{hands}:{float(weight)!r}"
