"""The values of written numbers, read together so that one number's marks can settle another's."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from pyapp.core.errors import InputError
from pyapp.core.fields import Notes
from pyapp.core.notes import coded
from pyapp.reading.numbers.spelling import Form, form_of, form_of_shape, shapes_of
from pyapp.reading.text import narrow, quoted, refusal
from pyapp.steps import Steps, finish
from pyapp.words import Message, say

LARGEST = 1e15
"""Whole amounts up to here are exact, and no sum or square of them overflows."""
SMALLEST = 1e-15
CHUNK = 4000
MOST_BLINDS = 1000
"""Beside a stack in big blinds, a bare number this large is chips."""

Locate = Callable[[int], int | None]
"""The line of the entry with this index."""

_NOT_DIGITS = bytes(set(range(256)) - set(b"0123456789\n"))


@dataclass(frozen=True)
class Amounts:
    values: list[float]
    percent: bool = False


def read_amount(text: str, notes: Notes, *, grouping: bool = False) -> tuple[float, bool]:
    """One number, and whether it is a percentage.

    >>> read_amount("3万5000円", [])
    (35000.0, False)
    """
    amounts = finish(read_amounts([text.strip()], notes, grouping=grouping))
    return amounts.values[0], amounts.percent


def read_amounts(
    texts: Sequence[str],
    notes: Notes,
    locate: Locate = lambda _: None,
    *,
    grouping: bool = False,
    context: Iterable[str] = (),
) -> Steps[Amounts]:
    """With `grouping`, three digits after a mark always group. `context` holds the other cells of
    the same table, whose marks decide where those of `texts` cannot."""
    if _are_whole(texts):
        return Amounts((yield from _whole_values(texts)))
    shapes: list[bytes] = []
    digits: list[bytes] = []
    forms: dict[bytes, Form] = {}
    for start in range(0, len(texts), CHUNK):
        chunk = texts[start : start + CHUNK]
        joined = narrow("\n".join(chunk))
        if joined.count("\n") >= len(chunk):
            joined = narrow("\n".join(text.replace("\n", "\ufffd") for text in chunk))
        chunk_shapes = shapes_of([joined])
        for shape in dict.fromkeys(chunk_shapes):
            if shape not in forms:
                form = form_of_shape(shape)
                if form is None or form.negative:
                    index = start + chunk_shapes.index(shape)
                    raise not_a_number(texts[index], locate(index))
                forms[shape] = form
        shapes += chunk_shapes
        digits += joined.encode(errors="replace").translate(None, _NOT_DIGITS).split(b"\n")
        yield 0.5 * start / len(texts)
    numbers = _Numbers(texts, shapes, digits, forms, locate)
    exponents = numbers.exponents(notes, grouping, context)
    values: list[float] = []
    for start in range(0, len(texts), CHUNK):
        values += numbers.values(start, exponents)
        yield 0.5 + 0.5 * start / len(texts)
    return Amounts(values, numbers.check_units(values, notes))


def _are_whole(texts: Sequence[str]) -> bool:
    joined = "".join(texts)
    return joined.isascii() and joined.isdigit() and all(texts) and max(map(len, texts)) <= 15


def _whole_values(texts: Sequence[str]) -> Steps[list[float]]:
    values: list[float] = []
    for start in range(0, len(texts), 4 * CHUNK):
        values += map(float, texts[start : start + 4 * CHUNK])
        yield start / len(texts)
    return values


def not_a_number(text: str, line: int | None = None) -> InputError:
    plain = narrow(text.strip()[:100])
    form = form_of(plain)
    if not plain:
        reason = say("A number is missing.")
    elif form and form.negative:
        reason = say("“{text}” is negative. Use 0 or more.", text=quoted(text))
    elif plain.lower().lstrip("+-") in ("inf", "infinity", "∞"):
        reason = say("“{text}” is infinite. Use an ordinary number.", text=quoted(text))
    else:
        reason = say(
            "“{text}” is not a number. Write it like 1500, 1,500.50 or 1.5k.", text=quoted(text)
        )
    return refusal(reason, line)


@dataclass(frozen=True)
class _Numbers:
    texts: Sequence[str]
    shapes: list[bytes]
    digits: list[bytes]
    forms: dict[bytes, Form]
    locate: Locate

    def exponents(self, notes: Notes, grouping: bool, context: Iterable[str]) -> dict[bytes, int]:
        """Each shape's power of ten, once the doubtful marks are settled."""
        exponents = {shape: form.exponent for shape, form in self.forms.items()}
        doubtful = {shape: form for shape, form in self.forms.items() if form.doubt}
        if grouping or not doubtful:
            return exponents
        proofs = {self._example(shape): form for shape, form in self.forms.items() if form.decimal}
        if not proofs:
            others = ((text, form_of(narrow(text.strip()))) for text in context)
            proofs = {text: form for text, form in others if form and form.decimal}
        marks = {form.decimal for form in proofs.values()}
        proof = next((text for text, form in proofs.items() if not form.scaled), None)
        # Neither money nor chips have three decimals, and nor does a number beside `1.2M`.
        whole = any(form.is_whole or form.scaled for form in self.forms.values())
        thousands = self._dots_group()
        guesses: dict[tuple[str, bool], Message] = {}
        for shape, form in doubtful.items():
            example = self._example(shape)
            if whole and not form.scaled:
                if form.doubt in marks:
                    guesses.setdefault((form.doubt, False), _guess(example, False))
                continue
            if len(marks) > 1:
                reason = say(
                    "“{text}” could be thousands or a decimal, since the other numbers use both "
                    "habits. Write them all in one way.",
                    text=quoted(example),
                )
                raise refusal(reason, self.locate(self.shapes.index(shape)))
            likely = form.doubt == "." and (form.scaled or not thousands)
            decimal = form.doubt in marks if marks else likely
            exponents[shape] -= 3 * decimal
            if not proof and (form.doubt == "." or decimal or form.loose):
                guesses.setdefault((form.doubt, decimal), _guess(example, decimal))
            elif proof and decimal and self._are_outnumbered():
                hint = say(
                    "“{text}” was read as a decimal, since “{other}” is one. "
                    "If that has lost a digit, put it back.",
                    text=quoted(example),
                    other=quoted(proof),
                )
                guesses.setdefault((form.doubt, decimal), hint)
        notes += (coded("mark", guess) for guess in guesses.values())
        return exponents

    def values(self, start: int, exponents: dict[bytes, int]) -> list[float]:
        pairs = zip(
            *(part[start : start + CHUNK] for part in (self.digits, self.shapes)), strict=True
        )
        if any(form.parts or form.scientific for form in self.forms.values()):
            values = [
                _value(digits, self.forms[shape], exponents[shape]) for digits, shape in pairs
            ]
        else:
            endings = {shape: b"e%d" % exponent for shape, exponent in exponents.items()}
            values = [float(digits + endings[shape]) for digits, shape in pairs]
        if max(values) > LARGEST or min(values) < SMALLEST:
            for index, value in enumerate(values, start):
                if value > LARGEST or 0 < value < SMALLEST:
                    raise refusal(out_of_range(self.texts[index], value), self.locate(index))
        return values

    def check_units(self, values: list[float], notes: Notes) -> bool:
        """Whether these are percentages. One `%` serves for bare numbers too: `50/30/20%`."""
        self._check_blinds(values)
        units = {form.unit: shape for shape, form in reversed(self.forms.items())}
        if "%" in units and len(units) > 1:
            other = next(shape for unit, shape in units.items() if unit != "%")
            if set(units) != {"%", ""} or sum(values) > 100.5:
                reason = say(
                    "“{percentage}” is a percentage and “{amount}” is not. Use one or the other.",
                    percentage=quoted(self._example(units["%"])),
                    amount=quoted(self._example(other)),
                )
                raise refusal(reason, self.locate(max(map(self.shapes.index, (other, units["%"])))))
            notes.append(
                say("Only some of the numbers have a % sign. All were read as percentages.")
            )
        elif len(named := [shape for unit, shape in units.items() if unit]) > 1:
            first, second = (quoted(self._example(shape)) for shape in named[:2])
            notes.append(
                say(
                    "“{first}” and “{second}” have different units. Nothing was converted.",
                    first=first,
                    second=second,
                )
            )
        elif "" in units and units.keys() & {"bb", "bbs"} and max(values) >= MOST_BLINDS / 10:
            hint = say(
                "“{text}” was read as big blinds too.", text=quoted(self._example(units[""]))
            )
            notes.append(coded("blinds", hint))
        return "%" in units

    def _example(self, shape: bytes) -> str:
        return self.texts[self.shapes.index(shape)]

    def _dots_group(self) -> bool:
        """Likely beside a large whole number, or if all end in 0, as `15.000` does."""
        forms = self.forms
        if any(form.doubt == "," for form in forms.values()):
            return False
        whole = (
            shape
            for shape, form in forms.items()
            if not (form.doubt or form.exponent or form.scaled)
        )
        pairs = zip(self.digits[:CHUNK], self.shapes, strict=False)
        return any(shape.count(b"9") >= 3 for shape in whole) or all(
            digits.endswith(b"0") for digits, shape in pairs if forms[shape].doubt
        )

    def _are_outnumbered(self) -> bool:
        """Whether the sure decimals are so few that they may be slips."""
        forms = [self.forms[shape] for shape in self.shapes[:CHUNK]]
        return (
            0 < sum(bool(form.decimal) for form in forms) <= sum(bool(form.doubt) for form in forms)
        )

    def _check_blinds(self, values: list[float]) -> None:
        blinds = {shape for shape, form in self.forms.items() if form.is_blinds}
        for index, shape in enumerate(self.shapes if 0 < len(blinds) < len(self.forms) else ()):
            if shape not in blinds and (values[index] >= MOST_BLINDS or self.forms[shape].unit):
                odd = min(map(self.shapes.index, blinds))
                reason = say(
                    "“{blinds}” is in big blinds and “{chips}” is not. Use one or the other.",
                    blinds=quoted(self.texts[odd]),
                    chips=quoted(self.texts[index]),
                )
                raise refusal(reason, self.locate(odd))


def _value(digits: bytes, form: Form, exponent: int) -> float:
    if form.parts:
        total = 0
        for length, power in form.parts:
            total += int(digits[:length]) * 10**power
            digits = digits[length:]
        return float(total)
    if length := abs(form.scientific):
        exponent += int(digits[-length:]) * (form.scientific // length)
        digits = digits[:-length]
    value = float(b"%se%d" % (digits, exponent))
    return value if value or not int(digits) else SMALLEST / 2


def _guess(text: str, decimal: bool) -> Message:
    if decimal:
        return say(
            "The mark in “{text}” was read as a decimal point. For thousands, leave it out.",
            text=quoted(text),
        )
    return say(
        "The mark in “{text}” was read as grouping thousands. For a decimal, add a fourth digit.",
        text=quoted(text),
    )


def out_of_range(text: str, value: float) -> Message:
    if value > LARGEST:
        return say(
            "“{text}” is too large. The limit is {most:count}.", text=quoted(text), most=LARGEST
        )
    return say("“{text}” is too close to 0. Use 0 or a larger number.", text=quoted(text))
