"""A pot between two players, valued against giving it up now."""

from dataclasses import dataclass

import numpy as np

from pyapp.arrays import Floats
from pyapp.games.stakes.stakes import Stakes, denoised
from pyapp.poker.pots import Outcomes
from pyapp.steps import Steps


@dataclass(frozen=True)
class Worths:
    endings: Floats
    """`[ending, player]`."""
    pot: Floats
    """What winning the pot now is worth to each."""


def value_hand(stakes: Stakes, pot: float, won: Floats) -> Steps[Worths]:
    """`won[ending]` is the chips that each of two players wins from now on; they sum to `pot`."""
    worth = yield from stakes.worth(Outcomes(np.concatenate([[[0.0, pot], [pot, 0.0]], won])))
    gained = denoised(worth - worth[:2].diagonal(), stakes.noise)
    return Worths(gained[2:], np.array([gained[1, 0], gained[0, 1]]))
