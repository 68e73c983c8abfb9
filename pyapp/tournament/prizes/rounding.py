"""Rounding shares of money to a payable unit, by largest remainders.

Every share is rounded down to the unit, and the units that this frees go to the largest
remainders. Money is counted in whole steps of its last decimal, so the amounts sum to the total
exactly when they are added as decimals.
"""

import math
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from pyapp.arrays import Floats, Indexes

TIE = 1e-9
"""Remainders this close, as a share of the unit, are equal."""

DIGITS = 15
"""The decimal digits that a float always keeps."""

MOST_UNITS = 1e14
"""With more units than this in the total, a float can no longer tell them apart."""

UNITS_IN_SMALLEST = 6
"""An automatic unit goes at least this many times into the smallest prize."""


@dataclass(frozen=True)
class Rounded:
    amounts: Floats
    odd_money: float
    """What was left below one unit. It is part of `amounts[odd_taker]`."""
    odd_taker: int


def round_to_unit(
    shares: Floats,
    total: float,
    unit: float,
    order: Indexes | None = None,
    *,
    odd_to_first: bool = False,
) -> Rounded:
    """Multiples of `unit` that sum to `total`, which `shares` do apart from rounding noise.

    `order` lists the indexes, the one that wins a tie first; by default the earlier wins. The odd
    money goes to whoever is next in line for a unit, or with `odd_to_first` to `order[0]`.

    >>> round_to_unit(np.full(3, 100 / 3), 100, 0.01).amounts.tolist()
    [33.34, 33.33, 33.33]
    """
    order = np.arange(len(shares), dtype=np.intp) if order is None else order
    (total_steps, unit_steps), scale = in_steps(total, unit)
    units, odd_steps = divmod(total_steps, unit_steps)

    exact = shares[order] / (shares.sum() or 1) * (total_steps / unit_steps)
    whole = np.floor(exact + TIE)
    remainders = exact - whole
    each, spare = divmod(units - int(whole.sum()), len(shares))
    lucky = _largest(remainders, spare)
    whole += each
    whole[lucky] += 1
    remainders[lucky] = -1
    taker = 0 if odd_to_first else int(_largest(remainders, 1)[0])

    amounts = np.empty(len(shares))
    amounts[order] = whole * float(unit_steps) / float(scale) if units else 0
    amounts[order[taker]] = (int(whole[taker]) * unit_steps + odd_steps) / scale
    return Rounded(amounts, odd_steps / scale, int(order[taker]))


def round_tiers(shares: Floats, total: float, unit: float, *, keep_first: bool = False) -> Rounded:
    """`round_to_unit` for prizes that never rise, keeping equal prizes equal.

    The places above the first shared prize take up the difference: all but the winner, with
    `keep_first`. If first place itself is shared, equal prizes may end a unit apart.

    >>> round_tiers(np.array([46.0, 18, 18, 18]), 100, 5).amounts.tolist()
    [55.0, 15.0, 15.0, 15.0]
    """
    starts = tier_starts(shares)
    sizes = np.diff(np.append(starts, len(shares)))
    top = int(np.argmax(sizes > 1))
    if not top:
        return round_to_unit(shares, total, unit, odd_to_first=True)
    (total_steps, unit_steps), scale = in_steps(total, unit)
    exact = shares[starts] / unit
    units = np.floor(exact + TIE)
    freed = float(((exact - units) * sizes)[top:].sum())
    for tier in range(top, len(starts)):
        is_nearer = exact[tier] - units[tier] >= 0.5
        if is_nearer and sizes[tier] <= freed + TIE and units[tier] < units[tier - 1]:
            units[tier] += 1
            freed -= sizes[tier]
    lower = np.repeat(units[top:], sizes[top:])
    left = (total_steps - int(lower.sum()) * unit_steps) / scale
    upper = shares[:top].copy()
    if keep_first and top > 1:
        rest = upper[1:] * ((left - upper[0]) / upper[1:].sum())
        if rest[0] <= upper[0]:
            upper[1:] = rest
    rounded = round_to_unit(upper, left, unit, odd_to_first=True)
    amounts = np.append(rounded.amounts, lower * float(unit_steps) / float(scale))
    return Rounded(amounts, rounded.odd_money, 0)


