"""A hand's cards, dealt from the seed up to the user's first decision.

Hands worth playing come most often. They are chosen only by what the user can see, so every other
seat holds just what it would at a real table after the same actions.
"""

from dataclasses import dataclass
from random import Random

import numpy as np

from pyapp.arrays import Floats
from pyapp.cards.deck import Cards
from pyapp.cards.ranges import CLASS_OF, CLASS_SIZES, COMBINATIONS, blocked_by, combination_of
from pyapp.games.preflop import Node, PreflopPolicy
from pyapp.poker.actions import FOLD
from pyapp.tools.train.tables import SolvedTable

FOLDS = 0.25
"""How many hands to fold are dealt for each one to play. They are the best of those that fold."""
SELDOM = 0.2
"""The weight of a spot that cannot lead to a flop between two."""


@dataclass(frozen=True)
class Deal:
    policy: PreflopPolicy
    first: Node
    """The user's first decision."""
    cards: tuple[Cards, ...]
    """By seat."""
    board: Cards
    draws: str
    """Seeds the opponents' mixed strategies."""

    @property
    def hero(self) -> int:
        return self.first.seat

    def hand_of(self, seat: int) -> int:
        """Its class."""
        return int(CLASS_OF[combination_of(*self.cards[seat])])


def deal(table: SolvedTable, random: Random) -> Deal:
    policy, nodes = table.policy, [*table.reaches]
    [node] = random.choices(nodes, [table.reaches[it] * _appeal(policy, it) for it in nodes])
    seats, gone = range(node.state.table.seats), list[int]()
    cards: dict[int, Cards] = {}
    # The narrowest ranges go first, as they are the ones that other cards would distort.
    for seat in dict.fromkeys((node.seat, *node.entered, *seats)):
        classes = _worth_dealing(policy, node) if seat == node.seat else policy.range_of(seat, node)
        weights = (classes[CLASS_OF] + 1e-9) * ~blocked_by(gone)
        [held] = random.choices(COMBINATIONS.tolist(), weights.tolist())
        cards[seat] = tuple(sorted(held, reverse=True))
        gone += held
    board = random.sample([card for card in range(52) if card not in gone], 5)
    board[:3] = sorted(board[:3], reverse=True)
    return Deal(policy, node, tuple(map(cards.__getitem__, seats)), (*board,), str(random.random()))


def _appeal(policy: PreflopPolicy, node: Node) -> float:
    plays = 1.001 - policy.frequencies(node)[0] if node.actions[0] == FOLD else 1
    return float(plays * (1 if node.sees_flop and len(node.entered) < 2 else SELDOM))


def _worth_dealing(policy: PreflopPolicy, node: Node) -> Floats:
    """`[hand]`."""
    folds = policy.strategy(node)[0] * (node.actions[0] == FOLD)
    order = np.argsort(-policy.action_ev(node)[1:].max(axis=0), kind="stable")
    room = FOLDS * ((1 - folds) @ CLASS_SIZES)
    weights: Floats = 1 - folds
    nearest = order[(folds * CLASS_SIZES)[order].cumsum() <= 2 * room]
    weights[nearest] += folds[nearest] / 2
    return weights
