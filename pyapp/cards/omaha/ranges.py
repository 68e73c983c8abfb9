"""Omaha ranges. There are too many hands to list, so a range is the conditions that they meet."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from math import comb
from typing import NamedTuple

import numpy as np

from pyapp.arrays import Flags, Indexes
from pyapp.cards.deck import RANKS, Cards, cards_left
from pyapp.cards.equity.matchup import one_mask, subsets
from pyapp.cards.strength import Masks, mask_of, suits_of
from pyapp.steps import Steps, within

HANDS_A_STEP = 100_000
ACE, TEN = (1 << RANKS.index(rank) for rank in "AT")


class Pattern(NamedTuple):
    """These very cards, and at least these ranks."""

    cards: Cards
    ranks: tuple[int, ...]
    """Those of `cards` too."""

    def fits(self, hands: Masks, _size: int) -> Flags:
        required = one_mask(self.cards)
        fits: Flags = hands & required == required
        for rank, least in Counter(self.ranks).items():
            fits &= np.bitwise_count(hands & np.uint64(0x0001000100010001 << rank)) >= least
        return fits


class Span(NamedTuple):
    """Any of these."""

    patterns: tuple[Pattern, ...]

    def fits(self, hands: Masks, size: int) -> Flags:
        fits: Flags = np.logical_or.reduce([own.fits(hands, size) for own in self.patterns])
        return fits


class AllOf(NamedTuple):
    conditions: tuple["Condition", ...]

    def fits(self, hands: Masks, size: int) -> Flags:
        fits: Flags = np.logical_and.reduce([own.fits(hands, size) for own in self.conditions])
        return fits


class Best(NamedTuple):
    """The best `stop` of all hands, without the best `start`."""

    start: float
    stop: float

    def fits(self, hands: Masks, size: int) -> Flags:
        from pyapp.cards.omaha.ranking import ranking

        scores = (table := ranking(size)).scores(hands)
        return (scores >= table.cut(self.stop)) & (scores < table.cut(self.start))


class Trait(Enum):
    RAINBOW = auto()
    SINGLE_SUITED = auto()
    DOUBLE_SUITED = auto()
    SUITED = auto()
    SUITED_ACE = auto()
    UNPAIRED = auto()
    PAIRED = auto()
    DOUBLE_PAIRED = auto()
    TRIPS = auto()
    RUNDOWN = auto()
    ONE_GAP = auto()
    TWO_GAPS = auto()
    BROADWAY = auto()

    def fits(self, hands: Masks, size: int) -> Flags:
        suits = suits_of(hands).T
        if self in (Trait.RAINBOW, Trait.SINGLE_SUITED, Trait.DOUBLE_SUITED, Trait.SUITED):
            suited = sum(np.bitwise_count(suit) >= 2 for suit in suits)
            counts = Trait.RAINBOW, Trait.SINGLE_SUITED, Trait.DOUBLE_SUITED
            return np.asarray(suited == counts.index(self) if self in counts else suited > 0)
        once, twice, thrice = np.zeros((3, len(hands)), dtype=np.uint16)
        for suit in suits:
            thrice |= twice & suit
            twice |= once & suit
            once |= suit
        fits: Flags
        match self:
            case Trait.SUITED_ACE:
                fits = np.logical_or.reduce(suits > ACE)
            case Trait.UNPAIRED:
                fits = twice == 0
            case Trait.PAIRED:
                fits = twice > 0
            case Trait.DOUBLE_PAIRED:
                fits = np.bitwise_count(twice) == 2
            case Trait.TRIPS:
                fits = thrice > 0
            case Trait.BROADWAY:
                fits = once % TEN == 0
            case _:
                gaps = (Trait.RUNDOWN, Trait.ONE_GAP, Trait.TWO_GAPS).index(self)
                fits = (twice == 0) & (_spans().take(once) == size + gaps)
        return fits


def _spans() -> np.ndarray:
    """By set of ranks: how many lie from its lowest to its highest. An ace may be low."""
    high = np.arange(1 << 13)
    low = high % ACE << 1 | high // ACE
    spans: np.ndarray = np.minimum(
        *(np.frexp(ranks)[1] - np.frexp(ranks & -ranks)[1] + 1 for ranks in (high, low))
    )
    return spans


Condition = Pattern | Span | AllOf | Best | Trait


class Entry(NamedTuple):
    """The hands that meet all of the first conditions, and none of the second."""

    wanted: tuple[Condition, ...]
    unwanted: tuple[Condition, ...]


@dataclass(frozen=True)
class OmahaRange:
    known: tuple[Cards, ...]
    """Hands that are named card by card."""
    entries: tuple[Entry, ...]
    excluded: tuple[Condition, ...] = ()
    """From the whole range."""
    sizes: frozenset[int] = frozenset()
    """How many cards its text gives a hand, if it says."""

    @property
    def is_any(self) -> bool:
        return Entry((), ()) in self.entries and not self.excluded

    @property
    def only_hand(self) -> Cards:
        """Its cards, if it is one hand that is named card by card."""
        return self.known[0] if len(self.known) == 1 and not self.entries else ()

    @property
    def names_suits(self) -> bool:
        conditions = [own for entry in self.entries for part in entry for own in part]
        patterns = (own for own in (*conditions, *self.excluded) if isinstance(own, Pattern))
        return bool(self.known) or any(own.cards for own in patterns)

    def hands(self, size: int, seen: Cards = ()) -> Steps[Masks]:
        """Those that hold no card seen."""
        known = np.zeros(0, dtype=np.uint64)
        if self.known:
            known = np.array(sorted({*mask_of(self.known).tolist()}), dtype=np.uint64)
        if not self.entries:
            return (yield from self.among(known[known & one_mask(seen) == 0], size))
        found, done, total = [], 0, comb(52 - len(seen), size)
        for hands in _every_hand(size, seen):
            found.append((yield from within(done / total, done / total, self.among(hands, size))))
            yield (done := done + len(hands)) / total
        return np.concatenate(found)

    def among(self, hands: Masks, size: int) -> Steps[Masks]:
        """Those of these hands that are in the range."""
        is_in = np.zeros(len(hands), dtype=bool)
        if self.known:
            known = np.sort(mask_of(self.known))
            is_in = known.take(known.searchsorted(hands), mode="clip") == hands
        for wanted, unwanted in self.entries:
            is_in[(yield from _meeting(hands, size, wanted, unwanted))] = True
        hands = hands[is_in]
        return hands[(yield from _meeting(hands, size, (), self.excluded))]


def _meeting(
    hands: Masks, size: int, wanted: tuple[Condition, ...], unwanted: tuple[Condition, ...]
) -> Steps[Indexes]:
    places = np.arange(len(hands))
    for is_wanted, conditions in ((True, wanted), (False, unwanted)):
        for condition in conditions:
            places = places[condition.fits(hands.take(places), size) == is_wanted]
            yield 0.0
    return places


def _every_hand(size: int, seen: Cards) -> Iterator[Masks]:
    deck = cards_left(seen).tolist()
    smaller = subsets(deck, size - 1)
    for index, card in enumerate(deck):
        lower = smaller[: comb(index, size - 1)]
        for start in range(0, len(lower), HANDS_A_STEP):
            yield lower[start : start + HANDS_A_STEP] | one_mask([card])
