"""From a dragged slider to the text of a lock."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np

from pyapp.arrays import Flags, Floats
from pyapp.core.errors import InputError
from pyapp.core.fields import Texts
from pyapp.core.tool import Change, Event
from pyapp.forms.betting.fields import LOCK
from pyapp.forms.betting.locks import lasting_name, lock_point, read_hands, write_hands
from pyapp.games.own_range import with_range
from pyapp.games.postflop.studies.mistakes import with_frequency, with_share
from pyapp.panels.betting.place import Place
from pyapp.panels.betting.solution import BettingSolution
from pyapp.reading.notation.locks import read_lock, split_locks, write_lock
from pyapp.words import say

STEPS = 1000
"""A dragged lock is written in thousandths."""


def drag(solution: BettingSolution, texts: Texts, event: Event) -> Change:
    """Lock `hands`, or with none the whole range, to take `action` at `node` this often."""
    place = Place(solution, {"node": event["node"]})
    if (action := _action_of(place, event)) is None:
        return Change({})
    node, shares = place.node, asked_strategy(place)
    share, name = min(max(float(event["value"]), 0), 1), event["hands"]
    if name:
        named = (read_hands(name, place.hands, place.analysis.game.board, []) > 0) & place.live
        if not named.any():
            return Change({})
        mixes = [(name, _rounded(with_share(mean_mix(place, shares, named), action, share)))]
    else:
        mixes = [*_alike(place, with_frequency(shares, place.baseline, node, action, share))]
    added = _written(place, mixes, action)
    kept = _without(solution, texts, event["node"], lambda hands: name in ("", hands))
    # Another default hand would change the tables' height, and move the slider in mid-drag.
    focus = {"hand": name, "action": event["action"]} if name else {"hand": event.get("shown", "")}
    return Change({LOCK.name: "; ".join(kept + added)}, focus)


def lock_range(solution: BettingSolution, texts: Texts, event: Event) -> Change:
    """Lock the range in `text` to take `action` at `node`, and every other hand not to."""
    place = Place(solution, {"node": event["node"]})
    if (action := _action_of(place, event)) is None:
        return Change({})
    named = read_hands(event["text"], place.hands, place.analysis.game.board, [])
    if not (named * place.live).any():
        return Change({}, notices=[say("The player holds no hand of that range here.")])
    evs = np.nan_to_num(place.policy.action_ev(place.node))
    shares = with_range(asked_strategy(place), evs, action, named)
    if place.hands.is_omaha:
        # Single hands would hold for one sample alone.
        groups = [("any", place.live & (named == 0)), (event["text"], place.live & (named > 0))]
        mixes = [
            (hands, _rounded(mean_mix(place, shares, own))) for hands, own in groups if own.any()
        ]
    else:
        mixes = [*_alike(place, shares)]
    kept = _without(solution, texts, event["node"], lambda _: True)
    return Change({LOCK.name: "; ".join(kept + _written(place, mixes, action))})


def unlock(solution: BettingSolution, texts: Texts, event: Event) -> Change:
    return Change({LOCK.name: "; ".join(_without(solution, texts, event["node"], lambda _: True))})


EDITS = {"lock": drag, "lock-range": lock_range, "unlock": unlock}


def asked_strategy(place: Place) -> Floats:
    """The play at the decision on show, with any lock that is yet to be solved."""
    shares = place.policy.strategy(place.node)
    lock = place.solution.locks.get((place.analysis.game.board, place.node))
    return np.where(lock.held, lock.shares, shares) if lock else shares


def mean_mix(place: Place, shares: Floats, named: Flags) -> Floats:
    """The mean of these hands' shares, weighed by how often they act without the locks."""
    weights = place.baseline.standing(place.node) * named
    weights = weights if weights.any() else named.astype(np.float64)
    mix: Floats = shares @ weights / (weights.sum() or 1)
    return mix


def _action_of(place: Place, event: Event) -> int | None:
    """None if the tree has changed since, or leaves no choice."""
    node = place.node
    is_there = place.analysis.path_to(node) == event["node"] and event["action"] in node.names
    return node.names.index(event["action"]) if is_there and len(node.actions) > 1 else None


def _written(place: Place, mixes: Sequence[tuple[str, tuple[int, ...]]], action: int) -> list[str]:
    node, line = place.node, _lasting_line(place)
    names = [lasting_name(place.solution.setup.rules, node, one) for one in node.actions]
    return [write_lock(line, hands, _chances(names, mix, action)) for hands, mix in mixes]


def _lasting_line(place: Place) -> list[str]:
    line: list[str] = []
    for analysis, reached in place.rounds:
        line += analysis.line[-1:]
        way = analysis.tree.way_to(reached)
        rules = analysis.game.rules
        line += [lasting_name(rules, *step) for step in zip(way, reached.line, strict=False)]
    return line


def _without(
    solution: BettingSolution, texts: Texts, path: str, drops: Callable[[str], bool]
) -> list[str]:
    """The locks, but for those at this node whose hands `drops` accepts."""

    def is_kept(text: str) -> bool:
        try:
            entry = read_lock(text)
            return "/".join(lock_point(solution.setup, entry).line) != path or not drops(
                entry.hands
            )
        except InputError:
            return True

    return [*filter(is_kept, split_locks(texts.get(LOCK.name, "")))]


def _alike(place: Place, mixes: Floats) -> Iterator[tuple[str, tuple[int, ...]]]:
    """The commonest mix is written for `any` hand, and the others as exceptions to it."""
    live = place.live
    rounded = [_rounded(mix) if is_live else () for mix, is_live in zip(mixes.T, live, strict=True)]
    used = sorted(filter(None, dict.fromkeys(rounded)), key=rounded.count, reverse=True)
    for mix in used:
        alike = np.array([other == mix for other in rounded])
        yield "any" if mix == used[0] else write_hands(place.hands, alike, live & ~alike), mix


def _rounded(mix: Floats) -> tuple[int, ...]:
    parts = [round(share * STEPS) for share in mix.tolist()]
    parts[parts.index(max(parts))] += STEPS - sum(parts)
    return tuple(parts)


def _chances(names: Sequence[str], parts: tuple[int, ...], action: int) -> dict[str, float]:
    if len(parts) == 2:
        return {names[action]: parts[action] / STEPS}
    return {name: part / STEPS for name, part in zip(names, parts, strict=True) if part}
