"""The mistakes that recur: alike in habit and spot, and in seat, depth, street or stage."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from pyapp.arrays import Indexes
from pyapp.panels.action_words import ROUNDS
from pyapp.tools.review import wording
from pyapp.tools.review.habits import HABITS, PLAYS, SEATS, SPOTS, STAGES
from pyapp.tools.review.ledger import Estimate, Ledger
from pyapp.words import Message, Text, say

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


class Habit(NamedTuple):
    words: Message
    plays: tuple[str, ...]
    """Those whose frequency is set beside the solution's."""
    action: Message
    excess: int = 1
    """The sign that the user's frequency less the solution's should have."""
    otherwise: Message | None = None
    """For a player who errs this way, but is not off in frequency."""


_RAISES = ("raise", "push")
_WRONG_RAISES, _WRONG_PUSHES = say("raise the wrong hands"), say("push the wrong hands")
_HABITS = {
    "fold": Habit(say("fold too much"), ("fold",), say("Fold"), 1, say("fold the wrong hands")),
    "call": Habit(say("call too much"), ("call",), say("Call"), 1, say("call the wrong hands")),
    "limp": Habit(say("limp too much"), ("call",), say("Limp"), 1, say("limp the wrong hands")),
    "raise": Habit(say("raise too much"), _RAISES, say("Raise"), 1, _WRONG_RAISES),
    "push": Habit(say("push too much"), ("push",), say("Push"), 1, _WRONG_PUSHES),
    "passive": Habit(say("raise too little"), _RAISES, say("Raise"), -1, _WRONG_RAISES),
    "small": Habit(say("raise small where a push is better"), ("push",), say("Push")),
    "large": Habit(say("push where a small raise is better"), ("push",), say("Push")),
    "bet": Habit(say("bet too much"), _RAISES, say("Bet"), 1, say("bet the wrong hands")),
    "check": Habit(
        say("check too much"), ("check",), say("Check"), 1, say("check the wrong hands")
    ),
    "size": Habit(say("choose the wrong size"), _RAISES, say("Bet or raise")),
}


class Part(NamedTuple):
    key: str
    label: Text
    phrase: Message | None = None


class Split(NamedTuple):
    title: Message
    parts: Sequence[Part]
    places: Callable[[Any], Any]
    """From a ledger's rows, each one's place among the parts."""


_PLACES = [
    Part("early", say("Early position"), say("in early position")),
    Part("middle", say("Middle position"), say("in middle position")),
    Part("late", say("Late position"), say("in late position")),
    Part("SB", "SB", say("in the small blind")),
    Part("BB", "BB", say("in the big blind")),
]
_PLACE_OF = np.array(
    [{"LJ": 1, "HJ": 1, "CO": 2, "BTN": 2, "SB": 3, "BB": 4}.get(seat, 0) for seat in SEATS]
)
_DEPTHS = (0, 8, 15, 25, 40)
_BANDS = [
    *(
        Part(
            f"{low}-{high}",
            say("{low} to {high} bb", low=low, high=high),
            say("at {low} to {high} big blinds", low=low, high=high),
        )
        for low, high in pairwise(_DEPTHS)
    ),
    Part(
        f"{_DEPTHS[-1]}+",
        say("{low} bb or more", low=_DEPTHS[-1]),
        say("at {low} big blinds or more", low=_DEPTHS[-1]),
    ),
]


def _on(street: Message) -> Message:
    """Japanese needs a particle here that the street's other uses do not."""
    return say("{on_street}", on_street=street)


