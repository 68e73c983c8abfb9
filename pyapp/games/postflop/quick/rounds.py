"""The quick game's turn and river: how reach gets to their groups, and the showdowns between those.

A showdown is a small matrix of means over the pairs of hands in two groups, with their cards
removed, and weighed by the ranges that saw the flop. It holds the chance of its cards too.
"""

import numpy as np

from pyapp.arrays import Floats, Indexes
from pyapp.cards.strength import mask_of
from pyapp.games.postflop.hands import Matchup
from pyapp.games.postflop.quick.grouping import (
    BOARDS_AT_ONCE,
    Grouping,
    by_hand,
    weights_by_level,
)
from pyapp.games.postflop.quick.rivers import TURNS, Rivers
from pyapp.games.postflop.showdown.coarse import CoarseRound, Matrices
from pyapp.games.regret import Reals
from pyapp.steps import Steps


def coarse_rounds(rivers: Rivers, grouping: Grouping) -> Steps[CoarseRound]:
    """The turn, which leads to the river."""
    matchup, (kinds, groups, river_kinds, bands) = rivers.matchup, grouping.resolution
    weights = [hands.weights / hands.weights.sum() for hands in matchup.hands]
    unseen, removal = TURNS - 2 * matchup.hand_size, _Removal(matchup, weights)
    on_boards = np.zeros((3, len(grouping.bands), bands, bands), np.float32)
    for start in range(0, len(grouping.bands), BOARDS_AT_ONCE):
        part = slice(start, start + BOARDS_AT_ONCE)
        on_boards[:, part] = _on_boards(rivers, grouping, removal, part)
        yield 0.3 * start / len(grouping.bands)
    tied = _over(on_boards[2], on_boards[1]).diagonal(axis1=1, axis2=2)
    lives = rivers.live_on_turn
    meetings = removal.pairs(grouping.groups, lives, groups) / unseen
    turn, river = np.zeros((3, kinds, groups, groups)), np.zeros((3, kinds, river_kinds, bands**2))
    ends = np.zeros((2, kinds, groups, river_kinds * bands))
    signs = np.sign(np.arange(bands)[:, None] - np.arange(bands)).astype(np.float32)
    for card, (kind, boards) in enumerate(zip(grouping.turn_kinds, rivers.after_turn, strict=True)):
        members = (grouping.river_kinds[card] == np.arange(river_kinds)[:, None]).astype(np.float32)
        first, second = (
            _ends(rivers, grouping, player, weights[player], card) for player in (0, 1)
        )
        ends[:, kind] += [(members @ table).reshape(groups, -1) for table in (first, second)]
        river[:, kind] += members @ on_boards[:, boards].reshape(3, len(boards), -1)
        lead, ties = (
            table.reshape(groups, -1) @ second.reshape(groups, -1).T
            for table in (first @ signs, first * tied[boards])
        )
        pairs = first.sum(axis=2) @ second.sum(axis=2).T
        turn[:, kind] += _over(np.array([lead, pairs, ties]), pairs) * meetings[card]
        yield 0.3 + 0.7 * card / TURNS
    river = river.reshape(3, -1, bands, bands) / (unseen * (unseen - 1))
    to_turn, to_river = [], []
    in_groups = ends.sum(axis=3) / (unseen + matchup.hand_size - 1)
    in_bands = ends.sum(axis=2).reshape(2, -1, bands)
    for player in (0, 1):
        # A hand that meets less of the other range than its group does counts for that much less.
        meets = matchup.meetings.T if player else matchup.meetings
        met = (lives[1 - player] * weights[1 - player]) @ meets.T * lives[player] / unseen
        yield 1.0
        slots = grouping.turn_kinds[:, None] * groups + grouping.groups[player]
        keys = slots + np.arange(met.shape[1]) * (kinds * groups)
        moves = np.bincount(keys.ravel(), met.ravel(), met.shape[1] * kinds * groups)
        group_meets = _over(turn[1].sum(axis=2 - player), in_groups[player])
        to_turn.append(_over(moves.reshape(1, met.shape[1], -1), group_meets.ravel()))
        band_meets = _over(river[1].sum(axis=2 - player), in_bands[player]).reshape(kinds, -1, 1)
        to_river.append(ends[player] * _over(group_meets[..., None], ends[player] @ band_meets))
    yield 1.0
    last = _round(to_river, river, in_bands, None)
    return _round(to_turn, turn, in_groups, last)


