"""The rules of one game."""

from dataclasses import dataclass

from pyapp.games.potcontrol.runouts import Runouts

MADE, DRAW = 0, 1

ANY_SIZE = ("potlimit", "nolimit")


@dataclass(frozen=True)
class Spot:
    pot: float
    stack: float
    runouts: Runouts
    betting: str = "pot"
    """`limit`, `pot`, `potlimit` or `nolimit`."""
    first: int = MADE
    bets: tuple[float, ...] = ()
    """For `limit`: the size in each round."""
    cap: int = 4

    @property
    def any_size(self) -> bool:
        return self.betting in ANY_SIZE

    @property
    def ratio(self) -> float:
        return self.stack / self.pot
