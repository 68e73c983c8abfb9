import tracemalloc

import numpy as np
import pytest

from pyapp.steps import finish
from pyapp.tournament import icm
from pyapp.tournament.icm import Tournament, finishing_orders
from pyapp.tournament.icm.montecarlo import Simulation, prize_spreads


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


def spreads_of(stacks, tournament):
    return finish(prize_spreads(stacks, tournament, finish(icm.equities(stacks, tournament))))


def simulate(stacks, tournament, batches, seed=0, spreads=None):
    spreads = spreads_of(stacks, tournament) if spreads is None else spreads
    simulation = Simulation(stacks, tournament, spreads, seed)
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
    spreads = spreads_of(*FIELDS[name])
    runs = [simulate(*FIELDS[name], [200], seed, spreads) for seed in range(200)]
    stated = np.mean([run.errors[0] for run in runs])
    assert np.std([run.equities[0] for run in runs]) == pytest.approx(stated, rel=0.2)


@pytest.mark.parametrize("name", ["heads-up", "one table", "busted and unlisted", "small field"])
def test_spreads_follow_from_the_chances_of_each_place(name):
    stacks, tournament = FIELDS[name]
    chances, prizes = finish(icm.places(stacks, tournament)), tournament.prizes_for(len(stacks))
    variances = chances @ prizes**2 - (chances @ prizes) ** 2
    expected = np.sqrt(variances) * (stacks > 0)  # Players with no chips are not simulated.
    np.testing.assert_allclose(spreads_of(stacks, tournament), expected, atol=1e-9)


@pytest.mark.parametrize(
    ("stacks", "tournament", "trials"),
    [
        (np.array([900.0, 700, 50, 20, 10, 5]), Tournament(np.ones(5)), 10_000),
        (spread(500), Tournament(np.array([1e6, 4e5, 1e5] + [1e3] * 70)), 50),
    ],
    ids=["satellite", "top-heavy"],
)
def test_two_errors_cover_the_truth_when_an_outcome_is_rare(stacks, tournament, trials):
    exact, spreads = finish(icm.equities(stacks, tournament)), spreads_of(stacks, tournament)
    runs = [simulate(stacks, tournament, [trials], seed, spreads) for seed in range(50)]
    assert np.mean([np.abs(run.equities - exact) <= 2 * run.errors for run in runs]) > 0.9


@pytest.mark.parametrize("players", [3, 40, 150])
def test_a_certain_prize_has_no_error(players):
    stacks, tournament = np.append(spread(players), 0), Tournament(np.full(players, 0.1))
    assert not simulate(stacks, tournament, [5]).errors.any()


@pytest.mark.parametrize("name", ["one table", "few paid"])
def test_memory_does_not_grow_with_the_trials(name):
    spreads = spreads_of(*FIELDS[name])

    def peak(batches):
        tracemalloc.start()
        simulate(*FIELDS[name], [2000] * batches, spreads=spreads)
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    assert peak(40) < 1.1 * peak(2)


@pytest.mark.parametrize("count", [1, 2, 24, 30])
def test_alias_tables_give_each_way_its_chance(count):
    chances = np.random.default_rng(count).random((50, count)) ** 8
    chances[0] = 1
    chances /= chances.sum(axis=1, keepdims=True)
    thresholds, ways = finishing_orders._aliases(chances, cells=32)
    first = thresholds / 2**32
    drawn = np.bincount(ways, np.column_stack([first, 1 - first]).ravel() / 32)
    np.testing.assert_allclose(drawn, chances.ravel(), rtol=0, atol=2**-31)


@pytest.mark.parametrize("players", range(1, 11))
def test_every_table_size_draws_places_at_their_chances(players):
    stacks, tournament = spread(players), Tournament(np.ones(1))
    places = simulate(stacks, tournament, [50_000]).places
    np.testing.assert_allclose(places, finish(icm.places(stacks, tournament)), atol=0.01)
