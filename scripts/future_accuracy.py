"""Measures future hands against a published game, and what merging tables costs.

    python -m scripts.future_accuracy

Ganzfried and Sandholm (AAMAS 2008) solved all-in or fold to the end for three players with 13,500
chips, blinds of 300 and 600, and prizes of 50, 30 and 20. Over its 946 states they found ICM off by
0.37 on average and 2.99 at most. This solves every state, hand after hand, with the batched solver.
"""

from itertools import product

import numpy as np

from pyapp.arrays import Floats
from pyapp.games.future.hand_groups import hand_groups
from pyapp.games.future.horizon import Horizon
from pyapp.games.future.lookahead import GROUPS, ITERATIONS, shifts_now
from pyapp.games.future.outcomes import settle_all
from pyapp.games.future.solver import Tables
from pyapp.games.preflop import AUTOMATIC, build_tree, value_game
from pyapp.games.stakes import Future
from pyapp.poker.table import Blinds, Table
from pyapp.steps import finish
from pyapp.tournament.icm import NOBODY, Tournament, outcome_equities, rank_knocked_out

CHIPS, BLINDS = 45, Blinds(1, 2)
"""In small blinds."""
PRIZES = Tournament(np.array([50.0, 30.0, 20.0]))
HANDS_TO_THE_END = 40


class Unmerged(Horizon):
    def most_tables(self, seats: int) -> int:
        return 100_000


def states(seats: int) -> Floats:
    every = product(range(1, CHIPS), repeat=seats)
    return np.array([stacks for stacks in every if sum(stacks) == CHIPS], dtype=np.float64)


def one_hand_more(seats: int, later: dict[tuple[float, ...], Floats]) -> Floats:
    """Every state's shift from ICM, given the shifts of the hand after."""
    stacks = states(seats)
    settled = settle_all(stacks, BLINDS)
    left = settled.left.reshape(-1, seats)
    worths = finish(outcome_equities(left, PRIZES))
    rank_knocked_out(stacks.repeat(len(left) // len(stacks), axis=0), left, worths, PRIZES, NOBODY)
    for worth, row in zip(worths, left, strict=True):
        order = np.roll(np.flatnonzero(row), -1)
        whole = np.diff(np.floor(np.append(0, row[order].cumsum()) + 0.5))  # An odd chip in a tie.
        worth[order] += later.get(tuple(whole), 0)
    worths = worths.reshape(settled.left.shape)
    chances = finish(Tables(worths, settled.forced, hand_groups(GROUPS)).solve(ITERATIONS))
    means: Floats = np.einsum("to,tos->ts", chances, worths)
    return means - finish(outcome_equities(stacks, PRIZES))


def three_players() -> None:
    shifts: dict[tuple[float, ...], Floats] = {}
    for hands in range(1, HANDS_TO_THE_END + 1):
        found = {seats: one_hand_more(seats, shifts) for seats in (2, 3)}
        for seats, rows in found.items():
            shifts |= zip(map(tuple, states(seats)), rows, strict=True)
        if hands in (1, 2, 3, 6, HANDS_TO_THE_END // 2, HANDS_TO_THE_END):
            report(f"ICM against {hands} hands ahead", found[3])
        if hands == 6:
            sample, horizon = states(3)[50::150], Horizon(hands, BLINDS)
            merged = [finish(shifts_now(row, np.arange(3), PRIZES, horizon))[0] for row in sample]
            report("  merged tables against every state", merged - found[3][50::150])


def deep_tree() -> None:
    stacks = (22.0, 6.0, 35.0, 14.0, 40.0, 18.0)
    tree = finish(build_tree(Table(stacks), AUTOMATIC))
    merged, whole = (
        finish(value_game(tree, Future(np.array(stacks), PRIZES, ahead=kind(1, Blinds()))))
        for kind in (Horizon, Unmerged)
    )
    errors = merged.worths + merged.before - whole.worths - whole.before
    report(f"Six seats, {len(errors)} outcomes, 1 ahead: merged against not", errors)
    print(f"  a big blind is worth {whole.units.mean():.2f}")


def report(what: str, differences: Floats) -> None:
    sizes = np.abs(differences)
    print(f"{what}: mean {sizes.mean():.3f}, most {sizes.max():.3f}", flush=True)


if __name__ == "__main__":
    three_players()
    deep_tree()
