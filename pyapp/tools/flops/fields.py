"""Postflop's spot, and the flops to solve it on."""

from collections.abc import Iterator
from typing import Any

from pyapp.cards.deck import Cards, names_of
from pyapp.core.errors import InputError
from pyapp.core.fields import Field, Notes
from pyapp.reading.notation.cards import read_cards
from pyapp.reading.scalars import count
from pyapp.reading.text import narrow, pattern, quoted
from pyapp.tools.postflop.fields import SPOT_FIELDS
from pyapp.words import say
from pyapp.words.keywords import fold

ALL = 1755
CARD = r"(?i)(?:10|[2-9tjqka])[ \t]*[cdhs♣♦♥♠♧♢♡♤]\ufe0f?"


def _read_flops(text: str, notes: Notes) -> int | list[Cards]:
    text = narrow(text).strip()
    if fold(text) == "all":
        return ALL
    if not pattern(CARD).search(text) and text[:1] in "+-0123456789":
        return count(at_least=1, at_most=ALL)(text, notes)
    boards: dict[frozenset[int], Cards] = {}
    for seen, board in enumerate(_boards(text, notes)):
        if seen >= ALL:
            raise InputError(say("List at most {most:count} flops.", most=ALL))
        if boards.setdefault(frozenset(board), board) is not board:
            notes.append(say("{board} is listed twice, and counts once.", board=names_of(board)))
    return [*boards.values()]


def _boards(text: str, notes: Notes) -> Iterator[Cards]:
    """Commas may part the cards as well as the flops, so cards are taken three at a time."""
    cards: list[str] = []
    start = 0
    for found in pattern(CARD).finditer(text):
        _check_between(text[start : found.start()], cards)
        cards, start = [*cards, found[0]], found.end()
        if len(cards) == 3:
            # A fourth card that is joined on makes a turn, and no flop.
            if pattern(CARD).match(text, start):
                raise _no_flop("".join(cards) + text[start : start + 4])
            yield read_cards(" ".join(cards), notes)
            cards = []
    _check_between(text[start:] + "\n", cards)
    if not start:
        raise _no_flop(text)


def _check_between(gap: str, cards: list[str]) -> None:
    if pattern(r"\w").search(gap) or (cards and pattern(r"[\n;]").search(gap)):
        raise _no_flop(("".join(cards) + gap).strip(" ,;\r\n"))


def _no_flop(text: str) -> InputError:
    return InputError(
        say(
            "“{text}” is not a flop. Give three cards for each, such as Ks9h5d, AsKd2c.",
            text=quoted(text),
        )
    )


FLOPS = Field(
    "flops",
    say("Flops"),
    say("How many flops to stand for all 1,755, or all, or a list such as Ks9h5d, AsKd2c."),
    _read_flops,
    "25",
    "line",
)
FIELDS: tuple[Field[Any], ...] = (FLOPS, *SPOT_FIELDS)
