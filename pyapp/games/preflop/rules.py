"""Which actions a preflop tree offers."""

from dataclasses import dataclass
from typing import Literal

from pyapp.poker.actions import FOLD, Action, Kind
from pyapp.poker.state import ROUNDING, State

Flats = Literal["none", "BB", "blinds", "any"]

MOST_IN_POT = 3
"""The most seats that a showdown can have."""
MOST_OF_STACK = 1 / 3
"""A larger raise leaves too little to fold, and is not offered."""


@dataclass(frozen=True)
class Rules:
    callers: int = 2
    """How many seats may join the first one in."""
    opens: tuple[float, ...] = ()
    """Sizes of the first raise besides all-in, in big blinds."""
    threebets: tuple[float, ...] = ()
    """Sizes of the second raise besides all-in, as multiples of the first."""
    flats: Flats = "BB"
    """Who may call a raise that is not all-in."""
    limps: bool = False
    """Whether the small blind may complete."""
    realisation: float = 1.0
    """The chance that the seat out of position gets to the showdown from a flop. Otherwise it gives
    up, so this is the share of its equity that it keeps."""
    played: tuple[Action, ...] = ()
    """A real hand's actions before the flop. Each is offered where it was taken."""


def may_join(rules: Rules, state: State, entered: tuple[int, ...]) -> bool:
    """Whether the actor can do more than fold. `entered` are the seats that have put chips in."""
    if state.actor in entered:
        return True
    return has_room(state, entered) and (len(entered) <= rules.callers or not state.faces_bet)


def has_room(state: State, entered: tuple[int, ...]) -> bool:
    in_pot = {*entered, *state.table.all_in_from_posting, state.actor}
    return len(in_pot) <= MOST_IN_POT


def offered(rules: Rules, state: State, entered: tuple[int, ...], raises: int) -> list[Action]:
    """The actions of a seat that may join, in the order fold, check, call, raises, all-in."""
    seat, call = state.waiting[0], state.call()
    passive = [FOLD] if call.kind is Kind.CALL else [call]
    if raises and any(
        not state.behind[other] and state.bets[other] >= state.price for other in state.in_hand
    ):
        return [*passive, state.all_in()]
    if call.kind is Kind.CALL and not call.all_in and _may_call(rules, state, entered, raises):
        passive.append(call)
    sizes = (rules.opens, rules.threebets, ())[min(raises, 2)]
    totals = sorted(size * state.price for size in sizes)
    least, most = state.raise_bounds() or (0, 0)
    most = min(most, MOST_OF_STACK * state.table.stacks[seat])
    legal = [total for total in totals if least * (1 - ROUNDING) <= total <= most * (1 + ROUNDING)]
    by_name = {action.preflop_name: action for action in map(state.raise_to, legal)}
    by_name.pop("allin", None)
    return [*passive, *by_name.values(), state.all_in()]


def including(actions: list[Action], state: State, played: Action) -> tuple[list[Action], int]:
    """The actions with a played one among them, and its place.

    A call or raise that leaves every opponent all-in is the same as going all-in.
    """
    names = [action.preflop_name for action in actions]
    if played.preflop_name in names:
        return actions, names.index(played.preflop_name)
    opponents = max(state.whole_stack(seat) for seat in state.in_hand if seat != state.actor)
    if played.total >= min(opponents, actions[-1].total) * (1 - ROUNDING):
        return actions, len(actions) - 1
    place = sum(action.total < played.total for action in actions)
    return [*actions[:place], played, *actions[place:]], place


def _may_call(rules: Rules, state: State, entered: tuple[int, ...], raises: int) -> bool:
    seats_after = state.table.seats - 1 - state.waiting[0]
    if not raises:
        return rules.limps and seats_after == 1
    flatters = {"none": 0, "BB": 1, "blinds": 2, "any": state.table.seats}[rules.flats]
    return state.actor in entered or seats_after < flatters
