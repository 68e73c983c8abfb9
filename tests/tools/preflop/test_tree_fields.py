"""The fields that choose the tree, and what the result and the page say of it."""

import pytest

import pyapp
from pyapp.words import render
from tests.views import Solved


def run(**fields):
    return pyapp.run("preflop", accuracy="5%", **fields)


def test_the_result_says_what_was_chosen():
    assert run(stacks="100 100 100")["tree"] == {
        "opens": "2.5x 3x",
        "threebets": "3x 4x",
        "fourbets": "2.2x 2.5x",
        "flats": "any",
        "limps": "SB",
        "callers": "2",
    }


def test_one_tap_leads_to_all_in_or_fold_and_one_back():
    solved = Solved("preflop", stacks="15 15", accuracy="5%")
    for said, decisions in (("opens of 2x", 2), ("all-in or fold", 8)):
        [line] = (it for it in solved.blocks() if getattr(it, "field", "") == "opens")
        assert said in render(line.text)
        fields = solved.fields | line.offers[0].command["edit"]["fields"]
        solved = Solved("preflop", **fields)
        assert len(solved.solution.solution.decisions) == decisions


def test_a_flop_checked_down_gives_each_hand_its_equity():
    lock = ":any:raise 2=1; raise 2:any:fold=1; raise 2:AA:call=1"
    result = run(stacks="20 20", realisation="100%", lock=lock)
    assert set(result["flop_ev"]) == {"raise 2/call"}
    assert result["flop_ev"]["raise 2/call"]["SB"]["KK"] == pytest.approx(4 * 0.18054, abs=1e-3)


def test_on_a_flop_aces_take_more_than_the_pot_and_rake_costs_the_table():
    result = run(stacks="100 100", rake="5%", rake_cap="3")
    assert result["flop_ev"]["raise 2.5/call"]["SB"]["AA"] > 5
    assert sum(result["ev"]) < -0.05


def test_prizes_are_not_raked():
    result = run(stacks="9 9 9", payouts="2 1", rake="5%")
    assert sum(result["ev"]) == pytest.approx(0, abs=1e-9)
    assert "rake" in result["notes"][0]


@pytest.mark.parametrize(
    ("fields", "node"),
    [
        ({"stacks": "100 100", "lock": "SB:AA"}, "allin"),
        ({"stacks": "100 100", "lock": "BB v SB:AA"}, "allin"),
        ({"stacks": "40 40 40", "lock": ":22:call=1"}, "call"),
        (
            {"stacks": "9 9 9", "callers": "1", "opens": "none", "lock": "BB v BTN+SB:AA"},
            "allin/allin",
        ),
        ({"stacks": "12 12 12", "limps": "any"}, "call/call"),
    ],
)
def test_what_a_lock_or_a_field_names_is_in_the_tree(fields, node):
    assert node in run(**fields)["strategy"]
