"""Every way that a hand of all-in or fold can end, at many tables at once.

The outcomes come in a fixed order: each seat alone; each pair, with the first winning, the second
winning and a tie; then each three, in their six orders. Pairs and threes are sorted by their last
seat, so those that end at one seat are a slice, in step with the smaller sets before that seat.
"""

from dataclasses import dataclass
from functools import cache
from itertools import combinations, permutations

import numpy as np

from pyapp.arrays import Flags, Floats, Indexes
from pyapp.poker.table import CRUMB, Blinds

ORDERS = tuple(permutations(range(3)))
"""Of three contenders, from the best hand down."""


@cache
def contenders(seats: int, size: int) -> Indexes:
    """`[set, k]`."""
    sets = sorted(combinations(range(seats), size), key=lambda each: each[::-1])
    return np.array(sets, dtype=np.intp).reshape(-1, size)


@cache
def _rankings(seats: int) -> Indexes:
    """`[outcome, 3]`: the contenders from the best down. The last repeats if there are fewer."""
    pairs = contenders(seats, 2)[:, [[0, 1, 1], [1, 0, 0], [0, 1, 1]]]
    threes = contenders(seats, 3)[:, np.array(ORDERS)]
    alone = contenders(seats, 1).repeat(3, axis=1)
    return np.concatenate([alone, pairs.reshape(-1, 3), threes.reshape(-1, 3)])


@cache
def usual_chances(seats: int) -> Floats:
    """A rough chance of each outcome, which only decides where work is spent."""
    pairs, threes = len(contenders(seats, 2)), len(contenders(seats, 3))
    two_way = np.tile([0.15, 0.15, 0.015], pairs) / pairs
    return np.concatenate(
        [np.full(seats, 0.65 / seats), two_way, np.full(6 * threes, 0.005 / max(threes, 1))]
    )


@dataclass(frozen=True)
class Settled:
    left: Floats
    """`[table, outcome, seat]`: the stacks after the hand."""
    beaten_by: Indexes
    """`[table, outcome, seat]`: who would take that seat's bounty."""
    forced: Flags
    """`[table, seat]`: all-in from posting."""


def settle_all(stacks: Floats, blinds: Blinds) -> Settled:
    """`stacks` are `[table, seat]`. The rules are those of `poker.pots`."""
    seats = stacks.shape[1]
    due = np.full(seats, float(blinds.ante))
    due[-2:] += blinds.small, blinds.big
    posted, dead = np.minimum(stacks, due), np.zeros(stacks.shape)
    dead[:, -1] = np.minimum(stacks[:, -1] - posted[:, -1], blinds.big_blind_ante)
    live, rankings = stacks - dead, _rankings(seats)
    every = np.arange(len(rankings))
    is_in = (rankings[:, :, None] == np.arange(seats)).any(axis=1)
    put = np.where(is_in, live[:, None], posted[:, None])
    levels = np.maximum.accumulate(live[:, rankings], axis=2)
    left = live[:, None] - np.minimum(put, levels[:, :, 2:])
    taken = -dead[:, -1:]
    for place, winners in enumerate(rankings.T):
        reached = np.einsum("tos->to", np.minimum(put, levels[:, :, place, None]))
        left[:, every, winners] += reached - taken
        taken = reached
    ties = seats + 2 + 3 * np.arange(len(contenders(seats, 2)))
    left[:, ties] = (left[:, ties - 1] + left[:, ties - 2]) / 2
    left[left <= CRUMB * stacks[:, None]] = 0
    beaten_by = np.where(levels[:, :, :1] >= put, rankings[:, :1], rankings[:, 1:2])
    return Settled(left, beaten_by, live - posted <= CRUMB * stacks)
