import numpy as np
import pytest

from pyapp.steps import finish
from pyapp.tournament import icm
from pyapp.tournament.icm import Tournament, risk, utility_curve
from tests.tournament.judges import places_by_orders


def test_bubble_factors_follow_their_definition():
    stacks, prizes = np.array([60.0, 25, 25, 9, 3]), np.array([50.0, 30, 20, 0, 0])
    all_ins = finish(risk.all_ins(stacks, Tournament(prizes)))
    for i, j in [(0, 1), (1, 0), (1, 2), (4, 3), (3, 4)]:
        move = np.zeros(5)
        move[[i, j]] = np.array([1, -1]) * min(stacks[i], stacks[j])
        lost, now, won = (places_by_orders(stacks + k * move)[i] @ prizes for k in (-1, 0, 1))
        assert all_ins.factors[i, j] == pytest.approx((now - lost) / (won - now))
        needed = all_ins.required_equity[i, j]
        assert needed * won + (1 - needed) * lost == pytest.approx(now)


@pytest.mark.parametrize("unlisted", [0, 5000])
def test_winner_takes_all_is_a_game_for_chips(unlisted):
    tournament = Tournament(np.array([100.0]), unlisted, 4)
    factors = finish(risk.all_ins(np.array([9.0, 4, 2]), tournament)).factors
    np.testing.assert_allclose(factors, np.where(np.eye(3), np.nan, 1), atol=1e-7)


def test_nothing_is_gained_from_a_player_with_no_chips():
    factors = finish(risk.all_ins(np.array([9.0, 0, 2]), Tournament(np.array([7.0, 3])))).factors
    assert np.isfinite(factors).tolist() == [[0, 0, 1], [0, 0, 0], [1, 0, 0]]


def test_gamma_by_field_size_agrees_with_solving_each_field():
    prizes = np.geomspace(100, 10, 30)
    outlook = finish(risk.gamma_by_field_size(Tournament(prizes), 200))
    assert {3, 30, 31, 200} <= set(outlook.players)
    stacks = np.array(risk.VARIED_STACKS)
    for players in (3, 31, 200):
        fields = [Tournament(prizes, players - 1, (players - s) / (players - 1)) for s in stacks]
        values = [finish(icm.equities(s[None], t))[0] for s, t in zip(stacks, fields, strict=True)]
        expected = finish(utility_curve.best_gamma(stacks, np.array(values)))
        assert outlook.gammas[outlook.players == players] == pytest.approx(expected, abs=1e-4)
