"""The text of `lock`: decisions held to given ranges.

An entry is `node:hands:action=chance`, or `spot:range`, which puts that range all-in and folds
the rest.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import takewhile

import numpy as np

from pyapp.arrays import Floats
from pyapp.cards.ranges import CLASSES
from pyapp.core.errors import InputError, Repair, blaming
from pyapp.core.fields import Field, Notes
from pyapp.core.inputs import Inputs
from pyapp.games.policy import Lock
from pyapp.games.preflop import Locks, Node, Rules, Tree
from pyapp.panels.preflop_ranges import range_text, read_classes
from pyapp.poker.actions import FOLD, Action
from pyapp.poker.state import opening_state
from pyapp.poker.table import Table
from pyapp.reading.notation.lines import read_line, replay_line
from pyapp.reading.notation.locks import read_lock, split_locks, write_lock
from pyapp.reading.notation.spots import spot_named
from pyapp.reading.text import pattern, quoted
from pyapp.tools.preflop.spots import spots_of
from pyapp.words import say

MOST_ENTRIES = 1_000
LEAST_MIX = 0.05
"""An action rarer than this is left out of a solved range's text."""


def read_locks(inputs: Inputs, field: Field[str], tree: Tree) -> Locks:
    notes: Notes = []
    with blaming(field.name):
        locks = locks_in(inputs.optional(field) or "", tree, notes)
    for note in notes:
        inputs.note(note)
    return locks


def locks_in(text: str, tree: Tree, notes: Notes) -> Locks:
    """A later entry overrides an earlier one."""
    entries, spots = split_locks(text), spots_of(tree)
    if len(entries) > MOST_ENTRIES:
        raise InputError(say("Use at most {most:count} locks.", most=MOST_ENTRIES))
    locks: dict[int, Lock] = {}
    for entry in entries:
        node = _node_of(entry, tree, spots)
        if node is None:
            raise _no_such_decision(entry, entries, tree, spots)
        lock = _by_action(entry, node, notes) if "=" in entry else _by_spot(entry, node, notes)
        if earlier := locks.get(node.index):
            lock = Lock(lock.held | earlier.held, np.where(lock.held, lock.shares, earlier.shares))
        locks[node.index] = lock
    return locks


def locked_lines(text: str, table: Table, rules: Rules) -> tuple[tuple[Action, ...], ...]:
    """The actions that the locks name, for the tree to have. `read_locks` refuses what is wrong.

    Any tree takes a seat that comes in all-in. Only one that chose its sizes takes other actions.
    """
    lines: list[tuple[Action, ...]] = []
    for entry in split_locks(text)[:MOST_ENTRIES]:
        with suppress(InputError):
            lines += _lines_of(entry, table)
    is_open = rules.threebets is None
    return tuple(
        line
        for line in dict.fromkeys(lines)
        if is_open or all(action.all_in or action == FOLD for action in line)
    )


def _lines_of(entry: str, table: Table) -> list[tuple[Action, ...]]:
    spot = spot_named(entry.partition(":")[0], table.seats)
    own, _, others = spot.partition(" v ")
    words: Sequence[str]
    if own in table.positions:
        pushers = {own, *pattern(r"\+(?![0-9])").split(others)}
        seats = takewhile(table.positions.index(own).__ge__, opening_state(table).waiting)
        *words, push = [
            "allin" if table.positions[seat] in pushers else "fold" for seat in seats
        ] or ["fold"]
    else:
        words = read_lock(entry).line
    last = read_lock(entry).chances if "=" in entry else [push]
    return [replay_line(table, read_line("/".join([*words, it]), [])).actions for it in last]


def with_lock(text: str, tree: Tree, node: Node, strategy: Floats | None) -> str:
    """The text with one decision's lock replaced, or with None removed. The rest stay as typed."""
    spots = spots_of(tree)
    kept = [entry for entry in split_locks(text) if _node_of(entry, tree, spots) is not node]
    return "; ".join(kept if strategy is None else [*kept, *_written(node, strategy, spots)])