class _Removal:
    """The weight of the pairs of hands that can meet, from how often each group holds each card."""

    def __init__(self, matchup: Matchup, weights: list[Floats]) -> None:
        self._cards, self.weights = [hands.cards for hands in matchup.hands], weights
        masks = [mask_of(cards) for cards in self._cards]
        _, *self._twins = np.intersect1d(masks[0], masks[1], return_indices=True)
        self._twin_weights = weights[0][self._twins[0]] * weights[1][self._twins[1]]
        holding = [
            np.bincount(cards.ravel(), own.repeat(cards.shape[1]), 52)
            for cards, own in zip(self._cards, weights, strict=True)
        ]
        twins = self._twin_weights.sum()
        shared = holding[0] @ holding[1] - self._cards[0].shape[1] * twins
        blocked = 1 - weights[0] @ matchup.meetings @ weights[1] - twins
        self._once = float(blocked / shared) if shared > 1e-9 else 1.0
        """Omaha hands can share several cards, and are blocked only once."""

    def pairs(self, groups: list[Indexes], lives: list[np.ndarray], count: int) -> Reals:
        """`[board, player 0's group, player 1's]`, from each player's `[board, hand]`."""
        boards, holding = len(groups[0]), []
        keys = [own + np.arange(boards)[:, None] * count for own in groups]
        for key, live, weights, cards in zip(keys, lives, self.weights, self._cards, strict=True):
            held, firsts = (live * weights).ravel(), key * 52
            sums = sum(
                np.bincount((firsts + c).ravel(), held, boards * count * 52) for c in cards.T
            )
            holding.append(np.reshape(sums, (boards, count, 52)))
        size = self._cards[0].shape[1]
        first, second = (table.sum(axis=2) / size for table in holding)
        pairs = first[..., None] * second[:, None]
        pairs -= self._once * (holding[0] @ holding[1].swapaxes(1, 2))
        twins = keys[0][:, self._twins[0]] * count + groups[1][:, self._twins[1]]
        held = lives[0][:, self._twins[0]] * self._twin_weights * (self._once * size - 1)
        pairs += np.bincount(twins.ravel(), held.ravel(), pairs.size).reshape(pairs.shape)
        result: Reals = pairs.clip(0)
        return result


def _on_boards(rivers: Rivers, grouping: Grouping, removal: _Removal, part: slice) -> Reals:
    """`[sum, board, band, band]`: player 0's lead, mass and ties."""
    bands, count = grouping.bands[part], grouping.resolution.bands
    levels = [table[part] for table in rivers.levels]
    of_hand = [by_hand(bands, table) for table in levels]
    mass = removal.pairs(of_hand, [table > 0 for table in levels], count)
    own, other = (weights_by_level(rivers, at, removal.weights[at], part) for at in (0, 1))
    keys = bands + np.arange(len(bands))[:, None] * count

    def by_band(table: Floats) -> np.ndarray:
        return np.bincount(keys.ravel(), table.ravel(), len(bands) * count).reshape(-1, count)

    ours, theirs = by_band(own), by_band(other)
    # Inside a band, the hands are still in order.
    beaten = by_band(own * (2 * other.cumsum(axis=1) - other))
    beaten -= ours * (2 * theirs.cumsum(axis=1) - theirs)
    inside = _over(np.array([beaten, by_band(own * other)]), ours * theirs).clip(-1, 1)
    inside = inside[..., None] * np.eye(count)
    signs = np.sign(np.arange(count)[:, None] - np.arange(count))
    return np.array([mass * (signs + inside[0]), mass, mass * inside[1]])


def _ends(rivers: Rivers, grouping: Grouping, player: int, weights: Floats, turn: int) -> Reals:
    """`[group, river, band]`: the weight of the hands that end there."""
    boards, (_, groups, _, bands) = rivers.after_turn[turn], grouping.resolution
    levels = rivers.levels[player][boards]
    keys = by_hand(grouping.bands[boards], levels) + np.arange(len(boards))[:, None] * bands
    keys += grouping.groups[player][turn] * (len(boards) * bands)
    sums = np.bincount(keys.ravel(), ((levels > 0) * weights).ravel(), groups * len(boards) * bands)
    return sums.reshape(groups, len(boards), bands).astype(np.float32)


def _round(
    moves: list[Floats], sums: Floats, weights: Floats, later: CoarseRound | None
) -> CoarseRound:
    """From sums over pairs of hands, and each player's weight in each slot."""
    means = _over(sums, weights[0][..., None] * weights[1][:, None]).astype(np.float32)
    turned = means.swapaxes(2, 3).copy()
    turned[0] *= -1
    first, second = (table.astype(np.float32) for table in moves)
    return CoarseRound((first, second), (Matrices([*means]), Matrices([*turned])), later)


def _over(top: np.ndarray, bottom: Reals) -> Floats:
    """0 where the bottom is."""
    return np.asarray(top / np.where(bottom > 0, bottom, np.inf))
