"""The words that the games share.

An action has a kind: `check`, `fold`, `call`, `bet` or `raise`. The last two have an amount.
"""

from collections.abc import Sequence

from pyapp.poker.actions import Action
from pyapp.view.colours import action_colour
from pyapp.words import Message, say

ROUNDS = (say("Preflop"), say("Flop"), say("Turn"), say("River"))
AGAINST_CHIPS = say("Against playing for chips")
COMPARING = say("Comparing with chips")

_LABELS = {"check": say("Check"), "fold": say("Fold"), "call": say("Call")}
_VERBS = {"check": say("checks"), "fold": say("folds"), "call": say("calls")}


def label_of(kind: str, amount: float | str = 0) -> Message:
    """The action on its own, as on a button."""
    if kind == "bet":
        return say("Bet {amount}", amount=amount)
    return say("Raise to {amount}", amount=amount) if kind == "raise" else _LABELS[kind]


def verb_of(kind: str, amount: float | str = 0, all_in: bool = False) -> Message:
    """The action as it follows a player's name."""
    match kind, all_in:
        case "bet", False:
            return say("bets {amount}", amount=amount)
        case "bet", True:
            return say("bets {amount} all-in", amount=amount)
        case "raise", False:
            return say("raises to {amount}", amount=amount)
        case "raise", True:
            return say("raises all-in to {amount}", amount=amount)
    return _VERBS[kind]


def amount_of(action: Action) -> str:
    """As the action's name has it, with its thousands grouped."""
    return f"{action.total:,.2f}".rstrip("0").rstrip(".")


def colour_of(action: Action, offered: Sequence[Action]) -> str:
    """A bet or raise is shaded by its size among those `offered` short of all-in."""
    sizes = [other for other in offered if other.is_aggressive and not other.all_in] or [action]
    rank = sum(other.total < action.total for other in sizes)
    return action_colour(action.kind, action.all_in, rank, len(sizes))
