"""The whole hand at a glance: every spot, and every seat."""

import numpy as np

from pyapp.arrays import Floats
from pyapp.games.pushfold.play import Play
from pyapp.tools.pushfold.chosen import Chosen, unit_of
from pyapp.tools.pushfold.locks import range_text, shown_range
from pyapp.tools.pushfold.solve import Solution
from pyapp.view.blocks import Column, Table
from pyapp.words import paragraph, say


def spots_table(chosen: Chosen) -> Table:
    solution, spots = chosen.solution, chosen.scenario.table.spots
    decisions = [solution.play.decisions[spot] for spot in spots.values()]
    unbroken = {name.replace(" ", "\u00a0"): spot for name, spot in spots.items()}
    names = [
        say("{spot} (locked)", spot=name) if spot in chosen.scenario.locks else name
        for name, spot in unbroken.items()
    ]
    columns = [
        Column(say("Spot"), names),
        Column(say("Hands played"), [decision.share for decision in decisions], "percent1"),
    ]
    if solution.for_chips:
        shares = [solution.for_chips.decisions[spot].share for spot in spots.values()]
        columns.append(Column(say("For chips"), shares, "percent1"))
    locks = chosen.scenario.locks
    texts = [range_text(shown_range(solution.play, locks, spot)) for spot in spots.values()]
    reaches = [decision.reach for decision in decisions]
    columns += [
        Column(say("Comes up"), reaches, "percent1", minor=chosen.scenario.for_prizes),
        Column(say("Range"), texts, minor=True),
    ]
    return Table(
        "spots",
        say("Every spot"),
        columns,
        caption=say("A seat alone is a push, first in. “BB v SB” is the BB calling the SB's push."),
        highlight=[*spots].index(chosen.name),
        picks=("spot", [*spots]),
        page_size=15,
    )


def seats_table(solution: Solution) -> Table:
    scenario, table = solution.scenario, solution.scenario.table
    columns = [Column(say("Position"), scenario.seats)]
    if any(scenario.names):
        columns.append(Column(say("Player"), scenario.names))
    columns += [
        Column(say("Stack"), table.stacks, "amount"),
        Column(say("In big blinds"), table.stacks / table.blinds.big, ",.1f", minor=True),
        Column(say("Posts"), table.posted, "amount", minor=True),
        Column(say("EV of the hand"), solution.play.worths, "signed"),
    ]
    caption = [say("The EV is what a seat expects to win or lose, {unit}.", unit=unit_of(scenario))]
    if solution.for_chips:
        costs = chip_play_costs(solution.play, solution.for_chips)
        columns.append(Column(say("Cost of chip play"), costs, "money", minor=any(scenario.names)))
        caption.append(say("The cost is what it would lose if it alone played for chips."))
    return Table("seats", say("The table"), columns, paragraph(*caption))


def chip_play_costs(play: Play, for_chips: Play) -> Floats:
    costs = np.zeros(play.game.table.seats)
    for spot in play.game.table.spots.values():
        costs[spot.seat] += play.decisions[spot].cost_of(for_chips.decisions[spot].range)
    return np.maximum(costs, 0)
