import json

import pytest

from pyapp.reading.lists.readers import read_prizes
from pyapp.steps import finish
from tests.reading.texts import prizes, refused, sample, stacks

SUMMARY = sample("pokerstars-summary.txt")
PAID = [1146.6, 791.7, 546, 382.2, 273, 218.4, 171.99, 171.99, 120.12]


def test_summary():
    assert prizes(SUMMARY) == (PAID, [])
    assert prizes(SUMMARY.replace("tinfoilOwl (Norway)", "a, $5 (1) (Korea, Republic of)")) == (
        PAID,
        [],
    )
    assert "not stacks" in refused(stacks, SUMMARY).message


def test_a_summary_cut_short_does_not_add_up():
    values, notes = prizes(SUMMARY[: SUMMARY.index("  4:")])
    assert values == PAID[:3]
    assert "$3822.00" in notes[0]


def test_a_summary_is_refused_while_prizes_are_missing():
    head = "PokerStars Tournament #1, No Limit Hold'em\n  1: a (Peru), still playing\n"
    assert "no prize yet" in refused(prizes, head + "  2: b (Peru), ").message
    assert refused(prizes, head + "  2: b (Peru), $5.00 (30%)").line == 2
    assert "second tournament" in refused(prizes, SUMMARY + SUMMARY.replace("#38", "#39")).message
    assert prizes(SUMMARY * 2) == prizes(SUMMARY)


def structure(paid, **more):
    return {"name": "Cup", "prizes": paid, **more}


def test_structure():
    found = finish(read_prizes(sample("hrc-structure.json"), []))
    assert (len(found.values), found.total_chips) == (18, 3_000_000)
    nested = {"folders": [{"structures": [structure({"10": 1.125, "1": 800, "2": 2.375})]}]}
    assert prizes(json.dumps(nested)) == ([800, *[2.375] * 8, 1.125], [])


def test_structure_notes():
    both = [structure({"1": 5}, bountyType="PKO"), structure({"1": 9})]
    values, notes = prizes(json.dumps({"structures": both}))
    assert (values, len(notes)) == ([5], 2)


@pytest.mark.parametrize(
    "paid",
    [{}, {"2": 5}, {"a": 5}, {"1": -5}, {"1": None}, {"1": 5, "2": 6}, {"1": 5, "999999": 5}],
)
def test_bad_structures(paid):
    assert refused(prizes, json.dumps({"structures": [structure(paid)]})).message
