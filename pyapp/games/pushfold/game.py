"""The worth to every seat of each way that the hand can end, found once and in one batch."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from pyapp.arrays import Floats
from pyapp.cards.preflop import matchups
from pyapp.games.pushfold.table import Table
from pyapp.games.stakes import Stakes, denoised
from pyapp.poker.pots import Outcomes
from pyapp.steps import Steps

RESULTS = ((1, 0), (0, 0), (0, 1))
"""The ranks of the pusher and the caller as the pusher wins, ties and loses."""


@dataclass(frozen=True)
class Push:
    """The endings that follow one seat's push."""

    seat: int
    callers: tuple[int, ...]
    uncalled: Floats
    """`[seat]`."""
    called: Floats
    """`[turn, result, seat]`: a turn is a place in `callers`, and the result is the pusher's."""

    @property
    def deciders(self) -> list[int]:
        return [self.seat, *self.callers]

    @cached_property
    def showdowns(self) -> Floats:
        """`[turn, result]`: the worth to that caller as they win, tie and lose."""
        return self.called[np.arange(len(self.callers)), ::-1, self.callers]


@dataclass(frozen=True)
class Game:
    """Worths count from each seat's worth before the hand."""

    table: Table
    pushes: tuple[Push, ...]
    unopened: Floats
    """`[seat]`, if nobody pushes."""
    units: Floats
    """`[seat]`: the worth of taking one big blind from the other seats, or 0 if that is noise."""
    noise: float


def value_game(table: Table, stakes: Stakes) -> Steps[Game]:
    chances, unopened = _unopened(table)
    parts = [[np.zeros(table.seats)], _big_blind_taken(table), unopened]
    parts += [_after_push(table, pusher) for pusher in table.pushers]
    worth = yield from stakes.worth(Outcomes(np.concatenate(parts)))
    worth = denoised(worth - worth[0], stakes.noise)
    _, taken, walk, *rest = np.split(worth, np.cumsum([len(part) for part in parts[:-1]]))
    pushes = tuple(
        Push(seat, table.callers(seat), endings[0], endings[1:].reshape(-1, 3, table.seats))
        for seat, endings in zip(table.pushers, rest, strict=True)
    )
    return Game(table, pushes, chances @ walk, taken.diagonal(), stakes.noise)


def _showdowns(table: Table, seats: tuple[int, ...]) -> list[Floats]:
    return [table.settle(dict(zip(seats, ranks, strict=True))) for ranks in RESULTS]


def _after_push(table: Table, pusher: int) -> list[Floats]:
    called = (won for seat in table.callers(pusher) for won in _showdowns(table, (pusher, seat)))
    return [table.settle({pusher: 0}), *called]


def _unopened(table: Table) -> tuple[Floats, list[Floats]]:
    """The chance of each ending in which nobody pushes, and its chips."""
    if len(table.last_in) == 1:
        return np.ones(1), [table.settle({table.last_in[0]: 0})]
    tie = float(np.average(matchups().tie, weights=matchups().deals))
    return np.array([(1 - tie) / 2, tie, (1 - tie) / 2]), _showdowns(table, table.last_in)


def _big_blind_taken(table: Table) -> list[Floats]:
    endings = []
    for seat in range(table.seats):
        others = np.where(np.arange(table.seats) == seat, 0.0, table.stacks)
        won = -others * min(table.blinds.big / others.sum(), 1)
        won[seat] = -won.sum()
        endings.append(won)
    return endings
