import json
import random
from dataclasses import replace

import numpy as np
import pytest

import pyapp
from pyapp.app.carry_over import carry_over
from pyapp.app.job import Job
from pyapp.forms.table import Holding
from pyapp.tools.preflop import TOOL
from pyapp.tools.preflop.place import Place
from pyapp.tools.preflop.verdict import headline
from pyapp.view.page import present
from pyapp.words import render
from tests.views import Solved, reports

BUBBLE = {"opens": "none", "stacks": "25 15 8 12", "payouts": "50 30 20"}
RAISES = {"stacks": "20 20 20", "opens": "2x", "threebets": "none", "flats": "BB", "accuracy": "2%"}
NINE = "22 15 31 18 25 12 20 28 17"


def run(**fields):
    return pyapp.run("preflop", **fields)


def words(solved, **focus):
    return " ".join(solved.text(**focus).split())


@pytest.mark.parametrize(
    ("fields", "blamed", "cause"),
    [
        ({"opens": "1.5x"}, "opens", "at least 2"),
        ({"callers": "10"}, "callers", "not a choice"),
        ({"realisation": "120%"}, "realisation", "at most"),
        ({"payouts": "2 1", "bounties": "5 5"}, "bounties", "3 stacks but 2 bounties"),
        ({"payouts": "2 1", "bounties": "5", "bounty_pool": "9"}, "bounty_pool", "15"),
        ({"hero": "CO"}, "hero", "BTN, SB, BB"),
        ({"cards": "AK"}, "cards", "suited or offsuit"),
        ({"cards": "AsAs"}, "cards", "twice"),
        ({"played": "fold/bet"}, "played", "“bet” is not an action"),
        ({"opens": "none", "lock": "raise 2:AA:allin=1"}, "lock", "no decision “raise 2”"),
        ({"lock": "allin:AA:call=1"}, "lock", "fold, allin"),
        ({"lock": "allin:AA:allin=0.5,fold=0.2"}, "lock", "sum to 1"),
        ({"stakes": "icm"}, "payouts", "required"),
        (
            {"stacks": NINE, "opens": "2x 2.5x 3x", "threebets": "2.5x 3x", "flats": "any"},
            "opens",
            "limit of 4,000 decisions",
        ),
    ],
)
def test_refusals_name_the_field_and_the_cause(fields, blamed, cause):
    with pytest.raises(pyapp.InputError, match=cause) as refusal:
        run(**{"stacks": "10 10 10"} | fields)
    assert refusal.value.field == blamed


def test_the_verdict_is_about_the_users_cards_and_shows_its_arithmetic():
    # 9 more to win 20; AA has 85.2% against any hand, and gains 0.852 * 20 - 9.
    text = words(Solved("preflop", stacks="10 10", lock="SB:any", hero="bb", cards="A♥ A♦"))
    assert text.startswith("A♥ A♦: calling gains 8.04 big blinds over folding.")
    assert "holds 85.2% equity" in text
    assert "needs 45.0%" in text


def test_the_headline_parts_a_size_from_its_share_and_omits_what_no_hand_does():
    text = words(Solved("preflop", stacks="20 20", opens="2x", lock="SB:any:raise 2=1"))
    assert text.startswith("SB, first in: raises to 2 with 100.0% of hands.")


def test_a_mistake_that_was_played_is_named_with_its_cost():
    # 72o has 34.6% against any hand, and loses 9 - 0.346 * 20.
    fields = {"stacks": "1000 1000", "sb": "50", "bb": "100", "lock": "SB:any"}
    text = words(Solved("preflop", **fields, hero="2", cards="27o", played="push, call"))
    assert text.startswith("72o: calling loses 2.08 big blinds. Fold is best.")
    assert "a mistake" in text


def test_the_action_named_is_the_one_that_the_hand_mostly_takes():
    solved = Solved("preflop", stacks="20 20 20", bb_ante="1", opens="2x", accuracy="5%")
    analysis, disputed = solved.solution, 0
    for node in analysis.solution.decisions:
        usual = analysis.solution.strategy(node).argmax(axis=0)
        evs = analysis.solution.action_ev(node)
        for hand in np.flatnonzero(evs.argmax(axis=0) != usual).tolist():
            place = Place(replace(analysis, holding=Holding(hand)), node, hand)
            answer = headline(place)
            assert answer.figures[0].value == place.words[usual[hand]].label
            if evs[:, hand].max() - evs[usual[hand], hand] > place.error(hand):
                assert "no clear best action" in render(answer.sentence)
                disputed += 1
    assert disputed


