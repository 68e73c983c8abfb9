"""One seat's decisions in a played hand, from as little solving as they need.

Three things keep this quick. The seats that fold before the first one in are left out. What would
have followed a fold by that seat matters only as a mean worth, so it is solved as push or fold. And
a small tree with one caller comes first: most decisions are clear already there.
"""

from dataclasses import dataclass, replace

import numpy as np

from pyapp.arrays import Floats
from pyapp.games.preflop.game import value_game
from pyapp.games.preflop.rules import Rules
from pyapp.games.preflop.solution import Solution
from pyapp.games.preflop.solver import Solver
from pyapp.games.preflop.tree import Node, build_opening
from pyapp.games.stakes import Stakes
from pyapp.poker.actions import FOLD
from pyapp.poker.state import opening_state
from pyapp.poker.table import Table
from pyapp.steps import Steps, within

ACCURACY = 5e-3
CLEAR = 0.15
"""In big blinds: a lead that neither a second caller nor more iterations would overturn."""
ERROR = 0.05
"""In big blinds."""
DOUBT = 2
"""The lead must also be this many times the gap."""


@dataclass(frozen=True)
class Decision:
    node: Node
    taken: int
    """The place in `node.actions` of the action that was played."""
    action_ev: Floats
    """`[action]`: what each gains over folding, in the unit that people are shown."""
    strategy: Floats
    """`[action]`."""
    reach: float
    """The chance that the other seats play to this node, once the first folds are made."""
    solution: Solution
    """For the other hands at this node. Its tree starts after the first folds."""

    @property
    def gap(self) -> float:
        return self.solution.gap

    @property
    def unit(self) -> float:
        """What a big blind is worth to the seat, in the unit that people are shown."""
        game, seat = self.solution.game, self.node.seat
        return game.stakes.ev(seat, float(game.units[seat]))

    @property
    def error(self) -> float:
        """About how far a loss may be from that in the whole tree, solved accurately."""
        return ERROR * self.unit

    @property
    def best(self) -> int:
        return self.taken if self.loss == 0 else int(self.action_ev.argmax())

    @property
    def loss(self) -> float:
        return float(self.action_ev.max() - self.action_ev[self.taken])


def solve_decisions(
    table: Table, stakes: Stakes, rules: Rules, seat: int, hand: int, accuracy: float = ACCURACY
) -> Steps[list[Decision]]:
    """Those of the seat's decisions in `rules.played` that the tree can hold."""

    def own(solution: Solution) -> list[tuple[Node, int]]:
        return [(node, taken) for node, taken in solution.game.tree.played if node.seat == seat]

    def is_clear(solution: Solution) -> bool:
        margin = (CLEAR + DOUBT * solution.gap) * solution.game.scales[seat]
        worths = ((solution.action_worths(node)[:, hand], taken) for node, taken in own(solution))
        return all(each[taken] - np.delete(each, taken).max() > margin for each, taken in worths)

    def solved(rules: Rules, accuracy: float) -> Steps[Solution]:
        tree = yield from within(
            0, 0.1, build_opening(table, rules, _first_folds(table, rules, seat))
        )
        game = yield from within(0.1, 0.3, value_game(tree, stakes))
        return (yield from within(0.3, 1, Solver(game, accuracy=accuracy).solve(is_clear)))

    solution = None
    if rules.callers > 1 and table.seats > 3:
        solution = yield from within(0, 0.3, solved(replace(rules, callers=1), 10 * accuracy))
    if not solution or not is_clear(solution):
        solution = yield from within(0.3, 1, solved(rules, accuracy))
    return [
        Decision(
            node,
            taken,
            solution.action_ev(node)[:, hand],
            solution.strategy(node)[:, hand],
            float(solution.arrival(node)[hand]),
            solution,
        )
        for node, taken in own(solution)
    ]


def _first_folds(table: Table, rules: Rules, seat: int) -> int:
    """How many seats fold before the first one in, or before `seat` acts."""
    state, folds = opening_state(table), 0
    while rules.played[folds : folds + 1] == (FOLD,) and state.actor not in (seat, None):
        state, folds = state.after(FOLD), folds + 1
    return folds
