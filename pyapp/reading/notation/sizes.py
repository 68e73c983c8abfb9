"""Bet and raise sizes: `33%, 75%`, `150`, `3x`, `allin` or `none`.

>>> read_raises("3x, 100 %, All-in", [])
[(3.0, 'times'), (1.0, 'pot'), (inf, 'chips')]
"""

import math
import unicodedata
from typing import Literal

from pyapp.core.errors import InputError
from pyapp.core.fields import Notes
from pyapp.core.limits import DECISION_NODES
from pyapp.reading.numbers.amounts import read_amount
from pyapp.reading.text import pattern, quoted
from pyapp.words import Message, say

Sizes = list[tuple[float, Literal["chips", "pot", "times"]]]

ALL_IN = ("allin", "ai", "jam", "shove", "オールイン")
NONE = ("none", "なし")


def read_bets(text: str, notes: Notes) -> Sizes:
    advice = say("Use a share of the pot such as 75%, a number of chips, allin or none.")
    return _read(text, notes, advice, multiples=False)


def read_raises(text: str, notes: Notes) -> Sizes:
    advice = say("Use 3x, a share of the pot such as 100%, a total in chips, allin or none.")
    return _read(text, notes, advice, multiples=True)


def _read(text: str, notes: Notes, advice: Message, multiples: bool) -> Sizes:
    words = _words(text, notes)
    if len(words) == 1 and words[0] in NONE:
        return []
    if len(words) > DECISION_NODES:
        raise InputError(say("The limit is {most:count} sizes. Use fewer.", most=DECISION_NODES))
    sizes: Sizes = []
    for word in words or [text]:
        is_multiple = multiples and word.endswith("x")
        try:
            number = word.removesuffix("x") if is_multiple else word
            value, percent = (math.inf, False) if word in ALL_IN else read_amount(number, notes)
        except InputError:
            value, percent = 0, False
        if not value or (is_multiple and percent):
            reason = say("“{text}” is not a size. {advice}", text=quoted(word), advice=advice)
            raise InputError(reason)
        sizes.append(
            (value / 100, "pot") if percent else (value, "times" if is_multiple else "chips")
        )
    return sizes


def _words(text: str, notes: Notes) -> list[str]:
    plain = " ".join(unicodedata.normalize("NFKC", text).lower().split())
    for spelling, word in (("all in", "allin"), ("all-in", "allin"), ("×", "x"), ("倍", "x")):
        plain = plain.replace(spelling, word)
    for mark in ";/、":
        plain = plain.replace(mark, " ")
    words = []
    for run in dict.fromkeys(plain.replace(" %", "%").replace(" x", "x").split()):
        pieces = run.strip(",").split(",")
        if len(pieces) > 1 and pattern(r"\D?\d{1,3}(,\d{3}){1,4},?").fullmatch(run):
            if any(piece[0] == "0" for piece in pieces[1:]):
                pieces = [run.strip(",")]
            else:
                notes.append(
                    say(
                        "“{text}” was read as separate sizes. For one size, leave out the comma.",
                        text=run,
                    )
                )
        words += pieces
    return [word for word in dict.fromkeys(words) if word]
