"""Solving a scenario, and the later stages that only the view needs."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from pyapp.core.inputs import Inputs
from pyapp.core.progress import Progress, Work, stage
from pyapp.forms.stakes import HeadsUpStakes
from pyapp.games.potcontrol.lines import Line, Option, best_lines, explore_tree
from pyapp.games.potcontrol.resizing import Resized, resize
from pyapp.games.potcontrol.runouts import Deal, counted_runouts
from pyapp.games.potcontrol.solve import NextStreet, Play, solve_spot
from pyapp.games.potcontrol.spot import DRAW, MADE
from pyapp.games.potcontrol.sweep import Stretch, sweep_ratios
from pyapp.panels.action_words import COMPARING
from pyapp.steps import Steps
from pyapp.tools.potcontrol.fields import read_spot
from pyapp.words import say

TREE_ROWS = 26
"""All of a limit round with the usual cap."""
ANY_SIZE_TREE_ROWS = 14


@dataclass(frozen=True)
class ForChips:
    play: Play
    costs: Sequence[float]
    """What playing that way would cost each player."""


@dataclass(frozen=True)
class Solution:
    play: Play
    chosen: HeadsUpStakes
    deal: Deal | None
    tree: Mapping[Line, Sequence[Option]]
    next_streets: Sequence[tuple[NextStreet, Line]]
    """For each kind of next card, what follows and its best line."""
    for_chips: ForChips | None = None
    by_outs: Play | None = None
    resized: Sequence[Resized] = ()
    stretches: Sequence[Stretch] = ()


def solve(inputs: Inputs) -> Work[Solution, Solution]:
    spot, chosen, deal = yield from read_spot(inputs)
    play = yield from stage(say("Solving"), solve_spot(spot, chosen.stakes))
    tree = explore_tree(play.round, play.line, ANY_SIZE_TREE_ROWS if spot.any_size else TREE_ROWS)
    next_streets = yield from stage(say("Solving"), _next_streets(play))
    return Solution(play, chosen, deal, tree, next_streets)


def explore(solution: Solution) -> Work[Solution, Solution]:
    play, spot = solution.play, solution.play.spot
    if not solution.chosen.stakes.is_linear:
        for_chips = yield from stage(COMPARING, _for_chips(play))
        solution = replace(solution, for_chips=for_chips)
    if solution.deal:
        cards = spot.runouts
        counted = replace(
            spot, runouts=counted_runouts(cards.outs, cards.unseen, cards.cards_to_come)
        )
        by_outs = yield from stage(say("Counting outs"), solve_spot(counted, play.stakes))
        solution = replace(solution, by_outs=by_outs)
    if play.error:
        label = say("Trying other gammas")
        yield Progress(label, 0, lambda: solution)
        resized = yield from stage(label, resize(spot, solution.chosen.behind))
        solution = replace(solution, resized=resized)
    label = say("Trying other stacks")
    yield Progress(label, 0, lambda: solution)
    return replace(solution, stretches=(yield from stage(label, sweep_ratios(spot, play.stakes))))


def result(solution: Solution) -> dict[str, Any]:
    play = solution.play
    return {
        "ev_made": play.ev(MADE),
        "ev_draw": play.ev(DRAW),
        "equity_made": play.spot.runouts.tally.equity,
        "lines": [*dict.fromkeys(map(line_name, play.lines))],
        "ev_by_amount": np.stack([play.amounts, play.evs], axis=1),
        "ev_error": play.error.ev if play.error else 0.0,
        "bet_error": play.error.bet if play.error else 0.0,
    }


def line_name(line: Line) -> str:
    return "/".join(action.name for action in line)


def _next_streets(play: Play) -> Steps[list[tuple[NextStreet, Line]]]:
    count = len(play.spot.runouts.kinds)
    next_streets = []
    for kind in range(count):
        yield kind / count
        next_street = play.next_street(kind)
        next_streets.append(
            (next_street, best_lines(next_street.round, 1)[0] if next_street.round else ())
        )
    return next_streets


def _for_chips(play: Play) -> Steps[ForChips]:
    chips = yield from solve_spot(play.spot)
    return ForChips(chips, [(yield from play.chip_cost(MADE)), (yield from play.chip_cost(DRAW))])
