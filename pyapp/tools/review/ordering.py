"""Which hands to judge first: the likeliest losses, and the largest pots."""

from functools import cache

from pyapp.arrays import Floats
from pyapp.cards.preflop import matchups
from pyapp.cards.removal import DEALT
from pyapp.poker.actions import Kind
from pyapp.poker.state import PREFLOP
from pyapp.reading.histories.record import Record
from pyapp.steps import Steps
from pyapp.tools.review.judging import class_of
from pyapp.tools.review.reviewed import Review, ReviewedHand

HANDS_A_STEP = 200


def pot_played_for(hand: ReviewedHand) -> float:
    """At the user's last decision, in big blinds."""
    state = [state for state in hand.states if state.actor == hand.record.hero][-1]
    return state.pot / state.table.blinds.big


def likeliest_first(review: Review) -> Steps[list[int]]:
    risks = {}
    for number, (record, _) in enumerate(review.played, 1):
        risks[number] = risk_of(record)
        if number % HANDS_A_STEP == 0:
            yield number / len(review.played)
    order = sorted(risks, key=lambda number: -risks[number])
    # Those take longest, so the plainest decision goes ahead of them and gives a verdict at once.
    plainest = next((number for number in reversed(order) if risks[number]), order[0])
    return sorted(order, key=lambda number: number != plainest)


def risk_of(record: Record) -> float:
    """Large for a weak hand that put in many chips, or a strong one that gave up a large pot."""
    hand, holding, risk, price = record.hand, class_of(record), 0.0, 0.0
    if hand is None or holding is None:
        return 0
    beaten_by, big = float(_shares_above()[holding]), hand.table.blinds.big
    for round, seat, action in hand.moves:
        if round == PREFLOP and seat == record.hero:
            if action.kind is Kind.FOLD:
                risk += (1 - beaten_by) ** 8 * 2 * max(price, big)
            elif action.kind is not Kind.CHECK:
                risk += beaten_by * action.total
        price = max(price, action.total)
    return risk / big


@cache
def _shares_above() -> Floats:
    """`[hand]`: the share of hands that do better against a random one."""
    equities = (matchups().equity * matchups().meetings).sum(axis=1)
    shares: Floats = (equities > equities[:, None]) @ DEALT
    return shares
