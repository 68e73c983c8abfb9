"""Three ways to split the remaining prizes, before rounding. Each sums to the prizes."""

import numpy as np

from pyapp.arrays import Floats
from pyapp.steps import Steps
from pyapp.tournament.icm import Tournament, equities


def bounty_splits(stacks: Floats, pool: float) -> dict[str, Floats]:
    """The bounties still to be won go by chips, except in an even split."""
    by_chips = pool * stacks / stacks.sum()
    return {
        "icm": by_chips,
        "chip_chop": by_chips,
        "even": np.full(len(stacks), pool / len(stacks)),
    }


def less_reserve(prizes: Floats, reserve: float) -> Floats:
    """`reserve` comes off the first prize, to be played for."""
    return np.append(max(prizes[0] - reserve, prizes[1]), prizes[1:])


def splits(stacks: Floats, prizes: Floats) -> Steps[dict[str, Floats]]:
    """`prizes` has one entry for each player.

    A chip chop pays everyone the last prize, which they have locked up, and the rest by chips.
    """
    above_last = (prizes - prizes[-1]).sum()
    return {
        "icm": (yield from equities(stacks, Tournament(prizes))),
        "chip_chop": prizes[-1] + above_last * stacks / stacks.sum(),
        "even": np.full(len(stacks), prizes.mean()),
    }
