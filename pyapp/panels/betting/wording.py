"""Names and colours for players, actions, kinds of hand and places in the tree."""

from collections.abc import Sequence

from pyapp.cards.kinds import HandKind
from pyapp.forms.betting.locks import PLAYERS
from pyapp.games.postflop.studies.mistakes import Difference
from pyapp.games.postflop.tree import Node
from pyapp.panels.action_words import amount_of, colour_of, label_of, verb_of
from pyapp.poker.actions import Action
from pyapp.words import Message, Text, say

__all__ = ["PLAYERS"]

NEVER_REACHED = say("This decision is never reached, so any choice here is as good as another.")
KINDS = {
    HandKind.FULL_HOUSE: say("Full houses or better"),
    HandKind.FLUSH: say("Flushes"),
    HandKind.STRAIGHT: say("Straights"),
    HandKind.SET: say("Sets"),
    HandKind.TRIPS: say("Trips"),
    HandKind.TWO_PAIR: say("Two pair"),
    HandKind.OVERPAIR: say("Overpairs"),
    HandKind.TOP_PAIR: say("Top pair"),
    HandKind.WEAKER_PAIR: say("Weaker pairs"),
    HandKind.FLUSH_DRAW: say("Flush draws"),
    HandKind.STRAIGHT_DRAW: say("Straight draws"),
    HandKind.GUTSHOT: say("Gutshots"),
    HandKind.AIR: say("Air"),
}


def action_label(action: Action) -> Message:
    return label_of(action.kind, amount_of(action))


def action_verb(action: Action) -> Message:
    """The action as it follows a player's name."""
    return verb_of(action.kind, amount_of(action))


def action_colours(node: Node) -> list[str]:
    return [colour_of(action, node.actions) for action in node.actions]


def line_label(line: Sequence[Action]) -> Text:
    """The actions so far: "Check › Bet 2"."""
    if len(line) < 2:
        return action_label(line[0]) if line else say("Start")
    return say("{first} › {then}", first=line_label(line[:-1]), then=action_label(line[-1]))


def whereabouts(node: Node) -> Message:
    return say("After {line}", line=line_label(node.line)) if node.line else say("At the start")


def pot_and_stack(node: Node) -> Message:
    behind = node.state.behind[node.player] if node.actions else min(node.state.behind)
    # A share of the pot can leave a third decimal, which the bets beside these do not show.
    pot, stack = (round(chips, 2) if chips >= 1 else chips for chips in (node.pot, behind))
    return say("Pot {pot}, with {stack} behind", pot=pot, stack=stack)


def difference_sentence(difference: Difference) -> Message:
    node = difference.node
    return say(
        "{where}, {player} {does} with {now:percent0} of their hands, not {before:percent0}.",
        where=whereabouts(node),
        player=PLAYERS[node.player],
        does=action_verb(node.actions[difference.action]),
        now=difference.now,
        before=difference.before,
    )


def worth_sentence(given: Message, evs: Sequence[float], unit: Message) -> Message:
    return say(
        "{given}, the hand is worth {oop:money} to OOP and {ip:money} to IP, in {unit}.",
        given=given,
        oop=evs[0],
        ip=evs[1],
        unit=unit,
    )
