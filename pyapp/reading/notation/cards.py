"""Cards as people type them: `AhAd`, `Ah Ad`, `ah,ad`, `A♥A♦`, `10h` or `[Ah Ad]`.

>>> from pyapp.cards.deck import names_of
>>> names_of(read_cards("[10♥ ａｄ]", []))
'ThAd'
"""

import re
import unicodedata
from collections.abc import Iterator

from pyapp.cards.deck import NAMES, RANKS, SUITS, Card, Cards, card_of
from pyapp.core.errors import InputError
from pyapp.core.fields import Notes
from pyapp.words import say

MOST_LETTERS = 1_000

SUIT_LETTERS = str.maketrans("♣♧♦♢◆♥♡❤♠♤", "ccdddhhhss", "\ufe0e\ufe0f")
"""Also drops the variation selector that follows an emoji suit."""
_SEPARATORS = r"\s,;、。./|()\[\]\-'\""
_TOKEN = rf"([2-9tjqka]) ?([cdhs])|[^{_SEPARATORS}]{{1,12}}"


def plain_cards(text: str) -> str:
    """Lower case, with letters for suit symbols and `t` for 10."""
    return unicodedata.normalize("NFKC", text).lower().translate(SUIT_LETTERS).replace("10", "t")


def read_cards(text: str, _notes: Notes) -> Cards:
    """Any number of different cards, in the order typed."""
    if len(text) > MOST_LETTERS:
        raise InputError(say("This is too long to be cards. Write them like AhKd."))
    cards: list[Card] = []
    for token in _tokens(text):
        if isinstance(token, str):
            reason = say(
                "“{text}” is not a card. Write a rank (2 to 9, T, J, Q, K or A) and then a suit "
                "(s, h, d or c), like AhKd.",
                text=token,
            )
            raise InputError(reason)
        if token in cards:
            raise used_twice(token)
        cards.append(token)
    return tuple(cards)


def cards_so_far(text: str) -> Cards:
    """The cards that can be made out in text that may be half typed."""
    tokens = _tokens(text[:MOST_LETTERS])
    return tuple(dict.fromkeys(token for token in tokens if not isinstance(token, str)))


def used_twice(card: Card, field: str = "") -> InputError:
    reason = say("{card} is used twice, but the deck has only one. Change one.", card=NAMES[card])
    return InputError(reason, field)


def _tokens(text: str) -> Iterator[Card | str]:
    """Each card, or the text that stands where one should."""
    for match in re.finditer(_TOKEN, plain_cards(text)):
        rank, suit = match.groups()
        yield card_of(RANKS.index(rank.upper()), SUITS.index(suit)) if rank else match[0]
