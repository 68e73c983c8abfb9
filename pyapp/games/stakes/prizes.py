"""Stakes of prize money: ICM equity, and bounties."""

from dataclasses import dataclass, field, replace

import numpy as np

from pyapp.arrays import Floats
from pyapp.games.stakes.stakes import Stakes, stacks_after
from pyapp.poker.pots import Outcomes
from pyapp.steps import Steps
from pyapp.tournament.icm import NOBODY, Tournament, outcome_equities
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
        left, knockouts = stacks_after(self.stacks, outcomes), outcomes.knockouts
        if knockouts is None:
            knockouts = (left == 0)[:, None] * (1 - np.eye(2))
        chips = left.sum(axis=1, keepdims=True) + self.tournament.chips(self.others)
        return bounties.worth(left / chips, knockouts)

    def in_bulk(self, pot: float) -> Stakes:
        chips = float(self.stacks.sum()) + pot
        return replace(self, interpolation=PairInterpolation(chips, self.tournament, self.others))

    def _exact(self, left: Floats) -> Steps[Floats]:
        rows: dict[tuple[float, ...], int] = {}
        row_of = [rows.setdefault(tuple(row), len(rows)) for row in left.tolist()]
        distinct = np.array([*rows])
        equities = yield from outcome_equities(distinct, self.tournament, self.others)
        self._rank_knocked_out(distinct, equities)
        return equities[row_of]

    def _rank_knocked_out(self, left: Floats, equities: Floats) -> None:
        """Of players knocked out together, the one who began with more chips finishes higher."""
        is_out = (left == 0) & (self.stacks > 0)
        rows = np.flatnonzero(is_out.sum(axis=1) > 1)
        if not len(rows):
            return
        out = is_out[rows].astype(np.intp)
        elsewhere = np.count_nonzero(self.others) + self.tournament.unlisted
        above = (left[rows] > 0).sum(axis=1, keepdims=True) + elsewhere
        above = above + out @ (self.stacks[:, None] > self.stacks)
        sharing = out @ (self.stacks[:, None] == self.stacks)
        prizes = self.tournament.prizes_for(len(self.stacks) + len(self.others))
        paid = np.append(0, prizes.cumsum())
        shares = (paid[above + sharing] - paid[above]) / np.maximum(sharing, 1)
        equities[rows] = np.where(out, shares, equities[rows])
