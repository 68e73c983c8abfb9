import numpy as np
import pytest

from pyapp.view.blocks import Column, Table
from pyapp.view.tables import page_of


def table(rows):
    names = ["Ｚoe", *(f"P{row}" for row in range(1, rows))]
    return Table("t", "", [Column("", names), Column("", 1000.0 + np.arange(rows), "amount")])


@pytest.mark.parametrize(
    ("page", "first"), [("2", "P25"), ("99", "P50"), ("x", "Ｚoe"), ("0", "Ｚoe")]
)
def test_any_page_key_gives_a_page(page, first):
    assert page_of(table(60), {"t.page": page}, "en")["rows"][0][0] == first


def test_all_rows_show_only_while_they_are_few_enough():
    assert len(page_of(table(60), {"t.page": "all"}, "en")["rows"]) == 60
    assert len(page_of(table(5000), {"t.page": "all"}, "en")["rows"]) == 25


@pytest.mark.parametrize(("search", "found"), [("zo", ["Ｚoe"]), ("1,042", ["P42"]), ("none", [])])
def test_search_finds_names_however_typed_and_numbers(search, found):
    assert [row[0] for row in page_of(table(60), {"t.search": search}, "en")["rows"]] == found


def test_like_figures_have_the_same_decimals():
    figures = {
        "money": [(250_000.4, "250,000")],
        "signed": [(12.34, "+12")],
        "percent": [(0.5, "50.0%"), (0.123, "12.3%")],
        "prize": [(40, "40.00"), (33.5, "33.50")],
        "amount": [(5000, "5,000")],
    }
    columns = [Column("", [value], style) for style in figures for value, _ in figures[style]]
    [row] = page_of(Table("t", "", columns), {}, "en")["rows"]
    assert row == tuple(text for pairs in figures.values() for _, text in pairs)
