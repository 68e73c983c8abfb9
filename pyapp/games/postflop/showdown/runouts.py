"""The cards that can come next, side by side, so that one pass over an array serves them all."""

from dataclasses import dataclass, field
from functools import cached_property
from math import perm

import numpy as np

from pyapp.arrays import Flags, Indexes
from pyapp.cards.deck import Cards, cards_left
from pyapp.games.postflop.hands import Matchup
from pyapp.games.postflop.showdown.coarse import CoarseRound
from pyapp.games.postflop.showdown.exact import (
    AllPairs,
    CardRemoval,
    CardsToCome,
    Counts,
    Removal,
    Showdown,
)
from pyapp.steps import Steps, finish, within

LANES = 8
"""Counts up to 255 are added eight at a time, as the bytes of one 64-bit number."""


@dataclass(eq=False)
class Runouts:
    """Boards that differ in their last card. The board that a hand starts on is a single one."""

    matchup: Matchup
    boards: Indexes
    """`[runout, card]`."""
    removals: tuple[Removal, ...]
    """For each player. Bare ranks have none."""
    following: list["Runouts"] = field(default_factory=list)
    """For each runout, the cards that can follow it."""
    counts: tuple[Counts, ...] = ()
    """Before the river: player 0's lead and ties over the cards to come, `[runout, hand, hand]`."""
    coarse: CoarseRound | None = None
    """In the quick game, the next round, which stands in for `following`."""

    def __reduce__(self) -> tuple[object, ...]:
        """The sorts and counts are far larger than a strategy, so a copy works them out again."""
        return _dealt, (self.matchup, self.boards)

    def __len__(self) -> int:
        return len(self.boards)

    @property
    def before(self) -> Cards:
        """The cards that these boards share."""
        return tuple(self.boards[0, :-1].tolist())

    @property
    def cards(self) -> list[int]:
        cards: list[int] = self.boards[:, -1].tolist()
        return cards

    @property
    def chance(self) -> float:
        """Of each last card that neither player holds."""
        return 1 / (len(self) - 2 * self.matchup.hand_size)

    @property
    def runouts_left(self) -> int:
        """How many ways there are to complete one of these boards, once both hands are known."""
        dealt = self.boards.shape[1]
        return perm(52 - 2 * self.matchup.hand_size - dealt, 5 - dealt)

    def shape(self, player: int) -> tuple[int, int]:
        return len(self), self.matchup.counts[player]

    @cached_property
    def live(self) -> list[Flags]:
        """For each player, `[runout, hand]`: whether the hand shares no card with the board."""
        is_free = np.ones((52, len(self)), dtype=bool)
        is_free[self.boards, np.arange(len(self))[:, None]] = False
        free = (np.logical_and.reduce(is_free[hands.cards.T]) for hands in self.matchup.hands)
        return [table.T.copy() for table in free]

    @cached_property
    def levels(self) -> tuple[Indexes, Indexes]:
        """For each player, `[runout, hand]`: the strengths on that board, numbered from 0."""
        parts = [hands.strengths(self.boards) for hands in self.matchup.hands]
        strengths = np.concatenate(parts, axis=1) * np.concatenate(self.live, axis=1)
        order, rows = strengths.argsort(axis=1), np.arange(len(self))[:, None]
        ordered, levels = strengths[rows, order], np.zeros_like(strengths)
        levels[rows, order[:, 1:]] = (ordered[:, 1:] > ordered[:, :-1]).cumsum(axis=1)
        return levels[:, : parts[0].shape[1]], levels[:, parts[0].shape[1] :]

    def showdown(self, player: int) -> Showdown:
        """The sums that value this player's endings."""
        return self._second if player else self._first

    def only(self, card: int) -> "Runouts":
        """The one runout that ends in this card."""
        place = self.cards.index(card)
        kept = slice(place, place + 1)
        counts = tuple(table[kept] for table in self.counts)
        return Runouts(self.matchup, self.boards[kept], self.removals, self.following[kept], counts)

    @cached_property
    def _first(self) -> Showdown:
        return self._made_for(0)

    @cached_property
    def _second(self) -> Showdown:
        return self._made_for(1)

    def _made_for(self, player: int) -> Showdown:
        if self.counts:
            leads, ties = (table.swapaxes(1, 2) if player else table for table in self.counts)
            return CardsToCome(
                self.removals[player], leads, ties, self.runouts_left, 1 - 2 * player
            )
        ours, theirs = self.levels[player], self.levels[1 - player]
        if len(self) > 1 or not self.matchup.is_small:
            return self.removals[player].on_rivers((ours, theirs))
        meetings = self.matchup.meetings.T if player else self.matchup.meetings
        results = np.sign(ours.T - theirs)
        return AllPairs(meetings, meetings * results, meetings * (results == 0))


