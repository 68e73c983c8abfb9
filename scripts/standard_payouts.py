"""Fit the standard prize table to published ones: `python -m scripts.standard_payouts`.

It prints the constants of `pyapp/tournament/prizes/standard.py`, then each published table beside
ours. Every fit is least squares on logarithms, so a miss of 10% counts the same at any size.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from pyapp.arrays import Floats
from pyapp.steps import finish
from pyapp.tournament.prizes import curves, standard


@dataclass(frozen=True)
class Published:
    """A table's places paid, and its prizes as percentages of the pool."""

    entrants: int
    paid: int
    top: Sequence[float]
    """From first place down to third, as far as the source gives them."""
    last: float | None


def for_entries(low: int, high: int, paid: int, top: Sequence[float], last: float) -> Published:
    """A column of a house's schedule, which stands for the middle of its range of entries."""
    return Published(round(math.sqrt(low * high)), paid, top, last)


def event(entrants: int, paid: int, pool: float, top: Sequence[float], last: float) -> Published:
    """One tournament, in money. `last` is 0 if the source leaves it out."""
    return Published(entrants, paid, [100 * each / pool for each in top], 100 * last / pool or None)


PUBLISHED = {
    # github.com/ctm/mb2-doc, src/barge/payouts.md
    "BARGE": [
        for_entries(2, 4, 1, [100], 100),
        for_entries(5, 8, 2, [70, 30], 30),
        for_entries(9, 15, 3, [50, 30, 20], 20),
        for_entries(16, 24, 4, [42, 26, 18], 14),
    ],
    # fabulouspoker.com/poker-tournaments-online/prize-structures, from 13 entries up
    "Fabulous Poker": [
        for_entries(13, 18, 4, [40, 30, 20], 10),
        for_entries(19, 27, 5, [40, 23, 16], 9),
        for_entries(28, 36, 7, [33, 20, 15], 6),
        for_entries(37, 50, 9, [29, 18, 13], 4),
        for_entries(51, 66, 12, [26, 16.5, 12], 3),
        for_entries(67, 83, 15, [25.5, 16, 11.5], 2),
        for_entries(84, 117, 18, [25, 15.5, 11], 1.8),
        for_entries(118, 175, 27, [23, 14, 10.5], 1.1),
        for_entries(176, 215, 36, [22.5, 13.5, 10.3], 0.75),
        for_entries(216, 290, 45, [21.5, 13.25, 9.5], 0.6),
        for_entries(291, 415, 63, [20.5, 12.75, 9], 0.45),
        for_entries(416, 550, 81, [19.5, 12.25, 8.5], 0.35),
        for_entries(551, 700, 99, [19.25, 12, 8.25], 0.25),
        for_entries(701, 900, 126, [19.2, 11.9, 8.25], 0.19),
        for_entries(901, 1100, 153, [19.11, 11.8, 8.2], 0.15),
    ],
    # vegaspoker247.com/tourney_payout_structures.php, buy-ins up to $5, from 28 to 300 entries
    "VegasPoker247": [
        for_entries(28, 45, 6, [37, 22, 15], 7),
        for_entries(46, 65, 9, [30, 20, 12], 3.5),
        for_entries(66, 100, 13, [30, 20, 11.9], 1.4),
        for_entries(101, 150, 18, [30, 20, 11.9], 1.04),
        for_entries(151, 200, 27, [27.5, 17.5, 11.6], 0.7),
        for_entries(201, 300, 45, [25, 15.4, 10.5], 0.45),
    ],
    # chatsports.com/poker, "Hands of the Week" from the WPT Seminole Hard Rock Poker Showdown
    "WPT Seminole": [event(2_290, 287, 7_328_000, [1_128_250], 0)],
    # pokerolymp.com/?p=3486
    "EPSC 2016": [event(2_775, 275, 408_619, [69_465], 400)],
    # 2018: pokerfuse. 2019: Odds Shark. 2023: Las Vegas Review-Journal, and PlayUSA for the pool.
    "WSOP Main Event": [
        event(7_874, 1_181, 74_000_000, [8_800_000], 15_000),
        event(8_569, 1_286, 80_000_000, [10_000_000, 6_000_000], 15_000),
        event(10_043, 1_507, 93_399_900, [12_100_000, 6_500_000, 4_000_000], 15_000),
    ],
}
TABLES = [table for tables in PUBLISHED.values() for table in tables]

