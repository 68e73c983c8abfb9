"""The user's own ranges: reading one to save, comparing it, and locking it."""

import numpy as np
import pytest

import pyapp
from pyapp.app.own_range import read_own_range
from pyapp.cards.ranges import CLASSES
from pyapp.core.errors import InputError
from pyapp.core.tool import load_tool
from pyapp.games.grading import Grade
from pyapp.games.own_range import Figures, differences, with_range
from pyapp.games.preflop import Decision
from pyapp.panels.preflop_ranges import range_text
from pyapp.panels.preflop_words import GRADES
from pyapp.tools.charts.lines import key_of
from pyapp.view.blocks import Button
from tests.views import Solved

RIVER = {"board": "Ks9h5d2c2d", "pot": "10", "stack": "10", "oop_raises": "none"}


@pytest.fixture(scope="module")
def heads_up():
    return Solved("preflop", stacks="10 10", opens="none")


def rows_of(solved, **focus):
    columns = solved.block("differences", **focus).columns
    return {row[0]: row[1:] for row in zip(*(column.values for column in columns), strict=True)}


def picked(solved, block, label, text, **focus):
    buttons: list[Button] = solved.block(block, **focus).buttons
    command = next(b.command for b in buttons if label in str(b.label))
    return solved.tap({"edit": command["edit"] | {command["ranges"]["key"]: text}})


@pytest.mark.parametrize(
    ("typed", "text", "games"),
    [
        ("TT+,\r\nAQs+; 76s:0.5\n", "TT+, AQs+, 76s:0.5", ("holdem",)),
        ("[50]QQ,JJ[/50]", "[50]QQ,JJ[/50]", ("holdem",)),
        ("AAxx\nKKxx ds", "AAxx, KKxx ds", ("omaha",)),
        ("Ah Ad Kh Ks", "Ah Ad Kh Ks", ("omaha",)),
        ("AsKs, AhKh", "AsKs:1, AhKh:1", ("holdem",)),
        ("30%", "30%", ("holdem", "omaha")),
    ],
)
def test_a_saved_range_is_one_line_and_knows_its_games(typed, text, games):
    own = read_own_range(typed)
    assert (own.text, own.games) == (text, games)


@pytest.mark.parametrize(("text", "cause"), [("", "no hands"), ("AA, K?", "not a hand")])
def test_an_empty_or_unreadable_range_is_not_saved(text, cause):
    with pytest.raises(InputError, match=cause):
        read_own_range(text)


def test_differences_by_hand():
    """The hands: folded in error, half played in error, mixed, alike, and never here."""
    evs = np.array([[0, 0, 0, 0, 0], [1, -2, 0.01, 3, 1], [2, -1, -4, 1, 1]])
    strategy = np.array([[0, 1, 0.6, 0, 0], [0, 0, 0.4, 1, 1], [1, 0, 0, 0, 0]])
    figures, nowhere = Figures(strategy, evs, np.full((3, 5), 0.1)), np.zeros(5, bool)
    weights, arriving = np.array([0, 0.25, 0, 0.5, 0]), np.array([1, 0.5, 1, 0.5, 0])
    found = differences(figures, np.array([False, True, True]), weights, arriving, nowhere)
    assert found.differs.tolist() == [True, True, True, False, False]
    assert found.losses == pytest.approx([2, 0.5, 0.01, 0, 0])
    assert found.grades[:3].tolist() == [Grade.MISTAKE, Grade.MISTAKE, Grade.BEST]
    # As a calling range, it leaves the first hand free to raise.
    calls = differences(figures, np.array([False, True, False]), weights, arriving, nowhere)
    assert calls.losses[:2] == pytest.approx([0, 1])


def test_a_range_takes_an_action_and_leaves_the_others_in_proportion():
    strategy = np.array([[0.1, 0, 0.5], [0.3, 0, 0.5], [0.6, 1, 0]])
    evs = np.array([[0, 0, 0], [0, 1, 0], [0, 2, 0]])
    locked = with_range(strategy, evs, 2, np.array([0, 0, 0.5]))
    assert locked == pytest.approx(np.array([[0.25, 0, 0.25], [0.75, 1, 0.25], [0, 0, 0.5]]))


