"""A hand's decisions as rows of numbers, each mistake under the habit that it shows."""

from collections.abc import Callable, Sequence
from math import nan

import numpy as np

from pyapp.panels.preflop_words import faces_all_in
from pyapp.poker.actions import Action, Kind
from pyapp.poker.state import PREFLOP, State
from pyapp.poker.table import MOST_SEATS, seat_names
from pyapp.tools.review.verdicts import HandVerdict, Verdict

# A row holds places in these lists, so a change to one of them needs a new `digests.LAYOUT`.
SPOTS = ("first", "limp", "raise", "push", "again", "lead", "checked", "bet", "raised")
SEATS = seat_names(MOST_SEATS)
STAGES = ("", "early", "middle", "bubble", "paid", "final")
PLAYS = ("fold", "check", "call", "raise", "push")
HABITS = (
    *("", "fold", "call", "limp", "raise", "push"),
    *("passive", "small", "large", "bet", "check", "size"),
)
"""Empty for a decision that is no mistake."""

DECISION = np.dtype(
    [
        ("hand", "<u2"),
        ("move", "<u2"),
        ("cards", "u1", 2),
        *((name, "u1") for name in ("round", "spot", "seat", "stage", "habit", "taken", "usual")),
        ("mix", "<f2", len(PLAYS)),
        *((name, "<f4") for name in ("depth", "blinds", "buy_ins")),
    ]
)
"""`taken` and `usual` are among `PLAYS`, and `mix` is how often the solution takes each with these
cards. `blinds` and `buy_ins` are a mistake's loss."""


def rows_of(
    number: int, cards: Sequence[int], hand: HandVerdict, state_at: Callable[[int], State]
) -> bytes:
    rows = []
    for verdict in hand.decisions:
        plays = [PLAYS.index(_play(verdict, action, state_at)) for action in verdict.actions]
        mix = [0.0] * len(PLAYS)
        for play, share in zip(plays, verdict.strategy, strict=True):
            mix[play] += share
        habit, losses = "", (0.0, 0.0)
        if verdict.is_mistake:
            habit = _habit(verdict, state_at(verdict.move))
            losses = verdict.loss_in_blinds, verdict.loss_in_buy_ins or 0
        where = SPOTS.index(verdict.spot), SEATS.index(hand.seat or ""), STAGES.index(hand.stage)
        what = HABITS.index(habit), plays[verdict.taken], plays[verdict.usual], mix
        depth = hand.depth or nan
        rows.append((number, verdict.move, cards, verdict.round, *where, *what, depth, *losses))
    return np.array(rows, DECISION).tobytes()


def _play(verdict: Verdict, action: Action, state_at: Callable[[int], State]) -> str:
    """As the action is labelled: before the flop, the only way to answer a push is a call."""
    if not action.is_aggressive:
        return "push" if action.all_in and verdict.spot in ("first", "limp") else action.kind.value
    if not action.all_in:
        return "raise"
    could_call = any(other.kind is Kind.CALL for other in verdict.actions)
    is_answer = verdict.spot in ("push", "again") and not could_call
    return "call" if is_answer and faces_all_in(state_at(verdict.move)) else "push"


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
