"""Tables that are filled in from first place down to some place, many at a time."""

from bisect import bisect_right
from typing import NamedTuple

import numpy as np

from pyapp.arrays import Flags, Floats, Indexes
from pyapp.tournament.prizes.tier_search.contest import NO_PLAN, Contest, Plan, Rung, Tier

OPEN = 0.0
"""The prize of the odd tier until the table is finished: it takes whatever money is left."""


class Drafts(NamedTuple):
    """Each array has one entry for each draft."""

    end: Floats
    """The places filled."""
    size: Floats
    """The size of the last tier, which the next may not fall below."""
    tiers: Floats
    money: Floats
    """What is left for the other places and the odd tier."""
    cost: Floats
    """The squared distance so far, if the odd tier is paid its mean."""
    odd_size: Floats
    """0 while there is no odd tier."""
    odd_mean: Floats
    odd_low: Floats
    odd_high: Floats
    serial: Floats
    """Its number in the `DraftHistory` that made it."""

    def tiers_left(self, contest: Contest) -> Floats:
        room = np.floor((contest.paid - self.end) / self.size)
        return np.minimum(contest.most_tiers - self.tiers, room)

    def only(self, which: Indexes | Flags) -> "Drafts":
        return Drafts(*[column[which] for column in self])

    def joined(self, other: "Drafts") -> "Drafts":
        return Drafts(*map(np.concatenate, zip(self, other, strict=True)))


class DraftHistory:
    """Adds tiers to drafts, and remembers them so that a finished table can be read back."""

    def __init__(self, contest: Contest) -> None:
        self._contest = contest
        self._starts = [0]
        self._batches: list[tuple[Floats, Floats, Floats | float]] = []

    def blank(self) -> Drafts:
        zeros = Drafts(*np.zeros((len(Drafts._fields), 1)))
        return zeros._replace(
            size=zeros.size + 1, money=zeros.money + self._contest.pool, serial=zeros.serial - 1
        )

    def add_fixed(self, drafts: Drafts, size: Floats, prize: Floats | float) -> Drafts:
        grown, mean = self._add(drafts, size, prize)
        return grown._replace(
            money=grown.money - size * prize, cost=grown.cost + size * (prize - mean) ** 2
        )

    def add(self, drafts: Drafts, size: Floats, rung: Rung) -> Drafts:
        if not rung.odd:
            return self.add_fixed(drafts, size, rung.low)
        grown, mean = self._add(drafts, size, OPEN)
        lows, highs = np.full(len(size), rung.low), np.full(len(size), rung.high)
        return grown._replace(odd_size=size, odd_mean=mean, odd_low=lows, odd_high=highs)

    def best(self, full: Drafts) -> Plan:
        """Of drafts that fill every place, the closest that can spend its money exactly."""
        odd_prize = np.rint(full.money / np.maximum(full.odd_size, 1))
        exact = (full.odd_low <= odd_prize) & (odd_prize <= full.odd_high)
        exact &= odd_prize * full.odd_size == full.money
        if not exact.any():
            return NO_PLAN
        costs = np.where(
            exact, full.cost + full.odd_size * (odd_prize - full.odd_mean) ** 2, np.inf
        )
        winner = costs.argmin()
        tiers = self._read_back(int(full.serial[winner]), float(odd_prize[winner]))
        return Plan(tiers, float(costs[winner]))

    def _add(self, drafts: Drafts, size: Floats, prize: Floats | float) -> tuple[Drafts, Floats]:
        end = drafts.end + size
        mean, scatter = self._contest.stretch(drafts.end, end)
        serial = np.arange(len(size), dtype=np.float64) + self._starts[-1]
        self._starts.append(self._starts[-1] + len(size))
        self._batches.append((drafts.serial, size, prize))
        grown = drafts._replace(
            end=end, size=size, tiers=drafts.tiers + 1, cost=drafts.cost + scatter, serial=serial
        )
        return grown, mean

    def _read_back(self, serial: int, odd_prize: float) -> tuple[Tier, ...]:
        tiers = []
        while serial >= 0:
            batch = bisect_right(self._starts, serial) - 1
            parents, sizes, prizes = self._batches[batch]
            row = serial - self._starts[batch]
            prize = float(prizes[row] if isinstance(prizes, np.ndarray) else prizes)
            tiers.append(Tier(int(sizes[row]), odd_prize if prize == OPEN else prize))
            serial = int(parents[row])
        return tuple(reversed(tiers))
