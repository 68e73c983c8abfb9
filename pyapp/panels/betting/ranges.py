"""Whole hold'em ranges: the grid, the kinds of hand, and how equity is spread over each range."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from pyapp.arrays import Floats
from pyapp.games.policy import Policy
from pyapp.games.postflop.analysis import equities_against, ratio
from pyapp.games.postflop.tree import Node
from pyapp.panels.betting.hand_tables import share_columns
from pyapp.panels.betting.place import Place
from pyapp.panels.betting.wording import KINDS, PLAYERS, action_colours, action_label
from pyapp.panels.equity_distribution import RangeEquities, distribution_chart
from pyapp.panels.range_grid import range_grid
from pyapp.steps import finish
from pyapp.view import colours
from pyapp.view.blocks import Block, Button, Buttons, Column, Grid, Table, focus_on, jump_to
from pyapp.view.grids import filtered, gain_grid
from pyapp.words import Text, say

CLOSE = 0.01
"""A decision worth less than this share of the pot is marked as close."""


def hand_grids(place: Place) -> Iterator[Block]:
    shows_gain = place.focus.get("show") == "gain" and len(place.node.actions) > 1
    title = say("{player}'s strategy", player=PLAYERS[place.node.player])
    choices = [Button(title, focus_on(show=""), selected=not shows_gain)]
    if len(place.node.actions) > 1:
        choices.append(Button(say("What it gains"), focus_on(show="gain"), selected=shows_gain))
    if place.kind:
        choices.append(Button(say("{kind} ✕", kind=KINDS[place.kind]), focus_on(kind="")))
    yield Buttons("show", "", choices, "switch")
    yield _gain_grid(place) if shows_gain else strategy_grid(place, place.policy, "grid", "")


def strategy_grid(place: Place, policy: Policy[Node], id: str, title: Text) -> Grid | Table:
    if place.hands.is_omaha:
        from pyapp.panels.betting.omaha.strategy import class_table

        return class_table(place, policy, id, title)
    node, classes, reach = place.node, place.classes, _filtered(place, policy.range(place.node))
    arrived = classes.totals(reach)
    shares = np.array([classes.totals(row * reach) for row in policy.strategy(node)])
    heights = arrived / np.maximum(classes.totals(place.live), 1)
    grid = range_grid(
        id,
        title,
        np.nan_to_num(ratio(shares, arrived)).T,
        [*zip(map(action_label, node.actions), action_colours(node), strict=True)],
        np.where(arrived > 0, np.maximum(heights / (heights.max() or 1), 0.05), 0).round(3),
        pick="hand",
        selected=place.hand,
    )
    return _dimmed(place, grid)


def kinds_table(place: Place) -> Table:
    analysis, node, kinds = place.analysis, place.node, [*place.kinds]
    weights = np.array([*place.kinds.values()]).reshape(-1, len(place.hands)) * place.standing
    totals = weights.sum(axis=1)

    def means(values: Floats) -> Floats:
        known = weights * np.isfinite(values)
        return ratio(known @ np.nan_to_num(values), known.sum(axis=1))

    columns = [
        Column(say("Kind of hand"), [KINDS[kind] for kind in kinds]),
        Column(say("Of the range"), totals / place.standing.sum(), "percent"),
        Column(say("Pot equity"), means(place.equities), "percent", minor=True),
        Column("EV", analysis.settled(means(analysis.hand_ev(node))), "money", minor=True),
        *share_columns(place, ratio(analysis.strategy(node) @ weights.T, totals), minor=True),
    ]
    return Table(
        "kinds",
        say("{player}'s strategy by kind of hand", player=PLAYERS[place.node.player]),
        columns,
        say("Tap a kind to filter the grid. A hand can be both a pair and a draw."),
        highlight=kinds.index(place.kind) if place.kind else None,
        on_tap=lambda row: (
            focus_on(kind="")
            if kinds[row] is place.kind
            else jump_to("show", kind=kinds[row].value)
        ),
        stacked=say("Strategy"),
    )


def equity_distribution(place: Place) -> Iterator[Block]:
    analysis, ranges = place.analysis, []
    node = place.reached if place.reached.after_card else place.node
    reaches = [side.reach[node.index] for side in analysis.evaluation.sides]
    for player, own in enumerate(reaches):
        found = finish(equities_against(analysis.game.runouts, player, reaches[1 - player][None]))
        equities, weights = found[0][0], own * found[1][0]
        if weights.any():
            ranges.append(
                RangeEquities(PLAYERS[player], colours.PLAYERS[player], equities, weights)
            )
    if ranges:
        yield distribution_chart("equity-chart", say("Both ranges' equity here"), ranges)


def _gain_grid(place: Place) -> Grid:
    """What the best way of playing on gains over the first action, a check or a fold."""
    policy, node, classes = place.policy, place.node, place.classes
    evs = policy.action_ev(node)
    gains = np.fmax.reduce(evs[1:]) - evs[0]
    weights = _filtered(place, policy.range(node)) * np.isfinite(gains)
    means = ratio(classes.totals(np.nan_to_num(gains) * weights), classes.totals(weights))
    shades = action_colours(node)
    if len(node.actions) == 2:
        above = action_label(node.actions[1]), shades[1]
    else:
        above = (say("Play on"), colours.CALL) if node.faces_bet else (say("Bet"), colours.RAISE)
    grid = gain_grid(
        "grid",
        "",
        means,
        (action_label(node.actions[0]), shades[0]),
        above,
        close=CLOSE * policy.yardstick(node),
        pick="hand",
        selected=place.hand,
    )
    return _dimmed(place, grid)


def _filtered(place: Place, reach: Floats) -> Floats:
    """Of a class with some of the kind in focus, only those combinations count."""
    has_some = place.classes.totals(place.shown)[place.classes.of_hand] > 0
    kept: Floats = reach * (place.shown | ~has_some)
    return kept


def _dimmed(place: Place, grid: Grid) -> Grid:
    if not place.kind:
        return grid
    grid = filtered(grid, set(place.classes.heaviest(place.shown)))
    cells = [
        replace(cell, command=focus_on(hand=cell.key, kind="")) if cell.dimmed else cell
        for cell in grid.cells
    ]
    return replace(grid, cells=cells)
