"""Pot-limit and no-limit betting for chips, with real-numbered sizes and no minimum bet.

With pot `P` and stack `S`, let `F(x)` be the made hand's EV once each player has put in `x` this
round. Before the last card, with pot `m` and largest bet `B`, the favourite bets all they can, so
a made hand with equity `q` wins

    clip(q·m + (2q - 1)·B, 0, m).

`F` is the mean of that over the next card, less `x`, and so is piecewise linear.

Can a player secure the value `v`? It cuts `[0, S]` into stretches where they are content to be
called, and stretches where the other is. An amount is *safe* if its owner is content there, and the
largest raise over it stops short of the other's safe amounts (or folding to that raise still
secures `v`). Working from the top down settles every stretch, and bisection finds the highest `v`.
"""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise

import numpy as np

from pyapp.arrays import Floats
from pyapp.games.potcontrol.lines import (
    CALL,
    CHECK,
    Line,
    Option,
    Pair,
    SizedRound,
    bet_or_raise,
    last_amounts,
)
from pyapp.games.potcontrol.spot import MADE, Spot
from pyapp.poker.actions import FOLD, Action


def ev_curve(spot: Spot) -> tuple[Floats, Floats]:
    """The corners of `F`: the amounts, and the made hand's EV at each."""
    pot, stack, runouts = spot.pot, spot.stack, spot.runouts
    if runouts.cards_to_come == 1:
        amounts = np.array([0.0, stack])
        return amounts, runouts.tally.equity * (pot + 2 * amounts) - amounts

    # Above `shallow` the next bet is all-in, and past each turning point the underdog calls it.
    shallow = max((stack - pot) / 3, 0) if spot.betting == "potlimit" else 0
    turning = stack - np.minimum(runouts.equities, 1 - runouts.equities) * (pot + 2 * stack)
    corners = [0.0]
    for corner in sorted([shallow, *turning[turning > shallow].tolist()]):
        if min(corner - corners[-1], stack - corner) > 1e-12 * stack:
            corners.append(corner)
    amounts = np.array([*corners, stack])
    pots = pot + 2 * amounts
    bets = np.minimum(stack - amounts, pots) if spot.betting == "potlimit" else stack - amounts
    equities = runouts.equities[:, None]
    won = np.minimum(np.maximum(equities * pots + (2 * equities - 1) * bets, 0), pots)
    return amounts, (runouts.chances[:, None] * won).sum(axis=0) - amounts


class _Curve:
    """A piecewise-linear function, cut into runs that only rise or only fall."""

    def __init__(self, xs: list[float], ys: list[float]) -> None:
        self.xs, self.ys = xs, ys
        rises = [after >= before for before, after in pairwise(ys)]
        ends = [0, *(at for at in range(1, len(rises)) if rises[at] != rises[at - 1]), len(rises)]
        runs = [slice(start, stop + 1) for start, stop in pairwise(ends)]
        self._runs = [sorted(zip(ys[run], xs[run], strict=True)) for run in runs]

    def __call__(self, x: float) -> float:
        at = min(bisect_right(self.xs, x), len(self.xs) - 1)
        (x0, x1), (y0, y1) = self.xs[at - 1 : at + 1], self.ys[at - 1 : at + 1]
        return y1 if x >= x1 else y0 + (y1 - y0) * ((x - x0) / (x1 - x0))

    def crossings(self, level: float) -> Iterator[float]:
        """Where it passes between below `level` and not below, from the left."""
        for run in self._runs:
            if run[0][0] < level <= run[-1][0]:
                at = bisect_left(run, (level,))
                (y0, x0), (y1, x1) = run[at - 1], run[at]
                yield x0 + (x1 - x0) * ((level - y0) / (y1 - y0))


