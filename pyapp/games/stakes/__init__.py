"""What the players maximise: the worth of the chips that they hold when the hand ends.

With `s` a player's stack and `w` the chips that they win, the worth is, up to a constant and a
positive factor that change no decision:

    chips   w
    CRRA    (s + w) ** (1 - gamma)
    ICM     the prize equity of s + w, given everyone else's chips

A solver asks once for the worth of every ending, and maximises its mean.
"""

from dataclasses import dataclass, field
from typing import TypeVar

import numpy as np

from pyapp.arrays import Floats
from pyapp.steps import Steps
from pyapp.tournament.icm import NOBODY, Tournament, outcome_equities
from pyapp.tournament.icm.interpolation import Duel

Worth = TypeVar("Worth", float, Floats)

CRUMB = 1e-12
"""Less than this share of a stack is what rounding leaves of an all-in."""


class Stakes:
    """Chips, each worth the same. The other stakes refine this."""

    @property
    def noise(self) -> float:
        """A smaller difference in worth counts as nothing."""
        return 0.0

    def worth(self, won: Floats) -> Steps[Floats]:
        """`[ending, player]`: the worth of winning those chips."""
        yield from ()
        return won

    def in_bulk(self, pot: float) -> "Stakes":
        """The same stakes to within their noise, made quick for thousands of endings in which two
        players share this pot."""
        return self

    def ev(self, player: int, worth: Worth, over: Floats | float = 0.0) -> Worth:
        """How much better a mean worth is than `over`, in the unit that people are shown."""
        difference = self._sure(player, np.asarray(worth)) - self._sure(player, np.asarray(over))
        shown = denoised(difference, self.noise)
        return shown if isinstance(worth, np.ndarray) else float(shown)

    def _sure(self, player: int, worth: Floats) -> Floats:
        return worth


CHIPS = Stakes()


@dataclass(frozen=True)
class Crra(Stakes):
    """Constant relative risk aversion, scaled so that a first chip won is worth 1.

    Going through `log1p` keeps a small pot accurate beside a deep stack.
    """

    stacks: Floats
    gamma: float

    def worth(self, won: Floats) -> Steps[Floats]:
        yield from ()
        power = 1 - self.gamma
        growth = np.where(_left(self.stacks, won) > 0, won / self.stacks, -1.0)
        return _compounded(growth, power) * self.stacks / power

    def _sure(self, player: int, worth: Floats) -> Floats:
        stack, power = float(self.stacks[player]), 1 - self.gamma
        return _compounded(worth * power / stack, 1 / power) * stack


@dataclass(frozen=True)
class Icm(Stakes):
    """Prize equity. `others` are the listed stacks that sit out the hand."""

    stacks: Floats
    tournament: Tournament
    others: Floats = field(default_factory=lambda: NOBODY)

    @property
    def noise(self) -> float:
        return self.tournament.noise

    def worth(self, won: Floats) -> Steps[Floats]:
        rows: dict[tuple[float, ...], int] = {}
        row_of = [
            rows.setdefault(tuple(row), len(rows)) for row in _left(self.stacks, won).tolist()
        ]
        equities = yield from outcome_equities(np.array([*rows]), self.tournament, self.others)
        return equities[row_of]

    def in_bulk(self, pot: float) -> Stakes:
        duel = Duel(float(self.stacks.sum()) + pot, self.tournament, self.others)
        return _Interpolated(self, duel)


@dataclass(frozen=True)
class _Interpolated(Stakes):
    exact: Icm
    duel: Duel

    @property
    def noise(self) -> float:
        return self.exact.noise

    def worth(self, won: Floats) -> Steps[Floats]:
        return self.duel.equities(_left(self.exact.stacks, won))


@dataclass(frozen=True)
class Worths:
    """A hand between two players, valued against giving up the pot now."""

    endings: Floats
    """`[ending, player]`."""
    pot: Floats
    """What winning the pot now is worth to each."""

    def gap(self, gains: Floats) -> float:
        """The players' mean gain as a share of the pot's worth. A worthless pot adds 0."""
        return float(shares_of(np.asarray(gains), self.pot).mean())


def value_hand(stakes: Stakes, pot: float, won: Floats) -> Steps[Worths]:
    """`won[ending]` is the chips that each of two players wins from now on; they sum to `pot`."""
    worth = yield from stakes.worth(np.concatenate([[[0.0, pot], [pot, 0.0]], won]))
    gained = denoised(worth - worth[:2].diagonal(), stakes.noise)
    return Worths(gained[2:], np.array([gained[1, 0], gained[0, 1]]))


def denoised(differences: Floats, noise: float) -> Floats:
    return np.where(np.abs(differences) < noise, 0.0, differences)


def shares_of(gains: Floats, units: Floats) -> Floats:
    """Each gain over its unit, and 0 where the unit is worth nothing."""
    return gains / np.where(units > 0, units, np.inf)


def _left(stacks: Floats, won: Floats) -> Floats:
    chips = stacks + won
    return np.where(chips > CRUMB * stacks, chips, 0.0)


def _compounded(growth: Floats, power: float) -> Floats:
    """`(1 + growth) ** power - 1`."""
    with np.errstate(divide="ignore"):
        result: Floats = np.expm1(power * np.log1p(np.maximum(growth, -1.0)))
    return result
