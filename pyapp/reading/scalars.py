"""Readers for fields that take one number. Each factory's result is a `Field.read`."""

import operator
from dataclasses import dataclass
from typing import TypeVar

from pyapp.core.errors import InputError
from pyapp.core.fields import Notes, Reader
from pyapp.reading.numbers.amounts import read_amount
from pyapp.reading.numbers.spelling import LONGEST, form_of
from pyapp.reading.text import narrow, quoted, tidy
from pyapp.words import Message, say
from pyapp.words.cells import number_text
from pyapp.words.keywords import fold

T = TypeVar("T")

AUTO = "auto"


@dataclass(frozen=True)
class Portion:
    """An amount, or a share of some whole."""

    value: float
    """A fraction if `is_share`: 15% is 0.15."""
    is_share: bool

    def of(self, whole: float) -> float:
        return self.value * whole if self.is_share else self.value


@dataclass(frozen=True)
class Bounds:
    above: float | None = None
    at_least: float | None = None
    at_most: float | None = None
    below: float | None = None

    def check(self, text: str, value: float, percent: bool = False) -> None:
        bounds = (self.above, self.at_least, self.at_most, self.below)
        tests = (operator.gt, operator.ge, operator.le, operator.lt)
        if all(
            bound is None or test(value, bound) for bound, test in zip(bounds, tests, strict=True)
        ):
            return
        above, at_least, at_most, below = (_shown(bound, percent) for bound in bounds)
        wordings = (
            say("above {bound}", bound=above),
            say("at least {bound}", bound=at_least),
            say("at most {bound}", bound=at_most),
            say("below {bound}", bound=below),
        )
        rules = [rule for rule, bound in zip(wordings, bounds, strict=True) if bound is not None]
        rule = (
            rules[0] if len(rules) == 1 else say("{low} and {high}", low=rules[0], high=rules[-1])
        )
        raise InputError(
            say(
                "“{text}” is out of range. Use a number that is {rule}.",
                text=quoted(text),
                rule=rule,
            )
        )


def number(
    *,
    above: float | None = None,
    at_least: float | None = 0,
    at_most: float | None = None,
    below: float | None = None,
) -> Reader[float]:
    """
    >>> number(above=0)("$1,250.50", [])
    1250.5
    """
    bounds = Bounds(above, at_least if above is None else None, at_most, below)

    def read(text: str, notes: Notes) -> float:
        value, percent = _signed(text, notes)
        if percent:
            raise _no_percentage(text)
        bounds.check(text, value)
        return value

    return read


def count(*, at_least: int = 0, at_most: int | None = None) -> Reader[int]:
    """A whole number. Three digits after a mark group, since it can have no decimals."""
    bounds = Bounds(at_least=at_least, at_most=at_most)

    def read(text: str, notes: Notes) -> int:
        value, percent = _signed(text, notes, whole=True)
        if percent:
            raise _no_percentage(text)
        bounds.check(text, value)
        return _whole(text, value)

    return read


def percentage(
    *,
    above: float | None = None,
    at_least: float | None = 0,
    at_most: float | None = None,
    below: float | None = None,
) -> Reader[float]:
    """A fraction, as are the bounds. The `%` may be left out.

    >>> percentage(below=1)("10%", []), percentage(below=1)("10", [])
    (0.1, 0.1)
    """
    bounds = Bounds(above, at_least if above is None else None, at_most, below)

    def read(text: str, notes: Notes) -> float:
        form = form_of(_plain(text))
        # No percentage has thousands, and the sign says so.
        signed = form and form.doubt and not form.unit
        value, percent = _signed(_plain(text) + "%" if signed else text, notes)
        if form and form.unit and not percent:
            raise InputError(
                say("“{text}” is an amount. Use a percentage, such as 10%.", text=quoted(text))
            )
        if not percent and 0 < value < 1:
            notes.append(say("“{text}” was read as {text}%.", text=quoted(text)))
        bounds.check(text, _fraction(value), percent=True)
        return _fraction(value)

    return read


def amount_or_percentage(*, whole: bool = False, most_share: float | None = 1) -> Reader[Portion]:
    """Above 0 either way. With `whole`, the amount is a count.

    >>> amount_or_percentage()("15%", []).of(200)
    30.0
    """

    def read(text: str, notes: Notes) -> Portion:
        value, percent = _signed(text, notes, whole)
        if percent:
            Bounds(above=0, at_most=most_share).check(text, _fraction(value), percent=True)
            return Portion(_fraction(value), is_share=True)
        Bounds(above=0).check(text, value)
        return Portion(_whole(text, value) if whole else value, is_share=False)

    return read


def _plain(text: str) -> str:
    return narrow(tidy(text).strip()[: 2 * LONGEST]).replace("、", ",")


def _signed(text: str, notes: Notes, whole: bool = False) -> tuple[float, bool]:
    """A negative number passes here, so that its refusal can state the bounds."""
    plain = _plain(text)
    if plain[-1:] in (".", ",") and plain[-2:-1].isdigit():
        plain = plain[:-1]  # On the way to `1.5`, an error would only flicker.
    if whole:
        plain = plain.removesuffix("人").removesuffix("名").removesuffix("回")
    form = form_of(plain)
    sign = -1 if form and form.negative else 1
    if form and whole and form.doubt == "." and not form.scaled:
        notes.append(say("“{text}” was read as thousands.", text=quoted(text)))
    grouping = whole and form is not None and not form.scaled
    unsigned = plain.replace("-", "", 1) if sign < 0 else plain
    value, percent = read_amount(unsigned, notes, grouping=grouping)
    return sign * value or 0.0, percent


def _fraction(percent: float) -> float:
    """Moves the decimal point, since 1.1 / 100 is not 0.011."""
    digits, _, exponent = repr(percent).partition("e")
    return float(f"{digits}e{int(exponent or 0) - 2}")


def _whole(text: str, value: float) -> int:
    if not value.is_integer():
        raise InputError(say("“{text}” is not a whole number.", text=quoted(text)))
    return int(value)


def _no_percentage(text: str) -> InputError:
    return InputError(say("“{text}” is a percentage. Use a plain number here.", text=quoted(text)))


def _shown(bound: float | None, percent: bool) -> Message | str:
    if bound is None:
        return ""
    if percent:
        return number_text(round(100 * bound, 12)) + "%"
    return f"{int(bound):,}" if bound == int(bound) else number_text(bound)


def or_auto(read: Reader[T]) -> Reader[T | None]:
    """None for `auto`."""

    def either(text: str, notes: Notes) -> T | None:
        return None if fold(text[:40]) in (AUTO, "automatic", "自動") else read(text, notes)

    return either
