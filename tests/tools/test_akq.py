"""The numbers are the closed form of a king against an ace or a queen, unless a test says more."""

import numpy as np
import pytest

import pyapp
from pyapp.app.job import Job
from pyapp.panels.betting.place import Place
from pyapp.panels.betting.quizzing import BettingScene
from pyapp.panels.quiz.questions import Spot
from pyapp.steps import finish
from tests.views import Solved, reports

KING = {"oop": "K", "ip": "AQ"}
BUBBLE = {"oop": "K", "ip": "A:0.25,Q", "pot": "10", "stakes": "icm"}
BUBBLE |= {"stacks": "20 45 15 10", "payouts": "50 30 20"}


@pytest.fixture(scope="module")
def king():
    return Solved("akq", **KING)


def values(table):
    return [list(column.values) for column in table.columns[1:]]


def test_what_never_happens_is_null():
    result = pyapp.run("akq", **KING)
    assert result["frequencies"]["bet 2"] == {"fold": None, "call": None}
    assert result["action_ev"]["bet 2"]["A"] == {"fold": None, "call": None}
    assert result["range_ev"][""]["bet 2"] is None
    assert result["action_ev"]["check"]["A"] == pytest.approx({"check": 2, "bet 2": 3}, abs=1e-4)
    assert result["action_ev"]["check/bet 2"]["K"] == pytest.approx(
        {"fold": 0, "call": 0}, abs=1e-4
    )


def test_the_view_explains_the_bet(king):
    text = " ".join(king.text(node="check").split())
    assert "2 × 0.75 + 0 × 0.25 = 1.5" in text
    assert "Moved by betting: 25% (of the pot, to IP)" in text
    assert "OOP, holding K, does as well by calling as by folding" in text
    assert "IP, holding Q, does as well by bluffing" in text
    assert np.allclose(values(king.block("odds")), [[1 / 3, 1 / 3, 0.5, 0.5]] * 2, atol=1e-4)
    endings = [[0.375, 0.375, 0.25, 0, 0], [0, 0, 0.5, 0, 0], [0.75, 0.75, 0, 0, 0]]
    assert np.allclose(values(king.block("endings")), endings, atol=1e-3)


def test_the_figures_beside_the_strategy(king):
    assert values(king.block("equity"))[-1] == pytest.approx([-0.5, 0.5], abs=1e-4)
    assert "Pot odds: 2 ÷ (4 + 2) = 33.3%" in king.text(node="check")
    assert "ends this way 37.5% of the time" in king.text(node="check/bet 2/call")


def test_the_quiz_asks_about_unlocked_hands_and_knows_their_best_play():
    solved = Solved("akq", **KING, lock="check:Q:check=0.5")
    place = Place(solved.solution, {"node": "check"})
    spot = Spot.of(place.policy, place.node, BettingScene(place), 0)
    assert (spot.held > 0).tolist() == [True, False]
    calls = solved.job.result(solved.solution)["frequencies"]["check/bet 2"]["call"]
    assert spot.losses[:, 0] == pytest.approx([2 * calls, 0])
    assert calls > 0.1


def test_unlocking_one_decision_keeps_the_others():
    solved = Solved("akq", **KING, lock="check:Q:check=0.5; check/bet 2:K:call=1")
    assert solved.edit("unlock", node="check").fields == {"lock": "check/bet 2:K:call=1"}


def test_a_decision_that_is_never_reached_is_marked(king):
    assert "never reached" in king.text(node="bet 2")
    assert "never reached" not in king.text(node="check")


def test_a_stale_focus_goes_as_far_as_it_can(king):
    assert king.text(node="check/bet 7/call", hand="2") == king.text(node="check")


@pytest.mark.parametrize("lock", ["", "call=0", "call=0.25", "call=1"])
def test_ev_against_the_calling_frequency_is_the_same_wherever_the_slider_is(lock):
    solved = Solved("akq", **KING, lock=lock and f"check/bet 2:K:{lock}")
    focus = {"node": "check/bet 2"}
    solved.solution = finish(solved.job.tool.refine(solved.solution, focus))
    assert solved.job.tool.refine(solved.solution, focus) is None
    assert solved.job.tool.refine(solved.solution, {"node": "check"})
    countered, unnoticed = solved.block("frequency-chart", **focus).figure["data"]
    calls = np.array(countered["x"])
    assert len(calls) > 11
    assert countered["y"] == pytest.approx(np.maximum(2 - calls, 1 + calls), abs=1e-3)
    assert unnoticed["y"] == pytest.approx([1.5] * 11, abs=1e-4)


