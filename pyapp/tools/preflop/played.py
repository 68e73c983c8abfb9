"""The hand that was really played, followed through the tree."""

from collections.abc import Sequence
from dataclasses import dataclass

from pyapp.games.preflop import Node, Tree
from pyapp.panels.preflop_words import faces_all_in, words_for
from pyapp.poker.actions import Action, Kind
from pyapp.poker.state import State, opening_state
from pyapp.reading.notation.lines import Line
from pyapp.words import Message, say


@dataclass(frozen=True)
class Played:
    steps: Sequence[tuple[Node, int]]
    """Each decision, with the action taken or the nearest that the tree has."""
    exact: int
    """How many of the steps are what really happened."""
    departure: Message | None
    """Where the model cannot hold the hand."""


def follow(tree: Tree, line: Line) -> Played:
    steps: list[tuple[Node, int]] = []
    state, node, exact, departure = opening_state(tree.table), tree.root, None, None
    for action in line.actions:
        taken = _same_action(node, state, action) if node.actor == state.actor else None
        if taken is None and action.kind not in (Kind.FOLD, Kind.CHECK) and departure is None:
            exact, departure = len(steps), _lacking(tree, node, state, action)
        if node.actor == state.actor:
            nearest = (
                len(node.actions) - 1 if action.is_aggressive or faces_all_in(node.state) else 0
            )
            steps.append((node, nearest if taken is None else taken))
            node = node.children[steps[-1][1]]
        state = state.after(action)
    if line.unplayed and departure is None:
        departure = say(
            "The actions played do not fit this table from “{step}” on, so the rest were left out.",
            step=line.unplayed,
        )
    return Played(steps, len(steps) if exact is None else exact, departure)


def _same_action(node: Node, state: State, action: Action) -> int | None:
    """Calling a push, or betting all that any opponent has, counts as going all-in."""
    names = node.names
    if action.preflop_name in names:
        return names.index(action.preflop_name)
    covered = max(state.whole_stack(seat) for seat in state.in_hand if seat != state.actor)
    commits = action.total >= covered or (action.kind is Kind.CALL and faces_all_in(state))
    return names.index("allin") if commits and "allin" in names else None


def _lacking(tree: Tree, node: Node, state: State, action: Action) -> Message:
    seat = tree.table.positions[state.waiting[0]]
    if node.actor != state.actor:
        return say(
            "In the hand, {seat} joins more players than the model allows, so it leaves them out.",
            seat=seat,
        )
    return say(
        "In the hand, {seat} {does}. The model lacks that, so it shows the nearest spot.",
        seat=seat,
        does=words_for(state, action).verb,
    )
