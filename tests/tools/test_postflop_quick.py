"""The quick game in the tool, rare decisions, rake, and hands that are carried in."""

from dataclasses import replace

import numpy as np
import pytest

import pyapp
from pyapp.app import run as running
from pyapp.app.job import Job
from pyapp.app.packing import key_of, packed, unpacked
from pyapp.cards.deck import NAMES, cards_named
from pyapp.core.requests import Get, Put
from pyapp.core.tool import load_tool
from pyapp.forms.betting.presets import PRESETS
from pyapp.forms.heads_up_pot import HeadsUpPot
from pyapp.forms.later_rounds import with_later
from pyapp.forms.ready_ranges import ready_ranges
from pyapp.games.postflop.best_response import best_response
from pyapp.games.postflop.lines import next_round
from pyapp.games.postflop.subgame import is_rare_action, temptation
from pyapp.panels.betting.place import Place
from pyapp.panels.betting.quizzing import can_quiz
from pyapp.reading.notation.ranges import read_range
from pyapp.steps import finish, relayed
from pyapp.tools.postflop import TOOL, fields
from pyapp.tools.postflop import solve as solving
from pyapp.tools.postflop.examples import EXAMPLES, RIVER
from pyapp.words import render
from tests.views import Solved, reports

QUICK = EXAMPLES[2].fields | {"detail": "quick"}
RANGES = ready_ranges()
WIDE = {"board": "Ah7d6d", "oop": RANGES[2][1], "ip": RANGES[1][1], "pot": "55", "stack": "975"}


@pytest.fixture(scope="module")
def quick():
    return Solved("postflop", **QUICK)


def walked(solved, node, **focus):
    solution = solved.solution
    while work := TOOL.refine(solution, {"node": node, **focus}):
        solution = finish(work)
    return Place(solution, {"node": node, **focus})


def setup_of(texts):
    inputs = Job("postflop", texts).inputs
    return finish(fields.read_game(inputs, finish(fields.read_matchup(inputs))))[0]


def test_auto_is_quick_only_on_a_flop_that_would_be_slow():
    narrow = {"oop": "AA,87s", "ip": "KK", "stack": "55"}
    changes = ({}, narrow, {"board": "Ah7d6d2c"}, {"accuracy": "50%"})
    assert [setup_of(WIDE | change).is_quick for change in changes] == [True, False, False, True]


@pytest.mark.parametrize("preset", PRESETS, ids=lambda preset: render(preset.label))
def test_a_preset_starts_unasked_at_a_hundred_big_blinds(preset):
    steps = reports(Job("postflop", WIDE | preset.texts))
    assert next(step for step in steps if render(step.label) == "Solving").cost is None


def test_a_tree_too_large_for_the_quick_game_is_refused_with_the_sizes_to_drop():
    texts = WIDE | dict.fromkeys(("oop_bets", "ip_bets"), "20%,33%,50%,75%")
    with pytest.raises(pyapp.InputError, match=r"limit.* drop .*75%") as refusal:
        setup_of(texts)
    assert setup_of(texts | refusal.value.repairs[0].fields).is_quick


def test_a_full_game_that_does_not_fit_offers_the_quick_one():
    texts = WIDE | dict.fromkeys(("oop_bets", "ip_bets"), "33%,75%") | {"detail": "full"}
    with pytest.raises(pyapp.InputError, match="MB") as refusal:
        setup_of(texts)
    assert setup_of(texts | refusal.value.repairs[-1].fields).is_quick


def test_the_view_names_the_quick_game_and_offers_the_full_one(quick):
    assert quick.job.result(quick.solution)["detail"] == "quick"
    assert render(quick.blocks()[0].sentence).startswith("In the quick game")
    offer = next(block.offers[0] for block in quick.blocks() if getattr(block, "offers", ()))
    assert quick.tap(offer.command).fields["detail"] == "full"


def test_a_turn_is_solved_from_the_ranges_that_reach_it(quick):
    line = "bet 50/call/Kd"
    assert "yet to be solved" in quick.text(node=line)
    place = walked(quick, line)
    flop, at_card = place.rounds[0]
    ranges = [
        ",".join(f"{name}:{weight:.12f}" for name, weight in zip(hands.names, reach, strict=True))
        for hands, side in zip(flop.game.matchup.hands, flop.evaluation.sides, strict=True)
        for reach in [side.reach[at_card.index]]
    ]
    turn = {"board": "9c6c2dKd", "pot": "200", "stack": "150", "oop": ranges[0], "ip": ranges[1]}
    alone = pyapp.run("postflop", **QUICK | turn | {"oop_bets": "75%", "ip_bets": "75%"})
    assert place.analysis.evs == pytest.approx(alone["ev"], abs=1)
    listed = pyapp.run("postflop", **QUICK, line=line)
    assert [*listed["frequencies"][line].values()] == [*place.analysis.frequencies(place.node)]