def without_traces(strategy: Floats) -> Floats:
    """A solved strategy, less the actions that a hand takes only rarely."""
    kept = np.where(strategy < LEAST_MIX, 0, strategy)
    shares: Floats = kept / kept.sum(axis=0)
    return shares


def _node_of(entry: str, tree: Tree, spots: Mapping[str, Node]) -> Node | None:
    place = entry.partition(":")[0]
    if spot := spots.get(spot_named(place, tree.table.seats)):
        return spot
    node = tree.named.get("/".join(read_lock(entry).line)) if "=" in entry else None
    return node if node and node.actions else None


def _by_spot(entry: str, node: Node, notes: Notes) -> Lock:
    hands = entry.partition(":")[2]
    if not hands.strip():
        reason = say(
            "“{entry}” needs a spot, a colon and a range, as in SB:22+,A2s+. "
            "The empty range is “none”.",
            entry=quoted(entry),
        )
        raise InputError(reason)
    shares = np.zeros((len(node.actions), len(CLASSES)))
    shares[-1] = read_classes(hands, notes)
    shares[0] = 1 - shares[-1]
    return Lock(np.ones(len(CLASSES), dtype=bool), shares)


def _by_action(entry: str, node: Node, notes: Notes) -> Lock:
    """The actions that are not named share what is left."""
    lock, names = read_lock(entry), node.names
    if unknown := [name for name in lock.chances if name not in names]:
        reason = say(
            "“{action}” is not an action at this decision. Use one of: {names}.",
            action=quoted(unknown[0]),
            names=names,
        )
        raise InputError(reason)
    left, unnamed = max(1 - sum(lock.chances.values()), 0), len(names) - len(lock.chances)
    if left > 1e-6 and not unnamed:
        reason = say(
            "The chances in “{text}” name every action, so they must sum to 1.", text=quoted(entry)
        )
        raise InputError(reason)
    mix = np.array([lock.chances.get(name, left / max(unnamed, 1)) for name in names])
    held = read_classes(lock.hands, notes) > 0
    return Lock(held, np.outer(mix / mix.sum(), held))


def _written(node: Node, strategy: Floats, spots: Mapping[str, Node]) -> list[str]:
    spot = next((name for name, found in spots.items() if found is node), None)
    if spot and node.actions[-1].all_in and not strategy[1:-1].any():
        return [f"{spot}:{range_text(strategy[-1])}"]
    # Rounding the running sum keeps each hand's percentages adding up to 100.
    percents = np.diff((100 * strategy.cumsum(axis=0)).round(), axis=0, prepend=0)
    alike: dict[tuple[float, ...], list[int]] = defaultdict(list)
    for hand, mix in enumerate(percents.T.tolist()):
        alike[tuple(mix)].append(hand)
    entries: list[str] = []
    for mix, hands in sorted(alike.items(), key=lambda item: -len(item[1])):
        chosen = np.isin(np.arange(len(CLASSES)), hands).astype(np.float64)
        chances = {name: it / 100 for name, it in zip(node.names, mix, strict=True) if it}
        line = [action.preflop_name for action in node.path]
        entries.append(write_lock(line, range_text(chosen) if entries else "any", chances))
    return entries


def _no_such_decision(
    entry: str, entries: list[str], tree: Tree, spots: Mapping[str, Node]
) -> InputError:
    kept = "; ".join(other for other in entries if _node_of(other, tree, spots))
    reason = say(
        "There is no decision “{name}” in this tree. Use a seat that may push ({pushes}), a seat "
        "facing one, such as BB v SB, or the actions so far, as in fold/allin:AA,KK:allin=1.",
        name=quoted(entry.partition(":")[0]),
        pushes=[name for name in spots if " " not in name],
    )
    if not spots:
        reason = say("Nobody has a decision in this hand. Remove the lock.")
    return InputError(reason, repairs=[Repair(say("Remove the locks that do not fit"), kept)])
