"""The best line and the made hand's EV at every stack-to-pot ratio.

A grid of ratios is solved first. Wherever two neighbours have different lines, the gap between
them is cut finer, so a line that is best over less than one step of the grid can be missed.
"""

from dataclasses import dataclass, replace
from itertools import groupby, pairwise

import numpy as np

from pyapp.arrays import Floats
from pyapp.games.potcontrol.anysize import AnySizeRound
from pyapp.games.potcontrol.fixed import FixedRound, climb_rounds, value_endings
from pyapp.games.potcontrol.lines import Line, SizedRound, best_lines
from pyapp.games.potcontrol.searched import SearchedRound, search
from pyapp.games.potcontrol.sizes import SizeGrid
from pyapp.games.potcontrol.spot import MADE, Spot
from pyapp.games.stakes import Stakes, shares_of
from pyapp.poker.actions import Action
from pyapp.steps import Steps, within

_GRID = 64
_PASSES = 5
_CUTS = 4
_SIZES = 60
_POINT = 1e-3
"""A line that is best over less than this share of its ratio only ties there."""

Shape = tuple[tuple[str, str], ...]
"""A line without its amounts. Each action's kind, and its size: `all-in`, `pot`, `part` of the
largest allowed, or empty."""


@dataclass(frozen=True)
class Point:
    ratio: float
    share: float
    """The made hand's EV over what the pot is worth to it."""
    line: Line
    shape: Shape


@dataclass(frozen=True)
class Stretch:
    """Neighbouring ratios with one best line."""

    start: float
    stop: float
    points: list[Point]

    @property
    def shape(self) -> Shape:
        return self.points[0].shape

    def holds(self, ratio: float) -> bool:
        return self.points[0].ratio <= ratio <= self.points[-1].ratio


def sweep_ratios(spot: Spot, stakes: Stakes) -> Steps[list[Stretch]]:
    points: list[Point] = []
    ratios, stakes = _grid(spot), stakes.in_bulk(spot.pot)
    # A search of sizes is too rough to pin down where a line changes.
    passes = 1 if spot.any_size and not stakes.is_linear else _PASSES
    for done in range(passes + 1):
        work = points_at(spot, stakes, ratios)
        points += yield from within(done / (passes + 1), (done + 1) / (passes + 1), work)
        points.sort(key=lambda point: point.ratio)
        changes = [(a.ratio, b.ratio) for a, b in pairwise(points) if a.shape != b.shape]
        if not changes:
            break
        starts, stops = np.transpose(changes)
        ratios = np.linspace(starts, stops, _CUTS + 1)[1:-1].ravel()
    return _stretches(points)


def points_at(spot: Spot, stakes: Stakes, ratios: Floats) -> Steps[list[Point]]:
    return (_any_size if spot.any_size else _fixed)(spot, stakes, ratios)


def _grid(spot: Spot) -> Floats:
    """Dense where lines change, and stretched to take in the spot's own ratio."""
    low, high = 0.1, 30.0
    if spot.betting == "limit":
        bets = np.array(spot.bets) / spot.pot
        low, high = bets.min() / 3, 1.5 * spot.cap * bets.sum()
    ratios = [*np.geomspace(low, high, _GRID), spot.ratio]
    if spot.ratio < 1.5 * low:
        ratios += [*np.geomspace(spot.ratio / 1.5, low, 9)[:-1]]
    if spot.ratio > high / 1.5:
        ratios += [*np.geomspace(high, spot.ratio * 1.5, 9)[1:]]
    return np.array(sorted(set(ratios)))


def _fixed(spot: Spot, stakes: Stakes, ratios: Floats) -> Steps[list[Point]]:
    stacks = ratios * spot.pot
    endings = yield from within(0, 0.6, value_endings(spot, stakes, stacks))
    ladder = (yield from within(0.6, 0.9, climb_rounds(spot, endings)))[0]
    pot = np.where(endings.pot[MADE] > stakes.noise, endings.pot[MADE], 0)
    shares = shares_of(ladder.worth[MADE], pot)
    points = []
    for index, ratio in enumerate(ratios.tolist()):
        [line] = best_lines(FixedRound(ladder, float(stacks[index]), index), 1)
        shape = tuple((action.kind, _full_size(spot, action)) for action in line)
        points.append(Point(ratio, float(shares[index]), line, shape))
        yield 0.9
    return points


def _any_size(spot: Spot, stakes: Stakes, ratios: Floats) -> Steps[list[Point]]:
    points: list[Point] = []
    for ratio in ratios.tolist():
        other, done = replace(spot, stack=ratio * spot.pot), len(points) / len(ratios)
        played: SizedRound
        if stakes.is_linear:
            played, pot = AnySizeRound(other), spot.pot
        else:
            work = search(SizeGrid.even(other, _SIZES), stakes, spot.stack)
            searched = yield from within(done, done, work)
            played, pot = SearchedRound(searched.rounds[0]), searched.pot_worth[MADE]
        [line] = best_lines(played, 1)
        share = played.worth[MADE] / pot if pot > stakes.noise else 0.0
        points.append(Point(ratio, share, line, _shape(spot, played, line)))
        yield done
    return points


def _full_size(spot: Spot, action: Action) -> str:
    if action.all_in:
        return "all-in"
    return "pot" if action.total and spot.betting != "limit" else ""


def _shape(spot: Spot, played: SizedRound, line: Line) -> Shape:
    shape, amount = [], 0.0
    for action in line:
        is_part = 0 < action.total < played.reach(amount)
        shape.append((action.kind, "part" if is_part else _full_size(spot, action)))
        amount = action.total
    return tuple(shape)


def _stretches(points: list[Point]) -> list[Stretch]:
    def runs(points: list[Point]) -> list[list[Point]]:
        return [[*run] for _, run in groupby(points, lambda point: point.shape)]

    wide = [run for run in runs(points) if run[-1].ratio > run[0].ratio * (1 + _POINT)]
    kept = runs([point for run in wide for point in run])
    changes = [(before[-1].ratio + after[0].ratio) / 2 for before, after in pairwise(kept)]
    ends = [kept[0][0].ratio, *changes, kept[-1][-1].ratio]
    return [Stretch(*span, run) for span, run in zip(pairwise(ends), kept, strict=True)]
