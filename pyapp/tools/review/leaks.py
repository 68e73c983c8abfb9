"""The mistakes that recur: alike in habit, position and kind of spot."""

from collections import defaultdict
from typing import NamedTuple

from pyapp.panels.preflop_words import faces_all_in
from pyapp.poker.actions import Kind
from pyapp.poker.state import PREFLOP, State
from pyapp.tools.review.reviewed import Review
from pyapp.tools.review.verdicts import Verdict
from pyapp.words import Message, say

_SPOTS = {
    "first": say("when first in"),
    "limp": say("against limps"),
    "raise": say("against raises"),
    "push": say("against pushes"),
    "again": say("when raised after entering the pot"),
    "lead": say("when first to act after the flop"),
    "checked": say("when checked to"),
    "bet": say("against bets"),
    "raised": say("when your bet is raised"),
}
_PLACES = {
    "early": say("in early position"),
    "middle": say("in middle position"),
    "late": say("in late position"),
    "SB": say("in the small blind"),
    "BB": say("in the big blind"),
}
_PLACE_OF = {"LJ": "middle", "HJ": "middle", "CO": "late", "BTN": "late", "SB": "SB", "BB": "BB"}
_HABITS = {
    "fold": say("fold too much"),
    "call": say("call too much"),
    "limp": say("limp too much"),
    "raise": say("raise too much"),
    "push": say("push too much"),
    "passive": say("raise too little"),
    "small": say("raise small where a push is better"),
    "large": say("push where a small raise is better"),
    "bet": say("bet too much"),
    "check": say("check too much"),
    "size": say("choose the wrong size"),
}


class Leak(NamedTuple):
    habit: Message
    place: Message
    spot: Message
    hands: int
    loss: float


def leaks_in(review: Review) -> list[Leak]:
    """The costliest first."""
    alike = defaultdict(list)
    for hand, verdict in review.mistakes:
        place = _PLACE_OF.get(hand.verdict.seat or "", "early")
        habit = _habit(verdict, hand.states[verdict.move])
        alike[habit, place, verdict.spot].append((hand.number, review.loss_of(verdict)))
    leaks = [
        Leak(
            _HABITS[habit],
            _PLACES[place],
            _SPOTS[spot],
            len({number for number, _ in cases}),
            sum(loss for _, loss in cases),
        )
        for (habit, place, spot), cases in alike.items()
    ]
    return sorted(leaks, key=lambda leak: -leak.loss)


def _habit(verdict: Verdict, state: State) -> str:
    taken, best = verdict.actions[verdict.taken], verdict.actions[verdict.usual]
    if taken.kind is Kind.FOLD:
        return "fold"
    if verdict.round > PREFLOP:
        if taken.is_aggressive:
            return "size" if best.is_aggressive else taken.kind.value
        return "passive" if best.kind is Kind.RAISE else taken.kind.value
    is_call = faces_all_in(state) or taken.kind is Kind.CALL
    if is_call and best.kind is Kind.FOLD and verdict.spot not in ("first", "limp"):
        return "call"
    if not taken.is_aggressive:
        return "passive" if best.kind is not Kind.FOLD else "push" if taken.all_in else "limp"
    if not best.is_aggressive:
        return "push" if taken.all_in else "raise"
    return "large" if taken.all_in else "small" if best.all_in else "size"
