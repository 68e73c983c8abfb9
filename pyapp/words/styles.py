"""How numbers are written.

    amount    chips and bets as given: 2,455 or 12.50 (the default)
    prize     the same for money to be paid, which in a table has its own decimals
    money     a computed value: 297.00, or 4,089,787 when large
    signed    money with its sign: +12.40
    percent   a fraction: 75% or 43.9%; `percent0` to `percent4` fix the decimals
    count     1,081
    place     1st, 1位

Any other style is a Python format, such as `.3f`. None and NaN are a dash.
"""

import math
from collections.abc import Iterable
from typing import Any

MISSING = "–"
MOST_DECIMALS = 8
EXACT = ("amount", "prize", "count", "place")
"""The styles of numbers that were given or counted, and not computed."""


def write_number(value: Any, style: str, language: str, decimals: int | None = None) -> str:
    """`decimals` overrides the style's own choice, so that a column lines up."""
    if value is None or not math.isfinite(value):
        return MISSING
    if style == "place":
        return f"{int(value):,}位" if language == "ja" else _ordinal(int(value))
    if decimals is None:
        decimals = decimals_for([value], style)
    if decimals is None:
        return format(value, style)
    if style.startswith("percent"):
        return f"{100 * value:z,.{decimals}f}%"
    plus = "+" if style == "signed" and round(value, decimals) > 0 else ""
    return f"{plus}{value:z,.{decimals}f}"


def decimals_for(values: Iterable[Any], style: str) -> int | None:
    """The decimals that suit all of `values`, or None for a Python format."""
    sizes = [abs(float(value)) for value in values if value is not None and math.isfinite(value)]
    largest = max(sizes, default=0)
    if style in ("money", "signed"):
        return 0 if largest >= 1e5 else _enough_for(largest)
    if style in ("amount", "prize", ""):
        return _fewest(sizes, _enough_for(min(filter(None, sizes), default=0)))
    if style == "percent":
        return int(any(round(1000 * size) % 10 for size in sizes))
    if style.startswith("percent"):
        return int(style.removeprefix("percent"))
    return 0 if style == "count" else None


def _enough_for(size: float) -> int:
    """Two decimals, or for a small number as many as show two digits. Noise shows as zero."""
    if size < 10**-MOST_DECIMALS:
        return 2
    return min(max(2, 1 - math.floor(math.log10(size))), MOST_DECIMALS)


def _fewest(sizes: list[float], most: int) -> int:
    """Whole numbers need none; 12.375 keeps its third decimal, but 33.333… does not."""
    for decimals in (0, *range(2, max(most, 3) + 1)):
        if all(abs(size - round(size, decimals)) <= 1e-12 * size for size in sizes):
            return decimals
    return most


def _ordinal(place: int) -> str:
    endings = {} if 11 <= place % 100 <= 13 else {1: "st", 2: "nd", 3: "rd"}
    return f"{place:,}{endings.get(place % 10, 'th')}"
