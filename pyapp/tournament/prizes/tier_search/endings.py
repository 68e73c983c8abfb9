"""Finishing drafts so that they spend the pool exactly.

With two tiers to go and both prizes chosen, the money fixes the boundary between them. That
boundary need not be on the grid, which is how a coarse search still hits the pool.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from pyapp.arrays import Floats
from pyapp.tournament.prizes.tier_search.contest import Contest, Rung
from pyapp.tournament.prizes.tier_search.drafts import DraftHistory, Drafts

ODD_TRIES = np.linspace(0, 1, 128)[:, None]
ODD_DRAFTS = 60
"""An odd last prize is tried at this many points of its range, for this many of the best drafts."""


class Endings:
    def __init__(self, contest: Contest, rungs: Sequence[Rung], history: DraftHistory) -> None:
        self._contest = contest
        self._history = history
        self._lowest = rungs[-1]
        self._nice = np.array([rung.low for rung in reversed(rungs) if not rung.odd])
        self._large_odd = any(rung.odd and rung.widest > contest.paid for rung in rungs)

    def of(self, drafts: Drafts, rung: Rung) -> Iterator[Drafts]:
        """Full tables: the drafts with a tier at this rung, and at most one more after it."""
        places = self._contest.paid - drafts.end
        fits = places * rung.low + drafts.odd_size * drafts.odd_low <= drafts.money
        if fits.any():
            yield self._history.add(drafts.only(fits), places[fits], rung)
        if rung.odd or rung == self._lowest:
            return
        drafts = drafts.only(drafts.tiers_left(self._contest) >= 2)
        yield from self._then_nice(drafts, rung.low)
        if self._large_odd:
            rows = np.flatnonzero(drafts.odd_size == 0)[:ODD_DRAFTS]
            yield from self._then_odd(drafts.only(rows), rung.low)

    def _then_nice(self, drafts: Drafts, prize: float) -> Iterator[Drafts]:
        places = self._contest.paid - drafts.end
        odd_prize = np.minimum(np.maximum(drafts.odd_mean, drafts.odd_low), drafts.odd_high)
        money = drafts.money - drafts.odd_size * np.rint(odd_prize)
        lasts = self._nice[self._nice < prize, None]
        exact = (money - places * lasts) / (prize - lasts)
        sizes = np.rint(exact)
        fits = (sizes == exact) | (drafts.odd_size > 0)
        tries, rows = np.nonzero(fits & (sizes >= drafts.size) & (sizes <= places / 2))
        if len(rows):
            yield self._two_more(drafts.only(rows), sizes[tries, rows], prize, lasts[tries, 0])

    def _then_odd(self, drafts: Drafts, prize: float) -> Iterator[Drafts]:
        """The last prize is any amount that leaves a whole number of places for this one."""
        places = self._contest.paid - drafts.end
        highest = np.minimum(
            (drafts.money - drafts.size * prize) / (places - drafts.size), prize - 1
        )
        lowest = np.maximum(2 * drafts.money / places - prize, self._lowest.low)
        lasts = np.rint(lowest + ODD_TRIES * np.maximum(highest - lowest, 0))
        sizes = (drafts.money - places * lasts) / np.maximum(prize - lasts, 1)
        fits = (sizes == np.rint(sizes)) & (sizes >= drafts.size) & (2 * sizes <= places)
        tries, rows = np.nonzero(fits & (lasts < prize))
        if len(rows):
            yield self._two_more(drafts.only(rows), sizes[tries, rows], prize, lasts[tries, rows])

    def _two_more(self, drafts: Drafts, sizes: Floats, prize: float, lasts: Floats) -> Drafts:
        longer = self._history.add_fixed(drafts, sizes, prize)
        return self._history.add_fixed(longer, self._contest.paid - longer.end, lasts)
