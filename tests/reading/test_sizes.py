from math import inf

import pytest

from pyapp.core.errors import InputError
from pyapp.reading.notation.sizes import read_bets, read_raises


@pytest.mark.parametrize(
    ("text", "sizes"),
    [
        ("33%,75%", [(0.33, "pot"), (0.75, "pot")]),
        ("５０％、オールイン", [(0.5, "pot"), (inf, "chips")]),
        ("1,allin", [(1, "chips"), (inf, "chips")]),
        ("1,000 2.5k", [(1000, "chips"), (2500, "chips")]),
        ("2.5 × all in", [(2.5, "times"), (inf, "chips")]),
        ("None", []),
    ],
)
def test_sizes(text, sizes):
    assert read_raises(text, []) == sizes


def test_a_comma_that_could_group_thousands_is_noted():
    notes = []
    assert read_bets("50,100", notes) == [(50, "chips"), (100, "chips")]
    assert "separate sizes" in notes[0].template


@pytest.mark.parametrize("text", ["0", "0%", "-5", "3x", "half", "none,50%", ",", "1e99", "nan"])
def test_a_bad_bet_is_refused(text):
    with pytest.raises(InputError, match="is not a size"):
        read_bets(text, [])
