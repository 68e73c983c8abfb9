from dataclasses import dataclass, replace

import numpy as np
import pytest

import pyapp
from pyapp.forms.future import NEXT_BLINDS
from pyapp.games.future.horizon import Horizon, Level
from pyapp.games.future.lookahead import shifts_now
from pyapp.games.future.outcomes import ORDERS, contenders, settle_all
from pyapp.games.preflop import Rules, Solver, build_tree, value_game
from pyapp.games.stakes import Future, Icm
from pyapp.poker.actions import FOLD
from pyapp.poker.pots import settle
from pyapp.poker.state import opening_state
from pyapp.poker.table import Blinds, Table
from pyapp.steps import finish
from pyapp.tournament.bounties import Bounties
from pyapp.tournament.icm import Tournament, equities

SIT_AND_GO = Tournament(np.array([50.0, 30.0, 20.0]))
TABLE = {"stacks": "4 12 8", "payouts": "50 30 20"}


def solved(table, stakes):
    game = finish(value_game(finish(build_tree(table, Rules())), stakes))
    return finish(Solver(game, accuracy=1e-3).solve())


@dataclass(frozen=True)
class Recursion(Icm):
    """Solves the next hand after every outcome, with the general solver."""

    blinds: tuple = ()

    def worth(self, outcomes):
        worths, known = (yield from super().worth(outcomes)), {}
        for worth, won, knockouts in zip(worths, outcomes.won, outcomes.knockouts, strict=True):
            left = (self.stacks + won).round(9)
            order, tournament = np.roll(np.flatnonzero(left > 0), -1), self.tournament
            if bounties := tournament.bounties:
                taken = knockouts @ bounties.heads
                heads = (bounties.heads + (1 - bounties.paid) * taken)[order]
                pool = bounties.pool - bounties.paid * taken.sum()
                tournament = replace(tournament, bounties=Bounties(heads, bounties.paid, pool))
            if self.blinds and len(order) > 1:
                key = (*left, *knockouts.ravel())
                if key not in known:
                    known[key] = plain_shifts(left[order], tournament, self.blinds)
                worth[order] += known[key]
        return worths


def plain_shifts(stacks, tournament, blinds):
    stakes = Recursion(stacks, tournament, blinds=blinds[1:])
    solution = solved(Table(tuple(stacks.tolist()), blinds[0]), stakes)
    plain = finish(equities(stacks, tournament)) + tournament.bounty_equities(stacks)
    return solution.game.before + solution.ev - plain


@pytest.mark.parametrize(
    ("stacks", "blinds", "tournament"),
    [
        ([3, 14, 7], [Blinds(), Blinds(1, 2, 0.2)], SIT_AND_GO),
        ([9, 20, 6, 0.8], [Blinds(big_blind_ante=1)], SIT_AND_GO),
        ([4, 16, 8, 12, 2, 9], [Blinds(ante=0.1)], SIT_AND_GO),
        (
            [5, 12, 8],
            [Blinds()] * 2,
            replace(SIT_AND_GO, bounties=Bounties(np.full(3, 8.0), 0.5, 24)),
        ),
        ([5, 12, 8], [Blinds()], Tournament(np.full(10, 10.0), 9, 10, spread=0.7)),
    ],
)
def test_the_batched_solver_agrees_with_a_plain_recursion(stacks, blinds, tournament):
    stacks = np.array(stacks, dtype=np.float64)
    horizon = Horizon(len(blinds), blinds[0], Level(blinds[-1], 1))
    shifts = finish(shifts_now(stacks, np.arange(len(stacks)), tournament, horizon)).sum(axis=0)
    assert shifts == pytest.approx(plain_shifts(stacks, tournament, tuple(blinds)), abs=0.06)


def test_a_hand_with_future_stakes_agrees_with_a_plain_recursion():
    stacks, table = np.array([3.0, 14, 7]), Table((3, 14, 7))
    quick = solved(table, Future(stacks, SIT_AND_GO, ahead=Horizon(1, Blinds())))
    plain = solved(table, Recursion(stacks, SIT_AND_GO, blinds=(Blinds(),)))
    assert quick.game.worths == pytest.approx(plain.game.worths, abs=0.08)


