"""What the players maximise: the worth of how the hand ends.

With `s` a player's stack and `w` the chips that they win, the worth is, up to a constant and a
positive factor that change no decision:

    chips   w
    CRRA    (s + w) ** (1 - gamma)
    prizes  the ICM equity of s + w, given everyone else's chips, plus bounties
    future  the same, after some more hands of all-in or fold

A solver asks once for the worth of every outcome, and maximises its mean.
"""

from pyapp.arrays import Floats
from pyapp.games.future.horizon import Horizon
from pyapp.games.stakes.chips import CHIPS
from pyapp.games.stakes.crra import Crra
from pyapp.games.stakes.future import Future
from pyapp.games.stakes.heads_up import value_hand
from pyapp.games.stakes.prizes import Icm
from pyapp.games.stakes.stakes import Stakes, denoised, shares_of
from pyapp.tournament.icm import NOBODY, Tournament

__all__ = [
    "CHIPS",
    "Crra",
    "Future",
    "Icm",
    "Stakes",
    "denoised",
    "make_stakes",
    "shares_of",
    "value_hand",
]


def make_stakes(
    stacks: Floats,
    tournament: Tournament | None = None,
    others: Floats = NOBODY,
    gamma: float | None = None,
    horizon: Horizon | None = None,
) -> Stakes:
    """For a tournament's prizes, else for a utility, else for chips. `others` sit out the hand."""
    if tournament and horizon:
        return Future(stacks, tournament, others, ahead=horizon)
    if tournament:
        return Icm(stacks, tournament, others)
    return CHIPS if gamma is None else Crra(stacks, gamma)
