"""The form of a written number: what its signs, marks and suffixes say, whatever its digits.

A *shape* is a number's text with every digit replaced by 9, but for a lone 0 before a mark:
`$1,250.50` has the shape `$9,999.99`. A long list has only a few shapes, so each is examined once.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from pyapp.core.fields import Notes
from pyapp.core.notes import coded
from pyapp.reading.text import pattern, quoted
from pyapp.words import say

LONGEST = 64
"""No number is written in more characters. This also bounds the work of every pattern here."""

SIGNS = "$€£¥₩₹₽₺₴₪₫₱฿₮"
CURRENCY = (
    rf"(?:(?:US|CA|AU|NZ|HK|NT|MX|[ACRST])?\$|(?:JP|CN)?¥|[{SIGNS}]|\\"
    r"|(?:(?i:usdt?|eur|gbp|jpy|chf)|kr\.?)(?![0-9])|USD|EUR|GBP|JPY|CHF"
    r"|CAD|AUD|NZD|CNY|RMB|HKD|TWD|KRW|SGD|INR|PHP|THB|VND|MYR"
    r"|BRL|MXN|ARS|SEK|NOK|DKK|PLN|CZK|HUF|RON|RUB|UAH|ZAR|ILS|BTC)"
)
CURRENCY_WORDS = r"(?:円|ドル)(?:分|相当)?|元|원|ユーロ|zł|Kč|руб\.?|(?i:euros?|dollars?|yen)"
UNIT = (
    rf"(?:{CURRENCY}|{CURRENCY_WORDS}|%|チップ|点|枚|マイル|コイン|ポイント|(?i:bbs?|chips?|pts?))"
)
POWERS = {"": 0, "k": 3, "m": 6, "mil": 6, "million": 6, "mio": 6, "千": 3, "万": 4, "億": 8}

_SPACE = r"[ \xa0]{0,9}"
_WRITTEN = (
    rf"(?P<minus>-)?\+?(?:(?![0-9])(?P<before>{CURRENCY}){_SPACE}(?P<late_minus>-)?)?"
    r"(?P<body>DIGITS)"
    r"(?:(?!$)(?P<exponent>[eE][-+]?[0-9]{1,3})?"
    r"(?:[ \xa0]?(?P<power>[kKmM千万億]|千万|百万|(?i:mil|million|mio)\.?))?"
    rf"(?:(?P<dash>[.,])--?)?(?:{_SPACE}(?P<after>{UNIT}))?(?:[ \xa0](?P<code>{CURRENCY}))?)?"
)
"""Everything around a number's `DIGITS`."""
_ANY_DIGITS = r"[.,]?[09](?:[09.,' \xa0億万千]*[09])?"
_GROUPED = r"9{1,3}(?P<group>[.,' \xa0])999(?:(?P=group)999)*(?:(?!(?P=group))(?P<mark>[.,])9+)?"
_MYRIADS = r"(?:(9{1,4})億)?(?:(?:(9)千)?(9{0,4})(?<=[9千])万)?(?:(9)千)?(9{0,4})"
_TO_SHAPE = bytes.maketrans(b"012345678\0", b"9999999990")


@dataclass(frozen=True, eq=False)
class Form:
    exponent: int
    """The power of ten that turns the digits, marks removed, into the value."""
    decimal: str = ""
    """The decimal mark that this number proves its writer to use."""
    doubt: str = ""
    """A single mark before three digits. `exponent` takes it to group."""
    scaled: bool = False
    """It has a suffix such as `k`."""
    unit: str = ""
    negative: bool = False
    parts: tuple[tuple[int, int], ...] = ()
    """For `3万5000`: how many digits each part has, and its power of ten."""
    scientific: int = 0
    """For `1e6`: how many of the digits are the exponent's, with its sign."""
    loose: bool = False
    """Its doubtful mark has more digits before it than a group has."""

    @property
    def is_whole(self) -> bool:
        """In chips, or in a currency that never has three decimals."""
        unit = pattern(rf"(?i:{CURRENCY}|{CURRENCY_WORDS}|chips?|チップ|点)").fullmatch(self.unit)
        return bool(unit) and self.unit != "btc"

    @property
    def is_blinds(self) -> bool:
        return self.unit in ("bb", "bbs")


