"""The tables that have charts."""

import math
from typing import NamedTuple

from pyapp.poker.table import Blinds, Table


class Format(NamedTuple):
    seats: int
    big_blind_ante: float = 0


FORMATS = {
    "headsup": Format(2),
    "spin": Format(3),
    "six": Format(6),
    "eight": Format(8, 1),
    "nine": Format(9, 1),
}
DEPTHS = (8, 10, 12, 15, 20, 25, 30, 40, 60, 100)
"""Everyone's stack before posting, in big blinds."""


def table_of(format: str, depth: int) -> Table:
    seats, ante = FORMATS[format]
    return Table((float(depth),) * seats, Blinds(big_blind_ante=ante))


def nearest_chart(table: Table) -> tuple[str, int]:
    """The format and depth that are most like any table.

    >>> nearest_chart(Table((1800, 2300, 900, 5000), Blinds(50, 100, 0, 100)))
    ('eight', 20)
    """
    blinds = table.blinds
    has_ante = table.seats > FORMATS["spin"].seats and bool(blinds.ante or blinds.big_blind_ante)
    fitting = (
        name
        for name, (seats, ante) in FORMATS.items()
        if seats >= table.seats and (ante or not has_ante)
    )
    # Two stacks play for the shorter.
    middle = sorted(table.stacks)[(table.seats - 1) // 2] / blinds.big
    return next(fitting, "nine"), min(DEPTHS, key=lambda depth: abs(math.log(depth / middle)))