def test_ev_against_the_bet_size():
    (curve,) = Solved("akq", **KING, oop_bets="none").block("size-chart").figure["data"]
    sizes = np.array(curve["x"])
    assert curve["y"] == pytest.approx(1 + sizes / (1 + sizes), abs=2e-3)


def test_dragging_locks_and_shows_the_counter(king):
    change = king.edit("lock", node="check/bet 2", hands="K", action="call", value=0.25)
    assert change.fields == {"lock": "check/bet allin:K:call=0.25"}
    locked = Solved("akq", **KING, **change.fields)
    text = " ".join(locked.text().split())
    assert "earns 1.75 instead of 1.50, a change of +0.25" in text
    assert "IP bets 2 with 100% of their hands, not 75%" in text
    again = locked.edit("lock", node="check/bet 2", hands="K", action="call", value=1)
    assert again.fields == {"lock": "check/bet allin:K:call=1"}
    assert locked.edit("unlock", node="check/bet 2").fields == {"lock": ""}


def test_work_kept_for_dragging_never_leaks_into_another_scenario(king):
    def after_the_king(**fields):
        job = Job("akq", KING | {"lock": ":K:check=1"} | fields)
        job.inputs.previous = king.solution
        return finish(job.work(explore=True))

    assert after_the_king().unlocked.analysis is king.solution.analysis
    assert after_the_king(pot="6").unlocked.analysis.evs == pytest.approx([2.25, 3.75], abs=1e-4)


@pytest.mark.parametrize(("size", "bet"), [("75%", "bet 7.5"), ("allin", "bet 9"), ("1", "bet 1")])
def test_a_dragged_lock_outlives_a_change_of_pot_and_stack(size, bet):
    solved = Solved("akq", **KING, ip_bets=size)
    node = "check/" + solved.solution.analysis.tree.nodes[1].names[1]
    lock = solved.edit("lock", node=node, hands="K", action="call", value=0.25).fields
    result = pyapp.run("akq", **KING, ip_bets=size, pot="10", stack="9", **lock)
    assert result["strategy"][f"check/{bet}"]["K"]["call"] == pytest.approx(0.25)


def test_a_lock_that_no_longer_fits_offers_to_go():
    with pytest.raises(pyapp.InputError) as refusal:
        pyapp.run("akq", **KING, lock="check:A:check=0; check/bet 3:K:call=1")
    assert [repair.text for repair in refusal.value.repairs] == ["check:A:check=0", ""]


def test_against_a_king_that_never_calls_the_queen_always_bluffs():
    locked = Solved("akq", **KING, lock="check/bet 2:K:call=0")
    assert "with Q, IP bets 2: 100% of the time, not 50%" in " ".join(locked.text().split())


def test_evs_are_not_rounded_before_they_are_written():
    solved = Solved("akq", **KING, pot="2000", stack="1234")
    evs = values(solved.block("action-ev", node="check"))
    assert evs[1][0] == pytest.approx(2000 + 1234 * 2000 / 3234, abs=0.004)


def test_the_lesson_on_streets_agrees_with_the_solver():
    fields = {"oop": "K", "ip": "A:0.1,Q:0.9", "pot": "4", "stack": "30", "oop_bets": "none"}
    solved = Solved("akq", **fields, ip_bets="geo", streets="2")
    pots, bets, betting, bluffs = values(solved.block("streets"))
    assert (pots, bets) == (pytest.approx([4, 16]), pytest.approx([6, 24]))
    frequencies = solved.job.result(solved.solution)["frequencies"]
    first, second = frequencies["check"]["bet 6"], frequencies["check/bet 6/call/check"]["bet 24"]
    assert betting == pytest.approx([first, first * second], abs=1e-3)
    assert bluffs[0] > bluffs[1] == pytest.approx(24 / 64)
    *curves, best = solved.block("streets-chart").figure["data"]
    assert best["y"][1] == pytest.approx(solved.solution.analysis.evs[1], abs=1e-4)
    assert [max(curve["y"]) for curve in curves] == pytest.approx(best["y"])


def test_a_later_lock_replaces_an_earlier_one():
    lock = "check:Q:check=1; check:AQ:check=0.2; check:Q:check=1"
    strategy = pyapp.run("akq", **KING, lock=lock)["strategy"]["check"]
    assert [strategy[hand]["check"] for hand in "AQ"] == pytest.approx([0.2, 1])


