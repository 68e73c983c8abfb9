import json
import re
import subprocess
from functools import cache
from pathlib import Path

import numpy as np
import pytest

import pyapp
from pyapp.app.job import Job
from pyapp.bundle.programs import node as node_program
from pyapp.cards.ranges import CLASSES, by_class
from pyapp.games.charts import LISTED_REACH, load_chart, nearest_chart
from pyapp.games.charts.file import path_of
from pyapp.games.grading import Grade, grades
from pyapp.games.preflop.margins import margins
from pyapp.poker.table import Blinds, Table
from pyapp.reading.notation.ranges import read_range
from pyapp.steps import finish
from pyapp.tools.charts.lines import key_of, spot_named
from tests.views import Solved, reports


@cache
def chart_of(format, depth):
    return finish(load_chart(format, depth))


def on_the_page(format, depth, *keys):
    file = Path(pyapp.__file__).parent / path_of(format, depth)
    script = Path(__file__).with_name("look_up.mjs")
    return json.loads(subprocess.check_output([node_program(), script, file, *keys]))


def graded(policy, node):
    return grades(policy.action_ev(node), policy.strategy(node), margins(policy, node))


def test_the_page_reads_what_python_reads_and_its_notations_read_back():
    chart, spots = chart_of("spin", 25), on_the_page("spin", 25)["spots"]
    assert [spot["key"] for spot in spots] == [*map(key_of, chart.decisions)]
    for node, spot in zip(chart.decisions, spots, strict=True):
        read = {
            key: np.transpose([hand[key] for hand in spot["hands"]]) for key in spot["hands"][0]
        }
        assert tuple(read["name"]) == CLASSES
        assert read["weight"] == pytest.approx(chart.range(node))
        assert read["mix"] == pytest.approx(chart.strategy(node))
        assert read["evs"] == pytest.approx(chart.action_ev(node))
        assert (read["grades"] == graded(chart, node)).all()
        for text in spot["texts"]:
            weights = by_class(read_range(text or "none", notes := []))
            assert weights == pytest.approx(chart.range_of(node.seat, node.children[1]), abs=0.0051)
            assert notes == []
    pio, gto_plus, hrc = spots[0]["texts"]
    hand, weight = "[2-9TJQKA]{2}[so]?", r"(:0\.\d\d?)?"
    span = f"{hand}(-{hand})?"
    assert re.fullmatch(f"({hand}{weight},)+", f"{pio},")
    assert re.fullmatch(
        rf"({span},)*(\[(?P<n>\d+\.0)\]{span}(,{span})*\[/(?P=n)\],)+", f"{gto_plus},"
    )
    assert re.fullmatch(rf"(({span}|{hand}\+|{hand}{weight}) )+", f"{hrc} ")


def test_a_spot_that_a_chart_lacks_gives_way_to_the_most_like():
    asked = {
        "BTN raise/BB": "BTN raise/BB",
        "BTN raise/BB raise/BTN": "BTN raise/BB allin/BTN",
        "CO raise/SB": "SB",
        "UTG": "BTN",
        "?/constructor": "BTN",
    }
    assert on_the_page("spin", 15, *asked)["nearest"] == [*asked.values()]


def test_the_result_is_preflops_for_the_common_nodes():
    charted = pyapp.run("charts", format="spin", depth=20)
    solved = pyapp.run("preflop", stacks="20 20 20", start="chart")
    assert (charted["seats"], charted["tree"]) == (solved["seats"], solved["tree"])
    common = {name for name, reach in solved["reach"].items() if reach >= LISTED_REACH}
    assert set(charted["reach"]) == common
    for name in common:
        assert charted["actor"][name] == solved["actor"][name]
        assert charted["strategy"][name] == solved["strategy"][name]
        assert charted["reach"][name] == pytest.approx(solved["reach"][name], abs=2e-4)
        assert charted["frequencies"][name] == pytest.approx(solved["frequencies"][name], abs=2e-4)


@pytest.mark.parametrize(("format", "depth", "seats"), [("headsup", 12, 2), ("spin", 25, 3)])
def test_preflop_gives_the_charts_verdicts(format, depth, seats):
    chart = chart_of(format, depth)

    def contradictions(start):
        """For each spot, `[hand]`: whether one calls best what the other calls a mistake."""
        solution = Solved("preflop", stacks=f"{depth} x {seats}", start=start).solution.solution
        for node in chart.decisions:
            apart = graded(chart, node) - graded(solution, solution.tree.nodes[node.index])
            yield node, np.abs(apart).max(axis=0) == Grade.MISTAKE - Grade.BEST

    assert not any(hands.any() for _, hands in contradictions("chart"))
    # From scratch it may find another of several equally good ranges for an opponent.
    assert sum(chart.presence(node) @ hands for node, hands in contradictions("scratch")) < 5e-4


def test_every_node_has_a_reach_and_the_ranges_that_get_there():
    chart = chart_of("spin", 25)
    solution = finish(chart.solution())
    assert sum(map(chart.reach, chart.tree.endings)) == pytest.approx(1)
    for ending in chart.tree.endings:
        assert chart.reach(ending) == pytest.approx(solution.reach(ending), abs=2e-4)
        for seat in ending.contenders:
            assert chart.range_of(seat, ending) == pytest.approx(solution.range_of(seat, ending))


def test_the_table_opens_in_preflop_at_the_spot_and_starts_from_the_chart():
    change = Solved("charts", format="six", depth="100").edit("preflop", spot="CO raise/BTN")
    assert (change.tool, change.focus["node"]) == ("preflop", "fold/fold/raise 2.5")
    assert change.fields["payouts"] == change.fields["lock"] == change.fields["bb_ante"] == ""
    job = Job("preflop", change.fields | {"stacks": "55 110 100 80 100 120"})
    first = next(step for step in reports(job) if step.partial).partial().solution
    chart = chart_of("six", 100)
    assert first.strategy(first.tree.root) == pytest.approx(chart.strategy(chart.tree.root))


def test_a_called_pot_goes_to_postflop_and_equity():
    solved, chart = Solved("charts", format="six", depth="100"), chart_of("six", 100)
    flop = solved.tap({"edit": {"kind": "postflop", "spot": "CO raise/BTN"}})
    assert (flop.tool, flop.fields["pot"], flop.fields["stack"]) == ("postflop", "6.5", "97.5")
    called = spot_named(chart, "CO raise/BTN").children[1]
    assert by_class(read_range(flop.fields["oop"], [])) == pytest.approx(chart.range_of(2, called))
    equity = solved.edit("equity", spot="CO raise/BTN")
    texts = flop.fields["oop"], flop.fields["ip"]
    assert (equity.tool, equity.fields["hands"]) == ("equity", "\n".join(texts))
    for spot in ("CO", "UTG raise/BB"):
        assert solved.edit("postflop", spot=spot) == solved.edit("equity", spot=spot)
        assert solved.edit("postflop", spot=spot).fields == {}


def test_the_terminal_has_each_first_in_range_or_one_spot():
    solved = Solved("charts", format="spin", depth="20")
    assert re.findall(r"(\w+), first in", solved.text()) == ["BTN", "SB"]
    assert "BB, after BTN raises to 2\n  Call (" in solved.text(spot="BTN raise/BB")


def test_the_nearest_chart_has_enough_seats_and_the_shorter_stacks_depth():
    assert nearest_chart(Table((9, 200))) == ("headsup", 10)
    assert nearest_chart(Table((500,) * 5)) == ("six", 100)
    assert nearest_chart(Table((2,) * 10, Blinds(ante=0.1))) == ("nine", 8)
