import pytest

from pyapp.core.errors import InputError
from pyapp.reading.lists.readers import numbers
from pyapp.reading.scalars import Portion, amount_or_percentage, count, number, percentage

WRITTEN = {
    "$1,250.50": 1250.5,
    "17,43 €": 17.43,
    "R$ 1.250,00": 1250,
    "CHF 1'500.-": 1500,
    "$100 USD": 100,
    "211.8k": 211_800,
    "1.2M": 1_200_000,
    "1.5 million": 1_500_000,
    "3万5000": 35_000,
    "3万5千": 35_000,
    "1億2,000万": 120_000_000,
    "3千万円": 30_000_000,
    "1,200万": 12_000_000,
    "１２，０００円": 12_000,
    "12.5bb": 12.5,
    "1 123 698": 1_123_698,
    "8.000.000": 8_000_000,
    "1,500": 1500,
    "0,500": 0.5,
    "12,5": 12.5,
    "1234.567": 1234.567,
    ".5": 0.5,
    "1.": 1,
    "2.5E+03": 2500,
    " 7\n": 7,
}


@pytest.mark.parametrize("text", WRITTEN)
def test_written_numbers(text):
    notes = []
    assert number()(text, notes) == WRITTEN[text]
    assert notes == []


def test_a_lone_dot_before_three_digits_is_noted():
    notes = []
    assert number()("12.375", notes) == 12.375
    assert count()("100.000", notes) == 100_000
    assert len(notes) == 2


@pytest.mark.parametrize(
    ("read", "text", "cause"),
    [
        (number(), "1 2", "not a number"),
        (number(), "18,16,14", "not a number"),
        (number(), "1,23,456", "not a number"),
        (number(), "nan", "not a number"),
        (number(), "inf", "infinite"),
        (number(), "1e308", "too large"),
        (number(), "1e-999", "too close to 0"),
        (number(), "5%", "is a percentage"),
        (number(), "−3", "at least 0"),
        (number(above=0), "0", "above 0"),
        (number(below=1), "1", "at least 0 and below 1"),
        (count(at_least=1, at_most=200_000), "200001", "at least 1 and at most 200,000"),
        (count(), "2.5", "not a whole number"),
        (percentage(below=1), "100", "below 100%"),
        (percentage(), "$5", "is an amount"),
        (amount_or_percentage(), "101%", "at most 100%"),
        (amount_or_percentage(whole=True), "1.5", "not a whole number"),
        (numbers(above=0), "10, 0", "above 0"),
        (numbers(), "50%", "not a list of amounts"),
    ],
)
def test_refusals_give_the_cause(read, text, cause):
    with pytest.raises(InputError, match=cause):
        read(text, [])


def test_percentages_are_exact_fractions():
    assert [percentage()(text, []) for text in ("1.1%", "10", "0.0001％")] == [0.011, 0.1, 1e-6]
    assert amount_or_percentage()("15%", []) == Portion(0.15, is_share=True)
    assert amount_or_percentage()("15", []).of(200) == 15


def test_a_percentage_has_no_thousands():
    notes = []
    assert percentage()("9.091", notes) == percentage()("9,091", notes) == 0.09091
    assert notes == []


def test_a_bare_fraction_is_a_percentage_with_a_note():
    notes = []
    assert percentage()("0.1", notes) == 0.001
    assert len(notes) == 1
