"""What playing differently does: one frequency changed, or a strategy made for other stakes."""

import math
from dataclasses import dataclass, replace

import numpy as np

from pyapp.arrays import Flags, Floats
from pyapp.games.postflop.analysis import Analysis, ratio
from pyapp.games.postflop.best_response import best_response, with_best_response
from pyapp.games.postflop.strategy import Strategy
from pyapp.games.postflop.tree import Node
from pyapp.steps import Steps

LEAST_DIFFERENCE = 0.015


@dataclass(frozen=True)
class Difference:
    node: Node
    action: int
    now: float
    before: float


def largest_difference(now: Analysis, before: Analysis, player: int) -> Difference | None:
    """The player's frequency that differs most, weighed by how often its decision comes up."""
    tree = now.tree
    nodes = [node for node in tree.nodes[1:] if tree.nodes[node.parent].player == player]
    children, parents = [node.index for node in nodes], [node.parent for node in nodes]
    new, old = (ratio(one.chances[children], one.chances[parents]) for one in (now, before))
    change = np.abs(new - old)
    weight = np.where(change >= LEAST_DIFFERENCE, change, 0.0)
    weight *= now.chances[parents] + before.chances[parents]
    # Fewer folds is told as more calls, and fewer checks as more bets.
    weight *= [1 if node.index > tree.nodes[node.parent].first_child else 0.4 for node in nodes]
    if not weight.any():
        return None
    row = int(weight.argmax())
    node = tree.nodes[parents[row]]
    return Difference(node, children[row] - node.first_child, float(new[row]), float(old[row]))


def best_adjustment(
    now: Analysis, before: Analysis, player: int, kinds: Flags
) -> tuple[Difference, int] | None:
    """The change of play that gains the most, and the kind of hand that makes it.

    `kinds` is `[kind, hand]`. A range's frequencies can hide this: if the queen bluffs more and the
    ace, to which it no longer matters, bets less, they stay as they were.
    """
    found, most = None, 0.0
    for node in now.tree.decisions:
        if node.player != player or len(node.actions) < 2:
            continue
        shares, earlier = now.strategy(node), before.strategy(node)
        gains = ((shares - earlier) * np.nan_to_num(now.action_ev(node))).sum(axis=0)
        weights = kinds * now.presence(node)
        kind = int((weights @ gains).argmax())
        new, old = (ratio(mix @ weights[kind], weights[kind].sum()) for mix in (shares, earlier))
        action = 1 + int(np.abs(new - old)[1:].argmax())
        if weights[kind] @ gains > most and abs(new[action] - old[action]) >= LEAST_DIFFERENCE:
            most = weights[kind] @ gains
            found = Difference(node, action, float(new[action]), float(old[action])), kind
    return found


def borrowed_evs(analysis: Analysis, borrowed: Strategy, player: int) -> Steps[tuple[float, float]]:
    """The player's EV with the borrowed strategy: if the other plays on as before, and if the
    other makes the best response to it. With cards to come, that is too large to keep, and NaN."""
    game = analysis.game
    unanswered = yield from best_response(
        game, analysis.evaluation.strategy.with_player(player, borrowed)
    )
    if game.tree.later:
        return Analysis(game, unanswered).evs[player], math.nan
    answered = yield from best_response(game, with_best_response(game, unanswered, 1 - player))
    return Analysis(game, unanswered).evs[player], Analysis(game, answered).evs[player]


def with_share(shares: Floats, action: int, share: float) -> Floats:
    """One hand's mix with one action's share changed, and the others kept in proportion."""
    others = np.arange(len(shares)) != action
    rest = shares * others if (shares * others).any() else 1.0 * others
    return np.where(others, rest * (1 - share) / rest.sum(), share)


def unnoticed_ev(analysis: Analysis, node: Node, hand: int, mix: Floats) -> Steps[float]:
    """The other player's EV if one hand plays this mix, and nothing else changes."""
    strategy, changed = analysis.evaluation.strategy, analysis.strategy(node).copy()
    changed[:, hand] = mix
    strategy = replace(strategy, opening={**strategy.opening, node: changed})
    evaluation = yield from best_response(analysis.game, strategy)
    return Analysis(analysis.game, evaluation).evs[1 - node.player]


def with_frequency(
    shares: Floats, usual: Analysis, node: Node, action: int, frequency: float
) -> Floats:
    """The whole range's mixes if it takes one action this often. The hands that like the action
    best take it, at most one of them mixing, and the others take their favourite of the rest.

    EVs and weights come from `usual`, so they hold still while the solution adapts to the lock.
    """
    evs = np.nan_to_num(usual.action_ev(node))
    others = (np.arange(len(evs)) != action)[:, None]
    lead = evs[action] - np.where(others, evs, -np.inf).max(axis=0)
    # The stronger hand settles a tie, unless the action is a fold or a check.
    places = usual.game.runouts.levels[node.player][0] * (-1 if action else 1)
    order = np.lexsort([places, -lead, -shares[action].round(1)])
    weights = usual.standing(node)[order]
    spare = frequency * weights.sum() - (weights.cumsum() - weights)
    taken = np.empty(len(order))
    taken[order] = np.where(weights > 0, ratio(spare, weights), spare > 0).clip(0, 1)
    if frequency in (0, 1):
        taken[:] = frequency
    ranks = evs.argsort(axis=0).argsort(axis=0)
    favourite = np.where(others, shares + 1e-9 * ranks, -1).argmax(axis=0)
    mixes: Floats = (np.arange(len(evs))[:, None] == favourite) * (1 - taken)
    mixes[action] = taken
    return mixes