EXPONENTS = np.arange(0, 200) / 100


def fit_two_powers(x: Sequence[float], y: Sequence[float]) -> standard.TwoPowers:
    """The best of every weight and pair of exponents, to two decimals."""
    powers = np.array(x, dtype=np.float64) ** -EXPONENTS[:, None]
    weights = np.arange(1, 100)[:, None, None] / 100
    fits = []
    for slow in range(30):
        fitted = weights * powers[slow] + (1 - weights) * powers[None]
        errors = (np.log(fitted / np.array(y)) ** 2).sum(axis=2)
        weight, fast = np.unravel_index(errors.argmin(), errors.shape)
        fits.append((errors.min(), (int(weight) + 1) / 100, slow / 100, int(fast) / 100))
    return standard.TwoPowers(*min(fits)[1:])


def fit_shift() -> float:
    """The shift that best gives second and third place, given the other constants."""

    def error(shift: float) -> float:
        pairs = (zip(ours(t.paid, shift)[1:], t.top[1:], strict=False) for t in TABLES)
        return sum(math.log(our / their) ** 2 for pair in pairs for our, their in pair)

    return min((tenths / 10 for tenths in range(31)), key=error)


def fit() -> dict[str, standard.TwoPowers | float]:
    lasts = [(table.paid, table.last / 100 * table.paid) for table in TABLES if table.last]
    points = {
        "PAID_SHARE": [(table.entrants, table.paid / table.entrants) for table in TABLES],
        "FIRST_SHARE": [(table.paid, table.top[0] / 100) for table in TABLES],
        "LAST_OVER_MEAN": lasts,
    }
    fits = {name: fit_two_powers(*zip(*pairs, strict=True)) for name, pairs in points.items()}
    return {**fits, "PLACE_SHIFT": fit_shift()}


def ours(paid: int, shift: float = standard.PLACE_SHIFT) -> Floats:
    """The unrounded standard table, in percent."""
    first = standard.first_prize(100, paid)
    least = standard.min_cash(100, paid, first)
    ranks = standard.ranks(paid, shift)
    return finish(curves.power_curve(100, paid, first, least, anchored=True, ranks=ranks)).prizes


def typical_misses() -> dict[str, float]:
    """`exp(e) − 1`, where `e` is the root mean square error in the logarithm."""

    def miss(ratio: Callable[[Published], float | None]) -> float:
        logs = np.log([value for table in TABLES if (value := ratio(table))])
        return math.expm1(math.sqrt((logs**2).mean()))

    def of_place(place: int) -> Callable[[Published], float | None]:
        return lambda t: ours(t.paid)[place] / t.top[place] if place < len(t.top) else None

    return {
        "places paid": miss(lambda table: standard.places_paid(table.entrants) / table.paid),
        **{name: miss(of_place(place)) for place, name in enumerate(("1st", "2nd", "3rd"))},
        "last": miss(lambda table: table.last and ours(table.paid)[-1] / table.last),
    }


def main() -> None:
    for name, constants in fit().items():
        print(f"{name} = {constants}")
    print("\nPublished / ours; the prizes are for the published number of places.")
    print(f"{'':16}{'entries':>8}{'paid':>14}{'first %':>14}{'last %':>16}")
    for source, tables in PUBLISHED.items():
        for table in tables:
            prizes = ours(table.paid)
            print(
                f"{source:16}{table.entrants:8}"
                f"{table.paid:8}/{standard.places_paid(table.entrants):<5}"
                f"{table.top[0]:8.1f}/{prizes[0]:<5.1f}"
                f"{table.last or math.nan:9.3f}/{prizes[-1]:.3f}"
            )
    print("\nTypical miss:", ", ".join(f"{k} {v:.0%}" for k, v in typical_misses().items()))


if __name__ == "__main__":
    main()
