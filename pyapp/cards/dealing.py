"""Showdowns of any number of ranges, by dealing them from one deck.

The seats are listed from the most chips put in to the least, so each pot is contested by the first
few. A *result* has a digit in base 3 for each seat after the first: it loses to, ties with or beats
the best hand before it. That names the winners of every pot.

The cards come from evenly spread sequences, so the same call always gives the same answer.

>>> strengths_in(3)[5]
(1, 1, 2)
"""

from collections.abc import Generator, Iterator
from functools import cache
from itertools import combinations_with_replacement, product
from math import ceil, perm
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pyapp.arrays import Flags, Floats, Indexes, rows_of
from pyapp.cards.preflop import HANDS
from pyapp.cards.ranges import CLASS_OF, COMBINATIONS
from pyapp.cards.removal import RANKS
from pyapp.cards.strength import Masks, Strengths, mask_of, mask_strength, suits_of

DEALS_A_STEP = 3_000
DEALS_IF_IMPOSSIBLE = 200
LOTS = 1 << 14
"""A range is drawn from this many lots, shared out among its combinations."""

_PRIMES = (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47)
_STRIDES = (np.sqrt(_PRIMES) % 1 * 2**32).astype(np.uint32)
"""For each card of the board, and then for each seat."""
_ROW, _COLUMN = np.divmod(np.arange(HANDS), RANKS)
_HIGH, _LOW = RANKS - 1 - np.minimum(_ROW, _COLUMN), RANKS - 1 - np.maximum(_ROW, _COLUMN)
_HELD = np.array([1 << _HIGH | (_ROW < _COLUMN) << _LOW, (_ROW >= _COLUMN) << _LOW])
"""`[suit, hand]`: the ranks of one combination in two suits. Ranges treat all suits alike, so it
stands for its whole class."""


class _Deals(NamedTuple):
    boards: Masks
    dead: Masks
    """The board and the hands."""
    strengths: Strengths
    """`[seat, deal]`."""


@cache
def strengths_in(seats: int) -> list[tuple[int, ...]]:
    """`[result, seat]`: strengths that give each result."""
    results = []
    for digits in product(range(3), repeat=seats - 1):
        strengths = [1]
        for digit in digits:
            strengths.append(digit and max(strengths) + digit - 1)
        results.append(tuple(strengths))
    return results