def number_pattern(spaced: bool) -> str:
    """Finds a number among other text. With `spaced`, a plain space may group its digits."""
    space = r"[ \xa0]" if spaced else r"\xa0"
    digits = (
        rf"(?:(?:[0-9][0-9,]{{0,9}}+[億万千]{{1,2}}{space}?(?=[0-9])){{0,3}}"
        rf"(?:[0-9]{{1,3}}(?:(?:[.,'][0-9]{{3}})+|(?:{space}[0-9]{{3}})+)|[0-9]{{1,{LONGEST}}}+)"
        rf"(?:[.,][0-9]{{1,{LONGEST}}}+)?|\.[0-9]{{1,{LONGEST}}}+)(?![0-9])"
    )
    return pattern(r"\?P<\w+>").sub("?:", _WRITTEN).replace("DIGITS", digits)


def with_grouping_commas(text: str, notes: Notes) -> str:
    """A Japanese keyboard gives `、` for the comma, also in `５２、５００`."""
    number = pattern(r"(?<![\d.．])\d{1,3}(?:、\d{3})+(?!\d)")
    if first := number.search(text):
        hint = say("“{text}” was read as one number.", text=quoted(first[0]))
        notes.append(coded("one number", hint))
    return number.sub(lambda found: found[0].replace("、", ","), text) if first else text


def shapes_of(texts: Sequence[str]) -> list[bytes]:
    """The texts are narrowed, and hold no line end."""
    joined = pattern(r"0(?<![0-9]0)(?=[.,])").sub("\0", "\n".join(texts))
    return joined.encode(errors="replace").translate(_TO_SHAPE).split(b"\n") if texts else []


def form_of(text: str) -> Form | None:
    """None if the narrowed text is not one number."""
    if len(text) > LONGEST or "\n" in text:
        return None
    return form_of_shape(shapes_of([text])[0])


def form_of_shape(shape: bytes) -> Form | None:
    return _examined(shape) if len(shape) <= 2 * LONGEST and b"9" in shape else None


@lru_cache(maxsize=4096)
def _examined(shape: bytes) -> Form | None:
    if shape.isdigit():
        return Form(0)
    written = pattern(_WRITTEN.replace("DIGITS", _ANY_DIGITS)).fullmatch(shape.decode())
    if not written:
        return None
    body, power = written["body"], (written["power"] or "").lower().rstrip(".")
    unit = (written["after"] or written["before"] or "").lower()
    negative = bool(written["minus"] or written["late_minus"])
    if len(power) == 2 or any(myriad in body for myriad in "億万千"):
        parts = None if written["exponent"] else _myriad_parts(body + power)
        return (parts and Form(0, scaled=True, unit=unit, negative=negative, parts=parts)) or None
    marks = _marks(body.replace("\xa0", " "))
    if marks is None:
        return None
    decimals, decimal, doubt = marks
    if doubt and written["dash"]:  # `1.500,-` is a whole amount.
        decimal, doubt = "," if doubt == "." else ".", ""
    exponent = written["exponent"] or ""
    if doubt and (exponent or unit == "%"):
        decimals, doubt = 3, ""
    scientific = exponent.count("9") * (-1 if "-" in exponent else 1)
    loose = bool(doubt) and len(body) > len("999,999")
    return Form(
        POWERS[power] - decimals, decimal, doubt, bool(power), unit, negative, (), scientific, loose
    )


def _marks(body: str) -> tuple[int, str, str] | None:
    """The decimals, the decimal mark that is proved, and the mark in doubt."""
    if body.isdigit():
        return 0, "", ""
    if single := pattern(r"(0|9*)([.,])(9+)").fullmatch(body):
        whole, mark, fraction = single.groups()
        if len(fraction) == 3 and whole.startswith("9") and (len(whole) <= 3 or mark == ","):
            return 0, "", mark
        return None if body[0] == "," else (len(fraction), mark, "")
    grouped = pattern(_GROUPED).fullmatch(body)
    if not grouped:
        return None
    if grouped["mark"]:
        return len(body) - grouped.end("mark"), grouped["mark"], ""
    return 0, {",": ".", ".": ","}.get(grouped["group"], ""), ""


def _myriad_parts(body: str) -> tuple[tuple[int, int], ...] | None:
    if hundreds := pattern(r"(9+)百万").fullmatch(body):
        return ((len(hundreds[1]), 6),)
    plain = pattern(r"(?<=9),(?=999)|(?<=[億万千])[ \xa0]").sub("", body)
    found = pattern(_MYRIADS).fullmatch(plain)
    if not found:
        return None
    powers = (8, 7, 4, 3, 0)
    return tuple(
        (len(digits), power) for digits, power in zip(found.groups(), powers, strict=True) if digits
    )
