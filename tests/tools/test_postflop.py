"""The tool: the turn and the flop, then the river, and then solutions that are not repeated."""

import json
import pickle
from copy import copy
from dataclasses import replace

import numpy as np
import pytest

import pyapp
from pyapp.app import run as running
from pyapp.app.job import Job
from pyapp.cards.deck import cards_named
from pyapp.core.requests import Get, Put
from pyapp.forms.heads_up_pot import HeadsUpPot
from pyapp.forms.ready_ranges import ready_ranges
from pyapp.games.policy import Policy
from pyapp.games.postflop.cfr.size import TreeSize
from pyapp.panels.betting.place import Place
from pyapp.reading.notation.ranges import read_range
from pyapp.steps import finish, relayed
from pyapp.tools.postflop import TOOL
from pyapp.tools.postflop import solve as solving
from pyapp.tools.postflop.examples import EXAMPLES, RIVER
from pyapp.view.page import flattened, present
from pyapp.words import render
from tests.views import Solved, reports

TURN = {
    "board": "Td9d6h2c",
    "oop": "TT,AdKd,87s,A9s,QJs",
    "ip": "JJ,ATs,66,KQs,87s,99",
}
TURN |= {"pot": "100", "stack": "400", "oop_bets": "50%", "ip_bets": "50%", "river_bets": "100%"}
TURN |= {"oop_raises": "none", "ip_raises": "none"}
FLOP = EXAMPLES[1].fields | {"detail": "full"}
DRY = RIVER.fields


@pytest.fixture(scope="module")
def turn():
    return Solved("postflop", **TURN)


def listed(solved, line, depth=1):
    return solved.job.result(
        replace(solved.solution, listing=(tuple(filter(None, line.split("/"))), depth))
    )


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
    walked = copy(turn)
    walked.solution = finish(TOOL.refine(turn.solution, focus))
    shown = [render(button.detail) for button in walked.block("actions", **focus).buttons]
    frequencies = listed(turn, focus["node"])["frequencies"][focus["node"]].values()
    assert [float(text[:-1]) / 100 for text in shown] == pytest.approx([*frequencies], abs=6e-4)
    bets = {c.key: c.value for c in turn.block("cards", node="check/check", measure="bets").cells}
    assert bets["8s"] == pytest.approx(Place(turn.solution, focus).analysis.chances[2], abs=1e-4)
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
    focus = {"node": "check/check/8s"}
    assert "in 3 groups" in " ".join(coarse.text(**focus).split())
    monkeypatch.undo()
    coarse.solution = finish(TOOL.refine(coarse.solution, focus))
    assert Place(coarse.solution, focus).analysis.gap <= 0.001
    assert TOOL.refine(coarse.solution, focus) is None
    assert TOOL.refine(coarse.solution, {"node": "check"}) is None
    assert TOOL.refine(coarse.solution, {"node": "check/check/8h"})


def cost_of(fields):
    return next(step.cost for step in reports(Job("postflop", fields)) if step.cost)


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
    first = next(step.partial() for step in reports(job) if step.partial)
    blocks = [*flattened(job.tool.view(first, {}))]
    assert render(blocks[0].sentence).startswith("Roughly")
    assert "offers" not in [getattr(block, "id", "") for block in blocks]


def test_betting_that_costs_one_player_more_than_the_other_gains_shows_the_loss():
    fields = {"oop": "K", "ip": "AQ", "stacks": "4000 2000", "pot": "2000"}
    moved = Solved("akq", **fields, stakes="crra", gamma="0.9").blocks()[0].figures[2]
    assert render(moved.detail) == "of the pot, from OOP"


@pytest.fixture(scope="module")
def dry():
    return Solved("postflop", **DRY)


def test_the_grid_and_its_combinations_match_the_result(dry):
    strategy = dry.job.result(dry.solution)["strategy"]["check"]
    focus = {"node": "check", "hand": "AKs"}
    table = dry.block("strategy", **focus)
    assert table.columns[0].values == ["A♥ K♥", "A♦ K♦", "A♣ K♣"]
    mixes = [[*strategy[hand].values()] for hand in ("AhKh", "AdKd", "AcKc")]
    assert np.transpose([column.values for column in table.columns[3:]]).tolist() == mixes
    cells = {cell.key: cell for cell in dry.block("grid", **focus).cells}
    assert cells["AKs"].shares == pytest.approx(np.mean(mixes, axis=0), abs=1e-4)
    assert (cells["AKs"].weight, cells["72o"].weight) == (1, 0)
    evs = dry.job.result(dry.solution)["action_ev"]["check"]["AhKh"]
    assert table.columns[2].values[0] == pytest.approx(np.dot(mixes[0], [*evs.values()]))
    assert len(dry.block("all-strategy").columns[0].values) == 222


