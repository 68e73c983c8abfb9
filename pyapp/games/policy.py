"""What a solved game offers its readers, whichever solver found it.

Arrays are `[action, hand]` or `[hand]`, for the player who acts at the node. A hand is whatever the
game tells apart: one of the 169 classes before the flop, and a combination or a rank after it.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, Protocol, TypeVar

from pyapp.arrays import Flags, Floats
from pyapp.games.stakes import Stakes
from pyapp.poker.actions import Action
from pyapp.poker.state import State


class Decision(Protocol):
    """A node at which somebody acts: `state.waiting[0]`."""

    @property
    def state(self) -> State: ...
    @property
    def actions(self) -> Sequence[Action]: ...


Node = TypeVar("Node", bound=Decision)


@dataclass(frozen=True)
class Lock:
    """The hands whose play is fixed at one decision."""

    held: Flags
    shares: Floats
    """`[action, hand]`; only the held hands' count."""


class Policy(ABC, Generic[Node]):
    """A strategy for every decision up to the next card, and what each action is worth."""

    @property
    @abstractmethod
    def stakes(self) -> Stakes: ...

    @property
    @abstractmethod
    def gap(self) -> float:
        """The exploitability: what a best response would gain, in yardsticks."""

    @property
    @abstractmethod
    def decisions(self) -> Sequence[Node]:
        """Each comes after those that lead to it."""

    @abstractmethod
    def hands(self, node: Node) -> Sequence[str]: ...

    @abstractmethod
    def strategy(self, node: Node) -> Floats: ...

    @abstractmethod
    def action_ev(self, node: Node) -> Floats:
        """What each action gains over folding, in the stakes' unit."""

    @abstractmethod
    def frequencies(self, node: Node) -> Floats:
        """`[action]`: how often each is taken, if the node is reached."""

    @abstractmethod
    def reach(self, node: Node) -> float:
        """The share of deals that get here."""

    @abstractmethod
    def range(self, node: Node) -> Floats:
        """`[hand]`: its weight, times the chance that the actor's own actions lead here."""

    @abstractmethod
    def presence(self, node: Node) -> Floats:
        """`[hand]`: in proportion to how often it is the hand that acts here."""

    @abstractmethod
    def locked(self, node: Node) -> Flags:
        """`[hand]`: whether a lock holds its play here."""

    @abstractmethod
    def yardstick(self, node: Node) -> float:
        """In the stakes' unit: a big blind before the flop, and the pot after it."""
