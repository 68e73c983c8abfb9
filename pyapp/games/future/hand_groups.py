"""The starting hands in groups that do alike all-in, which makes a table quick to solve."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from pyapp.arrays import Floats
from pyapp.cards.preflop import HANDS, matchups
from pyapp.cards.removal import DEALT

Singles = NDArray[np.float32]

YARDSTICKS = (0.05, 0.15, 0.3, 0.6, 1)
"""Hands are alike if they have the same equity against the best so much of all hands."""


@dataclass(frozen=True)
class HandGroups:
    dealt: Singles
    """The chance of each group."""
    against: Singles
    """`[3, group, other group]`: the chance to meet the other, to meet and beat it, and to tie."""


@cache
def hand_groups(count: int) -> HandGroups:
    table, members = matchups(), _members(count)
    dealt = members @ DEALT
    joint = DEALT[:, None] * table.meetings
    against = [members @ (joint * share) @ members.T for share in (1, table.win, table.tie)]
    return HandGroups(dealt.astype(np.float32), (against / dealt[:, None]).astype(np.float32))


def _members(count: int) -> Floats:
    """`[group, hand]`, by Ward's method: merge the two groups that lose least by it."""
    table, members, sizes = matchups(), np.eye(HANDS), DEALT.copy()
    best_first = np.argsort(-(table.equity * table.meetings).sum(axis=1), kind="stable")
    ranges = np.zeros((HANDS, len(YARDSTICKS)))
    ranges[best_first] = DEALT[best_first].cumsum()[:, None] <= np.add(YARDSTICKS, 1e-9)
    equities = (table.equity * table.meetings) @ ranges / (table.meetings @ ranges)
    apart = ((equities[:, None] - equities) ** 2).sum(axis=2)
    costs = apart / (1 / sizes[:, None] + 1 / sizes) + np.diag(np.full(HANDS, np.inf))
    for _ in range(HANDS - count):
        kept, gone = divmod(int(costs.argmin()), HANDS)
        merged = (sizes + sizes[kept]) * costs[kept] + (sizes + sizes[gone]) * costs[gone]
        merged = (merged - sizes * costs[kept, gone]) / (sizes + sizes[kept] + sizes[gone])
        costs[kept] = costs[:, kept] = merged
        costs[gone] = costs[:, gone] = np.inf
        sizes[kept] += sizes[gone]
        members[kept] += members[gone]
        members[gone] = 0
    return members[members.any(axis=1)]
