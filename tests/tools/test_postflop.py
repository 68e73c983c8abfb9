"""The turn and the flop as a tool. test_river.py has what the river shares with them."""

from dataclasses import replace

import numpy as np
import pytest

import pyapp
from pyapp.app.job import Job
from pyapp.cards.deck import cards_named
from pyapp.forms.heads_up_pot import HeadsUpPot
from pyapp.games.postflop.cfr.size import TreeSize
from pyapp.reading.notation.ranges import read_range
from pyapp.steps import finish
from pyapp.tools.postflop import TOOL
from pyapp.tools.postflop.examples import EXAMPLES
from pyapp.view.page import flattened
from pyapp.words import render
from tests.views import Solved

TURN = {
    "board": "Td9d6h2c",
    "oop": "TT,AdKd,87s,A9s,QJs",
    "ip": "JJ,ATs,66,KQs,87s,99",
    "pot": "100",
}
TURN |= {"pot": "100", "stack": "400", "oop_bets": "50%", "ip_bets": "50%", "river_bets": "100%"}
FLOP = EXAMPLES[1].fields


@pytest.fixture(scope="module")
def turn():
    return Solved("postflop", **TURN)


def listed(solved, line, depth=1):
    return solved.job.result(replace(solved.solution, listing=(tuple(line.split("/")), depth)))


def test_the_results_list_the_rounds_asked_for(turn):
    first = turn.job.result(turn.solution)
    assert [*first["strategy"]] == ["", "check", "bet 50", "check/bet 50"]
    river = pyapp.run("postflop", **TURN, line="Bet 50% / call / 8S")
    start = "bet 50/call/8s"
    assert [*river["strategy"]] == [
        start + end for end in ("", "/check", "/bet 200", "/check/bet 200")
    ]
    assert (river["ev"], river["gap"]) == (first["ev"], first["gap"])
    assert "8s7s" in first["strategy"][""]
    assert "8s7s" not in river["strategy"][start]
    # A straight that calls 200 wins the pot of 400, whatever it put in on the turn.
    straight = river["action_ev"][f"{start}/check/bet 200"]["QcJc"]
    assert straight == pytest.approx({"fold": 0, "call": 400})
    assert len(listed(turn, "check/check")["strategy"]) == 48 * 4
    assert len(listed(turn, "", depth=2)["strategy"]) == 4 + 3 * 48 * 4


def test_the_walk_goes_from_the_turn_through_every_card_to_a_river(turn):
    cells = {cell.key: cell for cell in turn.block("cards", node="check/check").cells}
    assert [key for key, cell in cells.items() if not cell.command] == ["6h", "Td", "9d", "2c"]
    assert cells["8s"].value != pytest.approx(cells["Js"].value)
    for_ip = turn.block("cards", node="check/check", player="ip").cells
    assert for_ip[0].value == pytest.approx(1 - cells["As"].value)
    focus = turn.tap(cells["8s"].command)
    assert turn.block("board", **focus).groups[0].cards == cards_named("Td9d6h2c8s")
    trail = [render(button.label) for button in turn.block("trail", **focus).buttons]
    assert trail == ["Turn", "OOP: Check", "IP: Check", "8♠"]
    shown = [render(button.detail) for button in turn.block("actions", **focus).buttons]
    frequencies = listed(turn, focus["node"])["frequencies"][focus["node"]].values()
    assert [float(text[:-1]) / 100 for text in shown] == pytest.approx([*frequencies], abs=6e-4)
    assert turn.text(node="check/check/Td/check") == turn.text(node="check/check")


def test_a_kind_of_hand_sums_up_its_strategy_and_filters_the_grid(turn):
    names, share, _, _, _, bets = (column.values for column in turn.block("kinds").columns)
    names = [*map(render, names)]
    assert names == ["Straights", "Sets", "Weaker pairs", "Flush draws", "Straight draws"]
    strategy = turn.job.result(turn.solution)["strategy"][""]
    draws = [strategy[hand]["bet 50"] for hand in ("AdKd", "QdJd", "8d7d")]
    assert bets[3] == pytest.approx(np.mean(draws), abs=0.05)
    assert share[3] == pytest.approx(3 / 15, abs=0.02)
    cells = turn.block("grid", kind="flush-draw").cells
    assert [cell.key for cell in cells if not cell.dimmed] == ["AKs", "QJs", "87s"]
    assert turn.block("strategy", kind="flush-draw", hand="QJs").columns[0].values == ["Q♦ J♦"]


def test_the_equity_distributions_average_to_the_equities(turn):
    curves = turn.block("equity-chart").figure["data"]
    means = [np.mean(curve["y"]) for curve in curves]
    assert means == pytest.approx(turn.solution.analysis.equities, abs=0.01)
    assert all((np.diff(curve["y"]) >= 0).all() for curve in curves)


def test_the_grid_can_be_shaded_by_what_calling_gains(turn):
    evs = turn.job.result(turn.solution)["action_ev"]["bet 50"]
    cells = {cell.key: cell for cell in turn.block("grid", node="bet 50", show="gain").cells}
    sets = [ev["call"] for hand, ev in evs.items() if hand[::2] == "66"]
    assert (cells["66"].value, cells["72o"].value) == (pytest.approx(np.mean(sets)), None)


