from pyapp.panels.range_grid import RANGE_PAD
from pyapp.words import render


def test_painting_keeps_the_weights_and_combinations_of_other_cells():
    assert RANGE_PAD.paint("AA,76s:0.3,AsKd", ["KK", "QQ"], 1) == "QQ+, 76s:0.3, AsKd"
    assert RANGE_PAD.paint("QQ+,AsKd", ["KK", "AKo"], 0) == "AA, QQ"
    assert RANGE_PAD.paint("", ["72o"], 0.25) == "72o:0.25"


def test_half_typed_entries_survive():
    assert RANGE_PAD.paint("AA,AZ", ["KK"], 1) == "KK+, AZ"
    assert RANGE_PAD.show("AA,AZ").cells[0].shares == [1]


def test_the_pad_shows_weights():
    grid = RANGE_PAD.show("AA:0.5,AsKs")
    assert [cell.shares for cell in grid.cells[:3]] == [[0.5], [0.25], [0]]
    assert render(grid.caption) == "4 combinations, 0.3% of all hands"


def test_a_range_that_is_painted_out_is_none():
    assert RANGE_PAD.paint("AA", ["AA"], 0) == "none"
    assert RANGE_PAD.paint("none", ["KK"], 1) == "KK"
