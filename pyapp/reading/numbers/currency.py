"""The currency that an amount was typed in. It is shown again, and never converted."""

from dataclasses import dataclass

from pyapp.reading.numbers.spelling import CURRENCY, CURRENCY_WORDS
from pyapp.reading.text import narrow, pattern
from pyapp.words.styles import write_number

_WHOLE = ("円", "¥", "jp¥", "jpy", "yen", "₩", "원", "krw", "₫", "vnd")


@dataclass(frozen=True)
class Currency:
    sign: str
    before: bool

    @property
    def has_cents(self) -> bool:
        return self.sign.lower().removesuffix("分").removesuffix("相当") not in _WHOLE

    def around(self, number: str) -> str:
        """Letters stand a space away from the number, and so does a sign after it."""
        if self.before:
            return self.sign + " " * self.sign[-1].isalpha() + number
        return number + " " * (self.sign < "\u3000") + self.sign


def in_currency(amount: float, currency: Currency | None, decimals: int | None = None) -> str:
    """With the sign that was typed, and by default with cents only if it has any."""
    written = write_number(amount, "amount", "en", decimals)
    return currency.around(written) if currency else written


def currency_of(text: str) -> Currency | None:
    """The first currency that stands beside a number.

    >>> [currency_of(text).around("5") for text in ("$100+10", "3万円", "100 EUR", "CHF 20")]
    ['$5', '5円', '5 EUR', 'CHF 5']
    """
    found = pattern(
        rf"(?<![A-Za-z])({CURRENCY})[ \xa0]?[0-9.]"
        r"|[0-9](?:[ \xa0]?(?:(?i:million|mil|mio)\.?|[kKmM百千万億]+))??(?:[.,]--?)?[ \xa0]{0,9}"
        rf"({CURRENCY_WORDS}|{CURRENCY})(?![A-Za-z])"
    ).search(narrow(text[:2000]))
    return found and Currency((found[1] or found[2]).replace("\\", "¥"), bool(found[1]))
