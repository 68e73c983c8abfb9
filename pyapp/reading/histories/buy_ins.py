"""A tournament's price, such as `$5+$5+$1`, in its parts."""

from functools import lru_cache

from pyapp.reading.histories.chips import NUMBER, chips_of
from pyapp.reading.histories.results import BuyIn
from pyapp.reading.numbers.spelling import SIGNS
from pyapp.reading.text import pattern

MONEY = rf"(?:[{SIGNS}] ?)?{NUMBER}(?: ?[{SIGNS}])?"
PRICE = rf"{MONEY}(?: ?[+/] ?{MONEY}){{0,2}}(?: (?:USD|EUR|GBP|CAD|INR))?"


@lru_cache(maxsize=64)
def buy_in_of(text: str) -> BuyIn | None:
    """Sites order three parts in different ways, but the fee is the least and follows the prize.

    >>> buy_in_of("$5+$4+$1") == buy_in_of("$5+$1+$4") == (5, 4, 1, "$")
    True
    """
    parts = [chips_of(number) for number in pattern(NUMBER).findall(text)[:3]]
    if not parts:
        return None
    sign = pattern(rf"[{SIGNS}]|\b[A-Z]{{3}}\b").search(text)
    currency = sign[0] if sign else ""
    if len(parts) == 3 and all(parts):
        return BuyIn(parts[0], max(parts[1:]), min(parts[1:]), currency)
    prize, fee, *_ = [*sorted(parts, reverse=True), 0.0]
    return BuyIn(prize, 0, fee, currency)