class Dealer:
    """For `[seat, hand]` ranges. Each `series` has other deals."""

    def __init__(self, ranges: Floats, series: int = 0) -> None:
        shares = ranges[:, CLASS_OF].cumsum(axis=1)
        ends = (shares / shares[:, -1:] * LOTS).round().astype(np.intp)
        each = np.arange(len(CLASS_OF), dtype=np.int16)
        self._lots = [each.repeat(counts) for counts in np.diff(ends, prepend=0)]
        self._drawn = series * 1_000_003 % 2**31

    def chances(self, deals: int) -> Generator[None, None, Floats]:
        """`[result]`."""
        counts = np.zeros(3 ** (len(self._lots) - 1))
        for dealt in self._dealt(self._lots, deals):
            counts += np.bincount(results_of(dealt.strengths), minlength=len(counts))
            yield
        chances: Floats = counts / counts.sum()
        return chances

    def mean_payoffs(self, hero: int, payoffs: Floats, deals: int) -> Generator[None, None, Floats]:
        """`[hand]`: a seat's mean of `payoffs[result]`, against the other ranges."""
        sums = np.zeros((2, HANDS))
        for dealt in self._dealt(self._lots[:hero] + self._lots[hero + 1 :], deals):
            first, second = _suits(dealt.dead)[:2]
            is_free = _free()[0].take(first, axis=0) & _free()[1].take(second, axis=0)
            sums += _tally(dealt, is_free, hero, payoffs)
            yield
        if not sums[1].all():
            # A hand that the others leave no cards for is valued as if from a second deck.
            some = slice(DEALS_IF_IMPOSSIBLE)
            few = _Deals(dealt.boards[some], dealt.dead[some], dealt.strengths[:, some])
            anyway = _tally(few, np.ones((len(few.boards), HANDS), bool), hero, payoffs)
            sums = np.where(sums[1], sums, anyway)
        means: Floats = sums[0] / sums[1]
        return means

    def _dealt(self, seats: list[NDArray[np.int16]], deals: int) -> Iterator[_Deals]:
        steps = ceil(deals / DEALS_A_STEP)
        for _ in range(steps):
            hands = self._hands(seats, ceil(deals / steps))
            held = np.bitwise_or.reduce(hands)
            tries = ceil(len(held) * 52**5 / perm(52 - 2 * len(seats), 5))
            boards = mask_of(self._drawn_below(52, slice(5), tries).T)
            dead = boards | np.resize(held, tries)
            kept = np.flatnonzero(np.bitwise_count(dead) == 5 + 2 * len(seats))
            boards = boards.take(kept)
            strengths = mask_strength(hands.take(kept % len(held), axis=1) | boards)
            yield _Deals(boards, dead.take(kept), strengths)

    def _hands(self, seats: list[NDArray[np.int16]], deals: int) -> Masks:
        """`[seat, deal]`. Seat by seat, copies of the other deals replace those with a card twice.

        So narrow ranges that want the same cards take no longer than wide ones.
        """
        hands, held = np.zeros((len(seats), deals), np.uint64), np.zeros(deals, np.uint64)
        for seat, drawn in enumerate(self._drawn_below(LOTS, slice(5, 5 + len(seats)), deals)):
            hands[seat] = _combinations().take(seats[seat].take(drawn))
            if (held & hands[seat]).all():
                # No deck holds these ranges, so the seat gets any two cards.
                hands[seat] = _combinations().take(drawn * len(CLASS_OF) // LOTS)
            kept = np.flatnonzero(held & hands[seat] == 0)
            kept = kept.take(np.arange(deals) * len(kept) // deals)
            hands = hands.take(kept, axis=1)
            held = held.take(kept) | hands[seat]
        return hands

    def _drawn_below(self, limit: int, sequences: slice, count: int) -> Indexes:
        """`[sequence, draw]`."""
        places = np.arange(self._drawn, self._drawn + count, dtype=np.uint32)
        self._drawn += count
        drawn: Indexes = (_STRIDES[sequences, None] * places >> 16).astype(np.intp) * limit >> 16
        return drawn


def results_of(strengths: Strengths | list[Strengths]) -> Indexes:
    """`[deal]`, from `[seat, deal]`."""
    best, results = strengths[0], np.zeros(len(strengths[0]), np.intp)
    for own in strengths[1:]:
        results = 3 * results + np.sign(own - best) + 1
        best = np.maximum(best, own)
    return results


def _tally(dealt: _Deals, is_free: Flags, hero: int, payoffs: Floats) -> Floats:
    """`[2, hand]`: the sum of the payoffs, and the deals. `is_free` is `[deal, hand]`.

    Most hands win no pot, and all of those have the same result. Only the rest are looked at.
    """
    others, own = dealt.strengths, _hand_strengths(dealt.boards)
    before, after = others[:hero], others[hero:]
    losing = payoffs.take(results_of([*before, np.full_like(others[0], -1), *after]))
    to_match = others[: max(hero, 1)].max(axis=0)
    cells = np.flatnonzero((own >= to_match[:, None]) & is_free)
    deals = cells // HANDS
    shown = [rows_of(own.ravel(), cells), *(rows_of(other, deals) for other in after)]
    if hero:
        results = results_of([rows_of(to_match, deals), *shown])
        results += rows_of(results_of(before) * 3 ** len(shown), deals)
    else:
        results = results_of(shown)
    over_losing = rows_of(payoffs, results) - rows_of(losing, deals)
    gains = np.bincount(cells - deals * HANDS, over_losing, HANDS)
    counts = is_free.view(np.uint8).sum(axis=0, dtype=np.uint16)
    # Going out of the hand is often worth the same whoever wins.
    lost = np.einsum("d,dh->h", losing, is_free) if np.ptp(losing) else losing[0] * counts
    return np.array([lost + gains, counts])


def _hand_strengths(boards: Masks) -> Strengths:
    """`[board, hand]`: by the ranks alone, and then the few boards that can give a flush."""
    tables, suits = _rank_tables(), _suits(boards)
    rows = tables.keys.searchsorted(tables.key_of_suit.take(suits).sum(axis=0))
    strengths: Strengths = tables.strengths.take(rows, axis=0)
    for ranks, held, least in zip(suits, (*_HELD, 0, 0), (3, 4, 5, 5), strict=True):
        some = np.flatnonzero(np.bitwise_count(ranks) >= least)
        flushes = rows_of(tables.of_suit, ranks[some, None] | held)
        strengths[some] = np.maximum(strengths[some], flushes)
    return strengths


def _suits(masks: Masks) -> Indexes:
    """`[suit, mask]`: the set of ranks."""
    return suits_of(masks).T.astype(np.intp)


class _RankTables(NamedTuple):
    keys: Indexes
    """In rising order, for each board's ranks: how many it has of each, as digits in base 5."""
    strengths: Strengths
    """`[key, hand]`, with no flushes."""
    key_of_suit: Indexes
    of_suit: Strengths
    """The strength of one suit's cards. Both are by set of ranks."""


@cache
def _rank_tables() -> _RankTables:
    ranks = np.array([*combinations_with_replacement(range(RANKS), 5)], np.intp)
    ranks = ranks[ranks[:, 0] != ranks[:, 4]]
    keys = (5**ranks).sum(axis=1)
    # With the suits in turn, a board has at most two of one, and so no hand has a flush.
    masks = mask_of(4 * ranks[keys.argsort()] + np.arange(5) % 4)[:, None]
    pairs, pair_of = np.unique(_HIGH * RANKS + _LOW, return_inverse=True)
    for rank in np.divmod(pairs, RANKS):
        left = mask_of(4 * rank[:, None] + np.arange(4)) & ~masks
        masks = masks | (left & -left)
    sets = np.arange(1 << RANKS)
    return _RankTables(
        np.sort(keys),
        mask_strength(masks).take(pair_of, axis=1),
        (sets[:, None] >> np.arange(RANKS) & 1) @ 5 ** np.arange(RANKS),
        mask_strength(sets.astype(np.uint64)),
    )


@cache
def _free() -> Flags:
    """`[suit, ranks gone from it, hand]`: whether the hand's cards in that suit are left."""
    gone = np.arange(1 << RANKS, dtype=np.uint16)
    free: Flags = gone[:, None] & _HELD[:, None].astype(np.uint16) == 0
    return free


@cache
def _combinations() -> Masks:
    return mask_of(COMBINATIONS)