def test_a_lock_that_holds_a_worse_action_is_named_beside_the_best():
    text = words(Solved("preflop", stacks="10 10", lock="SB:none", hero="SB", cards="AA"))
    assert text.startswith("AA: raising to 2 gains")
    assert "The lock makes it play: Fold." in text


def test_the_arithmetic_adds_up_to_the_ev_with_bounties():
    solved = Solved("preflop", **TOOL.examples[2].fields, accuracy="1%")
    endings, evs = solved.block("endings"), solved.block("hand").columns[-1].values
    folding = endings.caption.values["parts"][1].values["folding"]
    assert sum(endings.columns[1].values) == pytest.approx(1)
    assert endings.columns[-1].total - folding == pytest.approx(evs[1], abs=0.02)
    assert "CO pays 180 at once" in words(solved)


def test_a_bounty_widens_the_call():
    knockout = dict(TOOL.examples[2].fields, opens="none")
    plain = knockout | {"bounties": "", "bounty_paid": ""}
    calls = [
        run(**fields)["frequencies"]["allin/fold/fold"]["allin"] for fields in (plain, knockout)
    ]
    assert calls[1] > 3 * calls[0]


def test_calls_tighten_with_risk_aversion():
    table = TOOL.examples[-1].fields
    calls = [
        run(**table | {"gamma": gamma})["frequencies"]["allin/fold"]["allin"]
        for gamma in ("0", "0.25", "0.5")
    ]
    assert calls == sorted(set(calls), reverse=True)


def test_bounties_follow_stacks_that_are_seated_by_their_labels():
    prizes = {"payouts": "70 30", "accuracy": "5%"}
    labelled = run(stacks="BB: 9\nBTN: 4\nSB: 12", bounties="10 90 20", **prizes)
    assert labelled["ev"] == run(stacks="4 12 9", bounties="90 20 10", **prizes)["ev"]


def test_actions_that_no_longer_fit_the_table_are_a_warning_and_not_a_refusal():
    text = words(Solved("preflop", stacks="10 10 10", played="fold/raise 1.5/call"))
    assert "do not fit this table from “raise 1.5” on" in text


def test_prizes_are_compared_with_the_same_table_for_chips():
    solved, chips = Solved("preflop", **BUBBLE), run(stacks=BUBBLE["stacks"], opens="none")
    cells = solved.block("chip-range", spot="BB v SB").cells
    expected = {hand: mix["allin"] for hand, mix in chips["strategy"]["fold/fold/allin"].items()}
    assert {cell.key: cell.shares[0] for cell in cells} == pytest.approx(expected, abs=1e-4)
    assert min(solved.block("seats").columns[-1].values) > 0


@pytest.mark.parametrize("fields", [BUBBLE, RAISES])
def test_locking_any_decision_keeps_its_strategy(fields):
    solved, lock = Solved("preflop", **fields), ""
    before = solved.job.result(solved.solution)["strategy"]
    for name in before:
        button = solved.block("locking", node=name or "start").buttons[0]
        solved.fields = fields | {"lock": lock}
        lock = solved.tap(button.command).fields["lock"]
    after = run(**fields, lock=lock)["strategy"]
    for name, hands in before.items():
        for hand, mix in hands.items():
            assert after[name][hand] == pytest.approx(mix, abs=0.11), (name, hand)


def test_painting_and_unlocking_change_only_their_own_decision():
    solved = Solved("preflop", stacks="10 10", lock="sb:AA; bb vs sb: KK, AA")
    assert solved.block("range").paint is None
    paint = solved.block("range", paint="allin").paint["edit"]
    added = solved.tap({"edit": paint | {"cells": ["KK", "QQ"], "weight": 1}})
    assert added.fields == {"lock": "bb vs sb: KK, AA; SB:QQ+"}
    assert solved.edit("unlock", node="allin").fields == {"lock": "sb:AA"}


