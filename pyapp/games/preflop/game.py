"""A preflop tree with the worth of every way that it can end, found once and in one batch."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from pyapp.arrays import Flags, Floats, Indexes
from pyapp.cards import three_way
from pyapp.games.preflop.tree import Node, Tree
from pyapp.games.stakes import Stakes, denoised
from pyapp.poker.actions import FOLD, Kind
from pyapp.poker.pots import Outcome, Outcomes, settle
from pyapp.poker.state import State
from pyapp.poker.table import Table
from pyapp.steps import Steps, within

ORDERS = {1: ((0,),), 2: ((1, 0), (0, 0), (0, 1)), 3: three_way.ORDERS}
"""By the number of contenders: the strength of each, for every way that they can finish."""
SETTLED_A_STEP = 200
GIVES_UP = -1
"""A strength below every hand's."""


@dataclass(frozen=True)
class Lock:
    """The hands whose play is fixed at one decision."""

    held: Flags
    shares: Floats
    """`[action, hand]`; only the held hands' count."""


Locks = Mapping[int, Lock]
"""By the node's index."""


@dataclass(frozen=True)
class Game:
    """Worths count from each seat's worth before the hand."""

    tree: Tree
    stakes: Stakes
    won: Floats
    """`[outcome, seat]`, in chips."""
    worths: Floats
    """`[outcome, seat]`."""
    bounties: Floats
    """`[outcome, seat]`: the part of each worth that comes from bounties."""
    outcomes: dict[int, Indexes]
    """For an ending's index, `[branch, order]`: its outcomes if it is shown down and, on a flop, if
    the seat out of position gives up. For a decision with a free check, the outcome of a fold."""
    units: Floats
    """`[seat]`: the worth of taking one big blind from the other seats, or 0 if that is noise."""

    def branches(self, ending: Node) -> Iterator[tuple[float, Indexes]]:
        """The chance of each branch of an ending, and its outcome in each order."""
        outcomes, realisation = self.outcomes[ending.index], self.tree.rules.realisation
        chances = (1.0,) if len(outcomes) == 1 else (realisation, 1 - realisation)
        return zip(chances, outcomes, strict=True)

    def worths_at(self, ending: Node) -> Floats:
        """`[order, seat]`: the worth of an ending as its contenders finish that way."""
        first, *others = (chance * self.worths[rows] for chance, rows in self.branches(ending))
        return sum(others, first)

    @cached_property
    def scales(self) -> Floats:
        """`units`, or all that a seat has at stake if a big blind is worth nothing to it."""
        at_stake = np.abs(self.worths).max(axis=0)
        return np.where(self.units > 0, self.units, np.where(at_stake > 0, at_stake, 1.0))


def value_game(tree: Tree, stakes: Stakes) -> Steps[Game]:
    if any(len(ending.contenders) == 3 for ending in tree.endings):
        # A browser has to fetch the table and start again, so ask before doing any work.
        three_way.factors()
    seats = tree.table.seats
    settled = [Outcome((0.0,) * seats, {}), *_big_blind_taken(tree.table)]
    outcomes: dict[int, Indexes] = {}
    known: dict[object, Indexes] = {}
    paused = 0
    for node in tree.nodes:
        if not node.children:
            state = node.state
            key = state.bets, state.in_hand, node.contenders
            if key not in known:
                known[key] = _add(settled, state, _strengths(node, tree.rules.realisation))
            outcomes[node.index] = known[key]
        elif node.actions[0].kind is not Kind.FOLD:
            outcomes[node.index] = _add(settled, node.state.after(FOLD), [[[0] * seats]])
        if len(settled) > paused + SETTLED_A_STEP:
            paused = len(settled)
            yield 0.3 * node.index / len(tree.nodes)
    batch = Outcomes.of(settled)
    yield 0.3
    worths = yield from within(0.3, 1, stakes.worth(batch))
    worths, bounties = denoised(worths - worths[0], stakes.noise), stakes.bounty_worth(batch)
    units = worths[1 : seats + 1].diagonal()
    return Game(tree, stakes, batch.won, worths, bounties - bounties[0], outcomes, units)


def out_of_position(ending: Node) -> int:
    """The first seat to act on the flop."""
    return ending.state.next_round().waiting[0]


def _strengths(ending: Node, realisation: float) -> list[list[list[int]]]:
    """`[branch, order, seat]`."""
    shown = []
    for order in ORDERS[len(ending.contenders)]:
        shown.append([GIVES_UP] * ending.state.table.seats)
        for seat, strength in zip(ending.contenders, order, strict=True):
            shown[-1][seat] = strength
    if realisation == 1 or not ending.sees_flop:
        return [shown]
    first = out_of_position(ending)
    return [shown, [[*order[:first], GIVES_UP, *order[first + 1 :]] for order in shown]]


def _add(settled: list[Outcome], state: State, strengths: list[list[list[int]]]) -> Indexes:
    start = len(settled)
    settled += (settle(state, order) for branch in strengths for order in branch)
    return np.arange(start, len(settled)).reshape(len(strengths), -1)


def _big_blind_taken(table: Table) -> Iterator[Outcome]:
    """For each seat, from the others in proportion to their stacks."""
    for seat in range(table.seats):
        others = np.where(np.arange(table.seats) == seat, 0.0, table.stacks)
        won = -others * min(table.blinds.big / others.sum(), 1)
        won[seat] = -won.sum()
        yield Outcome(tuple(won.tolist()), {})
