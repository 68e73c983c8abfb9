"""Some tournaments' decisions in one table, and the rates and standard errors that follow."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import accumulate, groupby
from typing import Literal, NamedTuple

import numpy as np

from pyapp.arrays import Floats, Indexes
from pyapp.poker.state import PREFLOP
from pyapp.tools.review.digests import WINNINGS, Digest
from pyapp.tools.review.habits import DECISION

Measure = Literal["blinds", "buy_ins"]

SURE = 2
"""Standard errors."""
LEAST_HANDS = 30
"""With fewer, a standard error is itself too rough to go by."""
MOST_PERIODS = 12
LEAST_PERIOD = 100


class Estimate(NamedTuple):
    value: float
    error: float
    """The standard error, or NaN where there is too little to give one."""

    @property
    def is_sure(self) -> bool:
        """It is clearly not zero."""
        return abs(self.value) > SURE * self.error


class Return(NamedTuple):
    """Of the tournaments in one currency whose cost and finish are known."""

    currency: str
    tournaments: Sequence[Digest]
    cost: float
    profit: float
    share: Estimate
    """The profit over the cost."""


class Ledger:
    def __init__(self, digests: Iterable[Digest], measure: Measure = "blinds") -> None:
        self.digests = sorted(digests, key=lambda it: (it.time, it.site, it.number))
        self.measure = measure
        self.counted = [
            it for it in self.digests if it.seen and (measure == "blinds" or it.has_buy_ins)
        ]
        """Those whose decisions are in the table."""
        self.rows = np.frombuffer(b"".join(it.decisions for it in self.counted), DECISION)
        lengths = [len(it.decisions) // DECISION.itemsize for it in self.counted]
        self.owners: Indexes = np.arange(len(lengths), dtype=np.intp).repeat(lengths)
        """`[row]`: its place in `counted`."""
        self.hands = sum(it.hands - it.skipped for it in self.counted)
        """The likeliest mistakes are judged first, so a tournament's hands count from its start."""
        self.flops = sum(it.flops for it in self.counted)
        self.flops_left = sum(it.flops_left for it in self.counted)

    @cached_property
    def mistakes(self) -> Indexes:
        return np.flatnonzero(self.rows["habit"])

    @cached_property
    def losses(self) -> Floats:
        return self.rows[self.measure].astype(np.float64)

    def hands_of(self, rows: Indexes) -> Indexes:
        """Numbers the hands of these rows from 0. The rows are in order."""
        owners, hands = self.owners[rows], self.rows["hand"][rows]
        is_new = np.zeros(len(rows), dtype=np.intp)
        is_new[1:] = (owners[1:] != owners[:-1]) | (hands[1:] != hands[:-1])
        return is_new.cumsum()

    def cost(self, rows: Indexes) -> Estimate:
        """Of these mistakes, per 100 hands. The flops that are judged stand for those that wait."""
        if not self.hands:
            return Estimate(0, math.nan)
        scale = 1 + self.flops_left / max(self.flops, 1)
        losses = self.losses[rows] * np.where(self.rows["round"][rows] > PREFLOP, scale, 1)
        by_hand = np.bincount(self.hands_of(rows), losses)
        mean, count = float(by_hand.sum()) / self.hands, self.hands
        if count < LEAST_HANDS:
            return Estimate(100 * mean, math.nan)
        variance = max(float(by_hand @ by_hand) - count * mean**2, 0) / (count - 1)
        return Estimate(100 * mean, 100 * math.sqrt(variance / count))

    def round_cost(self, is_later: bool) -> Estimate | None:
        """Of all mistakes before the flop or after it. None if no such decision is judged yet."""
        if not (self.flops if is_later else self.hands):
            return None
        return self.cost(self.mistakes[(self.rows["round"][self.mistakes] > PREFLOP) == is_later])

    def periods(self, most: int = MOST_PERIODS) -> list["Ledger"]:
        """Whole tournaments, in runs of about equally many hands."""
        count = max(min(most, self.hands // LEAST_PERIOD), 1)
        sizes = [it.hands - it.skipped for it in self.counted]
        places = (
            min(int((end - size / 2) * count / (self.hands or 1)), count - 1)
            for size, end in zip(sizes, accumulate(sizes), strict=True)
        )
        runs = groupby(zip(places, self.counted, strict=True), key=lambda pair: pair[0])
        return [Ledger([it for _, it in run], self.measure) for _, run in runs]

    def trend(self) -> Estimate | None:
        """The loss before the flop in the later half of the hands, less that in the earlier."""
        halves = [cost for it in self.periods(2) if (cost := it.round_cost(False))]
        if len(halves) < 2:
            return None
        early, late = halves
        return Estimate(late.value - early.value, math.hypot(early.error, late.error))

    @cached_property
    def winnings(self) -> tuple[Floats, Floats]:
        """Running totals of the big blinds won, and of those expected from all-ins."""
        rows = np.frombuffer(b"".join(it.winnings for it in self.digests), WINNINGS)
        return rows["won"].cumsum(dtype=np.float64), rows["expected"].cumsum(dtype=np.float64)

    @cached_property
    def returns(self) -> list[Return]:
        """The commonest currency first."""
        known = defaultdict(list)
        for digest in self.digests:
            if digest.profit is not None:
                known[digest.currency].append(digest)
        return sorted(map(_return_of, known.values()), key=lambda it: -len(it.tournaments))


def _return_of(digests: Sequence[Digest]) -> Return:
    """The error is that of a ratio of sums, by the delta method."""
    costs = np.array([it.outcome.cost for it in digests], dtype=np.float64)
    profits = np.array([it.profit for it in digests], dtype=np.float64)
    cost, profit, count = float(costs.sum()), float(profits.sum()), len(digests)
    share, error = profit / cost if cost else math.nan, math.nan
    if cost and count >= LEAST_HANDS:
        error = (
            math.sqrt(count / (count - 1) * float(((profits - share * costs) ** 2).sum())) / cost
        )
    return Return(digests[0].currency, digests, cost, profit, Estimate(share, error))
