"""Omaha hands and patterns: `AhAdKhKs`, `AAxx`, `KKxx ds`, `AsKsxx`, separated by commas.

A rank means at least that many of it, and `x` is any card. `ds` has two suits of two or more cards,
`ss` has one, and `r` none.

>>> [shape.size for shape in read_omaha("A♠K♠xx, kkxx ds")], read_omaha("AA KK")
([4, 4], [])
"""

from collections import Counter
from collections.abc import Sequence
from math import comb
from typing import NamedTuple

import numpy as np

from pyapp.arrays import Flags
from pyapp.cards.deck import RANKS, SUITS, Cards, card_of, cards_left
from pyapp.cards.equity.matchup import Hands, one_mask, subsets
from pyapp.cards.strength import Masks
from pyapp.core.errors import InputError
from pyapp.reading.notation.cards import plain_cards, used_twice
from pyapp.reading.text import pattern, quoted
from pyapp.steps import Steps
from pyapp.words import say

MOST_PATTERNS = 100
HANDS_A_STEP = 150_000
SUITED = {"ds": 2, "ss": 1, "r": 0, "rb": 0, "rainbow": 0}
_CARD = r"(?:[2-9tjqka][cdhs]?|[x*])"
_PATTERN = (
    rf"({_CARD}{{4,5}}|(?:[2-9tjqka][cdhs] ){{3,4}}[2-9tjqka][cdhs]) ?\(?({'|'.join(SUITED)})?\)?"
)


class Pattern(NamedTuple):
    size: int
    cards: Cards
    ranks: tuple[int, ...]
    """Those of `cards` too."""
    suited: int | None
    """How many suits have two or more cards."""

    @property
    def is_any(self) -> bool:
        return not self.ranks and self.suited is None


def read_omaha(text: str) -> list[Pattern]:
    """Empty if the text is not Omaha at all."""
    entries = [
        " ".join(entry.strip("[] ").split())
        for entry in plain_cards(text).replace("、", ",").split(",")
    ]
    matches = {entry: pattern(_PATTERN).fullmatch(entry) for entry in entries if entry}
    if not any(matches.values()):
        return []
    if len(matches) > MOST_PATTERNS:
        raise InputError(say("Use at most {most:count} Omaha patterns.", most=MOST_PATTERNS))
    patterns = []
    for entry, match in matches.items():
        if match is None:
            reason = say(
                "“{text}” is not an Omaha hand. Write four or five cards, or a pattern such as "
                "AAxx, KKxx ds or AsKsxx.",
                text=quoted(entry),
            )
            raise InputError(reason)
        patterns.append(_pattern(pattern(_CARD).findall(match[1]), SUITED.get(match[2])))
    return patterns


def omaha_hands(patterns: Sequence[Pattern], seen: Cards) -> Steps[Hands]:
    """The hands that fit any of the patterns, which are of one size, and hold no card seen."""
    size = patterns[0].size
    if all(len(shape.cards) == size for shape in patterns):
        known = np.array(sorted({one_mask(shape.cards) for shape in patterns}), dtype=np.uint64)
        return Hands(known, np.ones(len(known))).without(one_mask(seen))
    deck = cards_left(seen).tolist()
    smaller, found, tested = subsets(deck, size - 1), [], 0
    for index, card in enumerate(deck):
        masks = smaller[: comb(index, size - 1)] | one_mask([card])
        fits = np.zeros(len(masks), dtype=bool)
        for shape in patterns:
            fits |= _fitting(masks, shape)
            if (tested := tested + len(masks)) > HANDS_A_STEP:
                tested = 0
                yield comb(index, size) / comb(len(deck), size)
        found.append(masks[fits])
    masks = np.concatenate(found)
    return Hands(masks, np.ones(len(masks)))


def _pattern(tokens: list[str], suited: int | None) -> Pattern:
    named = [token for token in tokens if token not in "x*"]
    ranks = [RANKS.index(token[0].upper()) for token in named]
    cards = [
        card_of(rank, SUITS.index(t[1])) for rank, t in zip(ranks, named, strict=True) if t[1:]
    ]
    for card in cards:
        if cards.count(card) > 1:
            raise used_twice(card)
    return Pattern(len(tokens), tuple(cards), tuple(ranks), suited)


def _fitting(masks: Masks, shape: Pattern) -> Flags:
    required = one_mask(shape.cards)
    fits: Flags = masks & required == required
    for rank, least in Counter(shape.ranks).items():
        fits &= np.bitwise_count(masks & np.uint64(0x0001000100010001 << rank)) >= least
    if shape.suited is not None:
        suits = np.bitwise_count(masks[fits].astype("<u8").view("<u2").reshape(-1, 4))
        fits[fits] = (suits >= 2).sum(axis=1) == shape.suited
    return fits
