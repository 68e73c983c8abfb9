"""What a kind of ending must say.

The cards decide an ending's *result*, such as the order in which its hands finish. Each result is
settled by one or more *finishes*, which the stakes value. So a kind deals only in cards, and is
right for chips, prizes and bounties alike.
"""

from abc import ABC, abstractmethod
from collections.abc import Generator, Sequence
from typing import ClassVar, NamedTuple

import numpy as np

from pyapp.arrays import Floats
from pyapp.games.preflop.rules import Rules
from pyapp.games.preflop.tree import Node
from pyapp.poker.state import State

GIVES_UP = -1
"""A strength below every hand's."""


class Finish(NamedTuple):
    result: int
    chance: float
    """Given that result."""
    state: State
    """With all the chips that go in."""
    strengths: list[int]
    """`[seat]`."""


class Values(NamedTuple):
    worths: Floats
    """`[contender, ending, hand]`, against the other contenders' ranges."""
    weights: Floats
    """`[ending, result]`: in proportion to the chance of each, over all the ranges."""

    @property
    def chances(self) -> Floats:
        weights = np.maximum(self.weights, 1e-300)
        chances: Floats = weights / weights.sum(axis=1, keepdims=True)
        return chances


class Gains(NamedTuple):
    """What later betting adds to the showdown, while the ranges keep their shape."""

    worths: Floats
    """`[contender, ending, hand]`."""
    means: Floats
    """`[ending, seat]`."""


class Endings(ABC):
    """A batch of one kind, with equally many contenders and results."""

    orders: ClassVar[Sequence[tuple[int, ...]]]
    """For the usual `finishes`: the strength of each contender, in each result."""
    precedence: ClassVar[int] = 0
    """Of the kinds that cover an ending, the highest has it."""
    batch_size: ClassVar[int] = 128
    """Few enough to stay in the cache, and to pause between."""
    cost: ClassVar[int] = 1
    """How many times as slow it makes an iteration."""
    has_quick_part: ClassVar[bool] = False
    """The solver asks for `slow_values` every few iterations, and adds `quick_worths` in each."""
    is_dealt: ClassVar[bool] = False
    """The solver asks for `dealt_values`."""
    is_rough = False
    """Some of those came from few deals, so the solver must value its last strategy again."""

    def __init__(self, nodes: list[Node], rules: Rules, worths: Floats) -> None:
        self.nodes, self.rules = nodes, rules
        self.worths = worths
        """`[ending, result, seat]`."""
        self.indexes = np.array([node.index for node in nodes], np.intp)
        self.seats = np.array([node.contenders for node in nodes], np.intp).T
        """`[contender, ending]`."""
        self.own = worths[np.arange(len(nodes)), :, self.seats]
        """`[contender, ending, result]`: the contenders' worths."""

    @classmethod
    @abstractmethod
    def covers(cls, ending: Node, rules: Rules) -> bool: ...

    @abstractmethod
    def values(self, ranges: Floats) -> Values:
        """From `[contender, ending, hand]`, the ranges that get here. They may be overwritten."""

    def chances(self, ranges: Floats) -> Floats:
        """`[ending, result]`, where one contender's range may be a single hand."""
        return self.values(ranges).chances

    @classmethod
    def orders_at(cls, ending: Node) -> Sequence[tuple[int, ...]]:
        """`orders`, for a kind in which they depend on the ending."""
        return cls.orders

    @classmethod
    def finishes(cls, ending: Node, rules: Rules) -> list[Finish]:
        """A showdown in each order, unless on a flop the seat out of position gives up."""
        state, shown = ending.state, []
        for result, order in enumerate(cls.orders_at(ending)):
            strengths = [GIVES_UP] * state.table.seats
            for seat, strength in zip(ending.contenders, order, strict=True):
                strengths[seat] = strength
            shown.append(Finish(result, 1.0, state, strengths))
        if rules.realisation is None or rules.realisation == 1 or not ending.sees_flop:
            return shown
        first = state.next_round().waiting[0]
        return [finish._replace(chance=rules.realisation) for finish in shown] + [
            Finish(
                result, 1 - rules.realisation, state, [*row[:first], GIVES_UP, *row[first + 1 :]]
            )
            for result, _, _, row in shown
        ]

    @classmethod
    def load_data(cls) -> object:
        """Called before any work, since a browser has to fetch a table and then start again."""
        return None

    def gains(self, ranges: Floats) -> Gains | None:
        """To add to `values`. The solver holds them at those of its average strategy."""
        return None

    def dealt_values(self, ranges: Floats, is_final: bool) -> Generator[None, None, Values]:
        """`values` with pauses, and unless they are final, from fewer deals."""
        raise NotImplementedError

    def slow_values(self, ranges: Floats) -> Values:
        """`values`, less the `quick_worths`."""
        raise NotImplementedError

    def quick_worths(self, hero: int, others: Floats) -> Floats:
        """`[ending, hand]`: the part of a contender's worth that moves with every iteration.

        `others` are the ranges of the other contenders, from the next one round.
        """
        raise NotImplementedError
