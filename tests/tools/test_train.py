import numpy as np
import pytest

import pyapp
from pyapp.cards.ranges import CLASSES
from pyapp.games.grading import grades
from pyapp.panels.quiz.preflop import solved_spot
from pyapp.steps import finish
from pyapp.tools.train.dealing import QUESTIONS_A_TABLE, solve_table
from pyapp.tools.train.fields import Course
from pyapp.tools.train.solve import TABLES_AHEAD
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
    table = solved.solution.tables[0]
    assert table.table.seats in seats
    assert all(shortest <= stack <= deepest for stack in table.table.stacks)
    change = solved.tap({"edit": {"kind": "preflop", "number": 0}})
    whole = Solved(change.tool, **{name: text for name, text in change.fields.items() if text})
    solution = whole.solution.solution
    assert whole.solution.holding.hand == table.asked[0].question.hand
    for asked in table.asked:
        question = asked.question
        spot = solved_spot(solution, solution.game.tree.named[asked.node])
        trained, solved = (
            grades(it.evs, it.strategy, it.margins)[:, question.hand]
            for it in (question.spot, spot)
        )
        # One may call close what the other does not, but never best what the other calls a mistake.
        assert np.abs(trained - solved).max() <= 1


def test_a_weak_hand_may_fold_to_a_minimum_raise():
    course = Course("bubble", 25, 25, 1)
    asked = (each for index in range(20) for each in finish(solve_table(course, index)).asked)
    spot = next(it.question.spot for it in asked if it.node == "raise 2/fold/fold")
    assert spot.accepted[0, CLASSES.index("92o")]
    assert not spot.accepted[0, CLASSES.index("AJs")]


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
    assert len(page.session._run.solved.tables) <= 4 + TABLES_AHEAD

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
