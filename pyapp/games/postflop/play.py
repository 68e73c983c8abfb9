"""What a judged strategy amounts to: frequencies, equities and EVs. NaN stands for "never"."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from pyapp.arrays import Flags, Floats
from pyapp.games.postflop.best_response import Side, Verdict, results_against
from pyapp.games.postflop.game import Game
from pyapp.games.postflop.tree import Node

POT_SHARES = np.array([1.0, 0.5, 0.0])
"""Of a win, a tie and a loss."""


def ratio(top: Floats | float, bottom: Floats | float) -> Floats:
    return np.asarray(top / np.where(np.asarray(bottom) > 0, bottom, np.nan))


@dataclass(frozen=True)
class Play:
    game: Game
    verdict: Verdict

    def at(self, node: Node) -> "Spot":
        return Spot(self.game, self.verdict, node)

    @cached_property
    def chances(self) -> Floats:
        """How often each node is reached."""
        side = self.verdict.sides[0]
        deals = np.vecdot(side.reach, side.mass)
        return ratio(deals, deals[0])

    @cached_property
    def contributions(self) -> Floats:
        """`[player, node]`: the part of the mean worth that comes from passing through a node."""
        sides = self.verdict.sides
        parts = np.array([np.vecdot(side.reach, side.value) for side in sides])
        return ratio(parts, sides[0].reach[0] @ sides[0].mass[0])

    @cached_property
    def evs(self) -> list[float]:
        return self._shown(self.contributions[:, 0])

    @property
    def ev_parts(self) -> Floats:
        """The contributions, scaled to sum to the EVs."""
        scale = [
            ev / worth if worth else 1.0
            for ev, worth in zip(self.evs, self.contributions[:, 0].tolist(), strict=True)
        ]
        parts: Floats = self.contributions * np.array(scale)[:, None]
        return parts

    @cached_property
    def showdown(self) -> Floats:
        """How often player 0 holds the better, the same and the worse hand."""
        first, second = self.game.matchup.hands
        results = results_against(self.game.matchup, 0, second.weights[None])[:, 0] @ first.weights
        return ratio(results, results.sum())

    @property
    def equities(self) -> list[float]:
        return [float(self.showdown @ POT_SHARES), float(self.showdown @ POT_SHARES[::-1])]

    @cached_property
    def checked_worths(self) -> Floats:
        """Each player's mean worth if both always checked."""
        payoffs = self.game.payoffs[:, self.game.tree.by_path["check"].first_child]
        return np.array([payoffs[0] @ self.showdown, payoffs[1] @ self.showdown[::-1]])

    @property
    def checked_evs(self) -> list[float]:
        return self._shown(self.checked_worths)

    def settled(self, ev: float) -> float:
        """An EV to five digits of the pot's worth, so that what is left of the gap reads as 0."""
        return round(float(ev), self.decimals)

    @cached_property
    def decimals(self) -> int:
        return 4 - math.floor(math.log10(self.game.worths.pot.max() or 1))

    def _shown(self, worths: Floats) -> list[float]:
        return [self.game.stakes.ev(player, float(worths[player])) for player in (0, 1)]


@dataclass(frozen=True)
class Spot:
    """One decision, as the player to act sees it. Tables are `[action, hand]`."""

    game: Game
    verdict: Verdict
    node: Node

    @property
    def side(self) -> Side:
        return self.verdict.sides[self.node.player]

    @property
    def shares(self) -> Floats:
        return self.verdict.strategy[self.node.index]

    @property
    def reach(self) -> Floats:
        reach: Floats = self.side.reach[self.node.index]
        return reach

    @cached_property
    def presence(self) -> Floats:
        """In proportion to how often each hand is the one that acts here."""
        presence: Floats = self.reach * self.side.mass[self.node.index]
        return presence

    @property
    def held(self) -> Flags:
        lock = self.game.locks.get(self.node.index)
        return lock.held if lock else np.zeros(len(self.reach), dtype=bool)

    @cached_property
    def frequencies(self) -> Floats:
        taken = self.shares @ self.presence
        return ratio(taken, taken.sum())

    @property
    def folding_worth(self) -> float:
        """What giving up here is worth. With no bet to face, nothing has been put in."""
        fold = self.game.payoffs[self.node.player, self.node.first_child, 0]
        return float(fold) if self.node.faces_bet else 0.0

    @cached_property
    def action_evs(self) -> Floats:
        worths = ratio(self.side.value[self.node.children], self.side.mass[self.node.children])
        if self.node.faces_bet:
            worths[0, ~np.isnan(worths[0])] = self.folding_worth
        return self.game.stakes.ev(self.node.player, worths, self.folding_worth)

    @cached_property
    def range_evs(self) -> Floats:
        """The mean EV of the hands that take each action."""
        taken = self.shares * self.presence
        earned = np.where(taken > 0, self.action_evs, 0.0) * taken
        return ratio(earned.sum(axis=1), taken.sum(axis=1))

    @property
    def ev(self) -> float:
        return float(np.nansum(self.range_evs * self.frequencies))

    @cached_property
    def equities(self) -> Floats:
        """Each hand's share of the pot, against the hands that the other player brings here."""
        return self.equities_against(
            self.verdict.sides[1 - self.node.player].reach[self.node.index]
        )

    def equities_against(self, reach: Floats) -> Floats:
        results = results_against(self.game.matchup, self.node.player, reach[None])[:, 0]
        return ratio(POT_SHARES @ results, results.sum(axis=0))
