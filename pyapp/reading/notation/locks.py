"""Locked decisions of a betting tree: `node:hands:action=chance,…`, separated by `;`.

>>> read_lock("Check / bet2.0 : AA:0.5,KK : call=25%")
Entry(line=('check', 'bet 2'), hands='AA:0.5,KK', chances={'call': 0.25})
"""

import math
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from pyapp.core.errors import InputError
from pyapp.reading.text import pattern, quoted
from pyapp.words import say

SLACK = 1e-6


@dataclass(frozen=True)
class Entry:
    line: tuple[str, ...]
    hands: str
    chances: Mapping[str, float]


def split_locks(text: str) -> list[str]:
    pieces = unicodedata.normalize("NFKC", text).replace("\n", ";").split(";")
    return [piece.strip() for piece in pieces if piece.strip()]


def read_lock(text: str) -> Entry:
    path, _, rest = text.partition(":")
    hands, _, choices = rest.rpartition(":")
    pairs = [choice.split("=") for choice in choices.split(",") if choice.strip()]
    if not hands.strip() or not pairs or any(len(pair) != 2 for pair in pairs):
        reason = say(
            "“{text}” is not a lock. Write the actions so far, the hands and what they do, "
            "like check/bet 2:K:call=0.25.",
            text=quoted(text),
        )
        raise InputError(reason)
    chances = {_action(action): _chance(chance) for action, chance in pairs}
    if len(chances) < len(pairs):
        raise InputError(say("“{text}” names an action twice. Keep one.", text=quoted(choices)))
    if sum(chances.values()) > 1 + SLACK:
        reason = say("The chances in “{text}” sum to more than 1. Lower one.", text=quoted(choices))
        raise InputError(reason)
    return Entry(read_line(path), hands.strip(), chances)


def read_line(text: str) -> tuple[str, ...]:
    """The actions and cards that lead to a node."""
    steps = unicodedata.normalize("NFKC", text).split("/")
    return tuple(_action(step) for step in steps if step.strip())


def write_lock(line: Sequence[str], hands: str, chances: Mapping[str, float]) -> str:
    choices = ",".join(f"{action}={chance:g}" for action, chance in chances.items())
    return f"{'/'.join(line)}:{hands}:{choices}"


def _action(text: str) -> str:
    """The name as the tree spells it."""
    name = " ".join(text.lower().split())
    if match := pattern(r"(bet|raise)(?: to)? ?(\d{1,20})(?:\.(\d{0,20}))?").fullmatch(name):
        verb, whole, decimals = match.groups("")
        return f"{verb} {whole}.{decimals.rstrip('0')}".rstrip(".")
    return name


def _chance(text: str) -> float:
    number = text.strip()
    top, slash, bottom = number.removesuffix("%").partition("/")
    try:
        chance = float(top) / (float(bottom) if slash else 1) / (100 if "%" in number else 1)
    except (ValueError, ZeroDivisionError):
        chance = math.nan
    if not 0 <= chance <= 1:
        reason = say(
            "“{text}” is not a chance. Use 0 to 1, such as 0.25, 25% or 1/4.", text=quoted(text)
        )
        raise InputError(reason)
    return abs(chance)
