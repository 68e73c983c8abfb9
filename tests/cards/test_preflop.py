from itertools import combinations
from math import comb

import numpy as np
import pytest

from pyapp.cards.deck import cards_named
from pyapp.cards.preflop import TABLE, matchups
from pyapp.cards.ranges import CLASS_OF, CLASS_SIZES, CLASSES, COMBINATIONS
from pyapp.cards.strength import mask_of, mask_strength
from pyapp.on_demand import read_data
from scripts.preflop_table import distinct_boards, wins_on

HANDS = mask_of(COMBINATIONS)
APART = (HANDS[:, None] & HANDS) == 0
MEMBERS = np.eye(169)[CLASS_OF]


# The equities come from an enumeration that shares no code with this project.
@pytest.mark.parametrize(
    ("hand", "other", "equity"),
    [("AA", "KK", 0.8194605), ("AKs", "QQ", 0.4604853), ("AKo", "QQ", 0.4324234)],
)
def test_known_matchups(hand, other, equity):
    found = matchups().equity[CLASSES.index(hand), CLASSES.index(other)]
    assert found == pytest.approx(equity, abs=5e-8)


@pytest.mark.parametrize(("hand", "equity"), [("AA", 0.8520371), ("72o", 0.3458365)])
def test_known_equities_against_a_random_hand(hand, equity):
    table, row = matchups(), CLASSES.index(hand)
    assert np.average(table.equity[row], weights=table.deals[row]) == pytest.approx(
        equity, abs=5e-8
    )


def test_deals_count_the_pairs_that_share_no_card():
    assert (matchups().deals == MEMBERS.T @ APART @ MEMBERS).all()
    assert (matchups().deals.sum(1) == CLASS_SIZES * comb(50, 2)).all()


def test_wins_and_ties_of_one_matchup_by_dealing_every_board():
    # All six deals of AA against AA are the same but for the names of the suits.
    first, second = mask_of(cards_named("AsAh")), mask_of(cards_named("AdAc"))
    boards = mask_of(np.fromiter(combinations(range(48), 5), (np.int8, 5)))
    lead = mask_strength(boards | first) - mask_strength(boards | second)
    assert matchups().win[0, 0] == pytest.approx((lead > 0).mean(), abs=1e-15)
    assert matchups().tie[0, 0] == pytest.approx((lead == 0).mean(), abs=1e-15)


def test_the_table_is_small_and_every_matchup_can_tie():
    assert len(read_data(TABLE)) < 200_000
    assert matchups().tie.min() > 0


def test_the_generator_counts_as_comparing_every_pair_does():
    names = ("AsKsQsJsTs", "2c2d2h2s7d", "9h8h7c3h2d", "KdJc8s5h3c")
    boards = mask_of([cards_named(name) for name in names])
    expected = np.zeros((169, 169))
    for board in boards:
        live, strengths = (HANDS & board) == 0, mask_strength(HANDS | board)
        beats = (strengths[:, None] > strengths) & APART & live & live[:, None]
        expected += MEMBERS.T @ beats @ MEMBERS
    assert (wins_on(boards) == expected).all()


def test_the_distinct_boards_stand_for_all():
    boards, weights = distinct_boards()
    assert (len(boards), weights.sum()) == (134_459, comb(52, 5))
