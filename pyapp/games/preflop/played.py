"""One seat's decisions in a played hand, from as little solving as they need.

Three things keep this quick. The seats that fold before the first one in are left out. What would
have followed a fold by that seat matters only as a mean worth, so it is solved with one caller. And
a small tree with one caller comes first: most decisions are clear already there.
"""

from dataclasses import dataclass, replace
from itertools import takewhile

import numpy as np

from pyapp.arrays import Floats
from pyapp.games.preflop.cfr import Solver
from pyapp.games.preflop.game import value_game
from pyapp.games.preflop.rules import Rules
from pyapp.games.preflop.solution import Solution
from pyapp.games.preflop.tree import Node, build_opening
from pyapp.games.stakes import Stakes
from pyapp.poker.actions import FOLD, Action, Kind
from pyapp.poker.state import opening_state
from pyapp.poker.table import Table
from pyapp.steps import Steps, within

ACCURACY = 5e-3
CLEAR = 0.15
"""In big blinds: a lead that neither a second caller nor more iterations would overturn."""
CLEAR_BY_STACK = 0.04
"""Against a seat that is in, whose range is less sure, this share of the stack is added."""
ERROR, ERROR_AFTER_RAISE = 0.05, 0.3
"""In big blinds. Many mixes of hands serve a small raise almost equally well, and the worth of an
answer depends on which the solver found."""
ROUGHLY = 10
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
    solution: Solution
    """For the other hands at this node. Its tree starts after the first folds."""

    @property
    def error(self) -> float:
        """About how far a loss may be from that in the whole tree, solved accurately."""
        return least_mistake(self.node) * self.solution.yardstick(self.node)

    @property
    def best(self) -> int:
        return self.taken if self.loss == 0 else int(self.action_ev.argmax())

    @property
    def loss(self) -> float:
        return float(self.action_ev.max() - self.action_ev[self.taken])


def least_mistake(node: Node) -> float:
    """In big blinds."""
    is_raised = any(action != FOLD and not action.all_in for action in node.path)
    return ERROR_AFTER_RAISE if is_raised else ERROR


def rests_on_flop(node: Node, action: int) -> bool:
    """Whether the action stays in the hand with chips behind, against someone who has some too."""
    chosen = node.actions[action]
    return chosen.kind is not Kind.FOLD and not chosen.all_in and node.children[action].sees_flop


def solve_decisions(
    table: Table, stakes: Stakes, rules: Rules, seat: int, hand: int, accuracy: float = ACCURACY
) -> Steps[list[Decision]]:
    """Those of the seat's decisions in `rules.played` that the tree can hold."""

    before = _before(table, rules, seat)
    folds = len([*takewhile(FOLD.__eq__, before)])

    at_stake = min(table.stacks[seat], sorted(table.stacks)[-2]) / table.blinds.big
    clear = CLEAR + (CLEAR_BY_STACK * at_stake if len(before) > folds else 0)

    def own(solution: Solution) -> list[tuple[Node, int]]:
        return [(node, taken) for node, taken in solution.game.tree.played if node.seat == seat]

    def is_clear(solution: Solution) -> bool:
        margin = (clear + DOUBT * solution.gap) * solution.game.scales[seat]
        worths = ((solution.action_worths(node)[:, hand], taken) for node, taken in own(solution))
        return all(each[taken] - np.delete(each, taken).max() > margin for each, taken in worths)

    def solved(rules: Rules, after_fold: Rules, accuracy: float) -> Steps[Solution]:
        tree = yield from within(0, 0.1, build_opening(table, rules, folds, after_fold))
        game = yield from within(0.1, 0.3, value_game(tree, stakes))
        return (yield from within(0.3, 1, Solver(game, accuracy=accuracy).solve(is_clear)))

    solution, one_caller, pushes = None, replace(rules, callers=1), Rules(callers=1)
    if rules.callers > 1 and table.seats > 3 and len(before) - before.count(FOLD) < 2:
        solution = yield from within(0, 0.3, solved(one_caller, pushes, ROUGHLY * accuracy))
    if not solution or not is_clear(solution):
        after_fold = pushes if stakes.is_linear else one_caller
        solution = yield from within(0.3, 1, solved(rules, after_fold, accuracy))
    return [
        Decision(
            node,
            taken,
            solution.action_ev(node)[:, hand],
            solution.strategy(node)[:, hand],
            solution,
        )
        for node, taken in own(solution)
    ]


def _before(table: Table, rules: Rules, seat: int) -> list[Action]:
    """The played actions before the seat's first."""
    state, actions = opening_state(table), []
    for action in rules.played:
        if state.actor in (seat, None):
            break
        state = state.after_unchecked(action)
        actions.append(action)
    return actions
