"""The textbook arithmetic of one bet or raise, beside what the solution does there.

The thresholds are in worth, so for chips they are the familiar ones. With a bet `b` into a pot `P`:

    pot odds = (fold - lose) / (win - lose) for the caller = b / (P + 2b)
    a bluff must work (give up - lose) / (steal - lose) of the time = b / (P + b)

A bluff-catcher is indifferent when the share of bluffs in the bet equals the pot odds. Before the
river, these are the figures for a hand that is checked down after the call.
"""

from dataclasses import dataclass

import numpy as np

from pyapp.arrays import Floats
from pyapp.games.postflop.analysis import Analysis, ratio
from pyapp.games.postflop.tree import Node

BLUFF_EQUITY = 0.25
"""A bet is a bluff if the hand has less equity than this against the hands that go on."""
MIXED = 0.02
"""An action rarer than this is not counted as part of a mix."""


@dataclass(frozen=True)
class BetStudy:
    pot_odds: float
    must_work: float
    bluff_share: float
    folds: float
    marginal_equity: float
    """Of the hands that mix calling and folding, or failing those, the weakest that calls."""
    torn_callers: Floats
    """The weight of each hand that freely mixes calling and folding."""
    torn_bluffers: Floats
    """The same for hands that mix this bluff and giving up."""


def study_bet(analysis: Analysis, faced: Node) -> BetStudy:
    """`faced` is the decision that follows the bet."""
    game, bettor = analysis.game, analysis.tree.nodes[faced.parent]
    fold, call = map(game.payoffs, analysis.tree.children(faced)[:2])
    caller_wins, _, caller_loses = call[faced.player]
    steal, caught = fold[bettor.player, 2], call[bettor.player, 2]
    action = faced.index - bettor.first_child
    goes_on = analysis.range(faced) * analysis.strategy(faced)[1:].sum(axis=0)
    called = analysis.hand_equity(bettor, goes_on)
    is_bluff = np.where(np.isnan(called), analysis.hand_equity(bettor), called) < BLUFF_EQUITY
    bets = analysis.presence(bettor) * analysis.strategy(bettor)[action]
    torn_callers = _torn(analysis, faced, 1)
    return BetStudy(
        pot_odds=float(ratio(game.folding_worth(faced) - caller_loses, caller_wins - caller_loses)),
        must_work=float(ratio(game.folding_worth(bettor) - caught, steal - caught)),
        bluff_share=float(ratio(bets @ is_bluff, bets.sum())),
        folds=float(analysis.frequencies(faced)[0]),
        marginal_equity=_marginal_equity(analysis, faced, torn_callers),
        torn_callers=torn_callers,
        torn_bluffers=_torn(analysis, bettor, action) * is_bluff,
    )


def _torn(analysis: Analysis, node: Node, action: int) -> Floats:
    mixes = analysis.strategy(node)[[0, action]].min(axis=0) >= MIXED
    torn: Floats = analysis.presence(node) * (mixes & ~analysis.locked(node))
    return torn


def _marginal_equity(analysis: Analysis, faced: Node, torn: Floats) -> float:
    equities = analysis.hand_equity(faced)
    if torn.any():
        return float(torn[torn > 0] @ equities[torn > 0] / torn.sum())
    calls = equities[(analysis.presence(faced) > 0) & (analysis.strategy(faced)[1] >= MIXED)]
    return float(calls.min()) if len(calls) else np.nan
