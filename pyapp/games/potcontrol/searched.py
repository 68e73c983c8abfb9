"""Pot-limit and no-limit betting for any stakes, by backward induction over a grid of sizes.

What a player who faces a size can get by staying in (calling or raising) does not depend on how the
betting got there. So a round takes one pass down the sizes: a raise from one size to a higher one
is worth a fold at the first, or the other's staying in at the second, as the other prefers. Among
equally good actions a player takes the one that is worst for the other, and then the smallest.

Many rounds are solved at once. Arrays of *views* are indexed `[player, side, row, size]`: the
player who acts, the worth to them and then to the other, and in the last round a row for each
kind of card.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from pyapp.arrays import Flags, Floats, Indexes
from pyapp.games.potcontrol.endings import ROUNDING, value_totals
from pyapp.games.potcontrol.lines import (
    CALL,
    CHECK,
    Line,
    Option,
    Pair,
    SizedRound,
    best_lines,
    bet_or_raise,
    bets_in,
    last_amounts,
)
from pyapp.games.potcontrol.sizes import SizeGrid
from pyapp.games.potcontrol.spot import DRAW, MADE, Spot
from pyapp.games.stakes import Stakes
from pyapp.poker.actions import FOLD, Action
from pyapp.steps import Steps, within

SIZES = 240
"""In the grid, before it is refined."""
OWN, OTHER = 0, 1
_ELEMENTS_IN_A_STEP = 150_000
_SIZES_IN_A_STEP = 60
_PASSES = 4
_TOKEN_RAISE = 0.01
"""A mistaken raise of less than this share of the largest is only a call, and is not shown."""


@dataclass(frozen=True)
class Search:
    """Solved rounds, starting from every size."""

    first: int
    totals: Floats
    reach: Indexes
    taken: Floats
    """Views of winning the pot when the other has put in each size."""
    called: Floats
    margins: Floats
    """Views, with one size, of the differences that count as nothing."""
    staying: Floats
    raising: Floats
    """Views of the best raise over each size."""

    @property
    def worth(self) -> Floats:
        """`[player, row, size]`: of a round that starts with each size put in."""
        checked = self.staying[1 - self.first, ::-1]
        own = _better(checked, self.raising[self.first], self.margins[self.first])
        return own[::-1] if self.first == DRAW else own

    def raises(self, step: int) -> Floats:
        """Views of each raise over a size, with the other's best reply."""
        stays = self.staying[::-1, :, :, step + 1 : self.reach[step] + 1]
        folds = self.taken[:, ::-1, :, step, None]
        return _better(folds, stays, self.margins[::-1])[:, ::-1]


@dataclass(frozen=True)
class Searched:
    """A whole hand."""

    grid: SizeGrid
    rounds: Sequence[Search]
    after_card: Floats
    """`[player, kind of next card, size]`."""
    pot_worth: Pair


def search_finely(spot: Spot, stakes: Stakes, sizes: int = SIZES) -> Steps[Searched]:
    """The search, repeated on a grid that is ever finer round the best bet and raise."""
    grid = SizeGrid.even(spot, sizes)
    for done in range(_PASSES):
        work = search(grid, stakes, spot.stack)
        searched = yield from within(done / _PASSES, (done + 1) / _PASSES, work)
        [line] = best_lines(SearchedRound(searched.rounds[0]), 1)
        if not (amounts := bets_in(line)[:2]):
            break
        grid = grid.finer_around(np.array(amounts))
    return searched


def search(grid: SizeGrid, stakes: Stakes, stack: float) -> Steps[Searched]:
    """`stack` is the one that the stakes were read for: see `value_totals`."""
    spot, (totals, reach) = grid.spot, grid.totals()
    valuing = value_totals(
        replace(spot, stack=stack), stakes, np.array([spot.stack]), totals[None, :, None]
    )
    endings = yield from within(0, 0.1, valuing)
    won = endings.won[0].swapaxes(2, 3)
    margins = _views(endings.noise[..., None] + ROUNDING * np.abs(won[MADE] - won[DRAW])[..., -1:])
    taken = np.array([won[MADE], won[DRAW, ::-1]])

    wins, ties, losses = np.array([kind.tally.odds for kind in spot.runouts.kinds]).T[..., None]
    after_card = wins * won[MADE] + losses * won[DRAW] + ties * endings.split[..., None]
    later = []
    if spot.runouts.cards_to_come == 2:
        by_kind = (np.repeat(views, len(wins), axis=2) for views in (taken, margins))
        last = _descend(spot.first, totals, reach, after_card, *by_kind)
        later.append((yield from within(0.1, 0.7, last)))
        after_card = later[0].worth
    called = (after_card * spot.runouts.chances[:, None]).sum(axis=1, keepdims=True)
    now = yield from within(0.7, 1, _descend(spot.first, totals, reach, called, taken, margins))
    made, draw = endings.pot[:, 0].tolist()
    return Searched(grid, [now, *later], after_card, (made, draw))


