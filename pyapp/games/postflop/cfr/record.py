"""A finished solve as it is stored: arrays by the number of their node, and no tree or game."""

from dataclasses import dataclass, replace

import numpy as np

from pyapp.arrays import Floats, Indexes
from pyapp.cards.deck import Cards
from pyapp.games.postflop.cfr.solver import Convergence
from pyapp.games.postflop.strategy import Plan, Strategy
from pyapp.games.postflop.tree import Tree
from pyapp.games.regret import Reals


@dataclass(frozen=True)
class Record:
    rest: Convergence
    """Without the tables below, whose keys are the nodes of one copy of the tree."""
    opening: dict[int, Floats]
    later: dict[tuple[Cards, int], tuple[dict[int, np.ndarray], Indexes | None]]
    at_cards: dict[tuple[int, Cards, int], Floats]

    def on(self, tree: Tree) -> Convergence:
        nodes = tree.all_nodes
        later = {
            key: Plan({nodes[number]: _shares(table) for number, table in shares.items()}, groups)
            for key, (shares, groups) in self.later.items()
        }
        strategy = Strategy({nodes[number]: table for number, table in self.opening.items()}, later)
        at_cards = {(*key[:2], nodes[key[2]]): table for key, table in self.at_cards.items()}
        evaluation = replace(self.rest.evaluation, strategy=strategy, at_cards=at_cards)
        return replace(self.rest, evaluation=evaluation)


def record_of(convergence: Convergence, is_compact: bool = False) -> Record:
    """A compact one has a byte for each later share. That suits the quick game, whose later rounds
    are never shown."""
    stored = _bytes if is_compact else np.asarray
    evaluation, strategy = convergence.evaluation, convergence.evaluation.strategy
    return Record(
        replace(convergence, evaluation=replace(evaluation, strategy=Strategy({}), at_cards={})),
        {node.number: table for node, table in strategy.opening.items()},
        {
            key: ({node.number: stored(table) for node, table in plan.shares.items()}, plan.groups)
            for key, plan in strategy.later.items()
        },
        {(*key[:2], key[2].number): table for key, table in evaluation.at_cards.items()},
    )


def _bytes(shares: Reals) -> np.ndarray:
    return (shares * 255 + 0.5).astype(np.uint8)


def _shares(stored: np.ndarray) -> Reals:
    if stored.dtype != np.uint8:
        return stored
    shares = stored.astype(np.float32)
    shares /= np.add.reduce(shares)
    return shares
