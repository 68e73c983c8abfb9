"""The made hand's best opening bet at each risk aversion."""

from dataclasses import dataclass

import numpy as np

from pyapp.games.potcontrol.lines import CHECK, Line, Pair, played_on
from pyapp.games.potcontrol.searched import SearchedRound, search_finely
from pyapp.games.potcontrol.spot import MADE, Spot
from pyapp.games.stakes import make_stakes
from pyapp.steps import Steps, within

GAMMAS = tuple(step / 10 for step in range(10))


@dataclass(frozen=True)
class Resized:
    gamma: float
    line: Line
    """From the made hand's first turn, supposing that a draw who acts first has checked."""
    ev: float


def resize(spot: Spot, behind: Pair) -> Steps[list[Resized]]:
    """Both players have each gamma in turn."""
    opening: Line = () if spot.first == MADE else (CHECK,)
    found = []
    for done, gamma in enumerate(GAMMAS):
        stakes = make_stakes(np.array(behind), gamma=gamma)
        span = done / len(GAMMAS), (done + 1) / len(GAMMAS)
        searched = yield from within(*span, search_finely(spot, stakes))
        line, worth = played_on(SearchedRound(searched.rounds[0]), opening)
        found.append(Resized(gamma, line[len(opening) :], stakes.ev(MADE, worth[MADE])))
    return found
