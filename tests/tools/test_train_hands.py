"""Whole hands. No test pins a deal, since each depends on the charts' figures."""

from dataclasses import replace
from random import Random

import pytest

import pyapp
from pyapp.app.job import Job
from pyapp.cards.deck import cards_named
from pyapp.cards.ranges import CLASSES
from pyapp.games.grading import Grade
from pyapp.panels.betting.place import Place as PostflopPlace
from pyapp.panels.betting.played import decision_at
from pyapp.poker.actions import FOLD
from pyapp.poker.state import FLOP, TURN, opening_state
from pyapp.reading.lists.readers import read_stacks
from pyapp.steps import finish
from pyapp.tools.train.course import Course
from pyapp.tools.train.hands import Hands
from pyapp.tools.train.hands.dealing import deal
from pyapp.tools.train.hands.place import Place, Score
from pyapp.tools.train.hands.playing import Position
from pyapp.tools.train.hands.view import Screen
from pyapp.tools.train.tables import Tables
from pyapp.view.terminal import as_text
from tests.app.test_session import Page
from tests.tools.test_train import block_in


def tables_of(format, shortest, deepest, **options):
    tables = Tables(Course(format, shortest, deepest, 1, plays_hands=True, **options))
    return tables, finish(tables.draw(Random(1)))


def passive(position):
    return int(position.prompt.actions[0] == FOLD)


def text_of(position, language="en"):
    return as_text(Screen(position, Place(), Score(), 0).blocks({}), language)


def dealt_at(table, name, *hands):
    """These seats' cards at a decision, on a board that pairs nobody."""
    dealt, node = deal(table, Random(1)), table.policy.tree.named[name]
    cards = tuple(tuple(cards_named(hand)) for hand in hands)
    return replace(dealt, first=node, cards=cards, board=tuple(cards_named("Jc8d4s3c9h")))


def limped_hand():
    """The fields of a short heads-up hand in which the user may check to the flop."""
    table = {"format": "headsup", "stacks": "equal", "shortest": "8", "deepest": "8", "seat": "bb"}
    each = (table | {"play": "hands", "seed": str(seed)} for seed in range(99))
    return next(it for it in each if pyapp.run("train", **it)["questions"][0]["kind"] == "limp")


def test_the_user_mostly_has_a_hand_and_the_others_have_played_theirs():
    _, table = tables_of("six", 100, 100, is_charted=True)
    chart, random, folds, heroes = table.policy, Random(1), 0.0, set()
    for _ in range(100):
        dealt = deal(table, random)
        node = dealt.first
        assert len({*sum(dealt.cards, dealt.board)}) == 17
        assert all(chart.range_of(seat, node)[dealt.hand_of(seat)] > 0 for seat in range(6))
        folds += chart.strategy(node)[0, dealt.hand_of(dealt.hero)] * (node.actions[0] == FOLD)
        heroes.add(dealt.hero)
    assert 0.05 < folds / 100 < 0.35
    assert len(heroes) >= 5


def test_an_opponent_mixes_as_the_solution_does():
    tables, table = tables_of("headsup", 20, 20, is_charted=True)
    chart = table.policy
    limp = chart.tree.named["call"]
    hand = int(chart.strategy(limp).max(axis=0).argmin())
    name = CLASSES[hand]
    dealt = dealt_at(table, "", "2c2d", f"{name[0]}h{name[1]}{'h' if name[2:] == 's' else 's'}")
    start = finish(Position.opening(dealt).solved(tables))
    assert start.following[0].won == -0.5
    replies = [
        replace(start, deal=replace(dealt, draws=str(seed))).following[1].path[1]
        for seed in range(400)
    ]
    shares = [replies.count(action) / 400 for action in limp.actions]
    assert shares == pytest.approx(chart.strategy(limp)[:, hand], abs=0.08)


