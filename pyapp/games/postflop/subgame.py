"""A decision solved again as if it were reached, and put back into the solution of its round.

A solver's gap is a mean over all deals, so it says little about a rare line. Solving from a node
with its ranges fixed is not enough either: the answer exploits whatever noise those ranges hold,
and turns each balanced mix into a pure choice. So the work starts from the play that there is, in
which only hands that lose something change. And after an action that is hardly ever taken, the
range that takes it is learnt along with the play: each hand comes in by how little it loses beside
its best other action, so the reply has to hold against every hand that might try it.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from pyapp.arrays import Floats
from pyapp.games.postflop.analysis import Analysis, ratio
from pyapp.games.postflop.best_response import Evaluation, Side, best_response
from pyapp.games.postflop.cfr.solver import STALLED, trace
from pyapp.games.postflop.cfr.whole_game import EXACT, GameCfr
from pyapp.games.postflop.game import PostflopGame
from pyapp.games.postflop.quick.solver import METHOD, QuickCfr
from pyapp.games.postflop.strategy import Plan, Strategy
from pyapp.games.postflop.tree import Node
from pyapp.games.regret import PREDICTIVE
from pyapp.steps import Steps, within

MOST_LOSS = 0.01
"""Of the pot: what a hand may lose at a decision that counts as solved."""
MENDED_LOSS = 0.9 * MOST_LOSS
RARE = 0.01
"""Below this frequency, the hands that take an action are mostly the solver's noise."""
LEAST_FREQUENCY = 1e-6
UNCOMMON = 0.1
"""Up to this frequency, the range that takes an action may be learnt again for balance's sake."""
MOST_OPENING = 0.01
"""Of the pot: how much more a new reply may let the other player gain by the action before it."""
LEAST_ENTRY = 0.002
CLOSE = 0.03
"""Of the pot. At first, a hand that loses this much more by a rare action takes it 1/e as often."""
HEAD_START = 10
"""Counting from here, the discounting does not wipe out the play that the work starts from."""
FIRST_ENTRY_CHECK = 2
INERTIA = 4
"""In pots of regret: the weight of the range that the learning starts from."""
CHECKS = (10, 20, 32, 48, 70, 100, 150, 220, 320, 450, 650, 900)
MOST_CHECKS = {3: 6, 4: 9}
"""By the cards on the board, if more betting follows a card."""


def is_rare_action(analysis: Analysis, node: Node, rare: float = RARE) -> bool:
    """Whether the action that leads here is hardly ever taken, and by no lock."""
    if not node.index:
        return False
    parent = analysis.tree.nodes[node.parent]
    action = node.index - parent.first_child
    taken = analysis.strategy(parent)[action] * analysis.presence(parent)
    is_held = taken[analysis.locked(parent)].any()
    return bool(analysis.frequencies(parent)[action] < rare and not is_held)


def temptation(analysis: Analysis, node: Node) -> float:
    """What its player would gain by taking the action that leads here with every hand that does
    better by it, as a share of the pot. It is about 0 if the reply is balanced."""
    parent = analysis.tree.nodes[node.parent]
    action, shares = node.index - parent.first_child, analysis.strategy(parent)
    evs = np.nan_to_num(analysis.action_ev(parent))
    gains = (evs[action] - np.delete(evs, action, axis=0).max(axis=0)).clip(0) * (
        1 - shares[action]
    )
    present = analysis.presence(parent) * ~analysis.locked(parent)
    return float(np.nan_to_num(ratio(gains @ present, present.sum() * analysis.yardstick(parent))))


def solve_from(analysis: Analysis, node: Node, accuracy: float) -> Steps[Analysis]:
    """The round, with a gap of `accuracy` from this node on and no hand losing `MOST_LOSS` at it.
    The nodes before it must have been solved in this way. The limit of work, or rivers in groups,
    may leave a larger gap."""
    is_rare = is_rare_action(analysis, node)
    if not node.actions:
        if is_rare:
            entry = _Entry(analysis, node)
            part = _Part.of(entry.taken_by(entry.average), node)
            analysis = yield from part.playing(part.strategy)
        return analysis
    may_move = is_rare_action(analysis, node, UNCOMMON)
    allowed = temptation(analysis, node) + MOST_OPENING if may_move else math.inf

    def shortfall(found: Analysis) -> float:
        """At most 1 if it will do."""
        opening = temptation(found, node) / allowed if may_move else 0
        return max(found.gap_at(node) / accuracy, opening)

    if not is_rare and analysis.gap_at(node) <= accuracy:
        mended = yield from within(0, 0, _mended(analysis, node))
        if shortfall(mended) <= 1:
            return mended
    entry_to_learn = _Entry(analysis, node) if may_move else None
    return (yield from _solve_again(analysis, node, shortfall, entry_to_learn))


