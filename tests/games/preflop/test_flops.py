"""Trees that suit the stacks, and the flops at their ends."""

from dataclasses import replace
from functools import cache

import numpy as np
import pytest

from pyapp.cards.ranges import CLASSES
from pyapp.cards.removal import DEALT
from pyapp.games.preflop import (
    AUTOMATIC,
    Solver,
    build_tree,
    solve_decisions,
    start_from,
    value_game,
)
from pyapp.games.stakes import CHIPS
from pyapp.reading.notation.lines import read_line, replay_line
from pyapp.steps import finish
from tests.games.preflop.tables import evaluated, stakes_of, table_of

BUBBLE = (500, 300, 200)


def rules_of(table, played="", **changes):
    return replace(AUTOMATIC, played=replay_line(table, read_line(played, [])).actions, **changes)


def tree_of(*stacks, **rules):
    table = table_of(*stacks)
    return finish(build_tree(table, rules_of(table, **rules)))


def game_of(*stacks, prizes=(), **rules):
    tree = tree_of(*stacks, **rules)
    return finish(value_game(tree, stakes_of(tree.table, prizes)))


@cache
def solved(*stacks, **rules):
    return finish(Solver(game_of(*stacks, **rules), accuracy=0.01).solve())


def offered(tree, node):
    return "/".join(action.preflop_name for action in tree.named[node].actions)


@pytest.mark.parametrize(
    ("stacks", "node", "actions"),
    [
        ((4, 4, 4), "", "fold/allin"),
        ((4, 4, 4), "fold", "fold/allin"),
        ((15, 15, 15), "", "fold/raise 2/allin"),
        ((15, 15, 15), "fold", "fold/call/raise 2.5/allin"),
        ((15, 15, 15), "raise 2", "fold/call/allin"),
        ((100, 100, 100, 100), "", "fold/raise 2.5"),
        ((100, 100, 100, 100), "raise 2.5", "fold/call/raise 7.5"),
        ((100, 100, 100, 100), "raise 2.5/fold", "fold/call/raise 10"),
        ((100, 100, 100, 100), "raise 2.5/call", "fold/raise 12.5"),
        ((100, 100, 100, 100), "raise 2.5/call/fold", "fold/call/raise 12.5"),
        ((100, 100, 100, 100), "raise 2.5/raise 7.5/fold/fold", "fold/call/raise 18.8/allin"),
        ((100, 100), "call", "check/raise 4"),
        ((100, 6, 6), "", "fold/allin"),
        ((5, 100, 100), "allin", "fold/call/raise 20"),
        ((5, 100, 100), "allin/fold", "fold/allin"),
    ],
)
def test_a_seat_gets_the_actions_that_suit_its_stack(stacks, node, actions):
    assert offered(tree_of(*stacks), node) == actions


@pytest.mark.parametrize("seed", range(8))
def test_every_action_is_legal_and_every_decision_is_a_choice(seed):
    random = np.random.default_rng(seed)
    stacks = np.exp(random.uniform(np.log(1), np.log(200), random.integers(2, 7))).round(1)
    for node in tree_of(*stacks.tolist()).decisions:
        assert len({action.preflop_name for action in node.actions}) == len(node.actions) > 1
        assert all(action.all_in or node.state.is_legal(action) for action in node.actions)


def test_a_played_raise_replaces_a_usual_one_that_is_like_it():
    assert offered(tree_of(100, 100, 100, played="raise 2.2"), "") == "fold/raise 2.2"
    assert offered(tree_of(100, 100, 100, played="raise 8"), "") == "fold/raise 2.5/raise 8"
    assert offered(tree_of(100, 100, 100, played="allin"), "") == "fold/raise 2.5/allin"
    given = tree_of(100, 100, 100, played="raise 2.2", opens=(2.5,))
    assert offered(given, "") == "fold/raise 2.2/raise 2.5"


def test_a_seat_still_to_act_in_a_played_hand_has_its_decision():
    tree = tree_of(9, 9, 9, 9, played="allin/allin", callers=1)
    assert [node.name for node in tree.shown[2:]] == ["allin/allin", "allin/allin/fold"]


@pytest.mark.parametrize("prizes", [(), BUBBLE])
def test_the_seats_share_all_that_there_is(prizes):
    solution = solved(30, 4, 30, 22, prizes=prizes)
    assert {len(gains) for gains in solution.flop_gains.values()} == {2, 3}
    assert np.abs(solution.flop_means).max() > 0.1
    assert solution.ending_worths.sum(axis=1) == pytest.approx(0, abs=1e-6)


def test_the_house_rakes_only_pots_that_see_a_flop_and_up_to_its_cap():
    solution = solved(20, 20, rake=0.05, rake_cap=1.5, realisation=1.0)
    named = solution.game.tree.named
    endings = ("raise 2/fold", "raise 2/call", "allin/allin")
    taken = [-solution.ending_worths[named[name].index].sum() for name in endings]
    assert taken == pytest.approx([0, 0.2, 1.5])


def test_a_covered_stack_on_the_bubble_takes_less_from_a_flop_than_for_chips():
    stacks = (60, 8, 25, 25)
    strategies = solved(*stacks).strategies

    def taken(prizes):
        solution = evaluated(game_of(*stacks, prizes=prizes), strategies)
        [(node, chips)] = solution.chips_taken([solution.game.tree.named["raise 2/fold/fold/call"]])
        return np.average(chips[1], weights=solution.range_of(3, node) * DEALT)

    assert taken(BUBBLE) < 0.95 * taken(())


def test_the_ways_that_a_call_ends_add_up_to_its_worth():
    solution, hand = solved(30, 4, 30, 22, prizes=BUBBLE), CLASSES.index("JTs")
    node = solution.game.tree.named["raise 2/fold/fold"]
    lines = solution.breakdown(node, hand, 1).lines
    assert [*lines] == ["flop"]
    assert lines["flop"].worth == pytest.approx(solution.action_worths(node)[1, hand])


def test_a_like_table_starts_close_to_its_answer():
    like = solved(30, 4, 30, 22, prizes=())
    game, gaps = game_of(34, 5, 28, 24), []
    for start in (None, start_from(like.game.tree, like.strategies)):
        gaps.append(finish(Solver(game, start=start).solve(lambda _: True)).gap)
    assert gaps[1] < gaps[0] / 2


def test_one_decision_is_worth_about_what_it_is_in_the_whole_tree():
    played, stacks = "raise 2.2/fold/fold/call", (40, 40, 40, 40)
    table, whole = table_of(*stacks), solved(*stacks)
    [part] = finish(solve_decisions(table, CHIPS, rules_of(table, played), 3, CLASSES.index("K7o")))
    assert len(part.solution.decisions) < len(whole.decisions) / 2
    calling = whole.action_ev(whole.game.tree.named[part.node.name])[1]
    errors = (part.solution.action_ev(part.node)[1] - calling)[np.abs(calling) < 0.5]
    assert np.sqrt((errors**2).mean()) < 0.1
