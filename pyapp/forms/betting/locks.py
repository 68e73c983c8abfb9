"""Lines and locks: from their text to the nodes of a tree, and back."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress

import numpy as np

from pyapp.arrays import Flags, Floats
from pyapp.cards.deck import NAMES, Cards
from pyapp.cards.ranges import CLASS_OF, CLASSES
from pyapp.cards.strength import mask_of
from pyapp.core.errors import InputError, Repair
from pyapp.core.fields import Notes
from pyapp.core.inputs import Inputs
from pyapp.forms.betting.fields import LOCK
from pyapp.forms.betting.setup import Setup, size_text
from pyapp.games.policy import Lock
from pyapp.games.postflop.game import Locks
from pyapp.games.postflop.hands import Hands
from pyapp.games.postflop.tree import Node, Rules, Tree
from pyapp.poker.actions import Action
from pyapp.reading.notation.locks import SLACK, Entry, read_lock
from pyapp.reading.notation.ranges import read_range, read_ranks, write_range
from pyapp.reading.notation.sizes import raise_sizes
from pyapp.reading.text import quoted
from pyapp.steps import Steps
from pyapp.words import say

PLAYERS = ("OOP", "IP")
MOST_ACTIONS_LISTED = 12


@dataclass(frozen=True)
class Point:
    """Where a line leads."""

    board: Cards
    tree: Tree
    node: Node
    line: tuple[str, ...]
    """As results spell it."""


def follow_line(setup: Setup, steps: Sequence[str]) -> Point:
    board, tree, node = setup.matchup.board, setup.tree, setup.tree.root
    line: list[str] = []
    for step in steps:
        if node.after_card:
            board, tree = (*board, _card(step, board, line)), node.after_card
            node = tree.root
            line.append(NAMES[board[-1]])
        else:
            node = tree.children(node)[action_index(node, step, line)]
            line.append(node.line[-1].name)
        if node.kind == "ending":
            reason = say(
                "The hand is over after “{node}”. Name an earlier point.", node="/".join(line)
            )
            raise InputError(reason)
    return Point(board, tree, node, tuple(line))


def action_index(node: Node, text: str, line: Sequence[str]) -> int:
    """An action is named by its amount, `bet 75`, or by its size, `bet 75%`."""
    name = text if text in node.names else _sized(node, text)
    if name not in node.names:
        where = say("after “{node}”", node="/".join(line)) if line else say("at the start")
        reason = say(
            "{player} has no “{action}” {where}. Use one of these: {actions}.",
            player=PLAYERS[node.player],
            action=quoted(text),
            where=where,
            actions=node.names[:MOST_ACTIONS_LISTED],
        )
        raise InputError(reason)
    return node.names.index(name)


def lasting_name(rules: Rules, node: Node, action: Action) -> str:
    """The action by the size that made it, so that its lock outlives a change of pot or stack."""
    sizes = rules.sizes_at(node) if action.is_aggressive else ()
    size = next((size for size in sizes if node.sized_bet(size) == action), None)
    if size is None or size.unit == "chips":
        return f"{action.kind.value} allin" if size and action.all_in else action.name
    return f"{action.kind.value} {size_text(size)}"


def read_locks(inputs: Inputs, setup: Setup) -> Steps[Locks]:
    locks: dict[tuple[Cards, Node], Lock] = {}
    # Of equal locks only the last counts, which keeps a huge text quick.
    texts = [*dict.fromkeys(reversed(inputs.optional(LOCK) or []))][::-1]
    for done, text in enumerate(texts):
        notes: Notes = []
        try:
            entry = read_lock(text)
            point = lock_point(setup, entry)
            named = _named(entry, point, setup.matchup.hands[point.node.player], notes)
            mix = _mix(entry, point)
        except InputError as error:
            others = "; ".join(other for other in texts if other != text)
            repairs = [Repair(say("Drop this lock"), others)] if others else []
            repairs.append(Repair(say("Unlock everything"), ""))
            raise InputError(error.reason, LOCK.name, repairs=repairs) from None
        for note in notes:
            inputs.note(note)
        blank = Lock(np.zeros_like(named), np.zeros((len(mix), len(named))))
        lock = locks.setdefault((point.board, point.node), blank)
        lock.held[named], lock.shares[:, named] = True, mix[:, None]
        yield done / len(texts)
    return locks


def lock_point(setup: Setup, entry: Entry) -> Point:
    point = follow_line(setup, entry.line)
    if point.node.after_card:
        raise _no_card(point.line)
    return point


def read_hands(text: str, hands: Hands, board: Cards, notes: Notes) -> Floats:
    """The weight that the text gives each of these hands."""
    if hands.is_omaha:
        from pyapp.forms.betting.omaha import named_hands

        return named_hands(text, hands.cards, board).astype(np.float64)
    return (read_range if hands.cards.size else read_ranks)(text, notes)[hands.keys]


def write_hands(hands: Hands, chosen: Flags, others: Flags) -> str:
    """The chosen hands. A class goes by its own name if none of `others` is in it."""
    if not hands.cards.size:
        return "".join(compress(hands.names, chosen))
    if hands.is_omaha:
        return ",".join(compress(hands.names, chosen))
    kinds = CLASS_OF[hands.keys]
    taken, left = (np.bincount(kinds[part], minlength=len(CLASSES)) for part in (chosen, others))
    weights = 1.0 * ((taken > 0) & (left == 0))[CLASS_OF]
    weights[hands.keys[chosen]] = 1
    return write_range(weights)


def _sized(node: Node, text: str) -> str:
    verb = node.actions[-1].kind.value
    if not node.actions[-1].is_aggressive or not text.startswith(verb):
        return ""
    try:
        sizes = raise_sizes(text.removeprefix(verb), [])
    except InputError:
        return ""
    # A number of chips must be one that is offered, and is not made legal first.
    is_relative = len(sizes) == 1 and not (sizes[0].unit == "chips" and sizes[0].value < np.inf)
    return node.sized_bet(sizes[0]).name if is_relative else ""


def _card(text: str, board: Cards, line: Sequence[str]) -> int:
    name = text.capitalize()
    if name not in NAMES:
        raise _no_card(line)
    if NAMES.index(name) in board:
        raise InputError(say("{card} is already on the board. Name another card.", card=name))
    return NAMES.index(name)


def _no_card(line: Sequence[str]) -> InputError:
    return InputError(say("A card comes after “{node}”. Name it, such as 5d.", node="/".join(line)))


def _named(entry: Entry, point: Point, hands: Hands, notes: Notes) -> Flags:
    weights = read_hands(entry.hands, hands, point.board, notes)
    if point.board:
        weights = weights * (mask_of(hands.cards) & mask_of(point.board) == 0)
    if not weights.any():
        reason = say(
            "It is {player}'s turn there, and that range has no “{hands}”. Name a hand it has.",
            player=PLAYERS[point.node.player],
            hands=quoted(entry.hands),
        )
        raise InputError(reason)
    if (weights[weights > 0] != 1).any():
        notes.append(say("A lock holds a hand whole, so the weights in it were ignored."))
    return weights > 0


def _mix(entry: Entry, point: Point) -> Floats:
    """Two sizes that have become one action share its chance."""
    mix, unnamed = np.zeros(len(point.node.actions)), np.ones(len(point.node.actions), dtype=bool)
    for action, chance in entry.chances.items():
        index = action_index(point.node, action, point.line)
        mix[index], unnamed[index] = mix[index] + chance, False
    left = 1 - sum(entry.chances.values())
    if left > SLACK and not unnamed.any():
        reason = say(
            "A lock names every action, but its chances sum to {total:.6g}. Make them sum to 1.",
            total=1 - left,
        )
        raise InputError(reason)
    mix[unnamed] = left / max(unnamed.sum(), 1) if left > 1e-12 else 0
    mix /= mix.sum()
    return mix
