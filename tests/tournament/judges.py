"""Slow, obvious versions of ICM that share no code with the fast ones."""

from fractions import Fraction
from itertools import permutations

import numpy as np


def places_by_orders(stacks):
    """The definition, in exact fractions: the sum over every finishing order."""
    stacks = [Fraction(stack) for stack in stacks]
    chances = [[Fraction(0)] * len(stacks) for _ in stacks]
    for order in permutations(range(len(stacks))):
        chance = Fraction(1)
        for place, player in enumerate(order):
            left = sum(stacks[later] for later in order[place:])
            chance *= stacks[player] / left if left else Fraction(1, len(order) - place)
        for place, player in enumerate(order):
            chances[player][place] += chance
    return np.array(chances, dtype=float)


def equity_by_counting(stacks, prizes, player, step=0.02):
    """The ICM integral on a plain fine grid, adding one rival at a time to the count."""
    stacks = np.asarray(stacks, dtype=float)
    times = np.exp(np.arange(np.log(1e-15 / stacks.sum()), np.log(40 / stacks[player]), step))
    counts = np.zeros((len(prizes), len(times)))
    counts[0] = 1
    for rival in np.delete(stacks, player):
        moved = counts * -np.expm1(-rival * times)
        counts -= moved
        counts[1:] += moved[:-1]
    density = step * times * stacks[player] * np.exp(-stacks[player] * times)
    return float(np.asarray(prizes) @ counts @ density)


def equity_among_equals(stack, rival, rivals, prizes):
    """One player against equal stacks: each place in turn is theirs, or goes to a rival."""
    equity, still_in = 0.0, 1.0
    for place, prize in enumerate(prizes):
        takes = stack / (stack + (rivals - place) * rival)
        equity += still_in * takes * prize
        still_in *= 1 - takes
    return equity
