"""Stakes of prize money, valued after some more hands."""

from dataclasses import dataclass, field

import numpy as np

from pyapp.arrays import Floats
from pyapp.games.future.horizon import Horizon
from pyapp.games.stakes.prizes import Icm
from pyapp.games.stakes.stakes import Stakes, stacks_after
from pyapp.poker.pots import Outcomes
from pyapp.steps import Steps, within

CHANCE_OF_A_LOSER = 0.1
"""Roughly how much less likely an outcome is for each seat that loses more than it posted."""


@dataclass(frozen=True)
class Future(Icm):
    """The stacks are in order of action. A next level counts the hand being played."""

    ahead: Horizon = field(kw_only=True)

    @property
    def horizon(self) -> Horizon:
        return self.ahead

    def without_future(self) -> Stakes:
        return Icm(self.stacks, self.tournament, self.others)

    def in_bulk(self, pot: float) -> Stakes:
        return self

    def worth(self, outcomes: Outcomes) -> Steps[Floats]:
        from pyapp.games.future.lookahead import Lookahead, Seats  # Few scenarios need it.

        plain = yield from within(0, 0.05, super().worth(outcomes))
        lookahead = Lookahead(self.ahead.after_this_hand(), self.tournament, self.others)
        looking = lookahead.shifts(Seats(*self._tables_after(outcomes)), moves_button=True)
        worths: Floats = plain + (yield from within(0.05, 1, looking)).sum(axis=0)
        return worths

    def _tables_after(self, outcomes: Outcomes) -> tuple[Floats, Floats, Floats, Floats]:
        left, blinds = stacks_after(self.stacks, outcomes), self.ahead.blinds
        heads, pools = np.zeros(left.shape), np.zeros(len(left))
        if bounties := self.tournament.bounties:
            taken = bounties.taken(self._knockouts(outcomes))
            heads = bounties.heads[: left.shape[1]] + (1 - bounties.paid) * taken
            pools = bounties.pool - bounties.paid * taken.sum(axis=1)
        posted = np.full(left.shape[1], float(blinds.ante))
        posted[-2:] += blinds.small, blinds.big + blinds.big_blind_ante
        losers = (-outcomes.won > 1.001 * posted).sum(axis=1)
        alike = np.bincount(losers)[losers]
        return left, heads, pools, CHANCE_OF_A_LOSER ** np.maximum(losers - 0.7, 0) / alike
