"""What a hand keeps after the flop, what the prizes cost it, and the model beside a solved flop."""

import pytest

from pyapp.cards.ranges import CLASSES
from pyapp.forms.heads_up_pot import pot_after
from pyapp.forms.model_figures import pot_mark, read_figures
from tests.views import Solved

SMALL_GAME = {"oop_bets": "allin", "ip_bets": "allin", "accuracy": "5%", "detail": "quick"}


@pytest.fixture(scope="module")
def heads_up():
    return Solved("preflop", stacks="20 20", hero="BB", cards="76s", played="raise 2/call")


def test_the_share_kept_accounts_for_the_worth_of_a_call(heads_up):
    solution = heads_up.solution.solution
    node, kept = solution.game.tree.named["raise 2"], {}
    for name in ("76s", "K2o"):
        odds = solution.breakdown(node, CLASSES.index(name), 1)
        # It pays 1 more, for a pot of 4.
        gain = solution.action_ev(node)[1, CLASSES.index(name)]
        assert 4 * odds.flop_equity * odds.kept - 1 == pytest.approx(gain, abs=0.01)
        kept[name] = odds.kept
    assert kept["76s"] > kept["K2o"]
    assert "equity to the flop, and keeps" in " ".join(heads_up.text().split())


def test_the_prizes_cost_a_covered_caller():
    fields = {"stacks": "30 10 4 10", "opens": "none", "hero": "BB", "cards": "AJo"}
    solved = Solved("preflop", **fields, payouts="50 30 20", played="allin/fold/fold")
    assert "So the prizes cost it" in " ".join(solved.text().split())
    assert solved.page("ja")


def test_a_seat_that_covers_nobody_gains_bounties_only_by_its_chips():
    fields = {"stacks": "10 5", "opens": "none", "payouts": "60", "bounties": "20"}
    solution = Solved("preflop", **fields).solution.solution
    node, hand = solution.tree.named["allin"], CLASSES.index("AJo")
    gain = solution.action_ev(node)[1, hand]
    assert solution.breakdown(node, hand, 1).bounty_gain == pytest.approx(gain * 40 / 100)


def test_a_flop_has_the_stack_of_the_seat_out_of_position_first():
    solution = Solved("preflop", stacks="20 14", opens="2x", accuracy="50%").solution.solution
    assert pot_after(solution, solution.tree.named["raise 2/call"]).stacks == (12, 18)


def test_the_models_figures_are_carried_to_the_flop_and_go_when_the_pot_changes(heads_up):
    change = heads_up.tap({"edit": {"kind": "postflop", "node": "raise 2/call"}})
    text = change.focus["model"]
    model = read_figures(text, pot_mark(change.fields))
    flop_ev = heads_up.job.result(heads_up.solution)["flop_ev"]["raise 2/call"]
    assert (model.player, model.hand_ev) == (0, pytest.approx(flop_ev["BB"]["76s"], rel=1e-4))
    assert sum(model.ranges) == pytest.approx(4, abs=0.02)
    assert read_figures(text, pot_mark(change.fields | {"pot": "5"})) is None
    assert read_figures(text.replace("76s", "?"), pot_mark(change.fields)) is None

    flop = Solved("postflop", **change.fields | SMALL_GAME | {"board": "8s5d4c"})
    _, modelled, solved = flop.block("model", model=text).columns
    assert modelled.values == [model.hand_ev, *model.ranges]
    assert solved.values[0] > 4, "it flops a straight"
    onward = flop.tap(flop.block("compare-model", model=text).buttons[0].command)
    many = Solved("flops", **onward.fields | SMALL_GAME | {"flops": "8s5d4c"})
    assert many.block("model", **onward.focus).columns[2].values == pytest.approx(solved.values)


def test_future_hands_list_each_way_that_the_hand_can_end():
    solved = Solved("preflop", stacks="3 14 9", payouts="50 30 20", opens="none", future="1")
    _, left, *_ = solved.block("future-endings").columns
    assert sorted(left.values) == [0, 3, 3.25, 4.5, 6.5]
