import pickle
import random

import numpy as np
import pytest

from pyapp.cards.ranges import CLASSES
from pyapp.games.policy import Lock
from pyapp.games.preflop import (
    Result,
    Rules,
    Solver,
    endings,
    solve_decisions,
    value_game,
)
from pyapp.games.preflop.endings import Values
from pyapp.games.preflop.endings.two_way import TwoWayShowdown
from pyapp.games.preflop.tree import build_opening
from pyapp.games.stakes import CHIPS
from pyapp.poker.actions import FOLD, Action, Kind
from pyapp.steps import finish
from scripts.real_deck import best_response
from tests.games.preflop.slow import SlowModel
from tests.games.preflop.tables import (
    GAMES,
    evaluated,
    game_of,
    solved,
    stakes_of,
    table_of,
    tree_of,
)

hand = CLASSES.index


def mixed_strategies(tree):
    """Random, with more play for the hands near the top left of the grid."""
    chance, strategies = np.random.default_rng(0), {}
    for node in tree.decisions:
        weights = chance.random((len(node.actions), 169)) + 0.05
        weights[0] *= np.linspace(0.1, 8, 169)
        strategies[node.index] = weights / weights.sum(axis=0)
    return strategies


def only(*hands):
    plays = np.isin(CLASSES, hands)
    return Lock(np.ones(169, bool), np.array([~plays, plays], float))


@pytest.mark.parametrize("name", GAMES)
def test_action_worths_and_gaps_are_those_of_the_slow_model(name):
    game = GAMES[name]()
    strategies = mixed_strategies(game.tree)
    fast, slow = evaluated(game, strategies), SlowModel(game.tree, game.stakes, strategies)
    for node in game.tree.decisions:
        for child, worths in zip(node.children, fast.action_worths(node), strict=True):
            # The solver takes a folded hand's two cards one at a time, and the slow model together.
            folds = not all(node.seat in ending.state.in_hand for ending in child.endings)
            near = 0.01 * game.units[node.seat] if folds and not game.stakes.is_linear else 1e-6
            assert worths == pytest.approx(slow.value(child, node.seat), abs=near), child.name
    gains = [slow.gain(seat) for seat in slow.seats]
    assert fast.exploitability == pytest.approx(gains / game.units, abs=2e-3)


@pytest.mark.parametrize("name", GAMES)
def test_a_real_deck_finds_little_to_gain_and_the_same_means(name):
    solution = solved(name)
    game = solution.game
    dealt = best_response(game.tree, game.stakes, solution.strategies, 400_000)
    assert solution.gap <= 1e-3
    assert dealt.gap <= (0.025 if game.tree.rules.opens else 0.015)
    assert dealt.worths / game.units == pytest.approx(solution.mean_worths / game.units, abs=0.04)


def test_a_real_deck_sees_what_ranges_for_one_caller_give_away():
    table = table_of(4, 12, 3, 9, 15, 6, ante=0.125)
    narrow = finish(Solver(game_of(table, callers=1)).solve())
    tree, never = tree_of(table), only().shares
    known = {node.name: narrow.strategy(node) for node in narrow.game.tree.decisions}
    strategies = {node.index: known.get(node.name, never) for node in tree.decisions}
    assert best_response(tree, CHIPS, strategies, 300_000).gap > 0.7


def test_locked_ranges_stay_and_the_overcall_gets_its_side_pot():
    game = game_of(table_of(5, 20, 20))
    pushed, called = (game.tree.named[name] for name in ("", "allin"))
    locks = {pushed.index: only("AA"), called.index: only("JJ", "TT", "99", "88")}
    solution = finish(Solver(game, locks).solve())
    assert (solution.strategy(called) == locks[called.index].shares).all()
    assert solution.gap <= 1e-3
    overcall = game.tree.named["allin/allin"]
    assert solution.strategy(overcall)[1, [hand("KK"), hand("72o")]].tolist() == [1, 0]
    lines = solution.breakdown(overcall, hand("KK"), 1).lines
    assert lines[Result.WIN].ev == pytest.approx(25)
    assert lines[Result.SIDE_POT].ev == pytest.approx(10, abs=0.2)
    assert lines[Result.LOSE].ev == pytest.approx(-20)
    assert lines[Result.WIN].chance + lines[Result.SIDE_POT].chance == pytest.approx(0.8, abs=0.03)