def _solve_again(
    analysis: Analysis, node: Node, shortfall: Callable[[Analysis], float], entry: "_Entry | None"
) -> Steps[Analysis]:
    part, done = _Part.of(analysis, node), HEAD_START
    groups = part.river_groups
    cfr = QuickCfr(part.game) if part.game.runouts.coarse else GameCfr(part.game, METHOD, groups)
    yield from within(0, 0, cfr.prepare())
    yield from within(0, 0, cfr.start_from(part.strategy))
    starts = [reach / (reach.max() or 1) for reach in part.game.reaches]

    def iterate(iteration: int) -> Steps[None]:
        for player in (0, 1):
            values = yield from cfr.update(player, starts[1 - player][None, None], iteration)
            if entry and player == entry.player:
                starts[player] = entry.learn(values[0, 0], iteration)
        yield 0.0

    if entry:
        starts[entry.player] = entry.current
    checks = CHECKS[: MOST_CHECKS[len(part.game.board)]] if part.game.tree.later else CHECKS
    best, misses = analysis, [math.inf]
    for check in checks[FIRST_ENTRY_CHECK * bool(entry) :]:
        for iteration in range(done + 1, HEAD_START + check + 1):
            fraction = 1 - 0.97 ** (iteration - HEAD_START)
            yield from within(fraction, fraction, iterate(iteration))
        done = HEAD_START + check
        strategy = yield from within(fraction, fraction, cfr.strategy(True, trace(done)))
        part = part.taken_from(entry.taken_by(entry.average)) if entry else part
        analysis = yield from within(fraction, fraction, part.playing(strategy))
        analysis = yield from within(fraction, fraction, _mended(analysis, node))
        miss = shortfall(analysis)
        best = analysis if miss <= min(misses) else best
        is_stalled = groups and len(misses) > 2 and miss > STALLED * min(misses)
        if miss <= 1 or is_stalled:
            break
        misses.append(miss)
    return best


def _mended(analysis: Analysis, node: Node) -> Steps[Analysis]:
    """Each hand that loses too much here moves to its best action, no further than it must. That
    changes none of its own EVs here."""
    lost = analysis.hand_losses(node)
    if lost.max() <= MOST_LOSS:
        return analysis
    losses, shares = analysis.losses(node), analysis.strategy(node)
    moved = shares * np.where(lost > MOST_LOSS, 1 - MENDED_LOSS / np.maximum(lost, MOST_LOSS), 0)
    shares = shares - moved
    shares[losses.argmin(axis=0), np.arange(len(lost))] += moved.sum(axis=0)
    part = _Part.of(analysis, node)
    opening = {**part.strategy.opening, part.game.tree.root: shares}
    return (yield from part.playing(replace(part.strategy, opening=opening)))


@dataclass(frozen=True)
class _Part:
    """A round from one node on, as a game of its own."""

    whole: Analysis
    game: PostflopGame
    originals: dict[Node, Node]

    @staticmethod
    def of(whole: Analysis, top: Node) -> "_Part":
        tree, nodes = whole.tree.below(top)
        copies = dict(zip(nodes, tree.nodes, strict=True))
        locks = {
            (board, copies.get(node, node)): lock
            for (board, node), lock in whole.game.locks.items()
        }
        game = replace(whole.game, tree=tree, locks=locks)
        return _Part(whole, game, dict(zip(tree.nodes, nodes, strict=True))).taken_from(whole)

    def taken_from(self, whole: Analysis) -> "_Part":
        """With the ranges that get here in this solution."""
        top = self.originals[self.game.tree.root]
        first, second = (side.reach[top.index] for side in whole.evaluation.sides)
        return replace(self, whole=whole, game=replace(self.game, reaches=(first, second)))

    @property
    def strategy(self) -> Strategy:
        whole = self.whole.evaluation.strategy
        opening = {node: whole.opening[self.originals[node]] for node in self.game.tree.decisions}
        return replace(whole, opening=opening)

    @property
    def river_groups(self) -> int:
        plans = self.strategy.later.values() if self.game.tree.later else ()
        tables = (t for plan in plans if plan.groups is not None for t in plan.shares.values())
        return next((int(table.shape[2]) for table in tables), EXACT)

    def playing(self, strategy: Strategy) -> Steps[Analysis]:
        """The whole round, with this play in the part. The values before it stay as they were."""
        found, before = (yield from best_response(self.game, strategy)), self.whole.evaluation
        rows = [node.index for node in self.originals.values()]

        def grafted(old: Floats, new: Floats) -> Floats:
            table = old.copy()
            table[rows] = new
            return table

        first, second = (
            Side(*map(grafted, vars(old).values(), vars(new).values()))
            for old, new in zip(before.sides, found.sides, strict=True)
        )
        opening = {self.originals[node]: shares for node, shares in strategy.opening.items()}
        later = dict(before.strategy.later)
        for key, plan in strategy.later.items():
            later[key] = Plan(later[key].shares | plan.shares, plan.groups)
        at_cards = before.at_cards | {
            (player, board, self.originals.get(node, node)): values
            for (player, board, node), values in found.at_cards.items()
        }
        gap = before.exploitability if rows[0] else found.exploitability
        strategy = Strategy({**before.strategy.opening, **opening}, later)
        return replace(self.whole, evaluation=Evaluation(strategy, (first, second), gap, at_cards))


