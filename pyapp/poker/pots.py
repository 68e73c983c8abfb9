"""Where the chips go when a hand ends: side pots, returned bets and knockouts.

>>> from pyapp.poker.state import opening_state
>>> from pyapp.poker.table import Table
>>> state = opening_state(Table((5, 10, 30)))
>>> for _ in range(2):
...     state = state.after(state.all_in())
>>> settle(state.after(state.call()), {0: 3, 1: 1, 2: 2})
Outcome(won=(10.0, -10.0, 0.0), knockouts={1: (2,)})
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from pyapp.arrays import Floats
from pyapp.poker.state import State
from pyapp.poker.table import CRUMB


class Pot(NamedTuple):
    chips: float
    seats: tuple[int, ...]
    """Those who can win it."""


class Outcome(NamedTuple):
    won: tuple[float, ...]
    """The chips that each seat wins or loses, from its stack at the table."""
    knockouts: Mapping[int, tuple[int, ...]]
    """For each seat that is left with nothing, the winners of the last pot that it was in."""


@dataclass(frozen=True)
class Outcomes:
    """Many ways for one hand to end. As an array, it is the chips won."""

    won: Floats
    """`[outcome, seat]`."""
    knockouts: Floats | None = None
    """`[outcome, winner, loser]`: the winner's share of that knockout. Two seats need none, since
    only the other can have done it."""

    @classmethod
    def of(cls, outcomes: Sequence[Outcome]) -> "Outcomes":
        won = np.array([outcome.won for outcome in outcomes], dtype=np.float64)
        knockouts = np.zeros((*won.shape, won.shape[1]))
        for index, outcome in enumerate(outcomes):
            for loser, winners in outcome.knockouts.items():
                for winner in winners:
                    knockouts[index, winner, loser] = 1 / len(winners)
        return cls(won, knockouts)

    def __array__(self, *_: Any, **__: Any) -> Floats:
        return self.won


def matched_bets(state: State) -> list[float]:
    """What each seat has put in, less the part of a bet that nobody matched."""
    put = [before + bet for before, bet in zip(state.earlier, state.bets, strict=True)]
    most = min(sorted(put)[-2], max(put[seat] for seat in state.in_hand))
    return [min(chips, most) for chips in put]


def side_pots(state: State) -> list[Pot]:
    """The main pot, and then each side pot. A seat wins from another no more than it put in."""
    put, floor = matched_bets(state), 0.0
    pots: list[Pot] = []
    for level in sorted({put[seat] for seat in state.in_hand}):
        layer = sum(min(chips, level) - floor for chips in put if chips > floor)
        seats = tuple(seat for seat in state.in_hand if put[seat] >= level)
        pots.append(Pot(layer + (0.0 if pots else state.dead_pot), seats))
        floor = level
    return pots


def pot_odds(state: State) -> float:
    """The actor's call, over all that they can win by it. That leaves out what they cannot match.

    >>> from pyapp.poker.state import opening_state
    >>> from pyapp.poker.table import Table
    >>> state = opening_state(Table((30, 5)))
    >>> pot_odds(state.after(state.all_in()))
    0.4
    """
    seat, call = state.waiting[0], state.call()
    pots = side_pots(state.after(call))
    return (call.total - state.bets[seat]) / sum(pot.chips for pot in pots if seat in pot.seats)


def settle(state: State, strengths: Mapping[int, int] | Sequence[int]) -> Outcome:
    """The end of the hand, given the strength of each seat that is in it. The higher one wins."""
    dead = state.table.posted("dead")
    won = [-put - posted for put, posted in zip(matched_bets(state), dead, strict=True)]
    beaten_by: dict[int, tuple[int, ...]] = {}
    paid: set[int] = set()
    for pot in side_pots(state):
        best = max(strengths[seat] for seat in pot.seats)
        winners = tuple(seat for seat in pot.seats if strengths[seat] == best)
        for seat in winners:
            won[seat] += pot.chips / len(winners)
        paid.update(winners)
        beaten_by |= dict.fromkeys(pot.seats, winners)
    stacks = state.table.stacks
    knockouts = {
        seat: winners
        for seat, winners in beaten_by.items()
        if seat not in paid and stacks[seat] + won[seat] <= CRUMB * stacks[seat]
    }
    return Outcome(tuple(won), knockouts)
