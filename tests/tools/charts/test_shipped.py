"""If these fail after a change to the solver, run `python -m scripts.charts`."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

import pyapp
from pyapp.forms.ready_ranges import DATA
from pyapp.games.charts import DEPTHS, FORMATS, load_chart
from pyapp.games.charts.file import unpacked
from pyapp.games.preflop.cfr import usual_accuracy
from pyapp.on_demand import read_data
from pyapp.steps import finish
from scripts.charts.checking import fault_of
from scripts.charts.packing import chart_file
from scripts.charts.ready_made import ready_made_file
from scripts.site_size import BUDGET_OF_CHARTS

SAMPLE = [("headsup", 10), ("headsup", 100), ("spin", 20), ("six", 100), ("eight", 8), ("nine", 40)]


@pytest.mark.parametrize("format", FORMATS)
def test_every_chart_has_todays_tree_and_a_tighter_gap_than_the_page_asks(format):
    for depth in DEPTHS:
        chart = finish(load_chart(format, depth))
        assert chart.fits(chart.tree), depth
        assert chart.gap < usual_accuracy(chart.tree) / 2, depth
        for node, spot in zip(chart.decisions, chart.header["spots"], strict=True):
            assert chart.gap_at(node) / node.state.pot < (0.05 if spot["is_rare"] else 0.02), depth
        assert len({spot["key"] for spot in chart.header["spots"]}) == len(chart.decisions)


@pytest.mark.parametrize(("format", "depth"), SAMPLE)
def test_a_best_response_under_todays_model_finds_the_charts_own_figures(format, depth):
    assert fault_of(finish(load_chart(format, depth))) == ""


def test_the_check_notices_another_strategy_other_evs_and_another_tree():
    chart = finish(load_chart("headsup", 20))
    wild, costly = chart.rows.copy(), chart.rows.copy()
    wild[:3, -1] = 0
    costly[chart.header["spots"][0]["losses"]] += 5
    assert "gap" in fault_of(replace(chart, rows=wild))
    assert "EVs" in fault_of(replace(chart, rows=costly))
    assert "tree" in fault_of(replace(chart, _tree=finish(load_chart("headsup", 15)).tree))


def test_the_words_colours_and_links_in_a_file_are_todays():
    def labels(header):
        parts = ("key", "line", "onward", "range", "strategy")
        return [
            [
                *map(spot.get, parts),
                [(it["word"], it["colour"], it["next"]) for it in spot["actions"]],
            ]
            for spot in header["spots"]
        ]

    chart = finish(load_chart("spin", 25))
    header, _ = unpacked(chart_file("spin", 25, finish(chart.solution())))
    assert labels(header) == labels(chart.header)


def test_the_ready_made_ranges_are_the_charts():
    assert json.loads(read_data(DATA)) == json.loads(ready_made_file())


def test_all_the_charts_are_within_their_budget():
    files = [*Path(pyapp.__file__).parent.rglob("*.chart")]
    assert len(files) == len(FORMATS) * len(DEPTHS)
    assert sum(file.stat().st_size for file in files) < BUDGET_OF_CHARTS
