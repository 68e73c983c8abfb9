"""Does Review clear good play, and find blunders? Tournaments are played by the solution itself.

    python -m scripts.review_truth --hands 100 --seats 3 --depth 25

The players follow solves of their own: Preflop's whole tree, and after the flop Postflop's
ready-made sizes, which are not the review's. A pot of three or more is checked down. Now and then
the user plays the worst action on purpose, where that loses a large part of the pot.

The figure in docs/methods.md is the sum of these runs:

    --hands 24 --seats 2 --depth 20 --blunders 0.3
    --hands 30 --seats 2 --depth 30 --blunders 0.8 --seed 1
    --hands 70 --seats 3 --depth 12 --blunders 0.3 --prizes 65 35
    --hands 90 --seats 4 --depth 12 --blunders 0.3 --seed 1 --prizes 50 30 20
"""

import argparse
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from importlib import import_module
from random import Random
from typing import Any

import numpy as np

import pyapp
from pyapp.app.job import Job
from pyapp.arrays import Floats
from pyapp.cards.deck import NAMES, Cards
from pyapp.cards.ranges import CLASS_OF, combination_of
from pyapp.forms.betting.presets import PRESETS
from pyapp.forms.carried import Standings
from pyapp.forms.heads_up_pot import TRACE, HeadsUpPot, to_ranges_form
from pyapp.forms.played_hand import tournament_texts
from pyapp.forms.players import Labels, Players
from pyapp.games.postflop.lines import Lines
from pyapp.games.preflop import AUTOMATIC, Node, Solution, Solver, build_tree, value_game
from pyapp.games.stakes import make_stakes
from pyapp.poker.actions import FOLD, Action
from pyapp.poker.hand import Move
from pyapp.poker.state import State
from pyapp.poker.table import Blinds, Table
from pyapp.steps import finish
from pyapp.tournament.icm import Tournament

STARTING_STACK = 100_000
HANDS_A_LEVEL = 4
BLUNDER_BLINDS, BLUNDER_POTS = 1.5, 0.4
"""The least that a planted blunder loses, before the flop and after it."""
TRACE_OF_PLAY = 0.02
"""A rarer action is the solver's noise."""


@dataclass
class SolvedPlayers:
    random: Random
    prizes: Sequence[float]
    blunders: float
    """The chance of one, where the user could make one."""
    planted: set[tuple[int, int]] = field(default_factory=set)
    """Each is the hand's index, and how many decisions the user had made in it."""
    index: int = -1
    solution: Solution = field(init=False)
    node: Node = field(init=False)
    lines: Lines | None = None
    line: tuple[str, ...] = ()
    hero: int = 0
    turns: int = 0

    def deal(self, table: Table, hero: int) -> Callable[[State, object, Cards], Action]:
        prizes = np.array(self.prizes[: table.seats], dtype=np.float64)
        stacks = np.array(table.stacks, dtype=np.float64)
        stakes = make_stakes(stacks, Tournament(prizes) if self.prizes else None)
        game = finish(value_game(finish(build_tree(table, AUTOMATIC)), stakes))
        self.solution, self.node = finish(Solver(game, None, 0.005).solve()), game.tree.root
        self.index, self.hero, self.turns, self.lines, self.line = self.index + 1, hero, 0, None, ()
        return self._before_the_flop

    def _before_the_flop(self, state: State, _path: object, cards: Cards) -> Action:
        node, solution, hand = self.node, self.solution, CLASS_OF[combination_of(*cards)]
        if node.actor != state.actor:
            self.turns += state.actor == self.hero
            return FOLD
        figures = solution.strategy(node)[:, hand], solution.action_ev(node)[:, hand]
        taken = self._chosen(state, *figures, BLUNDER_BLINDS * solution.yardstick(node))
        self.node = node.children[taken]
        return _in_whole_chips(state, node.actions[taken])

    def later(self, state: State, moves: Sequence[Move], cards: Cards, board: Cards) -> Action:
        if len(state.in_hand) > 2 or (self.lines is None and len(board) > 3):
            return state.call()
        if self.lines is None:
            self.lines = self._flop(state, board)
        elif moves[-1].round < state.round:
            self.line += (NAMES[board[-1]],)
        self.lines = finish(self.lines.solved_to(self.line))
        analysis, node = self.lines.rounds(self.line)[-1]
        held = np.isin(analysis.game.matchup.hands[node.player].cards, cards).all(axis=1).argmax()
        figures = analysis.strategy(node)[:, held], np.nan_to_num(analysis.action_ev(node)[:, held])
        taken = self._chosen(state, *figures, BLUNDER_POTS * analysis.yardstick(node))
        self.line += (node.names[taken],)
        return _in_whole_chips(state, node.actions[taken])

    def _flop(self, state: State, board: Cards) -> Lines:
        """A trace of every hand is in each range, so that a blunderer has a strategy too."""
        (oop, ip), stakes, standings = state.waiting, self.solution.stakes, None
        first, second = (
            np.maximum(own / (own.max() or 1), TRACE)[CLASS_OF]
            for own in (self.solution.range_of(seat, self.node) for seat in (oop, ip))
        )
        if stakes.played_for:
            players = Players(Labels([""] * len(state.behind)), np.array(state.behind), False, None)
            typed = tournament_texts(stakes, state.table.stacks)
            standings = Standings(players, stakes.played_for, typed, (oop, ip))
        sizes = PRESETS[min(sum(action.is_aggressive for action in self.node.path), 2)].texts
        behind = state.behind[oop], state.behind[ip]
        pot = HeadsUpPot((first, second), state.pot, behind, board, standings, sizes=sizes)
        job = Job("postflop", {**to_ranges_form(pot).fields, "accuracy": "1%"})
        lines: Lines = finish(job.work(explore=False)).lines
        return lines

    def _chosen(self, state: State, shares: Floats, evs: Floats, blunder: float) -> int:
        is_hero = state.actor == self.hero
        self.turns += is_hero
        if is_hero and np.ptp(evs) > blunder and self.random.random() < self.blunders:
            self.planted.add((self.index, self.turns - 1))
            return int(evs.argmin())
        weights = np.where(shares > TRACE_OF_PLAY, shares, 0).tolist()
        return self.random.choices(range(len(shares)), weights)[0]


