"""The flop, turn and river of a played hand, and the replayer."""

import json
from dataclasses import asdict, replace
from importlib import import_module

import pytest

import pyapp
from pyapp.app.job import Job
from pyapp.app.packing import packed, unpacked
from pyapp.cards.deck import cards_named
from pyapp.games.postflop.played import ODD_RANGE_ERROR, played_decision
from pyapp.games.stakes import CHIPS
from pyapp.panels.betting.place import Place
from pyapp.panels.betting.played import decision_at
from pyapp.reading.histories.reader import read_hands
from pyapp.steps import finish
from pyapp.tools.review.later_rounds import _Flop
from pyapp.tools.review.view import drill_command
from pyapp.view.terminal import as_text
from scripts.review_truth import check
from tests.reading.texts import refused, sample
from tests.views import Solved

SHORT_NUTS = (
    sample("nuts-folded.txt")
    .replace("(4000", "(1700")
    .replace("bets 1000", "bets 1000 and is all-in")
)
"""The user folds the nut flush to a push on the river."""


@pytest.fixture(scope="module")
def nuts():
    """A third player has folded, and prizes count."""
    text = SHORT_NUTS.replace("Hero: posts", "Seat 3: teal (900 in chips)\nHero: posts")
    text = text.replace("Seat #1", "Seat #3").replace("Hero: raises", "teal: folds\nHero: raises")
    before, flop, after = text.partition("*** FLOP")
    after = after.replace("plover: checks\nHero: bets", "Hero: bets")
    after = after.replace("plover: checks\nHero: checks", "Hero: checks\nplover: checks")
    after = after.replace("plover: bets", "Hero: checks\nplover: bets")
    return Solved("review", hands=before + flop + after, payouts="70 30")


def test_only_the_page_goes_on_by_itself():
    (hand,) = pyapp.run("review", hands=SHORT_NUTS)["hands"]
    assert (len(hand["decisions"]), hand["later"]) == (1, "waiting")


def test_a_decision_opens_in_postflop_with_the_same_verdict(nuts):
    (hand,) = nuts.solution.hands
    assert [verdict.round for verdict in hand.verdict.decisions] == [0, 1, 2, 3, 3]
    assert hand.verdict.decisions[-1].is_mistake
    job = Job("postflop", nuts.edit("solver", hand=1, move=3).fields)
    solution = finish(job.work(explore=False))
    for verdict in hand.verdict.decisions[1:]:
        change = nuts.edit("solver", hand=1, move=verdict.move)
        solution = finish(job.tool.refine(solution, change.focus))
        decision = decision_at(Place(solution, change.focus))
        assert decision.grade is verdict.grade
        assert (decision.loss, decision.margin) == pytest.approx((verdict.loss, verdict.margin))
        text = as_text(job.tool.view(solution, change.focus)[:2], "en")
        assert ("a mistake" in text) == verdict.is_mistake
        assert (decision.margins(ODD_RANGE_ERROR) > decision.margins()).all()
    assert solution.analysis.stakes.played_for.prizes.tolist() == [70, 30]
    for played in ("", "0;AhAh;check;", "0;zz;;", "1;AhQh;nothing", "0;Kh7h;check"):
        assert decision_at(Place(solution, {"played": played})) is None


def test_folding_the_nuts_loses_about_the_pot_in_big_blinds(nuts):
    (hand,) = nuts.solution.hands
    river = hand.verdict.decisions[-1]
    state = hand.states[river.move]
    assert river.loss_in_blinds == pytest.approx(state.pot / state.table.blinds.big, rel=0.25)


def test_only_the_opponents_odd_line_makes_a_range_a_guess():
    """Seat 0 opens to 6 of its 20 big blinds."""
    text = sample("nuts-folded.txt").replace("200 to 400", "1000 to 1200")
    [record] = finish(read_hands(text.replace("calls 200", "calls 1000"), []))
    guesses = [finish(_Flop.of(replace(record, hero=seat)).ranges(CHIPS))[1] for seat in (0, 1)]
    assert guesses == [False, True]


