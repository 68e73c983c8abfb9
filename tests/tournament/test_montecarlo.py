import tracemalloc

import numpy as np
import pytest

from pyapp.steps import finish
from pyapp.tournament import draws, icm
from pyapp.tournament.icm import Tournament
from pyapp.tournament.montecarlo import Simulation


def spread(players):
    return np.random.default_rng(players).uniform(1, 5, players)


FIELDS = {
    "heads-up": (spread(2), Tournament(np.array([7.0, 3.0]))),
    "one table": (spread(10), Tournament(np.linspace(9, 1, 6))),
    "busted and unlisted": (np.array([4.0, 0, 9, 0]), Tournament(np.linspace(9, 1, 7), 4, 3)),
    "small field": (spread(30), Tournament(np.linspace(9, 1, 12), 40, 2)),
    "few paid": (spread(150), Tournament(np.linspace(9, 1, 30))),
    "all paid": (np.append(spread(120), 0), Tournament(np.linspace(9, 1, 121))),
    "one table of many": (spread(6), Tournament(np.linspace(9, 1, 15_000), 99_994, 3)),
}


def simulate(stacks, tournament, batches, seed=0):
    simulation = Simulation(stacks, tournament, seed)
    for trials in batches:
        simulation.play(trials)
    return simulation.estimate()


@pytest.mark.parametrize("name", FIELDS)
def test_estimates_lie_within_their_errors_of_the_exact_values(name):
    estimate = simulate(*FIELDS[name], [20_000])
    misses = np.abs(estimate.equities - finish(icm.equities(*FIELDS[name])))
    assert (misses <= 4.5 * estimate.errors + 1e-12).all()
    assert estimate.errors.max() < 0.03


@pytest.mark.parametrize("name", ["one table", "busted and unlisted", "small field"])
def test_places_approach_the_exact_chances(name):
    exact = finish(icm.places(*FIELDS[name]))
    misses = np.abs(simulate(*FIELDS[name], [100_000]).places - exact)
    assert (misses <= 5 * np.sqrt(exact / 100_000) + 2e-5).all()


@pytest.mark.parametrize("name", FIELDS)
def test_batches_do_not_change_a_bit(name):
    whole, cut = simulate(*FIELDS[name], [1000]), simulate(*FIELDS[name], [1, 332, 7, 660])
    assert whole.equities.tolist() == cut.equities.tolist()
    assert whole.errors.tolist() == cut.errors.tolist()
    assert whole.equities.tolist() != simulate(*FIELDS[name], [1000], seed=1).equities.tolist()


@pytest.mark.parametrize("name", ["heads-up", "few paid"])
def test_the_standard_error_is_the_spread_between_seeds(name):
    runs = [simulate(*FIELDS[name], [200], seed) for seed in range(200)]
    stated = np.mean([run.errors[0] for run in runs])
    assert np.std([run.equities[0] for run in runs]) == pytest.approx(stated, rel=0.2)


def test_one_trial_has_no_standard_error():
    estimate = simulate(*FIELDS["heads-up"], [1])
    assert sorted(estimate.equities) == [3, 7]
    assert np.isnan(estimate.errors).all()


@pytest.mark.parametrize("name", ["one table", "few paid"])
def test_memory_does_not_grow_with_the_trials(name):
    def peak(batches):
        tracemalloc.start()
        simulate(*FIELDS[name], [2000] * batches)
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    assert peak(40) < 1.1 * peak(2)


@pytest.mark.parametrize("count", [1, 2, 24, 30])
def test_alias_tables_give_each_way_its_chance(count):
    chances = np.random.default_rng(count).random((50, count)) ** 8
    chances[0] = 1
    chances /= chances.sum(axis=1, keepdims=True)
    thresholds, ways = draws._aliases(chances, cells=32)
    first = thresholds / 2**32
    drawn = np.bincount(ways, np.column_stack([first, 1 - first]).ravel() / 32)
    np.testing.assert_allclose(drawn, chances.ravel(), rtol=0, atol=2**-31)


@pytest.mark.parametrize("players", range(1, 11))
def test_every_table_size_draws_places_at_their_chances(players):
    stacks, tournament = spread(players), Tournament(np.ones(1))
    places = simulate(stacks, tournament, [50_000]).places
    np.testing.assert_allclose(places, finish(icm.places(stacks, tournament)), atol=0.01)
