"""What each card that can come does to both players' equity, EV and betting."""

from dataclasses import dataclass

import numpy as np

from pyapp.arrays import Floats
from pyapp.games.postflop.analysis import Analysis, equities_against, ratio
from pyapp.games.postflop.best_response import mass_against, values_by_card
from pyapp.games.postflop.tree import Node
from pyapp.steps import Steps


@dataclass(frozen=True)
class NextCards:
    """Tables are `[player, card]`, with NaN for a card that cannot come."""

    path: str
    chances: Floats
    """Of each card, given the hands that get here."""
    equities: Floats
    evs: Floats
    """Over giving up the pot once the card has come."""
    bets: Floats
    """How often OOP bets first, and how often IP bets after a check."""

    def mean(self, table: Floats) -> Floats:
        weights = np.where(np.isnan(table), 0, self.chances)
        return ratio(np.vecdot(np.nan_to_num(table), weights), weights.sum(axis=-1))


def study_next_cards(analysis: Analysis, node: Node) -> Steps[NextCards]:
    assert node.after_card
    game, evaluation, tree = analysis.game, analysis.evaluation, node.after_card
    runouts, plans = game.runouts.following[0], evaluation.strategy.plans(game.runouts.following[0])
    reaches = [
        side.reach[node.index] * runouts.live[at] for at, side in enumerate(evaluation.sides)
    ]
    chances, (equities, evs, bets) = np.zeros(52), np.full((3, 2, 52), np.nan)
    openers = tree.root, tree.children(tree.root)[0]
    checks = [plans[at].by_hand([opener])[opener][0] for at, opener in enumerate(openers)]
    for player, own in enumerate(reaches):
        shares, mass = yield from equities_against(runouts, player, reaches[1 - player])
        deals = np.vecdot(own, mass)
        chances[runouts.cards] = deals
        equities[player, runouts.cards] = ratio(np.vecdot(own * mass, np.nan_to_num(shares)), deals)
        values = yield from values_by_card(game, evaluation, node, player)
        worths = ratio(np.vecdot(own, values), deals) + game.par[player]
        evs[player, runouts.cards] = game.stakes.ev(player, worths, game.payoffs(node)[player, 2])
        if player:
            mass = (yield from mass_against(runouts, 1, (reaches[0] * checks[0])[None]))[0]
        betting = np.vecdot(own * mass, 1.0 - checks[player])
        bets[player, runouts.cards] = ratio(betting, np.vecdot(own, mass)).clip(0, 1)
    chances = np.nan_to_num(ratio(chances, chances.sum()))
    return NextCards(analysis.path_to(node), chances, equities, evs, bets)
