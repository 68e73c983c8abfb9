"""What each release did, every later version does. See record.py."""

import json
from pathlib import Path

import pytest

import pyapp
from pyapp.app.links import inherited, read_link
from pyapp.core.tool import load_tool
from tests.matching import fields_of, in_todays_tool
from tests.reading.test_manual import read_as

RECORDS = {
    number: json.loads(Path(__file__).with_name(f"release-{number}.json").read_bytes())
    for number in (1, 2, 3)
}
STORED = json.loads(Path(__file__).with_name("stored-2.json").read_bytes())
"""A browser's storage, links and export after a visit to release 2, and what its forms held."""
SCENARIOS = [(number, name) for number, record in RECORDS.items() for name in record["scenarios"]]
LOOSE = {1: {"akq", "postflop", "pushfold"}, 2: (), 3: {"flops", "postflop", "preflop", "review"}}
"""Release 1 had other solvers. Those of release 3 magnify rounding, which differs by processor."""
SOLVED = {
    "strategy",
    "action_ev",
    "frequencies",
    "hand_ev",
    "range_ev",
    "ranges",
    "percent",
    "gain",
    "reach",
    *("flop_ev", "flops", "hands", "leaks", "periods", "results", "totals"),
}
"""A game may have many equilibria, so these keep their keys and not their numbers."""
UNPROMISED = {"notes", "iterations", "gap"}
REMOVED = {"checked_down"}
"""Keys that the changelog says are gone."""

ONE_CALLER = [
    *(f"{release}example/pushfold/{number}" for release in ("1/", "2/") for number in (0, 2, 3, 4)),
    *(
        f"{release}case/pushfold/{name}"
        for release in ("1/", "2/")
        for name in ("bubble", "nine-seats", "edge-locked-push")
    ),
    "2/example/pushfold/5",
    "2/case/pushfold/bubble-antes",
    "2/case/preflop/pushfold-with-a-blind-all-in",
    "2/case/preflop/pushfold-points-to-overcalls",
    "2/case/reports/position-labels-a",
    "2/case/reports/not-dealt-in-a",
    "2/case/reports/ante-small-blind-a",
    "2/case/reports/level-not-posted-a",
    "2/case/reports/dot-thousands-b",
    "2/case/reports/forum-hand-b",
    "2/case/reports/all-in-post-a",
    "2/case/reports/phh-button-ante",
]
TRAINED = [
    *(f"2/example/train/{number}" for number in range(5)),
    "2/case/train/heads-up-10-blinds",
    "2/case/train/same-questions-everywhere",
]
CORRECTED = {
    **dict.fromkeys(ONE_CALLER, "pushfold allowed one caller, and ignored the folded cards"),
    **dict.fromkeys(TRAINED, "the trainer had no limps or small raises, or checked the flop down"),
    "2/case/train/too-deep": "the trainer refused stacks of over 30 big blinds",
    "1/case/inputs/inputs-file-pokerstars-bounty": "the equities left out the hand's bounties",
    "1/case/inputs/inputs-file-winamax": "the equities left out the hand's bounties",
}
"""Recorded scenarios and input forms whose result was wrong, each with the reason."""


UPGRADES = {
    "postflop": {"oop_raises": "none", "ip_raises": "none", "detail": "full"},
    "preflop": {"opens": "none"},
    "review": {"deepest": "30", "realisation": "100%"},
}
"""The changelog's steps for defaults that changed: the texts that give a release's results."""
WITH_OPENS = dict.fromkeys(("threebets", "fourbets", "limps"), "none") | {
    "flats": "bb",
    "realisation": "100%",
}
"""The further steps for `preflop` with `opens`."""
SAME_IN_EFFECT = {"preflop": WITH_OPENS | {"callers": "2", "accuracy": "0.1%"}}
"""What `auto` or an empty field comes to after those steps."""


def assert_same(actual, recorded, tolerance, where):
    """With no tolerance, only the keys and lengths are compared."""
    if isinstance(recorded, dict):
        for key, part in recorded.items():
            if key == "$length":
                assert len(actual) == part, where
            elif key not in REMOVED:
                inner = actual[int(key) if isinstance(actual, list) else key]
                assert_same(inner, part, tolerance, f"{where}[{key!r}]")
    elif tolerance is not None:
        is_number = isinstance(recorded, float)
        expected = pytest.approx(recorded, rel=1e-8, abs=tolerance) if is_number else recorded
        assert actual == expected, where


