"""The solution for chips, beside the one for these stakes."""

from collections.abc import Iterator

import numpy as np

from pyapp.games.postflop.analysis import Analysis
from pyapp.games.postflop.studies.mistakes import largest_difference
from pyapp.panels.betting.hand_tables import strategy_table
from pyapp.panels.betting.place import Place
from pyapp.panels.betting.ranges import strategy_grid
from pyapp.panels.betting.solution import ForChips
from pyapp.panels.betting.wording import PLAYERS, difference_sentence
from pyapp.view.blocks import Block, Column, Explanation, Group, Notice, Table
from pyapp.words import paragraph, say


def comparison(place: Place) -> Iterator[Block]:
    analysis, for_chips = place.solution.analysis, place.solution.for_chips
    if for_chips is None or place.for_chips is None:
        yield Notice(say("The comparison with chips follows once this is solved to the end."))
        return
    differences = [largest_difference(place.analysis, place.for_chips, player) for player in (0, 1)]
    sentences = [difference_sentence(difference) for difference in differences if difference]
    words = sentences or [say("Both players act as often as they would for chips.")]
    costs = analysis.settled(analysis.evs - np.transpose(for_chips.borrowed_evs))
    words.append(
        say(
            "Against this solution, the chip strategy would cost OOP {oop:money} and IP "
            "{ip:money}, in {unit}.",
            oop=costs[0, 0],
            ip=costs[0, 1],
            unit=analysis.game.stakes.unit,
        )
    )
    parts = [Explanation("", [paragraph(*words)]), _beside(place, place.for_chips)]
    yield Group("chips", "", [*parts, _costs(costs, for_chips)])


def _beside(place: Place, for_chips: Analysis) -> Block:
    if not place.has_grid:
        title = say("How often, for chips")
        return strategy_table(place, for_chips, "chip-strategy", title, place.live)
    title = say("{player}'s strategy", player=PLAYERS[place.node.player])
    grids = [
        strategy_grid(place, place.analysis, "stakes-grid", title),
        strategy_grid(place, for_chips, "chip-grid", say("For chips")),
    ]
    return Group("grids", "", grids, side_by_side=True)


def _costs(costs: np.ndarray, for_chips: ForChips) -> Table:
    evs = for_chips.analysis.settled(np.array(for_chips.analysis.evs))
    columns = [
        Column(say("Player"), PLAYERS),
        Column(say("If unnoticed"), costs[0], "money"),
        Column(say("If countered"), costs[1], "money"),
        Column(say("EV for chips"), evs, "money"),
    ]
    caption = say(
        "The cost while the other keeps to this solution, and once they make their best counter. "
        "It can be negative, since a player known not to back off makes the other do so. "
        "The last column is in chips."
    )
    if np.isnan(costs[1]).all():
        del columns[2]
        caption = say(
            "The cost while the other keeps to this solution. The last column is in chips."
        )
    return Table("chip-cost", say("The cost of playing as for chips"), columns, caption)
