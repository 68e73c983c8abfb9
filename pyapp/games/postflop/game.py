"""A game ready to solve: a tree, two ranges, what each ending is worth, and any locks."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from pyapp.arrays import Flags, Floats
from pyapp.games.postflop.hands import Matchup
from pyapp.games.postflop.tree import Tree
from pyapp.games.stakes import Stakes, Worths, value_hand
from pyapp.steps import Steps

Strategy = Mapping[int, Floats]
"""For the index of each decision, the probabilities `[action, hand]`."""


@dataclass(frozen=True)
class Lock:
    """The hands whose play is fixed at one decision."""

    held: Flags
    shares: Floats
    """`[action, hand]`; only the held hands' count."""


Locks = Mapping[int, Lock]


@dataclass(frozen=True)
class Game:
    tree: Tree
    matchup: Matchup
    locks: Locks
    stakes: Stakes
    worths: Worths
    payoffs: Floats
    """`[player, node, result]`: an ending's worth when that player wins, ties and loses."""


def make_game(tree: Tree, matchup: Matchup, stakes: Stakes, locks: Locks) -> Steps[Game]:
    won = tree.chips_won().reshape(-1, 2)
    yield 0.0
    worths = yield from value_hand(stakes, tree.rules.pot, won)
    results = worths.endings.reshape(-1, 3, 2)
    payoffs = np.zeros((2, len(tree.nodes), 3))
    payoffs[:, [node.index for node in tree.endings]] = results[:, :, 0], results[:, ::-1, 1]
    return Game(tree, matchup, locks, stakes, worths, payoffs)
