import pytest

import pyapp
from pyapp.tools.pushfold import TOOL
from pyapp.words import render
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
    assert run(**prizes, spread="0", remaining="13", total_chips="200")["gain"][
        "BB v SB"
    ] == pytest.approx(listed, abs=1e-6)


def test_a_seat_all_in_from_posting_does_not_use_up_the_caller():
    assert {"BTN v CO", "SB v CO"} <= set(run(stacks="15 15 15 1")["ranges"])


def test_it_is_preflop_with_all_ins_alone_and_every_decision_has_a_spot():
    table = {"stacks": "4 12 3 9", "ante": "0.125"}
    ranges, strategy = (
        run(**table)["ranges"],
        pyapp.run("preflop", **table, opens="none")["strategy"],
    )
    assert len(ranges) == len(strategy) == 13
    for spot, node in (("BTN", "fold"), ("BB v CO+SB", "allin/fold/allin")):
        assert ranges[spot] == {hand: mix["allin"] for hand, mix in strategy[node].items()}


def test_an_overcall_can_be_locked_by_its_spot():
    percent = run(stacks="9 9 9", lock="bb vs button + sb: AA")["percent"]
    assert percent["BB v BTN+SB"] == pytest.approx(100 * 6 / 1326)


def test_the_sheet_has_every_spot_once_with_its_range():
    fields = BUBBLE | {"lock": "BB v CO+BTN:KK+,QQ:0.6,JJ:0.4"}
    solved, result = Solved("pushfold", **fields), run(**fields)
    grids = solved.block("sheet-grids").blocks
    seats = solved.block("sheet-lines").blocks
    lines = [f"{seat.title} {render(line)}" for seat in seats for line in seat.paragraphs]
    shares = [
        f"{spot} ({share:.0f}%)" for spot, share in result["percent"].items() if " v " in spot
    ]
    assert sorted(line.partition(":")[0] for line in lines) == sorted(shares)
    assert "BB v CO+BTN (1%): QQ+" in lines
    titles = [f"{seat} · {result['percent'][seat]:.1f}%" for seat in ("CO", "BTN", "SB")]
    assert [render(grid.title) for grid in grids] == titles
    pushed = {cell.key: cell.shares[0] for cell in grids[1].cells}
    assert pushed == pytest.approx(result["ranges"]["BTN"], abs=1e-4)


def test_one_tap_leads_from_preflop_to_the_sheet_and_one_back():
    table = BUBBLE | {"lock": "BB v SB:QQ+"}
    there = Solved("preflop", **table).edit("sheet")
    sheet = Solved(there.tool, **there.fields)
    back = sheet.tap(sheet.block("onward", spot="BB v SB").buttons[1].command)
    assert (there.tool, back.tool) == ("pushfold", "preflop")
    assert {name: text for name, text in back.fields.items() if text} == table | {"opens": "none"}
    assert Solved(back.tool, **back.fields).text(**back.focus).startswith("BB, after SB pushes")


def test_a_lock_on_a_raise_stays_off_the_sheet():
    solved = Solved("preflop", stacks="20 20", opens="2x", lock="raise 2:AA:call=1", accuracy="9%")
    change = solved.edit("sheet")
    assert (change.fields["lock"], len(change.notices)) == ("", 1)


def test_a_released_link_opens_on_its_spot_and_hand():
    solved = Solved("pushfold", stacks="10 10", lock="SB:AA")
    text = " ".join(solved.text(spot="BB v SB", hand="JJ").split())
    assert text.startswith("BB, after SB pushes: calls 0.5% of hands. JJ: calling loses")


@pytest.mark.parametrize("tool", ["preflop", "pushfold"])
def test_chips_need_a_big_blind_and_the_small_one_is_half_of_it(tool):
    with pytest.raises(pyapp.InputError, match="seem to be chips") as refusal:
        pyapp.run(tool, stacks="2900 100")
    assert refusal.value.field == "bb"
    assert pyapp.run(tool, stacks="2900 100", bb="40")["sb"] == 20
    assert pyapp.run(tool, stacks="2900 100", bb="1")["bb"] == 1
    assert pyapp.run(tool, stacks="200 200")["bb"] == 1


@pytest.mark.parametrize("example", [TOOL.examples[3], TOOL.examples[4]])
def test_the_examples_fold_the_hands_that_they_say_they_fold(example):
    ranges = run(**example.fields)["ranges"]
    assert ranges[example.focus["spot"]][example.focus["hand"]] == 0
