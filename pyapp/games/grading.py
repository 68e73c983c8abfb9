"""Best, close or mistake: the one rule for every tool that judges a decision.

>>> evs, strategy = np.array([0.0, 0.97, 1.0]), np.array([0.0, 0.0, 1.0])
>>> [Grade(each).name for each in grades(evs, strategy, 0.1)]
['MISTAKE', 'CLOSE', 'BEST']
"""

from enum import IntEnum

import numpy as np

from pyapp.arrays import Floats, Indexes

MIXED = 0.05
"""An action that the solution takes this often is part of its mix."""


class Grade(IntEnum):
    BEST = 0
    """It earns most, or is what the hand mostly does and loses no more than its margin."""
    CLOSE = 1
    MISTAKE = 2
    """It loses more than its margin, and is not part of the mix."""


def grades(evs: Floats, strategy: Floats, margins: Floats | float) -> Indexes:
    """All are `[action, …]`. A margin is the loss that the solution's own errors could explain."""
    losses = evs.max(axis=0) - evs
    is_within = losses <= margins
    is_best = (losses == 0) | (is_within & (strategy == strategy.max(axis=0)))
    is_close = is_within | (strategy >= MIXED)
    return np.select([is_best, is_close], [Grade.BEST, Grade.CLOSE], Grade.MISTAKE)