@pytest.mark.parametrize(
    ("fields", "field", "cause"),
    [
        ({"ip": "A:0"}, "ip", "empty"),
        ({"ip": "K"}, "ip", "only K"),
        ({"lock": "check:K:check=1"}, "lock", "IP's turn"),
        ({"lock": ":K:call=1"}, "lock", "check, bet 2"),
        ({"lock": "check/check:K:check=1"}, "lock", "is over"),
        ({"lock": ":K:check=0.2,bet 2=0.2"}, "lock", "sum to 0.4"),
        ({"stack": "9000", "ip_bets": " ".join(map(str, range(1, 2000)))}, "ip_bets", "2,000"),
        (
            {"stack": "1e9", "oop_raises": "2x 3x", "ip_raises": "2x 3x", "max_raises": "20"}
            | {"ip_bets": "1"},
            "max_raises",
            "2,000",
        ),
    ],
)
def test_refusals_name_the_cause(fields, field, cause):
    with pytest.raises(pyapp.InputError, match=cause) as refusal:
        pyapp.run("akq", **KING | fields)
    assert refusal.value.field == field


def test_the_chip_solution_stands_beside_the_one_for_prizes():
    bubble = Solved("akq", **BUBBLE)
    assert "OOP calls with 29% of their hands, not 33%" in " ".join(bubble.text().split())
    theory, actual, for_chips = values(bubble.block("odds"))
    assert actual == pytest.approx(theory, abs=1e-4)
    assert for_chips == pytest.approx([0.4, 0.4, 2 / 3, 1 / 3])


def test_the_cost_of_the_chip_strategy_is_what_locking_it_costs():
    fields = BUBBLE | {"oop": "KQJ", "ip": "AQT9", "oop_bets": "none"}
    chips = pyapp.run("akq", **fields | {"stakes": "chips", "payouts": ""})["strategy"]["check"]
    lock = ";".join(f"check:{hand}:check={mix['check']}" for hand, mix in chips.items())
    cost = pyapp.run("akq", **fields)["ev"][1] - pyapp.run("akq", **fields, lock=lock)["ev"][1]
    unnoticed, countered, _ = values(Solved("akq", **fields).block("chip-cost"))
    assert countered[1] == pytest.approx(cost, abs=1e-3)
    # Against an equilibrium, no other strategy gains.
    assert min(unnoticed) >= 0
    assert max(unnoticed) > 0.01


def test_stopping_writes_an_accuracy_that_gives_the_same_strategy():
    fields = {"oop": "AKQ", "ip": "KQJ", "deck": "pairs"}
    stops = (step for step in reports(Job("akq", fields)) if step.partial)
    stop = next(step for step in stops if step.partial().convergence.iterations[-1] > 50)
    assert pyapp.run("akq", **fields, **stop.on_stop)["ev"] == stop.partial().analysis.evs


@pytest.mark.parametrize(
    "steep",
    [
        {"stakes": "crra", "gamma": "0.999", "stacks": "4000 2000", "pot": "2000"},
        {"stakes": "crra", "gamma": "0.99", "stacks": "4000 2000", "pot": "2000"},
        {"stack": "2000"},
    ],
)
def test_an_ending_that_costs_many_pots_does_not_stall_the_solver(steep):
    result = pyapp.run("akq", **KING, **steep)
    assert result["gap"] <= 1e-6
    assert result["iterations"] < 1500


def test_running_out_of_work_is_noted(monkeypatch):
    monkeypatch.setattr("pyapp.games.postflop.cfr.solver.MOST_WORK", 1)
    result = pyapp.run("akq", **KING)
    assert result["gap"] > 1e-6
    assert "limit of work" in result["notes"][0]


def test_no_bluffs_are_claimed_where_equal_prizes_make_every_play_as_good():
    text = Solved("akq", **KING, stakes="icm", stacks="2 2 2", payouts="5 5 5").text()
    assert "adds nothing" in text
    assert "does as well by calling" in text
    assert "bluffs just enough" not in text


def test_a_tiny_gap_is_written_out_only_if_it_was_asked_for():
    assert "Gap to equilibrium: < 0.0001%" in Solved("akq", **KING).text()
    assert "Gap to equilibrium: 0.00000" in Solved("akq", **KING, accuracy="0.00001%").text()
