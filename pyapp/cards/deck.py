"""The 52 cards. A card is `4 * rank + suit`, so a higher number is a higher card.

Ranks run from 0, the deuce, to 12, the ace. Suits run clubs, diamonds, hearts, spades.

>>> cards_named("As2c"), names_of([51, 0]), symbols_of([51, 0])
((51, 0), 'As2c', 'A♠ 2♣')
"""

from collections.abc import Iterable

import numpy as np

from pyapp.arrays import Indexes

Card = int
Cards = tuple[Card, ...]

RANKS = "23456789TJQKA"
SUITS = "cdhs"
SUIT_SYMBOLS = "♣♦♥♠"
NAMES = tuple(rank + suit for rank in RANKS for suit in SUITS)
SYMBOLS = tuple(rank + suit for rank in RANKS for suit in SUIT_SYMBOLS)


def card_of(rank: int, suit: int) -> Card:
    return 4 * rank + suit


def cards_named(names: str) -> Cards:
    """Cards from their exact names, run together. `reading.cards` reads what people type."""
    return tuple(NAMES.index(names[start : start + 2]) for start in range(0, len(names), 2))


def names_of(cards: Iterable[Card]) -> str:
    return "".join(NAMES[card] for card in cards)


def symbols_of(cards: Iterable[Card]) -> str:
    return " ".join(SYMBOLS[card] for card in cards)


def cards_left(seen: Iterable[Card]) -> Indexes:
    """The rest of the deck, lowest first."""
    return np.array(sorted(set(range(len(NAMES))).difference(seen)), dtype=np.intp)
