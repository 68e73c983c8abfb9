"""The results that the command and Python get: the whole hand's figures, and some rounds' nodes."""

from collections.abc import Iterator
from itertools import compress, repeat
from math import prod
from typing import Any

import numpy as np

from pyapp.cards.deck import cards_left
from pyapp.core.errors import InputError, blaming
from pyapp.core.inputs import Inputs
from pyapp.forms.betting.locks import follow_line
from pyapp.forms.betting.setup import Setup
from pyapp.games.postflop.analysis import Analysis
from pyapp.games.postflop.lines import Lines, next_round
from pyapp.games.postflop.tree import Node
from pyapp.panels.betting.solution import BettingSolution
from pyapp.steps import finish
from pyapp.tools.postflop.fields import DEPTH, LINE
from pyapp.view.plain import AlreadyPlain, plain
from pyapp.words import say

MOST_LISTED = 3_000_000


def read_listing(inputs: Inputs, setup: Setup) -> tuple[tuple[str, ...], int]:
    """The line and the depth, checked before any solving."""
    with blaming(LINE.name):
        point = follow_line(setup, inputs.optional(LINE) or ())
    depth, after = inputs[DEPTH], point.node.after_card
    size, cards = 0, len(point.board)
    for dealt, level in enumerate((after or point.tree).levels[:depth], bool(after)):
        cells = sum(int(np.dot(tree.action_counts, setup.matchup.counts)) for tree in level)
        size += cells * prod(52 - cards - earlier for earlier in range(dealt))
    if size > MOST_LISTED:
        reason = say(
            "That would list {size:count} hands and actions, and the limit is {most:count}. "
            "List fewer rounds, or start from a later line.",
            size=size,
            most=MOST_LISTED,
        )
        raise InputError(reason, DEPTH.name)
    return point.line, depth


def result(solution: BettingSolution) -> dict[str, Any]:
    tables: dict[str, dict[str, Any]] = {
        name: {} for name in ("strategy", "action_ev", "range_ev", "frequencies")
    }
    line, depth = solution.listing
    lines = (
        finish(solution.lines.solved_to(line))
        if line
        else Lines(solution.analysis, solution.accuracy)
    )
    start, reached = lines.rounds(line)[-1]
    for first in _after_each_card(start, reached, lines.aim) if reached.after_card else [start]:
        for analysis in _rounds(first, depth, lines.aim):
            for node in analysis.tree.decisions:
                for name, table in zip(tables, _tables(analysis, node), strict=True):
                    tables[name][analysis.path_to(node)] = table
    return {
        "ev": solution.analysis.evs,
        "ev_error": solution.ev_error,
        "equity": solution.analysis.equities,
        "gap": solution.analysis.gap,
        "line_gap": start.gap_at(reached) if line and reached.actions else None,
        "detail": "quick" if solution.setup.is_quick else "full",
        "iterations": solution.convergence.iterations[-1],
        "river_groups": solution.convergence.groups or None,
        **{name: AlreadyPlain(table) for name, table in tables.items()},
    }


def _rounds(analysis: Analysis, depth: int, accuracy: float) -> Iterator[Analysis]:
    yield analysis
    for node in analysis.tree.leaves if depth > 1 else ():
        for later in _after_each_card(analysis, node, accuracy) if node.after_card else ():
            yield from _rounds(later, depth - 1, accuracy)


def _after_each_card(analysis: Analysis, node: Node, accuracy: float) -> Iterator[Analysis]:
    for card in cards_left(analysis.game.board).tolist():
        yield finish(next_round(analysis, node, card, accuracy))


def _tables(analysis: Analysis, node: Node) -> Iterator[dict[str, Any]]:
    live = analysis.live(node)
    hands = [*compress(analysis.hands(node), live)]
    for table in (analysis.strategy(node), analysis.action_ev(node)):
        mixes = map(dict, map(zip, repeat(node.names), plain(table.T[live])))
        yield dict(zip(hands, mixes, strict=True))
    for row in (analysis.range_ev(node), analysis.frequencies(node)):
        yield dict(zip(node.names, plain(row), strict=True))
