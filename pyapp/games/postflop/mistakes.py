"""What playing differently does: one frequency changed, or a strategy made for other stakes."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from pyapp.arrays import Floats
from pyapp.games.postflop.best_response import best_response, judge
from pyapp.games.postflop.game import Strategy
from pyapp.games.postflop.play import Play, Spot, ratio
from pyapp.games.postflop.tree import Node
from pyapp.steps import Steps, finish

LEAST_DIFFERENCE = 0.015


@dataclass(frozen=True)
class Difference:
    node: Node
    action: int
    now: float
    before: float


def largest_difference(now: Play, before: Play, player: int) -> Difference | None:
    """The player's frequency that differs most, weighed by how often its decision comes up."""
    nodes = [node for node in now.game.tree.nodes[1:] if node.player != player]
    children, parents = [node.index for node in nodes], [node.parent for node in nodes]
    new, old = (ratio(play.chances[children], play.chances[parents]) for play in (now, before))
    change = np.abs(new - old)
    weight = np.where(change >= LEAST_DIFFERENCE, change, 0.0)
    weight *= now.chances[parents] + before.chances[parents]
    # Fewer folds is told as more calls, and fewer checks as more bets.
    weight *= [0.4 if node.line[-1] in ("check", "fold") else 1 for node in nodes]
    if not weight.any():
        return None
    row = int(weight.argmax())
    node = now.game.tree.nodes[parents[row]]
    return Difference(node, children[row] - node.first_child, float(new[row]), float(old[row]))


def borrowed_evs(play: Play, borrowed: Strategy, player: int) -> Steps[tuple[float, float]]:
    """The player's EV with the borrowed strategy: if the other plays on as before, and if the
    other makes the best response to it."""
    game = play.game
    theirs = {node.index for node in game.tree.decisions if node.player == player}
    mixed = {**play.verdict.strategy, **{index: borrowed[index] for index in theirs}}
    unanswered = yield from judge(game, mixed)
    answered = yield from judge(game, best_response(game, unanswered, 1 - player))
    return Play(game, unanswered).evs[player], Play(game, answered).evs[player]


def with_share(shares: Floats, action: int, share: float) -> Floats:
    """One hand's mix with one action's share changed, and the others kept in proportion."""
    others = np.arange(len(shares)) != action
    rest = shares * others if (shares * others).any() else 1.0 * others
    return np.where(others, rest * (1 - share) / rest.sum(), share)


def other_evs(spot: Spot, hand: int, action: int, shares: Sequence[float]) -> Floats:
    """`[2, share]`: the other player's EV as one hand takes one action more often, first if they
    play on as before, then with their best response."""
    game = spot.game
    other, worths = 1 - spot.node.player, []
    for share in shares:
        changed = spot.shares.copy()
        changed[:, hand] = with_share(changed[:, hand], action, share)
        side = finish(judge(game, {**spot.verdict.strategy, spot.node.index: changed})).sides[other]
        worths.append([side.mean(side.value), side.mean(side.best)])
    return game.stakes.ev(other, np.array(worths).T)


def with_frequency(spot: Spot, usual: Spot, action: int, frequency: float) -> Floats:
    """The whole range's mixes if it takes one action this often. The hands that like the action
    best take it, at most one of them mixing, and the others take their favourite of the rest.

    EVs and weights come from `usual`, so they hold still while the solution adapts to the lock.
    """
    evs = np.nan_to_num(usual.action_evs)
    others = (np.arange(len(evs)) != action)[:, None]
    lead = evs[action] - np.where(others, evs, -np.inf).max(axis=0)
    # Hands come strongest first, which settles ties, unless the action is a fold or a check.
    places = np.arange(len(lead)) * (1 if action else -1)
    order = np.lexsort([places, -lead, -spot.shares[action].round(1)])
    weights = standing(usual)[order]
    spare = frequency * weights.sum() - (weights.cumsum() - weights)
    taken = np.empty(len(order))
    taken[order] = np.where(weights > 0, ratio(spare, weights), spare > 0).clip(0, 1)
    if frequency in (0, 1):
        taken[:] = frequency
    favourite = np.where(others, spot.shares + 1e-9 * _ranks(evs), -1).argmax(axis=0)
    mixes: Floats = (np.arange(len(evs))[:, None] == favourite) * (1 - taken)
    mixes[action] = taken
    return mixes


def standing(spot: Spot) -> Floats:
    """The hands' weights at a decision, even at one that is never reached."""
    options = (spot.presence, spot.reach, spot.side.reach[0])
    return next(weights for weights in options if weights.any())


def _ranks(evs: Floats) -> Floats:
    return evs.argsort(axis=0).argsort(axis=0).astype(np.float64)
