"""Names and colours for players, actions and places in the tree."""

from collections.abc import Sequence

from pyapp.games.postflop.mistakes import Difference
from pyapp.games.postflop.tree import Node
from pyapp.panels.action_words import colour_of, label_of, verb_of
from pyapp.words import Message, Text, say

PLAYERS = ("OOP", "IP")


def action_label(action: str) -> Message:
    return label_of(*_parts(action))


def deed(action: str) -> Message:
    """The action as a verb, to follow a player's name."""
    return verb_of(*_parts(action))


def action_colours(node: Node) -> list[str]:
    last = len(node.actions) - 1
    return [colour_of(_parts(action)[0], last - at) for at, action in enumerate(node.actions)]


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


def _parts(action: str) -> tuple[str, str]:
    """The kind, and the amount as the name has it, with its thousands grouped."""
    kind, _, amount = action.partition(" ")
    whole, point, decimals = amount.partition(".")
    return kind, amount and f"{int(whole):,}{point}{decimals}"
