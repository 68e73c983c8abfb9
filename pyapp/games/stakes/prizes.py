"""Stakes of prize money: ICM equity, and bounties."""

from dataclasses import dataclass, field, replace

import numpy as np

from pyapp.arrays import Floats
from pyapp.games.stakes.stakes import Stakes, stacks_after
from pyapp.poker.pots import Outcomes
from pyapp.steps import Steps
from pyapp.tournament.icm import NOBODY, Tournament, outcome_equities, rank_knocked_out
from pyapp.tournament.icm.interpolation import PairInterpolation
from pyapp.words import say


@dataclass(frozen=True)
class Icm(Stakes):
    """`others` are the listed stacks that sit out the hand."""

    stacks: Floats
    tournament: Tournament
    others: Floats = field(default_factory=lambda: NOBODY)
    interpolation: PairInterpolation | None = None

    unit = say("prize money")
    meaning = say("EVs are in prize money: what playing on is worth over giving up the pot now.")

    @property
    def noise(self) -> float:
        return self.tournament.noise

    @property
    def played_for(self) -> Tournament:
        return self.tournament

    def worth(self, outcomes: Outcomes) -> Steps[Floats]:
        left = stacks_after(self.stacks, outcomes)
        valuing = self.interpolation.equities if self.interpolation else self._exact
        return (yield from valuing(left)) + self.bounty_worth(outcomes)

    def bounty_worth(self, outcomes: Outcomes) -> Floats:
        if (bounties := self.tournament.bounties) is None:
            return super().bounty_worth(outcomes)
        left = stacks_after(self.stacks, outcomes)
        chips = left.sum(axis=1, keepdims=True) + self.tournament.chips(self.others)
        return bounties.worth(left / chips, self._knockouts(outcomes))

    def _knockouts(self, outcomes: Outcomes) -> Floats:
        if outcomes.knockouts is not None:
            return outcomes.knockouts
        is_out: Floats = (stacks_after(self.stacks, outcomes) == 0)[:, None] * (1 - np.eye(2))
        return is_out

    def in_bulk(self, pot: float) -> Stakes:
        chips = float(self.stacks.sum()) + pot
        return replace(self, interpolation=PairInterpolation(chips, self.tournament, self.others))

    def _exact(self, left: Floats) -> Steps[Floats]:
        rows: dict[tuple[float, ...], int] = {}
        row_of = [rows.setdefault(tuple(row), len(rows)) for row in left.tolist()]
        distinct = np.array([*rows])
        equities = yield from outcome_equities(distinct, self.tournament, self.others)
        before = np.broadcast_to(self.stacks, distinct.shape)
        rank_knocked_out(before, distinct, equities, self.tournament, self.others)
        return equities[row_of]
