"""What a strategy amounts to: frequencies, equities and EVs. NaN stands for "never"."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from pyapp.arrays import Flags, Floats
from pyapp.cards.deck import NAMES, Card
from pyapp.games.postflop.best_response import Evaluation, Side, best_response, mass_against
from pyapp.games.postflop.game import PostflopGame
from pyapp.games.postflop.showdown.runouts import Runouts
from pyapp.games.postflop.tree import Node, Tree
from pyapp.steps import Steps, finish

NEGLIGIBLE = 5e-5
"""An EV under this share of the pot's worth is what is left of the gap."""


def ratio(top: Floats | float, bottom: Floats | float) -> Floats:
    return np.asarray(top / np.where(np.asarray(bottom) > 0, bottom, np.nan))


def equities_against(runouts: Runouts, player: int, reach: Floats) -> Steps[tuple[Floats, Floats]]:
    """`[runout, hand]`: each hand's share of the pot against this reach, and the mass it meets."""
    mass = (yield from mass_against(runouts, player, reach[None]))[0]
    lead = (yield from runouts.showdown(player).lead(reach[None]))[0]
    return (0.5 + ratio(lead.astype(np.float64), mass) / 2).clip(0, 1), mass


@dataclass(frozen=True)
class Analysis:
    """A strategy up to the next card. Chances and EVs count from the root of its tree."""

    game: PostflopGame
    evaluation: Evaluation
    line: tuple[str, ...] = ()
    """The actions and cards before that root."""

    @property
    def tree(self) -> Tree:
        return self.game.tree

    @property
    def gap(self) -> float:
        return self.evaluation.exploitability

    def at(self, node: Node) -> "NodeAnalysis":
        return NodeAnalysis(self.game, self.evaluation, node)

    def line_to(self, node: Node) -> tuple[str, ...]:
        return (*self.line, *(action.name for action in node.line))

    def path_to(self, node: Node) -> str:
        return "/".join(self.line_to(node))

    def after_card(self, node: Node, card: Card) -> Steps["Analysis"]:
        sides, runouts = self.evaluation.sides, self.game.runouts.following[0]
        game = self.game.after_card(node, card, [side.reach[node.index] for side in sides])
        strategy = self.evaluation.strategy.after_card(game.tree, runouts, card)
        evaluation = yield from best_response(game, strategy, self.evaluation.at_cards)
        return Analysis(game, evaluation, (*self.line_to(node), NAMES[card]))

    @cached_property
    def chances(self) -> Floats:
        """How often each node is reached."""
        side = self.evaluation.sides[0]
        deals = np.vecdot(side.reach, side.mass)
        return np.nan_to_num(ratio(deals, deals[0]))

    @cached_property
    def contributions(self) -> Floats:
        """`[player, node]`: the part of the mean worth, over giving up at the root, that comes
        from passing through a node."""
        sides = self.evaluation.sides
        parts = np.array([np.vecdot(side.reach, side.value) for side in sides])
        means = np.nan_to_num(ratio(parts, sides[0].reach[0] @ sides[0].mass[0]))
        contributions: Floats = means - self._giving_up[:, None] * self.chances
        return contributions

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
        """How often player 0 ends with the better, the same and the worse hand."""
        sums, (first, second) = self.game.runouts.showdown(0), self.game.reaches
        lead, ties, mass = (
            float(finish(sum_of(second[None, None]))[0, 0] @ first)
            for sum_of in (sums.lead, sums.ties, sums.mass)
        )
        results = np.array([(mass - ties + lead) / 2, ties, (mass - ties - lead) / 2]).clip(0)
        return ratio(results, results.sum())

    @property
    def equities(self) -> list[float]:
        wins, ties, losses = self.showdown.tolist()
        return [wins + ties / 2, losses + ties / 2]

    @cached_property
    def checked_worths(self) -> Floats:
        """Each player's mean worth if both always checked."""
        payoffs = self.game.payoffs(self.tree.root)
        means = np.array([payoffs[0] @ self.showdown, payoffs[1] @ self.showdown[::-1]])
        worths: Floats = means - self._giving_up
        return worths

    @property
    def checked_evs(self) -> list[float]:
        return self._shown(self.checked_worths)

    def settled(self, evs: Floats | float) -> Floats:
        """The EVs, with what is left of the gap as 0."""
        least = NEGLIGIBLE * min(self.game.pot_worths.max(), 100 / 3)
        return np.where(np.abs(evs) < least, 0.0, evs)

    @property
    def _giving_up(self) -> Floats:
        return self.game.payoffs(self.tree.root)[:, 2]

    def _shown(self, worths: Floats) -> list[float]:
        return [
            self.game.stakes.ev(player, float(worths[player] + base), base)
            for player, base in enumerate(self._giving_up.tolist())
        ]


@dataclass(frozen=True)
class NodeAnalysis:
    """One decision, as the player to act sees it. Tables are `[action, hand]`."""

    game: PostflopGame
    evaluation: Evaluation
    node: Node

    @property
    def side(self) -> Side:
        return self.evaluation.sides[self.node.player]

    @property
    def shares(self) -> Floats:
        return self.evaluation.strategy.opening[self.node]

    @property
    def reach(self) -> Floats:
        reach: Floats = self.side.reach[self.node.index]
        return reach

    @property
    def live(self) -> Flags:
        """The hands that the board does not block."""
        live: Flags = self.game.runouts.live[self.node.player][0]
        return live

    @cached_property
    def presence(self) -> Floats:
        """In proportion to how often each hand is the one that acts here."""
        presence: Floats = self.reach * self.side.mass[self.node.index]
        return presence

    @property
    def standing(self) -> Floats:
        """The hands' weights here, even if nobody ever arrives."""
        weights = self.game.matchup.hands[self.node.player].weights
        options = (self.presence, self.reach, self.side.reach[0], weights * self.live)
        return next((option for option in options if option.any()), weights)

    @property
    def held(self) -> Flags:
        lock = self.game.lock_at(self.node)
        return lock.held & self.live if lock else np.zeros(len(self.reach), dtype=bool)

    @cached_property
    def frequencies(self) -> Floats:
        taken = self.shares @ self.presence
        return ratio(taken, taken.sum())

    @property
    def folding_worth(self) -> float:
        """What giving up here is worth."""
        return float(self.game.payoffs(self.node)[self.node.player, 2])

    @cached_property
    def action_evs(self) -> Floats:
        worths = ratio(self.side.value[self.node.children], self.side.mass[self.node.children])
        if self.node.faces_bet:
            worths[0, ~np.isnan(worths[0])] = self.folding_worth
        return self.game.stakes.ev(self.node.player, worths, self.folding_worth)

    @cached_property
    def hand_evs(self) -> Floats:
        evs: Floats = np.where(self.shares > 0, self.action_evs * self.shares, 0).sum(axis=0)
        return evs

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
            self.evaluation.sides[1 - self.node.player].reach[self.node.index]
        )

    def equities_against(self, reach: Floats) -> Floats:
        equities, _ = finish(equities_against(self.game.runouts, self.node.player, reach[None]))
        first: Floats = equities[0]
        return first
