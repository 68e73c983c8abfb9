"""With `CHECKED_DOWN`, the heads-up evening's losses are those of the exact table."""

import json
from base64 import b64encode
from dataclasses import replace
from importlib import import_module
from random import Random

import pytest

import pyapp
from pyapp.app.carry_over import carry_saved
from pyapp.app.edits import edit
from pyapp.app.job import Job
from pyapp.app.session import Session
from pyapp.core.progress import Progress
from pyapp.core.tool import load_tool
from pyapp.poker.table import Blinds
from pyapp.tools.preflop.place import place_in
from pyapp.tools.review import TOOL
from pyapp.tools.review.view import drill_command
from pyapp.view.blocks import Quiz
from pyapp.view.export import as_csv
from pyapp.words import render
from tests.reading.histories import writers
from tests.reading.histories.writers import written
from tests.reading.texts import refused, sample
from tests.tools.review.simulation import SolvedPlay, full_tables, tournament
from tests.views import Solved, reports

EVENING = sample("stars-heads-up-evening.txt")
FIRST = EVENING.split("\n\n\n")[0]
STARS = sample("pokerstars.txt")
CHECKED_DOWN = {"realisation": "100%", "deepest": "30"}


def review(hands, **fields):
    return pyapp.run("review", hands=hands, **fields)


