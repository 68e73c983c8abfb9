"""What a kind of stakes must say, and what follows from that."""

from abc import ABC, abstractmethod
from typing import ClassVar, TypeVar

import numpy as np

from pyapp.arrays import Floats
from pyapp.games.future.horizon import Horizon
from pyapp.poker.pots import Outcomes
from pyapp.poker.table import CRUMB
from pyapp.steps import Steps
from pyapp.tournament.icm import Tournament
from pyapp.words import Message, say

Worth = TypeVar("Worth", float, Floats)


class Stakes(ABC):
    """A subclass needs only `worth`. Every default here is right for any worth at all."""

    unit: ClassVar[Message] = say("worth")
    """What an EV counts."""
    meaning: ClassVar[Message] = say("EVs are what playing on is worth over giving up the pot now.")
    """How to read an EV, unless worth is linear."""
    is_linear: ClassVar[bool] = False
    """Worth is the chips won, so the game is zero-sum, pot odds hold, and shortcuts apply."""
    ev_is_mean: ClassVar[bool] = True
    """An EV is the mean of the outcomes' EVs, and so can be written out as a sum."""

    @abstractmethod
    def worth(self, outcomes: Outcomes) -> Steps[Floats]:
        """`[outcome, seat]`."""

    @property
    def noise(self) -> float:
        """A smaller difference in worth counts as nothing."""
        return 0.0

    @property
    def played_for(self) -> Tournament | None:
        """The tournament whose prizes are at stake, if any are."""
        return None

    @property
    def risk_aversion(self) -> float | None:
        """The gamma of the utility that is played for, if one is."""
        return None

    @property
    def horizon(self) -> Horizon | None:
        """The future hands that count, if any do."""
        return None

    def without_future(self) -> "Stakes":
        return self

    def bounty_worth(self, outcomes: Outcomes) -> Floats:
        """The part of `worth` that comes from bounties: cash won now, and those still to win."""
        return np.zeros_like(outcomes.won)

    def in_bulk(self, pot: float) -> "Stakes":
        """The same stakes to within their noise, made quick for thousands of outcomes in which two
        players share this pot."""
        return self

    def ev(self, player: int, worth: Worth, over: Floats | float = 0.0) -> Worth:
        """How much better a mean worth is than `over`, in the unit that people are shown."""
        difference = self._sure(player, np.asarray(worth)) - self._sure(player, np.asarray(over))
        shown = denoised(difference, self.noise)
        return shown if isinstance(worth, np.ndarray) else float(shown)

    def _sure(self, player: int, worth: Floats) -> Floats:
        return worth


def denoised(differences: Floats, noise: float) -> Floats:
    return np.where(np.abs(differences) < noise, 0.0, differences)


def shares_of(gains: Floats, units: Floats) -> Floats:
    """Each gain over its unit, and 0 where the unit is worth nothing."""
    return gains / np.where(units > 0, units, np.inf)


def stacks_after(stacks: Floats, outcomes: Outcomes) -> Floats:
    chips = stacks + outcomes.won
    return np.where(chips > CRUMB * stacks, chips, 0.0)
