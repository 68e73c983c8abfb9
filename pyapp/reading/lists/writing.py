"""Values back to field text that the readers read exactly, and without a note."""

from collections.abc import Iterable, Sequence
from itertools import groupby, zip_longest

from pyapp.reading.lists.places import PLACE
from pyapp.reading.lists.rows import SAMPLE
from pyapp.reading.lists.values import seems_reversed
from pyapp.reading.lists.vocabulary import is_label, role_of
from pyapp.reading.numbers.currency import Currency
from pyapp.reading.text import narrow, pattern
from pyapp.words.cells import ASIDES
from pyapp.words.cells import number_text as number_text

SHORTEST_REPEAT = 3
LONGEST_NAME = 150


def stacks_text(stacks: Iterable[float], names: Sequence[str] = ()) -> str:
    """A line for each player. A name that could be taken for anything else is quoted.

    >>> print(stacks_text([1500, 800], ["Alice", "Total"]))
    Alice: 1500
    "Total": 800
    """
    if not any(names):
        return prizes_text(stacks)
    lines = []
    for index, (name, stack) in enumerate(zip(names, stacks, strict=True)):
        name = " ".join(name.split())[:LONGEST_NAME].strip()
        # Titles and ranks are looked for only near the ends of a list.
        exposed = index < SAMPLE or index >= len(names) - SAMPLE
        if name and (not _is_simple(name) or (exposed and _misleads(name, alone=len(names) == 1))):
            name = '"' + name.replace('"', '""') + '"'
        lines.append(f"{name}: {number_text(stack)}" if name else number_text(stack))
    return "\n".join(lines)


def prizes_text(
    prizes: Iterable[float],
    percent: bool = False,
    tickets: Iterable[int] = (),
    currency: Currency | None = None,
) -> str:
    """A line for each prize, or for each run of equal prizes.

    >>> prizes_text([50, 20, 10, 10, 10]).splitlines()
    ['50', '20', '10 x 3']
    """
    lines = []
    for (prize, won), run in groupby(zip_longest(prizes, tickets, fillvalue=0)):
        text, length = number_text(prize) + "%" * percent, len([*run])
        is_doubtful = seems_reversed(text, length) and length >= SHORTEST_REPEAT
        text += ".0" * is_doubtful
        if currency and not percent:
            text = currency.around(text)
        if won:
            text = ("Ticket" if won == 1 else f"{won} Tickets") + f" + {text}" * bool(prize)
        if length < SHORTEST_REPEAT:
            lines += [text] * length
        else:
            lines.append(f"{text} x {length}")
    return "\n".join(lines)


def _is_simple(name: str) -> bool:
    return bool(pattern(r"[^\W\d][\w.&' -]*").fullmatch(name)) and name.lower() not in ASIDES


def _misleads(name: str, alone: bool) -> bool:
    known = pattern(PLACE).match(narrow(name)) or role_of(name)
    return bool(known) or is_label(name) or (alone and " " in name)
