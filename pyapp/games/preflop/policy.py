"""What a solution and a chart both offer their readers, beyond any `Policy`."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from functools import cached_property

from pyapp.arrays import Floats
from pyapp.cards.ranges import CLASSES
from pyapp.games.policy import Policy
from pyapp.games.preflop.ev_breakdown import Breakdown
from pyapp.games.preflop.tree import Node, Tree

Strategies = Mapping[int, Floats]
"""`[action, hand]` for each decision's index."""


class PreflopPolicy(Policy[Node]):
    """An ending has a `reach` too."""

    @property
    @abstractmethod
    def tree(self) -> Tree: ...

    @cached_property
    def strategies(self) -> Strategies:
        return {node.index: self.strategy(node) for node in self.tree.decisions}

    def hands(self, node: Node) -> Sequence[str]:
        return CLASSES

    def range(self, node: Node) -> Floats:
        return self.range_of(node.seat, node)

    @abstractmethod
    def range_of(self, seat: int, node: Node) -> Floats:
        """`[hand]`: the chance that any seat's own actions lead to a decision or an ending."""

    def expected_range(self, seat: int, node: Node) -> Floats:
        """`range_of`, with the mistakes that the others allow for, where those are known."""
        return self.range_of(seat, node)

    @abstractmethod
    def gap_at(self, node: Node) -> float:
        """What the best action would gain here once it is reached, in big blinds' worth."""

    def breakdown(self, node: Node, hand: int, action: int) -> Breakdown | None:
        """How the hand ends after this action. None if only the EVs are known."""
        return None
