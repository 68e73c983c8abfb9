"""Everyone folds to one seat."""

import numpy as np

from pyapp.arrays import Floats
from pyapp.games.preflop.endings.base import Endings, Values
from pyapp.games.preflop.rules import Rules
from pyapp.games.preflop.tree import Node


class Uncontested(Endings):
    orders = ((0,),)

    @classmethod
    def covers(cls, ending: Node, rules: Rules) -> bool:
        return len(ending.contenders) == 1

    def values(self, ranges: Floats) -> Values:
        ranges[:] = self.own
        return Values(ranges, np.ones((len(self.nodes), 1)))
