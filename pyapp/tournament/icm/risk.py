"""Where a tournament makes players risk-averse: bubble factors, and gamma as the field shrinks.

The bubble factor of `i` against `j` is the equity that `i` loses by losing an all-in between them,
over what `i` gains by winning it. The all-in breaks even when `i` wins `factor / (1 + factor)` of
the time.
"""

from dataclasses import dataclass, replace

import numpy as np

from pyapp.arrays import Floats
from pyapp.steps import Steps
from pyapp.tournament.icm import Tournament, outcome_equities
from pyapp.tournament.icm.utility_curve import search_gamma

MOST_WITH_FACTORS = 10

VARIED_STACKS = (0.25, 0.5, 0.75, 1, 1.25, 1.5, 1.75, 2)
"""In average stacks."""


@dataclass(frozen=True)
class AllIns:
    """`[i, j]`: what an all-in against `j`, with no blinds, does to the equity of `i`."""

    losses: Floats
    gains: Floats
    for_prizes: "AllIns | None" = None
    """In a knockout, the prizes' part of each loss and gain."""
    bounty_cash: Floats | None = None
    """In a knockout, what `i` is paid at once for winning."""

    @property
    def factors(self) -> Floats:
        """NaN where nothing can be gained."""
        return self.losses / np.where(self.gains > 0, self.gains, np.nan)

    @property
    def required_equity(self) -> Floats:
        return self.factors / (1 + self.factors)


@dataclass(frozen=True)
class GammaByFieldSize:
    """The best gamma for each number of players left. NaN where all equities are equal."""

    players: Floats
    gammas: Floats


def all_ins(stacks: Floats, tournament: Tournament) -> Steps[AllIns]:
    seats = np.arange(len(stacks))
    winner, loser = seats[:, None], seats[None, :]
    outcomes = np.tile(stacks, (len(stacks), len(stacks), 1))
    at_risk = np.where(winner == loser, 0, np.minimum(stacks[winner], stacks[loser]))
    outcomes[winner, loser, winner] += at_risk
    outcomes[winner, loser, loser] -= at_risk
    flat = outcomes.reshape(-1, len(stacks))

    def changes_in(values: Floats) -> AllIns:
        changes = values.reshape(outcomes.shape) - values[0]  # In the first outcome no chips move.
        changes[np.abs(changes) < tournament.noise] = 0
        return AllIns(np.abs(changes[loser, winner, winner]), changes[winner, loser, winner])

    prizes = yield from outcome_equities(flat, tournament)
    if not (bounties := tournament.bounties):
        return changes_in(prizes)
    busts = (at_risk > 0) & (at_risk == stacks[loser])
    knockouts = np.zeros((*busts.shape, *busts.shape))
    knockouts[winner, loser, winner, loser] = busts
    heads = bounties.worth(flat / tournament.chips(stacks), knockouts.reshape(-1, *busts.shape))
    cash = busts * bounties.paid * bounties.heads
    return replace(changes_in(prizes + heads), for_prizes=changes_in(prizes), bounty_cash=cash)


def gamma_by_field_size(tournament: Tournament, players: int) -> Steps[GammaByFieldSize]:
    """From `players` down to three: one stack is varied, and the others share the rest equally."""
    sizes = _field_sizes(players, int(np.count_nonzero(tournament.prizes)))
    stacks = np.array(VARIED_STACKS)
    gammas = np.full(len(sizes), np.nan)
    values = np.empty(len(stacks))
    for index, size in enumerate(sizes):
        for which, stack in enumerate(VARIED_STACKS):
            yield index / len(sizes)
            values[which] = _among_equals(stack * (size - 1) / (size - stack), size, tournament)
        if np.ptp(values) > tournament.noise:
            gammas[index] = search_gamma(stacks, np.ones(len(stacks)), values - values.mean())
    return GammaByFieldSize(np.array(sizes, dtype=np.float64), gammas)


def _among_equals(stack: float, players: int, tournament: Tournament) -> float:
    """The equity of one player, when each of the others has a stack of 1."""
    prizes = tournament.prizes[:players]
    takes = stack / (stack + (players - 1 - np.arange(len(prizes))))
    still_in = np.append(1, np.cumprod(1 - takes[:-1]))
    return float((still_in * takes * prizes).sum())


def _field_sizes(players: int, paid: int) -> list[int]:
    """Evenly spread on a log scale, and closer together round the bubble."""
    spread = np.geomspace(3, players, 40)
    near_bubble = paid * np.array([0.9, 1.02, 1.05, 1.1, 1.2, 1.4])
    sizes = {*np.rint(np.append(spread, near_bubble)).astype(np.intp).tolist(), paid, paid + 1}
    return sorted(size for size in sizes if 3 <= size <= players)
