"""A course's tables: a chart, or one that is dealt from the seed and solved."""

from collections.abc import Iterable
from dataclasses import dataclass
from random import Random

import numpy as np

from pyapp.core.errors import InputError
from pyapp.games.charts import LISTED_REACH, Chart, load_chart
from pyapp.games.charts.file import path_of
from pyapp.games.preflop import (
    AUTOMATIC,
    Node,
    PreflopPolicy,
    Solver,
    build_tree,
    value_game,
)
from pyapp.games.preflop.played import build_pair
from pyapp.games.stakes import CHIPS, Stakes, make_stakes
from pyapp.on_demand import read_data
from pyapp.poker.table import Blinds, Table
from pyapp.steps import Steps, within
from pyapp.tools.train.course import ANY, Course
from pyapp.tools.train.fields import SEAT, SPOT
from pyapp.tools.train.formats import FORMATS
from pyapp.tournament.bounties import Bounties
from pyapp.tournament.icm import Tournament
from pyapp.words import say

BOUNTY_PAID = 0.5
ACCURACY = 5e-3
"""A tenth of the least margin for a mistake."""
WHOLE_TREE_SEATS = 3
"""At a larger table two seats are chosen to be the first in, as in a review of their hand."""
RARE, RARE_IN_A_CHART = 0.01, 0.002
"""A decision that fewer hands reach is not asked, unless all that were asked for are rare."""
MOST_TRIES = 12
"""Tables to solve in search of one that has the kind of spot."""


@dataclass(frozen=True)
class SolvedTable:
    policy: PreflopPolicy
    reaches: dict[Node, float]
    """Of the decisions that the course asks."""


class Tables:
    def __init__(self, course: Course) -> None:
        self._course = course
        self._charts: dict[int, SolvedTable] = {}
        self._valued: dict[Chart, PreflopPolicy] = {}
        # A download starts the page's work afresh, so none may be left for the middle of a hand.
        for depth in course.depths if course.is_charted else ():
            read_data(path_of(course.format, depth))

    def draw(self, random: Random) -> Steps[SolvedTable]:
        """One that has something to ask."""
        course = self._course
        if course.is_charted:
            tries = map(self._chart, random.sample(course.depths, len(course.depths)))
        else:
            tries = map(self._solve, [random] * MOST_TRIES)
        for steps in tries:
            if (table := (yield from steps)).reaches:
                return table
        reason = say("That hardly ever comes up with these stacks. Choose another seat or spot.")
        raise InputError(reason, (SEAT if course.spot == ANY else SPOT).name)

    def in_full(self, policy: PreflopPolicy) -> Steps[PreflopPolicy]:
        """For a line so rare that a chart has no EVs for it, and no range."""
        if not isinstance(policy, Chart):
            return policy
        if policy not in self._valued:
            self._valued = {policy: (yield from policy.solution())}
        return self._valued[policy]

    def _chart(self, depth: int) -> Steps[SolvedTable]:
        if depth not in self._charts:
            chart = yield from load_chart(self._course.format, depth)
            self._charts[depth] = yield from self._asked(chart, chart.decisions, RARE_IN_A_CHART)
        return self._charts[depth]

    def _solve(self, random: Random) -> Steps[SolvedTable]:
        table, stakes, pair = _deal(self._course, random)
        building = (
            build_pair(table, stakes, AUTOMATIC, pair[0], pair)
            if pair
            else build_tree(table, AUTOMATIC)
        )
        tree = yield from within(0, 0.1, building)
        game = yield from within(0.1, 0.3, value_game(tree, stakes))
        solution = yield from within(0.3, 0.95, Solver(game, accuracy=ACCURACY).solve())
        nodes = (
            node
            for node in tree.decisions
            if not pair or node is tree.root or (*node.entered, node.seat)[:2] == pair
        )
        return (yield from self._asked(solution, nodes, RARE))

    def _asked(
        self, policy: PreflopPolicy, nodes: Iterable[Node], rare: float
    ) -> Steps[SolvedTable]:
        reaches = {}
        for node in filter(self._course.asks, nodes):
            reaches[node] = policy.reach(node)
            yield 0.95
        least = max(min(rare, max(reaches.values(), default=0) / 10), LISTED_REACH)
        return SolvedTable(policy, {node: it for node, it in reaches.items() if it >= least})


def _deal(course: Course, random: Random) -> tuple[Table, Stakes, tuple[int, ...]]:
    """With the two seats that are the first in, at a large table."""
    while True:
        table, stakes = _table(course, random)
        if table.seats <= WHOLE_TREE_SEATS:
            return table, stakes, ()
        if course.suits(table.seats, pair := _pair(table, random)):
            return table, stakes, pair


def _pair(table: Table, random: Random) -> tuple[int, ...]:
    """The big blind answers at least half the time, as at a real table."""
    first, last = random.randrange(table.seats - 1), table.seats - 1
    return first, random.choice([last, random.randint(first + 1, last)])


def _table(course: Course, random: Random) -> tuple[Table, Stakes]:
    game = FORMATS[course.format]
    seats = random.choice(game.seats)
    halves = [round(2 * random.uniform(course.shortest, course.deepest)) for _ in range(seats)]
    stacks = np.clip(np.array(halves) / 2, course.shortest, course.deepest)
    table = Table(tuple(stacks.tolist()), Blinds(big_blind_ante=game.big_blind_ante))
    if not game.prizes:
        return table, CHIPS
    bounties = None
    if game.bounties:
        heads = np.array([random.choice(game.bounties) for _ in range(seats)], float)
        bounties = Bounties(heads, BOUNTY_PAID, float(heads.sum()))
    tournament = Tournament(np.array(game.prizes[:seats], float), bounties=bounties)
    return table, make_stakes(stacks, tournament)
