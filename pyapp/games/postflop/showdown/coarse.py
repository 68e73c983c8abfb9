"""Showdowns between groups of hands, and a round that is played by such groups alone."""

from dataclasses import dataclass

from pyapp.games.regret import Reals
from pyapp.steps import Steps


@dataclass(frozen=True)
class Matrices:
    """One player's showdowns, `[runout, own group, other's group]`."""

    tables: list[Reals]

    def lead(self, reach: Reals) -> Steps[Reals]:
        return self._product(0, reach)

    def mass(self, reach: Reals) -> Steps[Reals]:
        return self._product(1, reach)

    def ties(self, reach: Reals) -> Steps[Reals]:
        return self._product(2, reach)

    def _product(self, table: int, reach: Reals) -> Steps[Reals]:
        yield from ()
        values: Reals = reach.swapaxes(0, 1) @ self.tables[table].swapaxes(1, 2)
        return values.swapaxes(0, 1)


@dataclass(frozen=True)
class CoarseRound:
    """A round of the quick game, whose runouts are kinds of card and whose slots are groups.

    Reach and values are `[row, runout, slot]`, before its card and after it.
    """

    moves: tuple[Reals, Reals]
    """For each player, `[runout before, slot before, kind of card × slot]`."""
    showdowns: tuple[Matrices, Matrices]
    coarse: "CoarseRound | None"
    """The round after this one."""

    def shape(self, player: int) -> tuple[int, int]:
        runouts, slots, _ = self.showdowns[player].tables[0].shape
        return runouts, slots

    def showdown(self, player: int) -> Matrices:
        return self.showdowns[player]

    def gathered(self, player: int, reach: Reals) -> Reals:
        """The reach after the card."""
        after: Reals = reach.swapaxes(0, 1) @ self.moves[player]
        return after.swapaxes(0, 1).reshape(len(reach), *self.shape(player))

    def summed(self, player: int, values: Reals) -> Reals:
        """The values before the card."""
        moves = self.moves[player]
        by_runout = values.reshape(len(values), len(moves), -1).swapaxes(0, 1)
        before: Reals = by_runout @ moves.swapaxes(1, 2)
        return before.swapaxes(0, 1)
