import pytest

import pyapp
from pyapp.app.carry_over import carry_over
from pyapp.tools.pushfold import TOOL
from pyapp.view.blocks import Notice
from tests.views import Solved

BUBBLE = {"stacks": "25 15 8 12", "payouts": "50 30 20"}


def run(**fields):
    return pyapp.run("pushfold", **fields)


@pytest.mark.parametrize(
    ("fields", "blamed", "cause"),
    [
        ({"stacks": "10"}, "stacks", "at least two"),
        ({"stacks": "10 0 10"}, "stacks", "Stack 2 is 0"),
        ({"stacks": "1 1 1 1 9", "ante": "1"}, "stacks", "more than three seats with no chips"),
        ({"sb": "100"}, "bb", "larger than the big blind"),
        ({"sb": "2", "bb": "1"}, "sb", "larger than the big blind"),
        ({"bb": "0.2"}, "sb", "larger than the big blind"),
        ({"bb": "0"}, "bb", "above 0"),
        ({"ante": "-1"}, "ante", "at least 0"),
        ({"accuracy": "0"}, "accuracy", "at least"),
        ({"lock": "CO:AA"}, "lock", "no decision “CO”"),
        ({"lock": "BB:AA"}, "lock", "such as BB v SB"),
        ({"lock": "SB"}, "lock", "a colon and a range"),
        ({"lock": "SB:AZ"}, "lock", "AZ"),
        ({"lock": "SB:AA;" * 1001}, "lock", "at most 1,000"),
        ({"stacks": "10 0.8", "lock": "BB v SB:AA"}, "lock", r"may push \(SB\)"),
        ({"stacks": "10 0.3", "lock": "SB:AA"}, "lock", "Nobody has a decision"),
        ({"payouts": "2 1", "others": "5 x 199999"}, "others", "200,000"),
    ],
)
def test_refusals_name_the_field_and_the_cause(fields, blamed, cause):
    with pytest.raises(pyapp.InputError, match=cause) as refusal:
        run(**{"stacks": "10 10"} | fields)
    assert refusal.value.field == blamed


def test_a_blind_all_in_from_posting_gives_the_small_blind_its_pot_odds():
    # 0.3 more to win 1.6, so AA's 85.2% against any hand gains 0.852 * 1.6 - 0.3.
    result = run(stacks="10 0.8")
    assert result["percent"] == {"SB": 100}
    assert result["gain"]["SB"]["AA"] == pytest.approx(0.8520371 * 1.6 - 0.3)
    assert "BB is all-in from posting" in result["notes"][0]


def test_with_no_decision_left_the_blinds_show_down():
    assert run(stacks="10 0.3")["ranges"] == {}
    assert "straight to a showdown" in Solved("pushfold", stacks="10 0.3", payouts="2 1").text()


def test_a_spot_never_reached_has_null_gains_and_the_page_says_so():
    assert set(run(stacks="10 10", lock="SB:none")["gain"]["BB v SB"].values()) == {None}
    assert "never lead" in Solved("pushfold", stacks="10 10", lock="SB:none").text(spot="BB v SB")


def test_locks_are_read_as_people_type_them_and_the_later_one_wins():
    result = run(stacks="10 10 10", lock="button: any；ｂｂ vs. btn : AA ; BTN:KK:0.5, AsAh;")
    assert result["percent"]["BB v BTN"] == pytest.approx(100 * 6 / 1326)
    assert result["percent"]["BTN"] == pytest.approx(100 * 4 / 1326)
    assert "a sixth of AA" in result["notes"][0]


def test_the_rest_of_the_field_may_be_listed_or_counted():
    prizes = {"stacks": "12 8 20", "payouts": "30 20 15 10 8 7 5 5 5 5 5 5"}
    listed = run(**prizes, others="16 x 10")["gain"]["BB v SB"]
    assert run(**prizes, remaining="13", total_chips="200")["gain"]["BB v SB"] == pytest.approx(
        listed, abs=1e-6
    )


def test_a_seat_all_in_from_posting_does_not_use_up_the_caller():
    assert {"BTN v CO", "SB v CO"} <= set(run(stacks="15 15 15 1")["ranges"])


@pytest.mark.parametrize(("stacks", "says_so"), [("9 9 9", True), ("9 9", False), ("9 9 1", False)])
def test_a_note_says_when_a_second_caller_is_possible(stacks, says_so):
    assert any("preflop" in note for note in run(stacks=stacks)["notes"]) == says_so


def test_one_tap_opens_the_same_table_with_two_callers():
    solved = Solved("pushfold", **BUBBLE, lock="BB v SB:QQ+")
    [offer] = [o for block in solved.blocks() if isinstance(block, Notice) for o in block.offers]
    change = carry_over(solved.edit(offer.command["edit"]["kind"]))
    result = pyapp.run(change.tool, **change.fields)
    assert (change.tool, len(result["strategy"])) == ("preflop", 13)
    assert result["frequencies"]["fold/fold/allin"]["allin"] == pytest.approx(18 / 1326, abs=0.01)


def test_a_released_link_opens_on_its_spot_and_hand():
    solved = Solved("pushfold", stacks="10 10", lock="SB:AA; BB v SB:KK+")
    focus = {"spot": "BB v SB", "hand": "JJ"}
    assert "BB, after SB pushes: calls" in solved.text(**focus)
    assert solved.block("range", **focus).selected == "JJ"
    assert solved.block("range", **focus, paint="BB v SB").paint


@pytest.mark.parametrize("example", [TOOL.examples[3], TOOL.examples[4]])
def test_the_examples_fold_the_hands_that_they_say_they_fold(example):
    ranges = run(**example.fields)["ranges"]
    assert ranges[example.focus["spot"]][example.focus["hand"]] == 0
