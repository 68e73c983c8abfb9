"""The raises that a strong player would use, by the effective stack in big blinds.

>>> from pyapp.poker.state import opening_state
>>> from pyapp.poker.table import Table
>>> state = opening_state(Table((100, 100, 100)))
>>> usual_raise(state, 0), usual_raise(state.after(state.raise_to(2.5)), 1)
(2.5, 10.0)
"""

from typing import NamedTuple

from pyapp.poker.state import State


class Sizes(NamedTuple):
    least_stack: float
    in_position: float
    out_of_position: float
    """Both are multiples of the bet."""


OPENS = (Sizes(8, 2, 2), Sizes(12, 2, 2.5), Sizes(31, 2.2, 3), Sizes(61, 2.5, 3))
"""Only the small blind opens out of position."""
OVER_LIMPS = (Sizes(8, 2.5, 2.5), Sizes(16, 3, 3), Sizes(31, 3.5, 4))
THREEBETS = (Sizes(20, 2.5, 3), Sizes(31, 2.8, 3.6), Sizes(61, 3, 4))
FOURBETS = (Sizes(50, 2.2, 2.5),)

PUSHING_STACK = 25
PUSHING_POTS = 7
"""A push is worth offering up to that stack, or up to this many times the pot after a call."""


def effective_stack(state: State) -> float:
    """In chips: the most that the actor can bet and have called."""
    seat = state.waiting[0]
    covered = max(state.whole_stack(other) for other in state.in_hand if other != seat)
    return min(state.whole_stack(seat), covered)


def usual_raise(state: State, raises: int) -> float | None:
    """The total, after this many raises. None where a raise would be all-in."""
    seat, table = state.waiting[0], state.table
    matched = [
        other for other in state.in_hand if other != seat and state.prices_met[other] == state.price
    ]
    rows = (OVER_LIMPS if matched else OPENS, THREEBETS, FOURBETS, ())[min(raises, 3)]
    stack = effective_stack(state) / table.blinds.big
    fitting = [row for row in rows if stack >= row.least_stack]
    if not fitting:
        return None
    order = [(other - table.button - 1) % table.seats for other in (seat, *matched)]
    is_first = order[0] < max(order) if matched else order[0] == 0
    multiple = fitting[-1].out_of_position if is_first else fitting[-1].in_position
    multiple += max(len(matched) - 1, 0)
    return round(multiple * state.price / table.blinds.big, 1) * table.blinds.big


def is_worth_pushing(state: State) -> bool:
    pot = state.pot + state.price - state.bets[state.waiting[0]]
    return effective_stack(state) <= max(PUSHING_STACK * state.table.blinds.big, PUSHING_POTS * pot)
