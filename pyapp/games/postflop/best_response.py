"""The best response to a strategy: what it earns, and what could be earned instead.

It walks the whole tree node by node, with every hand apart on every runout, whatever the solver
simplified. For a player's hand `h` and a node `n`, summing over the other's hands `g` that can be
dealt with `h`:

    mass[n, h]   = Σ reach[n, g]
    value[n, h]  = Σ reach[n, g] · (the mean worth to `h` from `n` on, against `g`)

`best` is `value` with the player's best action taken at each of their unlocked decisions. The
exploitability is both players' mean of `best` less `value` at the root, over the pot's worth.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from math import prod

import numpy as np

from pyapp.arrays import Floats
from pyapp.cards.deck import Cards
from pyapp.games.postflop.game import PostflopGame, batches
from pyapp.games.postflop.showdown.coarse import CoarseRound
from pyapp.games.postflop.showdown.runouts import Runouts
from pyapp.games.postflop.strategy import Strategy
from pyapp.games.postflop.tree import Node, Tree
from pyapp.games.regret import Reals, at_least
from pyapp.steps import Steps

CELLS_IN_A_WALK = 400_000
CELLS_BETWEEN_PAUSES = 300_000
NODE_CELLS = 1_500
"""Visiting a node takes about as long as this many of its cells."""
STEEP = 100
"""Endings worth this many pots need double precision."""
NOISE = 1e-13
"""What subtracting the blocked hands can leave of a range that is all blocked."""

AtCards = dict[tuple[int, Cards, Node], Floats]
"""By player, board and card node: `[2, hand]`, the value and the best, from par."""
ByNode = dict[Node, Reals]
Round = Runouts | CoarseRound


@dataclass(frozen=True)
class Side:
    """One player's arrays up to the next card, each `[node, hand]`."""

    reach: Floats
    """The hand's weight, times the chance that its own actions lead to the node."""
    mass: Floats
    value: Floats
    best: Floats

    def mean(self, values: Floats, node: int = 0) -> float:
        """The mean of `value` or `best` over the deals at a node, or 0 if none gets there."""
        deals = self.reach[node] @ self.mass[node]
        return float(self.reach[node] @ values[node] / deals) if deals else 0.0


@dataclass(frozen=True)
class Evaluation:
    strategy: Strategy
    sides: tuple[Side, Side]
    exploitability: float
    at_cards: AtCards
    """With these, any later round can be evaluated without those after it."""


def best_response(
    game: PostflopGame, strategy: Strategy, known: AtCards | None = None
) -> Steps[Evaluation]:
    """`known` comes from an evaluation of the same strategy, earlier in the hand."""
    at_cards = {} if known is None else known
    opening = {node: shares[:, None] for node, shares in strategy.opening.items()}
    walks = [_Walk(game, strategy, player, at_cards) for player in (0, 1)]
    reaches, sides = [], []
    for player, walk in enumerate(walks):
        start = game.reaches[1 - player][None, None]
        reaches.append((yield from walk.reaches([game.tree], start, opening)))
    tables: list[Floats] = [
        np.concatenate([reach[node] for node in game.tree.nodes]) for reach in reaches
    ]
    for player, walk in enumerate(walks):
        found = yield from walk.values([game.tree], game.runouts, reaches[player], opening)
        mass = yield from mass_against(game.runouts, player, tables[player][:, None])
        value, best = (
            np.concatenate([part[node] for node in game.tree.nodes]) + game.par[player] * mass[:, 0]
            for part in found
        )
        sides.append(Side(tables[1 - player], mass[:, 0], value, best))
    gains = [max(side.mean(side.best) - side.mean(side.value), 0.0) for side in sides]
    return Evaluation(strategy, (sides[0], sides[1]), game.gap(np.array(gains)), at_cards)


