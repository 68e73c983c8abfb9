"""What each leaf is worth, and so each action.

An ending values its contenders' hands itself. After a seat has folded, it values the endings as a
spectator does, weighed by their reach with its hand.

The value of a row is the sum, over the leaves that follow without another action of that seat, of
reach times worth. Adding the mean of each later decision gives the counterfactual values of CFR.
"""

from collections.abc import Iterator, Mapping

import numpy as np

from pyapp.arrays import Floats, dots
from pyapp.cards.preflop import HANDS
from pyapp.cards.removal import DEALT, RANKS, holding, over_cards
from pyapp.games.preflop.layout import Entrant, Folds
from pyapp.games.preflop.reach import Reach


class Payoffs:
    def __init__(self, reach: Reach, is_cache: bool = False, is_final: bool = False) -> None:
        """A cache is used on after the ranges change, with the endings' quick parts kept fresh."""
        self._reach, self._layout, self._is_cache = reach, reach.layout, is_cache
        nodes, seats = reach.layout.last_rows.shape
        self._is_final = is_final
        self.ending_worths = np.zeros((nodes, seats))
        """`[node, seat]`: the mean worth of each ending, as a spectator sees it."""
        self.result_chances: dict[int, Floats] = {}
        """By the ending's index, `[result]`, as a spectator sees them."""
        self.flop_gains: dict[int, Floats] = {}
        """By the ending's index, `[contender, hand]`: what later betting adds to the showdown."""
        self.flop_means = np.zeros((nodes, seats))
        """`[node, seat]`: the same as a spectator sees it."""
        self._is_held = False
        self._leaves = np.zeros((reach.layout.place_count, HANDS))

    def hold(self, flop_gains: Mapping[int, Floats], flop_means: Floats) -> None:
        """From now on, take these gains in place of those of the latest ranges."""
        self.flop_gains, self.flop_means, self._is_held = dict(flop_gains), flop_means, True

    def refresh(self) -> Iterator[None]:
        for batch in self._layout.batches:
            endings, nodes = batch.endings, batch.endings.indexes
            value = endings.slow_values if self._is_cache and batch.is_quick else endings.values
            ranges = self._reach.thinned(batch.rows, nodes, batch.rows)
            if not self._is_held and (gains := endings.gains(ranges)):
                self.flop_gains.update(
                    zip(nodes.tolist(), gains.worths.swapaxes(0, 1), strict=True)
                )
                self.flop_means[nodes] = gains.means
                yield
            if endings.is_dealt:
                values = yield from endings.dealt_values(ranges, self._is_final)
            else:
                values = value(ranges)
            if nodes[0] in self.flop_gains:
                added = np.array([self.flop_gains[node] for node in nodes.tolist()])
                values.worths[:] += added.swapaxes(0, 1)
            self._leaves[batch.places], chances = values.worths, values.chances
            if not self._is_cache:
                self.result_chances.update(zip(nodes.tolist(), chances, strict=True))
            self.ending_worths[nodes] = np.einsum("no,nos->ns", chances, endings.worths)
            yield
        self.ending_worths += self.flop_means
        reach = self._spectators_reach()
        for entrant in self._layout.entrants:
            for folds in entrant.folds:
                self._leaves[folds.places] = self._fold_worths(folds, reach)
            yield

    def sum_leaves(self, entrant: Entrant, values: Floats) -> Iterator[None]:
        """Set the entrant's rows to reach times worth, summed over the leaves that come next."""
        values[entrant.rows] = 0
        for leaves in entrant.leaves:
            worths = self._leaves.take(leaves.places, axis=0)
            if self._is_cache and leaves.quick:
                batch, hero = leaves.quick
                rows = np.concatenate([batch.rows[hero + 1 :], batch.rows[:hero]])
                others = self._reach.thinned(rows, batch.endings.indexes, batch.rows)
                worths += batch.endings.quick_worths(hero, others)
            worths *= self._reach.of_views.take(leaves.views, axis=0)
            leaves.to_hero.add(values, worths)
            yield

    def _spectators_reach(self) -> Floats:
        """`[node, column]`: for a seat that holds a card of each rank, any cards, and no cards."""
        outsiders = self._layout.outsiders
        reach = dots(self._reach.steps, DEALT[None]).ravel()
        for views, above in self._layout.levels:
            reach[views] *= reach[above]
        by_card = holding(self._reach.of_views.take(outsiders, axis=0))
        return np.column_stack([by_card, by_card.sum(axis=1), reach[outsiders]])

    def _fold_worths(self, folds: Folds, spectators_reach: Floats) -> Floats:
        """`[fold, hand]`. Each of a hand's two cards moves its worth as it would alone."""
        reach = spectators_reach.take(folds.endings, axis=0)
        total = np.add.reduceat(reach, folds.starts)
        reach *= self.ending_worths[folds.endings, folds.seats, None]
        worths = np.add.reduceat(reach, folds.starts) / total
        by_card, any_cards, no_cards = worths[:, :RANKS], worths[:, -2:-1], worths[:, -1:]
        by_hand: Floats = no_cards + over_cards(by_card - any_cards)
        return by_hand
