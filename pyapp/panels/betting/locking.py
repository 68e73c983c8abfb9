"""Locks: from their text to arrays, and from a dragged slider back to text."""

from collections.abc import Callable, Iterator

import numpy as np

from pyapp.arrays import Flags, Floats
from pyapp.core.errors import InputError
from pyapp.core.fields import Notes, Texts
from pyapp.core.inputs import Inputs
from pyapp.core.tool import Change, Event
from pyapp.forms.betting import LOCK
from pyapp.games.postflop.game import Lock, Locks
from pyapp.games.postflop.hands import Hands, Matchup
from pyapp.games.postflop.mistakes import standing, with_frequency, with_share
from pyapp.games.postflop.play import Spot
from pyapp.games.postflop.tree import Node, Tree
from pyapp.panels.betting.solution import Solution, Variant
from pyapp.panels.betting.wording import PLAYERS
from pyapp.reading.notation.locks import SLACK, Entry, read_lock, split_locks, write_lock
from pyapp.reading.text import quoted
from pyapp.steps import Steps
from pyapp.words import say

STEPS = 1000
"""A dragged lock is written in thousandths."""
MOST_ACTIONS_LISTED = 12


def read_locks(inputs: Inputs, variant: Variant, tree: Tree, matchup: Matchup) -> Steps[Locks]:
    locks: dict[int, Lock] = {}
    # Of equal locks only the last counts, which keeps a huge text quick.
    texts = [*dict.fromkeys(reversed(inputs.optional(LOCK) or []))][::-1]
    for done, text in enumerate(texts):
        notes: Notes = []
        try:
            entry = read_lock(text)
            node = _node_of(tree, entry)
            named = _named(variant, entry, node, matchup.hands[node.player], notes)
            mix = _mix(entry, node)
        except InputError as error:
            error.field = LOCK.name
            raise
        for note in notes:
            inputs.note(note)
        blank = Lock(np.zeros_like(named), np.zeros((len(mix), len(named))))
        lock = locks.setdefault(node.index, blank)
        lock.held[named], lock.shares[:, named] = True, mix[:, None]
        yield done / len(texts)
    return locks


def drag(solution: Solution, texts: Texts, event: Event) -> Change:
    """Lock `hands`, or with none the whole range, to take `action` at `node` this often."""
    node = solution.play.game.tree.by_path.get(event["node"])
    if node is None or len(node.actions) < 2 or event["action"] not in node.actions:
        return Change({})
    spot, action = solution.play.at(node), node.actions.index(event["action"])
    usual = solution.baseline.at(node)
    share, name = min(max(float(event["value"]), 0), 1), event["hands"]
    hands = solution.play.game.matchup.hands[node.player]
    if name:
        named = solution.variant.read_hands(name, [])[hands.keys] > 0
        if not named.any():
            return Change({})
        mix = with_share(mean_mix(spot, usual, named), action, share)
        added = [write_lock(node.line, name, _chances(node, _rounded(mix), action))]
    else:
        mixes = with_frequency(spot, usual, action, share)
        added = [*_written(solution.variant, node, hands, mixes, action)]
    kept = _without(texts, lambda entry: entry.line == node.line and name in ("", entry.hands))
    # Another default hand would change the tables' height, and move the slider in mid-drag.
    focus = {"hand": name, "action": event["action"]} if name else {"hand": event.get("shown", "")}
    return Change({LOCK.name: "; ".join(kept + added)}, focus)


def unlock(_solution: Solution, texts: Texts, event: Event) -> Change:
    kept = _without(texts, lambda entry: "/".join(entry.line) == event["node"])
    return Change({LOCK.name: "; ".join(kept)})


def mean_mix(spot: Spot, usual: Spot, named: Flags) -> Floats:
    """What these hands do at `spot`, weighed by how often they act at `usual`."""
    weights = standing(usual) * named
    weights = weights if weights.any() else named.astype(np.float64)
    mix: Floats = spot.shares @ weights / weights.sum()
    return mix


def _node_of(tree: Tree, entry: Entry) -> Node:
    node = tree.nodes[0]
    for action in entry.line:
        node = tree.children(node)[_place_of(action, node)]
        if not node.actions:
            reason = say("The hand is over after “{node}”. Name an earlier point.", node=node.path)
            raise InputError(reason)
    return node


def _place_of(action: str, node: Node) -> int:
    if action not in node.actions:
        where = say("after “{node}”", node=node.path) if node.line else say("at the start")
        reason = say(
            "{player} has no “{action}” {where}. Use one of these, or clear the lock: {actions}.",
            player=PLAYERS[node.player],
            action=quoted(action),
            where=where,
            actions=node.actions[:MOST_ACTIONS_LISTED],
        )
        raise InputError(reason)
    return node.actions.index(action)


def _named(variant: Variant, entry: Entry, node: Node, hands: Hands, notes: Notes) -> Flags:
    weights = variant.read_hands(entry.hands, notes)[hands.keys]
    if not weights.any():
        reason = say(
            "It is {player}'s turn there, and that range has no “{hands}”. Name a hand it has.",
            player=PLAYERS[node.player],
            hands=quoted(entry.hands),
        )
        raise InputError(reason)
    if (weights[weights > 0] != 1).any():
        notes.append(say("A lock holds a hand whole, so the weights in it were ignored."))
    return weights > 0


def _mix(entry: Entry, node: Node) -> Floats:
    mix = np.full(len(node.actions), np.nan)
    for action, chance in entry.chances.items():
        mix[_place_of(action, node)] = chance
    unnamed, left = np.isnan(mix), 1 - sum(entry.chances.values())
    if left > SLACK and not unnamed.any():
        reason = say(
            "A lock names every action, but its chances sum to {total:.6g}. Make them sum to 1.",
            total=1 - left,
        )
        raise InputError(reason)
    mix[unnamed] = left / max(unnamed.sum(), 1) if left > 1e-12 else 0
    mix /= mix.sum()
    return mix


def _without(texts: Texts, drops: Callable[[Entry], bool]) -> list[str]:
    def is_kept(text: str) -> bool:
        try:
            return not drops(read_lock(text))
        except InputError:
            return True

    return [*filter(is_kept, split_locks(texts.get(LOCK.name, "")))]


def _written(
    variant: Variant, node: Node, hands: Hands, mixes: Floats, action: int
) -> Iterator[str]:
    """The commonest mix is written for `any` hand, and the others as exceptions to it."""
    rounded = [_rounded(mix) for mix in mixes.T]
    for place, mix in enumerate(sorted(dict.fromkeys(rounded), key=rounded.count, reverse=True)):
        alike = np.array([other == mix for other in rounded])
        text = variant.write_hands(hands, alike) if place else "any"
        yield write_lock(node.line, text, _chances(node, mix, action))


def _rounded(mix: Floats) -> tuple[int, ...]:
    parts = [round(share * STEPS) for share in mix.tolist()]
    parts[parts.index(max(parts))] += STEPS - sum(parts)
    return tuple(parts)


def _chances(node: Node, parts: tuple[int, ...], action: int) -> dict[str, float]:
    if len(parts) == 2:
        return {node.actions[action]: parts[action] / STEPS}
    return {name: part / STEPS for name, part in zip(node.actions, parts, strict=True) if part}