def lifted_to(shares: Floats, least: float, unit: float, keep_first: bool = False) -> Floats | None:
    """Shares of the same money that no rounding to `unit` takes below `least`, if there are any.

    >>> lifted_to(np.array([15.5, 4.5]), 4.5, 1).tolist()
    [15.0, 5.0]
    """
    if keep_first and (rest := lifted_to(shares[1:], least, unit)) is not None:
        return np.append(shares[0], rest)
    floor = math.ceil(least / unit - TIE) * unit
    above, spare = np.maximum(shares - floor, 0), float(shares.sum()) - floor * len(shares)
    return floor + above * (spare / (above.sum() or 1)) if spare > -TIE * unit else None


def tier_starts(*columns: Floats | Indexes) -> Indexes:
    """Where each run of places begins that are equal in every column."""
    changes = np.any([column[1:] != column[:-1] for column in columns], axis=0)
    return np.flatnonzero(np.append(True, changes))


def round_unit(smallest: float, total: float) -> float:
    """A unit such as 5, 10 or 50 that makes prizes round, yet is small beside the `smallest`.

    It is the larger of the two that suit, unless only the smaller divides `total`.

    >>> round_unit(36, 180), round_unit(320, 5000), round_unit(320, 5170)
    (5.0, 50.0, 10.0)
    """
    units = [float(f"{digit}e{power}") for power in range(-2, 15) for digit in (1, 5)]
    units = [unit for unit in units if total / unit <= MOST_UNITS]
    suitable = [unit for unit in units if unit * UNITS_IN_SMALLEST <= smallest][-2:] or units[:1]
    return max(suitable, key=lambda unit: (round_down(total, unit) == total, unit))


def round_down(amount: float, unit: float) -> float:
    """
    >>> round_down(4700.047, 0.01)
    4700.04
    """
    (steps, unit_steps), scale = in_steps(amount, unit)
    return steps // unit_steps * unit_steps / scale


def decimal_sum(amounts: Iterable[float] | Floats) -> float:
    """The sum as it would be on paper.

    >>> decimal_sum([100.1, -100])
    0.1
    """
    values = amounts.tolist() if isinstance(amounts, np.ndarray) else [*amounts]
    total = math.fsum(values)
    size = max(abs(total), max(values, default=0), -min(values, default=0))
    return round(total, DIGITS - 1 - math.floor(math.log10(size))) if size else 0.0


def in_steps(*amounts: float) -> tuple[list[int], int]:
    """Amounts as whole numbers of their finest decimal, and how many of those make 1.

    >>> in_steps(450.45, 5)
    ([45045, 500], 100)
    """
    parts = [_digits_and_power(amount) for amount in amounts]
    decimals = max(0, *(-power for _, power in parts))
    return [digits * 10 ** (power + decimals) for digits, power in parts], 10**decimals


def _digits_and_power(amount: float) -> tuple[int, int]:
    mantissa, exponent = f"{amount:.{DIGITS - 1}e}".split("e")
    whole, fraction = mantissa.rstrip("0").split(".")
    return int(whole + fraction), int(exponent) - len(fraction)


def _largest(remainders: Floats, count: int) -> Indexes:
    """Where the `count` largest are. Of those that tie at the cut, the earlier are taken."""
    if not count:
        return np.empty(0, dtype=np.intp)
    cut = np.partition(remainders, -count)[-count]
    sure = np.flatnonzero(remainders > cut + TIE)
    tied = np.flatnonzero((remainders <= cut + TIE) & (remainders >= cut - TIE))
    return np.concatenate([sure, tied[: count - len(sure)]])
