"""A played decision has the same verdict in Review, in its drill and in Preflop."""

from random import Random

import pytest

from pyapp import InputError
from pyapp.app.carry_over import carry_over
from pyapp.app.edits import edit
from pyapp.app.job import Job
from pyapp.games.grading import Grade
from pyapp.games.preflop import flop_model
from pyapp.games.preflop.margins import LEAST_ERROR, margins
from pyapp.panels.preflop_words import GRADES
from pyapp.poker.table import Blinds
from pyapp.tools.preflop import TOOL
from pyapp.tools.preflop.place import place_in
from pyapp.words import render
from tests.reading.histories import writers
from tests.reading.texts import sample
from tests.tools.review.simulation import played_hand, rule_of_thumb
from tests.tools.review.test_review import DEFENCE
from tests.views import Solved, reports


def pasted(text):
    return edit(TOOL, {"stacks": text}, {"kind": "paste", "field": "stacks"}).fields


def assert_same_verdict(hand, verdict, preflop, /, **focus):
    place = place_in(preflop.solution, focus)
    assert place.node.name == verdict.node
    assert preflop.blocks(**focus)[0].figures[1].detail == GRADES[verdict.grade]
    if verdict.grade is not Grade.BEST:
        assert place.played.loss / place.unit.size == pytest.approx(verdict.loss)
    question = hand.judged.questions.get(verdict.move)
    assert not (question and question.is_right(verdict.taken))


@pytest.mark.parametrize("cards", ["9h 2d", "Jh 5d", "Kh 7d", "Ah Jh"])
def test_a_pasted_hand_of_23_big_blinds(cards):
    text = DEFENCE.format(cards=cards).replace("25000", "23000")
    [(hand, verdict)] = Solved("review", hands=text).solution.decisions
    assert_same_verdict(hand, verdict, Solved("preflop", **pasted(text)))


def test_missed_blinds_count_in_both():
    text = sample("pokernow-missed-blinds.csv")
    review = Solved("review", hands=text, hero="Wren")
    [(hand, verdict)] = review.solution.decisions
    change = review.edit("solver", hand=1, move=verdict.move)
    change = carry_over(change)
    preflop = Solved("preflop", **change.fields)
    assert preflop.solution.scenario.tree.table.posts == hand.record.hand.table.posts
    assert hand.record.hand.table.extra_posts
    assert_same_verdict(hand, verdict, preflop, **change.focus)
    for missed in ("CO", "UTG 100", "BTN 9999", "BTN dead x"):
        with pytest.raises(InputError, match="missed: "):
            Solved("preflop", **change.fields | {"missed": missed})


@pytest.mark.parametrize("payouts", ["", "500 300 200"])
def test_seeded_hands_opened_from_a_review(payouts):
    random, hands = Random(len(payouts)), []
    for number in range(8):
        stacks = {name: 100 * random.randint(60, 220) for name in ("Hero", "fern", "moss", "reed")}
        hands.append(played_hand(random, number, stacks, Blinds(500, 1000, 125), rule_of_thumb)[0])
    text = writers.written(writers.ggpoker, hands)
    review = Solved("review", hands=text, payouts=payouts, streets="preflop")
    worst = sorted(review.solution.decisions, key=lambda pair: -pair[1].loss)[:2]
    assert worst[0][1].grade is not Grade.BEST
    for hand, verdict in worst:
        change = review.tap({"edit": {"kind": "solver", "hand": hand.number, "move": verdict.move}})
        assert_same_verdict(hand, verdict, Solved("preflop", **change.fields), **change.focus)


def test_the_users_decision_is_on_show_before_the_whole_tree_is_solved():
    fields = {"stacks": "40 x 6", "hero": "BB", "cards": "AQs"}
    assert "cards" not in TOOL.texts_to_solve(fields)
    job = Job(
        "preflop", TOOL.texts_to_solve(fields | {"played": "fold/fold/raise 2/fold/fold/fold"})
    )
    early = job.adjusted(next(it.partial for it in reports(job) if it.partial)())
    assert len(early.solution.decisions) < 100
    assert render(TOOL.view(early, {})[0].sentence).startswith("AQs: folding loses")


def test_the_margin_grows_with_the_flops_that_an_action_sees():
    solution = Solved("preflop", stacks="20 20").solution.solution
    raised, nine_two = (solution.game.tree.named["raise 2"], solution.hands(None).index("92o"))
    best = solution.action_ev(raised)[:, nine_two].argmax()
    # Between folding and calling there is one flop, with a pot of 4.
    margin = margins(solution, raised)[1 - best, nine_two]
    assert margin == pytest.approx(LEAST_ERROR + 4 * flop_model.ERROR)
    short = Solved("preflop", stacks="10 10", opens="none").solution.solution
    assert margins(short, short.game.tree.root) == pytest.approx(LEAST_ERROR)
