"""A polar range against a bluff-catcher over several streets, in closed form, for chips.

A bet of `f` pots lays odds of `f / (1 + 2f)`, so that share of it can be bluffs. The caller gains
nothing from a balanced bet, so a hand that will bet on the next street is as good as the nuts on
this one. Each street therefore multiplies the hands that can bet by `(1 + 2f) / (1 + f)`, and the
bettor wins the pot exactly as often as they bet on the first.

>>> bets = geometric_bets(pot=2, stack=26, streets=3)
>>> bets.round(9).tolist(), betting_shares(0.2, 2, bets).round(9).tolist()
([2.0, 6.0, 18.0], [0.675, 0.45, 0.3])
"""

import numpy as np

from pyapp.arrays import Floats
from pyapp.poker.sizes import Size


def bets_of_share(pot: float, stack: float, streets: int, share: float) -> Floats:
    """The bets that are this share of the pot on each street, as far as the stack goes."""
    staked = np.minimum(pot * ((1 + 2 * share) ** np.arange(streets + 1) - 1) / 2, stack)
    return np.diff(staked)


def geometric_share(pot: float, stack: float, streets: int) -> float:
    return Size(0, "geo").total(pot, 0, stack, streets) / pot


def geometric_bets(pot: float, stack: float, streets: int) -> Floats:
    return bets_of_share(pot, stack, streets, geometric_share(pot, stack, streets))


def pots_before(pot: float, bets: Floats) -> Floats:
    pots: Floats = pot + 2 * (bets.cumsum() - bets)
    return pots


def betting_shares(nuts: float, pot: float, bets: Floats) -> Floats:
    """The share of the whole range that bets on each street, if this share is the nuts."""
    pots = pots_before(pot, bets)
    growth = (pots + 2 * bets) / (pots + bets)
    shares: Floats = np.minimum(nuts * growth[::-1].cumprod()[::-1], 1)
    return shares