def test_outcomes_are_settled_by_the_rules():
    stacks, blinds = np.random.default_rng(0).uniform(2.5, 12, (4, 5)), Blinds(0.5, 1, 0.1, 1)
    settled = settle_all(stacks, blinds)
    hands = [(seats, (0,)) for seats in contenders(5, 1)]
    hands += [(two, way) for two in contenders(5, 2) for way in ((1, 0), (0, 1), (0, 0))]
    hands += [(three, -np.argsort(way)) for three in contenders(5, 3) for way in ORDERS]
    for table, row in enumerate(stacks):
        for outcome, (seats, strengths) in enumerate(hands):
            state = opening_state(Table(tuple(row), blinds))
            while state.actor is not None:
                entering = state.all_in() if state.raise_bounds() else state.call()
                state = state.after(entering if state.actor in seats else FOLD)
            ended = settle(state, dict(zip(seats.tolist(), strengths, strict=True)))
            assert settled.left[table, outcome] == pytest.approx(row + ended.won, abs=1e-9)
            for loser, (winner,) in ended.knockouts.items():
                assert settled.beaten_by[table, outcome, loser] == winner


@pytest.mark.parametrize("stacks", ["4 0 12 8", "0.2 0.1 0.3 0.1 5", "7 0", "1e9 1 3", "5 5"])
def test_no_prize_money_is_made_or_lost(stacks):
    result = pyapp.run("icm", stacks=stacks, payouts="70 30", future="2", bb="1", ante="0.2")
    assert sum(result["equities"]) == pytest.approx(100)
    assert min(result["equities"]) > -0.01


def test_a_deal_splits_by_the_same_worths():
    worths = pyapp.run("icm", **TABLE, future="1")
    assert pyapp.run("deal", **TABLE, future="1")["icm"] == pytest.approx(
        worths["equities"], abs=0.01
    )
    assert worths["plain_equities"] == pyapp.run("icm", **TABLE)["equities"]


def test_positions_give_the_order_of_action():
    named = pyapp.run("icm", stacks="SB 12\nBB 8\nBTN 4", payouts="50 30 20", future="1")
    listed = pyapp.run("icm", **TABLE, future="1")
    assert np.roll(named["equities"], 1) == pytest.approx(listed["equities"])


def test_a_short_stack_pushes_wider_before_its_big_blind():
    table = {"stacks": "3 14 9 12", "payouts": "50 30 20"}
    plain, ahead = (pyapp.run("pushfold", **table, future=hands)["percent"] for hands in "01")
    assert ahead["CO"] > plain["CO"] + 3


def test_too_deep_a_future_is_refused_with_the_deepest_that_fits():
    with pytest.raises(pyapp.InputError, match=r"The most that fits is \d+") as refusal:
        pyapp.run("icm", stacks="9 8 7 6 5 4 3 2 10", payouts="50 30 20", future="1000000000")
    assert refusal.value.field == "future"


@pytest.mark.parametrize(
    ("text", "level"),
    [
        ("400/800/800 after 2", Level(Blinds(400, 800, 0, 800), 2)),
        ("1,000 / 2,000 / 200 in 3 hands", Level(Blinds(1000, 2000, 200), 3)),
        ("４００／８００ 2ハンド後", Level(Blinds(400, 800), 2)),
        ("1k/2k", Level(Blinds(1000, 2000), 1)),
    ],
)
def test_the_next_level_is_read(text, level):
    assert NEXT_BLINDS.read(text, []) == level


@pytest.mark.parametrize("text", ["800", "800/400", "0/0", "1/2 after", "1/2/3/4", "a/b"])
def test_a_bad_level_is_refused(text):
    with pytest.raises(pyapp.InputError) as refusal:
        pyapp.run("icm", **TABLE, future="1", next_blinds=text)
    assert refusal.value.field == "next_blinds"
