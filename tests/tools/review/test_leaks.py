"""The ledger's figures, beside sums that are done one hand at a time."""

import math
import statistics
from dataclasses import replace
from random import Random

import numpy as np
import pytest

from pyapp.games.grading import Grade
from pyapp.poker.actions import FOLD
from pyapp.poker.state import opening_state
from pyapp.poker.table import Table
from pyapp.tools.review.digests import Digest
from pyapp.tools.review.habits import DECISION, HABITS, SEATS, SPOTS, rows_of
from pyapp.tools.review.leaks import SPLITS, leaks_in, shares_in
from pyapp.tools.review.ledger import Ledger
from pyapp.tools.review.verdicts import HandVerdict, Verdict
from pyapp.tools.review.winnings import Outcome
from pyapp.words import render

UNKNOWN = Outcome(None, None, None, None)


def digest(day, losses, hands=100, round=0, folds=0.25, **parts):
    """`losses` are (hand, loss) of folds to a push in the big blind. With 0 it is a call."""
    rows = np.zeros(len(losses), DECISION)
    rows["hand"], rows["blinds"] = np.array(losses).reshape(-1, 2).T
    rows["buy_ins"], rows["round"], rows["depth"] = rows["blinds"] / 50, round, 9
    rows["habit"] = (rows["blinds"] > 0) * HABITS.index("fold")
    rows["taken"] = (rows["blinds"] == 0) * 2
    rows["spot"], rows["seat"], rows["mix"][:, 0] = SPOTS.index("push"), SEATS.index("BB"), folds
    plain = Digest("A", str(day), "", f"2026-01-{day:02}", UNKNOWN, hands, seen=hands)
    return replace(plain, decisions=rows.tobytes(), **parts)


def test_a_cost_and_its_error_are_those_of_the_hands_losses():
    random, digests, by_hand = Random(0), [], []
    for day in range(1, 9):
        losses = sorted((random.randrange(40), random.choice([0, 0.5, 3])) for _ in range(20))
        digests.append(digest(day, losses, 42, skipped=2))
        by_hand += [sum(loss for at, loss in losses if at == hand) for hand in range(40)]
    ledger = Ledger(digests)
    error = 100 * statistics.stdev(by_hand) / math.sqrt(len(by_hand))
    for by in SPLITS:
        [leak], [share] = leaks_in(ledger, by), shares_in(ledger, by)
        assert leak.cost == share.cost == pytest.approx((100 * statistics.mean(by_hand), error))
    assert (leak.hands, leak.chances) == (sum(map(bool, by_hand)), 160)
    assert (leak.frequency, leak.solution_frequency) == (len(ledger.mistakes) / 160, 0.25)


@pytest.mark.parametrize(
    ("losses", "hands", "is_sure"),
    [
        ([1] * 3, 1000, False),
        ([1] * 6, 1000, True),
        ([1] * 6, 20, False),
        ([1] * 5 + [40], 99, False),
    ],
)
def test_a_few_hands_or_one_large_loss_are_too_few_to_tell(losses, hands, is_sure):
    [leak] = leaks_in(Ledger([digest(1, [*enumerate(losses)], hands)]))
    assert leak.cost.is_sure == is_sure


def test_too_much_is_said_only_if_the_frequency_agrees():
    [leak] = leaks_in(Ledger([digest(1, [(1, 2), (2, 0)], folds=0.75)]))
    assert render(leak.clause) == "You fold the wrong hands in the big blind against pushes"


def test_work_that_waits_does_not_pass_for_good_play():
    judged = digest(1, [(1, 4)], round=1, flops=5, has_buy_ins=True)
    ledger = Ledger([judged, digest(2, [], flops_left=5), digest(3, [], seen=0)])
    assert ledger.cost(ledger.mistakes).value == 4
    assert [it.round_cost(True) and it.round_cost(True).value for it in ledger.periods()] == [
        4,
        None,
    ]
    priced = Ledger(ledger.digests, "buy_ins")
    assert (priced.hands, priced.cost(priced.mistakes).value) == (100, pytest.approx(0.08))


def test_improvement_shows_once_it_is_clear():
    def trend(early, late):
        halves = enumerate((early, late), 1)
        return Ledger(digest(day, [(it, 1) for it in range(n)], 500) for day, n in halves).trend()

    assert (trend(40, 10).value, trend(40, 10).is_sure, trend(12, 10).is_sure) == (-6, True, False)


def test_a_finish_without_a_prize_is_a_loss_and_an_unknown_one_is_left_out():
    outcomes = [
        *[Outcome(10, 40, None, None, "$")] * 30,
        *[Outcome(10, 2, 45, 5, "USD")] * 10,
        Outcome(10, None, None, None, "$"),
    ]
    [result] = Ledger(digest(1, [], outcome=it) for it in outcomes).returns
    error = statistics.stdev([-1] * 30 + [4] * 10) / math.sqrt(40)
    assert (result.cost, result.profit, result.share) == (400, 100, pytest.approx((0.25, error)))


@pytest.mark.parametrize(
    ("taken", "usual", "habit"),
    [
        ("fold", "raise 2", "fold"),
        ("call", "fold", "limp"),
        ("call", "raise 2", "passive"),
        ("raise 2", "fold", "raise"),
        ("allin", "fold", "push"),
        ("allin", "raise 2", "large"),
        ("raise 2", "allin", "small"),
        ("raise 4", "raise 2", "size"),
    ],
)
def test_a_mistake_first_in_goes_under_its_habit(taken, usual, habit):
    state = opening_state(Table((20, 20, 20)))
    actions = (FOLD, state.call(), state.raise_to(2), state.raise_to(4), state.all_in())
    names = [action.preflop_name for action in actions]
    mix = tuple(float(name == usual) for name in names)
    figures = actions, names.index(taken), mix, mix, 0.1, Grade.MISTAKE, 1, 1, None
    hand = HandVerdict(decisions=(Verdict(0, 0, "", "first", *figures),), seat="BTN")
    [row] = np.frombuffer(rows_of(1, (0, 1), hand, lambda _: state), DECISION)
    assert HABITS[row["habit"]] == habit
