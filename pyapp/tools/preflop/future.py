"""The offer of future hands, and what they change against plain ICM."""

from collections.abc import Iterator

import numpy as np

from pyapp.arrays import Floats
from pyapp.games.preflop import Node, Solution
from pyapp.panels.future_hands import PLAIN_ICM, offer, worth_table
from pyapp.panels.preflop_ranges import played_share
from pyapp.panels.preflop_words import situation
from pyapp.tools.preflop.place import Place, go_to
from pyapp.tools.preflop.solve import Analysis
from pyapp.tools.preflop.tabs import listed_hands
from pyapp.tools.preflop.workspace import policy_grid
from pyapp.view.blocks import Block, Column, Explanation, Group, Notice, Table
from pyapp.words import Message, Text, paragraph, say

MOST_SPOTS = 8


def future_notice(place: Place) -> Iterator[Notice]:
    """What future hands did to this decision, or else the offer to count them."""
    scenario, table = place.analysis.scenario, place.tree.table
    if plain := place.analysis.for_plain_icm:
        yield Notice(_summary(place, plain), offers=[PLAIN_ICM])
    elif (tournament := scenario.stakes.played_for) and not scenario.stakes.horizon:
        is_whole_field = not len(scenario.seating.others)
        big_blind = table.blinds.big if is_whole_field else None
        yield from offer(tournament, np.array(table.stacks), big_blind)


def against_icm(place: Place, plain: Solution) -> Iterator[Block]:
    node, solution = place.node, place.analysis.solution
    paragraphs = []
    change = (plain.strategy(node)[0] - solution.strategy(node)[0]) * solution.range(node)
    if (added := change > 0.5).any():
        paragraphs.append(say("Played only with future hands: {hands}", hands=listed_hands(added)))
    if (dropped := change < -0.5).any():
        paragraphs.append(say("Played only by plain ICM: {hands}", hands=listed_hands(dropped)))
    yield Explanation("", paragraphs or [say("No hand switches here.")])
    grids = [
        policy_grid("future-range", say("With future hands"), place, solution),
        policy_grid("icm-range", say("Plain ICM"), place, plain),
    ]
    yield Group("future-ranges", "", grids, side_by_side=True)
    yield _endings(place, plain)
    yield _seats(place.analysis, plain)
    yield _spots(place, plain)


def _summary(place: Place, plain: Solution) -> Message:
    return say(
        "Looking ahead, {seat} plays {own:percent1} of hands here, against {plain:percent1} by"
        " plain ICM.",
        seat=place.position,
        own=played_share(place.analysis.solution, place.node),
        plain=played_share(plain, place.node),
    )


def _endings(place: Place, plain: Solution) -> Table:
    """A range widens where folding loses more by looking ahead than going on does."""
    game, seat = place.analysis.solution.game, place.seat
    stack, big = place.tree.table.stacks[seat], place.tree.table.blinds.big
    pushed = place.node.children[-1]
    lines = [(0, _folded_round(place.node)), (-1, _folded_round(pushed))]
    if len(lines[1][1].contenders) == 1 and (caller := _last_to_act(pushed)):
        lines.append((-1, _folded_round(caller.children[-1])))
    rows: dict[tuple[int, float], int] = {}
    labels: dict[tuple[int, float], Text] = {}
    for action, ending in lines:
        settled = game.settlements[ending.index]
        for outcome in range(settled.first, settled.first + len(settled.chances)):
            key = action, stack + game.won[outcome, seat]
            rows.setdefault(key, outcome)
            labels.setdefault(key, _ending_words(place, action, ending, outcome))
    before, after = (
        each.before[seat] + each.worths[[*rows.values()], seat] for each in (plain.game, game)
    )
    columns = [
        Column(say("Action"), [*labels.values()]),
        Column(say("Big blinds left"), [max(left, 0) / big for _, left in rows], ",.1f"),
        Column(say("Plain ICM"), before, "money"),
        Column(say("Change"), after - before, "signed"),
    ]
    caption = say(
        "The others fold, or the last of them calls. A range widens when looking ahead costs a fold"
        " more than it costs going on."
    )
    title = say("What {seat} is worth after this hand", seat=place.position)
    return Table("future-endings", title, columns, caption)


def _ending_words(place: Place, action: int, ending: Node, outcome: int) -> Text:
    label, contenders = place.words[action].label, ending.contenders
    if place.seat not in contenders:
        return label
    if len(contenders) == 1:
        return say("{action}, not called", action=label)
    won = place.analysis.solution.game.won[outcome]
    if won[place.seat] < 0:
        return say("{action}, loses", action=label)
    if won[[*contenders]].min() >= 0:
        return say("{action}, ties", action=label)
    return say("{action}, wins", action=label)


def _folded_round(node: Node) -> Node:
    while node.children:
        node = node.children[0]
    return node


def _last_to_act(node: Node) -> Node | None:
    return _folded_round(node).parent if node.children else None


def _seats(analysis: Analysis, plain: Solution) -> Table:
    seating, solution = analysis.scenario.seating, analysis.solution
    table, horizon = seating.table, analysis.scenario.stakes.horizon
    assert horizon
    shifts: Floats = solution.game.before + solution.ev - plain.game.before
    caption = paragraph(
        say("The change counts this hand and those that follow."),
        say("{seat} posts the next big blind.", seat=table.positions[0]),
    )
    names: list[Text] = [
        say("{seat}: {name}", seat=position, name=name) if name else position
        for position, name in zip(table.positions, seating.names, strict=True)
    ]
    return worth_table(horizon, names, np.array(table.stacks), plain.game.before, shifts, caption)


def _spots(place: Place, plain: Solution) -> Table:
    solution = place.policy
    nodes = sorted(place.tree.decisions, key=lambda node: -solution.reach(node))[:MOST_SPOTS]
    columns = [
        Column(say("Seat"), [node.position for node in nodes]),
        Column(say("Spot"), [situation(node) for node in nodes]),
        Column(say("Plain ICM"), [played_share(plain, node) for node in nodes], "percent1"),
        Column(
            say("With future hands"), [played_share(solution, node) for node in nodes], "percent1"
        ),
    ]
    return Table("future-spots", say("Hands played"), columns, on_tap=lambda row: go_to(nodes[row]))
