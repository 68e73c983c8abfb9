"""The chips are worked by hand, from the usual rules for side pots."""

import numpy as np
import pytest

from pyapp.games.pushfold.table import Blinds, Table, seat_names


def table(*stacks, **blinds):
    return Table(np.array(stacks, dtype=float), Blinds(**blinds))


def test_seats_are_named_from_the_big_blind_backwards():
    assert seat_names(3) == ("BTN", "SB", "BB")
    assert seat_names(7) == ("UTG", "LJ", "HJ", "CO", "BTN", "SB", "BB")
    assert seat_names(10)[:5] == ("UTG", "UTG+1", "UTG+2", "UTG+3", "LJ")


def test_every_seat_but_the_last_may_push_and_every_later_one_may_call():
    assert [*table(9, 9, 9).spots] == ["BTN", "SB v BTN", "BB v BTN", "SB", "BB v SB"]
    assert len(table(*[9] * 10).spots) == 9 + 45


def test_the_ante_comes_before_the_blind_and_the_big_blind_ante_after():
    short = table(9, 9, 1.5, ante=0.25, big_blind_ante=1)
    assert (short.antes[-1], short.posted_blinds[-1], short.dead[-1]) == (0.25, 1, 0.25)


@pytest.mark.parametrize(
    ("stacks", "spots", "last_in"),
    [
        ((9, 9, 1.1), ["BTN", "SB"], (2,)),
        ((9, 9, 0.7), ["BTN", "SB"], (2,)),
        ((9, 9, 0.6), ["BTN"], (1, 2)),
        ((9, 0.3, 9), ["BTN"], (1, 2)),
        ((0.05, 9, 9), ["SB"], (0, 2)),
        ((9, 0.4), [], (0, 1)),
    ],
)
def test_a_seat_all_in_from_posting_and_a_blind_that_covers_it_have_no_spot(stacks, spots, last_in):
    short = table(*stacks, ante=0.1)
    assert ([*short.spots], short.last_in) == (spots, last_in)


@pytest.mark.parametrize(
    ("stacks", "blinds", "ranks", "won"),
    [
        ((9, 9, 9), {"big_blind_ante": 1}, {0: 0}, [2.5, -0.5, -2]),
        ((9, 9, 5), {"big_blind_ante": 1}, {0: 0, 2: 1}, [-4, -0.5, 4.5]),
        ((9, 9, 5), {"big_blind_ante": 1}, {0: 0, 2: 0}, [0.75, -0.5, -0.25]),
        ((0.25, 9, 9), {}, {0: 0}, [0.5, -0.25, -0.25]),
        ((0.25, 9, 9), {}, {0: 1, 2: 0}, [0.5, -0.5, 0]),
        ((0.125, 9, 9), {"ante": 0.25}, {0: 1, 1: 0}, [0.25, 1, -1.25]),
        ((1e15, 0.75), {"small": 0.1, "big": 0.2}, {0: 1, 1: 0}, [0.75, -0.75]),
    ],
)
def test_a_seat_wins_only_what_it_matched(stacks, blinds, ranks, won):
    assert table(*stacks, **blinds).settle(ranks) == pytest.approx(won)


def test_chips_are_kept_and_nobody_loses_more_than_their_stack():
    random = np.random.default_rng(1)
    for _ in range(300):
        stacks = random.lognormal(0.5, 1.5, random.integers(2, 11))
        seats = random.permutation(len(stacks))[: random.integers(1, 3)]
        ranks = {int(seat): random.integers(2) for seat in seats}
        won = table(*stacks, ante=0.2, big_blind_ante=random.integers(2)).settle(ranks)
        assert won.sum() == pytest.approx(0, abs=1e-12)
        assert (won + stacks > -1e-12).all()
