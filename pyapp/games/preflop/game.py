"""A preflop tree with the worth of every way that it can end, found once and in one batch."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from pyapp.arrays import Floats, Indexes
from pyapp.games.policy import Lock
from pyapp.games.preflop.endings import Endings, Finish, kind_of
from pyapp.games.preflop.rules import Rules
from pyapp.games.preflop.tree import Node, Tree
from pyapp.games.stakes import Stakes, denoised
from pyapp.poker.actions import FOLD, Kind
from pyapp.poker.pots import Outcome, Outcomes, matched_bets, settle
from pyapp.poker.table import Table
from pyapp.steps import Steps, within

SETTLED_A_STEP = 200

Locks = Mapping[int, Lock]
"""By the node's index."""


@dataclass(frozen=True)
class Settlement:
    """The outcomes of an ending's finishes."""

    first: int
    results: Indexes
    chances: Floats
    """Both are `[finish]`."""

    def of(self, outcomes: Floats) -> Floats:
        """`[finish, seat]`: its part of one of the game's arrays."""
        return outcomes[self.first : self.first + len(self.chances)]

    def by_result(self, outcomes: Floats) -> Floats:
        """`[result, seat]`: the mean of that part."""
        weighed = (self.of(outcomes).T * self.chances).T
        means = np.zeros((self.results[-1] + 1, *weighed.shape[1:]))
        np.add.at(means, self.results, weighed)
        return means


@dataclass(frozen=True)
class Game:
    """Worths count from each seat's worth before the hand."""

    tree: Tree
    stakes: Stakes
    won: Floats
    """`[outcome, seat]`, in chips."""
    worths: Floats
    """`[outcome, seat]`."""
    bounties: Floats
    """`[outcome, seat]`: the part of each worth that comes from bounties."""
    settlements: dict[int, Settlement]
    """By the ending's index."""
    needless_folds: dict[int, int]
    """For a decision with a free check, the outcome of a fold."""
    units: Floats
    """`[seat]`: the worth of taking one big blind from the other seats, or 0 if that is noise."""
    before: Floats
    """`[seat]`: the worth of an outcome that moves no chips."""

    def batched(self, endings: Iterable[Node]) -> Iterator[Endings]:
        """The endings, in batches that can value themselves."""
        rules, alike = self.tree.rules, defaultdict(list)
        for node in endings:
            results = int(self.settlements[node.index].results[-1])
            alike[kind_of(node, rules), len(node.contenders), results].append(node)
        for (kind, _, _), nodes in alike.items():
            for start in range(0, len(nodes), kind.batch_size):
                batch = nodes[start : start + kind.batch_size]
                settlements = (self.settlements[node.index] for node in batch)
                worths = np.array([each.by_result(self.worths) for each in settlements])
                yield kind(batch, rules, worths)

    @cached_property
    def scales(self) -> Floats:
        """`units`, or all that a seat has at stake if a big blind is worth nothing to it."""
        at_stake = np.abs(self.worths).max(axis=0)
        return np.where(self.units > 0, self.units, np.where(at_stake > 0, at_stake, 1.0))


def value_game(tree: Tree, stakes: Stakes) -> Steps[Game]:
    kinds = {ending: kind_of(ending, tree.rules) for ending in tree.endings}
    for kind in set(kinds.values()):
        kind.load_data()
    seats = tree.table.seats
    settled = [Outcome((0.0,) * seats, {}), *_big_blind_taken(tree.table)]
    known: dict[object, Settlement] = {}
    settlements, folds, paused = {}, {}, 0
    for node in tree.nodes:
        if not node.children:
            key = kinds[node], node.state.bets, node.state.in_hand, node.contenders
            if key not in known:
                finishes = kinds[node].finishes(node, tree.rules)
                results, chances = _columns(tuple(finish[:2] for finish in finishes))
                known[key] = Settlement(len(settled), results, chances)
                for count, finish in enumerate(finishes, 1):
                    settled.append(_settled(finish, tree.rules))
                    if count % SETTLED_A_STEP == 0:
                        yield 0.3 * node.index / len(tree.nodes)
            settlements[node.index] = known[key]
        elif node.actions[0].kind is not Kind.FOLD:
            folds[node.index] = len(settled)
            settled.append(settle(node.state.after(FOLD), [0] * seats))
        if len(settled) > paused + SETTLED_A_STEP:
            paused = len(settled)
            yield 0.3 * node.index / len(tree.nodes)
    batch = Outcomes.of(settled)
    yield 0.3
    worths = yield from within(0.3, 1, stakes.worth(batch))
    before = worths[0]
    worths, bounties = denoised(worths - before, stakes.noise), stakes.bounty_worth(batch)
    units = worths[1 : seats + 1].diagonal()
    return Game(
        tree, stakes, batch.won, worths, bounties - bounties[0], settlements, folds, units, before
    )


def _settled(finish: Finish, rules: Rules) -> Outcome:
    """The winners pay the rake, in proportion to what they collect."""
    state, outcome = finish.state, settle(finish.state, finish.strengths)
    if not rules.rake or len(state.in_hand) == 1:
        return outcome
    collected = np.add(outcome.won, matched_bets(state)) + state.table.posted("dead")
    taken = collected * min(rules.rake, rules.rake_cap / collected.sum())
    return outcome._replace(won=tuple((outcome.won - taken).tolist()))


@lru_cache(64)
def _columns(finishes: tuple[tuple[int, float], ...]) -> tuple[Indexes, Floats]:
    """The finishes' results, and their chances."""
    results, chances = np.transpose(finishes)
    return results.astype(np.intp), chances


def _big_blind_taken(table: Table) -> Iterator[Outcome]:
    """For each seat, from the others in proportion to their stacks."""
    for seat in range(table.seats):
        others = np.where(np.arange(table.seats) == seat, 0.0, table.stacks)
        won = -others * min(table.blinds.big / others.sum(), 1)
        won[seat] = -won.sum()
        yield Outcome(tuple(won.tolist()), {})
