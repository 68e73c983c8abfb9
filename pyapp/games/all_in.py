"""Whether to get all-in for a pot: the equity needed, the gain, and how deep it still pays.

The first player either folds, or everyone puts in the effective stack and the best hand wins.
"""

import math
from dataclasses import dataclass

import numpy as np

from pyapp.arrays import Floats
from pyapp.games.stakes import Stakes
from pyapp.poker.pots import Outcomes
from pyapp.steps import Steps, within

POT_SIZES = 33
REFINEMENTS = 3


@dataclass(frozen=True)
class AllIn:
    needed: float | None
    """The chance of winning outright at which it is as good as folding, if it never ties."""
    gain: float
    winning: float
    losing: float
    """These three are against folding, in the unit that people are shown."""
    largest_ratio: float
    """The stack-to-pot ratio up to which it pays, had less or more of the same chips gone into the
    pot. It is infinite if it pays with no pot at all."""


def value_all_in(
    stakes: Stakes, pot: float, stacks: Floats, pot_shares: Floats, chances: Floats
) -> Steps[AllIn]:
    """`pot_shares[player, winners]` and `chances[winners]` are for each set of winners."""
    players, stack = len(stacks), float(stacks.min())
    is_alone = (pot_shares == 1).any(axis=0)
    kept = np.flatnonzero((chances > 0) | is_alone)
    shares, chances = pot_shares[:, kept].T, chances[kept]
    knockouts = shares[:, :, None] * ((shares == 0) & (stacks <= stack))[:, None]
    won = shares * (pot + players * stack) - stack
    worths = (yield from within(0, 0.3, stakes.worth(Outcomes(won, knockouts))))[:, 0]
    winning, mean = float(worths[shares[:, 0] == 1][0]), float(chances @ worths)
    losing = float(worths[is_alone[kept] & (shares[:, 0] == 0)].mean())
    [folding] = yield from within(0.3, 0.4, _folding(stakes, players, pot, np.array([pot])))
    needed = (folding - losing) / (winning - losing) if winning - losing > stakes.noise else None
    ratio = yield from within(0.4, 1, _largest_ratio(stakes, players, pot, stack, mean))
    gain, win, loss = (stakes.ev(0, worth, folding) for worth in (mean, winning, losing))
    return AllIn(needed, gain, win, loss, ratio)


def _folding(stakes: Stakes, players: int, pot: float, pots: Floats) -> Steps[Floats]:
    """The worth of folding if the pot were each of `pots`, and any other player won it."""
    takers = np.eye(players)[1:]
    won = (pot - pots[:, None, None]) / players + pots[:, None, None] * takers
    won = won.reshape(-1, players)
    nobody = np.zeros((len(won), players, players))
    worths = yield from stakes.worth(Outcomes(won, nobody))
    means: Floats = worths[:, 0].reshape(len(pots), -1).mean(axis=1)
    return means


def _largest_ratio(
    stakes: Stakes, players: int, pot: float, stack: float, all_in: float
) -> Steps[float]:
    """An all-in ends the same whatever is in the pot, while folding costs more as the pot grows."""
    most = pot + players * stack
    low, high = 0.0, most
    for _ in range(REFINEMENTS):
        pots = np.linspace(low, high, POT_SIZES)
        leads = all_in - (yield from _folding(stakes, players, pot, pots))
        if leads[0] >= -stakes.noise:
            return math.inf
        if leads[-1] <= 0:
            return 0.0
        pays = int((leads > 0).argmax())
        low, high, below, above = *pots[pays - 1 : pays + 1], *leads[pays - 1 : pays + 1]
    least_pot = float(low + (high - low) * below / (below - above))
    return (most / least_pot - 1) / players
