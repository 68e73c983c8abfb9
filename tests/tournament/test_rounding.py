import random
from fractions import Fraction

import numpy as np
import pytest

from pyapp.tournament.prizes.rounding import decimal_sum, round_to_unit


def on_paper(amount):
    return Fraction(repr(float(amount)))


def by_fractions(weights, total, unit, order, odd_to_first):
    shares = [total * weight / sum(weights) for weight in weights]
    amounts = [share // unit * unit for share in shares]
    queue = sorted(order, key=lambda i: amounts[i] - shares[i])
    spare, odd = divmod(total - sum(amounts), unit)
    for i in queue[:spare]:
        amounts[i] += unit
    amounts[order[0] if odd_to_first else queue[spare]] += odd
    return amounts


@pytest.mark.parametrize("odd_to_first", [False, True])
def test_agrees_with_exact_fractions(odd_to_first):
    rng = random.Random(1)
    for _ in range(500):
        weights = [rng.randint(1, 6)] + [rng.randint(0, 6) for _ in range(rng.randint(0, 8))]
        total = Fraction(rng.randint(0, 20_000), rng.choice([1, 10, 100]))
        unit = Fraction(rng.choice(["0.01", "0.05", "0.25", "1", "5", "100"]))
        order = rng.sample(range(len(weights)), len(weights))
        shares = np.array(weights) / sum(weights) * float(total)
        rounded = round_to_unit(
            shares, float(total), float(unit), np.array(order), odd_to_first=odd_to_first
        )
        expected = by_fractions(weights, total, unit, order, odd_to_first)
        assert [*map(on_paper, rounded.amounts)] == expected
        assert on_paper(rounded.odd_money) == total % unit
        assert expected[rounded.odd_taker] % unit == total % unit


def test_remainders_within_a_billionth_of_a_unit_tie():
    assert round_to_unit(np.array([1.5 - 1e-10, 1.5 + 1e-10]), 3, 1).amounts.tolist() == [2, 1]
    assert round_to_unit(np.array([1.5 - 1e-8, 1.5 + 1e-8]), 3, 1).amounts.tolist() == [1, 2]


@pytest.mark.parametrize("total", [12_345.67, 987_654_321_098.76])
def test_200000_places_sum_exactly_and_never_rise(total):
    shares = 1 / np.arange(1, 200_001) ** 0.9
    amounts = round_to_unit(shares * total / shares.sum(), total, 0.01).amounts
    cents = np.rint(amounts * 100)
    assert (cents / 100 == amounts).all()
    assert cents.sum() == on_paper(total) * 100
    assert (np.diff(amounts) <= 0).all()


def test_a_unit_above_the_total_leaves_only_odd_money():
    assert round_to_unit(np.array([0.25, 0.5]), 0.75, 5).amounts.tolist() == [0, 0.75]
    assert round_to_unit(np.array([0.25, 0.5]), 0.75, 1e308).odd_money == 0.75


def test_decimal_sum_has_no_float_noise():
    assert decimal_sum(np.full(200_000, 0.07)) == 14_000
    assert decimal_sum([0.1, 0.2]) == 0.3
    assert decimal_sum([]) == 0