def test_a_raise_can_be_painted():
    solved = Solved("preflop", **RAISES, lock="BTN:KK+")
    lock = solved.edit("lock", node="", action="raise 2", cells=["AA", "72o"], weight=0.5).fields
    strategy = run(**RAISES, **lock)["strategy"][""]
    assert strategy["72o"] == strategy["AA"] == {"fold": 0.5, "raise 2": 0.5, "allin": 0}
    assert (strategy["KK"]["allin"], strategy["QQ"]["fold"]) == (1, 1)


def test_every_action_and_seat_leads_to_a_view():
    solved, seen = Solved("preflop", **RAISES, hero="SB", cards="T9s"), set()
    waiting = [{"node": "start"}]
    while waiting:
        if (focus := waiting.pop())["node"] not in seen:
            seen.add(focus["node"])
            blocks = {
                getattr(block, "id", ""): block for block in solved.blocks(**focus, grid="gain")
            }
            taps = [*blocks["table"].seats, *getattr(blocks.get("actions"), "buttons", ())]
            waiting += [solved.tap(tap.command) for tap in taps if tap.command]
            json.dumps(present([*blocks.values()], focus, "ja"), allow_nan=False)
    assert len(seen) == len(solved.solution.scenario.tree.nodes)


def test_a_flop_carries_each_seats_own_range():
    lock = ":any:fold=1; :AA:raise 2=1; raise 2:any:fold=1; raise 2:KK:call=1"
    solved = Solved("preflop", stacks="20 20", opens="2x", lock=lock, accuracy="5%")
    fields = carry_over(solved.edit("postflop", node="raise 2/call")).fields
    assert (fields["oop"], fields["ip"], fields["pot"]) == ("KK", "AA", "4")


def test_the_stacks_and_prizes_carry_over_to_icm():
    change = carry_over(Solved("preflop", **BUBBLE, others="7 9").edit("icm"))
    result = pyapp.run(change.tool, **change.fields)
    assert (result["stacks"], result["payouts"]) == ([25, 15, 8, 12, 7, 9], [50, 30, 20])


def test_stop_writes_an_accuracy_that_the_partial_solution_has():
    stops = [r for r in reports(Job("preflop", BUBBLE)) if r.on_stop]
    early = stops[0].partial()
    assert render(TOOL.view(early, {})[0].sentence).startswith("CO, first in")
    written = float(stops[0].on_stop["accuracy"].removesuffix("%")) / 100
    assert early.solution.gap <= written < 1.1 * early.solution.gap
    assert run(**BUBBLE, **stops[0].on_stop)["gap"] <= written


def odd_fields(pick):
    sizes = ["0.05", "0.6", "1.1", "5", "10", "10", "33", "1e15", "0.000000000001"]
    return {
        "stacks": " ".join(pick(sizes) for _ in range(pick([2, 3, 4]))),
        "sb": pick(["", "", "0", "1"]),
        "bb": "1",
        "ante": pick(["", "", "0.1"]),
        "bb_ante": pick(["", "", "1"]),
        "payouts": pick(["", "50 30 20", "1 1 1", "1e15 1", "100 99.9999999"]),
        "bounties": pick(["", "", "10", "0"]),
        "others": pick(["", "", "0", "1e15"]),
        "played": pick(["", "allin/call/call", "call/raise 3/call", "fold/fold/fold"]),
        "hero": pick(["", "BB", "SB"]),
        "cards": pick(["", "AA", "7c2d"]),
        "accuracy": "3%",
    }


@pytest.mark.parametrize("tool", ["preflop", "pushfold"])
def test_odd_tables_are_solved_and_shown(tool):
    pick, refused = random.Random(tool).choice, []
    for _ in range(16):
        try:
            solved = Solved(tool, **odd_fields(pick))
        except pyapp.InputError as error:
            refused.append(error.message)
            continue
        json.dumps(solved.job.result(solved.solution), allow_nan=False)
        for spot in ("", "BB v SB"):
            page = solved.page("ja", spot=spot, hand=pick(["72o", "zz"]), grid=pick(["", "gain"]))
            json.dumps(page, allow_nan=False)
    assert len(refused) < 4
    assert all("more than three seats" in message for message in refused)