def test_each_hand_has_the_loss_and_verdict_of_a_played_hand(heads_up):
    solution = heads_up.solution.solution
    root, rows = solution.tree.root, rows_of(heads_up, mine="QQ+, 72o")
    assert {"72o", "JJ", "A2o"} <= rows.keys()
    assert not {"AA", "32o"} & rows.keys()
    for name, (own, _, loss, verdict) in rows.items():
        played = Decision(solution, root, CLASSES.index(name), int(own))
        assert loss == pytest.approx(played.action_ev.max() - played.action_ev[int(own)], abs=1e-9)
        assert verdict == GRADES[played.grade]
    pushes = np.isin(CLASSES, ["AA", "KK", "QQ", "72o"])
    cost = 100 * solution.cost_of(root, np.array([~pushes, pushes], dtype=float))
    shown = heads_up.text(mine="QQ+, 72o").partition("which costs")[2].split()[0]
    assert float(shown) == pytest.approx(cost, rel=0.01)


def test_a_locked_decision_is_compared_with_its_best_actions():
    solved = Solved("preflop", stacks="10 10", opens="none", lock="BB v SB:72o")
    rows = rows_of(solved, mine="72o", node="allin")
    assert rows["AA"][:2] == (0, 1)
    assert rows["AA"][3] == GRADES[Grade.MISTAKE]


def test_a_bad_range_in_a_link_is_named_beside_the_answer(heads_up):
    assert "“K?” is not a hand" in heads_up.text(mine="AA,K?", mine_as="nonsense")
    assert "a sixth of AA" in heads_up.text(mine="AsAh")


def test_a_range_copied_from_a_chart_does_not_differ_from_it():
    solved = Solved("charts", format="headsup", depth="20")
    chart = solved.solution
    for node in chart.decisions:
        for action, child in zip(node.actions[1:], node.children[1:], strict=True):
            text = range_text(chart.range_of(node.seat, child))
            focus = {"mine": text, "mine_as": action.preflop_name.split()[0]}
            shown = " ".join(solved.text(mine_at=key_of(node), **focus).split())
            assert "No hand differs" in shown or not chart.range(node).any(), key_of(node)
    rows = rows_of(solved, spot="SB", mine="KK")
    assert rows["AA"][2] == pytest.approx(chart.action_ev(chart.tree.root)[:, 0].max())


def test_preflop_locks_a_picked_range():
    solved = Solved("preflop", stacks="10 10", opens="none", lock="SB:any")
    change = picked(solved, "locking", "My ranges", "[50]QQ[/50],KK+", paint="allin")
    assert change.fields == {"lock": "SB:KK+, QQ:0.5"}


def test_postflop_locks_a_picked_range():
    fields = RIVER | {"oop": "AA,QQ,JJ", "ip": "KQs,TT"}
    solved = Solved("postflop", **fields)
    change = picked(solved, "lock-range", "et", "JJ, QQ:0.5, 72o")
    strategy = pyapp.run("postflop", **fields, **change.fields)["strategy"][""]
    checks = {hand[0]: round(mix["check"], 6) for hand, mix in strategy.items()}
    assert checks == {"A": 1, "Q": 0.5, "J": 0}
    assert not picked(solved, "lock-range", "et", "72o").fields


def test_postflop_locks_an_omaha_range_by_its_own_text():
    fields = RIVER | {"oop": "AsAhQsQh, JsJhTsTh", "ip": "KhQd8c7c"}
    solved = Solved("postflop", **fields)
    assert solved.block("lock-range").buttons[0].command["ranges"]["game"] == "omaha"
    change = picked(solved, "lock-range", "et", "JJxx, 88xx ds")
    assert ":JJxx, 88xx ds:" in change.fields["lock"]
    strategy = pyapp.run("postflop", **fields, **change.fields)["strategy"][""]
    assert {hand[0]: mix["check"] for hand, mix in strategy.items()} == {"A": 1, "J": 0}


@pytest.mark.parametrize("tool", ["postflop", "flops"])
def test_ready_made_ranges_are_for_holdem_alone(tool):
    unsuited = load_tool(tool).unsuited_presets
    assert unsuited({"oop": "30%", "ip": "AAxx"}) == ["oop", "ip"]
    assert unsuited({"oop": "30%", "ip": "AA, K?"}) == unsuited({}) == []
