"""How far a strategy is from equilibrium, and what each of its actions is worth.

A seat's exploitability is what it would gain by its best unlocked action at every decision, while
the others keep to the strategy. Everything is worked out afresh from the strategy: only the
layout of the tree and the endings are shared with the solver. What a flop adds is held at the
strategy's own ranges.
"""

from collections.abc import Generator

import numpy as np

from pyapp.arrays import Floats
from pyapp.cards.removal import DEALT
from pyapp.games.preflop.game import Locks
from pyapp.games.preflop.layout import Layout
from pyapp.games.preflop.payoffs import Payoffs
from pyapp.games.preflop.reach import Mistakes, Reach
from pyapp.games.preflop.solution import Solution
from pyapp.games.stakes import shares_of


def best_response(
    layout: Layout, shares: Floats, mistakes: Mistakes, locks: Locks, is_final: bool = False
) -> Generator[None, None, Solution]:
    """The strategy `shares[row, hand]` as a solution, with its exploitability."""
    yield
    reach, (held, _) = Reach(layout), layout.locked_rows(locks)
    payoffs = Payoffs(reach, is_final=is_final)
    yield
    yield from reach.follow(shares, mistakes, layout.entrants)
    yield from payoffs.refresh()
    values, missed = np.zeros_like(shares), np.zeros_like(shares)
    gains = np.zeros(layout.game.tree.table.seats)
    for entrant in layout.entrants:
        yield from payoffs.sum_leaves(entrant, values)
        for block in reversed(entrant.blocks):
            strategy, own = block.of(shares), block.of(values)
            mean = np.add.reduce(strategy * own)
            leads = own - mean + block.of(missed)
            locked = np.add.reduce(strategy * leads)
            gain: Floats = np.where(block.of(held)[0], locked, leads.max(axis=0))
            own /= reach.of_views.take(block.views, axis=0)
            if block.to_previous:
                block.to_previous.add(values, mean)
                block.to_previous.add(missed, gain)
            else:
                gains += np.bincount(block.seats, gain @ DEALT, minlength=len(gains))
            yield
    rows = np.array(layout.row_of, np.intp)
    return Solution(
        layout.game,
        locks,
        shares.take(rows, axis=0),
        values.take(rows, axis=0),
        reach.ranges.take(rows, axis=0),
        reach.of_views.take(layout.actors, axis=0),
        payoffs.ending_worths,
        payoffs.result_chances,
        payoffs.flop_gains,
        payoffs.flop_means,
        shares_of(np.maximum(gains, 0), layout.game.units),
    )