def test_the_quick_study_of_turns_has_exact_equities_and_the_flops_value(quick):
    place = walked(quick, "bet 50/call")
    cards, side = place.next_cards, place.analysis.evaluation.sides[0]
    for name in ("Ac", "2s"):
        turn = finish(next_round(place.analysis, place.reached, NAMES.index(name), 0.005))
        assert cards.equities[:, NAMES.index(name)] == pytest.approx(turn.equities)
        assert cards.evs[:, NAMES.index(name)] == pytest.approx(turn.evs, abs=6)
    assert cards.mean(cards.evs)[0] == pytest.approx(
        side.mean(side.value, place.reached.index) + 50, abs=0.5
    )


def test_a_lock_on_a_turn_holds_and_the_turn_stays_on_show(quick):
    node = "bet 50/call/Kd"
    before = walked(quick, node).solution
    texts = QUICK | {"lock": f"{node}:any:check=1"}
    job = Job("postflop", texts)
    job.inputs.previous = before
    locked = Solved.__new__(Solved)
    locked.solution = finish(job.work(explore=True))
    assert "does not adapt" in render(job.inputs.notes[0])
    assert len(Place(locked.solution, {"node": node}).analysis.game.board) == 4
    place = walked(locked, node)
    assert place.analysis.frequencies(place.node)[0] == 1
    assert place.unlocked.evs == Place(before, {"node": node}).analysis.evs


def test_the_manuals_rare_decision_agrees_with_its_own_evs():
    line = "check/bet 50/raise 300"
    result = pyapp.run("postflop", **EXAMPLES[0].fields, line=line)
    assert result["line_gap"] <= 0.005
    for hand, mix in result["strategy"][line].items():
        evs = result["action_ev"][line][hand]
        assert max(evs.values()) - sum(mix[name] * evs[name] for name in mix) <= 2, hand


@pytest.mark.parametrize(
    "texts",
    [
        RIVER.fields | {"accuracy": "0.5%"},
        QUICK,
        EXAMPLES[0].fields,
        RIVER.fields | {"stakes": "icm", "stacks": "300 900 200 100", "payouts": "5 3 2"},
    ],
)
def test_every_decision_is_solved_as_if_it_were_reached(texts):
    lines = finish(Job("postflop", texts).work(explore=False)).lines
    for node in lines.start.tree.decisions:
        line = tuple(action.name for action in node.line)
        lines = finish(lines.solved_to(line))
        analysis = lines.solved[line]
        judged = replace(
            analysis, evaluation=finish(best_response(analysis.game, analysis.evaluation.strategy))
        )
        assert judged.reach(node) > 0
        assert judged.hand_losses(node).max() <= 0.01, line
        if is_rare_action(lines.start, node, 0.1) and len(line) == 1:
            assert temptation(judged, node) <= temptation(lines.start, node) + 0.011, line
        assert judged.gap_at(node) <= 1.01 * lines.accuracy, line


def test_an_action_that_is_never_taken_gets_a_balanced_range_and_a_reply_that_holds():
    solved = Solved("postflop", **RIVER.fields | {"oop_bets": "75%, 800%", "stack": "800"})
    before = Place(solved.solution, {"node": "bet 800"})
    assert is_rare_action(before.analysis, before.node)
    assert not can_quiz(before)
    place = walked(solved, "bet 800")
    assert can_quiz(place)
    analysis, root = place.analysis, place.tree.root
    shoving, equities = analysis.strategy(root)[2], analysis.hand_equity(root)
    assert shoving[equities > 0.8].any()
    evs = analysis.action_ev(root)
    assert (evs[2] - evs[:2].max(axis=0)).clip(0).mean() < 1
    assert 0 < analysis.frequencies(place.node)[1] < 0.2