class AnySizeRound(SizedRound):
    """The first round of `spot`. Each player is `sunk` down from earlier betting."""

    def __init__(self, spot: Spot, sunk: float = 0.0) -> None:
        self.first = spot.first
        self.amounts, self.called = ev_curve(spot)
        self._pot, self._stack, self._sunk = spot.pot, spot.stack, sunk
        self._pot_limit = spot.betting == "potlimit"
        amounts = self.amounts.tolist()
        evs = self.called, spot.pot - self.called
        self._called = [_Curve(amounts, own.tolist()) for own in evs]
        # Values are found to within `_noise`. On the flattest slope that moves a size far more.
        self._noise = 1e-13 * spot.pot + 1e-15 * spot.stack
        self._tie, self._slack = 1e4 * self._noise, 1e5 * self._noise
        self._value = self._node_value(())
        self.worth = self._pair(self.first, self._value)

    def reach(self, amount: float) -> float:
        largest = self._pot + 3 * amount if self._pot_limit else self._stack
        return largest if largest < self._stack - self._slack else self._stack

    def worth_called(self, amount: float) -> float:
        return self._called[MADE](amount)

    def best(self, line: Line) -> list[Action]:
        value = self._pot - self._value if len(line) % 2 else self._value
        passive = [action for action, ev in self._passive(line) if ev >= value - self._tie]
        return passive + self._bets(line, self._sizes_worth(line, value))

    def options(self, line: Line) -> list[Option]:
        values = dict(self._passive(line))
        amount = last_amounts(line)[1]
        if amount < self._stack:
            most = self._bet_value(line, amount, self.reach(amount))
            sizes = self._sizes_worth(line, most)
            for action in self._bets(line, [self.reach(amount)]):
                values[action] = self._bet_value(line, action.total, action.total)
            values |= dict.fromkeys(self._bets(line, sizes[:1] + sizes[-1:]), most)
        enough = max(values.values()) - self._tie
        player = self.player(line)
        return [Option(key, self._pair(player, ev), ev >= enough) for key, ev in values.items()]

    def needed(self, line: Line) -> float | None:
        before, after = last_amounts(line)
        return (after - before) / (self._pot + 2 * after)

    def _pair(self, player: int, value: float) -> Pair:
        own, other = value - self._sunk, self._pot - value - self._sunk
        return (own, other) if player == MADE else (other, own)

    def _bets(self, line: Line, sizes: Sequence[float]) -> list[Action]:
        return [bet_or_raise(line, size, size == self._stack) for size in sizes]

    def _passive(self, line: Line) -> list[tuple[Action, float]]:
        """The actions that have no size, each with its value to the player."""
        if not line:
            return [(CHECK, self._pot - self._after_check)]
        before, after = last_amounts(line)
        called = self._called[self.player(line)](after)
        return [(FOLD, 0.0 - before), (CALL, called)] if after else [(CHECK, called)]

    @cached_property
    def _after_check(self) -> float:
        return self._node_value((CHECK,))

    def _node_value(self, line: Line) -> float:
        """At a decision that faces no bet."""
        return max(self._passive(line)[0][1], self._bet_value(line, 0.0, self.reach(0.0)))

    def _bet_value(self, line: Line, low: float, high: float) -> float:
        """The most that the player to act secures by going to an amount from `low` to `high`."""
        player = self.player(line)
        curve = self._called[player]
        ceiling = self._pot + last_amounts(line)[1]

        def secures(value: float) -> bool:
            return any(start <= high and stop >= low for start, stop in self._safe(player, value))

        # The answer is usually the value of a fold or of a corner, and then it is exact.
        guesses = {curve(low), curve(high), curve(self.reach(low)), curve(self.reach(high))}
        guesses = {ev for ev in guesses.union(curve.ys) if -low < ev < ceiling}
        known = sorted({0.0 - low, *guesses, ceiling})
        at = bisect_left(known, True, 1, key=lambda value: not secures(value - self._noise))
        if at == len(known) or not secures(known[at - 1] + self._noise):
            return known[at - 1]
        secure, beyond = known[at - 1], known[at]
        for _ in range(math.ceil(math.log2(4 * (beyond - secure) / self._noise))):
            middle = (secure + beyond) / 2
            secure, beyond = (middle, beyond) if secures(middle) else (secure, middle)
        return secure

    def _safe(self, player: int, value: float) -> list[Pair]:
        """The spans of amounts that secure `value` for the player, highest first."""
        curve = self._called[player]
        content = curve.ys[-1] >= value
        spans = []
        stop = self._stack
        lowest_safe = [math.inf, math.inf]
        for start in reversed([0.0, *curve.crossings(value)]):
            threat = lowest_safe[not content]
            out_of_reach = (threat - self._pot) / 3 if self._pot_limit or threat == math.inf else -1
            can_fold = -value if content else value - self._pot
            end = min(stop, max(out_of_reach, can_fold))
            if end >= start:
                lowest_safe[content] = start
                if content:
                    spans.append((start, end))
            stop, content = start, not content
        return spans

    def _sizes_worth(self, line: Line, value: float) -> list[float]:
        """The legal ends of the spans of sizes that secure `value`, largest first."""
        amount = last_amounts(line)[1]
        largest = self.reach(amount)
        if amount == self._stack or value > self._pot + amount + self._tie:
            return []
        sizes: list[float] = []
        for start, stop in self._safe(self.player(line), value - 2 * self._noise):
            if start > largest + self._slack:
                continue
            for end in (stop, start):
                size = largest if end > largest - self._slack else end
                if size > amount + self._slack and (not sizes or size < sizes[-1] - self._slack):
                    sizes.append(size)
        return sizes
