"""ICM by simulation: play out many finishing orders, and average each player's prize.

Only running totals are kept, so memory does not grow with the trials. They are whole counts, or
sums added one trial at a time, so the same seed and trials give the same numbers to the last bit
however the work is cut up.

A standard error is the true spread of a player's prize, `sqrt(E[prize²] − E[prize]²)`, over the
root of the trials. The spread seen in the trials would not do: until a player has won a rare large
prize, it is far too small, just when their estimate is too low.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from pyapp.arrays import Floats
from pyapp.steps import Steps
from pyapp.tournament import icm
from pyapp.tournament.icm import MOST_WITH_PLACES, Tournament, mean_of_last, spread_places
from pyapp.tournament.icm.finishing_orders import AnyField, OneTable
from pyapp.tournament.icm.subsets import MOST_PLAYERS

TABLE_BATCH = 1 << 16
DRAWS_IN_A_BATCH = 1 << 15

VARIANCE_NOISE = 1e-12
"""As a share of the mean square, what rounding can leave of a variance of 0."""


@dataclass(frozen=True)
class Estimate:
    trials: int
    equities: Floats
    errors: Floats
    """Standard errors."""
    places: Floats | None

    def of(self, players: Sequence[int]) -> "Estimate":
        """Only these players' equities, to keep."""
        return Estimate(self.trials, self.equities[[*players]], self.errors[[*players]], None)


def prize_spreads(stacks: Floats, tournament: Tournament, exact: Floats) -> Steps[Floats]:
    """The standard deviation of each player's prize in one trial, given their `exact` equities."""
    alive = stacks > 0
    prizes = tournament.prizes_for(int(alive.sum()))
    floor, span = prizes[-1], prizes[0] - prizes[-1]
    spreads = np.zeros(len(stacks))
    if span:
        squared = replace(tournament, prizes=((prizes - floor) / span) ** 2)
        squares = yield from icm.equities(stacks[alive], squared)
        variances = squares - ((exact[alive] - floor) / span) ** 2
        variances[variances < VARIANCE_NOISE * np.abs(squares)] = 0
        spreads[alive] = span * np.sqrt(variances)
    return spreads


class Simulation:
    def __init__(self, stacks: Floats, tournament: Tournament, spreads: Floats, seed: int) -> None:
        self.trials = 0
        self._spreads = spreads
        self._alive = stacks > 0
        self._prizes = tournament.prizes_for(len(stacks))
        rates, unlisted = stacks[self._alive], tournament.unlisted
        self._busted = len(stacks) - len(rates)
        self._tally: _TableTally | _PlaceTally | _PrizeTally
        if len(rates) + unlisted <= MOST_PLAYERS and len(self._prizes) <= MOST_WITH_PLACES:
            self._tally = _TableTally(rates, tournament, seed)
        elif len(self._prizes) <= MOST_WITH_PLACES:
            self._tally = _PlaceTally(rates, tournament, seed)
        else:
            self._tally = _PrizeTally(rates, tournament, seed, self._prizes)
        is_table = isinstance(self._tally, _TableTally)
        draws = len(rates) * (2 if unlisted else 1)
        self.batch = TABLE_BATCH if is_table else max(DRAWS_IN_A_BATCH // draws, 1)
        """As many trials as make one short step."""

    def play(self, trials: int) -> None:
        self._tally.play(trials)
        self.trials += trials

    def estimate(self) -> Estimate:
        """The result so far. It needs at least one trial."""
        places = None
        if isinstance(self._tally, _PrizeTally):
            means = self._tally.sums / self.trials + self._tally.floor
        else:
            chances = self._tally.counts() / self.trials
            prizes = self._prizes[: chances.shape[1]]
            means = (chances * prizes).sum(axis=1)
            places = spread_places(chances, self._alive, len(self._prizes))
        equities = np.full(len(self._alive), mean_of_last(self._prizes, self._busted))
        equities[self._alive] = means
        return Estimate(self.trials, equities, self._spreads / np.sqrt(self.trials), places)


class _TableTally:
    """How often each player took each place, at one table."""

    def __init__(self, stacks: Floats, tournament: Tournament, seed: int) -> None:
        unlisted = tournament.field()
        self._listed, self._table = len(stacks), OneTable(np.append(stacks, unlisted), seed)
        self.play = self._table.play

    def counts(self) -> Floats:
        return self._table.counts()[: self._listed]


class _PlaceTally:
    """How often each player took each place, in a small field."""

    def __init__(self, stacks: Floats, tournament: Tournament, seed: int) -> None:
        self._orders = AnyField(stacks, tournament, seed)
        self._counts = np.zeros((len(stacks), len(stacks) + tournament.unlisted))

    def play(self, trials: int) -> None:
        listed, players = self._counts.shape
        order, places = self._orders.draw(trials, listed)
        cells = np.bincount((order * players + places).ravel(), minlength=listed * players)
        self._counts += cells.reshape(listed, players)

    def counts(self) -> Floats:
        return self._counts


class _PrizeTally:
    """Each player's winnings, where a table of places would be too large.

    They count from the `floor` that everyone wins, so that equal prizes give no error at all.
    """

    def __init__(self, stacks: Floats, tournament: Tournament, seed: int, prizes: Floats) -> None:
        self._orders = AnyField(stacks, tournament, seed)
        self.floor = prizes[len(stacks) + tournament.unlisted - 1]
        self._prizes = prizes - self.floor
        self._paid = max(int(np.count_nonzero(self._prizes > 0)), 1)
        self.sums = np.zeros(len(stacks))

    def play(self, trials: int) -> None:
        order, places = self._orders.draw(trials, self._paid)
        np.add.at(self.sums, order.ravel(), self._prizes[places].ravel())
