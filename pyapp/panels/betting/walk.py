"""Walking the tree: the way here, the actions on offer, and what each hand does."""

from collections.abc import Iterator
from itertools import repeat

import numpy as np

from pyapp.arrays import Floats, Indexes
from pyapp.games.postflop.play import Spot, ratio
from pyapp.panels.betting.place import Place
from pyapp.panels.betting.wording import PLAYERS, action_colours, action_label
from pyapp.panels.range_grid import range_grid
from pyapp.view import blocks
from pyapp.view.blocks import Block, Button, Buttons, Column, Group, Notice, Table, focus_on
from pyapp.words import Text, paragraph, say, styled

MOST_IN_A_ROW = 8
MOST_COLUMNS = 12


def walk(place: Place) -> Group:
    parts = [_trail(place), _actions(place), *_notices(place), *_grids(place), *_tables(place)]
    return Group("walk", say("Walk the tree"), parts)


def _trail(place: Place) -> Buttons:
    line = place.node.line
    labels = [say("Start")] + [
        say("{player}: {action}", player=PLAYERS[depth % 2], action=action_label(action))
        for depth, action in enumerate(line)
    ]
    buttons = [
        Button(label, focus_on(node="/".join(line[:depth]), hand=""), selected=depth == len(line))
        for depth, label in enumerate(labels)
    ]
    return Buttons("trail", "", buttons, "trail")


def _actions(place: Place) -> Buttons:
    node, for_chips = place.node, place.solution.for_chips
    details = [styled(frequency, "percent") for frequency in place.spot.frequencies.tolist()]
    if for_chips:
        details = [
            say("{now} (for chips {before:percent})", now=now, before=before)
            for now, before in zip(details, for_chips.play.at(node).frequencies, strict=True)
        ]
    buttons = [
        Button(
            action_label(child.line[-1]),
            focus_on(node=child.path, hand="") if child.actions else focus_on(node=child.path),
            detail,
            colour,
            selected=child is place.reached,
        )
        for child, detail, colour in zip(
            place.tree.children(node), details, action_colours(node), strict=True
        )
    ]
    title = say(
        "{player} to act, with a pot of {pot}",
        player=PLAYERS[node.player],
        pot=round(place.tree.rules.pot + sum(node.put), 2) or place.tree.rules.pot,
    )
    return Buttons("actions", title, buttons, "row" if len(buttons) <= MOST_IN_A_ROW else "menu")


def _notices(place: Place) -> Iterator[Block]:
    chances = place.solution.play.chances
    if not place.spot.presence.any():
        yield Notice(
            say("This decision is never reached, so any choice here is as good as another.")
        )
    elif not place.reached.actions:
        yield Notice(
            say(
                "That ends the hand. It ends this way {chance:percent} of the time.",
                chance=chances[place.reached.index],
            )
        )


def _grids(place: Place) -> Iterator[Block]:
    if not place.solution.variant.has_grid:
        return
    title = say("{player}'s strategy", player=PLAYERS[place.node.player])
    caption = say("Height shows how much of a hand gets here. Tap one to see its combinations.")
    grid = _grid(place, place.spot, "grid", title, caption)
    if for_chips := place.solution.for_chips:
        beside = _grid(place, for_chips.play.at(place.node), "chip-grid", say("For chips"), "")
        yield Group("grids", "", [grid, beside], side_by_side=True)
    else:
        yield grid


def _grid(place: Place, spot: Spot, id: str, title: Text, caption: Text) -> blocks.Grid:
    kinds = place.kinds
    arrived = kinds.totals(spot.reach)
    shares = np.array([kinds.totals(row * spot.reach) for row in spot.shares])
    possible = np.maximum(kinds.totals(np.ones(len(spot.reach))), 1)
    legend = [*zip(map(action_label, spot.node.actions), action_colours(spot.node), strict=True)]
    return range_grid(
        id,
        title,
        np.nan_to_num(ratio(shares, arrived)).T,
        legend,
        np.where(arrived > 0, np.maximum(arrived / possible, 0.05), 0).round(3),
        caption=caption,
        pick="hand",
        selected=place.kind,
    )


def _tables(place: Place) -> Iterator[Block]:
    has_grid, spot = place.solution.variant.has_grid, place.spot
    shows_all = not has_grid or place.focus.get("list") == "all"
    if has_grid:
        choices = [
            Button(place.kind, focus_on(list=""), selected=not shows_all),
            Button(say("Every hand"), focus_on(list="all"), selected=shows_all),
        ]
        yield Buttons("list", "", choices)
    rows, actions = np.flatnonzero(place.chosen | shows_all), place.commonest(MOST_COLUMNS)

    def by_action(table: Floats, style: str) -> list[Column]:
        labels = (action_label(place.node.actions[action]) for action in actions)
        return [*map(Column, labels, table[actions][:, rows], repeat(style))]

    names = Column(say("Hand"), _hand_labels(place, rows))
    shares = [names, Column(say("Pot equity"), spot.equities[rows], "percent")]
    if (spot.reach[rows] != 1).any():
        shares.insert(1, Column(say("Weight"), spot.reach[rows], ".2f", minor=True))
    shares += by_action(spot.shares, "percent")
    evs = [names, *by_action(spot.action_evs.round(place.solution.play.decimals), "money")]
    meaning = say("What each action wins from here on. Folding is 0.")
    tables = [
        Table("strategy", say("How often"), shares, _caption(place, rows), page_size=13),
        Table("action-ev", say("EV of each action"), evs, meaning, page_size=13),
    ]
    if (for_chips := place.solution.for_chips) and not has_grid:
        usual = by_action(for_chips.play.at(place.node).shares, "percent")
        columns = [Column(say("Hand"), place.hands.names), *usual]
        tables.insert(1, Table("chip-strategy", say("How often, for chips"), columns))
    yield Group("hands", "", tables, side_by_side=len(actions) <= 3)


def _caption(place: Place, rows: Indexes) -> Text:
    parts = []
    if place.spot.presence.any() and not place.spot.presence[rows].all():
        parts.append(
            say("A hand in brackets never gets here, so any choice is as good as another.")
        )
    if len(place.node.actions) > MOST_COLUMNS:
        parts.append(say("Only the {n:count} commonest actions are shown.", n=MOST_COLUMNS))
    return paragraph(*parts)


def _hand_labels(place: Place, rows: Indexes) -> list[Text]:
    hands, present, held = place.hands, place.spot.presence > 0, place.spot.held
    labels: list[Text] = []
    for row in rows.tolist():
        name = hands.names[row] if present[row] else f"({hands.names[row]})"
        labels.append(say("{hand}, locked", hand=name) if held[row] else name)
    return labels
