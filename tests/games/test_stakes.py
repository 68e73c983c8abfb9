import numpy as np
import pytest

from pyapp.games.stakes import CHIPS, Crra, Icm, shares_of, value_hand
from pyapp.poker.actions import FOLD
from pyapp.poker.pots import Outcomes, settle
from pyapp.poker.state import opening_state
from pyapp.poker.table import Table
from pyapp.steps import finish
from pyapp.tournament.bounties import Bounties
from pyapp.tournament.icm import Tournament
from tests.games.preflop.slow import icm

POT = 10.0
WON = np.array([[10, 0], [0, 10], [5, 5], [30, -20], [-20, 30], [5, 5]], dtype=float)
STACKS = np.array([20.0, 45.0])


def valued(stakes, pot=POT, won=WON):
    return finish(value_hand(stakes, pot, won))


def for_prizes(*prizes):
    return Icm(STACKS, Tournament(np.array(prizes, dtype=float)), np.array([15.0, 10.0]))


def test_chips_are_worth_themselves():
    worths = valued(CHIPS)
    assert (worths.endings == WON).all()
    assert shares_of(np.array([1.0, 3.0]), worths.pot) == pytest.approx([0.1, 0.3])
    assert CHIPS.ev(0, 7.0, over=-2.0) == 9


@pytest.mark.parametrize("stakes", [Crra(STACKS, 0), for_prizes(100)])
def test_gamma_zero_and_a_single_prize_of_all_the_chips_are_chips(stakes):
    assert valued(stakes).endings == pytest.approx(WON)


@pytest.mark.parametrize("gamma", [0.25, 0.5, 0.99])
def test_the_ev_for_crra_is_the_sure_stack_with_the_same_utility(gamma):
    stakes = Crra(STACKS, gamma)
    sure = ((STACKS + WON) ** (1 - gamma)).mean(axis=0) ** (1 / (1 - gamma))
    means = valued(stakes).endings.mean(axis=0)
    assert [stakes.ev(player, means[player]) for player in (0, 1)] == pytest.approx(sure - STACKS)


def test_a_sure_result_is_its_own_ev_and_a_missing_one_stays_missing():
    stakes = Crra(STACKS, 0.75)
    worths = np.append(valued(stakes).endings[:, 0], np.nan)
    assert stakes.ev(0, worths) == pytest.approx([*WON[:, 0], np.nan], nan_ok=True)


def test_a_tiny_pot_keeps_its_worth_beside_a_huge_stack():
    assert valued(Crra(STACKS * 1e14, 0.5), 1e-3, WON * 1e-4).pot == pytest.approx([1e-3, 1e-3])


def test_what_rounding_leaves_of_an_all_in_is_nothing():
    stakes = Crra(np.array([0.1 + 0.2, 1]), 0.99)
    lost = valued(stakes, 1, np.array([[-0.3, 1.3]])).endings[0, 0]
    assert lost == pytest.approx(-0.3 / 0.01)


def test_prize_money_counts_from_giving_up_the_pot():
    equities = np.array([icm([*(STACKS + won), 15, 10], [50, 30, 20])[:2] for won in WON])
    giving_up = [equities[1, 0], equities[0, 1]]
    worths = valued(for_prizes(50, 30, 20))
    assert worths.endings == pytest.approx(equities - giving_up)
    assert worths.pot == pytest.approx(equities[:2].diagonal() - giving_up)


def test_a_pot_that_changes_no_prize_is_worth_nothing_and_adds_nothing_to_the_gap():
    worths = valued(for_prizes(0.1, 0.1, 0.1, 0.1))
    assert not worths.endings.any()
    assert not shares_of(np.array([1e-17, 0.0]), worths.pot).any()


@pytest.mark.parametrize(
    ("others", "prizes", "unlisted"),
    [
        ([], [60, 40], 0),
        ([15, 10], [50, 30, 20], 0),
        ([1e-6, 0, 1e7], [50, 30, 20, 10, 5], 0),
        ([1, 10, 3, 5, 7, 9, 11], [100, 70, 50, 40, 30, 25, 20, 15, 10], 0),
        ([0.1] * 7, [1] * 8, 0),
        ([15, 10], [100, 50] + [20] * 148, 996),
        ([], [1] * 150, 149),
        ([0.01] * 300, [1] * 150, 0),
    ],
)
def test_prizes_in_bulk_are_the_exact_ones_to_well_within_the_noise(others, prizes, unlisted):
    tournament = Tournament(np.array(prizes, dtype=float), unlisted, 8.0)
    exact = Icm(STACKS, tournament, np.array(others, dtype=float))
    bulk, chips = exact.in_bulk(POT), STACKS.sum() + POT
    rng = np.random.default_rng(0)
    for spread in (0.1, 3, 20):
        first = chips / (1 + np.exp(rng.uniform(-spread, spread, 30)))
        won = np.append(first, [0, chips]) - STACKS[0]
        won = np.stack([won, POT - won], axis=1)
        assert (
            np.abs(finish(bulk.worth(Outcomes(won))) - finish(exact.worth(Outcomes(won)))).max()
            < exact.noise / 20
        )


def three_way(stacks, strengths, **tournament):
    """The worths after the first three of four seats are all-in."""
    state = opening_state(Table(stacks))
    for _ in range(3):
        state = state.after(state.all_in())
    state = state.after(FOLD)
    stakes = Icm(np.array(stacks, float), Tournament(np.array([40.0, 30, 20, 10]), **tournament))
    return finish(stakes.worth(Outcomes.of([settle(state, strengths)])))[0]


def test_of_two_knocked_out_the_larger_stack_finishes_higher():
    assert three_way((5, 9, 20, 30), [1, 0, 2])[:2] == pytest.approx([10, 20])
    assert three_way((9, 9, 20, 30), [1, 0, 2])[:2] == pytest.approx([15, 15])


def test_a_split_knockout_splits_its_cash_and_no_money_is_lost():
    bounties = Bounties(np.array([80.0, 40, 40, 40]), 0.5, 200)
    plain = three_way((5, 20, 20, 55), [0, 1, 1])
    extra = three_way((5, 20, 20, 55), [0, 1, 1], bounties=bounties) - plain
    assert extra == pytest.approx([0, 20 + 0.23 * 160, 20 + 0.23 * 160, 0.54 * 160])


def test_between_two_players_a_knockout_needs_no_naming():
    bounties = Bounties(np.array([40.0, 60]), 0.5, 100)
    stakes = Icm(np.array([75.0, 25]), Tournament(np.array([100.0, 100]), bounties=bounties))
    outcomes = Outcomes(np.array([[0.0, 0], [25, -25], [-25, 25]]))
    for valuing in (stakes, stakes.in_bulk(0)):
        assert finish(valuing.worth(outcomes))[:, 0] == pytest.approx([175, 200, 150])
