"""One hand as it was played, whatever site it was played on."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from pyapp.poker.actions import Action
from pyapp.poker.state import IllegalActionError, State, opening_state
from pyapp.poker.table import Table


@dataclass(frozen=True)
class Player:
    name: str
    stack: float
    """At the start of the hand, before posting."""
    seat_number: int = 0
    """As the site gives it."""
    bounty: float | None = None
    """The whole amount on this head, if the history shows it."""
    cards: tuple[int, ...] = ()
    """Those dealt to the user, or shown."""


class Move(NamedTuple):
    round: int
    seat: int
    action: Action


@dataclass(frozen=True)
class Hand:
    table: Table
    moves: tuple[Move, ...] = ()
    board: tuple[int, ...] = ()

    def replay(self) -> Iterator[tuple[State, Move]]:
        """Each move with the state that it was made in. An illegal one raises its error."""
        state = opening_state(self.table)
        for move in self.moves:
            if state.actor is None and not state.is_over:
                state = state.next_round()
            if (state.round, state.actor) != (move.round, move.seat):
                raise IllegalActionError(f"{move.action.name} out of turn")
            yield state, move
            state = state.after(move.action)

    def final_state(self) -> State:
        last = [*self.replay()][-1:]
        return last[0][0].after(last[0][1].action) if last else opening_state(self.table)
