"""A subclass of `Stakes` that defines only `worth` is right in every game."""

from dataclasses import dataclass

import numpy as np
import pytest

import pyapp
from pyapp.forms import stakes as stakes_form
from pyapp.games.potcontrol.searched import SearchedRound, search
from pyapp.games.potcontrol.sizes import SizeGrid
from pyapp.games.potcontrol.solve import solve_spot
from pyapp.games.stakes import Stakes, make_stakes
from pyapp.steps import finish
from tests.games.potcontrol.spots import by_recursion, play_out, random_spot
from tests.views import Solved

BETTINGS = ["limit", "pot", "potlimit", "nolimit"]
BUBBLE = {"stakes": "icm", "stacks": "40 90 30 25", "payouts": "500 300 200", "pot": "10"}
RIVER = {"board": "Ks9h5d3c2s", "oop": "AK, 99, QJs", "ip": "KQ, 55, JTs"}
PUSHES = {"stacks": "10 10", "opens": "none"}


@dataclass(frozen=True)
class Disguised(Stakes):
    """The worth of a built-in kind, and nothing else of it."""

    kind: Stakes

    def worth(self, outcomes):
        return self.kind.worth(outcomes)


def loss_averse(won):
    """A loss counts double, and nothing is worth 0."""
    return 7 + np.where(won < 0, 2 * won, won)


class LossAverse(Stakes):
    def worth(self, outcomes):
        yield from ()
        return loss_averse(outcomes.won)


@pytest.fixture
def loss_averse_players(monkeypatch):
    monkeypatch.setattr(stakes_form, "make_stakes", lambda *_, **__: LossAverse())


@pytest.mark.parametrize(
    ("tool", "fields", "keys", "tolerance"),
    [
        *(
            ("potcontrol", chips | {"outs": "15", "betting": betting}, ["ev_made", "ev_draw"], 1e-3)
            for betting in BETTINGS
            for chips in (BUBBLE | {"bets": "5"}, {"pot": "10", "stack": "40", "bets": "5"})
        ),
        ("akq", BUBBLE | {"oop": "K", "ip": "A:0.25,Q"}, ["ev"], 1e-3),
        ("postflop", BUBBLE | RIVER, ["ev"], 1e-3),
        ("postflop", RIVER | {"board": "Ks9h5d3c", "pot": "10", "stack": "5"}, ["ev"], 0.05),
        ("preflop", PUSHES | {"stacks": "10 4 10"}, ["ev"], 0.005),
        ("equity", BUBBLE | {"hands": "AhAd; 8c7c; KsKh", "board": "9c6c2d"}, ["all_in"], 1e-9),
    ],
)
def test_the_worth_of_a_built_in_kind_gives_its_result(tool, fields, keys, tolerance, monkeypatch):
    usual = pyapp.run(tool, **fields)
    monkeypatch.setattr(stakes_form, "make_stakes", lambda *a, **k: Disguised(make_stakes(*a, **k)))
    own = pyapp.run(tool, **fields)
    for key in keys:
        assert own[key] == pytest.approx(usual[key], abs=tolerance)


@pytest.mark.parametrize("betting", BETTINGS)
@pytest.mark.parametrize("seed", range(6))
def test_pot_control_agrees_with_plain_recursion(seed, betting):
    spot = random_spot(seed, betting)

    def worth(made_wins):
        return loss_averse(np.array([made_wins, spot.pot - made_wins])) - 7

    if not spot.any_size:
        played, (slow, _) = finish(solve_spot(spot, LossAverse())).round, play_out(spot, worth)
    else:
        grid = SizeGrid.even(spot, 9)
        played = SearchedRound(finish(search(grid, LossAverse(), spot.stack)).rounds[0])
        slow = by_recursion(spot, worth, grid.totals()[0].tolist())
    assert played.worth == pytest.approx(slow, abs=1e-6)


@pytest.mark.usefixtures("loss_averse_players")
@pytest.mark.parametrize("betting", BETTINGS)
def test_pot_control_lets_a_loss_averse_draw_be_bet_out(betting):
    """With 15 outs of 44, a call of 100 wins 200 or loses 100. For chips that pays."""
    fields = {"pot": "100", "stack": "100", "outs": "15", "cards": "1", "bets": "100"}
    solved = Solved("potcontrol", **fields, betting=betting)
    result = solved.job.result(solved.solution)
    assert (result["lines"][0], result["ev_made"]) == ("bet 100/fold", pytest.approx(100))
    assert "no longer sum to the pot" in " ".join(solved.text().split())


@pytest.mark.usefixtures("loss_averse_players")
@pytest.mark.parametrize(
    ("tool", "hands", "catcher", "bluff"),
    [
        ("akq", {"oop": "K", "ip": "A:0.25,Q"}, "K", "Q"),
        ("postflop", RIVER | {"oop": "9c8c", "ip": "KhKd:0.25, QhJh"}, "9c8c", "QhJh"),
    ],
)
def test_a_bluff_catcher_and_a_bluff_are_made_indifferent(tool, hands, catcher, bluff):
    """A bluff of 2 wins 2 or costs 4, so a third are called. A call wins 4 or costs 4, so there
    are as many bluffs as value bets. For chips, both would be a half."""
    sizes = {"oop_bets": "none", "ip_bets": "allin", "accuracy": "0.001%"}
    strategy = pyapp.run(tool, **hands, **sizes, pot="2", stack="2")["strategy"]
    assert strategy["check/bet 2"][catcher]["call"] == pytest.approx(1 / 3, abs=0.003)
    assert strategy["check"][bluff]["bet 2"] == pytest.approx(0.25, abs=0.003)


def test_preflop_values_a_call_by_the_worth_of_each_way_it_ends(monkeypatch):
    """Against a push of any two, aces win 84.93% and tie 0.54%. Folding loses the big blind."""
    monkeypatch.setattr(stakes_form, "make_stakes", lambda *_, **__: LossAverse())
    result = pyapp.run("preflop", **PUSHES, lock="SB:any")
    gain = 0.8493 * 10 - 0.1453 * 20 + 2
    assert result["action_ev"]["allin"]["AA"]["allin"] == pytest.approx(gain, abs=0.005)
    assert result["strategy"]["allin"]["K7o"]["fold"] == pytest.approx(1, abs=0.01)


@pytest.mark.usefixtures("loss_averse_players")
def test_an_all_in_is_valued_by_the_worth_of_winning_and_of_losing():
    result = pyapp.run("equity", hands="AhAd; 8c7c", board="9c6c2d3s", pot="100", stack="400")
    wins, all_in = result["wins"][0], result["all_in"]
    assert all_in["gain"] == pytest.approx(wins * 500 - (1 - wins) * 800)
    assert all_in["needed"] == pytest.approx(800 / 1300)
