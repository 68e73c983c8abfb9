"""Tables of single hands: how often each takes each action, and what each action wins."""

from collections.abc import Iterator

import numpy as np

from pyapp.arrays import Flags, Floats, Indexes
from pyapp.cards.deck import symbols_of
from pyapp.games.policy import Policy
from pyapp.games.postflop.analysis import Analysis
from pyapp.games.postflop.tree import Node
from pyapp.panels.betting.place import Place
from pyapp.panels.betting.wording import action_colours, action_label
from pyapp.view.blocks import Block, Column, Group, Table
from pyapp.words import Text, paragraph, say

MOST_COLUMNS = 12
ROWS_IN_THE_WORKSPACE = 6
ROWS_IN_A_TAB = 13


def chosen_hand(place: Place) -> Table:
    """The combinations of the class in focus, to go with what the grid shows."""
    hands = place.chosen & place.shown
    if place.focus.get("show") == "gain":
        return ev_table(place, "action-ev", hands, ROWS_IN_THE_WORKSPACE)
    return strategy_table(place, place.analysis, "strategy", "", hands, ROWS_IN_THE_WORKSPACE)


def every_hand(place: Place) -> Iterator[Block]:
    tables = [
        strategy_table(place, place.analysis, "all-strategy", say("How often"), place.shown),
        ev_table(place, "all-ev", place.shown),
    ]
    yield Group("hands", "", tables, side_by_side=len(place.node.actions) <= 3)


def strategy_table(
    place: Place,
    analysis: Analysis,
    id: str,
    title: Text,
    hands: Flags,
    page_size: int = ROWS_IN_A_TAB,
) -> Table:
    node, rows = place.node, _strongest_first(place, hands)
    columns, weights = [_hand_column(place, analysis, rows)], analysis.range(node)[rows]
    if page_size == ROWS_IN_A_TAB and (weights != 1).any():
        columns.append(Column(say("Weight"), weights, ".2f", minor=True))
    columns.append(Column(say("Pot equity"), analysis.hand_equity(node)[rows], "percent"))
    if page_size == ROWS_IN_THE_WORKSPACE and len(place.node.actions) <= 3:
        evs = analysis.settled(analysis.hand_ev(node)[rows])
        columns.append(Column("EV", evs, "money", minor=True))
    columns += share_columns(place, analysis.strategy(node)[:, rows])
    return Table(id, title, columns, _caption(analysis, node, rows), page_size=page_size)


def ev_table(place: Place, id: str, hands: Flags, page_size: int = ROWS_IN_A_TAB) -> Table:
    rows = _strongest_first(place, hands)
    evs = place.analysis.settled(place.policy.action_ev(place.node)[:, rows])
    columns = [_hand_column(place, place.analysis, rows)] + [
        Column(action_label(place.node.actions[action]), evs[action], "money")
        for action in place.commonest(MOST_COLUMNS)
    ]
    meaning = say("What each action wins from here on. Folding is 0.")
    title = say("EV of each action") if page_size == ROWS_IN_A_TAB else ""
    return Table(id, title, columns, meaning, page_size=page_size)


def share_columns(
    place: Place, shares: Floats, minor: bool = False, style: str = "percent"
) -> list[Column]:
    """A column with bars for each action, from `[action, row]`."""
    actions, colours = place.node.actions, action_colours(place.node)
    return [
        Column(action_label(actions[at]), shares[at], style, minor=minor, bar=colours[at])
        for at in place.commonest(MOST_COLUMNS)
    ]


def _strongest_first(place: Place, hands: Flags) -> Indexes:
    rows = np.flatnonzero(hands)
    levels = place.analysis.game.runouts.levels[place.node.player][0]
    # In Omaha, what a hand has made says little about how strong it is.
    strengths = place.equities if place.hands.is_omaha else levels
    return rows[np.argsort(-strengths[rows], kind="stable")]


def _hand_column(place: Place, policy: Policy[Node], rows: Indexes) -> Column:
    hands, present, held = place.hands, policy.presence(place.node) > 0, policy.locked(place.node)
    labels: list[Text] = []
    for row in rows.tolist():
        name = symbols_of(hands.cards[row].tolist()) or hands.names[row]
        name = name if present[row] else f"({name})"
        labels.append(say("{hand}, locked", hand=name) if held[row] else name)
    return Column(say("Hand"), labels)


def _caption(policy: Policy[Node], node: Node, rows: Indexes) -> Text:
    parts, presence = [], policy.presence(node)
    if presence.any() and not presence[rows].all():
        parts.append(
            say("A hand in brackets never gets here, so any choice is as good as another.")
        )
    if len(node.actions) > MOST_COLUMNS:
        parts.append(say("Only the {n:count} commonest actions are shown.", n=MOST_COLUMNS))
    return paragraph(*parts)
