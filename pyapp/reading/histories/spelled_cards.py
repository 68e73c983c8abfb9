"""Cards as sites spell them: `Th`, `10H`, `10♥`, `H10`, or in French, where `Dp` is `Qs`."""

from collections.abc import Iterable, Mapping

from pyapp.cards.deck import RANKS, SUIT_SYMBOLS, SUITS, Card, card_of
from pyapp.reading.text import pattern

_RANKS = {rank: index for index, rank in enumerate(RANKS)} | {"10": RANKS.index("T")}
_FRENCH_RANKS = _RANKS | {"V": _RANKS["J"], "D": _RANKS["Q"], "R": _RANKS["K"]}
_FRENCH_SUITS = ("t tr trèfle", "k ca carreau", "c co coeur cœur", "p pi pique")

_USUAL = {
    spelling: card_of(index, suit)
    for rank, index in _RANKS.items()
    for suit, letter in enumerate(SUITS)
    for spelling in (
        rank + letter,
        rank + letter.upper(),
        rank + SUIT_SYMBOLS[suit],
        letter.upper() + rank,
        letter + rank,
    )
}
_FRENCH = {
    rank + word: card_of(index, suit)
    for rank, index in _FRENCH_RANKS.items()
    for suit, words in enumerate(_FRENCH_SUITS)
    for word in words.split()
}

SPELLINGS = _USUAL.keys() | _FRENCH.keys()


def cards_in(text: str) -> list[str]:
    """The words that spell cards: those in brackets if there are any, up to a remark."""
    text = text.partition("(")[0]
    words = pattern(r"[^\s,.\[\]\ufe0f]+").findall(text[text.find("[") + 1 :])
    return [word for word in words if word in SPELLINGS]


def deck_for(spelled: Iterable[str]) -> Mapping[str, Card]:
    """The spelling of one hand's cards. Only the others show whether `c` is clubs or cœur."""
    is_french = any(word in _FRENCH and word not in _USUAL for word in spelled)
    return _USUAL | _FRENCH if is_french else _USUAL
