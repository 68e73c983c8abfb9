"""Choosing and weighing the flops, and solving each as Postflop would."""

from collections.abc import Mapping
from functools import partial
from typing import Any

import numpy as np

from pyapp.cards.deck import Cards, names_of
from pyapp.cards.flops import subset
from pyapp.core.errors import InputError
from pyapp.core.inputs import Inputs
from pyapp.core.jobs import mapped
from pyapp.core.progress import Cost, Progress, Work, stage
from pyapp.forms.accuracy import note_shortfall
from pyapp.forms.betting.locks import read_locks
from pyapp.games.postflop.cfr.size import RUNTIME_BYTES
from pyapp.games.postflop.hands import LEAST_CHANCE
from pyapp.steps import Steps
from pyapp.tools.flops.fields import FLOPS
from pyapp.tools.flops.ranges import HoldemRanges, Ranges
from pyapp.tools.flops.report import Report, SolvedFlop
from pyapp.tools.postflop import fields as postflop
from pyapp.tools.postflop.solve import QUICK_SECONDS
from pyapp.tools.postflop.solve import solve as solve_postflop
from pyapp.words import say

Spot = tuple[tuple[str, str], ...]
"""Postflop's texts, but for the board."""


def solve(inputs: Inputs) -> Work[Report, Report]:
    ranges: Ranges
    if postflop.is_omaha(inputs):
        from pyapp.tools.flops.omaha import read_omaha_ranges

        ranges = yield from stage(say("Reading"), read_omaha_ranges(inputs))
    else:
        ranges = HoldemRanges(inputs)
    weighted = yield from stage(say("Choosing the flops"), _weighted_flops(inputs, ranges))
    boards, weights = [*weighted], np.array([*weighted.values()])
    # The flop that leaves the most hands is the largest game, so any refusal comes now.
    widest = min(boards, key=lambda board: ranges.held[[*board]].sum())
    matchup = yield from stage(say("Reading"), ranges.matchup(widest))
    setup, accuracy = yield from postflop.read_game(inputs, matchup)
    yield from stage(say("Reading"), read_locks(inputs, setup))
    seconds, megabytes = setup.expected(accuracy)
    is_costed = False

    def report_of(done: Mapping[int, SolvedFlop]) -> Report:
        rows = sorted(done)
        return Report(
            setup, [done[row] for row in rows], weights[rows] / weights.sum(), len(boards)
        )

    def progress(done: Mapping[int, SolvedFlop]) -> Progress[Report]:
        nonlocal is_costed
        left = seconds * (len(boards) - len(done))
        cost = Cost(left, megabytes) if left > QUICK_SECONDS and not is_costed else None
        is_costed, so_far = True, partial(report_of, done) if done else None
        return Progress(say("Solving each flop"), len(done) / len(boards), so_far, cost=cost)

    spot = tuple(sorted(item for item in inputs.texts.items() if item[0] != FLOPS.name))
    own_memory = megabytes - RUNTIME_BYTES / 1e6
    flops = yield from mapped(
        partial(solve_flop, spot), boards, progress, megabytes=own_memory, keep=True
    )
    note_shortfall(inputs, max(flop.gap * flop.is_short for flop in flops), 0)
    return report_of(dict(enumerate(flops)))


def solve_flop(spot: Spot, board: Cards) -> Work[Any, SolvedFlop]:
    inputs = Inputs(postflop.FIELDS, {**dict(spot), postflop.BOARD.name: names_of(board)})
    try:
        solution = yield from solve_postflop(inputs)
    except InputError as error:
        reason = say("{label}: {note}", label=names_of(board), note=error.reason)
        raise InputError(reason, error.field, repairs=error.repairs) from None
    return SolvedFlop.of(solution.analysis, solution.accuracy, solution.ev_error)


def _weighted_flops(inputs: Inputs, ranges: Ranges) -> Steps[dict[Cards, float]]:
    """A flop comes less often the more of its cards the ranges hold."""
    asked = inputs[FLOPS]
    if isinstance(asked, int):
        flops = yield from subset(asked)
        if ranges.favours_suits:
            inputs.note(
                say(
                    "A range favours some suits, but each flop stands for all its suits. List the "
                    "flops to choose their suits."
                )
            )
    else:
        flops = dict.fromkeys(asked, 1.0)
    weighted = {}
    for board, weight in flops.items():
        if (deals := ranges.deals(board)) > LEAST_CHANCE:
            weighted[board] = weight * deals
        elif not isinstance(asked, int):
            raise InputError(
                say("These ranges cannot meet on {board}. Leave it out.", board=names_of(board)),
                FLOPS.name,
            )
        yield 1.0
    if not weighted:
        raise InputError(postflop.CANNOT_MEET, postflop.IP.name)
    inputs.summaries[FLOPS.name] = say("{n:count} {n:flop|flops}", n=len(weighted))
    return weighted