def test_a_lock_on_one_river_holds_there_alone(turn):
    node = "check/check/8s/bet 100"
    lock = turn.edit("lock", node=node, hands="JJ", action="call", value=0.4).fields
    assert lock == {"lock": "check/check/8s/bet 100%:JJ:call=0.4"}
    strategy = pyapp.run("postflop", **TURN, **lock, line="check/check")["strategy"]
    assert strategy[node]["JsJh"]["call"] == pytest.approx(0.4)
    assert strategy[node.replace("8s", "8h")]["JsJh"]["call"] != pytest.approx(0.4)


def test_a_coarse_river_is_solved_again_when_it_is_walked_into(monkeypatch):
    monkeypatch.setattr(TreeSize, "stages", [3])
    coarse = Solved("postflop", **TURN, accuracy="10%")
    focus = {"node": "check/check/8s/check"}
    assert TOOL.refine(coarse.solution, {"node": "check"}) is None
    assert "in 3 groups" in " ".join(coarse.text(**focus).split())
    monkeypatch.undo()
    coarse.solution = finish(TOOL.refine(coarse.solution, focus))
    assert coarse.solution.exact_river.gap <= 0.001
    assert "solved again" in " ".join(coarse.text(**focus).split())
    assert TOOL.refine(coarse.solution, focus) is None
    assert TOOL.refine(coarse.solution, {"node": "check/check/8h"})


def cost_of(fields):
    return next(step.cost for step in Job("postflop", fields).work(explore=False) if step.cost)


def test_the_cost_is_told_before_the_work():
    turn, flop = cost_of(EXAMPLES[0].fields), cost_of(FLOP)
    assert turn.seconds < 5 < flop.seconds < cost_of(FLOP | {"accuracy": "0.5%"}).seconds
    assert turn.megabytes < flop.megabytes < 600


@pytest.mark.parametrize("sizes", ["25%,50%,100%", "10% 20% 30% 40% 50% 60% 70% 80% 90%"])
def test_a_tree_that_cannot_fit_is_refused_with_sizes_whose_dropping_makes_it_fit(sizes):
    fields = FLOP | dict.fromkeys(("ip_bets", "turn_bets", "river_bets"), sizes) | {"stack": "2000"}
    with pytest.raises(pyapp.InputError, match=r"limit.* drop .*0%.*“River bets”") as refusal:
        cost_of(fields)
    assert cost_of(fields | refusal.value.repairs[0].fields).megabytes < 1100


@pytest.mark.parametrize(
    ("fields", "field", "cause"),
    [
        ({"line": "check/check/Td"}, "line", "already on the board"),
        ({"line": "check/check/check"}, "line", "A card comes"),
        ({"line": "bet 50/fold"}, "line", "is over"),
        ({"line": "bet 60"}, "line", "check, bet 50"),
        ({"lock": "check/check:TT:check=1"}, "lock", "A card comes"),
        ({"lock": "check/check/Ad:AdKd:check=1"}, "lock", "no “AdKd”"),
        (FLOP | {"depth": "3"}, "depth", "3,000,000"),
    ],
)
def test_refusals_name_the_cause(fields, field, cause):
    with pytest.raises(pyapp.InputError, match=cause) as refusal:
        pyapp.run("postflop", **TURN | fields)
    assert refusal.value.field == field


def test_sizes_for_a_round_that_is_not_later_are_ignored_with_a_note():
    result = pyapp.run("postflop", **TURN | {"board": "Td9d6h2c8s"})
    assert [*result["frequencies"][""]] == ["check", "bet 50"]
    assert "river_bets" in result["notes"][0]


def test_a_carried_pot_is_solved_as_it_was_sent():
    ranges = read_range("AA,KK:0.5", []) / 50, read_range("QQ,AKs", [])
    pot = HeadsUpPot(ranges, 5.5, (30, 18), cards_named("Td9d6h2c8s"), gamma=0.5)
    texts = TURN | {"lock": ":TT:check=1"} | TOOL.receive(pot).fields
    game = Solved("postflop", **texts).solution.analysis.game
    assert (game.rules.pot, game.rules.stack, game.stakes.stacks.tolist()) == (5.5, 18, [30, 18])
    assert (game.reaches[0].sum(), game.reaches[1].sum(), game.locks) == (9, 10, {})


def test_the_view_starts_at_the_line_and_can_go_back_to_the_turn():
    solved = Solved("postflop", **TURN, line="check/check/8s")
    assert len(solved.block("board").groups[0].cards) == 5
    focus = solved.tap(solved.block("trail").buttons[0].command)
    assert len(solved.block("board", **focus).groups[0].cards) == 4


def test_a_rough_solution_says_so_and_sets_no_quiz():
    job = Job("postflop", EXAMPLES[0].fields)
    first = next(step.partial() for step in job.work(explore=False) if step.partial)
    blocks = [*flattened(job.tool.view(first, {}))]
    assert render(blocks[0].sentence).startswith("Roughly")
    assert "offers" not in [getattr(block, "id", "") for block in blocks]


def test_betting_that_costs_one_player_more_than_the_other_gains_shows_the_loss():
    fields = {"oop": "K", "ip": "AQ", "stacks": "4000 2000", "pot": "2000"}
    moved = Solved("akq", **fields, stakes="crra", gamma="0.9").blocks()[0].figures[2]
    assert render(moved.detail) == "of the pot, from OOP"