def short_blinds(stacks):
    """Nobody has more than 12 big blinds."""
    big = -(-max(stacks.values()) // 120) * 10
    return Blinds(big // 2, big, big // 10)


def deep_blinds(stacks):
    """Heads-up, the shorter stack has about 20 big blinds."""
    big = max(min(stacks.values()) // 40, 1) * 2
    return Blinds(big // 2, big)


@pytest.mark.parametrize(
    ("writer", "seats", "blinds", "prizes", "opens"),
    [
        (writers.ggpoker, 3, short_blinds, (), ()),
        (writers.ipoker, 4, short_blinds, (50, 30, 20), ()),
        (writers.poker888, 2, deep_blinds, (), (2.0,)),
    ],
    ids=["chips", "bubble", "raises"],
)
def test_the_planted_errors_are_found_and_nothing_else(writer, seats, blinds, prizes, opens):
    random = Random(seats)
    play = SolvedPlay(random, prizes, opens, blunders=0.3)
    hands = written(writer, tournament(random, seats, 12, blinds, play))
    result = review(hands, payouts=" ".join(map(str, prizes)), **CHECKED_DOWN)
    found = {
        (index, decision["node"]): decision["loss"]
        for index, hand in enumerate(result["hands"])
        for decision in hand["decisions"]
        if decision["mistake"]
    }
    assert result["judged"] > len(play.planted) + 4 > 4
    # The play after an action that no hand takes is only loosely settled, and so is its loss.
    assert found == pytest.approx(play.planted, rel=0.3)


@pytest.fixture(scope="module")
def evening():
    return Solved("review", hands=EVENING, **CHECKED_DOWN)


def test_the_view_leads_with_the_cost_and_lists_the_worst_first(evening):
    text = evening.text()
    assert "3 of your 5 decisions were mistakes, which cost 6.3" in text
    assert "You fold the wrong hands in the small blind when first in: 1 hand, 3.4" in text
    assert "You fold too much in the big blind against pushes" in text
    assert "Skipped. The stacks are deeper than 30 big blinds." in text
    rows = as_csv(evening.block("decisions")).decode().splitlines()
    assert rows[1].startswith("A♥ A♦,SB,10,First in,Fold,Push,3.4")
    assert rows[2].startswith("K♠ Q♦,BB,10,SB pushes,Fold,Call,2.4")
    assert evening.block("stack").figure["data"][1]["x"] == [1, 3, 2]
    json.dumps(evening.page("ja"), allow_nan=False)


def test_the_mistakes_are_drilled_worst_first(evening):
    focus = evening.tap(next(it for it in evening.blocks()[1:] if it.offers).offers[0].command)
    assert "A♥ A♦" in evening.text(**focus)
    assert "Decisions judged" not in evening.text(**focus)


@pytest.mark.parametrize(
    ("focus", "numbers"),
    [({"seat": "BB"}, [3, 4]), ({"spot": "first"}, [1, 2, 6]), ({"seat": "?"}, [1, 3, 2, 4, 6])],
)
def test_filters(evening, focus, numbers):
    assert evening.block("decisions", **focus).columns[-1].values == numbers


def test_a_hand_opens_in_preflop_with_the_same_loss():
    fields = {"payouts": "50 30 20 10 10 10 10", "total_chips": "21600", "bounties": "4"}
    text = STARS.partition("Pia Lindqvist: raises")[0].replace("Ad 9d", "Ad Kd")
    text += "Pia Lindqvist: folds\n77gravel77: folds\nRook&Ladder: folds"
    solved = Solved("review", hands=text, **fields)
    (hand,) = solved.job.result(solved.solution)["hands"]
    assert hand["estimated"]
    assert "Push‡" in solved.text()
    focus = solved.tap(solved.block("decisions").on_tap(0))
    change = solved.tap(solved.block("replay-solver", **focus).buttons[0].command)
    assert (change.tool, change.focus["node"], change.fields["remaining"]) == (
        "preflop",
        "fold",
        "8",
    )
    opened = place_in(Solved("preflop", **change.fields).solution, change.focus)
    assert hand["loss"] == pytest.approx(opened.played.loss)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (FIRST.replace("Hero: folds", "Hero: calls 7"), "do not add up"),
        (FIRST.replace("(2000", "(2x00"), "no stack"),
        (FIRST.partition("Hero: folds")[0] + "Hero: calls 100", "cut off"),
        (FIRST.replace("folds", "passt"), "no action"),
        (FIRST.replace("Hold'em", "Omaha"), "not no-limit hold'em"),
        (FIRST.replace(" [Ah Ad]", ""), "your cards"),
        (FIRST.replace("Dealt to Hero [Ah Ad]", "").replace("Hero", "Al"), "not dealt in"),
    ],
    ids=lambda text: text[:12],
)
def test_a_skipped_hand_gives_its_reason(text, reason):
    skipped, judged = review(text + "\n\n" + EVENING.split("\n\n\n")[3])["hands"]
    assert reason in skipped["skipped"]
    assert (skipped["loss"], judged["loss"]) == (None, 0)


def test_any_depth_is_reviewed_unless_a_limit_is_given():
    deep = EVENING.split("\n\n\n")[6]
    assert review(deep)["judged"] == 1
    assert "deeper than 30" in review(deep, deepest="30")["hands"][0]["skipped"]


def test_a_short_push_is_judged_however_deep_the_others_are():
    text = STARS.replace("(1890", "(91890").replace("(4610", "(94610").replace("(3185", "(93185")
    (hand,) = review(text, hero="JOÃO_PÉ")["hands"]
    assert (hand["cards"], hand["decisions"][0]["node"]) == ("KQs", "fold/allin/fold/fold")


def test_choosing_the_tournament_and_the_player():
    both = FIRST + "\n\n" + STARS
    assert review(both)["tournaments"] == ["3400000001", "3810452277"]
    assert review(both, tournament="#3810452277", deepest="1")["hands"][0]["cards"] == "A9s"
    error = refused(lambda text: review(text, tournament="7"), both)
    assert (error.field, len(error.repairs)) == ("tournament", 2)
    assert refused(lambda text: review(text, hero="nobody"), both).field == "hero"
    solved = Solved("review", hands=both)
    assert (
        solved.tap(solved.block("tournaments").buttons[2].command).fields["tournament"]
        == "3810452277"
    )


def test_a_summary_gives_the_prizes_and_the_size_of_the_field():
    summary = sample("pokerstars-summary.txt").replace("3812558104", "3400000001")
    found = review(summary + FIRST)
    typed = review(FIRST, payouts=summary, total_chips="42000")
    assert (found["unit"], found["loss"]) == ("money", typed["loss"])
    assert (found["hands"][0]["remaining"], found["results"][0]["guessed"]) == (21, [])
    assert (
        refused(lambda it: review(it, payouts="1", total_chips="9"), FIRST).field == "total_chips"
    )


def test_bounties_come_from_the_hands_or_are_guessed():
    knockout = FIRST.replace("in chips", "in chips, $40 bounty")
    plain, shown = (review(text, payouts="100")["loss"] for text in (FIRST, knockout))
    assert plain < shown == review(FIRST, payouts="100", bounties="40", bounty_paid="50%")["loss"]
    unshown = review(FIRST.replace("$4.80+$0.20", "Bounty"), payouts="100")
    assert unshown["loss"] > plain
    assert "show no bounties" in unshown["notes"][0]


def test_a_named_bounty_is_on_that_head_alone():
    def heads(**fields):
        [hand] = Solved("review", hands=STARS, payouts="500 300", **fields).solution.hands
        return hand.setting.stakes_for(hand.record).played_for.bounties.heads.tolist()

    assert heads(bounties="tinfoilOwl 30") == [30, 0, 0, 0, 0]
    assert heads(bounties="30") == [30] * 5


def test_percentages_beside_bounties_ask_for_the_pool():
    knockout = FIRST.replace("in chips", "in chips, $40 bounty")
    assert refused(lambda it: review(it, payouts="100%"), knockout).field == "pool"
    assert refused(lambda it: review(it, payouts="100%", bounties="5"), FIRST).field == "pool"
    assert review(knockout, payouts="100%", pool="80")["unit"] == "money"


def test_stopping_keeps_the_verdicts_so_far():
    job = Job("review", {"hands": EVENING})
    reports = (report for report in job.work(explore=True) if isinstance(report, Progress))
    partials = (progress.partial for progress in reports if progress.partial)
    so_far = [next(partials) for _ in range(2)][-1]()
    # A plain decision comes first, and then the likeliest mistake.
    assert "after 2 of 7 hands: 1 of your 2" in render(TOOL.view(so_far, {})[0].sentence)
    assert replace(so_far, hands=()).mistakes == []


def test_coming_back_from_another_tool_solves_nothing():
    session = Session()

    def show(tool, **fields):
        request = {"type": "show", "id": 1, "focus": {}, "language": "en"}
        update = session.answer(json.dumps(request | {"tool": tool, "fields": fields}))
        while session.is_working():
            session.step()
        return json.loads(update)["state"]

    states = [show("review", hands=FIRST), show("preflop", stacks="5 5")]
    assert [*states, show("review", hands=FIRST)] == ["working", "working", "done"]


def test_a_saved_tournament_gives_its_structure():
    saved = {"stacks": "50 30", "payouts": "65 35", "remaining": "4", "average": "40"}
    fields = carry_saved(saved, "review").fields
    assert (fields["payouts"], fields["total_chips"], "hands" in fields) == ("65 35", "160", False)


def test_a_saved_tournament_is_refused_by_a_tool_that_would_drop_players():
    saved = {"stacks": "50 30", "payouts": "65 35", "remaining": "4"}
    assert carry_saved(saved, "icm").fields["remaining"] == "4"
    assert carry_saved(saved | {"remaining": "2"}, "deal").fields["stacks"] == "50 30"
    with pytest.raises(pyapp.InputError, match="4 players left, but the stacks of only 2"):
        carry_saved(saved, "deal")


def test_a_drill_keeps_its_questions_while_the_hands_are_judged():
    review = Solved("review", **TOOL.examples[0].fields).solution
    worst, second = review.mistakes[:2]
    begun = drill_command([second])["focus"]

    def steps(hands):
        blocks = TOOL.view(replace(review, hands=hands), begun)
        return [block.step for block in blocks if isinstance(block, Quiz)]

    assert steps([second[0]]) == steps(review.hands) != []
    assert steps([worst[0]]) == []


def test_new_hands_say_which_tournament_they_are_from():
    texts = {"payouts": "65 35", "total_chips": "9000", "tournament": "1"}
    texts["hands"] = TOOL.examples[0].fields["hands"] + FIRST
    change = edit(TOOL, texts, {"kind": "paste", "field": "hands"})
    texts |= change.fields
    assert (texts["hands"].strip(), texts["tournament"]) == (FIRST, "")
    assert f"Tournament #{change.subject}," in FIRST


DEFENCE = """PokerStars Hand #1: Tournament #2, $10+$1 USD Hold'em No Limit - Level V (500/1000) - 2026/03/13 21:31:07 ET
Table '2 1' 6-max Seat #1 is the button
Seat 1: fern (25000 in chips)
Seat 2: moss (25000 in chips)
Seat 3: Hero (25000 in chips)
fern: posts the ante 300
moss: posts the ante 300
Hero: posts the ante 300
moss: posts small blind 500
Hero: posts big blind 1000
*** HOLE CARDS ***
Dealt to Hero [{cards}]
fern: raises 1000 to 2000
moss: folds
Hero: folds
*** SUMMARY ***
"""  # noqa: E501


@pytest.mark.parametrize("realisation", ["auto", "100%"])
@pytest.mark.parametrize(("cards", "is_mistake"), [("7h 2d", False), ("Ah Kd", True)])
def test_only_a_weak_hand_may_fold_to_a_minimum_raise(cards, is_mistake, realisation):
    [hand] = review(DEFENCE.format(cards=cards), realisation=realisation)["hands"]
    [decision] = hand["decisions"]
    assert decision["mistake"] == is_mistake == (decision["loss"] > decision["margin"])


def test_a_slow_hand_waits_for_the_rest_and_gets_the_same_verdict(monkeypatch):
    def numbers_as_they_come():
        job, order, review = Job("review", {"hands": EVENING, "realisation": "100%"}), {}, None
        for report in reports(job):
            review = report.partial() if report.partial else review
            order |= dict.fromkeys(review.numbered) if review else {}
        return [*order], job.result(review)

    order, result = numbers_as_they_come()
    monkeypatch.setattr(import_module("pyapp.tools.review.solve"), "PATIENCE", 1)
    hurried, same = numbers_as_they_come()
    assert same == result
    assert hurried[0] == 5 != order[0]  # It has no decision.


def test_future_hands_count_in_the_time_that_is_expected():
    hands = written(writers.ggpoker, [*full_tables(Random(0), 40)])

    def cost(future):
        fields = {"hands": hands, "payouts": "50 30 20", "entries": "9", "future": future}
        return next(it for it in reports(Job("review", fields)) if "Hand" in render(it.label)).cost

    assert cost("0") is None
    assert cost("3").seconds > 40 * 10


def test_a_summary_opened_alone_fills_the_prizes_and_leaves_the_hands():
    data = b64encode(sample("pokerstars-summary.txt").encode()).decode()
    event = {"kind": "file", "field": "hands", "files": [["summary.txt", data]]}
    assert [*edit(load_tool("review"), {"hands": EVENING}, event).fields] == ["payouts"]
