"""A coarse river, on which a player's hands of about the same strength play alike.

Nearly all of a flop's decisions are on the river. With each river's hands in a few groups, a
showdown is a small matrix: the mean result of each pair of groups, with their cards removed. The
solver takes only the gain from betting from this game, and values checking down exactly.
"""

import numpy as np

from pyapp.arrays import Floats, Indexes, rows_of
from pyapp.games.postflop.showdown.coarse import Matrices
from pyapp.games.postflop.showdown.exact import Sum, Tally, flipped
from pyapp.games.postflop.showdown.runouts import Runouts
from pyapp.games.regret import Reals
from pyapp.steps import Steps, finish

CROWDING = 1.4
"""Groups narrow toward the nuts, where the largest pots are decided."""
BY_EQUITY = 0.6
"""A hand is placed partly by its equity, and partly by where it stands in its own range."""
STRETCHES = np.geomspace(1, 4, 16)
"""Equal steps leave some groups empty, so finer ones are tried as well."""
CELLS_AT_ONCE = 300_000
NUTS = 0.2
BLOCKING = np.array([-0.6, 0.1, 0.9])
"""In Omaha a group is split by how much its hands block the other's strongest `NUTS`, at these
standard deviations. That nearly halves the gap where a flush is possible."""


class Groups:
    """Both players' groups on each river that can follow one turn."""

    def __init__(self, rivers: Runouts, count: int) -> None:
        self.count, self._rivers = count, rivers
        runout = np.arange(len(rivers))[:, None]
        shares, splits = (
            _shares_by_level(rivers),
            len(BLOCKING) + 1 if rivers.matchup.is_omaha else 1,
        )
        self._local = [
            _cut(shares[player], shares[1 - player], count // splits)[runout, rivers.levels[player]]
            for player in (0, 1)
        ]
        for player in (0, 1) if splits > 1 else ():
            groups = self._local[player]
            blocking = _blocking(rivers, player, shares[1 - player], groups + runout * count)
            self._local[player] = groups * splits + blocking
        self.of_hand = [
            np.where(live, groups + runout * count, len(rivers) * count)
            for groups, live in zip(self._local, rivers.live, strict=True)
        ]
        """For each player, `[runout, hand]`. A hand that the river blocks is past the last."""
        self._members = [
            Tally(np.nonzero(live)[1], groups[live], len(rivers) * count)
            for groups, live in zip(self.of_hand, rivers.live, strict=True)
        ]
        self._matrices: list[Matrices] = []

    def compare(self, with_ties: bool) -> Steps[None]:
        """Work out the showdowns."""
        exact, tables = self._rivers.showdown(0), []
        for sum_of in (exact.lead, exact.mass, exact.ties)[: 2 + with_ties]:
            yield 0.0
            tables.append((yield from self._means(sum_of)))
        turned = [table.swapaxes(1, 2).copy() for table in tables]
        turned[0] *= -1
        self._matrices = [Matrices(tables), Matrices(turned)]

    def showdown(self, player: int) -> Matrices:
        return self._matrices[player]

    def gathered(self, player: int, reach: Reals) -> Reals:
        """`[row, runout, group]`, from the reach before the river, `[row, hand]`."""
        members = self._members[player]
        sums = members.sums(flipped(reach, len(reach)))
        return rows_of(sums, members.places).T.reshape(len(reach), len(self._rivers), -1)

    def summed(self, player: int, values: Reals) -> Reals:
        """`[row, hand]`: the sum over the rivers of the value of each hand's group."""
        by_group = np.zeros((values[0].size + 1, len(values)), values.dtype)
        by_group[:-1] = values.reshape(len(values), -1).T
        sums: Reals = np.add.reduce(rows_of(by_group, self.of_hand[player]))
        return sums.T

    def _means(self, sum_of: Sum) -> Steps[Reals]:
        """Player 0's sum against each of the other's groups, as a mean over each of their own."""
        ours, theirs = self._parts(0), self._parts(1)
        means = np.empty((len(ours), self.count, self.count), np.float32)
        members = Tally(np.arange(ours.size), self.of_hand[0].ravel(), means[..., 0].size + 1)
        parts = -(-self.count * max(ours.size, theirs.size) // CELLS_AT_ONCE)
        for groups in np.array_split(np.arange(self.count), parts):
            sums = yield from sum_of((self._local[1] == groups[:, None, None]) * theirs)
            by_group = members.sums(flipped(sums * ours, len(groups)))
            means[..., groups] = by_group[members.places[:-1]].reshape(len(ours), self.count, -1)
            yield 0.0
        return means

    def _parts(self, player: int) -> Reals:
        """`[runout, hand]`: each hand's share of the weight of its group."""
        groups, live = self.of_hand[player], self._rivers.live[player]
        weights = np.broadcast_to(self._rivers.matchup.hands[player].weights, groups.shape)
        parts: Reals = live * weights / np.bincount(groups.ravel(), weights.ravel())[groups]
        return parts.astype(np.float32)


def _shares_by_level(rivers: Runouts) -> Floats:
    """`[player, runout, level]`: how much of a range has each strength."""
    height = 1 + int(max(levels.max() for levels in rivers.levels))
    offsets = np.arange(len(rivers))[:, None] * height
    weights = [
        np.bincount(
            (levels + offsets).ravel(), (live * hands.weights).ravel(), height * len(rivers)
        )
        for hands, levels, live in zip(
            rivers.matchup.hands, rivers.levels, rivers.live, strict=True
        )
    ]
    return _as_shares(np.reshape(weights, (2, len(rivers), height)))


def _blocking(rivers: Runouts, player: int, other: Floats, groups: Indexes) -> Indexes:
    """`[runout, hand]`: its place in `BLOCKING`, beside the other hands of its group."""
    reach = rivers.live[1 - player] * rivers.matchup.hands[1 - player].weights
    is_strong = other.cumsum(axis=1) > 1 - NUTS
    strong = reach * np.take_along_axis(is_strong, rivers.levels[1 - player], axis=1)
    met, met_strong = finish(rivers.removals[player].mass(np.array([reach, strong])))
    weights = (rivers.live[player] * rivers.matchup.hands[player].weights).ravel()

    def means(values: Floats) -> Floats:
        sums, totals = (
            np.bincount(groups.ravel(), own) for own in (weights * values.ravel(), weights)
        )
        by_hand: Floats = (sums / np.maximum(totals, 1e-30))[groups]
        return by_hand

    blocked = -met_strong / np.maximum(met, 1e-9)
    blocked -= means(blocked)
    places: Indexes = BLOCKING.searchsorted(blocked / np.sqrt(means(blocked**2) + 1e-12))
    return places


def _cut(own: Floats, other: Floats, count: int) -> Indexes:
    """`[runout, level]`: the group of each strength, from the weakest."""
    held = own > 0
    evened: Floats = (own + _as_shares(np.sign(own))) / 2
    place = BY_EQUITY * _below(other) + (1 - BY_EQUITY) * _below(evened)
    place = (1 - (1 - place.clip(0, 1)) ** (1 / CROWDING)).clip(0, 1 - 1e-9)
    steps = (place * (count * STRETCHES).astype(np.intp)[:, None, None]).astype(np.intp)
    latest = np.maximum.accumulate(np.where(held, steps, -1), axis=2)
    groups = (np.diff(latest, axis=2, prepend=-1) > 0).cumsum(axis=2)
    used = groups[..., -1]
    finest = np.where(used <= count, used, -1).argmax(axis=0)
    chosen: Indexes = groups[finest, np.arange(len(own))]
    return np.maximum(chosen - 1, 0)


def _below(shares: Floats) -> Floats:
    below: Floats = shares.cumsum(axis=-1) - shares / 2
    return below


def _as_shares(weights: Floats) -> Floats:
    totals = weights.sum(axis=-1, keepdims=True)
    shares: Floats = weights / np.where(totals > 0, totals, 1)
    return shares
