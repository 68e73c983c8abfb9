"""A bubble save: one more place is paid, out of the top prizes in proportion to their size."""

import math

import numpy as np

from pyapp.arrays import Floats
from pyapp.tournament.prizes.rounding import decimal_sum, in_steps, round_down, round_to_unit


def with_save(prizes: Floats, save: float, payers: int, unit: float) -> Floats | None:
    """The prizes and then the save, or None if they would rise.

    Each payer gives a multiple of `unit`, or of the part of it that divides `save`.

    >>> with_save(np.array([500.0, 300.0, 200.0]), 50, 2, 1).tolist()
    [469.0, 281.0, 200.0, 50.0]
    """
    steps, scale = in_steps(save, unit)
    lower_first = np.arange(payers, dtype=np.intp)[::-1]
    given = round_to_unit(prizes[:payers], save, math.gcd(*steps) / scale, lower_first).amounts
    left = [decimal_sum(pair) for pair in zip(prizes.tolist(), (-given).tolist(), strict=False)]
    saved = np.concatenate([sorted(left, reverse=True), prizes[payers:], [save]])
    return saved if (np.diff(saved) <= 0).all() else None


def largest_save(prizes: Floats, payers: int, unit: float) -> float:
    """The largest multiple of `unit` that `with_save` can pay, to within its rounding."""
    top, lowest = float(prizes[:payers].sum()), float(prizes[payers - 1])
    if not lowest:
        return 0
    if payers == len(prizes):
        limit = lowest * top / (top + lowest)
    else:
        limit = min(float(prizes[-1]), top * (1 - float(prizes[payers]) / lowest))
    most = round_down(limit, unit)
    return most if most and with_save(prizes, most, payers, unit) is not None else 0
