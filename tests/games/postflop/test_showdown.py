import numpy as np
import pytest

from pyapp.cards.ranges import blocked_by
from pyapp.games.postflop.best_response import results_against
from pyapp.games.postflop.hands import Matchup, holdem_hands
from pyapp.games.postflop.showdown import Sorted, Tabled


@pytest.mark.parametrize("seed", range(8))
def test_running_sums_and_tallies_agree_with_the_table_of_all_pairs(seed):
    generator = np.random.default_rng(seed)
    board = tuple(generator.choice(52, 5, replace=False).tolist())
    densities = [(0.2, 0.3), (1, 0.004), (0.004, 1), (0.05, 0.05)][seed % 4]
    ranges = [(generator.random(1326) < density) * ~blocked_by(board) for density in densities]
    matchup = Matchup(tuple(holdem_hands(1.0 * weights, board) for weights in ranges))
    assert not matchup.is_small
    for player in (0, 1):
        reach = generator.random((4, matchup.counts[1 - player]))
        payoffs = generator.normal(size=(4, 3))
        fast, slow = Sorted(matchup, player), Tabled(matchup, player)
        expected = slow.showdowns(reach, payoffs)
        assert np.allclose(fast.showdowns(reach, payoffs), expected)
        assert np.allclose(fast.folds(reach, payoffs), slow.folds(reach, payoffs))
        results = results_against(matchup, player, reach)
        assert np.allclose((results * payoffs.T[..., None]).sum(axis=0), expected)
