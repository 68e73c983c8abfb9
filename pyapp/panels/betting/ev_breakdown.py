"""Where the EV comes from: equity and betting, the ways the hand ends, and the sum written out."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from pyapp.arrays import Floats
from pyapp.games.postflop.play import Play
from pyapp.games.postflop.tree import Node
from pyapp.panels.betting.place import Place
from pyapp.panels.betting.wording import PLAYERS, action_label, line_label, whereabouts
from pyapp.view.blocks import Column, Explanation, Formula, Table
from pyapp.words import Text, say

MOST_TERMS = 12


def equity_table(play: Play) -> Table:
    effects = [ev - checked for ev, checked in zip(play.evs, play.checked_evs, strict=True)]
    columns = [
        Column(say("Player"), PLAYERS),
        Column(say("Pot equity"), play.equities, "percent"),
        Column(say("If both check"), [*map(play.settled, play.checked_evs)], "money", minor=True),
        Column("EV", [*map(play.settled, play.evs)], "money"),
        Column(say("From betting"), [*map(play.settled, effects)], "signed"),
    ]
    caption = say("Equity is the share of the pot with no betting. The EV counts the betting too.")
    return Table("equity", say("Equity and EV"), columns, caption)


def endings_table(place: Place) -> Table:
    play, nodes = place.solution.play, place.tree.nodes
    rows = np.array([node.index for node in place.tree.endings], dtype=np.intp)
    rows = rows[np.argsort(-play.chances[rows].round(6), kind="stable")]
    endings = [nodes[row] for row in rows.tolist()]
    columns = [
        Column(say("Line"), _Lines(endings), total=say("Total")),
        Column(say("How often"), play.chances[rows], "percent", total=1),
    ]
    for player, parts in enumerate(play.ev_parts[:, rows].round(play.decimals)):
        columns.append(Column(PLAYERS[player], parts, "money", play.settled(play.evs[player])))
    return Table(
        "endings",
        say("How the hand ends"),
        columns,
        say("Each player's column is the part of their EV that comes from that ending."),
        highlight=None if place.reached.actions else rows.tolist().index(place.reached.index),
        picks=("node", [node.path for node in endings]),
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


def written_out(place: Place) -> Explanation:
    """Both players' first decisions, and the one on show."""
    play, root = place.solution.play, place.tree.nodes[0]
    replies = [node for node in place.tree.children(root) if play.chances[node.index]]
    paragraphs: list[Text | Formula] = [
        say("For each action, multiply the EV of the hands that take it by how often. Then add.")
    ]
    for node in (root, *replies[:MOST_TERMS]):
        paragraphs += _sum_at(play, node)
    if len(replies) > 1:
        evs = np.array([play.at(node).ev for node in replies])
        chances = play.chances[[node.index for node in replies]]
        paragraphs += [say("IP in all, by what OOP does first:"), _sum(play, evs, chances)]
    if len(place.node.line) > 1 and play.chances[place.node.index]:
        paragraphs += _sum_at(play, place.node)
    if not place.solution.chosen.stakes.ev_is_mean:
        paragraphs.append(
            say("These means leave out the risk in the deal, so they are a little high.")
        )
    return Explanation(say("The EV, written out"), paragraphs)


def _sum_at(play: Play, node: Node) -> Iterator[Text | Formula]:
    spot = play.at(node)
    taken = np.flatnonzero(spot.frequencies > 0)[::-1]
    yield say(
        "{where}, {player} ({actions}):",
        where=whereabouts(node),
        player=PLAYERS[node.player],
        actions=[action_label(node.actions[action]) for action in taken[:MOST_TERMS]],
    )
    yield _sum(play, spot.range_evs[taken], spot.frequencies[taken])


def _sum(play: Play, evs: Floats, frequencies: Floats) -> Formula:
    terms = [
        f"{_short(play.settled(ev))} × {_short(round(frequency, 4))}"
        for ev, frequency in zip(evs[:MOST_TERMS], frequencies, strict=False)
    ]
    total = _short(play.settled(float(evs @ frequencies))).strip("()")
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
