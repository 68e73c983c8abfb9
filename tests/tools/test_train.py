import numpy as np
import pytest

import pyapp
from pyapp.cards.ranges import CLASSES
from pyapp.games import charts
from pyapp.games.grading import grades
from pyapp.panels.preflop_ranges import range_text
from pyapp.panels.preflop_reasons import reasons
from pyapp.panels.quiz.preflop import solved_spot
from pyapp.panels.quiz.questions import PREFLOP_KINDS
from pyapp.steps import finish
from pyapp.tools.charts.lines import spot_named
from pyapp.tools.train.course import Course
from pyapp.tools.train.formats import FORMATS
from pyapp.tools.train.questions import QUESTIONS_A_TABLE, TABLES_AHEAD, Questions
from tests.app.test_session import Page
from tests.views import Solved

HEADS_UP = {"format": "headsup", "shortest": "4", "deepest": "10", "seed": "3"}


def block_in(update, kind):
    return next(block for block in update["view"]["blocks"] if block["kind"] == kind)


@pytest.mark.parametrize(
    ("format", "shortest", "deepest", "seats"),
    [
        ("headsup", 14, 20, {2}),
        ("spin", 3, 9, {3}),
        ("bubble", 12, 25, {4}),
        ("final", 5, 10, {5, 6, 7, 8, 9}),
        ("knockout", 5, 10, {4, 5, 6}),
    ],
)
def test_the_solver_agrees_with_each_answer(format, shortest, deepest, seats):
    fields = {"format": format, "shortest": str(shortest), "deepest": str(deepest), "seed": "2"}
    solved = Solved("train", **fields)
    questions = solved.solution.solved[0]
    table = questions[0].state.table
    assert table.seats in seats
    assert bool(solved.job.result(solved.solution)["bounties"]) == (format == "knockout")
    assert all(shortest <= stack <= deepest for stack in table.stacks)
    change = solved.tap({"edit": {"kind": "source", "number": 0}})
    whole = Solved(change.tool, **{name: text for name, text in change.fields.items() if text})
    solution = whole.solution.solution
    assert whole.solution.holding.hand == questions[0].question.hand
    for asked in questions:
        question = asked.question
        spot = solved_spot(solution, solution.game.tree.named[asked.node])
        trained, solved = (
            grades(it.evs, it.strategy, it.margins)[:, question.hand]
            for it in (question.spot, spot)
        )
        # One may call close what the other does not, but never best what the other calls a mistake.
        assert np.abs(trained - solved).max() <= 1


def test_a_weak_hand_may_fold_to_a_minimum_raise():
    questions = Questions(Course("bubble", 25, 25, 1, seat="bb", spot="raise"))
    asked = (each for index in range(20) for each in finish(questions.solve(index)))
    spot = next(it.question.spot for it in asked if it.node == "raise 2/fold/fold")
    assert spot.accepted[0, CLASSES.index("92o")]
    assert not spot.accepted[0, CLASSES.index("AJs")]


@pytest.mark.parametrize("spot", PREFLOP_KINDS)
def test_a_charts_questions_have_its_figures_and_open_it(spot):
    seat = "BB" if spot in ("limp", "push") else "SB"
    fields = {"format": "spin", "stacks": "equal", "shortest": "15", "deepest": "20"}
    solved = Solved("train", **fields, seat=seat.lower(), spot=spot)
    for number, question in enumerate(solved.job.result(solved.solution)["questions"]):
        assert (question["seat"], question["kind"]) == (seat, spot)
        change = solved.tap({"edit": {"kind": "source", "number": number}})
        assert (change.tool, change.focus["hand"]) == ("charts", question["hand"])
        chart = finish(charts.load_chart("spin", int(change.fields["depth"])))
        node = spot_named(chart, change.focus["spot"])
        assert (node.name, chart.depth in (15, 20)) == (question["node"], True)
        evs = chart.action_ev(node)[:, CLASSES.index(question["hand"])]
        assert [*question["action_ev"].values()] == pytest.approx(evs)


def test_a_charts_reasons_have_the_equity_and_the_odds_of_what_can_be_matched():
    chart = finish(charts.load_chart("eight", 10))
    node = spot_named(chart, "BTN allin/BB")
    *_, equity, odds = reasons(chart, node, CLASSES.index("KQo"))
    pushes = range_text(chart.range_of(node.entered[0], node))
    [counted, _] = pyapp.run("equity", hands=f"KQo vs {pushes}")["equities"]
    assert equity.values["equity"] == pytest.approx(counted, abs=0.002)
    # The big blind has 8 behind, to win 9 each, the ante and the small blind.
    assert odds.values == {"needed": pytest.approx(8 / (9 + 9 + 1 + 0.5))}


def test_every_charted_format_is_trained_at_its_own_table():
    for name, (seats, ante) in charts.FORMATS.items():
        assert (FORMATS[name].seats, FORMATS[name].big_blind_ante) == ((seats,), ante)


def test_a_table_that_is_solved_has_the_seat_and_spot_asked_for():
    result = pyapp.run("train", format="final", shortest=4, deepest=6, seat="utg", spot="first")
    assert {(it["seat"][:3], it["kind"]) for it in result["questions"]} == {("UTG", "first")}


def test_a_released_drill_keeps_its_place():
    stored = {"drill": "990484817.0.1.0.0.144.0.1.0.4"}
    assert "0 of 1 right" in str(Solved("train").page(**stored))


def test_the_seed_decides_the_questions():
    first = pyapp.run("train", **HEADS_UP)
    assert pyapp.run("train", **HEADS_UP) == first
    assert pyapp.run("train", **HEADS_UP | {"seed": "4"})["questions"] != first["questions"]
    assert Solved("train", **HEADS_UP).edit("reseed").fields["seed"] != HEADS_UP["seed"]


def test_tables_are_solved_ahead_unseen_and_a_reload_keeps_the_place():
    page, focus, ahead = Page(), {}, []
    page.show(HEADS_UP, "train")
    states = [update["state"] for update in page.work()]
    assert "working" not in states[states.index("done") :]
    for tap in range(2 * 3 * QUESTIONS_A_TABLE):
        update = page.show(HEADS_UP, "train", focus)
        assert update["state"] == "done"
        assert ahead == (update["view"]["blocks"] if tap and tap % 2 == 0 else [])
        ahead = block_in(update, "quiz")["ahead"]
        assert all(later["view"] == update["view"] for later in page.work())
        focus = block_in(update, "quiz")["buttons"][0]["command"]["focus"]
    assert len(page.session._run.solved.solved) <= 4 + TABLES_AHEAD

    expected, reloaded = page.show(HEADS_UP, "train", focus), Page()
    reloaded.show(HEADS_UP, "train", focus)
    finished = [update for update in reloaded.work() if update["state"] == "done"]
    assert finished[0]["view"] == expected["view"]


def test_someone_who_outruns_the_solver_waits_and_then_goes_on():
    page = Page()
    page.show(HEADS_UP, "train")
    mark = block_in(page.work()[-1], "quiz")["step"].split(".")[0]
    far = {"drill": f"{mark}.100.101.100.0.0.0.0"}
    waiting = page.show(HEADS_UP, "train", far)
    assert waiting["state"] == "working"
    assert block_in(waiting, "headline")["sentence"] == "The next table is being solved."
    assert block_in(page.work()[-1], "quiz")["score"][0] == "Question 101"
