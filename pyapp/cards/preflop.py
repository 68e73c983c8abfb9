"""Exact all-in results before the flop, for each of the 169 starting hands against each other.

The committed table counts wins over every pair of combinations and every board. Ties are the
deals that neither hand wins. scripts/preflop_table.py makes it.

>>> from pyapp.cards.ranges import CLASSES
>>> float(matchups().equity[CLASSES.index("AA"), CLASSES.index("KK")].round(7))
0.8194605
"""

from dataclasses import dataclass
from functools import cache, cached_property
from math import comb

import numpy as np

from pyapp.arrays import Floats
from pyapp.cards.ranges import CLASS_OF, CLASS_SIZES, CLASSES, COMBINATIONS
from pyapp.on_demand import read_data

TABLE = "cards/preflop.bin"
TABLE_TYPE = "<u4"
BOARDS = comb(48, 5)
HANDS = len(CLASSES)


@dataclass(frozen=True)
class Matchups:
    """Each is `[hand, other hand]`."""

    deals: Floats
    """The pairs of combinations that share no card."""
    win: Floats
    tie: Floats

    @property
    def equity(self) -> Floats:
        return self.win + self.tie / 2

    @cached_property
    def meetings(self) -> Floats:
        """The chance of the other hand, given this one."""
        meetings: Floats = self.deals / self.deals.sum(axis=1, keepdims=True)
        return meetings


@cache
def matchups() -> Matchups:
    wins = np.frombuffer(read_data(TABLE), TABLE_TYPE).reshape(HANDS, HANDS).astype(np.float64)
    deals = _deals()
    showdowns = deals * BOARDS
    return Matchups(deals, wins / showdowns, (showdowns - wins - wins.T) / showdowns)


def _deals() -> Floats:
    holding = np.zeros((HANDS, 52))
    np.add.at(holding, (CLASS_OF[:, None], COMBINATIONS), 1)
    # A combination shares both cards with itself, and so is taken away twice.
    deals: Floats = np.outer(CLASS_SIZES, CLASS_SIZES) - holding @ holding.T + np.diag(CLASS_SIZES)
    return deals
