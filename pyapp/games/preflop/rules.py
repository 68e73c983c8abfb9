"""Which actions a preflop tree offers."""

import math
from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Literal

from pyapp.games.preflop.sizes import effective_stack, is_worth_pushing, usual_raise
from pyapp.poker.actions import FOLD, Action, Kind
from pyapp.poker.state import ROUNDING, State

Flats = Literal["none", "BB", "blinds", "any", "auto"]
Limps = Literal["none", "SB", "any", "auto"]
Multiples = tuple[float, ...] | None
"""Of the bet, besides all-in. None is the usual size for the stacks."""

USUAL_IN_POT = 3
"""The most seats in a pot, unless more callers, a played line or a low price let others in."""
EVERYONE = 9
"""As many callers as any table has."""
LOW_PRICE = 0.15
"""Of the pot that a call can win: about what any two cards get against three pushes."""
MOST_OF_STACK = 1 / 3
"""A larger raise leaves too little to fold, and is not offered."""
MOST_TO_FLAT, MOST_TO_FLAT_A_PUSH = 0.4, 0.25
"""Shares of the effective stack. At a higher price, whoever goes on is all-in."""
LEAST_TO_LIMP = 5
"""In big blinds."""
DEEPEST_EARLY_PUSH = 30
"""In big blinds. Deeper, a pot of three has one size of raise, and only a blind comes in all-in."""
ALIKE = 1.5
"""A real raise within this factor of the usual size takes its place."""


@dataclass(frozen=True)
class Rules:
    """By default, all-in or fold. `AUTOMATIC` suits any stacks."""

    callers: int = 2
    """How many seats may join the first one in."""
    opens: Multiples = ()
    threebets: Multiples = ()
    """With None, actions that no hand would choose are left out too."""
    fourbets: Multiples = ()
    flats: Flats = "BB"
    """Who may call a raise that is not all-in."""
    limps: Limps = "none"
    realisation: float | None = 1.0
    """The chance that the seat out of position gets to the showdown from a flop. Otherwise it gives
    up, so this is the share of its equity that it keeps. With None the flop model plays it."""
    rake: float = 0.0
    """The house's share of a pot that sees a flop."""
    rake_cap: float = math.inf
    played: tuple[Action, ...] = ()
    """A real hand's actions before the flop. Each is offered where it was taken."""
    lines: tuple[tuple[Action, ...], ...] = ()
    """Other actions that the tree must have, such as those that locks name."""
    prices_in: bool = False
    """With all-ins alone and two callers, whether a fourth seat may call at a `LOW_PRICE`."""

    @property
    def most_in_pot(self) -> int:
        return max(self.callers + 1, USUAL_IN_POT)

    def all_in_or_fold(self) -> "Rules":
        """With no opens, and all-in or fold wherever the choice was left to the stacks."""
        return replace(
            self,
            opens=(),
            threebets=self.threebets or (),
            fourbets=self.fourbets or (),
            flats="BB" if self.flats == "auto" else self.flats,
            limps="none" if self.limps == "auto" else self.limps,
        )


AUTOMATIC = Rules(2, None, None, None, "auto", "auto", None, prices_in=True)


def may_join(rules: Rules, state: State, entered: tuple[int, ...]) -> bool:
    """Whether the actor can do more than fold. `entered` are the seats that have put chips in."""
    if state.actor in entered:
        return True
    in_pot = len({*entered, *state.table.all_in_from_posting})
    has_room = in_pot < USUAL_IN_POT or len(entered) < 2 or rules.callers >= USUAL_IN_POT
    if (has_room and len(entered) <= rules.callers) or not state.faces_bet:
        return True
    is_asked = rules.prices_in and rules.opens == () and rules.callers > 1
    return is_asked and in_pot == USUAL_IN_POT and _has_low_price(state)


def _has_low_price(state: State) -> bool:
    seat, total = state.waiting[0], state.call().total
    price = total - state.bets[seat]
    pot = state.pot + price - sum(max(bet - total, 0) for bet in state.bets)
    return price <= LOW_PRICE * pot


