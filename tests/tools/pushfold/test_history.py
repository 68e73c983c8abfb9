"""The seats, blinds, cards and actions are read by eye from the samples."""

import pytest

import pyapp
from pyapp.app.edits import edit
from pyapp.reading.files import decode
from pyapp.tools.pushfold import TOOL
from pyapp.words import render
from tests.matching import SAMPLES
from tests.views import Solved

# Stacks in order of action; sb, bb, ante and bb_ante; spot and cards; a raise that is not all-in.
HANDS = {
    "pokerstars.txt": ([3185, 1240, 4610, 2575, 1890], "100 200 25 0", "CO", "A9s", None),
    "pokerstars-bounty.txt": (
        [37000, 21350, 9300, 13300, 3050],
        "400 800 100 0",
        "CO",
        "AJo",
        1600,
    ),
    "ggpoker.txt": (
        [31260, 142900, 950, 57075, 204380, 88415],
        "1500 3000 400 0",
        "LJ",
        "77",
        None,
    ),
    "888poker.txt": ([240075, 9400, 104375, 184250, 61900], "2500 5000 600 0", "BTN", "KJo", 11000),
    "winamax.txt": ([18915, 96240, 33700, 7465, 52380], "1000 2000 250 0", "BTN", "QTs", 4000),
    "partypoker.txt": (
        [925, 41600, 63030, 27340, 15980, 8125],
        "600 1200 150 0",
        "BTN v CO",
        "94o",
        2600,
    ),
    "wpn.txt": ([129325, 186420, 74905, 412350, 58000], "4000 8000 1000 0", "BTN", "A5s", None),
    "hand.phh": (
        [2310000, 545000, 1860000, 1425000, 860000],
        "30000 60000 0 60000",
        "CO",
        "",
        None,
    ),
}


def sample(name="pokerstars.txt"):
    return decode((SAMPLES / name).read_bytes())


def pasted(text, field="stacks", **texts):
    return edit(TOOL, {field: text, **texts}, {"kind": "paste", "field": field})


def said(change):
    return " ".join(map(render, change.notices))


def played(*actions):
    """The PokerStars sample with other actions. The user, Pia, is second of five."""
    posting, _, _ = sample().partition("tinfoilOwl: folds")
    return posting + "\n".join(actions) + "\n*** SUMMARY ***\n"


@pytest.mark.parametrize("name", HANDS)
def test_a_pasted_hand_fills_the_table_and_gives_what_the_raw_history_gives(name):
    stacks, posts, spot, hand, small_raise = HANDS[name]
    change = pasted(sample(name), lock="UTG:AA", bb_ante="7")
    assert [change.fields[field] for field in ("sb", "bb", "ante", "bb_ante")] == posts.split()
    assert (change.focus["spot"], change.focus["hand"]) == (spot, hand)
    if small_raise:
        assert f"raised to {small_raise:,} without going all-in" in said(change)
    else:
        assert "The model" not in said(change)
    clean = pyapp.run("pushfold", **change.fields, payouts="50 30 20")
    raw = pyapp.run("pushfold", stacks=sample(name), payouts="50 30 20")
    assert clean["stacks"] == stacks
    assert any("without going all-in" in note for note in raw["notes"]) == bool(small_raise)
    assert clean | {"notes": []} == raw | {"notes": []}


def test_a_raw_history_opens_on_the_users_spot_and_given_blinds_win():
    solved = Solved("pushfold", stacks=sample(), bb="300", ante="0")
    result = solved.job.result(solved.solution)
    assert (result["sb"], result["bb"], result["ante"]) == (100, 300, 0)
    assert "CO (Pia Lindqvist) pushes" in solved.text()
    assert solved.block("range").selected == "A9s"


@pytest.mark.parametrize(
    ("actions", "spot", "warning"),
    [
        (["tinfoilOwl: calls 200", "Pia Lindqvist: folds"], "CO", "tinfoilOwl limped"),
        (["tinfoilOwl: raises 2960 to 3160 and is all-in", "Pia Lindqvist: folds"], "CO v HJ", ""),
        (
            [
                "tinfoilOwl: raises 2960 to 3160 and is all-in",
                "Pia Lindqvist: calls 1215 and is all-in",
                "77gravel77: calls 3160",
            ],
            "CO v HJ",
            "77gravel77 was a second caller",
        ),
        # A raise that covers everyone who is left is a push.
        (
            ["tinfoilOwl: folds", "Pia Lindqvist: folds", "77gravel77: raises 2400 to 2600"],
            "CO",
            "",
        ),
    ],
)
def test_what_happened_decides_the_spot_and_the_warning(actions, spot, warning):
    change = pasted(played(*actions))
    assert change.focus["spot"] == spot
    assert warning in said(change)
    assert ("The model" in said(change)) == bool(warning)


def test_a_big_blind_that_gets_a_walk_opens_on_the_small_blinds_push():
    folds = [f"{name}: folds" for name in ("tinfoilOwl", "Pia Lindqvist", "77gravel77")]
    text = played(*folds, "Rook&Ladder: folds").replace("to Pia Lindqvist", "to joão_pé")
    assert pasted(text).focus["spot"] == "BB v SB"


def test_a_player_out_of_the_hand_counts_only_for_the_prizes():
    late = "Seat 2: late (5000 in chips) out of hand (moved from another table into small blind)"
    text = sample().replace("Seat 3: Pia", f"{late}\nSeat 3: Pia", 1)
    fields = pasted(text).fields
    assert fields["others"] == "late: 5000"
    raw = pyapp.run("pushfold", stacks=text, payouts="50 30 20")
    assert raw["gain"] == pyapp.run("pushfold", **fields, payouts="50 30 20")["gain"]
    assert raw["gain"] != pyapp.run("pushfold", stacks=sample(), payouts="50 30 20")["gain"]


def test_a_history_pasted_into_other_stacks_leaves_the_table_alone():
    change = pasted(sample(), "others")
    assert ([*change.fields], change.focus) == (["others"], {})


def test_the_page_asks_how_many_are_left_when_more_are_paid_than_seated():
    fields = pasted(sample()).fields | {"payouts": "9 8 7 6 5 4 3"}
    assert "How many" in Solved("pushfold", **fields).text(source="hand")
    assert "How many" not in Solved("pushfold", **fields, remaining="20").text(source="hand")
