"""The readers of stack and prize lists, in any of the forms that people have them."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from pyapp.arrays import Floats
from pyapp.core.errors import InputError
from pyapp.core.fields import Notes, Reader
from pyapp.core.limits import PLAYERS
from pyapp.reading.amounts import read_amounts
from pyapp.reading.hands import Hand
from pyapp.reading.scalars import Bounds
from pyapp.reading.text import pattern
from pyapp.steps import Steps, finish
from pyapp.words import Message, say

Source = Literal["list", "table", "hand", "summary", "structure"]


@dataclass(frozen=True, eq=False)
class StackList:
    names: list[str]
    """One for each stack, empty where none was given."""
    values: Floats
    summary: Message
    source: Source = "list"
    hand: Hand | None = None


@dataclass(frozen=True, eq=False)
class PrizeList:
    values: Floats
    """From first place down, never rising. `50%` is 50."""
    percent: bool
    summary: Message
    source: Source = "list"
    total_chips: float | None = None


def read_stacks(text: str, notes: Notes) -> Steps[StackList]:
    """One or more stacks, none negative. How many are needed is for the tool to say."""
    names, values, _ = yield from _entries(text, notes)
    return StackList(names, values, say("{n:count} {n:player|players}", n=len(values)))


def read_prizes(text: str, notes: Notes) -> Steps[PrizeList]:
    _, values, percent = yield from _entries(text, notes)
    if (np.diff(values) > 0).any():
        raise InputError(say("Prizes cannot rise."))
    return PrizeList(values, percent, say("{n:count} {n:prize|prizes}", n=len(values)))


def numbers(*, above: float | None = None) -> Reader[list[float]]:
    """A reader of a few plain numbers, such as a bet size for each round."""

    def read(text: str, notes: Notes) -> list[float]:
        values: list[float] = finish(_entries(text, notes))[1].tolist()
        Bounds(above=above).check(text, min(values))
        return values

    return read


def _entries(text: str, notes: Notes) -> Steps[tuple[list[str], Floats, bool]]:
    text = text.strip()
    joint = r"\n+" if "\n" in text else r",? +(?!x)(?<!x )|[;/]" if " " in text else "[,;/]"
    names, texts = [], []
    for piece in pattern(joint).split(text):
        piece, _, times = piece.partition(" x ")
        name, _, amount = piece.rpartition(" ")
        names += [name.strip(':"')] * min(int(times or 1), PLAYERS)
        texts += [amount] * min(int(times or 1), PLAYERS)
    amounts = yield from read_amounts(texts, notes)
    return names, np.array(amounts.values), amounts.percent