def test_a_node_that_is_never_reached_still_gets_the_best_answer():
    game = game_of(table_of(12, 12, 12))
    solution = finish(Solver(game, {0: only()}).solve())
    for name in ("allin", "allin/allin", "allin/fold"):
        node = game.tree.named[name]
        assert solution.reach(node) == 0
        assert solution.gap_at(node) < 0.01
        assert solution.strategy(node)[1, [hand("AA"), hand("72o")]].tolist() == [1, 0]


def test_the_nodes_of_a_played_hand_are_settled_however_rare():
    played = (Action(Kind.RAISE, 2.2), Action(Kind.CALL, 2.2), FOLD, FOLD)
    game = game_of(table_of(9, 21, 14, 16), (200, 120, 80, 50), (80, 20, 10, 10), played=played)
    solution = finish(Solver(game).solve())
    assert solution.reach(game.tree.played[-1][0]) < 1e-3
    assert max(solution.gap_at(node) for node, _ in game.tree.played) < 0.03


@pytest.mark.parametrize("name", GAMES)
def test_a_breakdown_adds_up_to_the_actions_worth(name):
    solution = solved(name)
    for node in solution.game.tree.decisions[:6]:
        for action, worth in enumerate(solution.action_worths(node)[:, hand("KQs")]):
            lines = solution.breakdown(node, hand("KQs"), action).lines.values()
            assert sum(line.chance for line in lines) == pytest.approx(1, abs=1e-3)
            near = 0.01 * solution.game.units[node.seat]
            assert sum(line.chance * line.worth for line in lines) == pytest.approx(worth, abs=near)


def test_a_call_for_chips_needs_its_pot_odds():
    solution = solved("short")
    parts = solution.breakdown(solution.game.tree.named["allin/fold"], hand("A5s"), 1)
    assert (parts.folding.ev, parts.needed) == pytest.approx((-1, 5 / 12.5))


def test_a_knockout_shows_the_bounty_in_its_win():
    solution = solved("knockout")
    parts = solution.breakdown(solution.game.tree.named["allin/fold/fold"], hand("A5s"), 1)
    # Half of 360 at once, and 30.5 of the 74 chips' share of the rest, where 22 had all 760.
    assert parts.lines[Result.WIN].bounty == pytest.approx(180 + (30.5 * 580 - 22 * 760) / 74)
    # Folding gives up the share of the blind and the ante.
    assert parts.folding.bounty == pytest.approx(-2 * 760 / 74)


def test_a_free_check_is_measured_against_giving_up_the_blind():
    solution = finish(Solver(game_of(table_of(15, 15), limps="SB"), accuracy=0.05).solve())
    assert solution.folding_worth(solution.game.tree.named["call"]) == pytest.approx(-1)


def test_the_folds_before_an_opening_leave_more_aces():
    def chance_of_aces(seats):
        tree = finish(build_opening(table_of(*[10] * seats), Rules(), seats - 2, Rules()))
        call = tree.root.children[1]
        strategies = {tree.root.index: only("87s").shares, call.index: only("AA").shares}
        solution = evaluated(finish(value_game(tree, CHIPS)), strategies)
        return 1 - solution.breakdown(tree.root, hand("87s"), 1).lines[Result.UNCALLED].chance

    assert chance_of_aces(2) == pytest.approx(6 / 1225)
    assert 1.1 < chance_of_aces(9) / chance_of_aces(2) < 1.5


def test_the_cost_of_another_strategy_is_what_the_seat_loses_by_it():
    game = game_of(table_of(15, 15), opens=(2,), limps="SB")
    solution, others = finish(Solver(game).solve()), mixed_strategies(game.tree)
    own = {node.index: others[node.index] for node in game.tree.decisions if node.seat == 0}
    switched = evaluated(game, {**solution.strategies, **own})
    lost = solution.ev[0] - switched.ev[0]
    assert solution.cost_of_playing(0, others) == pytest.approx(lost, abs=0.01)
    assert lost > 0.2


def test_less_realisation_costs_the_seat_out_of_position():
    def big_blinds_ev(realisation):
        game = game_of(table_of(25, 25), opens=(2,), limps="SB", realisation=realisation)
        return finish(Solver(game, accuracy=0.01).solve()).ev[1]

    assert big_blinds_ev(0.7) < big_blinds_ev(1) - 0.1


