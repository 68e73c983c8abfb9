import json

import numpy as np
import pytest

import pyapp
from pyapp.app.job import Job
from pyapp.cards.dealing import Dealer
from pyapp.cards.ranges import CLASSES
from pyapp.games.preflop.endings.many_way import PricedIn
from pyapp.steps import finish
from scripts.real_deck import best_response

BOUNTIES = {"payouts": "50 30 20", "bounties": "30"}


def solved(**fields):
    return finish(Job("preflop", fields).work(explore=False)).solution


def test_four_all_in_for_side_pots_and_bounties_hold_against_a_real_deck():
    solution = solved(stacks="2 3 5 4", ante="0.25", opens="none", callers="all", **BOUNTIES)
    game = solution.game
    assert solution.reach(game.tree.named["allin/allin/allin/allin"]) > 0.02
    real = best_response(game.tree, game.stakes, solution.strategies, 400_000)
    assert real.gap < 0.005
    assert real.worths / game.units == pytest.approx(solution.mean_worths / game.units, abs=0.03)


def test_the_table_and_a_dealt_main_pot_agree_with_dealing_everything():
    solution = solved(stacks="9 6 8 1.5", opens="none", **BOUNTIES)
    game, node = solution.game, solution.game.tree.named["allin/allin/allin/allin"]
    [quick] = game.batched([node])
    assert isinstance(quick, PricedIn)
    ranges = np.array([[solution.range_of(seat, node) + 1e-9] for seat in node.contenders])
    found = quick.values(ranges.copy())
    places = np.argsort([-game.tree.table.stacks[seat] for seat in node.contenders])
    dealer = Dealer(ranges[places, 0])
    for place, hero in enumerate(places):
        dealt = finish(dealer.mean_payoffs(place, quick.own[hero, 0], 30_000))
        errors = (found.worths[hero, 0] - dealt) / np.ptp(quick.own[hero, 0])
        # For a seat before the last, this ending is a small part of what its push is worth.
        assert np.sqrt(np.mean(errors**2)) < (0.006 if hero == 3 else 0.02)
    assert found.chances[0] == pytest.approx(finish(dealer.chances(30_000)), abs=0.03)


def test_a_five_way_call_is_written_out():
    fields = {"stacks": "6 9 4 12 8", "opens": "none", "played": "allin/allin/allin/allin"}
    solution, hand = solved(**fields), CLASSES.index("JTs")
    node = solution.game.tree.named[fields["played"]]
    lines = solution.breakdown(node, hand, 1).lines.values()
    total = sum(line.chance * line.worth for line in lines)
    assert total == pytest.approx(solution.action_worths(node)[1, hand], abs=0.2)
    assert solution.ev.sum() == pytest.approx(0, abs=1e-9)


def test_a_family_pot_favours_position_and_loses_no_chips():
    fields = {"stacks": "8 x 4", "played": "call/call/call/check", "accuracy": "5%"}
    solution = solved(**fields)
    ending = solution.game.tree.named[fields["played"]]
    gains = solution.flop_means[ending.index]
    assert len(ending.contenders) == 4
    assert gains.sum() == pytest.approx(0, abs=1e-9)
    assert gains[1] > gains[2]


def test_the_sheet_gives_a_pasted_fourth_seat_its_decision():
    result = pyapp.run("pushfold", stacks="10 x 4", played="allin/allin/allin")
    assert result["gain"]["BB v CO+BTN+SB"]["K7o"] < -1.5
    json.dumps(result, allow_nan=False)
