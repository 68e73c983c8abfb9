import json

import numpy as np
import pytest

import pyapp
from pyapp.app.job import Job
from pyapp.reading.notation.ranges import read_range
from pyapp.tools.postflop.examples import PRESETS, RIVERS
from pyapp.view.page import flattened, present
from pyapp.words import render
from tests.views import Solved

DRY = RIVERS[0].fields


@pytest.fixture(scope="module")
def dry():
    return Solved("postflop", **DRY)


def test_the_grid_and_its_combinations_match_the_result(dry):
    strategy = dry.job.result(dry.solution)["strategy"]["check"]
    focus = {"node": "check", "hand": "AKs"}
    table = dry.block("strategy", **focus)
    assert table.columns[0].values == ["A♥ K♥", "A♦ K♦", "A♣ K♣"]
    mixes = [[*strategy[hand].values()] for hand in ("AhKh", "AdKd", "AcKc")]
    assert np.transpose([column.values for column in table.columns[3:]]).tolist() == mixes
    cells = {cell.key: cell for cell in dry.block("grid", **focus).cells}
    assert cells["AKs"].shares == pytest.approx(np.mean(mixes, axis=0), abs=1e-4)
    assert (cells["AKs"].weight, cells["72o"].weight) == (1, 0)
    assert len(dry.block("all-strategy").columns[0].values) == 222


def test_the_arithmetic_of_a_raise(dry):
    # By hand: OOP calls 66 more to play for 298, and IP risks 99 to win 133.
    theory = dry.block("odds", node="bet 33/raise 99").columns[1].values
    assert theory == pytest.approx([66 / 298, 66 / 298, 99 / 232, 133 / 232])


def test_dragging_the_whole_range_moves_the_marginal_hands(dry):
    change = dry.edit("lock", node="bet 33", hands="", action="fold", value=0.6)
    result = pyapp.run("postflop", **DRY, **change.fields)
    assert result["frequencies"]["bet 33"]["fold"] == pytest.approx(0.6, abs=0.03)
    assert result["strategy"]["bet 33"]["KhKd"]["fold"] == 0
    assert result["strategy"]["bet 33"]["QcJd"]["fold"] == 1
    assert result["ev"][0] > dry.solution.analysis.evs[0] + 1
    assert len(change.fields["lock"]) < 500


def test_a_dragged_slider_stays_put_while_the_earlier_play_adapts(dry):
    change = dry.edit("lock", node="bet 33/raise 99", hands="", action="call", value=0.1)
    slider = Solved("postflop", **DRY, **change.fields).block("lock-1", node="bet 33/raise 99")
    assert slider.value == pytest.approx(0.1, abs=1e-3)
    assert "as the earlier play adapts" in render(slider.readout)


def test_dragging_one_class_keeps_the_other_locks():
    solved = Solved("postflop", **DRY, lock="check:AA:check=1")
    change = solved.edit("lock", node="", hands="99", action="bet 75", value=1)
    assert change.fields == {"lock": "check:AA:check=1; :99:bet 75%=1"}


def test_every_partial_solution_has_a_view_with_the_gap_so_far():
    job = Job("postflop", RIVERS[3].fields)
    partials = [step.partial() for step in job.work(explore=False) if step.partial]
    lengths = set()
    for partial in partials:
        blocks = present([*flattened(job.tool.view(partial, {}))], {}, "ja")
        json.dumps(blocks, allow_nan=False)
        chart = next(block for block in blocks if block.get("id") == "gap-chart")
        lengths.add(len(chart["figure"]["data"][0]["y"]))
    assert len(lengths) > 2


def test_what_was_read_is_summarised(dry):
    assert (
        render(dry.job.inputs.summaries["oop"])
        == "266 combinations, 20.1% of all hands; 222 on this board"
    )


def test_a_hand_that_never_meets_the_other_range_is_kept():
    result = pyapp.run("postflop", board="2c3d7h8s9c", oop="AsAh,KK", ip="AsQd", pot="1", stack="1")
    assert result["action_ev"][""]["AsAh"] == {"check": None, "bet 0.75": None}
    assert sum(result["strategy"][""]["AsAh"].values()) == pytest.approx(1)


@pytest.mark.parametrize(
    ("fields", "field", "cause"),
    [
        ({"oop": "AA:0"}, "oop", "empty"),
        ({"ip": "KsKh"}, "ip", "board blocks"),
        ({"oop": "AsAh", "ip": "AsKd,AhQd"}, "ip", "shares a card"),
        ({"oop": "AsAh", "ip": "any:1e-15,AsKd"}, "ip", "shares a card"),
        ({"board": "Ks9h"}, "board", "2 cards"),
        ({"lock": ":AA:check=1"}, "lock", "no “AA”"),
        ({"lock": ":AZ:check=1"}, "lock", "not a hand"),
        (
            {"oop": "any", "ip": "any", "ip_bets": " ".join(map(str, range(1, 99)))},
            "ip_bets",
            "500",
        ),
    ],
)
def test_refusals_name_the_cause(fields, field, cause):
    with pytest.raises(pyapp.InputError, match=cause) as refusal:
        pyapp.run("postflop", **DRY | fields)
    assert refusal.value.field == field


def test_the_ready_made_ranges_read_without_notes():
    notes = []
    assert all(read_range(text, notes).any() for _, text in PRESETS)
    assert notes == []


def test_dragging_the_whole_range_keeps_the_hand_on_show():
    fields = {"board": "Ks9h5d2c7s", "pot": "100", "stack": "300", "oop": "99,T9s,AJo", "ip": "TT+"}
    solved = Solved("postflop", **fields)
    command = solved.block("lock-1").command["edit"]
    change = solved.edit(**command, value=0.9)
    assert change.focus == {"hand": solved.block("grid").selected}
