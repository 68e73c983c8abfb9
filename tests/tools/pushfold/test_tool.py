import json
import random

import pytest

import pyapp
from pyapp.app.job import Job
from pyapp.forms.accuracy import gap_text
from pyapp.games.pushfold import solver
from pyapp.tools.pushfold import TOOL
from pyapp.view.page import present
from tests.views import Solved

BUBBLE = {"stacks": "25 15 8 12", "payouts": "50 30 20"}


def run(**fields):
    return pyapp.run("pushfold", **fields)


@pytest.mark.parametrize(
    ("fields", "blamed", "cause"),
    [
        ({"stacks": "10"}, "stacks", "at least two"),
        ({"stacks": "10 0 10"}, "stacks", "Stack 2 is 0"),
        ({"stacks": "10 0.5 1"}, "stacks", "SB, BB with no chips"),
        ({"sb": "100"}, "bb", "larger than the big blind"),
        ({"sb": "2", "bb": "1"}, "sb", "larger than the big blind"),
        ({"bb": "0.2"}, "sb", "larger than the big blind"),
        ({"bb": "0"}, "bb", "above 0"),
        ({"ante": "-1"}, "ante", "at least 0"),
        ({"accuracy": "0"}, "accuracy", "at least"),
        ({"lock": "BTN:AA"}, "lock", "no spot “BTN”"),
        ({"lock": "BB:AA"}, "lock", "such as BB v SB"),
        ({"lock": "SB"}, "lock", "a colon and a range"),
        ({"lock": "SB:AX"}, "lock", "AX"),
        ({"lock": "SB:AA;" * 201}, "lock", "at most 200"),
        ({"stacks": "10 0.8", "lock": "BB v SB:AA"}, "lock", "Use one of: SB"),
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


def test_the_limit_of_work_is_noted_with_the_gap_reached(monkeypatch):
    monkeypatch.setattr(solver, "MOST_WORK", 1)
    result = run(**BUBBLE)
    assert result["gap"] > 1e-5
    assert f"at a gap of {gap_text(result['gap'])}" in result["notes"][0]


def test_a_tapped_call_shows_its_gain_and_the_equity_held_and_needed():
    # 9 more to win 20; AA has 85.2% against any hand, and gains 0.852 * 20 - 9.
    text = Solved("pushfold", stacks="10 10", lock="SB:any").text(spot="BB v SB", hand="AA")
    for words in ("gains 8.04 in chips", "holds 85.2% equity", "needs 45.0%"):
        assert words in " ".join(text.split())


def test_prizes_are_compared_with_the_same_table_for_chips():
    solved, chips = Solved("pushfold", **BUBBLE), run(stacks=BUBBLE["stacks"])
    assert f"BB calls 28.0%, not {chips['percent']['BB v SB']:.1f}%" in solved.text(spot="BB v SB")
    cells = solved.block("chip-range", spot="BB v SB").cells
    shown = {cell.key: cell.shares[0] for cell in cells}
    assert shown == pytest.approx(chips["ranges"]["BB v SB"], abs=1e-4)
    assert min(solved.block("seats").columns[-1].values) > 0


def test_the_text_of_a_range_locks_the_spot_to_that_range():
    solved = Solved("pushfold", **BUBBLE)
    [text] = solved.block("range-text", spot="SB").lines
    assert solved.edit("lock", spot="SB").fields == {"lock": f"SB:{text}"}
    expected = run(**BUBBLE)["ranges"]["SB"]
    assert run(**BUBBLE, lock=f"SB:{text}")["ranges"]["SB"] == pytest.approx(expected, abs=0.005)


def test_painting_and_unlocking_change_only_their_own_spot():
    solved = Solved("pushfold", stacks="10 10", lock="sb:AA; bb vs sb: KK, AA")
    assert solved.block("range").paint is None
    assert solved.block("range", paint="SB").paint == {"edit": {"kind": "paint", "spot": "SB"}}
    added = solved.edit("paint", spot="SB", cells=["KK", "QQ"], weight=1)
    assert added.fields == {"lock": "bb vs sb: KK, AA; SB:QQ+"}
    assert (
        solved.edit("paint", spot="SB", cells=["AA"], weight=0).fields["lock"].endswith("SB:none")
    )
    assert solved.edit("unlock", spot="BB v SB").fields == {"lock": "sb:AA"}


def test_the_stacks_and_prizes_carry_over_to_icm():
    change = Solved("pushfold", **BUBBLE, others="7 9").edit("icm")
    result = pyapp.run(change.tool, **change.fields)
    assert (result["stacks"], result["payouts"]) == ([25, 15, 8, 12, 7, 9], [50, 30, 20])


@pytest.mark.parametrize("example", [TOOL.examples[3], TOOL.examples[4]])
def test_the_examples_fold_the_hands_that_they_say_they_fold(example):
    ranges = run(**example.fields)["ranges"]
    assert ranges[example.focus["spot"]][example.focus["hand"]] == 0


def test_every_partial_solution_has_a_view():
    reports = [*Job("pushfold", BUBBLE).work(explore=True)]
    partials = [report.partial() for report in reports if report.partial]
    assert partials[0].play.gap > partials[-1].play.gap
    for solution in partials:
        json.dumps(present(TOOL.view(solution, {"spot": "BB v CO"}), {}, "en"), allow_nan=False)


@pytest.mark.parametrize("seed", range(40))
def test_odd_input_ends_in_a_view_or_a_refusal(seed):
    pick = random.Random(seed).choice
    sizes = ["0.05", "0.6", "1.1", "5", "10", "10", "33", "1e15", "0.000000000001"]
    fields = {
        "stacks": " ".join(pick(sizes) for _ in range(pick([2, 3, 4]))),
        "sb": pick(["", "", "0", "1"]),
        "ante": pick(["", "", "0.1"]),
        "bb_ante": pick(["", "", "1"]),
        "payouts": pick(["", "50 30 20", "1 1 1", "1e15 1", "100 99.9999999"]),
        "others": pick(["", "", "0", "1e15"]),
        "lock": pick(["", "", "", "SB:none", "SB:any", "BB v SB:any", ";"]),
    }
    try:
        solved = Solved("pushfold", **fields)
    except pyapp.InputError as error:
        assert error.field in ("stacks", "lock")  # noqa: PT017
        return
    json.dumps(solved.job.result(solved.solution), allow_nan=False)
    for spot in ("", "SB", "BB v SB", "nowhere"):
        page = solved.page("ja", spot=spot, hand=pick(["AA", "72o", "zz"]), paint=spot)
        json.dumps(page, allow_nan=False)


def test_a_solved_range_is_written_without_traces_of_mixing_but_a_lock_as_given():
    shares = run(stacks=BUBBLE["stacks"])["ranges"]["CO"]
    assert 0 < shares["Q8s"] < 0.05
    [text] = Solved("pushfold", **BUBBLE).block("chip-range-text", spot="CO").lines
    assert "Q9s+, J8s+" in text
    assert f"K8s:{shares['K8s']:.2f}" in text
    locked = Solved("pushfold", stacks="10 10", lock="SB:AA,KK:0.01")
    assert locked.block("range-text", spot="SB").lines == ["AA, KK:0.01"]
