from itertools import product

import numpy as np
import pytest

from pyapp.cards.dealing import Dealer, _hand_strengths, results_of, strengths_in
from pyapp.cards.preflop import matchups
from pyapp.cards.ranges import CLASSES
from pyapp.cards.strength import mask_of, mask_strength
from pyapp.poker.pots import settle
from pyapp.poker.state import opening_state
from pyapp.poker.table import Table
from pyapp.steps import finish


def ranges_of(*texts):
    return np.array([np.isin(CLASSES, text.split() or CLASSES) for text in texts], float)


def pot_shares(seats, hero):
    return np.array([(row[hero] == max(row)) / row.count(max(row)) for row in strengths_in(seats)])


def test_a_result_names_the_winners_of_every_pot():
    state = opening_state(Table((9, 7, 7, 2)))
    while state.waiting:
        state = state.after(state.all_in())
    for strengths in product(range(4), repeat=4):
        [result] = results_of(np.array(strengths)[:, None])
        assert settle(state, strengths_in(4)[result]) == settle(state, strengths)


def test_the_tables_of_ranks_and_suits_give_each_hand_its_strength():
    cards = np.random.default_rng(0).permuted(np.tile(np.arange(52), (3_000, 1)), axis=1)
    boards = mask_of(cards[:, :5])
    found = _hand_strengths(boards)
    for name, held in {"AA": (48, 49), "AKs": (48, 44), "72o": (20, 1), "54s": (12, 8)}.items():
        own = mask_of(held)
        is_free = boards & own == 0
        assert (found[is_free, CLASSES.index(name)] == mask_strength(boards[is_free] | own)).all()


@pytest.mark.parametrize("hero", [0, 1])
def test_two_seats_get_the_exact_equities(hero):
    ranges = ranges_of("AKs QQ 76s", "AKs QQ 76s")
    met = matchups().meetings * ranges[0]
    exact = (met * matchups().equity).sum(axis=1) / met.sum(axis=1)
    dealt = finish(Dealer(ranges).mean_payoffs(hero, pot_shares(2, hero), 40_000))
    assert dealt == pytest.approx(exact, abs=0.013)
    assert np.mean(dealt - exact) == pytest.approx(0, abs=0.003)


@pytest.mark.parametrize("hero", range(4))
def test_a_mean_payoff_is_the_mean_over_the_results(hero):
    texts, payoffs = ["AKs AQo", "JJ AKo", "", "KK 98s"], np.random.default_rng(0).random(27)
    means = finish(Dealer(ranges_of(*texts)).mean_payoffs(hero, payoffs, 20_000))
    texts[hero] = "KQs"
    chances = finish(Dealer(ranges_of(*texts)).chances(20_000))
    assert means[CLASSES.index("KQs")] == pytest.approx(chances @ payoffs, abs=0.01)


def test_ranges_that_no_deck_holds_still_get_values():
    dealer = Dealer(ranges_of("AA", "AA", "AA", ""))
    means = finish(dealer.mean_payoffs(3, pot_shares(4, 3), 500))
    assert ((means >= 0) & (means < 1)).all()