_STREETS = [
    Part("preflop", ROUNDS[0]),
    Part("flop", ROUNDS[1], _on(say("on the flop"))),
    Part("turn", ROUNDS[2], _on(say("on the turn"))),
    Part("river", ROUNDS[3], _on(say("on the river"))),
]
_STAGES = {
    "": Part("chips", say("Chips"), say("in play for chips")),
    "early": Part("early", wording.STAGES["early"], say("in the early stage")),
    "middle": Part("middle", wording.STAGES["middle"], say("in the middle stage")),
    "bubble": Part("bubble", wording.STAGES["bubble"], say("just before the money")),
    "paid": Part("paid", wording.STAGES["paid"], say("in the money")),
    "final": Part("final", wording.STAGES["final"], say("at the final table")),
}
SPLITS = {
    "seat": Split(say("Seat"), _PLACES, lambda rows: _PLACE_OF[rows["seat"]]),
    "spot": Split(
        say("Spot"), [Part(it, wording.SPOTS[it]) for it in SPOTS], lambda rows: rows["spot"]
    ),
    "depth": Split(say("Depth"), _BANDS, lambda rows: np.digitize(rows["depth"], _DEPTHS[1:])),
    "street": Split(say("Street"), _STREETS, lambda rows: rows["round"]),
    "stage": Split(say("Stage"), [_STAGES[it] for it in STAGES], lambda rows: rows["stage"]),
}
USUAL_SPLIT = "seat"
SAME_FREQUENCY = 0.001


@dataclass(frozen=True)
class Leak:
    habit: str
    spot: str
    part: Part
    rows: Indexes
    """Its mistakes in the ledger, the worst first."""
    hands: int
    cost: Estimate
    chances: int
    """All the decisions in this spot and part."""
    frequency: float
    solution_frequency: float
    """With the same cards in the same places."""

    @property
    def name(self) -> str:
        return f"{self.habit}.{self.spot}.{self.part.key}"

    @property
    def action(self) -> Message:
        return _HABITS[self.habit].action

    @property
    def clause(self) -> Message:
        words, _, _, excess, otherwise = _HABITS[self.habit]
        if otherwise and excess * (self.frequency - self.solution_frequency) < SAME_FREQUENCY:
            words = otherwise
        spot, place = _SPOTS[self.spot], self.part.phrase
        if place is None:
            return say("You {habit} {spot}", habit=words, spot=spot)
        return say("You {habit} {place} {spot}", habit=words, place=place, spot=spot)


def leaks_in(ledger: Ledger, by: str = USUAL_SPLIT) -> list[Leak]:
    """The costliest first."""
    rows, parts = ledger.rows, SPLITS[by].parts
    situations = rows["spot"].astype(np.intp) * len(parts) + SPLITS[by].places(rows)
    size, plays = len(SPOTS) * len(parts), range(len(PLAYS))
    taken = np.bincount(situations * len(PLAYS) + rows["taken"], minlength=size * len(PLAYS))
    taken = taken.reshape(size, -1)
    mixes = np.array([np.bincount(situations, rows["mix"][:, it], size) for it in plays]).T
    kinds = situations[ledger.mistakes] * len(HABITS) + rows["habit"][ledger.mistakes]
    leaks = []
    for kind in np.flatnonzero(np.bincount(kinds)).tolist():
        situation, habit = kind // len(HABITS), HABITS[kind % len(HABITS)]
        spot, part = SPOTS[situation // len(parts)], parts[situation % len(parts)]
        own, chances = ledger.mistakes[kinds == kind], int(taken[situation].sum())
        # Against a push, raising is one more way of playing on.
        plays_on = _RAISES if (habit, spot) == ("call", "push") else ()
        counted = [PLAYS.index(play) for play in _HABITS[habit].plays + plays_on]
        shares = (float(it[situation, counted].sum()) / chances for it in (taken, mixes))
        worst = own[(-ledger.losses[own]).argsort(kind="stable")]
        hands = int(ledger.hands_of(own)[-1]) + 1
        leaks.append(Leak(habit, spot, part, worst, hands, ledger.cost(own), chances, *shares))
    return sorted(leaks, key=lambda leak: -leak.cost.value)


class Share(NamedTuple):
    """Of the loss, whatever the habit."""

    part: Part
    decisions: int
    mistakes: int
    cost: Estimate


def shares_in(ledger: Ledger, by: str) -> list[Share]:
    """The costliest first."""
    places = SPLITS[by].places(ledger.rows)
    shares = [
        Share(SPLITS[by].parts[place], decisions, len(own), ledger.cost(own))
        for place, decisions in enumerate(np.bincount(places).tolist())
        for own in [ledger.mistakes[places[ledger.mistakes] == place]]
        if decisions
    ]
    return sorted(shares, key=lambda share: -share.cost.value)
