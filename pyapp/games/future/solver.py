"""All-in or fold at many tables at once, by fictitious play.

A seat may push first, call a push, or call a push and a call. Each such decision is a set of
`outcomes.contenders`, and its last seat decides. Tables are the last axis of every array.

Two hands meet with their exact equity and card removal. Three finish as in the Plackett–Luce
model, with the odds that they have against each other two at a time. Folded cards are ignored.
"""

from math import comb

import numpy as np

from pyapp.arrays import Flags, Floats, Indexes
from pyapp.games.future.hand_groups import HandGroups, Singles
from pyapp.games.future.outcomes import ORDERS, contenders
from pyapp.steps import Steps

TRACE = 1e-6
"""Every range keeps this much of every hand, so that it can always be answered."""
OPENING_RANGES = (0.35, 0.12, 0.03)
"""The best so much of all hands, to start from: for a push, a call and a second call."""


class Tables:
    def __init__(self, worths: Floats, forced: Flags, groups: HandGroups) -> None:
        """`worths` are `[table, outcome, seat]`, and `forced` is `[table, seat]`."""
        count, _, seats = worths.shape
        self._seats, self._groups = seats, groups
        pairs, threes = contenders(seats, 2), contenders(seats, 3)
        self._calls = slice(seats, seats + len(pairs))
        self._overcalls = slice(self._calls.stop, None)
        self._pusher = pairs[:, 0]
        self._first, self._second = threes[:, 0], seats + threes[:, 0]
        self._second += threes[:, 1] * (threes[:, 1] - 1) // 2

        gains = worths - worths[:, :1]
        gains /= np.abs(gains).max(axis=(1, 2), keepdims=True) + 1e-300
        by_outcome = np.ascontiguousarray(gains.transpose(1, 2, 0), dtype=np.float32)
        alone, two_way, three_way = np.split(by_outcome, [seats, seats + 3 * len(pairs)])
        self._alone = alone
        self._two_way = two_way.reshape(-1, 3, seats, count)
        self._three_way = three_way.reshape(-1, 6, seats, count)
        self._own_two_way = [
            self._two_way[np.arange(len(pairs)), results[:, None], pairs[:, hero]][:, :, None]
            for hero, results in enumerate(np.array([[0, 1, 2], [1, 0, 2]]))
        ]
        self._own_three_way = [
            self._three_way[np.arange(len(threes)), _seen_by(hero), threes[:, hero]][:, :, None]
            for hero in range(3)
        ]
        self._must, self._cannot = _fixed_decisions(forced)
        self.ranges = self._opening_ranges()
        """`[decision, group, table]`: how often it goes all-in."""

    def solve(self, iterations: int) -> Steps[Floats]:
        """`[table, outcome]`: the chances at equilibrium."""
        pause = 3 if self._seats > 4 else 1
        for iteration in range(iterations):
            self._meet()
            if iteration % pause == 0:
                self._three_way_values = self._value_three_ways()
            enters = self._entering_values() > self._folding_values()[:, None]
            enters |= self._must
            enters &= ~self._cannot
            step = np.float32(3 / (iteration + 5))
            self.ranges *= 1 - step
            self.ranges += enters * step
            yield iteration / iterations
        self._meet()
        return self._outcome_chances()

    def _opening_ranges(self) -> Singles:
        meets, wins, ties = self._groups.against.sum(axis=2)
        equity = (wins + ties / 2) / meets
        better = (equity > equity[:, None]) @ self._groups.dealt
        sizes = [comb(self._seats, size) for size in (1, 2, 3)]
        plays = better < np.repeat(OPENING_RANGES, sizes)[:, None]
        fixed: Singles = ((plays[:, :, None] | self._must) & ~self._cannot).astype(np.float32)
        return fixed

    def _meet(self) -> None:
        """How each hand, and each range, does against the ranges that it can meet."""
        ranges = self.ranges + np.float32(TRACE)
        against, groups = self._groups.against, ranges.shape[1]
        met = (against.reshape(-1, groups) @ ranges).reshape(len(ranges), 3, groups, -1)
        self._meets, self._wins, self._ties = met.swapaxes(0, 1)
        held = ranges * self._groups.dealt[:, None]
        frequency = np.einsum("dgt->dt", held)
        first, second, calls, overcalls = self._first, self._second, self._calls, self._overcalls

        duels = np.einsum("pgt,prgt->rpt", held[self._pusher], met[calls])
        won, tied = duels[1] / duels[0], duels[2] / duels[0]
        self._two_way_chances = np.stack([won, 1 - won - tied, tied], axis=1)
        with_first, with_second = (
            np.einsum("pgt,prgt->rpt", held[earlier], met[overcalls]) for earlier in (first, second)
        )
        overcalling = with_first[0] / frequency[first] * with_second[0] / frequency[second]
        entering = [duels[0] / frequency[self._pusher], overcalling / frequency[overcalls]]
        self._entering = np.minimum(np.concatenate([frequency[: self._seats], *entering]), 1)
        self._entering[self._must[:, 0]] = 1

        caller = _odds(*duels)[second - self._seats]
        last = np.sqrt(_odds(*with_first) * _odds(*with_second) * caller)
        strengths = np.stack([np.ones_like(caller), caller, last], axis=1)
        best, middle, worst = (strengths[:, places] for places in np.transpose(ORDERS))
        self._three_way_chances = best * middle / ((best + middle + worst) * (middle + worst))

    def _value_three_ways(self) -> list[Singles]:
        """For the first, second and third seat in, `[three, group, table]`."""
        odds = _odds(self._meets, self._wins, self._ties)
        rivals = odds[self._first], odds[self._second], odds[self._overcalls]
        values = []
        for hero, worth in enumerate(self._own_three_way):
            y, z = rivals[:hero] + rivals[hero + 1 :]
            both = y + z
            value = (y * worth[0] + z * worth[1]) / both
            value += y * (worth[2] + z * worth[3]) / (1 + z)
            value += z * (worth[4] + y * worth[5]) / (1 + y)
            values.append(value / (1 + both))
        return values

    def _entering_values(self) -> Singles:
        """`[decision, group, table]`: the worth of going all-in."""
        seats, calls = self._seats, self._calls
        meets, overcalled = self._meets[calls], self._meets[self._overcalls]
        in_pairs = []
        rivals: tuple[slice | Indexes, ...] = calls, self._pusher
        for hero, rival in enumerate(rivals):
            win, lose, tie = self._own_two_way[hero]
            value = self._wins[rival] * (win - lose) + self._ties[rival] * (tie - lose)
            value /= self._meets[rival]
            value += lose
            for seat in range(seats - 1, 1, -1):
                joined = _ending_at(seat, 3)
                before = value[: comb(seat, 2)]
                before += overcalled[joined] * (self._three_way_values[hero][joined] - before)
            in_pairs.append(value)
        pushing = self._alone[range(seats), range(seats)][:, None].repeat(meets.shape[1], axis=1)
        for seat in range(seats - 1, 0, -1):
            joined = _ending_at(seat, 2)
            pushing[:seat] += meets[joined] * (in_pairs[0][joined] - pushing[:seat])
        return np.concatenate([pushing, in_pairs[1], self._three_way_values[2]])

    def _folding_values(self) -> Singles:
        """`[decision, table]`: the worth of watching the rest of the hand."""
        folding: Singles = np.zeros_like(self._entering)
        joined = np.einsum("pot,post->pst", self._three_way_chances, self._three_way)
        unjoined = {
            3: np.einsum("pot,post->pst", self._two_way_chances, self._two_way),
            2: self._alone.copy(),
            1: self._alone[-1:].copy(),
        }
        for size, start in ((3, self._calls.stop), (2, self._seats), (1, 0)):
            for seat in range(self._seats - 1, size - 2, -1):
                sets = _ending_at(seat, size)
                before = unjoined[size][: comb(seat, size - 1)]
                folding[start:][sets] = before[:, seat]
                before += self._entering[start:][sets, None] * (joined[sets] - before)
            joined = unjoined[size]
        return folding

    def _outcome_chances(self) -> Floats:
        entering = self._entering.astype(np.float64)
        reach = [np.ones((1, entering.shape[1]))]
        for size, start in ((1, 0), (2, self._seats), (3, self._calls.stop)):
            joined = np.zeros((comb(self._seats, size), entering.shape[1]))
            for seat in range(size - 1, self._seats):
                sets, before = _ending_at(seat, size), reach[-1][: comb(seat, size - 1)]
                joined[sets] = before * entering[start:][sets]
                before -= joined[sets]
            reach.append(joined)
        parts = (
            reach[1][:, None],
            reach[2][:, None] * self._two_way_chances,
            reach[3][:, None] * self._three_way_chances,
        )
        chances: Floats = np.concatenate([part.reshape(-1, entering.shape[1]) for part in parts]).T
        chances /= chances.sum(axis=1, keepdims=True)
        return chances


