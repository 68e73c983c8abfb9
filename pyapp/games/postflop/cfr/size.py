"""The time and memory that a game will take, from its size alone.

Work is counted in rough microseconds of a browser, so a scenario stops at the same point on every
machine. scripts/benchmarks/postflop.py sets what is expected beside what it takes.
"""

from dataclasses import dataclass
from functools import cached_property
from math import prod

import numpy as np

from pyapp.arrays import Indexes
from pyapp.games.postflop.cfr.whole_game import EXACT
from pyapp.games.postflop.tree import Node, Rules, TooManyDecisionsError, Tree, grow_to_next_card
from pyapp.poker.state import State
from pyapp.steps import Steps

GROUPS = (20, 48)
"""How many groups a flop's rivers start with, and go on to if the gap stops falling."""
GROUPED_GAP = 0.17
"""The least gap that groups reach is about this, over their number."""
MOST_ITERATIONS = 400
MOST_BYTES = 1_000e6
RUNTIME_BYTES = 80e6
TURNS_WORK = 50e3
"""What visiting each of a flop's turns adds to an iteration, however narrow the ranges."""
PACE = 0.7
"""Seconds to a million units of work. A quiet laptop needs about 0.55, and a phone more."""


@dataclass(frozen=True)
class TreeSize:
    counts: Indexes
    """`[cards dealt, kind]`: the trees, the decisions, OOP's actions and IP's actions."""
    hands: tuple[int, int]
    depth: int
    """The most actions before the first card."""
    hand_size: int = 2

    @cached_property
    def runouts(self) -> list[int]:
        """How many boards there are after each number of cards."""
        return [prod((49, 48)[3 - len(self.counts) :][:cards]) for cards in range(len(self.counts))]

    @property
    def opening_cells(self) -> int:
        return self._cells(0, EXACT)

    @cached_property
    def stages(self) -> list[int]:
        """The numbers of groups to try in turn. Only wide ranges have any: on a flop, or on an
        Omaha turn."""
        counts = GROUPS[1:] if self.hand_size > 2 else GROUPS
        worthwhile = [count for count in counts if sum(self.hands) > 4 * count]
        has_groups = len(self.counts) > (1 if self.hand_size > 2 else 2)
        stages = [*worthwhile, EXACT] if has_groups and self.counts[-1, 0] else [EXACT]
        if self.bytes(stages[0]) > MOST_BYTES:
            stages.insert(0, GROUPS[0] if len(self.counts) == 3 else EXACT)
        return stages[:1] + [count for count in stages[1:] if self.bytes(count) <= MOST_BYTES]

    @property
    def fits(self) -> bool:
        return self.bytes(self.stages[0]) <= MOST_BYTES

    def iteration(self, groups: int) -> float:
        work = 100.0 + 60 * self.depth
        for cards in range(len(self.counts)):
            cells = self._cells(cards, groups)
            if groups and cards == len(self.counts) - 1:
                work += cells * (0.022 + 0.0011 * groups)
                work += self.runouts[-1] * sum(self.hands) * (0.04 + 0.003 * self.counts[-1, 0])
            else:
                work += cells * (0.045 if cards else 0.08) * self._removal
        if len(self.counts) > 1:
            work += self._pairs * (0.002 + 0.001 * self.counts[-2, 1])
        if len(self.counts) == 3:
            work += 49 * 700 * (1 + self._cells(2, groups) // (2 * 49 * 400_000))
        return work

    @property
    def check(self) -> float:
        cells = sum(self._cells(cards, EXACT) for cards in range(1, len(self.counts)))
        opening, later = 0.22 * self.opening_cells * self._removal, 0.09 * cells * self._removal
        return 400 + 70 * float(self.counts[0, 1]) + opening + later

    def expected(self, accuracy: float) -> tuple[float, float]:
        """The seconds and megabytes to reach this accuracy."""
        work = 3.0 * self.runouts[-1] * sum(self.hands) * self._removal**2
        done, groups, turns = 0.0, EXACT, TURNS_WORK * (len(self.counts) == 3)
        for groups in self.stages:
            least = GROUPED_GAP * self._removal / groups if groups else 0
            iterations = min(iterations_for(max(accuracy, least)), MOST_ITERATIONS)
            work += (iterations - done / 2) * (self.iteration(groups) + self.check / 17 + turns)
            done = iterations
            if accuracy >= least:
                break
        return float(PACE * work / 1e6), float(RUNTIME_BYTES + self.bytes(groups)) / 1e6

    def bytes(self, groups: int) -> float:
        """Regrets, averages, the play and two checked strategies; then what showdowns keep."""
        cells = [self._cells(cards, groups) for cards in range(len(self.counts))]
        scratch = 30 * cells[1] if len(cells) > 1 else 0
        sorting = 64 * self.runouts[-1] * sum(self.hands) * self._removal
        return 100.0 * cells[0] + 20 * sum(cells[1:]) + scratch + sorting + 2 * self._pairs

    @property
    def _removal(self) -> int:
        """What card removal costs, beside hold'em's."""
        return {4: 3, 5: 5}.get(self.hand_size, 1)

    @property
    def _pairs(self) -> int:
        """Pairs of hands, on every turn."""
        return prod(self.hands) * self.runouts[-2] if len(self.counts) > 1 else 0

    def _cells(self, cards: int, groups: int) -> int:
        slots = (groups, groups) if groups and cards == len(self.counts) - 1 else self.hands
        return self.runouts[cards] * int(self.counts[cards, 2:] @ np.array(slots, dtype=np.float64))


def iterations_for(accuracy: float) -> float:
    """With cards to come, the gap falls about as `iterations ** -1.5`."""
    return float(50 * (0.008 / accuracy) ** (1 / 1.5))


def measure(
    rules: Rules, hands: tuple[int, int], most_decisions: float, hand_size: int = 2
) -> Steps[TreeSize]:
    """Count a tree without growing all of it: lines with the same pot have the same future."""
    levels, known = len(rules.rounds) if rules.deals_cards else 1, {}
    depths = []

    def below(state: State, cards: int) -> Steps[Indexes]:
        if (key := (cards, state.earlier)) not in known:
            tree = Tree([Node(0, 0, (), state)])
            yield from grow_to_next_card(rules, tree, most_decisions)
            depths.append(len(tree.nodes[-1].line))
            counts = np.zeros((levels, 4), dtype=np.intp)
            counts[cards] = 1, len(tree.decisions), *tree.action_counts
            for later in tree.later:
                counts += yield from below(later.root.state, cards + 1)
                if counts[:, 1].sum() > most_decisions:
                    raise TooManyDecisionsError
            known[key] = counts
        return known[key]

    counts = yield from below(rules.start, 0)
    return TreeSize(counts, hands, depths[0], hand_size)


def size_of(tree: Tree, cards_to_come: int, hands: tuple[int, int], hand_size: int = 2) -> TreeSize:
    """The same for a tree that is grown."""
    counts = np.zeros((1 + cards_to_come, 4), dtype=np.intp)
    for cards, level in enumerate(tree.levels):
        counts[cards] = np.sum(
            [(1, len(one.decisions), *one.action_counts) for one in level], axis=0
        )
    return TreeSize(counts, hands, len(tree.nodes[-1].line), hand_size)