class _Entry:
    """The range that takes a rare action: regret matching over its player's hands."""

    def __init__(self, analysis: Analysis, node: Node) -> None:
        self._analysis, self._node = analysis, node
        parent = self._parent = analysis.tree.nodes[node.parent]
        self.player, self._action = parent.player, node.index - parent.first_child
        side, other = (analysis.evaluation.sides[at] for at in (self.player, 1 - self.player))
        wins, _, loses = analysis.game.payoffs(node)[self.player]
        mass = side.mass[parent.index]
        worths = np.nan_to_num(ratio(side.value[parent.children], mass))
        worths = (worths - analysis.game.par[self.player]) / (wins - loses or 1)
        # A hand that gains by the action now is owed that much, and no more.
        self._otherwise = worths.max(axis=0)
        self._mass = mass / other.reach[parent.index].max()
        present = side.reach[parent.index] * (mass > 0)
        free = present * ~analysis.locked(parent)
        self._prior = free if free.any() else present
        taken = analysis.strategy(parent)[self._action]
        if is_rare_action(analysis, node):
            margins = worths[self._action] - self._otherwise
            taken = np.exp(((margins - margins[self._prior > 0].max()) / CLOSE).clip(-30, 0))
        self._regrets = INERTIA * taken / taken[self._prior > 0].max()
        self.current = self._sum = _normalised(self._prior * taken)

    @property
    def average(self) -> Floats:
        taken = np.nan_to_num(ratio(self._sum, self._prior))
        return _normalised(self._sum * (taken >= LEAST_ENTRY * taken.max()))

    def learn(self, values: Floats, iteration: int) -> Floats:
        """The next range, from what each hand has just won by the action."""
        margins = np.nan_to_num(ratio(values, self._mass)) - self._otherwise
        regrets = margins - margins @ self.current
        weights = self._prior * PREDICTIVE.update(self._regrets, regrets, iteration).clip(0)
        self.current = _normalised(weights) if weights.any() else self.current
        self._sum = self._sum + METHOD.weight(iteration) * self.current
        return self.current

    def taken_by(self, weights: Floats) -> Analysis:
        """The round with this range taking the action, about as often as it was taken. The values
        from the node on are yet to be worked out."""
        analysis, parent, action = self._analysis, self._parent, self._action
        evaluation, reach = analysis.evaluation, analysis.range(parent)
        often = max(analysis.frequencies(parent)[action], LEAST_FREQUENCY)
        taken = np.nan_to_num(ratio(weights * often * reach.sum(), reach))
        taken /= max(taken.max(), 1)
        shares = analysis.strategy(parent).copy()
        shares[action] = 0
        losses = analysis.losses(parent)
        losses[action] = np.inf
        shares[losses.argmin(axis=0), np.arange(len(reach))] += 1 - shares.sum(axis=0).clip(0, 1)
        shares *= 1 - taken
        shares[action] = taken
        shares = np.where(analysis.locked(parent), analysis.strategy(parent), shares)
        sides = [*evaluation.sides]
        reaches = sides[self.player].reach.copy()
        reaches[self._node.index] = reach * taken
        sides[self.player] = replace(sides[self.player], reach=reaches)
        opening = {**evaluation.strategy.opening, parent: shares}
        strategy = replace(evaluation.strategy, opening=opening)
        changed = replace(evaluation, strategy=strategy, sides=(sides[0], sides[1]))
        return replace(analysis, evaluation=changed)


def _normalised(weights: Floats) -> Floats:
    return ratio(weights, weights.sum())
