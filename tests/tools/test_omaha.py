"""Omaha in Postflop, Many flops, Equity and Pot control, as a user meets it."""

import json
import subprocess
import sys

import numpy as np
import pytest

import pyapp
from pyapp.app.job import Job
from pyapp.app.run import Run
from pyapp.core.tool import load_tool
from pyapp.steps import finish
from pyapp.view.blocks import Headline, Tabs
from pyapp.view.page import present
from pyapp.words import render

SPOT = {"oop": "AAxx", "ip": "30%", "pot": "100", "stack": "100", "samples": "60"}
SPOT |= {"oop_bets": "100%", "ip_bets": "100%"}
RIVER = SPOT | {"board": "9c6c2dKsTc"}
BUBBLE = {"stakes": "icm", "stacks": "100 400 150 50", "payouts": "50 30 20", "stack": ""}


def shown(run, **focus):
    """The page for this focus with each tab open, as JSON, and the headline."""
    run.look(focus)
    while run.state in ("working", "waiting"):
        run.resume()
        run.advance()
    assert run.error is None
    blocks = run.job.tool.view(run.solution, focus)
    tabs = [tab.key for block in blocks if isinstance(block, Tabs) for tab in block.tabs]
    pages = [present(blocks, focus | {"tab": tab}, "en") for tab in tabs or [""]]
    headlines = [render(block.sentence) for block in blocks if isinstance(block, Headline)]
    return json.dumps(pages, ensure_ascii=False, default=str), "".join(headlines)


def test_the_error_is_the_spread_over_seeds_and_covers_the_exact_answer():
    fields = RIVER | {"oop": "AAKx", "ip": "T987+ ss", "accuracy": "0.2%"}
    exact = pyapp.run("postflop", **fields | {"samples": "1000"})
    assert (exact["ev_error"], exact["notes"]) == (0, [])
    results = [pyapp.run("postflop", **fields, seed=str(seed)) for seed in range(24)]
    evs, error = [own["ev"][0] for own in results], np.mean([own["ev_error"] for own in results])
    assert np.std(evs, ddof=1) == pytest.approx(error, rel=0.45)
    assert np.mean(evs) == pytest.approx(exact["ev"][0], abs=error)
    assert "sample" in results[0]["notes"][0]
    assert results[0] == pyapp.run("postflop", **fields)


def test_your_hand_is_in_the_sample_with_its_own_weight_and_gets_a_verdict():
    plain = pyapp.run("postflop", **RIVER)
    result = pyapp.run("postflop", **RIVER, hand="3c Ac 4h Ad")
    assert {*result["strategy"][""]} == {*plain["strategy"][""], "AdAc4h3c"}
    assert result["equity"] == pytest.approx(plain["equity"], abs=0.001)
    page, headline = shown(Run("postflop", RIVER | {"hand": "AcAd4h3c"}), node="check/bet 100")
    assert headline.startswith("With A♦ A♣ 4♥ 3♣, OOP calls")
    assert "Nut flush" in page
    bets = plain["frequencies"][""]["bet 100"]
    assert shown(Run("postflop", RIVER))[1].startswith(f"OOP bets {bets:.0%} of the time.")
    outside = pyapp.run("postflop", **RIVER, hand="7h3d2s2h")
    assert outside["strategy"]["bet 100"]["7h3d2s2h"].keys() == {"fold", "call"}
    assert "a trace" in outside["notes"][0]


@pytest.mark.parametrize(
    ("fields", "field", "cause"),
    [
        ({"oop": "TT+", "ip": "AAxx"}, "oop", "is hold'em"),
        ({"ip": "KKxxx"}, "ip", "some have five"),
        ({"oop": "AAxx, KK"}, "oop", "not an Omaha hand"),
        ({"oop": "AAxx !AA"}, "oop", "No Omaha hand"),
        ({"oop": "9c9dxx"}, "oop", "board blocks"),
        ({"oop": "AAAx", "ip": "AAxx"}, "ip", "shares a card"),
        ({"ip": "130%"}, "ip", "not a share"),
        ({"hand": "AhAd"}, "hand", "2 cards"),
        ({"hand": "AhAd9c3s"}, "hand", "used twice"),
        ({"samples": "5000"}, "samples", "3,000"),
        ({"lock": ":full-house:check=1"}, "lock", "has no"),
    ],
)
def test_bad_input_is_refused_with_its_field_and_cause(fields, field, cause):
    with pytest.raises(pyapp.InputError, match=cause) as refusal:
        pyapp.run("postflop", **RIVER | fields)
    assert refusal.value.field == field


def test_the_line_under_each_field_counts_its_hands():
    job = Job("postflop", RIVER)
    job.result()
    assert render(job.inputs.summaries["oop"]).startswith("6,961 Omaha hands, 2.6% of all; 5,")
    job = Job("equity", {"hands": "AAxx vs 30% !AA", "trials": "1000"})
    job.result()
    assert "6,961, 74," in render(job.inputs.summaries["hands"])


