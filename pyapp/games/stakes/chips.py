"""Stakes in which every chip is worth the same."""

from dataclasses import dataclass

import numpy as np

from pyapp.arrays import Floats
from pyapp.games.stakes.stakes import Stakes
from pyapp.poker.pots import Outcomes
from pyapp.steps import Steps
from pyapp.words import say


@dataclass(frozen=True)
class Chips(Stakes):
    unit = say("chips")
    is_linear = True

    def worth(self, outcomes: Outcomes) -> Steps[Floats]:
        yield from ()
        return np.asarray(outcomes)


CHIPS = Chips()
