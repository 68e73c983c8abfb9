"""One player's side of counterfactual regret minimisation.

At iteration `t`, `r` is how much better each action did than the strategy played, and `R` is the
regret so far. The next strategy is in proportion to the positive part of:

    discounted (Brown and Sandholm)    R = d R + r, where d = t^1.5 / (t^1.5 + 1) if R > 0, else 1/2
    predictive (Farina, Kroer and Sandholm)    R + r, after R = max(R + r, 0)

The average weighs iteration `t` by t^3 and t^2 respectively.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from pyapp.arrays import Floats, Indexes
from pyapp.games.postflop.game import Game
from pyapp.games.postflop.layout import Layout
from pyapp.games.postflop.showdown import Sorted, Tabled

TINY = 1e-50
"""The least weight of an action, so that a hand with no regrets plays them all equally."""

BATCH = 100_000
"""The most endings times hands to value between two pauses."""

Batch = tuple[Callable[[Floats, Floats], Floats], Indexes, Indexes, Floats]
"""How to value some endings, each player's rows that lead to them, and their payoffs."""


@dataclass(frozen=True)
class Method:
    update: Callable[[Floats, Floats, int], Floats]
    """Adds the new regrets to the old in place, and returns the next strategy's weights."""
    power: int
    tries_latest: bool
    """Whether the latest strategy converges too, and so may beat the average."""


def _discount(regrets: Floats, new: Floats, iteration: int) -> Floats:
    age = (iteration - 1) ** 1.5
    kept = np.maximum(regrets, 0.0)
    kept *= age / (age + 1) - 0.5
    regrets *= 0.5
    regrets += kept
    regrets += new
    return regrets


def _predict(regrets: Floats, new: Floats, _iteration: int) -> Floats:
    regrets += new
    np.maximum(regrets, 0.0, out=regrets)
    return regrets + new


DISCOUNTED = Method(_discount, power=3, tries_latest=False)
PREDICTIVE = Method(_predict, power=2, tries_latest=True)


class Learner:
    def __init__(self, game: Game, player: int, layouts: list[Layout], method: Method) -> None:
        self._method, self._blocks = method, layouts[player].blocks
        weights = game.matchup.hands[player].weights
        shape = layouts[player].height, len(weights)
        self.reach = np.zeros(shape)
        """Each hand's weight, times the chance that it takes an action and those before it."""
        self.reach[0] = weights / weights.max()
        self._regrets, self._total, self._values = np.zeros((3, *shape))
        self._shares = np.ones(shape)
        self._views = [
            *zip(*map(self._split, (self._shares, self.reach, self._values)), strict=True)
        ]
        self._means = [np.zeros((len(block.nodes) + 1, len(weights))) for block in self._blocks]
        self._batches = [*_batches(game, player, layouts)]
        self._held, self._fixed = self._lay_locks(game)
        self._locked = bool(self._held.any())
        self._play()

    def learn(self, other_reach: Floats, iteration: int) -> Iterator[None]:
        """One update, against the other player's latest strategy."""
        values = self._values
        values.fill(0.0)
        for value_of, own_rows, other_rows, payoffs in self._batches:
            values[own_rows] += value_of(other_reach.take(other_rows, axis=0), payoffs)
            yield
        self._values_to_regrets()
        yield
        np.maximum(self._method.update(self._regrets, values, iteration), TINY, out=self._shares)
        self._play()
        self._total += np.multiply(self.reach, float(iteration**self._method.power), out=values)

    def strategy(self, average: bool, least: float) -> dict[int, Floats]:
        """The average or the latest strategy, without actions rarer than `least`.

        Where a hand never arrives, its average is stale, so the latest strategy stands in.
        """
        shares, arrives = np.ones((2, *self._shares.shape))
        strategy: dict[int, Floats] = {}
        arrays = map(self._split, (self._shares, self._total, shares, arrives, self._held))
        for block, latest, total, mix, taken, held in zip(self._blocks, *arrays, strict=True):
            reached = arrives[block.parents]
            mix[:] = np.where(reached * total.sum(axis=0) > 0, total, latest) if average else latest
            mix *= mix >= least * mix.max(axis=0)
            mix /= mix.sum(axis=0)
            np.copyto(mix, latest, where=held)
            np.multiply(mix, reached, out=taken)
            strategy |= {node.index: mix[:, place] for place, node in enumerate(block.nodes)}
        return strategy

    def _values_to_regrets(self) -> None:
        """Pass values up the tree, leaving in each row its lead over the strategy played."""
        levels = zip(self._blocks[::-1], self._views[::-1], self._means[::-1], strict=True)
        for block, (shares, _, values), means in levels:
            values -= np.add.reduce(shares * values, out=means[:-1])
            if block.heads[0]:
                self._values[block.heads] += np.add.reduce(means.take(block.families, axis=0))

    def _play(self) -> None:
        """Turn the actions' weights into probabilities, and pass the reach down the tree."""
        if self._locked:
            np.copyto(self._shares, self._fixed, where=self._held)
        for block, (shares, reach, _) in zip(self._blocks, self._views, strict=True):
            shares /= np.add.reduce(shares)
            np.multiply(shares, self.reach.take(block.parents, axis=0), out=reach)

    def _split(self, rows: Floats) -> list[Floats]:
        """A view of each block, as `[action, decision, hand]`."""
        hands = rows.shape[1]
        return [rows[block.rows].reshape(-1, len(block.nodes), hands) for block in self._blocks]

    def _lay_locks(self, game: Game) -> tuple[Floats, Floats]:
        held, fixed = np.zeros(self._shares.shape, dtype=bool), np.zeros(self._shares.shape)
        for block in self._blocks:
            for place, node in enumerate(block.nodes):
                if lock := game.locks.get(node.index):
                    rows = slice(block.rows.start + place, block.rows.stop, len(block.nodes))
                    held[rows], fixed[rows] = lock.held, lock.shares
        return held, fixed


def _batches(game: Game, player: int, layouts: list[Layout]) -> Iterator[Batch]:
    """Endings to value together. An action leads straight to at most one fold and one showdown."""
    valuer = (Tabled if game.matchup.is_small else Sorted)(game.matchup, player)
    payoffs = game.payoffs[player] / (game.worths.pot[player] or 1)
    step = BATCH // max(game.matchup.counts)
    for value_of, folded in ((valuer.showdowns, False), (valuer.folds, True)):
        endings = [node.index for node in game.tree.endings if node.folded == folded]
        for start in range(0, len(endings), step):
            batch = endings[start : start + step]
            own, other = (layouts[side].last_action[batch] for side in (player, 1 - player))
            yield value_of, own, other, payoffs[batch]