def test_a_lock_names_kinds_or_patterns_and_a_slider_writes_one():
    strategy = pyapp.run("postflop", **RIVER, lock=":any:bet 100=1; :nut-flush,KKxx:check=1")
    for hand, mix in strategy["strategy"][""].items():
        is_held = ("Ac" in hand and hand.count("c") > 1) or hand.count("K") > 1
        assert mix["check"] == is_held
    run = Run("postflop", RIVER)
    shown(run)
    event = {"node": "", "hands": "overpair+no-blocker", "action": "bet 100", "value": 0.5}
    change = run.job.tool.edits["lock"](run.solution, RIVER, event)
    assert change.fields == {"lock": ":overpair+no-blocker:bet 100%=0.5"}
    page, _ = shown(Run("postflop", RIVER | change.fields), **change.focus)
    assert "best counter earns" in page


def test_a_flop_for_prizes_can_be_walked_to_the_river_with_every_tab():
    run = Run("postflop", SPOT | BUBBLE | {"board": "9c6c2d", "oop": "AAxxx", "detail": "quick"})
    page, headline = shown(run)
    assert headline.startswith("OOP bets")
    assert "Overpair · Nut flush draw" in page
    line = ["check", "check", "Kc", "check", "check", "2s", "bet 100", "call"]
    for steps in (2, 3, 7, 8):
        page, _ = shown(run, node="/".join(line[:steps]), by="blocker", hand="AKs")
        assert "AKs" not in page
        assert "NaN" not in page
    assert "Nut flush blocker" in page


def test_many_flops_are_each_solved_as_postflop_would():
    fields = SPOT | {"ip": "any", "samples": "20", "detail": "quick"}
    fields |= {"turn_bets": "none", "river_bets": "none"}
    result = pyapp.run("flops", **fields, flops="9c6c2d, As7h2d")
    alone = pyapp.run("postflop", **fields, board="9c6c2d")
    assert (result["flops"][0]["ev"], result["hand_ev"]) == (alone["ev"], None)
    assert result["flops"][0]["ev_error"] == alone["ev_error"]
    # AAxx has 6,121 hands beside the first flop, and 3,151 beside the second.
    assert result["flops"][1]["weight"] == pytest.approx(3151 / (3151 + 6121), abs=0.005)
    assert "Every hand" not in shown(Run("flops", fields | {"flops": "1"}))[0]


def test_equity_carries_omaha_ranges_to_postflop():
    texts = {"hands": "AAxx vs 30%", "board": "9c6c2d", "trials": "1000"}
    solution = finish(Job("equity", texts).work(explore=False))
    carry = load_tool("equity").edits["carry"](solution, texts, {"to": "postflop"})
    fields = load_tool("postflop").receive(carry.value).fields
    assert (fields["oop"], fields["ip"], fields["board"]) == ("AAxx", "30%", "9c6c2d")


@pytest.mark.parametrize(
    "more", [{}, {"first": "draw", **BUBBLE}, {"betting": "limit", "bets": "20"}]
)
def test_pot_control_face_up_is_the_mean_of_each_deal(more):
    spot = {"pot": "100", "stack": "100", "board": "9c6c2dKs", "made": "AcAdKhQs"} | more
    draws = ["Jc8c7d4h", "9s9h3d4d", "QhJhTs3c"]
    each = [pyapp.run("potcontrol", **spot, draw=draw) for draw in draws]
    both = pyapp.run("potcontrol", **spot, draw=", ".join(draws))
    assert both["face_up"]["ev_made"] == pytest.approx(np.mean([own["ev_made"] for own in each]))
    assert both["equity_made"] == pytest.approx(np.mean([own["equity_made"] for own in each]))
    assert (both["ev_error"], both["face_up"]["ev_error"]) == (0, 0)
    # Only the draw's cards are hidden, which cannot help the made hand.
    assert both["ev_made"] < both["face_up"]["ev_made"]


@pytest.mark.parametrize("ranges", [("AAxx", "30%"), ("AA", "87s, 99")])
def test_pot_control_charts_both_ways_and_opens_in_postflop(ranges):
    texts = {"pot": "100", "stack": "200", "board": "9c6c2dKs", "samples": "20"}
    run = Run("potcontrol", texts | dict(zip(("made", "draw"), ranges, strict=True)))
    page, headline = shown(run)
    assert headline.startswith("With the cards hidden, the made hand bets")
    assert "first-bets" in page
    assert [*run.solution.by_ratio] == [0.5, 1, 2, 4, 8]
    assert all(hidden for _, hidden in run.solution.by_ratio.values())
    shallower = run.solution.asked.postflop_texts(0.5)
    assert (shallower["pot"], shallower["stack"]) == ("250", "125")
    change = run.job.tool.edits["ranges"](run.solution, run.texts, {})
    assert (
        pyapp.run(change.tool, **change.fields)["ev"][0] == run.job.result(run.solution)["ev_made"]
    )


def test_holdem_loads_nothing_of_omaha():
    code = """
import sys
from pyapp.app.job import Job
from pyapp.steps import finish
for tool, fields in [
    ("postflop", {"board": "Ks9h5d2c7s", "oop": "30%", "ip": "AK"}), ("potcontrol", {"outs": "9"})
]:
    job = Job(tool, fields | {"pot": "10", "stack": "10"})
    job.tool.view(finish(job.work(explore=False)), {})
print([name for name in sys.modules if "omaha" in name or "hidden" in name])
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"
