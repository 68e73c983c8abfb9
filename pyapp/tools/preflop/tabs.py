"""The tabs below the workspace, apart from "Why"."""

from collections.abc import Iterator

import numpy as np

from pyapp.arrays import Flags, Floats
from pyapp.forms.table import OTHERS
from pyapp.forms.tournament import prize_table
from pyapp.games.policy import Policy
from pyapp.games.preflop import Node, Solution
from pyapp.panels.field_chart import field_chart
from pyapp.panels.preflop_ranges import played_share, range_text
from pyapp.panels.preflop_words import ev_unit, situation
from pyapp.tools.preflop.locks import without_traces
from pyapp.tools.preflop.place import Place, go_to
from pyapp.tools.preflop.solve import Analysis
from pyapp.tools.preflop.workspace import policy_grid
from pyapp.view.blocks import (
    Block,
    Button,
    Buttons,
    Column,
    Copyable,
    Explanation,
    Group,
    Table,
    edit,
)
from pyapp.words import paragraph, say


def ranges_as_text(place: Place) -> Iterator[Block]:
    """A range for each action but the first, weighted by how often the hand gets here."""
    ranges = action_ranges(place, place.policy)
    for action, words in enumerate(place.words):
        if action or not place.node.state.faces_bet:
            title = say("{seat}: {action}", seat=place.position, action=words.label)
            yield Copyable(f"range-text-{action}", title, [range_text(ranges[action])])


def action_ranges(place: Place, policy: Policy[Node]) -> Floats:
    strategy = policy.strategy(place.node)
    return (strategy if place.is_locked else without_traces(strategy)) * policy.range(place.node)


def against_chips(place: Place, for_chips: Solution) -> Iterator[Block]:
    node, solution = place.node, place.analysis.solution
    own, chips = (played_share(found, node) for found in (solution, for_chips))
    summary = say(
        "{seat} plays {own:percent1} of hands here, and would play {chips:percent1} for chips.",
        seat=place.position,
        own=own,
        chips=chips,
    )
    paragraphs = [summary]
    change = (for_chips.strategy(node)[0] - solution.strategy(node)[0]) * solution.range(node)
    if (change < -0.5).any():
        paragraphs.append(say("Played only for chips: {hands}", hands=listed_hands(change < -0.5)))
    if (change > 0.5).any():
        paragraphs.append(
            say("Played only for these stakes: {hands}", hands=listed_hands(change > 0.5))
        )
    if reach := solution.reach(node):
        cost = max(solution.cost_of(node, for_chips.strategy(node)), 0) / reach
        paragraphs.append(
            say(
                "Playing the chip range would cost {cost} each time this spot comes up.",
                cost=place.unit.amount(cost),
            )
        )
    yield Explanation("", paragraphs)
    for_these = say("For these stakes: {share:percent1}", share=own)
    chips_title = say("For chips: {share:percent1}", share=chips)
    grids = [
        policy_grid("own-range", for_these, place, solution),
        policy_grid("chip-range", chips_title, place, for_chips),
    ]
    yield Group("ranges", "", grids, side_by_side=True)
    played = range_text(action_ranges(place, for_chips)[1:].sum(axis=0))
    yield Copyable("chip-range-text", say("Chip range as text"), [played])


def every_spot(place: Place) -> Iterator[Block]:
    """The commonest come first."""
    analysis, tree, solution = place.analysis, place.tree, place.policy
    nodes = sorted(tree.decisions, key=lambda node: -solution.reach(node))
    names = [
        say("{spot} (locked)", spot=node.position)
        if node.index in analysis.scenario.locks
        else node.position
        for node in nodes
    ]
    played = [played_share(solution, node) for node in nodes]
    columns = [
        Column(say("Seat"), names),
        Column(say("Spot"), [situation(node) for node in nodes]),
        Column(say("Hands played"), played, "percent1"),
    ]
    if for_chips := analysis.for_chips:
        shares = [played_share(for_chips, node) for node in nodes]
        columns.append(Column(say("For chips"), shares, "percent1", minor=True))
    columns.append(Column(say("Comes up"), [solution.reach(node) for node in nodes], "percent1"))
    highlight = nodes.index(place.node)
    yield Table(
        "spots",
        "",
        columns,
        highlight=highlight,
        page_size=15,
        on_tap=lambda row: go_to(nodes[row]),
    )


def seats(analysis: Analysis) -> Iterator[Block]:
    scenario, solution = analysis.scenario, analysis.solution
    table, names = scenario.seating.table, scenario.seating.names
    unit, stacks = ev_unit(table, scenario.stakes), np.array(table.stacks)
    tournament = scenario.stakes.played_for
    columns = [Column(say("Position"), table.positions)]
    if any(names):
        columns.append(Column(say("Player"), names))
    columns += [
        Column(say("Stack"), stacks, "amount"),
        Column(say("In big blinds"), stacks / table.blinds.big, ",.1f", minor=True),
        Column(say("Posts"), table.posted(), "amount", minor=True),
    ]
    if tournament and tournament.bounties:
        heads = tournament.bounties.heads[: table.seats]
        columns.append(Column(say("Bounty"), heads, "prize", minor=True))
    columns.append(Column(say("EV of the hand"), solution.ev / unit.size, "signed"))
    caption = [say("The EV is what a seat expects to win or lose, {unit}.", unit=unit.phrase)]
    if for_chips := analysis.for_chips:
        costs = [
            solution.cost_of_playing(seat, for_chips.strategies) for seat in range(table.seats)
        ]
        shown = np.maximum(costs, 0) / unit.size
        columns.append(Column(say("Cost of chip play"), shown, "money", minor=any(names)))
        caption.append(say("The cost is what it would lose if it alone played for chips."))
    yield Table("seats", "", columns, paragraph(*caption))
    if tournament:
        listed = np.append(stacks, scenario.seating.others)
        yield from field_chart(tournament, listed, OTHERS.name)
        yield prize_table(tournament.prizes)
        yield Buttons("onward", "", [Button(say("See what these stacks are worth"), edit("icm"))])


def limits() -> Iterator[Block]:
    paragraphs = [
        say(
            "Only the tree's sizes and numbers of callers are tried, and whatever was played. "
            "Play after the flop is a model, learnt from solved flops."
        ),
        say("Skill does not count. Nor do later hands and rising blinds, unless you look ahead."),
        say(
            "The gap is the most that any seat could gain by changing its unlocked ranges. "
            "With prizes or three or more seats, there may be other equilibria."
        ),
    ]
    yield Explanation(say("What the model leaves out"), paragraphs)


def listed_hands(hands: Flags) -> list[str]:
    return range_text(hands.astype(np.float64)).split(", ")
