"""What a strategy amounts to: frequencies, equities and EVs. NaN stands for "never"."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from pyapp.arrays import Flags, Floats
from pyapp.cards.deck import NAMES, Card
from pyapp.games.policy import Policy
from pyapp.games.postflop.best_response import Evaluation, best_response, mass_against
from pyapp.games.postflop.game import PostflopGame
from pyapp.games.postflop.showdown.runouts import Runouts
from pyapp.games.postflop.tree import Node, Tree
from pyapp.games.stakes import Stakes, shares_of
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
class Analysis(Policy[Node]):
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

    @property
    def stakes(self) -> Stakes:
        return self.game.stakes

    @property
    def decisions(self) -> list[Node]:
        return self.tree.decisions

    def hands(self, node: Node) -> list[str]:
        return self.game.matchup.hands[node.player].names

    def strategy(self, node: Node) -> Floats:
        return self.evaluation.strategy.opening[node]

    def action_ev(self, node: Node) -> Floats:
        side, folding = self.evaluation.sides[node.player], self.game.folding_worth(node)
        worths = ratio(side.value[node.children], side.mass[node.children])
        if node.faces_bet:
            worths[0, ~np.isnan(worths[0])] = folding
        return self.stakes.ev(node.player, worths, folding)

    def frequencies(self, node: Node) -> Floats:
        taken = self.strategy(node) @ self.presence(node)
        return ratio(taken, taken.sum())

    def reach(self, node: Node) -> float:
        return float(self.chances[node.index])

    def range(self, node: Node) -> Floats:
        weights: Floats = self.evaluation.sides[node.player].reach[node.index]
        return weights

    def presence(self, node: Node) -> Floats:
        presence: Floats = self.range(node) * self.evaluation.sides[node.player].mass[node.index]
        return presence

    def locked(self, node: Node) -> Flags:
        lock = self.game.lock_at(node)
        return self.live(node) & (lock.held if lock else False)

    def yardstick(self, node: Node) -> float:
        wins, _, loses = self.game.payoffs(node)[node.player].tolist()
        return float(self.stakes.ev(node.player, wins, loses))

    def gap_at(self, node: Node) -> float:
        """The gap from this node on, as if it were reached, as a share of the pot there."""
        gains = [side.mean(side.best - side.value, node.index) for side in self.evaluation.sides]
        wins, _, loses = self.game.payoffs(node).T
        return float(shares_of(np.maximum(gains, 0), wins - loses).mean())

    def losses(self, node: Node) -> Floats:
        """What each action costs beside the hand's best one, in the stakes' unit."""
        evs = np.nan_to_num(self.action_ev(node))
        losses: Floats = evs.max(axis=0) - evs
        return losses

    def hand_losses(self, node: Node) -> Floats:
        """What each unlocked hand's mix costs beside its best action, as a share of the pot."""
        costs = (self.strategy(node) * self.losses(node)).sum(axis=0) * ~self.locked(node)
        return shares_of(costs, np.array(self.yardstick(node)))

    def live(self, node: Node) -> Flags:
        """The actor's hands that the board does not block."""
        live: Flags = self.game.runouts.live[node.player][0]
        return live

    def standing(self, node: Node) -> Floats:
        """The weights of the actor's hands, even if nobody ever arrives."""
        weights = self.game.matchup.hands[node.player].weights
        first = self.evaluation.sides[node.player].reach[0]
        options = (self.presence(node), self.range(node), first, weights * self.live(node))
        return next((option for option in options if option.any()), weights)

    def hand_ev(self, node: Node) -> Floats:
        shares = self.strategy(node)
        evs: Floats = np.where(shares > 0, self.action_ev(node) * shares, 0).sum(axis=0)
        return evs

    def range_ev(self, node: Node) -> Floats:
        """The mean EV of the hands that take each action."""
        taken = self.strategy(node) * self.presence(node)
        earned = np.where(taken > 0, self.action_ev(node), 0.0) * taken
        return ratio(earned.sum(axis=1), taken.sum(axis=1))

    def hand_equity(self, node: Node, against: Floats | None = None) -> Floats:
        """Each hand's share of the pot, by default against what the other player brings here."""
        if against is None:
            against = self.evaluation.sides[1 - node.player].reach[node.index]
        equities: Floats = finish(equities_against(self.game.runouts, node.player, against[None]))[
            0
        ][0]
        return equities

    def line_to(self, node: Node) -> tuple[str, ...]:
        return (*self.line, *(action.name for action in node.line))

    def path_to(self, node: Node) -> str:
        return "/".join(self.line_to(node))

    def after_card(self, node: Node, card: Card) -> Steps["Analysis"]:
        """The same strategy in the next round. The quick game has none: see lines.py."""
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
