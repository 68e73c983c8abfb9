import numpy as np
import pytest

from pyapp.cards import three_way
from pyapp.cards.ranges import CLASS_OF, CLASSES, COMBINATIONS
from pyapp.cards.removal import DEALT, chance_of_meeting_both
from pyapp.cards.strength import mask_of, mask_strength
from scripts import three_way_table

PREMIUM = "AA KK QQ AKs AKo"
STRONG = f"{PREMIUM} JJ TT 99 88 77 AQs AJs ATs AQo AJo KQs"
ANY = " ".join(CLASSES)


def range_of(hands):
    return np.isin(CLASSES, hands.split())[None].astype(float)


def dealt_chances(ranges, deals=150_000):
    """By dealing, and throwing away the deals in which a card comes twice."""
    random = np.random.default_rng(0)
    holes = [random.choice(np.flatnonzero(each[0, CLASS_OF]), deals) for each in ranges]
    masks, board = mask_of(COMBINATIONS[holes]), mask_of(random.integers(52, size=(deals, 5)))
    is_fair = np.bitwise_count(np.bitwise_or.reduce(masks) | board) == 11
    strengths = mask_strength((masks | board)[:, is_fair])
    signs = np.sign(strengths - np.roll(strengths, 1, axis=0)).T
    orders = np.sign(np.array(three_way.ORDERS) - np.roll(three_way.ORDERS, 1, axis=1))
    return np.array([(signs == order).all(axis=1).mean() for order in orders])


def fitted_chances(ranges):
    deals = chance_of_meeting_both(*ranges[1:])
    weights = three_way.order_weights(*map(three_way.factored, ranges), deals)[0]
    return weights / weights.sum()


@pytest.mark.parametrize(
    ("hands", "near"),
    [
        ((ANY, ANY, ANY), 0.006),
        (("A5s", STRONG, ANY), 0.01),
        (("AKo", PREMIUM, STRONG), 0.012),
        (("76s", "AA", "KK"), 0.025),
        (("AA", "KK", "QQ"), 0.025),
    ],
)
def test_the_orders_come_as_often_as_with_a_real_deck(hands, near):
    ranges = [range_of(each) for each in hands]
    assert fitted_chances(ranges) == pytest.approx(dealt_chances(ranges), abs=near)


def test_a_mean_payoff_is_the_mean_over_the_orders():
    payoffs, others = np.random.default_rng(0).random((1, 13)), [range_of(STRONG), range_of(ANY)]
    factored, deals = map(three_way.factored, others), chance_of_meeting_both(*others)
    means = three_way.mean_payoffs(three_way.Payoffs.of(payoffs), *factored, deals)[0]
    for hand in ("AA", "JTs", "72o"):
        chances = fitted_chances([range_of(hand), *others])
        assert means[CLASSES.index(hand)] == pytest.approx(chances @ payoffs[0])


def test_the_script_deals_fairly_and_sorts_each_deck():
    strengths, hands = three_way_table.deal(4_000, np.random.default_rng(0))
    assert (np.diff(strengths) <= 0).all()
    assert np.bincount(hands.ravel()) / hands.size == pytest.approx(DEALT, abs=1.2e-3)
