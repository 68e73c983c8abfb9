"""One seat's decisions in a played hand, from as little solving as they need.

The seats that fold before the first one in are left out. What would have followed a fold by that
seat matters only as a mean worth, so it is solved in a small tree. Solving stops once the actions
taken are clearly the best. Where flops are played, a third seat may join only the pot that the hand
really had. Otherwise a tree with one caller comes first, since most decisions are clear there.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate, takewhile

import numpy as np

from pyapp.arrays import Floats
from pyapp.games.grading import Grade, grades
from pyapp.games.preflop.cfr import Solver
from pyapp.games.preflop.game import value_game
from pyapp.games.preflop.margins import margins
from pyapp.games.preflop.rules import Rules
from pyapp.games.preflop.solution import Solution
from pyapp.games.preflop.tree import Node, Tree, build_opening
from pyapp.games.stakes import Stakes
from pyapp.poker.actions import FOLD
from pyapp.poker.state import State, opening_state
from pyapp.poker.table import Table
from pyapp.steps import Steps, within

ACCURACY = 5e-3
CLOSER_ACCURACY = {2: 1e-4, 3: 1e-3, 4: 1e-3}
"""By the number of seats, where the tree is small enough to afford it."""
ACCURACY_WITH_FLOPS = 0.01
"""Under a tenth of the flop model's own error in a raised pot."""
CLEAR = 0.15
"""In big blinds: a lead that neither a second caller nor more iterations would overturn."""
CLEAR_BY_STACK = 0.04
"""Against a seat that is in, whose range is less sure, this share of the stack is added."""
POTS_AT_STAKE = 2
"""Where flops are played, no more of the stack counts than this many pots."""
ROUGHLY = 10
DOUBT = 2
"""The lead must also be this many times the gap."""


@dataclass(frozen=True)
class Decision:
    solution: Solution
    """Its tree starts after the first folds."""
    node: Node
    hand: int
    taken: int
    """The place in `node.actions` of the action that was played."""

    @cached_property
    def action_ev(self) -> Floats:
        """`[action]`: what each gains over folding, in the unit that people are shown."""
        return self.solution.action_ev(self.node)[:, self.hand].copy()

    @cached_property
    def strategy(self) -> Floats:
        """`[action]`."""
        return self.solution.strategy(self.node)[:, self.hand].copy()

    @cached_property
    def margin(self) -> float:
        """What the action played could lose without being a mistake."""
        return float(margins(self.solution, self.node)[self.taken, self.hand])

    @property
    def grade(self) -> Grade:
        is_free = not self.solution.locked(self.node)[self.hand]
        return Grade(grades(self.action_ev, self.strategy * is_free, self.margin)[self.taken])

    @property
    def loss(self) -> float:
        return float(self.action_ev.max() - self.action_ev[self.taken])


def solve_decisions(
    table: Table, stakes: Stakes, rules: Rules, seat: int, hand: int
) -> Steps[list[Decision]]:
    """Those of the seat's decisions in `rules.played` that the tree can hold."""
    accuracy = CLOSER_ACCURACY.get(table.seats, ACCURACY)
    turns = _turns(table, rules, seat)
    before = rules.played[: min(turns, default=None)]
    folds = len([*takewhile(FOLD.__eq__, before)])
    plays_flops = rules.realisation is None and rules.opens != ()

    at_stake = min(table.stacks[seat], sorted(table.stacks)[-2])
    if plays_flops and turns:
        at_stake = min(at_stake, POTS_AT_STAKE * turns[max(turns)].pot)
    clear = CLEAR + (CLEAR_BY_STACK * at_stake / table.blinds.big if len(before) > folds else 0)

    def own(solution: Solution) -> list[tuple[Node, int]]:
        return [(node, taken) for node, taken in solution.game.tree.played if node.seat == seat]

    def is_clear(solution: Solution) -> bool:
        doubt = DOUBT * (solution.exploitability.sum() if plays_flops else solution.gap)
        margin = (clear + doubt) * solution.game.scales[seat]
        worths = ((solution.action_worths(node)[:, hand], taken) for node, taken in own(solution))
        return all(each[taken] - np.delete(each, taken).max() > margin for each, taken in worths)

    def solved(building: Steps[Tree], accuracy: float) -> Steps[Solution]:
        tree = yield from within(0, 0.1, building)
        game = yield from within(0.1, 0.3, value_game(tree, stakes))
        return (yield from within(0.3, 1, Solver(game, None, accuracy).solve(is_clear)))

    solution, one_caller, pushes = None, replace(rules, callers=1), Rules(callers=1)
    if plays_flops:
        rules = replace(rules, played=rules.played[: max(turns, default=-1) + 1])
        building = build_pair(table, stakes, rules, folds, _first_two_in(table, rules, seat))
        solution = yield from solved(building, max(accuracy, ACCURACY_WITH_FLOPS))
    elif rules.callers > 1 and table.seats > 3 and len(before) - before.count(FOLD) < 2:
        building = build_opening(table, one_caller, folds, pushes)
        solution = yield from within(0, 0.3, solved(building, ROUGHLY * accuracy))
    if not solution or not (plays_flops or is_clear(solution)):
        building = build_opening(table, rules, folds, pushes if stakes.is_linear else one_caller)
        solution = yield from within(0.3, 1, solved(building, accuracy))
    return [Decision(solution, node, hand, taken) for node, taken in own(solution)]


def build_pair(
    table: Table, stakes: Stakes, rules: Rules, folds: int, pair: tuple[int, ...]
) -> Steps[Tree]:
    """The tree after the first folds, in full only where these seats are the first two in."""
    # For chips, a fold is worth the same whatever follows it.
    after_fold = Rules(callers=0 if stakes.is_linear else 1)
    return build_opening(table, rules, folds, after_fold, pair)


def _turns(table: Table, rules: Rules, seat: int) -> dict[int, State]:
    """Where the seat acts, by the place of its action among those played."""
    states = enumerate(_states(table, rules))
    return {place: state for place, state in states if state.actor == seat}


def _first_two_in(table: Table, rules: Rules, seat: int) -> tuple[int, ...]:
    """The seat itself counts even if it folded, since coming in is one of its choices."""
    moves = zip(_states(table, rules), rules.played, strict=False)
    seats = (state.waiting[0] for state, action in moves if action != FOLD or state.actor == seat)
    return tuple(dict.fromkeys(seats))[:2]


def _states(table: Table, rules: Rules) -> Iterator[State]:
    """Before each played action."""
    return accumulate(rules.played[:-1], State.after_unchecked, initial=opening_state(table))
