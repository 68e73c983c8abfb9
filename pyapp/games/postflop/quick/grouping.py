"""Which cards, and which hands on them, the quick game treats as the same.

On a river, the hands of both players fall in bands of strength. Turns that do alike to both ranges
are one kind of turn, and so are the rivers after it. On each kind of turn, a player's hands are
grouped by the bands that they end in and by the rivers that help them, which tells a draw from a
weak made hand, and one draw from another.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pyapp.arrays import Floats, Indexes
from pyapp.games.postflop.quick.clusters import clusters
from pyapp.games.postflop.quick.rivers import TURNS, Rivers
from pyapp.games.regret import Reals
from pyapp.steps import Steps

CROWDING = 1.6
"""Bands narrow toward the nuts, where the largest pots are decided."""
EVEN_SHARE = 0.1
"""Of the weight that decides the groups, this much is spread evenly, so rare hands fit one too."""
STRETCHES = np.geomspace(1, 4, 8)
"""Equal steps leave some bands empty, so finer ones are tried as well."""
STRENGTHS, SWINGS = 10, np.array([0.06, 0.14])
"""Cards are compared by what they do to hands of each strength, and each swing of strength."""
BOARDS_AT_ONCE = 147


class Resolution(NamedTuple):
    turns: int
    """Kinds of turn."""
    groups: int
    """Of each player's hands, on a kind of turn."""
    rivers: int
    """Kinds of river, after a kind of turn."""
    bands: int


@dataclass(frozen=True)
class Grouping:
    resolution: Resolution
    turn_kinds: Indexes
    """`[turn]`."""
    river_kinds: Indexes
    """`[turn, river]`."""
    groups: list[Indexes]
    """For each player, `[turn, hand]`."""
    bands: NDArray[np.int8]
    """`[board, level]`."""


def group(rivers: Rivers, resolution: Resolution) -> Steps[Grouping]:
    weights = [
        ((1 - EVEN_SHARE) * hands.weights / hands.weights.sum() + EVEN_SHARE / len(hands))
        for hands in rivers.matchup.hands
    ]
    places = np.zeros((len(rivers.levels[0]), rivers.height), np.float32)
    bands = np.zeros(places.shape, np.int8)
    for start in range(0, len(places), BOARDS_AT_ONCE):
        part = slice(start, start + BOARDS_AT_ONCE)
        pooled = sum(weights_by_level(rivers, player, weights[player], part) for player in (0, 1))
        places[part], bands[part] = _bands(np.asarray(pooled), resolution.bands)
        yield 0.2 * start / len(places)
    sides = []
    for player in (0, 1):
        side = _Side(rivers, player, weights[player].astype(np.float32), places, bands)
        yield from (0.2 + 0.1 * player for _ in side.study_turns())
        sides.append(side)
    turn_kinds = np.arange(TURNS)
    if resolution.turns < TURNS:
        effects = np.hstack([side.turn_effects() for side in sides])
        found = clusters(effects, np.ones(TURNS, np.float32), resolution.turns)
        turn_kinds = np.unique(found, return_inverse=True)[1]
    resolution = resolution._replace(turns=int(turn_kinds.max()) + 1)
    river_kinds = np.zeros(rivers.after_turn.shape, np.intp)
    groups = [np.zeros(side.is_live.shape, np.intp) for side in sides]
    for kind in range(resolution.turns):
        turns = np.flatnonzero(turn_kinds == kind)
        effects = np.hstack([np.concatenate(side.river_effects[turns]) for side in sides])
        found = clusters(effects, np.ones(len(effects), np.float32), resolution.rivers)
        river_kinds[turns] = found.reshape(len(turns), -1)
        for side, of_hand in zip(sides, groups, strict=True):
            of_hand[turns] = side.groups(turns, river_kinds, resolution)
            yield 0.4 + 0.6 * kind / resolution.turns
    return Grouping(resolution, turn_kinds, river_kinds, groups, bands)


def weights_by_level(rivers: Rivers, player: int, weights: Floats, boards: slice) -> Floats:
    """`[board, level]`, with nothing at the level of blocked hands."""
    levels = rivers.levels[player][boards]
    keys = levels + np.arange(len(levels))[:, None] * rivers.height
    sums = np.bincount(keys.ravel(), np.tile(weights, len(levels)), len(levels) * rivers.height)
    sums[:: rivers.height] = 0
    return sums.reshape(len(levels), -1).astype(np.float64, copy=False)


def by_hand(table: np.ndarray, levels: NDArray[np.int16]) -> np.ndarray:
    """`[board, hand]` from `[board, level]`."""
    cells: Indexes = levels + np.arange(len(levels))[:, None] * table.shape[1]
    return table.take(cells, mode="clip")