def test_a_bet_that_the_solution_never_makes_leaves_the_callers_verdict_open():
    spot = {"board": "2c3d7h8sJc", "oop": "KK", "ip": "AA, 66", "pot": "10", "stack": "10"}
    solution = finish(Job("postflop", spot | {"oop_bets": "allin"}).work(explore=False))

    def is_odd(*line):
        lines = finish(solution.lines.solved_to(line[:-1]))
        return played_decision(lines, line, cards_named("6h6d"), False).is_odd

    assert (is_odd("bet 10", "fold"), is_odd("check", "check")) == (True, False)


def test_a_verdict_is_small_plain_data_and_its_drill_can_be_kept(nuts):
    (hand,) = nuts.solution.hands
    assert len(json.dumps(asdict(hand.verdict), allow_nan=False)) < 3000
    assert len(json.dumps(asdict(hand.setting), allow_nan=False)) < 1000
    river = hand.verdict.decisions[-1]
    question = unpacked(packed(hand.judged)).questions[river.move]
    assert (question.is_right(river.taken), question.is_right(river.best)) == (False, True)
    focus = drill_command([(hand, river)])["focus"]
    assert "What do you do with A♥ Q♥" in nuts.text(**focus)
    answered = focus | nuts.block("quiz", **focus).buttons[river.taken].command["focus"]
    assert "A miss" in nuts.text(**answered)
    json.dumps(nuts.page("ja", **answered), allow_nan=False)


def test_the_replayer_steps_through_every_street(nuts):
    focus, boards, pots = {"hand": "1", "step": "0"}, [], []
    for _ in range(10):
        picture = nuts.block("replay-picture", **focus)
        boards.append(len(picture.board))
        pots.append(picture.middle[0].values["pot"].values["blinds"])
        json.dumps(nuts.page("ja", **focus), allow_nan=False)
        focus |= nuts.tap(nuts.block("replay-steps", **focus).buttons[2].command)
    assert boards == [0, 0, 0, 3, 3, 4, 4, 5, 5, 5]
    assert pots == [1.5, 1.5, 3, 4, 5.5, 7, 7, 7, 7, 12]
    assert "-3.50 big blinds. A mistake." in nuts.text(**focus).replace("−", "-")
    assert "River: folding loses" in nuts.text(hand="1", step="9")
    assert "Decisions judged" in nuts.text(hand="2", step="x")


def test_a_pot_of_three_is_listed_as_not_judged():
    text = SHORT_NUTS.partition("plover: checks")[0].replace("Seat #1", "Seat #3")
    text = text.replace("Hero: posts", "Seat 3: teal (900 in chips)\nHero: posts")
    text = text.replace("Hero: raises 200 to 400", "teal: calls 200\nHero: calls 100")
    solved = Solved(
        "review", hands=text.replace("plover: calls 200", "plover: checks") + "Hero: checks"
    )
    assert solved.solution.hands[0].verdict.later == "multiway"
    assert "Three or more saw the flop" in solved.text()


def test_too_many_flops_are_refused_before_any_is_solved(monkeypatch):
    monkeypatch.setattr(import_module("pyapp.tools.review.solve"), "MOST_FLOPS", 0)
    error = refused(lambda it: pyapp.run("review", hands=it, streets="all"), SHORT_NUTS)
    assert (error.field, error.repairs[0].text) == ("streets", "preflop")


def test_the_solutions_own_play_is_cleared_and_planted_blunders_are_found():
    truth = check(hands=4, seats=2, depth=10, blunders=0.6, prizes=(), seed=3)
    assert (
        {it["round"] > 0 for it in truth.solved}
        == {it["round"] > 0 for it in truth.planted}
        == {False, True}
    )
    assert not any(it["mistake"] for it in truth.solved)
    assert all(it["mistake"] for it in truth.planted)
