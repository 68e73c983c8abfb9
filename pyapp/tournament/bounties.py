"""Bounties, plain, progressive and mystery.

A knockout pays part of the loser's bounty at once, and the rest goes on the winner's own head,
where it is still to be won. A player can expect their share of the chips of all that is still to
be won. A mystery bounty is worth the mean of those left, once they have started.

>>> bounties = Bounties(np.array([40.0, 60.0, 20.0]), paid=0.5, pool=120)
>>> first_knocks_out_second = np.array([[[0, 1, 0], [0, 0, 0], [0, 0, 0]]])
>>> bounties.worth(np.array([[0.8, 0, 0.2]]), first_knocks_out_second)
array([[102.,   0.,  18.]])
"""

from dataclasses import dataclass

import numpy as np

from pyapp.arrays import Floats


@dataclass(frozen=True)
class Bounties:
    heads: Floats
    """The whole amount on each listed player, in their order."""
    paid: float
    """The share of a bounty that is paid at once."""
    pool: float
    """All that is still to be won in the tournament."""
    mystery_from: int | None = None
    """For mystery bounties, how many players are left when knockouts start to pay."""

    @classmethod
    def mystery(cls, pool: float, start: int, listed: int, left: int) -> "Bounties":
        return cls(np.full(listed, pool / left if left <= start else 0.0), 1, pool, start)

    def taken(self, knockouts: Floats) -> Floats:
        """`[outcome, seat]`, the heads won, from the shares `[outcome, winner, loser]`."""
        won: Floats = np.einsum("owl,l->ow", knockouts, self.heads[: knockouts.shape[2]])
        return won

    def worth(self, chip_shares: Floats, knockouts: Floats) -> Floats:
        """`[outcome, seat]`: the cash won, and a share of what is left to win."""
        cash = self.paid * self.taken(knockouts)
        to_win: Floats = self.pool - cash.sum(axis=1, keepdims=True)
        return cash + chip_shares * to_win
