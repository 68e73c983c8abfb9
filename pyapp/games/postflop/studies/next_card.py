"""What each card that can come does to both players' equity, EV and betting."""

from dataclasses import dataclass

import numpy as np

from pyapp.arrays import Floats
from pyapp.cards.deck import cards_left
from pyapp.games.postflop.analysis import Analysis, equities_against, ratio
from pyapp.games.postflop.best_response import coarse_gains, mass_against, values_by_card
from pyapp.games.postflop.quick.flop import QuickFlop
from pyapp.games.postflop.showdown.runouts import Runouts
from pyapp.games.postflop.tree import Node
from pyapp.steps import Steps, within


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
    if isinstance(analysis.game.runouts, QuickFlop):
        return (yield from _study_quickly(analysis, node, analysis.game.runouts))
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


def _study_quickly(analysis: Analysis, node: Node, flop: QuickFlop) -> Steps[NextCards]:
    """Equities are the card's own. What betting adds, and the bets, are those of its kind."""
    game, evaluation, tree, turn = analysis.game, analysis.evaluation, node.after_card, flop.coarse
    assert tree
    assert turn
    before, cards = [side.reach[node.index] for side in evaluation.sides], cards_left(game.board)
    results = yield from within(0, 0.9, _results_by_turn(flop, before, not game.stakes.is_linear))
    boards = np.column_stack([np.tile(game.board, (len(cards), 1)), cards])
    lives = Runouts(game.matchup, boards, flop.removals).live
    reaches = [reach * live for reach, live in zip(before, lives, strict=True)]
    groups = [turn.gathered(at, before[at][None, None]) for at in (0, 1)]
    kinds = flop.turn_slots[0][:, 0] // flop.resolution.groups
    chances, (equities, evs, bets) = np.zeros(52), np.full((3, 2, 52), np.nan)
    for player, opener in enumerate((tree.root, tree.children(tree.root)[0])):
        own = results[::-1] if player else results
        equities[player, cards] = own[0] + own[1] / 2
        gains = yield from within(0.9, 0.9, coarse_gains(game, evaluation, node, player))
        met = yield from turn.showdown(player).mass(groups[1 - player])
        gain = ratio(np.vecdot(groups[player][0], gains), np.vecdot(groups[player], met)[0])
        payoffs = game.payoffs(node)[player]
        evs[player, cards] = game.stakes.ev(player, payoffs @ own + gain[kinds], payoffs[2])
        plan = evaluation.strategy.later[game.board, player]
        checks = plan.shares[opener][0].ravel()[flop.turn_slots[player]]
        mass = (yield from flop.removals[player].mass(reaches[1 - player][None]))[0].clip(0)
        deals = reaches[player] * mass
        bets[player, cards] = ratio(np.vecdot(deals, 1.0 - checks), deals.sum(axis=1)).clip(0, 1)
        if not player:
            chances[cards] = np.nan_to_num(ratio(deals.sum(axis=1), deals.sum()))
            reaches[0] = reaches[0] * checks
    return NextCards(analysis.path_to(node), chances, equities, evs, bets)


def _results_by_turn(flop: QuickFlop, reaches: list[Floats], with_ties: bool) -> Steps[Floats]:
    """`[result, turn]`: how often player 0 ends ahead, level and behind. Without `with_ties`, a
    tie counts as half of each of the others."""
    if flop.matchup.is_omaha:
        from pyapp.games.postflop.omaha import results_by_turn

        return (yield from results_by_turn(flop.matchup, reaches))
    board = flop.matchup.board
    cards = cards_left(board)
    pairs = np.column_stack(np.triu_indices(len(cards), 1))
    sums = np.zeros((3, len(cards)))
    for start in range(0, len(pairs), len(cards)):
        part = pairs[start : start + len(cards)]
        boards = np.column_stack([np.tile(board, (len(part), 1)), cards[part]])
        rivers = Runouts(flop.matchup, boards, flop.removals)
        own, other = (reach * live for reach, live in zip(reaches, rivers.live, strict=True))
        showdown = rivers.showdown(0)
        yield start / len(pairs)
        for row, sum_of in enumerate(
            (showdown.mass, showdown.lead, showdown.ties)[: 2 + with_ties]
        ):
            totals = np.vecdot(own, (yield from sum_of(other[None]))[0])
            sums[row] += np.bincount(part.ravel(), totals.repeat(2), len(cards))
    mass, lead, ties = sums
    return ratio(np.array([(mass - ties + lead) / 2, ties, (mass - ties - lead) / 2]), mass).clip(0)