def _bands(weights: Floats, count: int) -> tuple[Floats, Indexes]:
    """`[board, level]`: each strength's place from 0 to 1, and its band. The nuts is the last."""
    shares = weights / np.maximum(weights.sum(axis=1, keepdims=True), 1e-30)
    places = 1 - (1 - shares.cumsum(axis=1) + shares / 2).clip(1e-9, 1) ** (1 / CROWDING)
    steps = (places * (count * STRETCHES).astype(np.intp)[:, None, None]).astype(np.int8)
    latest = np.maximum.accumulate(np.where(shares > 0, steps, np.int8(-1)), axis=2)
    bands = (np.diff(latest, axis=2, prepend=np.int8(-1)) > 0).cumsum(axis=2, dtype=np.int8)
    used = bands[..., -1]
    finest = bands[np.where(used <= count, used, -1).argmax(axis=0), np.arange(len(weights))]
    return places, np.where(finest > 0, finest - finest[:, -1:] + count - 1, 0)


class _Side:
    """One player's hands on every board. A hand's place is 0 where it is blocked."""

    def __init__(
        self, rivers: Rivers, player: int, weights: Reals, places: Reals, bands: NDArray[np.int8]
    ) -> None:
        levels = rivers.levels[player]
        self._boards, self._weights = rivers.after_turn, weights
        self._places, self._bands = by_hand(places, levels), by_hand(bands, levels)
        self._lives = levels > 0
        self._rivers_left = TURNS - 1 - rivers.matchup.hands[player].cards.shape[1]
        self.is_live = rivers.live_on_turn[player]
        self._means, self._swings = np.zeros((2, TURNS, len(weights)), np.float32)
        self.river_effects = np.zeros((*self._boards.shape, STRENGTHS * 3), np.float32)
        """`[turn, river, cell]`."""

    def study_turns(self) -> Steps[None]:
        for turn, boards in enumerate(self._boards):
            places, lives = self._places[boards], self._lives[boards]
            self._means[turn] = places.sum(axis=0) / self._rivers_left
            changes = (places - self._means[turn]) * lives
            self._swings[turn] = np.sqrt(np.einsum("rh,rh->h", changes, changes) / len(boards))
            cells = _cells(
                self._means[turn], self._swings[turn], self._weights * self.is_live[turn]
            )
            self.river_effects[turn] = changes @ cells
            yield 0.0

    def turn_effects(self) -> Reals:
        """`[turn, feature]`."""
        counts = self.is_live.sum(axis=0, dtype=np.float32)
        means, swings = (table.sum(axis=0) / counts for table in (self._means, self._swings))
        moves = (self._means - means) * self.is_live
        cells = _cells(means, np.sqrt((moves * moves).sum(axis=0) / counts), self._weights)
        features = (moves, np.abs(moves), (self._swings - swings) * self.is_live)
        return np.hstack([feature @ cells for feature in features])

    def groups(self, turns: Indexes, river_kinds: Indexes, resolution: Resolution) -> Indexes:
        """`[turn, hand]`."""
        is_live = self.is_live[turns]
        groups = np.zeros(is_live.shape, np.intp)
        if is_live.any():
            points = np.concatenate(
                [self._features(turn, river_kinds[turn], resolution) for turn in turns.tolist()]
            )
            weights = np.broadcast_to(self._weights, is_live.shape)[is_live]
            groups[is_live] = clusters(points[is_live.ravel()], weights, resolution.groups)
        return groups

    def _features(self, turn: int, river_kinds: Indexes, resolution: Resolution) -> Reals:
        """`[hand, feature]`: the chance of passing each band, and each kind of river's help."""
        boards, count = self._boards[turn], resolution.bands
        lives, hands = self._lives[boards], len(self._weights)
        keys = self._bands[boards] * np.intp(hands) + np.arange(hands)
        ends = np.bincount(keys.ravel(), minlength=count * hands).reshape(count, -1)
        above = ends[:0:-1].cumsum(axis=0, dtype=np.float32) / self._rivers_left
        members = (river_kinds == np.arange(resolution.rivers)[:, None]).astype(np.float32)
        members *= np.sqrt(count / len(boards) / np.maximum(members.sum(axis=1, keepdims=True), 1))
        helps = members @ ((self._places[boards] - self._means[turn]) * lives)
        return np.vstack([above, helps]).T


def _cells(means: Reals, swings: Reals, weights: Reals) -> Reals:
    """`[hand, cell]`: scaled so that the distance between two cards' sums weighs hands evenly."""
    cells = (means * STRENGTHS).astype(np.intp) * 3 + SWINGS.searchsorted(swings)
    members = (cells[:, None] == np.arange(STRENGTHS * 3)) * weights[:, None]
    scaled: Reals = members / np.sqrt(np.maximum(members.sum(axis=0), 1e-12))
    return scaled
