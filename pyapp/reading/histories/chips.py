"""Amounts in a hand history, where three digits after a mark always group."""

from pyapp.core.errors import InputError
from pyapp.reading.numbers.amounts import LARGEST, not_a_number
from pyapp.reading.text import narrow, pattern, quoted
from pyapp.words import say

NUMBER = (
    r"(?:[0-9]{1,3}(?:[.,'\xa0 ][0-9]{3}(?![0-9])){1,5}|[0-9]{1,18})"
    r"(?:[.,][0-9]{1,2})?+(?:[kKM]\b)?"
)

_NO_MARKS = str.maketrans("", "", ".,'\xa0 ")
_POWERS = {"k": "e3", "K": "e3", "M": "e6"}


def chips_of(number: str) -> float:
    """The value of a match of `NUMBER`.

    >>> chips_of("184.250"), chips_of("1 500,5"), chips_of("1.5k")
    (184250.0, 1500.5, 1500.0)
    """
    if number.isdigit():
        return float(number)
    digits = number.rstrip("kKM")
    mark = max(digits.rfind(".", -3), digits.rfind(",", -3))
    whole, part = (digits, "") if mark < 0 else (digits[:mark], digits[mark + 1 :])
    return float(f"{whole.translate(_NO_MARKS)}.{part}{_POWERS.get(number[-1], '')}")


def stack_of(number: str) -> float:
    """Too large a stack is refused. In the play, such an amount only fails to add up."""
    if (chips := chips_of(number)) > LARGEST:
        raise InputError(say("“{text}” is too many chips.", text=quoted(number)))
    return chips


def chips_in(text: str) -> float:
    """An amount that stands alone, with any currency."""
    found = pattern(rf"[^0-9-]{{0,5}}+({NUMBER})[^0-9]{{0,5}}").fullmatch(narrow(text))
    if not found:
        raise not_a_number(text)
    return stack_of(found[1])
