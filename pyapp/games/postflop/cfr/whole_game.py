"""A `Cfr` for each street and board of a game, with its river exact or in groups."""

from collections.abc import Iterator, Sequence

import numpy as np

from pyapp.arrays import Floats
from pyapp.cards.deck import Cards
from pyapp.games.postflop.cfr.street import Cfr, Forest
from pyapp.games.postflop.game import PostflopGame, batches
from pyapp.games.postflop.showdown.grouped import Groups
from pyapp.games.postflop.showdown.runouts import Runouts
from pyapp.games.postflop.strategy import Plan, Strategy
from pyapp.games.postflop.tree import Node, Tree
from pyapp.games.regret import Method, Reals
from pyapp.steps import Steps

CELLS_IN_A_FOREST = 400_000
EXACT = 0
"""As a number of groups: every hand apart."""

Following = list[tuple[slice, Cfr]]


class GameCfr:
    def __init__(self, game: PostflopGame, method: Method, groups: int) -> None:
        self._game, self._method, self._groups = game, method, groups
        self._is_coarse = groups != EXACT
        self._starts = [(reach / (reach.max() or 1))[None, None] for reach in game.reaches]
        self._forests: dict[object, Forest] = {}
        self._first: Cfr
        self.restarted = 0

    def prepare(self) -> Steps[None]:
        self._first = yield from self._cfr([self._game.tree], self._game.runouts, None)

    def regroup(self, groups: int) -> Steps[None]:
        """Go on with a finer river, from what the coarser one has learnt."""
        self._groups, self._forests = groups, {}
        for turn in [*self._cfrs(self._first)]:
            for runout, earlier in enumerate(turn.following):
                rivers, coarse = earlier[0][1].runouts, earlier[0][1].groups
                if isinstance(coarse, Groups):
                    finer = turn.following[runout] = yield from self._after(turn, rivers)
                    yield from _hand_over(earlier, coarse, finer)

    def restart(self, iteration: int) -> None:
        """For a game with no card to come."""
        self._first.restart()
        self.restarted = iteration

    def iterate(self, iteration: int) -> Steps[None]:
        for player in (0, 1):
            yield from self.update(player, self._starts[1 - player], iteration)

    def update(self, player: int, reach: Reals, iteration: int) -> Steps[Reals]:
        """Half an iteration, against this reach. It gives the player's values, in pots from par."""
        weight = self._method.weight(iteration - self.restarted)
        return self._first.update(player, reach * weight, iteration, weight)

    def start_from(self, strategy: Strategy) -> Steps[None]:
        """Its rivers must be in the same groups."""
        for cfr in self._cfrs(self._first):
            for player in (0, 1):
                plan = None if cfr is self._first else strategy.plans(cfr.runouts)[player]
                cfr.start_from(player, plan.shares if plan else strategy.opening)
            yield 0.0

    def strategy(self, average: bool, least: float) -> Steps[Strategy]:
        opening: dict[Node, Floats] = {}
        later: dict[tuple[Cards, int], Plan] = {}
        for cfr in self._cfrs(self._first):
            for player in (0, 1):
                shares = yield from cfr.strategy(player, average, least)
                if cfr is self._first:
                    opening |= {
                        node: np.asarray(table[:, 0], np.float64) for node, table in shares.items()
                    }
                    continue
                groups = cfr.groups.of_hand[player] if isinstance(cfr.groups, Groups) else None
                plan = later.setdefault((cfr.runouts.before, player), Plan({}, groups))
                plan.shares.update(shares)
            yield 0.0
        return Strategy(opening, later)

    def _cfrs(self, cfr: Cfr) -> Iterator[Cfr]:
        yield cfr
        for following in cfr.following:
            for _, after in following:
                yield from self._cfrs(after)

    def _cfr(self, trees: Sequence[Tree], runouts: Runouts, groups: Groups | None) -> Steps[Cfr]:
        forest = self._forest(trees, runouts, groups)
        for player in (0, 1):
            yield 0.0
            (groups or runouts).showdown(player)
        cfr = Cfr(forest, runouts, self._method, groups)
        for (board, node), lock in self._game.locks.items():
            if board[:-1] == runouts.before and node in forest.layouts[0].last_action:
                for runout in np.flatnonzero((runouts.boards == board).all(axis=1)).tolist():
                    cfr.hold(node, runout, lock.held, lock.shares)
        for following in runouts.following if len(forest.card_rows[0]) else ():
            cfr.following.append((yield from self._after(cfr, following)))
        return cfr

    def _after(self, cfr: Cfr, runouts: Runouts) -> Steps[Following]:
        """Rivers with a lock stay exact, since a lock holds single hands."""
        trees, groups = [after for tree in cfr.forest.trees for after in tree.later], None
        is_locked = any(board[:-1] == runouts.before for board, _ in self._game.locks)
        if self._groups and not runouts.following and not is_locked:
            groups = Groups(runouts, self._groups)
            yield from groups.compare(with_ties=not self._game.stakes.is_linear)
        slots = len(runouts) * (groups.count if groups else max(runouts.matchup.counts))
        following = []
        for part in batches(trees, slots, CELLS_IN_A_FOREST):
            following.append((part, (yield from self._cfr(trees[part], runouts, groups))))
        return following

    def _forest(self, trees: Sequence[Tree], runouts: Runouts, groups: Groups | None) -> Forest:
        key = (*trees, groups is None)
        if key not in self._forests:
            counts = (groups.count,) * 2 if groups else runouts.matchup.counts
            self._forests[key] = Forest(
                self._game,
                trees,
                [(len(runouts), count) for count in counts],
                np.float64 if runouts is self._game.runouts else np.float32,
                checks_down=self._is_coarse and runouts.boards.shape[1] == 4,
                gives_gain=self._is_coarse and runouts.boards.shape[1] == 5,
            )
        return self._forests[key]


def _hand_over(earlier: Following, coarse: Groups, finer: Following) -> Steps[None]:
    groups = finer[0][1].groups
    for player in (0, 1):
        slots = coarse.of_hand[player].ravel()
        if isinstance(groups, Groups):
            by_group = np.zeros(len(coarse.of_hand[player]) * groups.count + 1, dtype=np.intp)
            by_group[groups.of_hand[player].ravel()] = slots
            slots = by_group[:-1]
        regrets: dict[Node, Reals] = {}
        for _, cfr in earlier:
            regrets |= cfr.regrets(player)
        for _, cfr in finer:
            yield from cfr.take_over(player, regrets, slots)
