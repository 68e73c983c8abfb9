import numpy as np
import pytest

from pyapp.cards.deck import cards_left
from pyapp.cards.ranges import blocked_by
from pyapp.games.postflop.hands import Matchup, holdem_hands
from pyapp.games.postflop.showdown.runouts import deal
from pyapp.steps import finish
from tests.games.postflop.slow import results


def pair_tables(matchup, board):
    """`[lead, mass and ties, hand, hand]` for player 0, as a mean over any river to come."""
    apart = [
        [not {*one} & {*two} for two in matchup.hands[1].cards] for one in matchup.hands[0].cards
    ]
    tables = 0
    for whole in [board] if len(board) == 5 else [(*board, card) for card in cards_left(board)]:
        first, second = (~blocked_by(whole)[hands.keys] for hands in matchup.hands)
        lead = 1 - np.array(results(matchup, whole))
        tables += np.array([lead, 1 + 0 * lead, lead == 0]) * np.outer(first, second) * apart
    return tables / (1 if len(board) == 5 else 44)


@pytest.mark.parametrize("seed", range(8))
def test_every_sum_agrees_with_the_table_of_all_pairs(seed):
    generator = np.random.default_rng(seed)
    board = tuple(generator.choice(52, 4, replace=False).tolist())
    densities = [(0.05, 0.1), (1, 0.004), (0.004, 1), (0.02, 0.02)][seed % 4]
    ranges = [(generator.random(1326) < density) * ~blocked_by(board) for density in densities]
    matchup = Matchup(tuple(holdem_hands(1.0 * weights, board) for weights in ranges), board)
    turn = finish(deal(matchup))
    rivers = turn.following[0]
    for runouts, at in ((turn, 0), (rivers, 47 - seed), (rivers.only(rivers.cards[seed]), 0)):
        tables = pair_tables(matchup, tuple(runouts.boards[at].tolist()))
        for player in (0, 1):
            reach = (
                generator.random((3, *runouts.live[1 - player].shape)) * runouts.live[1 - player]
            )
            sums = runouts.showdown(player)
            for sum_of, table, sign in zip(
                (sums.lead, sums.mass, sums.ties), tables, (-1, 1, 1), strict=True
            ):
                expected = reach[:, at] @ (sign * table if player else table.T)
                assert np.allclose(
                    finish(sum_of(reach))[:, at] * runouts.live[player][at], expected
                )
