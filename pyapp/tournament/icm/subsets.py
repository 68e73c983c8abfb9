"""ICM for one table, by recursion over the set of players who have taken the top places.

With `reach(S)` the chance that the set `S` takes the first `|S|` places, and `rest(S)` the chips of
everyone else, player `i` outside `S` takes the next place with probability `s_i · flow(S)`, where

    flow(S) = reach(S) / rest(S)        reach(S) = Σ_{i ∈ S} s_i · flow(S − i)

That is 2^n sets, in place of n! finishing orders. A set is the bits of an integer. A player with no
chips takes no place here.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from pyapp.arrays import Floats, Indexes
from pyapp.steps import Steps

MOST_PLAYERS = 10
SETS_IN_A_STEP = 1 << 16


class Layer(NamedTuple):
    """All sets of one size."""

    sets: Indexes
    members: Indexes
    """`[k, set]`: its `k`th member."""
    without: Indexes
    """`[k, set]`: the set less that member."""


def equities(tables: Floats, prizes: Floats) -> Steps[Floats]:
    """`[table, player]`. `prizes` has at least one entry for each player."""
    players = tables.shape[1]
    prize_after = np.append(prizes[:players], 0)[_sizes(players)]
    batch = SETS_IN_A_STEP >> players
    values = np.empty(tables.shape)
    for start in range(0, len(tables), batch):
        yield start / len(tables)
        stacks = np.ascontiguousarray(tables[start : start + batch].T)
        paid = _flows(stacks) * prize_after[:, None]
        values[start : start + batch] = (stacks * _sum_outside(paid, players)).T
    return values


def places(stacks: Floats) -> Floats:
    """`[player, place]`."""
    players = len(stacks)
    by_place = _flows(stacks[:, None]) * (_sizes(players)[:, None] == np.arange(players))
    return stacks[:, None] * _sum_outside(by_place, players)


def _flows(stacks: Floats) -> Floats:
    """`[set, table]`, from `stacks[player, table]`."""
    # Built by adding alone: taking a giant stack from the total would lose the tiny ones.
    held = np.zeros((1, stacks.shape[1]))
    for stack in stacks:
        held = np.concatenate([held, held + stack])
    rest = np.where(held > 0, held, np.inf)[::-1]
    flows = np.empty(rest.shape)
    flows[0] = 1 / rest[0]
    for sets, members, without in _layers(len(stacks)):
        flows[sets] = (stacks[members] * flows[without]).sum(axis=0) / rest[sets]
    return flows


def _sum_outside(values: Floats, players: int) -> Floats:
    """For each player, the sum of `values[set]` over the sets that do not hold them."""
    sums = np.empty((players, values.shape[1]))
    for player in reversed(range(players)):
        outside, inside = values[: 1 << player], values[1 << player :]
        sums[player] = outside.sum(axis=0)
        values = outside + inside
    return sums


@cache
def _sizes(players: int) -> Indexes:
    return np.bitwise_count(np.arange(1 << players)).astype(np.intp)


@cache
def _layers(players: int) -> list[Layer]:
    layers = []
    for size in range(1, players + 1):
        sets = np.flatnonzero(_sizes(players) == size)
        members = np.nonzero(sets[:, None] >> np.arange(players) & 1)[1].reshape(-1, size).T.copy()
        layers.append(Layer(sets, members, sets ^ (1 << members)))
    return layers
