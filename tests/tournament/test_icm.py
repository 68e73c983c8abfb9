"""Exact ICM against the judges, and its properties on seeded random fields."""

import numpy as np
import pytest

from pyapp.steps import finish
from pyapp.tournament import icm
from pyapp.tournament.icm import Tournament
from tests.tournament.judges import equity_among_equals, equity_by_counting, places_by_orders

SHAPES = {
    "usual": lambda random, n: np.exp(random.normal(10, 0.8, n)),
    "twelve orders": lambda random, n: 10 ** random.uniform(0, 12, n),
    "thirty orders": lambda random, n: 10 ** random.uniform(-15, 15, n),
    "few sizes": lambda random, n: random.choice([1.0, 700.0, 5000.0], n),
    "some zeros": lambda random, n: np.append(
        5, random.integers(0, 4, n - 1) * random.random(n - 1)
    ),
}


def field(shape, players, seed=0, paid=None):
    """The first prize is 1, so that errors are shares of it."""
    random = np.random.default_rng([seed, players])
    prizes = np.sort(random.random(paid or random.integers(1, players + 1)))[::-1]
    return SHAPES[shape](random, players), Tournament(prizes / prizes[0])


def equities(stacks, tournament):
    return finish(icm.equities(stacks, tournament))


def close(actual, expected, tolerance=1e-10):
    np.testing.assert_allclose(actual, expected, rtol=0, atol=tolerance)


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("players", [2, 3, 6])
def test_one_table_agrees_with_every_finishing_order(shape, players):
    stacks, tournament = field(shape, players)
    chances = places_by_orders(stacks)
    close(finish(icm.places(stacks, tournament)), chances, 1e-14)
    close(equities(stacks, tournament), chances @ tournament.prizes_for(players), 1e-14)


@pytest.mark.parametrize("shape", SHAPES)
def test_the_integral_agrees_with_every_finishing_order(shape, monkeypatch):
    monkeypatch.setattr(icm.subsets, "MOST_PLAYERS", 0)
    stacks, tournament = field(shape, 6)
    chances = places_by_orders(stacks)
    expected = chances @ tournament.prizes_for(6)
    close(finish(icm.places(stacks, tournament)), chances)
    close(equities(stacks, tournament), expected)
    close(finish(icm.outcome_equities(stacks[None], tournament))[0], expected)


@pytest.mark.parametrize("shape", ["usual", "twelve orders", "few sizes"])
@pytest.mark.parametrize("players", [11, 40, 250])
def test_a_field_agrees_with_counting_one_rival_at_a_time(shape, players):
    stacks, tournament = field(shape, players)
    checked = [stacks.argmin(), stacks.argmax(), 0]
    expected = [equity_by_counting(stacks, tournament.prizes, player) for player in checked]
    close(equities(stacks, tournament)[checked], expected)


@pytest.mark.parametrize(
    ("players", "paid", "stack"),
    [(66, 66, 0.7), (5000, 700, 1e-6), (5000, 5000, 30), (200_000, 30_000, 2), (200_000, 1, 1e5)],
)
def test_one_stack_among_equals_has_its_closed_form(players, paid, stack):
    prizes = np.ones(paid) if paid < players else np.linspace(1, 0.1, paid)
    expected = equity_among_equals(stack, 1, players - 1, prizes.tolist())
    close(equities(np.append(stack, np.ones(players - 1)), Tournament(prizes))[0], expected)
    close(equities(np.array([stack]), Tournament(prizes, players - 1, 1)), [expected])


def test_the_largest_field_with_every_place_paid_has_its_closed_form():
    """With prizes that fall evenly, only the chance of outlasting each rival matters."""
    stacks, _ = field("usual", 200_000)
    checked = [stacks.argmin(), stacks.argmax(), 0, 1]
    outlasted = [(stacks[i] / (stacks[i] + stacks)).sum() - 0.5 for i in checked]
    values = equities(stacks, Tournament(np.linspace(1, 0, len(stacks))))
    close(values[checked], np.array(outlasted) / (len(stacks) - 1))


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize(("players", "paid"), [(9, None), (30, 30), (400, None), (2000, 2000)])
def test_properties(shape, players, paid):
    stacks, tournament = field(shape, players, seed=1, paid=paid)
    values = equities(stacks, tournament)
    close(values.sum(), tournament.prizes.sum(), 1e-9)
    assert np.diff(values[stacks.argsort()]).min() > -1e-10

    order = np.random.default_rng(2).permutation(players)
    close(equities(stacks[order] * 137.5, tournament), values[order])

    richer = stacks.copy()
    richer[1] = 1.5 * richer[1] + 1
    gains = equities(richer, tournament) - values
    assert gains[1] > -1e-10
    assert np.delete(gains, 1).max() < 1e-10


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("players", [10, 11, 100])
def test_places_sum_to_one_both_ways(shape, players):
    stacks, tournament = field(shape, players)
    chances = finish(icm.places(stacks, tournament))
    close(chances.sum(axis=0), 1)
    close(chances.sum(axis=1), 1)
    close(chances @ tournament.prizes_for(players), equities(stacks, tournament))


@pytest.mark.parametrize("unlisted", [1, 5, 80])
def test_unlisted_players_count_as_if_listed(unlisted):
    stacks, prizes = np.array([50.0, 0, 30, 7]), np.linspace(1, 0.2, unlisted + 4)
    short, everyone = Tournament(prizes, unlisted, 20), np.append(stacks, [20] * unlisted)
    close(equities(stacks, short), equities(everyone, Tournament(prizes))[:4])
    close(finish(icm.places(stacks, short)), finish(icm.places(everyone, Tournament(prizes)))[:4])


@pytest.mark.parametrize(("others", "unlisted"), [(0, 0), (3, 1), (20, 0), (300, 700)])
def test_a_batch_of_outcomes_agrees_with_one_at_a_time(others, unlisted):
    random = np.random.default_rng(others)
    outcomes = random.integers(0, 4, (300, 5)) * 10 ** random.uniform(-2, 2, (300, 5))
    outcomes[:, 0] += 1
    rest = random.integers(0, 30, others).astype(float)
    tournament = Tournament(np.linspace(1, 0.1, 5 + others + unlisted), unlisted, 9)
    values = finish(icm.outcome_equities(outcomes, tournament, rest))
    for row in range(0, 300, 37):
        close(values[row], equities(np.append(outcomes[row], rest), tournament)[:5])


def test_a_large_field_reports_its_progress_in_order():
    fractions = [*icm.equities(*field("usual", 20_000))]
    assert len(fractions) > 20
    assert fractions == sorted(fractions)
    assert 0 <= fractions[0] < fractions[-1] <= 1
