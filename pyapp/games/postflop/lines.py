"""A line of actions and cards through a solved game, with each decision on it solved as if reached.

    lines = Lines(analysis, accuracy)
    lines = yield from lines.solved_to(("check", "bet 15", "call", "5d"))
    policy, node = lines.rounds(("check", "bet 15", "call", "5d"))[-1]

What is found at a point depends only on the game and the line, and not on what was solved before.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from pyapp.cards.deck import NAMES, Card
from pyapp.games.postflop.analysis import Analysis
from pyapp.games.postflop.cfr.solver import PostflopSolver
from pyapp.games.postflop.cfr.whole_game import EXACT
from pyapp.games.postflop.hands import Matchup
from pyapp.games.postflop.showdown.runouts import deal
from pyapp.games.postflop.subgame import solve_from
from pyapp.games.postflop.tree import Node
from pyapp.steps import Steps, finish, within

Line = tuple[str, ...]

RIVER_ACCURACY = 0.001
"""A river is so quick that it is solved at least this far."""
TURN_GROUPS = 56
"""On each river after a turn of the quick game, until the gap stops falling."""
OMAHA_TURN = 2
"""With wide Omaha ranges, its gap may be this many times the accuracy. Groups leave about 1%, and
every hand apart takes ten times as long."""
LEAST_WEIGHT = 0.01
"""For choosing those groups, so that a hand which does not get there has one too."""


@dataclass(frozen=True)
class Lines:
    start: Analysis
    accuracy: float
    solved: Mapping[Line, Analysis] = field(default_factory=dict)
    """For each point of the latest line, its round as it stands once that point is solved."""

    def legal_part(self, steps: Sequence[str]) -> Line:
        """The steps, as far as they are in the tree."""
        tree, node, board = self.start.tree, self.start.tree.root, self.start.game.board
        for count, step in enumerate(steps):
            if node.after_card and step in NAMES and NAMES.index(step) not in board:
                tree, node = node.after_card, node.after_card.root
                board += (NAMES.index(step),)
            elif child := tree.child(node, step):
                node = child
            else:
                return tuple(steps[:count])
        return tuple(steps)

    def rounds(self, line: Line) -> list[tuple[Analysis, Node]]:
        """For each round of a legal line, the best solution known and where the line leaves it. In
        the quick game it stops at the turn's card until that turn is solved."""
        rounds, analysis, node = [], self.solved.get((), self.start), self.start.tree.root
        for count, step in enumerate(line, 1):
            known = self.solved.get(line[:count])
            if not node.after_card:
                node = analysis.tree.children(node)[node.names.index(step)]
                analysis = known or analysis
                continue
            if not known and analysis.game.runouts.coarse:
                break
            rounds.append((analysis, node))
            analysis = known or finish(analysis.after_card(node, NAMES.index(step)))
            node = analysis.tree.root
        return [*rounds, (analysis, node)]

    def solved_to(self, line: Line) -> Steps["Lines"]:
        """With every point of a legal line solved. Other lines are forgotten, to bound memory."""
        if line in self.solved:
            return self
        points = (line[:count] for count in range(len(line) + 1))
        lines = replace(self, solved={at: self.solved[at] for at in points if at in self.solved})
        first = len(lines.solved)
        for count in range(first, len(line) + 1):
            span = [(at - first) / (len(line) + 1 - first) for at in (count, count + 1)]
            analysis = yield from within(span[0], span[1], lines._next(line[:count]))
            lines = replace(lines, solved={**lines.solved, line[:count]: analysis})
        return lines

    @property
    def aim(self) -> float:
        """A solve that was stopped early is not finished here."""
        return max(self.accuracy, self.start.gap)

    def _next(self, line: Line) -> Steps[Analysis]:
        if not line:
            return (yield from solve_from(self.start, self.start.tree.root, math.inf))
        analysis, node = self.rounds(line[:-1])[-1]
        aim = self.aim
        if node.after_card:
            aim = math.inf if analysis.game.runouts.coarse else aim
            analysis = yield from next_round(analysis, node, NAMES.index(line[-1]), self.aim)
            node = analysis.tree.root
        else:
            node = analysis.tree.children(node)[node.names.index(line[-1])]
        if node.kind == "ending" or not analysis.chances[node.parent]:
            return analysis
        if self.start.game.runouts.coarse and len(analysis.game.board) == 4:
            aim = _turn_accuracy(analysis.game.matchup, aim)
        if analysis.line and len(analysis.game.board) == 5:
            aim = min(aim, RIVER_ACCURACY)
        return (yield from solve_from(analysis, node, aim))


def next_round(analysis: Analysis, node: Node, card: Card, accuracy: float) -> Steps[Analysis]:
    """The round after this card. A turn of the quick game is solved in full, from its ranges."""
    game = analysis.game
    if not game.runouts.coarse:
        return (yield from within(0, 0, analysis.after_card(node, card)))
    assert node.after_card
    reaches, weighted = [], []
    for hands, side in zip(game.matchup.hands, analysis.evaluation.sides, strict=True):
        reach = side.reach[node.index] * (hands.cards != card).all(axis=1)
        reaches.append(reach / (reach.max() or 1))
        weighted.append(replace(hands, weights=reaches[-1] + LEAST_WEIGHT))
    matchup = replace(game.matchup, hands=(weighted[0], weighted[1]))
    runouts = yield from within(0, 0.05, deal(matchup, np.array([(*game.board, card)], np.intp)))
    game = replace(game, tree=node.after_card, runouts=runouts, reaches=(reaches[0], reaches[1]))
    is_wide = _is_wide(matchup) and game.tree.later
    solver = PostflopSolver(game, (TURN_GROUPS, EXACT) if is_wide else ())
    convergence = yield from within(0.05, 1, solver.solve(_turn_accuracy(matchup, accuracy)))
    return Analysis(game, convergence.evaluation, (*analysis.line_to(node), NAMES[card]))


def _is_wide(matchup: Matchup) -> bool:
    return sum(matchup.counts) > 4 * TURN_GROUPS


def _turn_accuracy(matchup: Matchup, accuracy: float) -> float:
    return accuracy * OMAHA_TURN if matchup.is_omaha and _is_wide(matchup) else accuracy
