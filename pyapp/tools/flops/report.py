"""What is kept of each flop's solution, and its means over the flops."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from pyapp.arrays import Floats
from pyapp.cards.deck import Cards, names_of
from pyapp.cards.ranges import CLASSES
from pyapp.forms.betting.setup import Setup
from pyapp.games.postflop.analysis import Analysis, ratio
from pyapp.games.postflop.tree import Node
from pyapp.panels.betting.against_model import class_evs


@dataclass(frozen=True)
class SolvedFlop:
    board: Cards
    ev: Floats
    equity: Floats
    chances: Floats
    """Of reaching each node of the flop's betting."""
    hand_shares: Floats
    """`[player, class]`: how often it is the hand held. Omaha has no classes."""
    hand_ev: Floats
    """The same shape, with 0 for a class that is never held."""
    gap: float
    is_quick: bool
    is_short: bool
    """The solver stopped short of the accuracy."""
    ev_error: float

    @staticmethod
    def of(analysis: Analysis, accuracy: float, ev_error: float) -> "SolvedFlop":
        game, shares = analysis.game, np.zeros((2, 0))
        shares, evs = (shares, shares) if game.matchup.is_omaha else class_evs(analysis)
        return SolvedFlop(
            game.board,
            np.array(analysis.evs),
            np.array(analysis.equities),
            analysis.chances,
            shares,
            np.nan_to_num(evs),
            analysis.gap,
            bool(game.runouts.coarse),
            analysis.gap > accuracy,
            ev_error,
        )


@dataclass(frozen=True)
class Report:
    setup: Setup
    """Of one flop. All have the same tree and stakes."""
    flops: Sequence[SolvedFlop]
    weights: Floats
    """Of those solved so far. They sum to 1 once all are."""
    count: int

    def only(self, rows: Sequence[int]) -> "Report":
        return Report(
            self.setup, [self.flops[row] for row in rows], self.weights[[*rows]], self.count
        )

    def table(self, name: str) -> Floats:
        """One of `SolvedFlop`'s arrays, with a row for each flop."""
        return np.array([getattr(flop, name) for flop in self.flops])

    def mean(self, name: str) -> Floats:
        mean: Floats = self.weights @ self.table(name) / self.weights.sum()
        return mean

    @property
    def ev_error(self) -> float:
        """Each flop has a sample of its own."""
        return float(np.hypot.reduce(self.weights * self.table("ev_error")) / self.weights.sum())

    @property
    def hand_ev(self) -> Floats:
        """`[player, class]`, with NaN outside the range."""
        held = self.table("hand_shares") * self.weights[:, None, None]
        return ratio((held * self.table("hand_ev")).sum(axis=0), held.sum(axis=0))


def frequencies_at(node: Node, chances: Floats) -> Floats:
    """`[…, action]`, from `[…, node]`."""
    taken = chances[..., node.children]
    return ratio(taken, taken.sum(axis=-1, keepdims=True))


def result(report: Report) -> dict[str, Any]:
    def frequencies(chances: Floats) -> dict[str, dict[str, float]]:
        return {
            node.path: dict(zip(node.names, frequencies_at(node, chances).tolist(), strict=True))
            for node in report.setup.tree.decisions
        }

    flops = [
        {
            "board": names_of(flop.board),
            "weight": weight,
            "ev": flop.ev,
            "ev_error": flop.ev_error,
            "equity": flop.equity,
            "frequencies": frequencies(flop.chances),
            "gap": flop.gap,
            "detail": "quick" if flop.is_quick else "full",
        }
        for flop, weight in zip(report.flops, report.weights.tolist(), strict=True)
    ]
    return {
        "flops": flops,
        "ev": report.mean("ev"),
        "ev_error": report.ev_error,
        "equity": report.mean("equity"),
        "frequencies": frequencies(report.mean("chances")),
        "hand_ev": None
        if report.setup.matchup.is_omaha
        else [dict(zip(CLASSES, evs, strict=True)) for evs in report.hand_ev.tolist()],
    }
