"""The judge of a strategy: what it earns, and what a best response would earn instead.

It shares no code with the solver, and simply walks the tree node by node. For a player's hand `h`
and a node `n`, summing over the other's hands `g` that can be dealt with `h`:

    mass[n, h]   = Σ reach[n, g]
    value[n, h]  = Σ reach[n, g] · (the mean worth to `h` from `n` on, against `g`)

`best` is `value` with the player's best action taken at each of their unlocked decisions. The gap
is the mean over both players of `best` less `value` at the root, as a share of the pot's worth.
"""

from dataclasses import dataclass

import numpy as np

from pyapp.arrays import Floats
from pyapp.games.postflop.game import Game, Strategy
from pyapp.games.postflop.hands import Matchup
from pyapp.steps import Steps

NODES_BETWEEN_PAUSES = 200
ENDINGS_BETWEEN_PAUSES = 16
NOISE = 1e-13
"""What subtracting the blocked hands can leave of a range that is all blocked."""


@dataclass(frozen=True)
class Side:
    """One player's arrays, each `[node, hand]`."""

    reach: Floats
    """The hand's weight, times the chance that its own actions lead to the node."""
    mass: Floats
    value: Floats
    best: Floats

    def mean(self, values: Floats) -> float:
        """The mean over all deals of `value` or `best`."""
        return float(self.reach[0] @ values[0] / (self.reach[0] @ self.mass[0]))


@dataclass(frozen=True)
class Verdict:
    strategy: Strategy
    sides: tuple[Side, Side]
    gap: float


def judge(game: Game, strategy: Strategy) -> Steps[Verdict]:
    reaches, sides = [], []
    for player in (0, 1):
        reaches.append((yield from _reach(game, strategy, player)))
    for player in (0, 1):
        sides.append((yield from _side(game, strategy, player, reaches)))
    gains = [max(side.mean(side.best) - side.mean(side.value), 0.0) for side in sides]
    return Verdict(strategy, (sides[0], sides[1]), game.worths.gap(np.array(gains)))


def best_response(game: Game, verdict: Verdict, player: int) -> Strategy:
    """The judged strategy, with the player's part replaced by their best response."""
    strategy, best = dict(verdict.strategy), verdict.sides[player].best
    for node in game.tree.decisions:
        if node.player == player:
            choices = np.arange(len(node.actions))[:, None] == best[node.children].argmax(axis=0)
            held = game.locks[node.index].held if node.index in game.locks else False
            strategy[node.index] = np.where(held, strategy[node.index], choices)
    return strategy


def results_against(matchup: Matchup, player: int, reach: Floats) -> Floats:
    """`[result, row, hand]`: how much of each row of `reach` a hand beats, ties and loses to."""
    if not matchup.is_small:
        return _results_by_counting(matchup, player, reach)
    own, other = matchup.hands[player], matchup.hands[1 - player]
    ours, theirs = own.strengths, other.strengths[:, None]
    meetings = matchup.meetings if player else matchup.meetings.T
    results: Floats = reach @ (np.array([ours > theirs, ours == theirs, ours < theirs]) * meetings)
    return results


def _results_by_counting(matchup: Matchup, player: int, reach: Floats) -> Floats:
    """Tally the reach by strength, and by card and strength, and take out what a hand blocks."""
    own, other = matchup.hands[player], matchup.hands[1 - player]
    levels = np.array(sorted({*own.strengths.tolist(), *other.strengths.tolist()}))
    ours, theirs = levels.searchsorted(own.strengths), levels.searchsorted(other.strengths)
    width, everyone, rows = len(levels) + 1, 52, len(reach)
    # Only the strengths that occur with a card get a cell.
    places = np.concatenate([*other.cards.T, np.full(len(other), everyone)]) * width
    places += np.tile(theirs + 1, 3)
    is_used = np.zeros(53 * width, dtype=bool)
    is_used[places] = is_used[0] = True
    cell_of = is_used.cumsum() - 1
    cells = cell_of[places] * rows + np.arange(rows)[:, None]
    below = np.bincount(cells.ravel(), np.tile(reach, 3).ravel()).reshape(-1, rows).cumsum(axis=0)
    cuts = np.array([0 * ours, ours, ours + 1, np.full(len(own), width - 1)])
    left = below.take(cell_of[everyone * width + cuts], axis=0)
    for cards in own.cards.T:
        left -= below.take(cell_of[cards * width + cuts], axis=0)
    results: Floats = np.diff(left, axis=0)
    by_key = np.zeros((1326, rows))
    by_key[other.keys] = reach.T
    results[1] += by_key.take(own.keys, axis=0)  # the same hand was taken out for both its cards
    results[results < NOISE * reach.sum(axis=1)] = 0
    return results.swapaxes(1, 2)


def _reach(game: Game, strategy: Strategy, player: int) -> Steps[Floats]:
    weights = game.matchup.hands[player].weights
    reach = np.empty((len(game.tree.nodes), len(weights)))
    reach[0] = weights
    for count, node in enumerate(game.tree.decisions, 1):
        here = reach[node.index]
        reach[node.children] = here * strategy[node.index] if node.player == player else here
        if count % NODES_BETWEEN_PAUSES == 0:
            yield 0.0
    return reach


def _side(game: Game, strategy: Strategy, player: int, reaches: list[Floats]) -> Steps[Side]:
    table = np.empty((3, *reaches[player].shape))
    mass, value, best = table
    endings = [node.index for node in game.tree.endings]
    for start in range(0, len(endings), ENDINGS_BETWEEN_PAUSES):
        batch = endings[start : start + ENDINGS_BETWEEN_PAUSES]
        results = results_against(game.matchup, player, reaches[1 - player][batch])
        mass[batch] = results.sum(axis=0)
        value[batch] = best[batch] = (results * game.payoffs[player, batch].T[..., None]).sum(
            axis=0
        )
        yield 0.0
    for count, node in enumerate(reversed(game.tree.decisions), 1):
        after = table[:, node.children]
        if node.player != player:
            table[:, node.index] = after.sum(axis=1)
        else:
            table[:, node.index] = (after * strategy[node.index]).sum(axis=1)
            free = ~game.locks[node.index].held if node.index in game.locks else True
            np.copyto(best[node.index], best[node.children].max(axis=0), where=free)
        if count % NODES_BETWEEN_PAUSES == 0:
            yield 0.0
    return Side(reaches[player], mass, value, best)