def test_a_cell_is_as_high_as_the_share_of_its_hand_that_gets_here(dry):
    first = {cell.key: cell.shares[0] for cell in dry.block("grid").cells if cell.weight}
    cells = {cell.key: cell.weight for cell in dry.block("grid", node="check/bet 50").cells}
    mixed = [hand for hand, checks in first.items() if 0.1 < checks < 0.9]
    assert len(mixed) > 3
    assert [cells[hand] for hand in mixed] == pytest.approx([*map(first.get, mixed)], abs=2e-3)


def test_the_arithmetic_of_a_raise(dry):
    # By hand: OOP calls 66 more to play for 298, and IP risks 99 to win 133.
    theory = dry.block("odds", node="bet 33/raise 99").columns[1].values
    assert theory == pytest.approx([66 / 298, 66 / 298, 99 / 232, 133 / 232])


def test_dragging_the_whole_range_moves_the_marginal_hands(dry):
    change = dry.edit("lock", node="bet 33", hands="", action="fold", value=0.6)
    result = pyapp.run("postflop", **DRY, **change.fields)
    assert result["frequencies"]["bet 33"]["fold"] == pytest.approx(0.6, abs=0.03)
    assert result["strategy"]["bet 33"]["KhKd"]["fold"] == 0
    assert result["strategy"]["bet 33"]["QcJd"]["fold"] == 1
    assert result["ev"][0] > dry.solution.analysis.evs[0] + 1
    assert len(change.fields["lock"]) < 500


def test_a_dragged_slider_stays_put_while_the_earlier_play_adapts(dry):
    change = dry.edit("lock", node="bet 33/raise 99", hands="", action="call", value=0.1)
    slider = Solved("postflop", **DRY, **change.fields).block("lock-1", node="bet 33/raise 99")
    assert slider.value == pytest.approx(0.1, abs=1e-3)
    assert "as the earlier play adapts" in render(slider.readout)


def test_dragging_one_class_keeps_the_other_locks():
    solved = Solved("postflop", **DRY, lock="check:AA:check=1")
    change = solved.edit("lock", node="", hands="99", action="bet 75", value=1)
    assert change.fields == {"lock": "check:AA:check=1; :99:bet 75%=1"}


def test_every_partial_solution_has_a_view_with_the_gap_so_far():
    job = Job("postflop", DRY)
    partials = [step.partial() for step in reports(job) if step.partial]
    lengths = set()
    for partial in partials:
        blocks = present([*flattened(job.tool.view(partial, {}))], {}, "ja")
        json.dumps(blocks, allow_nan=False)
        chart = next(block for block in blocks if block.get("id") == "gap-chart")
        lengths.add(len(chart["figure"]["data"][0]["y"]))
    assert len(lengths) > 2


def test_what_was_read_is_summarised(dry):
    assert (
        render(dry.job.inputs.summaries["oop"])
        == "266 combinations, 20.1% of all hands; 222 on this board"
    )


def test_a_hand_that_never_meets_the_other_range_is_kept():
    result = pyapp.run("postflop", board="2c3d7h8s9c", oop="AsAh,KK", ip="AsQd", pot="1", stack="1")
    assert result["action_ev"][""]["AsAh"] == {"check": None, "bet 0.75": None}
    assert sum(result["strategy"][""]["AsAh"].values()) == pytest.approx(1)


@pytest.mark.parametrize(
    ("fields", "field", "cause"),
    [
        ({"oop": "AA:0"}, "oop", "empty"),
        ({"ip": "KsKh"}, "ip", "board blocks"),
        ({"oop": "AsAh", "ip": "AsKd,AhQd"}, "ip", "shares a card"),
        ({"oop": "AsAh", "ip": "any:1e-15,AsKd"}, "ip", "shares a card"),
        ({"board": "Ks9h"}, "board", "2 cards"),
        ({"lock": ":AA:check=1"}, "lock", "no “AA”"),
        ({"lock": ":AZ:check=1"}, "lock", "not a hand"),
        (
            {"oop": "any", "ip": "any", "ip_bets": " ".join(map(str, range(1, 99)))},
            "ip_bets",
            "500",
        ),
    ],
)
def test_refusals_of_ranges_name_the_cause(fields, field, cause):
    with pytest.raises(pyapp.InputError, match=cause) as refusal:
        pyapp.run("postflop", **DRY | fields)
    assert refusal.value.field == field


def test_the_ready_made_ranges_read_without_notes():
    notes = []
    assert all(read_range(text, notes).any() for _, text in ready_ranges())
    assert notes == []