def deal(matchup: Matchup, boards: Indexes | None = None) -> Steps[Runouts]:
    """These boards, or else the matchup's own, with every way to complete them."""
    removals = removals_of(matchup) if matchup.board else ()
    boards = np.array([matchup.board], dtype=np.intp) if boards is None else boards
    runouts = Runouts(matchup, boards, removals)
    if boards.shape[1] in (3, 4):
        yield from _complete(runouts)
    return runouts


def removals_of(matchup: Matchup) -> tuple[Removal, Removal]:
    first, second = matchup.hands
    if matchup.is_omaha:
        from pyapp.games.postflop.showdown.omaha import SubsetRemoval

        return SubsetRemoval(first, second), SubsetRemoval(second, first)
    return CardRemoval(first, second), CardRemoval(second, first)


def _dealt(matchup: Matchup, boards: Indexes) -> Runouts:
    return finish(deal(matchup, boards))


def _complete(runouts: Runouts) -> Steps[None]:
    matchup, is_turn = runouts.matchup, runouts.boards.shape[1] == 4
    leads, ties = np.zeros((2, len(runouts), *matchup.counts), np.int8 if is_turn else np.int16)
    for place, board in enumerate(runouts.boards):
        cards = cards_left(board.tolist())
        boards = np.column_stack([np.tile(board, (len(cards), 1)), cards])
        following = Runouts(matchup, boards, runouts.removals)
        runouts.following.append(following)
        if is_turn:
            leads[place], ties[place] = yield from within(
                place / len(runouts), (place + 1) / len(runouts), _count_results(following)
            )
            continue
        yield from _complete(following)
        for card in range(len(cards)):
            leads[place] += following.counts[0][card]
            ties[place] += following.counts[1][card]
            yield 1.0
    runouts.counts = leads, ties


def _count_results(rivers: Runouts) -> Steps[tuple[Counts, Counts]]:
    """For each pair of hands, on how many more rivers player 0 wins than loses, and ties."""
    (ours, theirs), (count, others) = rivers.levels, rivers.matchup.counts
    yield 0.0
    height = 2 + int(max(ours.max(), theirs.max()))
    # A row for each river and level marks the other's hands there. The top row stays empty.
    marks = np.zeros((height, len(rivers), -(-others // LANES) * LANES), dtype=np.uint8)
    marks[theirs, np.arange(len(rivers))[:, None], np.arange(others)] = rivers.live[1]
    equal = marks.view(np.uint64)
    at_most = equal.cumsum(axis=0)
    at_most[-1] = 0
    rows = np.where(rivers.live[0], ours, height - 1) * len(rivers)
    rows += np.arange(len(rivers))[:, None]
    sums = []
    for table in (at_most, equal):
        yield 0.5
        total = np.zeros((count, table.shape[2]), dtype=np.uint64)
        for river in rows:
            total += table.reshape(-1, table.shape[2]).take(river, axis=0, mode="clip")
        sums.append(total.view(np.int8)[:, :others])
    not_lost, ties = sums
    first, second = (np.logical_or.reduce(live) for live in rivers.live)
    meet = (rivers.matchup.meetings > 0) & first[:, None] & second
    unseen = len(rivers) - 2 * rivers.matchup.hand_size
    return (not_lost + not_lost - ties - unseen) * meet, ties * meet
