"""Where the EV comes from: equity and betting, the ways the hand ends, and the sum written out."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from pyapp.arrays import Floats
from pyapp.games.postflop.analysis import Analysis
from pyapp.games.postflop.tree import Node
from pyapp.panels.betting.place import Place
from pyapp.panels.betting.wording import (
    NEVER_REACHED,
    PLAYERS,
    action_label,
    line_label,
    whereabouts,
)
from pyapp.view.blocks import Block, Column, Explanation, Formula, Notice, Table, jump_to
from pyapp.words import Text, say

MOST_TERMS = 12


def ev_breakdown(place: Place) -> Iterator[Block]:
    """For the round on show, and so from its card on."""
    if place.analysis.chances[0]:
        yield from (_equity_table(place.analysis), _endings_table(place), _written_out(place))
    else:
        yield Notice(NEVER_REACHED)


def _equity_table(analysis: Analysis) -> Table:
    evs, checked = np.array(analysis.evs), np.array(analysis.checked_evs)
    columns = [
        Column(say("Player"), PLAYERS),
        Column(say("Pot equity"), analysis.equities, "percent"),
        Column(say("If both check"), analysis.settled(checked), "money", minor=True),
        Column("EV", analysis.settled(evs), "money"),
        Column(say("From betting"), analysis.settled(evs - checked), "signed"),
    ]
    caption = say("Equity is the share of the pot with no betting. The EV counts the betting too.")
    title = say("Equity and EV from this card on") if analysis.line else say("Equity and EV")
    return Table("equity", title, columns, caption)


def _endings_table(place: Place) -> Table:
    analysis, nodes = place.analysis, place.tree.nodes
    rows = np.array([node.index for node in place.tree.leaves], dtype=np.intp)
    rows = rows[np.argsort(-analysis.chances[rows].round(6), kind="stable")]
    endings = [nodes[row] for row in rows.tolist()]
    columns = [
        Column(say("Line"), _Lines(endings), total=say("Total")),
        Column(say("How often"), analysis.chances[rows], "percent", total=1),
    ]
    for player, parts in enumerate(analysis.ev_parts[:, rows]):
        columns.append(
            Column(
                PLAYERS[player],
                analysis.settled(parts),
                "money",
                float(analysis.settled(analysis.evs[player])),
            )
        )
    return Table(
        "endings",
        say("How the round ends") if place.tree.later else say("How the hand ends"),
        columns,
        say("Each player's column is the part of their EV that comes from that ending."),
        highlight=None if place.reached.actions else rows.tolist().index(place.reached.index),
        on_tap=lambda row: jump_to("trail", node=analysis.path_to(endings[row])),
        page_size=10,
    )


@dataclass(frozen=True)
class _Lines(Sequence[Text]):
    """There may be thousands of endings, so each is put into words only when it is shown."""

    nodes: list[Node]

    def __len__(self) -> int:
        return len(self.nodes)

    def __getitem__(self, row: Any) -> Any:
        return line_label(self.nodes[row].line)


def _written_out(place: Place) -> Explanation:
    """Both players' first decisions, and the one on show."""
    analysis, root = place.analysis, place.tree.nodes[0]
    replies = [node for node in place.tree.children(root) if analysis.reach(node)]
    paragraphs: list[Text | Formula] = [
        say("For each action, multiply the EV of the hands that take it by how often. Then add.")
    ]
    for node in (root, *replies[:MOST_TERMS]):
        paragraphs += _sum_at(analysis, node)
    if len(replies) > 1:
        evs = np.array(
            [np.nansum(analysis.range_ev(node) * analysis.frequencies(node)) for node in replies]
        )
        chances = analysis.chances[[node.index for node in replies]]
        paragraphs += [say("IP in all, by what OOP does first:"), _sum(analysis, evs, chances)]
    if len(place.node.line) > 1 and analysis.reach(place.node):
        paragraphs += _sum_at(analysis, place.node)
    if not analysis.game.stakes.ev_is_mean:
        paragraphs.append(
            say("These means leave out the risk in the deal, so they are a little high.")
        )
    return Explanation(say("The EV, written out"), paragraphs)


def _sum_at(analysis: Analysis, node: Node) -> Iterator[Text | Formula]:
    frequencies = analysis.frequencies(node)
    taken = np.flatnonzero(frequencies > 0)[::-1]
    yield say(
        "{where}, {player} ({actions}):",
        where=whereabouts(node),
        player=PLAYERS[node.player],
        actions=[action_label(node.actions[action]) for action in taken[:MOST_TERMS]],
    )
    yield _sum(analysis, analysis.range_ev(node)[taken], frequencies[taken])


def _sum(analysis: Analysis, evs: Floats, frequencies: Floats) -> Formula:
    terms = [
        f"{_short(float(analysis.settled(ev)))} × {_short(round(frequency, 4))}"
        for ev, frequency in zip(evs[:MOST_TERMS], frequencies, strict=False)
    ]
    total = _short(float(analysis.settled(evs @ frequencies))).strip("()")
    return Formula(f"{' + '.join(terms)}{' + …' * (len(evs) > MOST_TERMS)} = {total}")


def _short(number: float) -> str:
    """Four digits at most, and no trailing zeros: 2 × 0.75."""
    size = abs(number)
    digits = (
        f"{size:,.0f}"
        if size >= 1000
        else np.format_float_positional(size, 4, fractional=False, trim="-")
    )
    return f"(−{digits})" if number < 0 else digits
