import pytest

import pyapp
from pyapp.core.tool import Change
from pyapp.forms.pasting import absorb, absorber
from pyapp.words import render
from tests.reading.texts import sample


def notices(change):
    return [render(notice) for notice in change.notices]


def test_a_hand_becomes_the_clean_list():
    change = absorb({}, "stacks", sample("pokerstars-bounty.txt"))
    assert change.fields["stacks"].splitlines()[:2] == [
        "Marrow_Jack: 21350",
        '"ottoline (7)": 9300',
    ]
    assert change.focus == {"source": "hand"}
    assert notices(change) == [
        "Read 5 players from a PokerStars hand.",
        "Of the 2 hands, the latest was used.",
    ]


@pytest.mark.parametrize("file", ["semicolon.csv", "shift-jis.csv", "spreadsheet-utf16.txt"])
@pytest.mark.parametrize("name", ["stacks", "payouts"])
def test_a_table_with_both_fills_both(file, name):
    text = sample(file)
    change = absorb({}, name, text)
    assert pyapp.run("icm", **change.fields) == pyapp.run("icm", stacks=text, payouts=text)
    assert len(change.notices) == 2


def test_a_table_fills_only_what_it_has():
    assert [*absorb({}, "stacks", "Alice\t5\nBob\t3").fields] == ["stacks"]
    assert [*absorb({}, "payouts", sample("payout-ranges.txt")).fields] == ["payouts"]
    change = absorb({}, "stacks", "Name,Chips,Prize\nA,5,10\nB,3,20")
    assert [*change.fields] == ["stacks"]
    assert "other column was not used" in notices(change)[-1]


def test_a_structure_fills_the_total_chips():
    fields = absorb({}, "payouts", sample("hrc-structure.json")).fields
    assert fields["total_chips"] == "3000000"
    assert fields["payouts"].endswith("182 x 3\n130.25 x 3\n98.5 x 6")


def test_a_plain_list_stays_as_typed_and_clears_the_source():
    assert absorb({}, "stacks", "5k 3k") == Change({"stacks": "5k 3k"}, {"source": ""})
    assert absorb({}, "payouts", "70 30") is None


def test_text_that_cannot_be_read_is_left_alone():
    assert absorb({}, "stacks", "Name,Chips\nBob,") is None
    assert absorb({}, "gamma", sample("lobby.txt")) is None


def test_other_field_names():
    def on_hand(_texts, hand):
        return Change({"bb": str(hand.blinds.big)}, {"spot": "SB"})

    custom = absorber(
        stacks=("stacks", "others"), prizes=("fit",), total_chips=None, on_hand=on_hand
    )
    assert [*custom({}, "others", sample("semicolon.csv")).fields] == ["others"]
    assert [*custom({}, "fit", sample("hrc-structure.json")).fields] == ["fit"]
    change = custom({}, "stacks", sample("wpn.txt"))
    assert (change.fields, change.focus) == ({"bb": "8000.0"}, {"spot": "SB", "source": "hand"})


@pytest.mark.parametrize("on_hand", [None, lambda _texts, _hand: Change({"stacks": "5 3"})])
def test_a_hand_drops_the_last_scenarios_field_and_says_so(on_hand):
    before = {"payouts": "70 30", "remaining": "300", "average": "55000"}
    change = absorber(on_hand=on_hand)(before, "stacks", sample("wpn.txt"))
    assert {**change.fields, "stacks": ""} == {"stacks": "", "remaining": "", "average": ""}
    assert "Players left 300, Average stack 55000" in notices(change)[-1]
    assert [*absorber(on_hand=on_hand)(before, "stacks", "Alice\t5\nBob\t3").fields] == ["stacks"]