def offered(rules: Rules, state: State, entered: tuple[int, ...], raises: int) -> list[Action]:
    """The actions of a seat that may join, in the order fold, check, call, raises, all-in."""
    call = state.call()
    actions = [FOLD] if call.kind is Kind.CALL else [call]
    faces_push = raises > 0 and any(
        not state.behind[other] and state.bets[other] >= state.price for other in state.in_hand
    )
    if faces_push and not (rules.flats == "auto" and _costs_at_most(MOST_TO_FLAT_A_PUSH, state)):
        return [*actions, state.all_in()]
    if call.kind is Kind.CALL and not call.all_in:
        may_call = _may_flat(rules, state, entered, raises) if raises else _may_limp(rules, state)
        actions += [call] if may_call or faces_push else []
    sized = _sized_raises(rules, state, raises)
    if rules.threebets is not None:
        return [*actions, *sized, state.all_in()]
    is_crowded = len({*entered, state.waiting[0]}) > 2
    if call in actions and raises and (not state.raise_bounds() or _is_called(state, raises)):
        return actions
    is_deep = effective_stack(state) > DEEPEST_EARLY_PUSH * state.table.blinds.big
    is_early = state.actor not in entered and state.waiting[0] < state.table.seats - 2
    if sized and ((is_deep and (is_crowded or is_early)) or not is_worth_pushing(state)):
        return [*actions, *sized]
    return [*actions, *sized, state.all_in()]


def including(
    actions: list[Action], state: State, wanted: Action, replaceable: Collection[Action] = ()
) -> tuple[list[Action], Action]:
    """The actions with a wanted one among them, and the one that stands for it.

    A call or raise that leaves every opponent all-in is the same as going all-in.
    """
    by_name = {action.preflop_name: action for action in actions}
    if wanted.preflop_name not in by_name and wanted.total >= effective_stack(state) * (
        1 - ROUNDING
    ):
        wanted = state.all_in()
    if wanted.preflop_name in by_name:
        return actions, by_name[wanted.preflop_name]
    if wanted.is_aggressive and not wanted.all_in:
        alike = [each for each in replaceable if 1 / ALIKE <= each.total / wanted.total <= ALIKE]
        actions = [action for action in actions if action not in alike]
    place = sum(action.total < wanted.total for action in actions)
    return [*actions[:place], wanted, *actions[place:]], wanted


def multiples_after(rules: Rules, raises: int) -> Multiples:
    return (rules.opens, rules.threebets, rules.fourbets, ())[min(raises, 3)]


def _sized_raises(rules: Rules, state: State, raises: int) -> list[Action]:
    least, most = state.raise_bounds() or (0, 0)
    most = min(most, MOST_OF_STACK * state.table.stacks[state.waiting[0]])
    if (multiples := multiples_after(rules, raises)) is not None:
        totals = sorted(size * state.price for size in multiples)
    else:
        usual = usual_raise(state, raises)
        totals = [max(usual, least)] if usual else []
        most = min(most, MOST_OF_STACK * effective_stack(state))
    legal = [total for total in totals if least * (1 - ROUNDING) <= total <= most * (1 + ROUNDING)]
    by_name = {action.preflop_name: action for action in map(state.raise_to, legal)}
    by_name.pop("allin", None)
    return [*by_name.values()]


def _may_limp(rules: Rules, state: State) -> bool:
    is_small_blind = state.waiting[0] == state.table.seats - 2
    limpers = sum(state.prices_met[seat] is not None for seat in state.in_hand)
    # The big blind's check needs a place in the pot.
    has_place = limpers < rules.most_in_pot - 1
    if rules.limps == "auto":
        is_deep = effective_stack(state) >= LEAST_TO_LIMP * state.table.blinds.big
        return is_deep and has_place and (is_small_blind or limpers > 0)
    return has_place if rules.limps == "any" else rules.limps == "SB" and is_small_blind


def _may_flat(rules: Rules, state: State, entered: tuple[int, ...], raises: int) -> bool:
    seat, seats = state.waiting[0], state.table.seats
    if rules.flats != "auto":
        flatters = {"none": 0, "BB": 1, "blinds": 2, "any": seats}[rules.flats]
        return seat in entered or seats - 1 - seat < flatters
    if not _costs_at_most(MOST_TO_FLAT, state):
        return False
    if seat in entered:
        return raises < 3 or len(state.in_hand) == 2
    # A caller who fills the pot would shield the raiser from the strong hands behind.
    return raises == 1 and (len(entered) < rules.callers or seat == seats - 1)


def _costs_at_most(share: float, state: State) -> bool:
    return state.price <= share * effective_stack(state)


def _is_called(state: State, raises: int) -> bool:
    """Whether a re-raise has a caller already, and both have chips left."""
    matched = sum(
        state.bets[seat] == state.price and state.behind[seat] > 0 for seat in state.in_hand
    )
    return raises > 1 and matched > 1