def _in_whole_chips(state: State, action: Action) -> Action:
    if not action.is_aggressive:
        return action if action == FOLD else state.call()
    return state.raise_to(max(round(action.total), state.price + state.least_raise))


def tournaments(players: SolvedPlayers, hands: int, seats: int, depth: float) -> str:
    """Their histories. When the user is out or has won, the next one starts."""
    simulation = import_module("tests.tools.review.simulation")
    writers = import_module("tests.reading.histories.writers")
    played, first = [], 0
    stacks: dict[str, int] = {}
    for number in range(hands):
        if not stacks.get("Hero") or sum(map(bool, stacks.values())) < 2:
            stacks, first = dict.fromkeys(simulation.NAMES[:seats], STARTING_STACK), number
        big = 20 * round(STARTING_STACK / depth * 1.2 ** ((number - first) // HANDS_A_LEVEL) / 20)
        terms = number, stacks, Blinds(big // 2, big, big // 10), players.deal, players.later
        hand, stacks = simulation.played_hand(players.random, *terms)
        played.append(hand)
    return str(writers.written(writers.pokerstars, played))


@dataclass(frozen=True)
class Truth:
    """Each list has the review's decisions."""

    solved: list[dict[str, Any]]
    planted: list[dict[str, Any]]


def check(
    hands: int, seats: int, depth: float, blunders: float, prizes: Sequence[float], seed: int
) -> Truth:
    players = SolvedPlayers(Random(seed), prizes, blunders)
    text = tournaments(players, hands, seats, depth)
    fields = {"payouts": " ".join(map(str, prizes or [1])), "total_chips": seats * STARTING_STACK}
    result = pyapp.run("review", hands=text, streets="all", **fields)
    truth = Truth([], [])
    for index, hand in enumerate(result["hands"]):
        for turn, decision in enumerate(hand["decisions"]):
            is_planted = (index, turn) in players.planted
            (truth.planted if is_planted else truth.solved).append(decision | {"hand": index})
    return truth


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=100)
    parser.add_argument("--seats", type=int, default=3)
    parser.add_argument("--depth", type=float, default=25, help="at the start, in big blinds")
    parser.add_argument("--blunders", type=float, default=0.2)
    parser.add_argument("--prizes", type=float, nargs="*", default=[])
    parser.add_argument("--seed", type=int, default=0)
    truth = check(**vars(parser.parse_args()))
    print("| street | the solution's decisions | called mistakes | blunders planted | found |")
    print("|---|--:|--:|--:|--:|")
    for round, street in enumerate(("preflop", "flop", "turn", "river")):
        counts = []
        for decisions in (truth.solved, truth.planted):
            mistakes = [it["mistake"] for it in decisions if it["round"] == round]
            counts += [len(mistakes), sum(mistakes)]
        print("|", " | ".join([street, *map(str, counts)]), "|")
    for name, decisions, is_wrong in (
        ("false", truth.solved, True),
        ("missed", truth.planted, False),
    ):
        for it in decisions:
            if it["mistake"] == is_wrong:
                print(
                    name,
                    {
                        key: it[key]
                        for key in ("hand", "node", "action", "verdict", "loss", "margin")
                    },
                )


if __name__ == "__main__":
    main()
