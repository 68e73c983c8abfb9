"""The quick flop game, judged by the full one."""

import pickle
import random
from dataclasses import replace

import numpy as np
import pytest

from pyapp.cards.deck import cards_named
from pyapp.cards.ranges import blocked_by
from pyapp.games.policy import Lock
from pyapp.games.postflop.best_response import best_response
from pyapp.games.postflop.cfr.solver import PostflopSolver
from pyapp.games.postflop.game import make_game
from pyapp.games.postflop.hands import Matchup, holdem_hands
from pyapp.games.postflop.quick.flop import deal_quickly
from pyapp.games.postflop.quick.grouping import Resolution
from pyapp.games.postflop.quick.size import RESOLUTIONS
from pyapp.games.postflop.quick.solver import QuickSolver
from pyapp.games.postflop.showdown.runouts import deal
from pyapp.games.postflop.strategy import Plan, Strategy
from pyapp.games.postflop.tree import RoundSizes, Rules, grow
from pyapp.games.stakes import CHIPS, Icm
from pyapp.poker.sizes import ALL_IN, Size
from pyapp.reading.notation.ranges import read_range
from pyapp.steps import finish
from pyapp.tournament.icm import Tournament

HALF, MOST = (Size(0.5, "pot"),), (Size(0.75, "pot"),)
NO_BETS = RoundSizes(((), ()))
THREE_BET = "9c6c2d", "TT+,AQs+,A5s-A4s,KQs,AKo", "JJ-77,AQs-ATs,KJs+,QJs,JTs,T9s,AQo"
BUBBLE = Icm(np.array([200.0, 450]), Tournament(np.array([50.0, 30, 20])), np.array([150.0, 100]))


def matchup_of(board, *ranges):
    cards = cards_named(board)
    hands = [holdem_hands(read_range(text, []) * ~blocked_by(cards), cards) for text in ranges]
    return Matchup(tuple(hands), cards)


def game_of(dealing, rounds=(HALF, MOST, MOST), stakes=CHIPS, raises=(ALL_IN,)):
    sizes = [RoundSizes((bets,) * 2, (raises,) * 2) if bets else NO_BETS for bets in rounds]
    rules = Rules(100, 200, tuple(sizes), deals_cards=True)
    return finish(make_game(rules, finish(grow(rules)), finish(dealing), stakes))


def evs(evaluation):
    return [side.mean(side.value) for side in evaluation.sides]


@pytest.fixture(scope="module")
def solved():
    game = game_of(deal_quickly(matchup_of(*THREE_BET), RESOLUTIONS[0]))
    return game, finish(QuickSolver(game).solve(0.002)).evaluation


@pytest.mark.parametrize(
    "spot", [THREE_BET, ("AhAsAd", "KK,AcKc", "KK,22"), ("5h4h3h", "AhAd", "7h6h")]
)
def test_checking_down_is_exact(spot):
    matchup = matchup_of(*spot)
    quick, full = finish(deal_quickly(matchup, RESOLUTIONS[-1])), finish(deal(matchup))
    np.testing.assert_array_equal(quick.counts, full.counts)


def test_the_value_is_close_to_that_of_postflop_solver(solved):
    _, evaluation = solved
    assert evaluation.exploitability <= 0.002
    assert evs(evaluation)[0] == pytest.approx(73.463, abs=0.5)
    assert sum(evs(evaluation)) == pytest.approx(100, abs=1e-3)


@pytest.mark.parametrize("stakes", [CHIPS, BUBBLE])
def test_with_every_card_and_hand_apart_it_is_the_full_game(stakes):
    matchup = matchup_of("9c6c2d", "AcAd,KsKh:0.5,5h4h", "Jc8c,7s7d")
    quick = game_of(
        deal_quickly(matchup, Resolution(49, 3, 48, 8)), ((), MOST, (ALL_IN,)), stakes, ()
    )
    full = game_of(deal(matchup), ((), MOST, (ALL_IN,)), stakes, ())
    strategy = finish(QuickSolver(quick).solve(0.004)).evaluation
    true = finish(PostflopSolver(full).solve(0.004)).evaluation
    assert evs(strategy) == pytest.approx(evs(true), abs=0.003 * full.pot_worths.max())


def test_no_change_of_play_gains_more_than_the_best_response(solved):
    game, evaluation = solved
    strategy, chance = evaluation.strategy, random.Random(1)

    def shaken(shares):
        changed = {}
        for node, table in shares.items():
            mixed = table + np.reshape(
                [chance.random() for _ in table], (-1, *[1] * (table.ndim - 1))
            )
            changed[node] = (mixed / mixed.sum(axis=0)).astype(table.dtype)
        return changed

    later = {key: Plan(shaken(plan.shares)) for key, plan in strategy.later.items()}
    other = Strategy(shaken(strategy.opening), later)
    for player, side in enumerate(evaluation.sides):
        changed = finish(best_response(game, strategy.with_player(player, other))).sides[player]
        np.testing.assert_allclose(changed.best[0], side.best[0], rtol=1e-4, atol=0.05)
        assert (changed.value[0] <= side.best[0] + 0.05).all()
        assert changed.mean(changed.value) < side.mean(side.value)


def test_a_lock_on_the_flop_holds_and_costs(solved):
    game, evaluation = solved
    root, hands = game.tree.root, game.matchup.counts[0]
    lock = Lock(np.ones(hands, dtype=bool), np.repeat([[1.0], [0.0]], hands, axis=1))
    locked = finish(QuickSolver(replace(game, locks={(game.board, root): lock})).solve(0.002))
    assert not locked.evaluation.strategy.opening[root][1].any()
    assert evs(locked.evaluation)[0] < evs(evaluation)[0]


def test_a_copy_of_the_flop_is_the_same_game(solved):
    game, evaluation = solved
    copy = replace(game, runouts=pickle.loads(pickle.dumps(game.runouts)))
    assert evs(finish(best_response(copy, evaluation.strategy))) == evs(evaluation)