def test_dragging_the_whole_range_keeps_the_hand_on_show():
    fields = {"board": "Ks9h5d2c7s", "pot": "100", "stack": "300", "oop": "99,T9s,AJo", "ip": "TT+"}
    solved = Solved("postflop", **fields)
    command = solved.block("lock-1").command["edit"]
    change = solved.edit(**command, value=0.9)
    assert change.focus == {"hand": solved.block("grid").selected}


def until_idle(fields, previous=None):
    run = running.Run("postflop", fields, previous)
    while run.state == "working":
        run.advance()
    return run


def test_a_slider_can_be_moved_again_while_its_solve_waits_for_start(turn, monkeypatch):
    monkeypatch.setattr(running, "UNASKED_SECONDS", 0)
    shown = Solved("postflop", **TURN)
    for value in (0.3, 0.8):
        change = shown.edit("lock", node="bet 50", hands="", action="call", value=value)
        run = until_idle(TURN | change.fields, shown.solution)
        assert run.state == "waiting"
        shown.fields, shown.solution = TURN | change.fields, run.solution
        assert shown.block("lock-1", node="bet 50").value == pytest.approx(value, abs=1e-3)
        assert "Before the change of locks, OOP wins" in shown.text()
        assert "best counter earns" not in " ".join(shown.text().split())
    run.resume()
    while run.state == "working":
        run.advance()
    assert run.solved.analysis.evs == pyapp.run("postflop", **shown.fields)["ev"]
    assert not run.solved.is_behind

    unlocked = until_idle(TURN, run.solved)
    assert (unlocked.state, unlocked.solved.analysis.evs) == ("done", turn.solution.analysis.evs)
    assert until_idle(TURN | {"line": "check"}, unlocked.solved).state == "done"
    for accuracy in ("0.01%", "20%"):
        assert until_idle(TURN | {"accuracy": accuracy}, unlocked.solved).state == "waiting"


def test_a_kept_solution_is_the_same_and_is_found_only_by_its_own_game(monkeypatch):
    store = {}

    def solve(fields):
        work = Job("postflop", fields).work(explore=True)
        return finish(relayed(work, serve))

    def serve(step):
        if isinstance(step, Put):
            store[repr(step.inputs)] = pickle.dumps(step.solution)
        elif isinstance(step, Get) and repr(step.inputs[0]) in store:
            step.found[0] = pickle.loads(store[repr(step.inputs[0])])

    fields = TURN | {"lock": "check/check/8s:TT:check=1", "line": "check/check/8s"}
    fields |= {"stakes": "crra", "gamma": "0.5", "stacks": "400 500"}
    first = solve(fields)
    assert len(store) == 3  # with the lock, without it, and for chips
    monkeypatch.setattr(solving, "PostflopSolver", None)
    again = solve(fields)
    assert Job("postflop", fields).result(again) == Job("postflop", fields).result(first)
    assert again.for_chips.borrowed_evs[0][0] == first.for_chips.borrowed_evs[0][0]
    assert again.unlocked.analysis.evs == first.unlocked.analysis.evs
    for change in (
        {"lock": "check/check/8s:TT:check=0.5"},
        {"lock": "bet 50/call/8s:TT:check=1"},
        {"gamma": "0.6"},
        {"accuracy": "0.4%"},
        {"river_bets": "90%"},
        {"ip": "JJ"},
    ):
        with pytest.raises(TypeError, match="not callable"):
            solve(fields | change)


def test_a_solution_is_plain_data_without_the_tables_that_can_be_rebuilt(turn, dry):
    for solved, line in ((turn, "check/check/8s"), (dry, "check")):
        sent = pickle.dumps(solved.solution)
        assert b"RunningSums" not in sent
        assert len(sent) < 500_000
        back = replace(pickle.loads(sent), listing=(tuple(line.split("/")), 1))
        assert solved.job.result(back) == listed(solved, line)


def test_the_analysis_is_a_policy(turn):
    policy, result = turn.solution.analysis, turn.job.result(turn.solution)
    assert isinstance(policy, Policy)
    root, checked, facing = policy.decisions[:3]
    assert [node.state.actor for node in (root, checked, facing)] == [0, 1, 1]
    assert policy.reach(facing) == pytest.approx(result["frequencies"][""]["bet 50"])
    assert [policy.yardstick(node) for node in (root, facing)] == [100, 100]
    evs = result["action_ev"]["bet 50"]["9s9h"]
    own = policy.action_ev(facing)[:, policy.hands(facing).index("9s9h")]
    assert own == pytest.approx([0, evs["call"]])
    assert policy.range(policy.decisions[3]) == pytest.approx(policy.strategy(root)[0])
