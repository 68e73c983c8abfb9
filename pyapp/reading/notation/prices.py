"""What players pay: a buy-in such as `100+10`, and rebuys and add-ons such as `22 x 50`."""

from dataclasses import dataclass

from pyapp.core.errors import InputError
from pyapp.core.fields import Notes
from pyapp.reading.scalars import count, number
from pyapp.reading.text import narrow, pattern, quoted, tidy
from pyapp.words import say

LONGEST = 500
"""In characters, which also bounds the work of the patterns."""
MOST_SOLD = 1_000_000_000

_NAMES = r"(?i)(?:re-?buys?|add[- ]?ons?|re-?entr(?:y|ies)|リバイ|アドオン|リエントリー)\s*:?"
_TIMES = r"(?i)[*@]|(?<![a-z])(?:x|at)(?![a-z])"
_COUNT = r"\d+(?:[,.]\d{3})*[人名回]?"
_PRICE_THEN_COUNT = rf"(?s)(.*?\d.*?)(?:[\s,;、+&]|and)+?({_COUNT})"
_MONEY = r"\d(?:[\d.+$€£¥万千]|,\d{3})*+"
_PRICE_FIRST = rf"(?:^|(?<=[,;、])) *([$€£¥]{_MONEY}|{_MONEY}円) *[xX*] *(\d+)(?![\d円+.]|,\d{{3}})"
"""A sign shows that the price stands before the count."""


@dataclass(frozen=True)
class Price:
    to_pool: float
    fee: float
    """Kept by the house."""
    bounty: float = 0


@dataclass(frozen=True)
class Sales:
    """Some entries, rebuys or add-ons at one price."""

    sold: int
    price: Price


def read_price(text: str, notes: Notes) -> Price:
    """
    >>> read_price("$100 + $20 + $10", [])
    Price(to_pool=100.0, fee=10.0, bounty=20.0)
    """
    plain = narrow(tidy(text[:LONGEST]))
    # An empty part is a `+` that has only just been typed, or a sign.
    parts = [part for part in pattern(r"(?<!\d[eE])\+").split(plain) if part.strip()] or [plain]
    if len(parts) > 3:
        reason = say(
            "“{text}” has more than three parts. Give what goes to the prize pool, any bounty, and"
            " the fee, such as 100+20+10.",
            text=quoted(text),
        )
        raise InputError(reason)
    to_pool, *rest = (number()(part, notes) for part in parts)
    return Price(to_pool, sum(rest[-1:]), sum(rest[:-1]))


def read_extras(text: str, notes: Notes) -> list[Sales]:
    """
    >>> [(s.sold, s.price.to_pool) for s in read_extras("22 rebuys x 1,000, 30 x 20+2", [])]
    [(22, 1000.0), (30, 20.0)]
    """
    unreadable = InputError(
        say(
            "“{text}” is not a list of rebuys and add-ons. Give how many were sold, then the price,"
            " such as 22 x 50, 30 x 20+2.",
            text=quoted(text),
        )
    )
    if len(text) > LONGEST:
        raise unreadable
    plain = pattern(_NAMES).sub(" ", narrow(tidy(text)))
    plain = pattern(_PRICE_FIRST).sub(r"\2 x \1", plain)
    first, *pieces = (piece.strip(" \t\n,;、") for piece in pattern(_TIMES).split(plain))
    if not (pieces and pieces[-1] and pattern(_COUNT).fullmatch(first)):
        raise unreadable
    cells = [first]
    for piece in pieces[:-1]:
        if not (found := _price_then_count(piece)):
            raise unreadable
        cells += found
    cells.append(pieces[-1])
    return [
        Sales(count(at_most=MOST_SOLD)(sold, notes), read_price(price, notes))
        for sold, price in zip(cells[::2], cells[1::2], strict=True)
    ]


def _price_then_count(text: str) -> tuple[str, str] | None:
    """What lies between two times signs. With no space in it, the last comma separates."""
    if pattern(r"\S+,\d+").fullmatch(text):
        price, _, sold = text.rpartition(",")
        return price, sold
    found = pattern(_PRICE_THEN_COUNT).fullmatch(text)
    return (found[1], found[2]) if found else None
