"""Names and colours for players, actions and places in the tree."""

import math
from collections.abc import Sequence

from pyapp.games.betting.mistakes import Difference
from pyapp.games.betting.tree import Node
from pyapp.view import colours
from pyapp.words import Message, Text, say

PLAYERS = ("OOP", "IP")


def action_label(action: str) -> Message:
    verb, _, amount = action.partition(" ")
    if not amount:
        return {"check": say("Check"), "fold": say("Fold"), "call": say("Call")}[verb]
    size = _grouped(amount)
    return say("Bet {size}", size=size) if verb == "bet" else say("Raise to {size}", size=size)


def deed(action: str) -> Message:
    """The action as a verb, to follow a player's name."""
    verb, _, amount = action.partition(" ")
    if not amount:
        return {"check": say("checks"), "fold": say("folds"), "call": say("calls")}[verb]
    size = _grouped(amount)
    return say("bets {size}", size=size) if verb == "bet" else say("raises to {size}", size=size)


def action_colours(node: Node) -> list[str]:
    passive = [colours.FOLD, colours.CALL] if node.faces_bet else [colours.CALL]
    larger = range(len(node.actions) - len(passive) - 1, -1, -1)
    return passive + [colours.BETS[rank % len(colours.BETS)] for rank in larger]


def line_label(line: Sequence[str]) -> Text:
    """The actions so far: "Check › Bet 2"."""
    if len(line) < 2:
        return action_label(line[0]) if line else say("Start")
    return say("{first} › {then}", first=line_label(line[:-1]), then=action_label(line[-1]))


def whereabouts(node: Node) -> Message:
    return say("After {line}", line=line_label(node.line)) if node.line else say("At the start")


def difference_sentence(difference: Difference) -> Message:
    node = difference.node
    return say(
        "{where}, {player} {does} with {now:percent0} of their hands, not {before:percent0}.",
        where=whereabouts(node),
        player=PLAYERS[node.player],
        does=deed(node.actions[difference.action]),
        now=difference.now,
        before=difference.before,
    )


def gap_text(gap: float) -> str:
    """A percentage rounded up to two digits, so that it never flatters.

    >>> gap_text(0.000912), gap_text(4.51e-8), gap_text(0)
    ('0.092%', '0.0000046%', '0%')
    """
    if gap < 1e-14:
        return "0%"
    decimals = max(1 - math.floor(math.log10(100 * gap)), 0)
    return f"{math.ceil(100 * gap * 10**decimals - 1e-9) / 10**decimals:.{decimals}f}%"


def _grouped(amount: str) -> str:
    whole, point, decimals = amount.partition(".")
    return f"{int(whole):,}{point}{decimals}"