class SearchedRound(SizedRound):
    """One row of a search, starting from one size."""

    def __init__(self, search: Search, row: int = 0, start: int = 0) -> None:
        rows = slice(row, row + 1)
        views = (search.taken, search.called, search.margins, search.staying, search.raising)
        self._search = Search(
            search.first, search.totals, search.reach, *(each[:, :, rows] for each in views)
        )
        self._start = start
        self.first = search.first
        self.amounts = search.totals[start:] - search.totals[start]
        self.called = search.called[MADE, OWN, row, start:]
        made, draw = self._search.worth[:, 0, start].tolist()
        self.worth = made, draw

    def step_of(self, amount: float) -> int:
        return self._start + int(np.abs(self.amounts - amount).argmin())

    def nearest(self, amount: float) -> float:
        return self._amount(self.step_of(amount))

    def reach(self, amount: float) -> float:
        return self._amount(self._search.reach[self.step_of(amount)])

    def worth_called(self, amount: float) -> float:
        return float(self.called[self.step_of(amount) - self._start])

    def options(self, line: Line) -> list[Option]:
        search, player = self._search, self.player(line)
        before, step = map(self.step_of, last_amounts(line))
        passive = self._passive(line, before, step)
        raises = search.raises(step)[player]
        views = np.concatenate([np.stack([*passive.values()], axis=-1), raises], axis=-1)
        best = _best(views, search.margins[player])[0].tolist()

        # The largest size, and the ends of the span of best ones.
        spanned = np.flatnonzero(best[len(passive) :]).tolist()
        if raises.size and not spanned:
            least_bad = np.flatnonzero(_best(raises, search.margins[player]))[-1]
            over = search.totals[[step + 1 + least_bad, search.reach[step]]] - search.totals[step]
            spanned = [int(least_bad)] if over[0] > _TOKEN_RAISE * over[1] else []
        sizes = sorted({raises.shape[-1] - 1, *spanned[:1], *spanned[-1:]} - {-1}, reverse=True)
        actions = [*enumerate(passive)]
        for size in sizes:
            to = step + 1 + size
            action = bet_or_raise(line, self._amount(to), to == len(search.totals) - 1)
            actions.append((len(passive) + size, action))
        return [Option(action, _pair(player, views[:, 0, at]), best[at]) for at, action in actions]

    def needed(self, line: Line) -> float | None:
        player, (before, step) = self.player(line), map(self.step_of, last_amounts(line))
        win = self._search.taken[player, OWN, 0, step]
        folded, loss = self._search.taken[1 - player, OTHER, 0, [before, step]]
        is_at_stake = win - loss > self._search.margins[player, OWN, 0, 0]
        return float((folded - loss) / (win - loss)) if is_at_stake else None

    def _amount(self, step: int) -> float:
        return float(self.amounts[step - self._start])

    def _passive(self, line: Line, before: int, step: int) -> dict[Action, Floats]:
        search, player = self._search, self.player(line)
        if not line:
            return {CHECK: search.staying[1 - player, ::-1, :, step]}
        called = search.called[player, :, :, step]
        if step == self._start:
            return {CHECK: called}
        return {FOLD: search.taken[1 - player, ::-1, :, before], CALL: called}


def _descend(
    first: int, totals: Floats, reach: Indexes, called: Floats, taken: Floats, margins: Floats
) -> Steps[Search]:
    """`called` is `[player, row, size]`."""
    called = _views(called)
    # Over all-in there is no raise, and a copy of the call is never preferred to it.
    solved = Search(first, totals, reach, taken, called, margins, called.copy(), called.copy())
    players, rows = np.indices(called.shape[::2])
    elements = 0
    for step in reversed(range(len(totals) - 1)):
        raises = solved.raises(step)
        best = raises[players, :, rows, _best(raises, margins).argmax(axis=-1)].swapaxes(1, 2)
        solved.raising[..., step] = best
        here = slice(step, step + 1)
        solved.staying[..., here] = _better(called[..., here], best[..., None], margins)
        elements += raises.size + _ELEMENTS_IN_A_STEP // _SIZES_IN_A_STEP
        if elements > _ELEMENTS_IN_A_STEP:
            elements = 0
            yield 1 - step / len(totals)
    return solved


def _views(worths: Floats) -> Floats:
    return np.array([worths, worths[::-1]])


def _better(passive: Floats, active: Floats, margins: Floats) -> Floats:
    """The one of two actions that is taken. These are views, or one player's part of them."""
    gains = active - passive
    above, below = gains > margins, gains < -margins
    is_taken = above[..., :1, :, :] | (below[..., 1:, :, :] & ~below[..., :1, :, :])
    return np.where(is_taken, active, passive)


def _best(actions: Floats, margins: Floats) -> Flags:
    """Which of the actions along the last axis are best."""
    own, other = actions[..., OWN, :, :], actions[..., OTHER, :, :]
    enough = own.max(axis=-1, keepdims=True) - margins[..., OWN, :, :]
    left = np.where(own >= enough, other, np.inf)
    best: Flags = left <= left.min(axis=-1, keepdims=True) + margins[..., OTHER, :, :]
    return best


def _pair(player: int, view: Floats) -> Pair:
    own, other = view.tolist()
    return (own, other) if player == MADE else (other, own)