def ev_tolerance(result):
    """A solver's EV may move by a few times the accuracy that it is solved to."""
    evs = result["ev"] if "ev" in result else [result["loss"], 1]
    return 1e-9 + 0.005 * max(sum(map(abs, evs)), result.get("bb", 0))


def upgraded(scenario):
    """With the changelog's steps from releases 1 and 2."""
    scenario = in_todays_tool(scenario)
    scenario["fields"] = UPGRADES.get(scenario["tool"], {}) | scenario["fields"]
    if scenario["tool"] == "preflop" and scenario["fields"]["opens"] != "none":
        scenario["fields"] = WITH_OPENS | scenario["fields"]
    if "remaining" in scenario["fields"] or scenario["tool"] == "review":
        scenario["fields"] |= {"spread": "0"}
    return scenario


@pytest.mark.parametrize(
    ("release", "name"), [it for it in SCENARIOS if f"{it[0]}/{it[1]}" not in CORRECTED]
)
def test_a_scenario_gives_the_recorded_result(release, name, run_once):
    scenario = RECORDS[release]["scenarios"][name]
    scenario = upgraded(scenario) if release < 3 else scenario
    if "refuse" in scenario:
        with pytest.raises(pyapp.InputError) as refusal:
            pyapp.run(scenario["tool"], **fields_of(scenario))
        assert refusal.value.field == scenario["refuse"]
        return
    result = run_once(scenario["tool"], **fields_of(scenario))
    assert set(scenario["result"]) <= set(result)
    is_loose = scenario["tool"] in LOOSE[release]
    tolerance = ev_tolerance(result) if is_loose else 1e-9
    for key, recorded in scenario["result"].items():
        if key not in UNPROMISED:
            is_solved = is_loose and key in SOLVED
            assert_same(result[key], recorded, None if is_solved else tolerance, key)


@pytest.mark.parametrize(
    ("release", "tool"),
    [(number, tool) for number in RECORDS for tool in RECORDS[number]["defaults"]],
)
def test_a_tool_keeps_its_fields_and_their_defaults(release, tool):
    recorded = RECORDS[release]["defaults"][tool]
    tool, written_out = inherited(tool, {})
    defaults = {field.name: field.default for field in load_tool(tool).fields} | written_out
    if release < 3:
        defaults |= UPGRADES.get(tool, {}) | SAME_IN_EFFECT.get(tool, {})
    assert recorded.items() <= defaults.items()


@pytest.mark.parametrize(
    ("kind", "text", "read"),
    [
        form
        for record in RECORDS.values()
        for form in record["input_forms"]
        if form[1] not in CORRECTED
    ],
)
def test_an_input_form_reads_the_same(kind, text, read):
    assert read_as(kind, text) == read


def test_a_packed_link_opens_whole():
    packed = RECORDS[1]["packed_link"]
    assert read_link(packed["link"])[:2] == (packed["tool"], packed["fields"])


@pytest.mark.parametrize("stored", STORED["links"], ids=lambda stored: stored["link"][:24])
def test_a_link_from_the_address_bar_opens_whole(stored):
    notes, expected = [], in_todays_tool(stored)
    tool, fields = read_link(stored["link"], notes)
    assert (tool, notes) == (expected["tool"], [])
    assert expected["fields"].items() <= fields.items()


def test_the_public_imports_work():
    from pyapp import InputError, run
    from pyapp.core.fields import Field
    from pyapp.core.inputs import Inputs
    from pyapp.core.progress import Work
    from pyapp.core.tool import Example, Focus, Tool
    from pyapp.games.stakes import Stakes
    from pyapp.reading.scalars import number
    from pyapp.view.blocks import Block, Headline
    from pyapp.words import say

    names = [InputError, run, Field, Inputs, Work, Example, Focus, Tool, Stakes, number, Block]
    assert all(names)
    assert Headline(say("Pot")).sentence.template == "Pot"
