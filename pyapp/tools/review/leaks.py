"""Kinds of spot, and the mistakes that recur in them."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from pyapp.poker.actions import Kind
from pyapp.tools.review.judging import ReviewedHand, Verdict
from pyapp.words import Message, say

SPOTS = {
    "first": (say("First in"), say("when first in")),
    "limp": (say("Facing a limp"), say("against limps")),
    "raise": (say("Facing a raise"), say("against raises")),
    "push": (say("Facing a push"), say("against pushes")),
    "again": (say("Raised after entering"), say("when raised after entering the pot")),
}
"""Each kind's name, and its phrase in a sentence."""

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
    "size": say("choose the wrong size"),
}


class Leak(NamedTuple):
    habit: Message
    place: Message
    spot: Message
    hands: int
    loss: float
    is_marked: bool
    """Some of its verdicts rely on the checked-down flop."""


def leaks_in(mistakes: Sequence[tuple[ReviewedHand, Verdict]]) -> list[Leak]:
    """The costliest first."""
    alike = defaultdict(list)
    for hand, verdict in mistakes:
        place = _PLACE_OF.get(hand.seat or "", "early")
        alike[_habit(verdict), place, verdict.spot].append((hand.number, verdict))
    leaks = [
        Leak(
            _HABITS[habit],
            _PLACES[place],
            SPOTS[spot][1],
            len({number for number, _ in cases}),
            sum(verdict.loss for _, verdict in cases),
            any(verdict.rests_on_flop for _, verdict in cases),
        )
        for (habit, place, spot), cases in alike.items()
    ]
    return sorted(leaks, key=lambda leak: -leak.loss)


def _habit(verdict: Verdict) -> str:
    taken, best = verdict.actions[verdict.taken], verdict.actions[verdict.best]
    if taken.kind is Kind.FOLD:
        return "fold"
    if verdict.answers_a_push and best.kind is Kind.FOLD:
        return "call"
    if not taken.is_aggressive:
        if best.kind is not Kind.FOLD:
            return "passive"
        return "call" if verdict.state.price > verdict.state.table.blinds.big else "limp"
    if not best.is_aggressive:
        return "push" if taken.all_in else "raise"
    return "large" if taken.all_in else "small" if best.all_in else "size"
