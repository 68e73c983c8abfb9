"""Actions before the flop, in the words and colours that players know them by."""

from collections.abc import Sequence
from typing import NamedTuple

from pyapp.games.grading import Grade
from pyapp.games.preflop import Node
from pyapp.games.stakes import Stakes
from pyapp.panels.action_words import amount_of, colour_of, label_of, verb_of
from pyapp.poker.actions import Action, Kind
from pyapp.poker.state import PREFLOP, State, opening_state
from pyapp.poker.table import Table
from pyapp.view.colours import ALL_IN, action_colour
from pyapp.words import Message, say

GRADES = {
    Grade.BEST: say("well played"),
    Grade.CLOSE: say("close"),
    Grade.MISTAKE: say("a mistake"),
}
UNCLEAR = say("unclear")


class ActionWords(NamedTuple):
    label: Message
    """On a button: Push."""
    verb: Message
    """After a seat's name: pushes."""
    gerund: Message
    """As a subject or object: pushing."""
    colour: str


_CALL = ActionWords(say("Call"), say("calls"), say("calling"), action_colour(Kind.CALL))


def words_for(state: State, action: Action, offered: Sequence[Action] = ()) -> ActionWords:
    """`offered` are all the actions at this decision, which set the shade of a raise."""
    colour = action_colour(action.kind)
    if action.kind is Kind.FOLD:
        return ActionWords(say("Fold"), say("folds"), say("folding"), colour)
    if action.kind is Kind.CHECK:
        return ActionWords(say("Check"), say("checks"), say("checking"), colour)
    is_raised = state.price > state.table.blinds.big
    if state.round > PREFLOP:
        return _CALL if action.kind is Kind.CALL else _sized_words(action, offered)
    if action.kind is Kind.CALL and not is_raised and not action.all_in:
        return ActionWords(say("Limp"), say("limps"), say("limping"), colour)
    could_flat = any(other.kind is Kind.CALL and not other.all_in for other in offered)
    answers_push = is_raised and action.all_in and faces_all_in(state) and not could_flat
    if answers_push or (action.kind is Kind.CALL and is_raised):
        return _CALL
    if action.all_in:
        return ActionWords(say("Push"), say("pushes"), say("pushing"), ALL_IN)
    return _sized_words(action, offered)


def _sized_words(action: Action, offered: Sequence[Action]) -> ActionWords:
    total = amount_of(action)
    gerund = say("raising to {amount}", amount=total)
    return ActionWords(
        label_of(action.kind, total),
        verb_of(action.kind, total, action.all_in),
        say("betting {amount}", amount=total) if action.kind is Kind.BET else gerund,
        colour_of(action, offered),
    )


def narrated(state: State, action: Action) -> Message:
    """Such as "CO pushes"."""
    seat = state.table.positions[state.waiting[0]]
    return say("{seat} {does}", seat=seat, does=words_for(state, action).verb)


def actions_before(table: Table, path: Sequence[Action]) -> list[Message]:
    """What has happened so far, leaving out the folds."""
    state, told = opening_state(table), []
    for action in path:
        if action.kind is not Kind.FOLD:
            told.append(narrated(state, action))
        state = state.after_unchecked(action)
    return told


def situation(node: Node) -> Message:
    told = actions_before(node.state.table, node.path)
    return say("after {actions}", actions=told) if told else say("first in")


def words_at(node: Node) -> list[ActionWords]:
    return [words_for(node.state, action, node.actions) for action in node.actions]


def faces_all_in(state: State) -> bool:
    """Whether the highest bet is a seat's whole stack."""
    return any(not state.behind[seat] and state.bets[seat] >= state.price for seat in state.in_hand)


class EvUnit(NamedTuple):
    """People count prizes in money, and everything else in big blinds."""

    size: float
    """One of it, in the stakes' own unit."""
    is_money: bool

    @property
    def phrase(self) -> Message:
        return say("in prize money") if self.is_money else say("in big blinds")

    def amount(self, ev: float) -> Message:
        if self.is_money:
            return say("{amount:money} in prize money", amount=ev)
        return say("{amount:money} big blinds", amount=ev / self.size)


def ev_unit(table: Table, stakes: Stakes) -> EvUnit:
    return EvUnit(1, True) if stakes.played_for else EvUnit(table.blinds.big, False)
