"""A game ready to solve: a tree, two ranges, what each ending is worth, and any locks."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from pyapp.arrays import Floats, Indexes
from pyapp.cards.deck import Cards
from pyapp.games.policy import Lock
from pyapp.games.postflop.hands import Matchup
from pyapp.games.postflop.showdown.exact import Showdown, Sum
from pyapp.games.postflop.showdown.runouts import Runouts
from pyapp.games.postflop.tree import Node, Rules, Tree
from pyapp.games.stakes import Stakes, shares_of, value_hand
from pyapp.steps import Steps

ROUNDING = 1e-13
CELLS_AT_ONCE = 200_000
"""The most endings times hands to value between two pauses."""


Locks = Mapping[tuple[Cards, Node], Lock]
"""By the board and the decision."""


def plain_locks(locks: Locks) -> list[tuple[Cards, int, bytes]]:
    """The locks as a value to compare, whichever copy of the tree they are on."""
    return sorted(
        (board, node.number, lock.shares.tobytes()) for (board, node), lock in locks.items()
    )


@dataclass(frozen=True)
class Terms:
    """Endings to value together, with one of a showdown's sums."""

    name: str
    places: Indexes
    factors: Floats

    def sum_of(self, showdown: Showdown) -> Sum:
        return (showdown.lead, showdown.mass, showdown.ties)[SUMS.index(self.name)]


SUMS = ("lead", "mass", "ties")


@dataclass(frozen=True)
class PostflopGame:
    """The whole hand, or after `after_card` the part of it from one card on."""

    rules: Rules
    tree: Tree
    runouts: Runouts
    reaches: tuple[Floats, Floats]
    """The weights of each player's hands at the start of `tree`."""
    stakes: Stakes
    showdown_worths: Mapping[float, Floats]
    """By the chips staked: `[player, result]`, the worth when that player wins, ties and loses."""
    locks: Locks = field(default_factory=dict)

    @property
    def matchup(self) -> Matchup:
        return self.runouts.matchup

    @cached_property
    def board(self) -> Cards:
        return tuple(self.runouts.boards[0].tolist())

    @cached_property
    def pot_worths(self) -> Floats:
        """What winning the pot now is worth to each player, over giving it up."""
        wins, _, loses = self.payoffs(self.tree.root).T
        worths: Floats = wins - loses
        return worths

    @cached_property
    def par(self) -> Floats:
        """Each player's worth half way between winning and losing the first pot. Counted from
        there, a showdown for chips needs only one of the three sums."""
        par: Floats = self.showdown_worths[0][:, ::2].mean(axis=1)
        return par

    @cached_property
    def largest_swing(self) -> float:
        """The most that lies between winning and losing a showdown, in pots."""
        wins, _, loses = self.showdown_worths[max(self.showdown_worths)].T
        return float(shares_of(wins - loses, self.pot_worths).max())

    def folding_worth(self, node: Node) -> float:
        """What giving up here is worth to the player to act."""
        return float(self.payoffs(node)[node.player, 2])

    def lock_at(self, node: Node) -> Lock | None:
        return self.locks.get((self.board, node))

    def payoffs(self, node: Node) -> Floats:
        """`[player, result]`. At a node that is no ending, those of checking down from there."""
        worths = self.showdown_worths[node.staked]
        if not node.folded:
            return worths
        winner = node.player
        return np.array([[worths[0, 2 * winner]] * 3, [worths[1, 2 - 2 * winner]] * 3])

    def terms(self, nodes: Sequence[Node], player: int, cells: int) -> Iterator[Terms]:
        """How to value these nodes from par, if each takes this many cells."""
        payoffs = np.array([self.payoffs(node)[player] for node in nodes]).reshape(-1, 3)
        wins, ties, loses = payoffs.T
        middle, noise = (wins + loses) / 2, ROUNDING * np.abs(payoffs).max(axis=1)
        mixes = (wins - loses) / 2, middle - self.par[player], ties - middle
        for name, factors in zip(SUMS, mixes, strict=True):
            places = np.flatnonzero(np.abs(factors) > noise)
            parts = min(-(-len(places) * cells // CELLS_AT_ONCE), len(places))
            for part in range(parts):
                yield Terms(name, places[part::parts], factors[places[part::parts], None, None])

    def gap(self, gains: Floats) -> float:
        """The players' mean gain as a share of the pot's worth. A worthless pot adds 0."""
        return float(shares_of(gains, self.pot_worths).mean())

    def after_card(self, node: Node, card: int, reaches: Sequence[Floats]) -> "PostflopGame":
        """The game from this card on, for the hands that reach the card node."""
        assert node.after_card
        runouts = self.runouts.following[0].only(card)
        first, second = (reach * live[0] for reach, live in zip(reaches, runouts.live, strict=True))
        return replace(self, tree=node.after_card, runouts=runouts, reaches=(first, second))


def make_game(rules: Rules, tree: Tree, runouts: Runouts, stakes: Stakes) -> Steps[PostflopGame]:
    amounts = sorted({node.staked for node in tree.all_nodes})
    pot, staked = rules.pot, np.array(amounts)
    left = pot - np.minimum(rules.rake * (pot + 2 * staked), rules.rake_cap)
    won = np.stack([left + staked, left / 2, -staked], axis=1)
    yield 0.0
    worths = yield from value_hand(
        stakes, pot, np.column_stack([won.ravel(), won[:, ::-1].ravel()])
    )
    results = worths.endings.reshape(-1, 3, 2)
    tables = np.stack([results[:, :, 0], results[:, ::-1, 1]], axis=1)
    first, second = (hands.weights for hands in runouts.matchup.hands)
    by_amount = dict(zip(amounts, tables, strict=True))
    return PostflopGame(rules, tree, runouts, (first, second), stakes, by_amount)


def batches(trees: Sequence[Tree], slots: int, most_cells: int) -> Iterator[slice]:
    """Runs of trees that are small enough to work on together, with this many slots an action."""
    start = cells = 0
    for place, tree in enumerate(trees):
        size = max(tree.action_counts) * slots
        if place > start and cells + size > most_cells:
            yield slice(start, place)
            start, cells = place, 0
        cells += size
    yield slice(start, len(trees))
