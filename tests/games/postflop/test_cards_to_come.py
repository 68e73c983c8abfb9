"""Turns and flops, judged deal by deal."""

import random
from dataclasses import replace

import numpy as np
import pytest

from pyapp.app.job import Job
from pyapp.cards.deck import NAMES, cards_named, names_of
from pyapp.cards.ranges import COMBINATIONS, blocked_by
from pyapp.games.postflop.analysis import Analysis
from pyapp.games.postflop.best_response import best_response
from pyapp.games.postflop.cfr.solver import PostflopSolver
from pyapp.games.postflop.cfr.whole_game import EXACT, GameCfr
from pyapp.games.postflop.studies.next_card import study_next_cards
from pyapp.games.regret import DISCOUNTED
from pyapp.steps import finish
from pyapp.tools.postflop import solve as solving
from tests.games.postflop.slow import solve, worths

BUBBLE = {"stakes": "icm", "stacks": "20 45 15 10", "payouts": "50 30 20"}
STAKES = [{"stack": "20"}, BUBBLE, {"stakes": "crra", "gamma": "0.6", "stacks": "20 30"}]


def small_game(seed, cards, hands):
    """Cards from the top of the deck, so that hands block each other and tie."""
    generator = random.Random(seed)
    board = generator.sample(range(28, 52), cards)
    free = COMBINATIONS[~blocked_by([*board, *range(28)])].tolist()
    oop, ip = ([*map(names_of, generator.sample(free, hands))] for _ in "01")
    card = next(name for name in NAMES[::-1] if name not in names_of(board) + ip[0])
    line = "/".join(f"check/check/{name}" for name in ["2c", card][cards - 3 :])
    fields = {"board": names_of(board), "oop": ":0.5,".join(oop), "ip": ",".join(ip), "pot": "10"}
    return (
        fields | STAKES[seed % 3] | {"lock": f"{line}/check:{ip[0]}:check=0.3; :{oop[0]}:check=0.6"}
    )


def assert_judged_rightly(game, evaluation):
    values, bests = np.transpose([worths(game, evaluation.strategy, player) for player in (0, 1)])
    assert [side.mean(side.value) for side in evaluation.sides] == pytest.approx(values, abs=1e-5)
    assert evaluation.exploitability == pytest.approx(
        ((bests - values) / game.pot_worths).mean(), abs=1e-6
    )


@pytest.mark.parametrize("seed", range(3))
def test_a_slow_best_response_confirms_the_gap_on_a_turn(seed):
    sizes = {"oop_bets": "50%", "ip_bets": "geo", "ip_raises": "allin", "accuracy": "0.2%"}
    analysis = solve("postflop", **small_game(seed, 4, 5), **sizes).analysis
    assert analysis.gap <= 0.002
    assert_judged_rightly(analysis.game, analysis.evaluation)


def unsolved(monkeypatch, fields):
    """The game that the tool would solve."""
    games = []
    monkeypatch.setattr(
        solving, "PostflopSolver", lambda game: games.append(game) or PostflopSolver(game)
    )
    work = Job("postflop", fields).work(explore=False)
    while not games:
        next(work)
    return games[0]


def test_a_slow_best_response_confirms_the_gap_on_a_flop_with_a_coarse_river(monkeypatch):
    sizes = {"oop_bets": "allin", "ip_bets": "none", "turn_bets": "allin", "river_bets": "allin"}
    game = unsolved(monkeypatch, small_game(1, 3, 2) | sizes)
    cfr = GameCfr(game, DISCOUNTED, groups=2)
    finish(cfr.prepare())
    for iteration in (1, 2, 3):
        finish(cfr.iterate(iteration))
    strategy = finish(cfr.strategy(True, 0))
    # The turn with the lock keeps its rivers exact.
    assert sum(plan.groups is not None for plan in strategy.later.values()) == 2 * 48
    assert_judged_rightly(game, finish(best_response(game, strategy)))


def test_finer_groups_go_on_from_the_coarser_and_close_the_gap(monkeypatch):
    fields = {"board": "Ks9h5d2c", "oop": "TT-77,KQ,QJs,87s,A5s", "ip": "QQ+,AK,AQs,JTs,98s"}
    game = unsolved(monkeypatch, fields | {"pot": "10", "stack": "30"})
    cfr, gaps = GameCfr(game, DISCOUNTED, groups=3), []
    finish(cfr.prepare())
    for stage, groups in enumerate((8, EXACT, None)):
        for iteration in range(1 + 50 * stage, 51 + 50 * stage):
            finish(cfr.iterate(iteration))
        gaps.append(finish(best_response(game, finish(cfr.strategy(True, 0)))).exploitability)
        if groups is not None:
            finish(cfr.regroup(groups))
    assert gaps[0] > 0.01 > gaps[1] > gaps[2]
    assert gaps[2] < 0.002


def test_each_next_card_agrees_with_walking_into_it():
    fields = {"board": "Td9d6hQh", "oop": "TT,AdKd,87s,A9s", "ip": "QJs,KJs,66,AhTh", "pot": "10"}
    sizes = {"oop_bets": "50%", "oop_raises": "none", "ip_raises": "none"}
    analysis = solve("postflop", **fields, **BUBBLE, **sizes).analysis
    node = analysis.tree.child(analysis.tree.child(analysis.tree.root, "bet 5"), "call")
    cards = finish(study_next_cards(analysis, node))
    assert np.isnan(cards.evs[:, cards_named(fields["board"])]).all()
    for card in cards_named("2d8cKs"):
        river = finish(analysis.after_card(node, card))
        openers = river.tree.root, river.tree.nodes[1]
        assert cards.equities[:, card] == pytest.approx(river.equities)
        assert cards.evs[:, card] == pytest.approx(river.evs, abs=1e-5)
        bets = [1 - river.frequencies(opener)[0] for opener in openers]
        assert cards.bets[:, card] == pytest.approx(bets, abs=1e-5)
    # The mean over the cards is the equity before them.
    reaches = tuple(side.reach[node.index] for side in analysis.evaluation.sides)
    before = Analysis(replace(analysis.game, reaches=reaches), analysis.evaluation)
    assert cards.mean(cards.equities) == pytest.approx(before.equities)
