"""Stakes with constant relative risk aversion."""

from dataclasses import dataclass

import numpy as np

from pyapp.arrays import Floats
from pyapp.games.stakes.stakes import Stakes, stacks_after
from pyapp.poker.pots import Outcomes
from pyapp.steps import Steps
from pyapp.words import say


@dataclass(frozen=True)
class Crra(Stakes):
    """The utility is scaled so that a first chip won is worth 1.

    Going through `log1p` keeps a small pot accurate beside a deep stack.
    """

    stacks: Floats
    gamma: float

    unit = say("sure chips")
    meaning = say("EVs are in sure chips: the certain gain that is as good as playing on.")
    ev_is_mean = False

    @property
    def risk_aversion(self) -> float:
        return self.gamma

    def worth(self, outcomes: Outcomes) -> Steps[Floats]:
        yield from ()
        power = 1 - self.gamma
        growth = np.where(stacks_after(self.stacks, outcomes) > 0, outcomes.won / self.stacks, -1.0)
        return _compounded(growth, power) * self.stacks / power

    def _sure(self, player: int, worth: Floats) -> Floats:
        stack, power = float(self.stacks[player]), 1 - self.gamma
        return _compounded(worth * power / stack, 1 / power) * stack


def _compounded(growth: Floats, power: float) -> Floats:
    """`(1 + growth) ** power - 1`."""
    with np.errstate(divide="ignore"):
        result: Floats = np.expm1(power * np.log1p(np.maximum(growth, -1.0)))
    return result
