"""What a player can do, and how results and locks spell it.

>>> FOLD.name, Action(Kind.BET, 100).name, Action(Kind.RAISE, 23.2558).name
('fold', 'bet 100', 'raise 23.26')
"""

from enum import StrEnum
from typing import NamedTuple


class Kind(StrEnum):
    FOLD = "fold"
    CHECK = "check"
    CALL = "call"
    BET = "bet"
    RAISE = "raise"


class Action(NamedTuple):
    kind: Kind
    total: float = 0.0
    """All that the player has bet in this round after it, blinds included. 0 for a fold."""
    all_in: bool = False
    """It puts in the player's last chip."""

    @property
    def is_aggressive(self) -> bool:
        return self.kind in (Kind.BET, Kind.RAISE)

    @property
    def name(self) -> str:
        if not self.is_aggressive:
            return self.kind.value
        return f"{self.kind.value} {self.total:.2f}".rstrip("0").rstrip(".")

    @property
    def preflop_name(self) -> str:
        """Before the flop, a push and an all-in call are both `allin`."""
        return "allin" if self.all_in else self.name


FOLD = Action(Kind.FOLD)