@pytest.mark.parametrize("seed", range(8))
def test_chips_and_chances_add_up_at_odd_tables(seed):
    pick = random.Random(seed).choice
    stacks = [pick([0.3, 1, 1.4, 2, 7, 30]) for _ in range(pick([2, 3, 4]))]
    table = table_of(*stacks, ante=pick([0, 0.2]), bb_ante=pick([0, 1]))
    tree = tree_of(table, callers=pick([1, 2]), opens=pick([(), (2,)]), limps=pick([False, True]))
    solution = finish(Solver(finish(value_game(tree, CHIPS)), accuracy=0.01).solve(lambda _: False))
    assert solution.gap <= 0.01
    assert solution.ev.sum() == pytest.approx(0, abs=1e-9)
    assert sum(map(solution.reach, tree.endings)) == pytest.approx(1)
    for node in tree.decisions:
        assert solution.presence(node).sum() == pytest.approx(solution.reach(node))


@pytest.mark.parametrize(("cards", "is_mistake"), [("AQs", True), ("72o", False)])
def test_one_decision_solved_alone_agrees_with_the_whole_tree(cards, is_mistake):
    table, prizes = table_of(12, 9, 15, 7, 11, bb_ante=1), (50, 30, 20)
    played = (FOLD, Action(Kind.RAISE, 9, True), FOLD)
    solving = solve_decisions(table, stakes_of(table, prizes), Rules(played=played), 2, hand(cards))
    (decision,) = finish(solving)
    assert decision.node.name == "fold/allin"
    assert (decision.loss > 0) == is_mistake
    whole = finish(Solver(game_of(table, prizes)).solve())
    evs = whole.action_ev(whole.game.tree.named["fold/allin"])[:, hand(cards)]
    assert decision.loss == pytest.approx(evs.max() - evs[0], abs=decision.margin)


def test_a_fold_behind_two_all_ins_is_a_decision_too():
    table = table_of(5, 6, 20, 20)
    played = (Action(Kind.RAISE, 5, True), Action(Kind.RAISE, 6, True), FOLD, FOLD)
    (decision,) = finish(solve_decisions(table, CHIPS, Rules(played=played), 2, hand("AA")))
    assert decision.loss > 5


@pytest.mark.parametrize("name", GAMES)
def test_a_solution_is_small_plain_data(name):
    solution = finish(Solver(GAMES[name](), accuracy=0.05).solve())
    packed = pickle.dumps(solution)
    copy = pickle.loads(packed)
    assert len(packed) < 20_000 + 8_000 * len(solution.game.tree.nodes)
    assert (copy.gap, copy.ev.tolist()) == (solution.gap, solution.ev.tolist())
    for node, same in zip(solution.decisions, copy.decisions, strict=True):
        for read in ("strategy", "action_ev", "presence", "frequencies", "locked", "yardstick"):
            assert np.array_equal(getattr(copy, read)(same), getattr(solution, read)(node))
        assert copy.breakdown(same, 0, 1) == solution.breakdown(node, 0, 1)


def test_a_wrong_cache_in_the_solver_cannot_hide_from_the_best_response(monkeypatch):
    monkeypatch.setattr(TwoWayShowdown, "quick_worths", lambda *_: 0.0)
    assert finish(Solver(game_of(table_of(10, 10))).solve(lambda _: True)).gap > 0.5


def test_a_new_kind_of_ending_needs_only_its_own_class(monkeypatch):
    class CoinToss(TwoWayShowdown):
        has_quick_part = False

        def values(self, ranges):
            weights = np.tile([0.5, 0, 0.5], (len(self.nodes), 1))
            return Values(np.ones_like(ranges) * (self.own @ weights[0])[..., None], weights)

    usual = endings.kinds()
    monkeypatch.setattr(endings, "kinds", lambda: [CoinToss, *usual])
    solution = finish(Solver(finish(value_game(tree_of(table_of(10, 10)), CHIPS))).solve())
    # An all-in is worth nothing to either, which beats giving up a blind.
    call = solution.game.tree.named["allin"]
    assert solution.action_ev(call)[1] == pytest.approx(1)
    assert solution.breakdown(call, hand("AA"), 1).equity == pytest.approx(0.5)
