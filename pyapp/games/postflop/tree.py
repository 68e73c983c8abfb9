"""The tree of one round of betting. Player 0 is out of position and acts first.

>>> from pyapp.steps import finish
>>> tree = finish(grow(Rules(pot=2, stack=2, bets=((), (ALL_IN,)))))
>>> [(node.path, node.actions) for node in tree.decisions]
[('', ('check',)), ('check', ('check', 'bet 2')), ('check/bet 2', ('fold', 'call'))]
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

import numpy as np

from pyapp.arrays import Floats
from pyapp.games.actions import action_name
from pyapp.poker.table import CRUMB
from pyapp.steps import Steps


@dataclass(frozen=True)
class Size:
    value: float
    unit: Literal["chips", "pot", "times"] = "chips"

    def total(self, pot: float, faced: float) -> float:
        """All that the player will have put in, facing a total of `faced`."""
        if self.unit == "pot":
            return faced + self.value * (pot + 2 * faced)
        return self.value * faced if self.unit == "times" else self.value


ALL_IN = Size(math.inf)
Sizes = tuple[Size, ...]


@dataclass(frozen=True)
class Rules:
    pot: float
    stack: float
    bets: tuple[Sizes, Sizes]
    raises: tuple[Sizes, Sizes] = ((), ())
    max_raises: int = 1


@dataclass(frozen=True)
class Node:
    """A decision, or with no actions an ending."""

    index: int
    parent: int
    line: tuple[str, ...]
    put: tuple[float, float]
    """The chips that each player has put in."""
    actions: tuple[str, ...] = ()
    """Check, or fold and call; then the bets or raises, smallest first."""
    first_child: int = 0

    @property
    def path(self) -> str:
        return "/".join(self.line)

    @property
    def player(self) -> int:
        """Whose turn it is. After a fold, the winner."""
        return len(self.line) % 2

    @property
    def children(self) -> slice:
        return slice(self.first_child, self.first_child + len(self.actions))

    @property
    def faces_bet(self) -> bool:
        return self.actions[:1] == ("fold",)

    @property
    def folded(self) -> bool:
        return self.line[-1:] == ("fold",)


@dataclass(frozen=True)
class Tree:
    rules: Rules
    nodes: tuple[Node, ...]
    """Level by level, so that a node's children stand together, after it."""

    @cached_property
    def decisions(self) -> list[Node]:
        return [node for node in self.nodes if node.actions]

    @cached_property
    def endings(self) -> list[Node]:
        return [node for node in self.nodes if not node.actions]

    @cached_property
    def by_path(self) -> dict[str, Node]:
        return {node.path: node for node in self.decisions}

    def children(self, node: Node) -> tuple[Node, ...]:
        return self.nodes[node.children]

    def size(self, hands: tuple[int, int]) -> int:
        """Hands times actions, summed over the decisions."""
        return sum(hands[node.player] * len(node.actions) for node in self.decisions)

    def chips_won(self) -> Floats:
        """`[ending, result, player]`, where player 0 holds the better, same or worse hand."""
        pot, won = self.rules.pot, []
        for node in self.endings:
            staked = min(node.put)
            results = [(pot + staked, -staked), (pot / 2, pot / 2), (-staked, pot + staked)]
            won.append([results[2 * node.player]] * 3 if node.folded else results)
        return np.array(won, dtype=np.float64)


class TooManyDecisionsError(Exception):
    """The tree passed its limit, and was not grown further."""


def grow(rules: Rules, most_decisions: float = math.inf) -> Steps[Tree]:
    nodes = [Node(0, 0, (), (0.0, 0.0))]
    decisions = 1
    for node in nodes:
        if _ends(node.line):
            continue
        moves = dict(_moves(rules, node))
        nodes[node.index] = replace(node, actions=tuple(moves), first_child=len(nodes))
        for action, total in moves.items():
            put = (node.put[0], total) if node.player else (total, node.put[1])
            nodes.append(Node(len(nodes), node.index, (*node.line, action), put))
            decisions += not _ends(nodes[-1].line)
        if decisions > most_decisions:
            raise TooManyDecisionsError
        yield 0.0
    return Tree(rules, tuple(nodes))


def _ends(line: tuple[str, ...]) -> bool:
    return line[-1:] in (("fold",), ("call",)) or line == ("check", "check")


def _moves(rules: Rules, node: Node) -> Iterator[tuple[str, float]]:
    """Each action and the player's total after it. Of two with one name, the larger is later."""
    own, faced = node.put[node.player], node.put[1 - node.player]
    wagers = len(node.line) - node.line.count("check")
    if wagers:
        yield from (("fold", own), ("call", faced))
        if wagers > rules.max_raises or faced == rules.stack:
            return
    else:
        yield "check", own
    verb, sizes = ("raise", rules.raises) if wagers else ("bet", rules.bets)
    totals = {max(size.total(rules.pot, faced), 2 * faced - own) for size in sizes[node.player]}
    short = rules.stack * (1 - CRUMB)
    for total in sorted({total if total < short else rules.stack for total in totals}):
        yield action_name(verb, total), total