def test_a_flop_of_three_is_checked_down_and_only_the_call_is_scored():
    tables, table = tables_of("spin", 100, 100, is_charted=True)
    node = next(
        it
        for it in table.policy.tree.decisions
        if it.name.endswith("/call") and it.seat == 2 and len(it.entered) == 2
    )
    dealt = dealt_at(table, node.name, "KhKd", "QhQd", "AhAd")
    end = finish(Position.opening(dealt).solved(tables)).following[1]
    assert (end.is_over, len(end.board), len(end.answers)) == (True, 5, 1)
    assert end.won == 2 * node.state.price
    assert "A flop of three or more is checked down. You win" in text_of(end)


def test_a_line_too_rare_for_the_chart_is_judged_too():
    tables, table = tables_of("spin", 30, 30, is_charted=True)
    chart = table.policy
    node = next(it for it in chart.tree.decisions if it not in chart.decisions)
    prompt = finish(
        Position.opening(dealt_at(table, node.name, *["AhAd"] * 3)).solved(tables)
    ).prompt
    assert prompt.question.grade(0) is Grade.MISTAKE
    assert prompt.preflop.source.tool == "preflop"


def to_the_turn(tables, table):
    """The first hand in which checking and calling gets there."""
    for seed in range(40):
        position = Position.opening(deal(table, Random(seed)))
        while not position.is_over:
            position = finish(position.solved(tables))
            position = position.following[passive(position)] if position.prompt else position
        if position.answers[-1].position.state.round >= TURN:
            return position
    raise AssertionError


def test_on_a_bubble_a_hand_keeps_to_the_rules_and_postflop_gives_the_same_verdicts():
    end = to_the_turn(*tables_of("bubble", 12, 18, seat="bb"))
    state = opening_state(end.state.table)
    for action in end.path:
        state = (state if state.waiting else state.next_round()).after(action)
    assert state == end.state
    assert state.is_over
    assert "ターン" in text_of(end, "ja")

    later = [answer for answer in end.answers if answer.position.state.round >= FLOP]
    fields = {name: text for name, text in later[0].source().fields.items() if text}
    assert fields["stakes"] == "icm"
    flop = later[0].position.node.state.next_round()
    listed = finish(read_stacks(fields["stacks"], [])).values[:2].tolist()
    assert listed == [flop.behind[seat] for seat in flop.waiting]
    assert listed[0] != listed[1]
    job = Job("postflop", fields)
    solution = finish(job.work(explore=False))
    for answer in later:
        focus, question = answer.source().focus, answer.prompt.question
        solution = replace(
            solution, solved=finish(solution.lines.solved_to(answer.position.line)).solved
        )
        decision = decision_at(PostflopPlace(solution, focus))
        assert decision.node.pot == pytest.approx(answer.position.state.pot)
        assert decision.action_ev == pytest.approx(question.spot.evs[:, 0])
        assert answer.is_right == (decision.grade is not Grade.MISTAKE or decision.is_unclear)


def test_the_flop_is_solved_while_the_user_thinks_and_a_link_keeps_the_place():
    def shown(page):
        """It works no further than the view needs."""
        while True:
            for update in page.work(1):
                if update["state"] == "done" and "view" in update:
                    return update

    texts, page = limped_hand(), Page()
    page.show(texts, "train")
    check = block_in(shown(page), "quiz")["buttons"][0]["command"]
    assert check["outcome"]["kind"] == "limp"
    hands = page.session._run.solved
    while Place(0, (0,)) not in hands.solved:
        assert not page.work(1)
    flop = page.show(texts, "train", check["focus"])
    assert flop["state"] == "done"
    assert block_in(flop, "headline")["sentence"].startswith("Flop: BB, first to act.")
    assert block_in(flop, "quiz")["buttons"][0]["command"]["outcome"]["kind"] == "flop"

    reloaded = Page()
    reloaded.show(texts, "train", check["focus"])
    assert shown(reloaded)["view"] == flop["view"]


@pytest.mark.parametrize(
    "text", ["", "x", "1.2.3", "{}.-1", "{}.0.9.9", "{}.²", "{}." + "9" * 5000]
)
def test_a_damaged_place_is_the_first_decision(text):
    hands = finish(Hands(Course("headsup", 8, 8, 1, True, plays_hands=True)).begin())
    text = text.format(hands.mark)
    view = as_text(hands.view({"place": text, "drill": text, "look": text}), "en")
    assert view == as_text(hands.view({}), "en")
