"""Two ranges that are turned face up once they are dealt: the mean of each deal's own game."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from pyapp.arrays import Floats
from pyapp.games.potcontrol.runouts import Deal, dealt_runouts
from pyapp.games.potcontrol.spot import Spot
from pyapp.games.potcontrol.sweep import points_at
from pyapp.games.stakes import Stakes
from pyapp.steps import Steps, within


class FirstBet(NamedTuple):
    """What the player who acts first does."""

    frequency: float
    mean: float
    """As a share of the pot, with a check as 0."""

    @staticmethod
    def of(sizes: Floats, chances: Floats) -> "FirstBet":
        return FirstBet(float((sizes > 0) @ chances), float(sizes @ chances))

    @property
    def size(self) -> float | None:
        """The mean of the bets that are made, unless there are hardly any."""
        return self.mean / self.frequency if self.frequency > 0.005 else None


class FaceUp(NamedTuple):
    shares: Floats
    """`[deal]`: the made hand's EV over what the pot is worth to it."""
    first_bet: FirstBet


def face_up(
    spot: Spot, stakes: Stakes, deals: Sequence[Deal], chances: Floats, ratios: Sequence[float]
) -> Steps[list[FaceUp]]:
    """At each stack-to-pot ratio. Each deal's runouts take the place of the spot's."""
    shares, sizes = np.zeros((2, len(ratios), len(deals)))
    stakes = stakes.in_bulk(spot.pot)
    for at, deal in enumerate(deals):
        done = at / len(deals)
        dealt = replace(spot, runouts=(yield from within(done, done, dealt_runouts(deal))))
        points = yield from within(done, done, points_at(dealt, stakes, np.array(ratios)))
        shares[:, at] = [point.share for point in points]
        sizes[:, at] = [point.line[0].total / spot.pot for point in points]
        yield done
    return [
        FaceUp(own, FirstBet.of(bets, chances)) for own, bets in zip(shares, sizes, strict=True)
    ]
