"""How much an action after the flop may lose before it is a mistake.

The margin allows for the errors of the solver, of the quick game and of an Omaha sample, and for
an opponent's range that is only a guess.
"""

import numpy as np

from pyapp.arrays import Floats
from pyapp.games.postflop.analysis import Analysis, ratio
from pyapp.games.postflop.subgame import MOST_LOSS
from pyapp.games.postflop.tree import Node

QUICK_ERROR = 0.03
"""Of the pot: in a hand's EV on the flop of the quick game."""


def margins(analysis: Analysis, node: Node, range_error: float = 0.0) -> Floats:
    """`[action, hand]`, in the stakes' unit. An action loses more than its margin just when some
    other action beats it by more than the errors of those two.

    `range_error` is in equity against the opponent's range, and is 0 for a range that was given.
    """
    state, evs = node.state, np.nan_to_num(analysis.action_ev(node))
    error = max(2 * analysis.gap_at(node), MOST_LOSS)
    error += QUICK_ERROR if analysis.game.runouts.coarse else 0
    range_error += _sampling_error(analysis, node)
    # The pot that an action plays for. An overbet is seldom called, so it counts as the pot.
    called = state.pot + state.call().total - state.bets[node.player]
    raised = [min(it.total - state.price, called) * it.is_aggressive for it in node.actions]
    pots = called + 2 * np.array(raised)
    pairs = error * state.pot + range_error * np.maximum.outer(pots, pots)
    pairs *= chip_worth(analysis, node.player)
    least: Floats = (pairs[:, :, None] + evs.max(axis=0) - evs).min(axis=1)
    return least + _unlearnt(analysis, node)


def chip_worth(analysis: Analysis, player: int) -> float:
    """What a chip of the pot is worth to the player, in the stakes' unit."""
    root = analysis.tree.root
    wins, _, loses = analysis.game.payoffs(root)[player].tolist()
    return float(analysis.stakes.ev(player, wins, loses)) / root.pot


def _sampling_error(analysis: Analysis, node: Node) -> float:
    """The most that the standard error of an equity can be, against as many sampled hands as the
    opponent brings here."""
    opponent = 1 - node.player
    reach = analysis.evaluation.sides[opponent].reach[node.index].astype(np.float64)
    if not (analysis.game.matchup.hands[opponent].is_sample and reach.any()):
        return 0.0
    return float(0.5 * np.linalg.norm(reach) / reach.sum())


def _unlearnt(analysis: Analysis, node: Node) -> Floats:
    """What better play later on would add. A hand that never takes an action has not been taught
    what to do after it."""
    side, base = analysis.evaluation.sides[node.player], analysis.game.folding_worth(node)
    best, now = (
        ratio(it[node.children], side.mass[node.children]) for it in (side.best, side.value)
    )
    gains = analysis.stakes.ev(node.player, best, base) - analysis.stakes.ev(node.player, now, base)
    return np.nan_to_num(gains).clip(0)
