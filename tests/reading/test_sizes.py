import pytest

import pyapp
from pyapp.core.errors import InputError
from pyapp.poker.sizes import Size
from pyapp.reading.notation.sizes import (
    bet_sizes,
    chips_note,
    describe_sizes,
    multiples,
    raise_sizes,
)
from pyapp.words import render


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("33%,75%", "33% of the pot, 75% of the pot"),
        ("５０％、オールイン", "50% of the pot, all-in"),
        ("1,allin", "1 chip, all-in"),
        ("1,000 2.5k", "1,000 chips, 2,500 chips"),
        ("2.5 × all in", "2.50 times the bet, all-in"),
        ("None", "No sizes"),
        ("1/2,3/4 pot", "50% of the pot, 75% of the pot"),
        ("½", "50% of the pot"),
        ("33%/75%", "33% of the pot, 75% of the pot"),
        ("20/40/60", "20 chips, 40 chips, 60 chips"),
        ("2,5x", "2.50 times the bet"),
        ("2x,3x", "2 times the bet, 3 times the bet"),
        ("2,5x,4x", "2.50 times the bet, 4 times the bet"),
        ("12,5%", "12.50% of the pot"),
        ("75% pot, pot", "75% of the pot, 100% of the pot"),
        ("50% of the pot; 1.5x pot", "50% of the pot, 150% of the pot"),
        ("half pot, 0,75 pot", "50% of the pot, 75% of the pot"),
        ("ポットの50%、ポット", "50% of the pot, 100% of the pot"),
        ("50 pot", "50 chips, 100% of the pot"),
        ("20c, a", "20 chips more, all-in"),
        ("3e200%", "geometric over 3 rounds, up to 200% of the pot"),
        ("geo 2e", "geometric, geometric over 2 rounds"),
    ],
)
def test_sizes(text, read):
    notes = []
    assert render(describe_sizes(raise_sizes(text, notes))) == read
    assert notes == []


@pytest.mark.parametrize(
    ("text", "values", "note"),
    [("50,100", [50, 100], "separate sizes"), ("2,3x", [2.3], "one number")],
)
def test_a_doubtful_comma_is_noted(text, values, note):
    notes = []
    assert [size.value for size in raise_sizes(text, notes)] == values
    assert note in render(notes[0])


@pytest.mark.parametrize("text", ["0", "0%", "-5", "3x", "big", "none,50%", ",", "1e99", "nan"])
def test_a_bad_bet_is_refused(text):
    with pytest.raises(InputError, match="is not a size"):
        bet_sizes(text, [])


def test_only_a_bare_number_that_is_a_tiny_bet_gets_a_note():
    assert "write 33%" in render(chips_note(bet_sizes("33", []), 550))
    for text, pot in [("33c", 550), ("33%", 550), ("33", 100), ("275", 550)]:
        assert chips_note(bet_sizes(text, []), pot) is None


def test_the_geometric_size_ends_all_in():
    pot, stack, shares = 100, 900, []
    for rounds in (3, 2, 1):
        bet = Size(0, "geo").total(pot, 0, stack, rounds)
        pot, stack, shares = pot + 2 * bet, stack - bet, [*shares, bet / pot]
    assert stack == 0
    assert shares == pytest.approx(shares[:1] * 3)


def test_sizes_as_other_solvers_write_them():
    [more], [capped], [geometric] = (raise_sizes(text, []) for text in ("100c", "3e20%", "2e"))
    assert more.total(200, 150) == 250
    assert bet_sizes("100c", []) == (Size(100),)
    assert capped.total(100, 0, 10_000, 3) == 20
    assert geometric.total(100, 50, 850, 3) == 250
    assert geometric.total(100, 50, 850, 3, raises=1) == 850


def test_bare_numbers_too_small_to_be_chips_are_percentages():
    def solved(bets):
        return pyapp.run("akq", oop="K", ip="AQ", pot="550", stack="2000", ip_bets=bets)

    bare, shares, chips = solved("33,66"), solved("33%,66%"), solved("33c,66c")
    assert "read as percentages" in bare.pop("notes")[0]
    assert bare | {"notes": [], "seconds": 0} == shares | {"seconds": 0} != chips | {"seconds": 0}


def test_preflop_multiples():
    opens, threebets = (multiples(at_least=2, blinds=blinds) for blinds in (True, False))
    assert opens("3, 2,5 bb, 2x, allin", []) == (2, 2.5, 3)
    assert opens("none", []) == ()
    for read, text in [(opens, "1.5x"), (opens, "50%"), (threebets, "7bb")]:
        with pytest.raises(InputError, match="at least 2"):
            read(text, [])


@pytest.mark.parametrize("fields", [{"oop_bets": "0.75"}, {"oop_bets": "50%", "ip_raises": "3"}])
def test_a_tiny_bare_size_is_noted(fields):
    [note] = pyapp.run("akq", oop="K", ip="AQ", pot="550", stack="2000", **fields)["notes"]
    assert "means chips" in note
