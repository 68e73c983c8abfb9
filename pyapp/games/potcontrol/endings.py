"""What each way for the hand to end is worth to the two players, for any stakes."""

from dataclasses import dataclass

import numpy as np

from pyapp.arrays import Floats
from pyapp.games.potcontrol.spot import DRAW, MADE, Spot
from pyapp.games.stakes import Stakes
from pyapp.poker.pots import Outcomes
from pyapp.steps import Steps, within

TIE = 1e-9
"""Actions this close, as a share of what the pot is worth, are equally good."""
ROUNDING = 1e-14
"""So are actions within this share of what is at stake, which counts with very deep stacks."""
_ENDINGS_AT_ONCE = 8_192


@dataclass(frozen=True)
class Endings:
    """What each ending is worth, over giving up the pot now."""

    totals: Floats
    """`[second step, first step, stack]`. A ladder that has reached the stack repeats it."""
    won: Floats
    """`[second step, winner, player, first step, stack]`."""
    split: Floats
    """`[player, stack]`, as are the two below."""
    pot: Floats
    noise: Floats


def value_totals(spot: Spot, stakes: Stakes, stacks: Floats, totals: Floats) -> Steps[Endings]:
    """For a stack other than the spot's own, the players keep their chips (half the pot included)
    and the pot and bets are scaled to fit."""
    put_in = totals.reshape(-1, len(stacks))
    half = np.full((1, len(stacks)), spot.pot / 2)
    win, loss = spot.pot + put_in, -put_in
    chips = np.array([np.concatenate([half, win, loss]), np.concatenate([half, loss, win])])
    scale = (spot.stack + spot.pot / 2) / (stacks + spot.pot / 2)
    chips = scale * chips + (1 - scale) * half
    worth = (yield from _worth(stakes, chips.reshape(2, -1).T)).T.reshape(chips.shape)

    won = worth[:, 1:].reshape(2, 2, *totals.shape).transpose(2, 1, 0, 3, 4)
    given_up = np.stack([won[0, DRAW, MADE, 0], won[0, MADE, DRAW, 0]])
    won = np.ascontiguousarray(won - given_up[:, None])
    pot = np.stack([won[0, MADE, MADE, 0], won[0, DRAW, DRAW, 0]])
    return Endings(totals, won, worth[:, 0] - given_up, pot, np.maximum(TIE * pot, stakes.noise))


def _worth(stakes: Stakes, chips: Floats) -> Steps[Floats]:
    parts = []
    for start in range(0, len(chips), _ENDINGS_AT_ONCE):
        stop = min(start + _ENDINGS_AT_ONCE, len(chips))
        work = stakes.worth(Outcomes(chips[start:stop]))
        parts.append((yield from within(start / len(chips), stop / len(chips), work)))
    return np.concatenate(parts)
