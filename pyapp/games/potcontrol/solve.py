"""A spot solved: the first round, the EV of each amount, and what follows the best line."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from pyapp.arrays import Floats
from pyapp.games.potcontrol.anysize import AnySizeRound
from pyapp.games.potcontrol.endings import TIE
from pyapp.games.potcontrol.fixed import FixedRound, climb_rounds, mixed, value_endings
from pyapp.games.potcontrol.lines import (
    Line,
    Pair,
    Round,
    best_lines,
    bets_in,
    last_amounts,
    played_on,
)
from pyapp.games.potcontrol.runouts import Kind, Runouts
from pyapp.games.potcontrol.searched import SearchedRound, search, search_finely
from pyapp.games.potcontrol.spot import DRAW, MADE, Spot
from pyapp.games.stakes import CHIPS, Stakes
from pyapp.steps import Steps, finish, within

_OTHER_GRIDS = (97, 157)
"""They share few sizes with the main grid, or they would share its errors."""


@dataclass(frozen=True)
class NextStreet:
    """The hand after one kind of next card."""

    worth: Pair
    round: Round | None
    """None if there is no more betting."""


class SearchError(NamedTuple):
    """How far the answer moves on coarser grids of sizes."""

    sizes: int
    """How many its own grid has."""
    ev: float
    bet: float
    """The first bet, where a check counts as 0."""


@dataclass(frozen=True)
class Play:
    spot: Spot
    stakes: Stakes
    round: Round
    lines: Sequence[Line]
    amounts: Floats
    """What each player may put in this round, or with any size, the corners of the curve."""
    evs: Floats
    """The made hand's EV at each of those."""
    pot_worth: Pair
    next_street: Callable[[int], NextStreet]
    """By kind of next card, once the last bet of the first line has been called."""
    chip_cost: Callable[[int], Steps[float]]
    """The EV that a player gives up by playing for chips, while the other keeps to this play.
    Where sizes are searched, only their first action is the one for chips."""
    error: SearchError | None = None
    """None if the answer is exact."""

    @property
    def line(self) -> Line:
        return self.lines[0]

    def ev(self, player: int, worth: Pair | None = None) -> float:
        return self.stakes.ev(player, (worth or self.round.worth)[player]) + 0.0


def solve_spot(spot: Spot, stakes: Stakes = CHIPS) -> Steps[Play]:
    if not spot.any_size:
        return (yield from _fixed_play(spot, stakes))
    if stakes.is_linear:
        return _any_size_play(spot)
    return (yield from _searched_play(spot, stakes))


def _fixed_play(spot: Spot, stakes: Stakes) -> Steps[Play]:
    stack = np.array([spot.stack])
    endings = yield from within(0, 0.9, value_endings(spot, stakes, stack))
    ladders = yield from within(0.9, 1, climb_rounds(spot, endings))
    played = FixedRound(ladders[0], spot.stack, 0)
    lines = best_lines(played)
    amounts = ladders[0].totals[:, 0]
    step = amounts.tolist().index(last_amounts(lines[0])[1])

    def next_street(kind: int) -> NextStreet:
        if len(ladders) == 2 and amounts[step] < spot.stack:
            second = FixedRound(ladders[1], spot.stack, kind, step, 0)
            return NextStreet(second.worth, second)
        won = endings.won[0, :, :, step, 0]
        ends = np.array([won[MADE], endings.split[:, 0], won[DRAW]])
        made, draw = (spot.runouts.kinds[kind].tally.odds @ ends).tolist()
        return NextStreet((made, draw), None)

    def chip_cost(player: int) -> Steps[float]:
        chips = yield from climb_rounds(spot, finish(value_endings(spot, CHIPS, stack)))
        chip_play = yield from climb_rounds(spot, endings, mixed(player, chips, ladders))
        cost = stakes.ev(player, played.worth[player], float(chip_play[0].worth[player][0]))
        return cost if cost > float(endings.noise[player, 0]) else 0.0

    evs = stakes.ev(MADE, np.array([called[MADE][0] for called in ladders[0].called]))
    pot_worth = float(endings.pot[MADE, 0]), float(endings.pot[DRAW, 0])
    return Play(spot, stakes, played, lines, amounts, evs, pot_worth, next_street, chip_cost)


def _any_size_play(spot: Spot) -> Play:
    played = AnySizeRound(spot)
    lines = best_lines(played)
    amount = last_amounts(lines[0])[1]
    pot = spot.pot + 2 * amount

    def next_street(kind: int) -> NextStreet:
        tally = spot.runouts.kinds[kind].tally
        if spot.runouts.cards_to_come == 1 or amount == spot.stack:
            return NextStreet(
                (tally.equity * pot - amount, (1 - tally.equity) * pot - amount), None
            )
        last_card = Runouts(1, (Kind(1, tally),), 0)
        later = replace(spot, pot=pot, stack=spot.stack - amount, runouts=last_card)
        second = AnySizeRound(later, sunk=amount)
        return NextStreet(second.worth, second)

    def chip_cost(_player: int) -> Steps[float]:
        yield from ()
        return 0.0

    pot_worth = spot.pot, spot.pot
    return Play(
        spot, CHIPS, played, lines, played.amounts, played.called, pot_worth, next_street, chip_cost
    )


def _searched_play(spot: Spot, stakes: Stakes) -> Steps[Play]:
    bulk = stakes.in_bulk(spot.pot)
    searched = yield from within(0, 0.5, search_finely(spot, bulk))
    played = SearchedRound(searched.rounds[0])
    error = yield from within(0.5, 1, _search_error(played, spot, bulk))
    lines = best_lines(played)
    step = played.step_of(last_amounts(lines[0])[1])

    def next_street(kind: int) -> NextStreet:
        if len(searched.rounds) == 2 and played.amounts[step] < spot.stack:
            second = SearchedRound(searched.rounds[1], kind, step)
            return NextStreet(second.worth, second)
        made, draw = searched.after_card[:, kind, step].tolist()
        return NextStreet((made, draw), None)

    def chip_cost(player: int) -> Steps[float]:
        [line] = best_lines(AnySizeRound(spot), 1)
        turn = (player - spot.first) % 2
        grid = searched.grid.including(np.array(bets_in(line[:2])))
        again = SearchedRound((yield from search(grid, bulk, spot.stack)).rounds[0])
        best, usual = (played_on(again, line[:end])[1][player] for end in (turn, turn + 1))
        return stakes.ev(player, best, usual) if best - usual > TIE * pot_worth[player] else 0.0

    pot_worth = searched.pot_worth
    evs = stakes.ev(MADE, played.called)
    return Play(
        spot, stakes, played, lines, played.amounts, evs, pot_worth, next_street, chip_cost, error
    )


def _search_error(played: SearchedRound, spot: Spot, stakes: Stakes) -> Steps[SearchError]:
    def first_bet(solved: Round) -> float:
        return [*bets_in(best_lines(solved, 1)[0]), 0.0][0]

    evs, bets = [], []
    for done, sizes in enumerate(_OTHER_GRIDS):
        span = done / len(_OTHER_GRIDS), (done + 1) / len(_OTHER_GRIDS)
        searched = yield from within(*span, search_finely(spot, stakes, sizes))
        other = SearchedRound(searched.rounds[0])
        evs += [stakes.ev(each, played.worth[each], other.worth[each]) for each in (MADE, DRAW)]
        bets.append(first_bet(played) - first_bet(other))
    return SearchError(len(played.amounts), max(map(abs, evs)), max(map(abs, bets)))
