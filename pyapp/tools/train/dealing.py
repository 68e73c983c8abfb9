"""One table of a course: dealt from the seed, solved, and turned into questions."""

from dataclasses import dataclass
from random import Random

import numpy as np

from pyapp.cards.deck import Cards
from pyapp.games.policy import Policy
from pyapp.games.preflop import AUTOMATIC, Node, Solution, Solver, build_tree, value_game
from pyapp.games.preflop.played import build_pair
from pyapp.games.stakes import CHIPS, Stakes, make_stakes
from pyapp.panels.quiz import Question
from pyapp.panels.quiz.decks import shuffled
from pyapp.panels.quiz.preflop import dealt, reasons, solved_spot
from pyapp.poker.actions import Action
from pyapp.poker.table import Blinds, Table
from pyapp.steps import Steps, within
from pyapp.tools.train.fields import Course
from pyapp.tools.train.formats import FORMATS
from pyapp.tournament.bounties import Bounties
from pyapp.tournament.icm import Tournament

QUESTIONS_A_TABLE = 5
BOUNTY_PAID = 0.5
ACCURACY = 5e-3
"""A tenth of the least margin for a mistake."""
WHOLE_TREE_SEATS = 3
"""At a larger table two seats are chosen to be the first in, as in a review of their hand."""
RARE = 0.01
"""A decision that fewer hands reach is not asked."""


@dataclass(frozen=True)
class Asked:
    """A question, and where it is in the game."""

    question: Question
    node: str
    path: tuple[Action, ...]
    actions: tuple[Action, ...]
    seat: int
    cards: Cards


@dataclass(frozen=True)
class SolvedTable:
    """It keeps the questions' figures but not the tree, which is far larger."""

    table: Table
    stakes: Stakes
    gap: float
    asked: list[Asked]


def solve_table(course: Course, index: int) -> Steps[SolvedTable]:
    random = Random(f"{course.name} {index}")
    table, stakes = _deal(course, random)
    pair = _pair(table, random) if table.seats > WHOLE_TREE_SEATS else ()
    building = (
        build_pair(table, stakes, AUTOMATIC, pair[0], pair)
        if pair
        else build_tree(table, AUTOMATIC)
    )
    tree = yield from within(0, 0.1, building)
    game = yield from within(0.1, 0.3, value_game(tree, stakes))
    solution = yield from within(0.3, 0.95, Solver(game, accuracy=ACCURACY).solve())
    nodes = [
        node
        for node in tree.decisions
        if not pair or node is tree.root or (*node.entered, node.seat)[:2] == pair
    ]
    asked: list[Asked] = []
    for node in _chosen(solution, nodes, random):
        earlier = [each.question.hand for each in asked if each.node == node.name]
        asked.append(_ask(solution, node, earlier, random))
        yield 0.95
    return SolvedTable(table, stakes, solution.gap, asked)


def _pair(table: Table, random: Random) -> tuple[int, ...]:
    """The big blind answers at least half the time, as at a real table."""
    first, last = random.randrange(table.seats - 1), table.seats - 1
    return first, random.choice([last, random.randint(first + 1, last)])


def _deal(course: Course, random: Random) -> tuple[Table, Stakes]:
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


def _chosen(policy: Policy[Node], nodes: list[Node], random: Random) -> list[Node]:
    """Common decisions come most often, and those where every hand plays alike least."""
    common = [node for node in nodes if policy.reach(node) >= RARE]
    weights = [
        policy.reach(node) ** 0.5 * min(1.001 - policy.frequencies(node).max(), 0.1)
        for node in common
    ]
    chosen = []
    for _ in range(QUESTIONS_A_TABLE):
        [place] = random.choices(range(len(common)), weights)
        weights[place] /= 4
        chosen.append(common[place])
    return chosen


def _ask(solution: Solution, node: Node, earlier: list[int], random: Random) -> Asked:
    spot = solved_spot(solution, node)
    interest = spot.interest.copy()
    interest[earlier] /= 1e6
    hand = shuffled(interest, random)[0]
    question = Question(spot, hand, [*reasons(solution, node, hand)])
    return Asked(question, node.name, node.path, node.actions, node.seat, dealt(hand, node.path))