def mass_against(runouts: Runouts, player: int, reach: Reals) -> Steps[Floats]:
    """`[row, runout, hand]`, exactly 0 for a hand that meets none of that reach."""
    parts, step = [], max(CELLS_BETWEEN_PAUSES // reach[0].size, 1)
    for start in range(0, len(reach), step):
        parts.append((yield from runouts.showdown(player).mass(reach[start : start + step])))
        yield 0.0
    mass: Floats = np.concatenate(parts) * runouts.live[player]
    if len(runouts) > 1 or runouts.counts or not runouts.matchup.is_small:
        mass[mass < NOISE * reach.sum(axis=2, keepdims=True)] = 0
    return mass


def values_by_card(
    game: PostflopGame, evaluation: Evaluation, node: Node, player: int
) -> Steps[Floats]:
    """`[runout, hand]`: the player's value from par, just after each card that can come here."""
    assert node.after_card
    walk = _Walk(game, evaluation.strategy, player, evaluation.at_cards)
    reach = evaluation.sides[1 - player].reach[node.index]
    values = yield from walk.after_each_card(
        [node.after_card], game.runouts.following[0], reach[None]
    )
    by_card: Floats = values[0, 0] * game.runouts.following[0].live[player]
    return by_card


def coarse_gains(
    game: PostflopGame, evaluation: Evaluation, node: Node, player: int
) -> Steps[Reals]:
    """`[kind of turn, slot]`: in the quick game, what later betting adds after this card node."""
    assert node.after_card
    assert game.runouts.coarse
    walk = _Walk(game, evaluation.strategy, player, {})
    reach = evaluation.sides[1 - player].reach[node.index][None, None]
    gains = yield from walk.in_coarse_round([node.after_card], game.runouts.coarse, reach)
    by_slot: Reals = gains[0, 0]
    return by_slot


def with_best_response(game: PostflopGame, evaluation: Evaluation, player: int) -> Strategy:
    """The same strategy with the player's best response, in a game with no card to come."""
    opening, best = dict(evaluation.strategy.opening), evaluation.sides[player].best
    for node in game.tree.decisions:
        if node.player == player:
            choices = np.arange(len(node.actions))[:, None] == best[node.children].argmax(axis=0)
            lock = game.lock_at(node)
            opening[node] = np.where(lock.held if lock else False, opening[node], choices)
    return replace(evaluation.strategy, opening=opening)


@dataclass(frozen=True)
class _Walk:
    """One player's values against the other's reach. Arrays are `[runout, hand]`."""

    game: PostflopGame
    strategy: Strategy
    player: int
    at_cards: AtCards

    def reaches(
        self, trees: Sequence[Tree], starts: Reals, shares: Mapping[Node, Reals]
    ) -> Steps[ByNode]:
        reach: ByNode = {}
        pause = _nodes_between_pauses(starts[0])
        for tree, start in zip(trees, starts, strict=True):
            reach[tree.root] = start
            for count, node in enumerate(tree.decisions, 1):
                here, children = reach[node], tree.children(node)
                after = (
                    [here] * len(children) if node.player == self.player else here * shares[node]
                )
                reach.update(zip(children, after, strict=True))
                if count % pause == 0:
                    yield 0.0
        return reach

    def values(
        self, trees: Sequence[Tree], runouts: Round, reach: ByNode, shares: Mapping[Node, Reals]
    ) -> Steps[tuple[ByNode, ByNode]]:
        leaves = [node for tree in trees for node in tree.leaves]
        value = yield from self._endings([n for n in leaves if not n.after_card], runouts, reach)
        best = dict(value)
        if cards := [node for node in leaves if node.after_card]:
            found = yield from self._cards(cards, runouts, reach)
            value.update(zip(cards, found[0], strict=True))
            best.update(zip(cards, found[1], strict=True))
        pause = _nodes_between_pauses(value[leaves[0]])
        for tree in trees:
            for count, node in enumerate(reversed(tree.decisions), 1):
                children = tree.children(node)
                values, bests = [value[c] for c in children], [best[c] for c in children]
                if node.player == self.player:
                    value[node] = reduce(np.add, map(np.multiply, shares[node], values))
                    best[node] = self._held(node, runouts, reduce(_larger, bests), bests)
                else:
                    value[node], best[node] = reduce(np.add, values), reduce(np.add, bests)
                if count % pause == 0:
                    yield 0.0
        return value, best

    def after_each_card(
        self, trees: Sequence[Tree], runouts: Runouts, reach: Reals
    ) -> Steps[Floats]:
        """`[2, tree, runout, hand]`, from the other's reach before the card, `[tree, hand]`."""
        found = np.empty((2, len(trees), *runouts.live[self.player].shape))
        slots = len(runouts) * max(runouts.matchup.counts)
        # Single precision is much quicker, and a flop's 2,352 rivers average out its rounding.
        is_far = len(runouts.before) - len(self.game.board) == 1 and self.game.largest_swing < STEEP
        dtype: type[np.floating] = np.float32 if is_far else np.float64
        for part in batches(trees, slots, CELLS_IN_A_WALK):
            shares: ByNode = {}
            for player, plan in enumerate(self.strategy.plans(runouts)):
                nodes = [n for tree in trees[part] for n in tree.decisions if n.player == player]
                shares |= plan.by_hand(nodes)
                yield 0.0
            starts: Reals = reach[part, None].astype(dtype) * runouts.live[1 - self.player]
            reaches = yield from self.reaches(trees[part], starts, shares)
            tables = yield from self.values(trees[part], runouts, reaches, shares)
            found[:, part] = [[table[tree.root] for tree in trees[part]] for table in tables]
        return found

    def in_coarse_round(
        self, trees: Sequence[Tree], round: CoarseRound, reach: Reals
    ) -> Steps[Reals]:
        """`[2, tree, runout, slot]`: what betting adds to checking down, from the other's reach
        before the card."""
        plans = [self.strategy.later[self.game.board, player].shares for player in (0, 1)]
        gains = np.empty((2, len(trees), *round.shape(self.player)), np.float32)
        for part in batches(trees, gains[0, 0].size, CELLS_IN_A_WALK):
            shares = {n: plans[n.player][n] for tree in trees[part] for n in tree.decisions}
            starts = round.gathered(1 - self.player, reach[part].astype(np.float32))
            reaches = yield from self.reaches(trees[part], starts, shares)
            tables = yield from self.values(trees[part], round, reaches, shares)
            checked = yield from self._endings([tree.root for tree in trees[part]], round, reaches)
            gains[:, part] = [[table[root] - checked[root] for root in checked] for table in tables]
        return gains

    def _endings(self, nodes: list[Node], runouts: Round, reach: ByNode) -> Steps[ByNode]:
        dtype = next(iter(reach.values())).dtype
        values = np.zeros((len(nodes), *runouts.shape(self.player)), dtype)
        cells = max(prod(runouts.shape(player)) for player in (0, 1))
        for terms in self.game.terms(nodes, self.player, cells):
            paid = np.array([reach[nodes[place]] for place in terms.places.tolist()])
            paid *= terms.factors.astype(dtype)
            values[terms.places] += yield from terms.sum_of(runouts.showdown(self.player))(paid)
            yield 0.0
        return dict(zip(nodes, values, strict=True))

    def _cards(self, nodes: list[Node], runouts: Round, reach: ByNode) -> Steps[Reals]:
        """`[2, node, runout, hand]`: the mean over the cards that can follow each runout."""
        trees = [node.after_card for node in nodes if node.after_card]
        if coarse := runouts.coarse:
            gains = yield from self.in_coarse_round(
                trees, coarse, np.array([*map(reach.get, nodes)])
            )
            checked = yield from self._endings(nodes, runouts, reach)
            found: Reals = np.array([coarse.summed(self.player, part) for part in gains])
            return np.add(found, [*checked.values()])
        assert isinstance(runouts, Runouts)
        found = np.empty((2, len(nodes), *runouts.live[self.player].shape))
        for place, following in enumerate(runouts.following):
            keys = [(self.player, following.before, node) for node in nodes]
            if keys[0] not in self.at_cards:
                before = np.array([reach[node][place] for node in nodes])
                values = yield from self.after_each_card(trees, following, before)
                chances = following.chance * following.live[self.player]
                means = np.einsum("vtrh,rh->tvh", values, chances)
                self.at_cards.update(zip(keys, means, strict=True))
            found[:, :, place] = np.array([self.at_cards[key] for key in keys]).swapaxes(0, 1)
        return found

    def _held(self, node: Node, runouts: Round, best: Reals, bests: list[Reals]) -> Reals:
        """The best values, with each locked hand keeping to its lock."""
        for (board, locked), lock in self.game.locks.items():
            if locked is node and isinstance(runouts, Runouts) and board[:-1] == runouts.before:
                for place in np.flatnonzero((runouts.boards == board).all(axis=1)):
                    kept = (lock.shares * [values[place] for values in bests]).sum(axis=0)
                    best = best.copy()
                    best[place, lock.held] = kept[lock.held]
        return best


def _larger(first: Reals, second: Reals) -> Reals:
    larger = second - first
    at_least(larger, 0, larger)
    larger += first
    return larger


def _nodes_between_pauses(cells: np.ndarray) -> int:
    return max(CELLS_BETWEEN_PAUSES // (cells.size + NODE_CELLS), 1)