def _odds(meets: Singles, wins: Singles, ties: Singles) -> Singles:
    """Against the hand whose wins these are."""
    return (meets / (wins + ties / 2) - 1).astype(np.float32, copy=False)


def _ending_at(seat: int, size: int) -> slice:
    """The sets of this size whose last seat is this one."""
    return slice(comb(seat, size), comb(seat + 1, size))


def _seen_by(hero: int) -> Indexes:
    """`[order, 1]`: where each of `ORDERS` is, when the hero is called the first of the three."""
    seats = [hero, *(seat for seat in range(3) if seat != hero)]
    return np.array([[ORDERS.index(tuple(seats[at] for at in order))] for order in ORDERS])


def _fixed_decisions(forced: Flags) -> tuple[Flags, Flags]:
    """`[decision, 1, table]`: where a seat is in whatever it holds, and where it has no room.

    A pot holds three, and those who are all-in from posting keep their places in it.
    """
    seats = forced.shape[1]
    later = forced[:, ::-1].cumsum(axis=1)[:, ::-1] - forced
    actors = [contenders(seats, size)[:, -1] for size in (1, 2, 3)]
    must = forced.T[np.concatenate(actors)]
    must[seats - 1] = True  # Everyone has folded to the big blind.
    full = np.concatenate([later.T[actor] + size > 3 for size, actor in enumerate(actors, 1)])
    return must[:, None], (full & ~must)[:, None]
