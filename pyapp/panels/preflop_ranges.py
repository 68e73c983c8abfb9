"""Solved ranges before the flop: one decision's grid, and a sheet of many to print."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from pyapp.arrays import Floats
from pyapp.cards.ranges import CLASS_OF, CLASS_SIZES, by_class
from pyapp.core.fields import Notes
from pyapp.games.policy import Policy
from pyapp.games.preflop import Node
from pyapp.panels.preflop_words import ActionWords, words_at
from pyapp.panels.range_grid import range_grid
from pyapp.reading.notation.ranges import LEAST_WEIGHT, read_range, write_range
from pyapp.view.blocks import Block, Explanation, Grid, Group
from pyapp.words import Message, Text, say

FEW_SPOTS = 6
"""So many all fit a sheet as grids."""


def hand_shares(policy: Policy[Node], node: Node) -> Floats:
    """`[action]`: the share of the actor's combinations that take it, as charts count them."""
    weights = policy.range(node) * CLASS_SIZES
    if not weights.any():
        return policy.frequencies(node)
    shares: Floats = policy.strategy(node) @ weights / weights.sum()
    return shares


def played_share(policy: Policy[Node], node: Node) -> float:
    """Of the actor's combinations: those that do more than fold or check."""
    return 1 - float(hand_shares(policy, node)[0])


def read_classes(hands: str, notes: Notes) -> Floats:
    """`[class]`: the share of its combinations that a typed range holds."""
    weights = read_range(hands, notes)
    shares = by_class(weights)
    if not np.allclose(shares[CLASS_OF], weights, atol=LEAST_WEIGHT):
        notes.append(say("Suits are not told apart, so AsAh counts as a sixth of AA."))
    return shares


def range_text(shares: Floats) -> str:
    """To the nearest percent, and with spaces, so that lines break between entries."""
    return write_range(shares.round(2)[CLASS_OF]).replace(",", ", ") or "none"


def strategy_grid(
    id: str,
    title: Text,
    words: Sequence[ActionWords],
    strategy: Floats,
    weights: Floats,
    gains: Floats | None = None,
    **options: Any,
) -> Grid:
    """The most aggressive action comes first. `gains` join each hand's details."""
    details = [mix_words(words, mix) for mix in strategy.T.tolist()]
    if gains is not None:
        pairs = zip(details, gains.tolist(), strict=True)
        details = [say("{played} ({gain:signed})", played=mix, gain=gain) for mix, gain in pairs]
    legend = [(each.label, each.colour) for each in reversed(words)]
    return range_grid(id, title, strategy[::-1].T, legend, weights.round(3), details, **options)


def mix_words(words: Sequence[ActionWords], mix: Sequence[float]) -> Message:
    parts = [
        each.label
        if share > 0.995
        else say("{action} {share:percent0}", action=each.label, share=share)
        for each, share in zip(words, mix, strict=True)
        if share >= 0.005
    ]
    return say("{parts}", parts=parts)


def range_sheet(policy: Policy[Node], spots: Mapping[str, Node]) -> Group:
    """A grid for each seat that is first in, then each seat's other spots as lines of text."""
    grids, lines = [], defaultdict(list)
    for name, node in spots.items():
        strategy, share = policy.strategy(node), played_share(policy, node)
        if len(spots) <= FEW_SPOTS or not node.entered:
            title = say("{spot} · {share:percent1}", spot=name, share=share)
            grids.append(strategy_grid(name, title, words_at(node), strategy, policy.range(node)))
            continue
        position = node.position
        label = say(
            "{spot} ({share:percent0})", spot=name.removeprefix(f"{position} "), share=share
        )
        hands = range_text(np.where(strategy[0] <= 0.5, policy.range(node), 0))
        line = say("{label}: {note}", label=label, note=hands.replace(",", ""))
        lines[node.seat, position].append((len(node.entered), line))
    parts: list[Block] = [Group("sheet-grids", "", grids, side_by_side=True)]
    if lines:
        seats = [
            Explanation(position, [line for _, line in sorted(own, key=lambda pair: pair[0])])
            for (_, position), own in sorted(lines.items())
        ]
        parts.append(Group("sheet-lines", say("Hands that play on, seat by seat"), seats))
    return Group("sheet", "", parts)
