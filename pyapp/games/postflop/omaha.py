"""Omaha hands for the solver, and what is worked out differently for them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from pyapp.arrays import Floats, Indexes
from pyapp.cards.deck import Cards, cards_left, names_of
from pyapp.cards.omaha.sample import some_pairs, stratified, variance_of_mean
from pyapp.cards.omaha.strength import strengths_on
from pyapp.cards.strength import Masks, cards_in, mask_of
from pyapp.games.postflop.analysis import Analysis, ratio
from pyapp.games.postflop.hands import Hands, Matchup
from pyapp.games.stakes import shares_of
from pyapp.steps import Steps

TRACE = 1e-6
"""The weight of a hand that is in no range, and is there only to be given a verdict."""
PAIRS_FOR_TURNS = 30_000
BOARDS_AT_ONCE = 49


@dataclass(frozen=True)
class OmahaHands(Hands):
    """`keys` is each hand's place in the order drawn. The user's own hands come after those."""

    drawn: int
    total: int
    """How many hands the drawn ones stand for."""

    @property
    def is_sample(self) -> bool:
        return self.drawn < self.total


def omaha_hands(
    hands: Masks,
    size: int,
    board: Cards,
    samples: int,
    seed: int = 0,
    own: Sequence[int] = (),
    traces: Sequence[int] = (),
) -> Steps[OmahaHands]:
    """`own` are masks among `hands` that must be there, and `traces` are others to add."""
    drawn = hands
    if len(hands) > samples:
        drawn = yield from stratified(hands, size, board, samples, seed)
    weights = dict.fromkeys(drawn.tolist(), 1.0)
    for masks, weight in ((own, len(drawn) / len(hands)), (traces, TRACE)):
        weights |= {mask: weight for mask in masks if mask not in weights}
    cards = -np.sort(-cards_in(np.array([*weights], dtype=np.uint64), size).T)
    keys = np.lexsort([*cards.T[::-1], strengths_on(np.array([board]), cards)[0]])[::-1]
    names = [*map(names_of, cards[keys].tolist())]
    return OmahaHands(
        keys, names, np.array([*weights.values()])[keys], cards[keys], len(drawn), len(hands)
    )


def ev_error(analysis: Analysis) -> float:
    """The standard error that sampling adds to an EV, in the stakes' unit.

    At an equilibrium, a small change of a range moves the value only by what its hands earn as the
    play stands. So the value varies as the sample's mean of those earnings does."""
    game, variance = analysis.game, 0.0
    for hands, side, pot in zip(
        game.matchup.hands, analysis.evaluation.sides, game.pot_worths, strict=True
    ):
        if isinstance(hands, OmahaHands) and hands.is_sample:
            value, mass = side.value[0], side.mass[0]
            moves = (value - side.mean(side.value) * mass) / np.average(mass, weights=hands.weights)
            in_order = shares_of(moves, pot)[hands.keys.argsort()[: hands.drawn]]
            variance += variance_of_mean(in_order, hands.total)
    losses = game.payoffs(game.tree.root)[:, 2].tolist()
    return max(
        float(game.stakes.ev(player, base + game.pot_worths[player] * variance**0.5, base))
        for player, base in enumerate(losses)
    )


def results_by_turn(matchup: Matchup, reaches: list[Floats]) -> Steps[Floats]:
    """`[result, turn]`: how often player 0 ends ahead, level and behind. Sorting 1,176 boards
    would take many seconds, so wide ranges are stood in for by some of their pairs."""
    masks = [mask_of(hands.cards) for hands in matchup.hands]
    pairs = some_pairs((masks[0], masks[1]), (reaches[0], reaches[1]), PAIRS_FOR_TURNS)
    cards, weights = cards_left(matchup.board), pairs.weights / (pairs.weights.sum() or 1)
    later: Indexes = np.column_stack(np.triu_indices(len(cards), 1))
    sums = np.zeros((3, len(cards)))
    for start in range(0, len(later), BOARDS_AT_ONCE):
        part = later[start : start + BOARDS_AT_ONCE]
        boards = np.column_stack([np.tile(matchup.board, (len(part), 1)), cards[part]])
        ours, theirs = (
            (strengths_on(boards, hands.cards).T * (own[:, None] & mask_of(boards) == 0))[rows]
            for hands, own, rows in zip(matchup.hands, masks, pairs[:2], strict=True)
        )
        is_live = (ours > 0) & (theirs > 0)
        for row, result in zip(sums, (ours > theirs, ours == theirs, ours < theirs), strict=True):
            totals = np.einsum("p,pb->b", weights, result & is_live)
            row += np.bincount(part.ravel(), totals.repeat(2), len(cards))
            yield start / len(later)
    return ratio(sums, sums.sum(axis=0))