def test_rake_comes_off_the_matched_pot_up_to_its_cap():
    spot = {
        "board": "Ks9h5d2c7s",
        "oop": "AA",
        "ip": "33",
        "pot": "100",
        "stack": "100",
        "rake": "10%",
    }
    assert pyapp.run("postflop", **spot)["ev"] == pytest.approx([90, 0], abs=0.2)
    called = spot | {"lock": ":any:bet 75=1; bet 75:any:call=1"}
    assert pyapp.run("postflop", **called)["ev"] == pytest.approx([150, -75])
    assert pyapp.run("postflop", **called, rake_cap="12")["ev"] == pytest.approx([163, -75])
    split = called | {"oop": "AsAh", "ip": "AdAc"}
    assert pyapp.run("postflop", **split)["ev"] == pytest.approx([37.5, 37.5])
    prizes = pyapp.run("postflop", **spot, stakes="icm", stacks="100 200 50", payouts="2 1")
    assert any("(rake) does not apply" in note for note in prizes["notes"])


def test_a_quick_solve_is_kept_apart_from_a_full_one_and_so_is_one_that_was_stopped(monkeypatch):
    store = {}

    def serve(step):
        if isinstance(step, Put):
            store[key_of(step.inputs)] = packed(step.solution)
        elif isinstance(step, Get) and key_of(step.inputs[0]) in store:
            step.found[0] = unpacked(store[key_of(step.inputs[0])])

    def solve(texts):
        return finish(relayed(Job("postflop", texts).work(explore=False), serve))

    first = solve(QUICK)
    assert len(*store.values()) < 1_000_000
    run = running.Run("postflop", QUICK)
    while not run.progress.on_stop:
        monkeypatch.setattr(running, "SLICE_SECONDS", 1e-4)
        run.advance()
    stopped = run.stop()
    finish(relayed(TOOL.refine(run.solved, {}), serve))
    monkeypatch.setattr(solving, "solver_of", None)
    assert solve(QUICK).analysis.evs == first.analysis.evs
    assert solve(QUICK | stopped).analysis.evs == run.solved.analysis.evs
    with pytest.raises(TypeError, match="not callable"):
        solve(QUICK | {"detail": "full", "accuracy": "0.5%"})


def test_a_played_hand_brings_its_board_and_bets_and_opens_at_the_users_decision():
    ranges = read_range("TT+,AK", []), read_range("99-66,AQs", [])
    pot = HeadsUpPot(ranges, 1370, (9000, 7000), raises=1, hero=1, cards=cards_named("7h2d"))
    line = "bet 515/raise 1700/call/check/bet 2222.5/fold"
    change = TOOL.receive(with_later(pot, f"call;Td9d6hQs;{line}", "call"))
    assert (change.fields["board"], change.focus["node"], change.focus["hand"]) == (
        "Td9d6h",
        "bet 515",
        "72o",
    )
    setup = setup_of(change.fields | {"line": "bet 515/raise 1700/call/Qs/check/bet 2222.5"})
    turn = setup.tree.child(
        setup.tree.child(setup.tree.child(setup.tree.root, "bet 515"), "raise 1700"), "call"
    )
    assert "bet 2222.5" in turn.after_card.nodes[1].names
    assert "7h2d" in setup.matchup.hands[1].names
    for text in ("raise 3;Td9d6h;check", "call;TdTd6h;check", "call;Td9d6h;bet nan", "x"):
        assert with_later(pot, text, "call") is pot
    assert np.array_equal(ranges[1], read_range("99-66,AQs", []))


HISTORY = """\
PokerStars Hand #1: Tournament #2, Hold'em No Limit - Level I (10/20) - 2026/01/31 21:05:00 ET
Table '2 1' 2-max Seat #1 is the button
Seat 1: Ann (400 in chips)
Seat 2: Bo (400 in chips)
Ann: posts small blind 10
Bo: posts big blind 20
*** HOLE CARDS ***
Dealt to Ann [Kh Qh]
Ann: raises 20 to 40
Bo: calls 20
*** FLOP *** [9c 4h 2s]
Bo: bets 35
Ann: folds
Uncalled bet (35) returned to Bo
Bo collected 80 from pot
*** SUMMARY ***
Total pot 80 | Rake 0
"""


def test_solve_the_flop_from_a_hand_pasted_in_preflop():
    pasted = load_tool("preflop").absorb({}, "stacks", HISTORY)
    preflop = Solved("preflop", **pasted.fields, accuracy="5%")
    blocks = preflop.blocks(**pasted.focus | {"node": pasted.fields["played"]})
    offers = [offer for block in blocks for offer in getattr(block, "offers", ())]
    change = preflop.tap(next(o.command for o in offers if render(o.label) == "Solve the flop"))
    assert (change.tool, change.fields["board"]) == ("postflop", "9c4h2s")
    assert (change.focus["node"], change.focus["hand"]) == ("bet 35", "KQs")
    assert "bet 35" in setup_of(change.fields).tree.root.names
