"""The tournament fields, through `icm`."""

import pytest

import pyapp


def run(**fields):
    return pyapp.run("icm", **{"stacks": "50 30 20", "payouts": "70 30"} | fields)


@pytest.mark.parametrize(
    ("fields", "blamed", "advice"),
    [
        ({"payouts": "0 0"}, "payouts", "first prize"),
        ({"remaining": "2"}, "remaining", "3 players are listed"),
        ({"remaining": "10", "average": "10"}, "average", "more than 10."),
        ({"remaining": "10", "total_chips": "90"}, "total_chips", "more than 100."),
        ({"remaining": "10", "average": "30", "total_chips": "900"}, "total_chips", "hold 300"),
    ],
)
def test_refusals_say_what_would_work(fields, blamed, advice):
    with pytest.raises(pyapp.InputError, match=advice) as refusal:
        run(**fields)
    assert refusal.value.field == blamed


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"payouts": "70 30 20 10"}, "4th place down"),
        ({"pool": "900"}, "no % signs"),
        ({"payouts": "70% 40%"}, "110%"),
        ({"average": "40"}, "average stack was ignored"),
        ({"total_chips": "110"}, "add up to 100, not 110"),
        ({"remaining": "3", "average": "40"}, "add up to 100, not 120"),
        ({"remaining": "5"}, "the same as those listed, 33.33"),
        ({"remaining": "7", "average": "43", "total_chips": "300"}, "in place of the average"),
    ],
)
def test_each_assumption_has_one_note(fields, words):
    [note] = run(**fields)["notes"]
    assert words in note


def test_a_total_that_matches_needs_no_note():
    assert run(stacks="0.1 0.2", total_chips="0.3")["notes"] == []


@pytest.mark.parametrize("lobby", [{"average": "40"}, {"total_chips": "200"}])
def test_the_unlisted_share_the_other_chips(lobby):
    everyone = run(stacks="50 30 20 50 50")["equities"]
    assert run(remaining="5", spread="0", **lobby)["equities"] == pytest.approx(everyone[:3])
