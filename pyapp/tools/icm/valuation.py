"""The solution of `icm`, and which of its players a view looks at."""

from dataclasses import dataclass

import numpy as np

from pyapp.arrays import Floats
from pyapp.core.tool import Focus
from pyapp.forms.players import Outlook, Players
from pyapp.reading.numbers.currency import Currency, in_currency
from pyapp.tournament.icm import Tournament
from pyapp.tournament.icm.montecarlo import Estimate
from pyapp.tournament.icm.risk import AllIns, GammaByFieldSize
from pyapp.tournament.icm.utility_curve import Curve
from pyapp.words.styles import decimals_for


@dataclass(frozen=True)
class Convergence:
    """The estimates of the `watched` players on the way to the last."""

    watched: tuple[int, ...]
    estimates: tuple[Estimate, ...]


@dataclass(frozen=True)
class Valuation:
    """Later stages fill in the parts that are None, where they apply."""

    players: Players
    tournament: Tournament
    exact: Floats
    """The prize equities by plain ICM."""
    currency: Currency | None = None
    places: Floats | None = None
    estimate: Estimate | None = None
    convergence: Convergence | None = None
    curve: Curve | None = None
    """For the gamma chosen, or else the best."""
    best_curve: Curve | None = None
    all_ins: AllIns | None = None
    future_gammas: GammaByFieldSize | None = None
    knows_field: bool = False
    """The number of players left was given."""
    outlook: Outlook | None = None

    @property
    def prize_equities(self) -> Floats:
        if self.outlook:
            return self.exact + self.outlook.prizes
        return self.estimate.equities if self.estimate else self.exact

    @property
    def bounty_equities(self) -> Floats:
        by_chips = self.tournament.bounty_equities(self.players.stacks)
        return by_chips + self.outlook.bounties if self.outlook else by_chips

    @property
    def plain_equities(self) -> Floats:
        """With no future hands."""
        return self.exact + self.tournament.bounty_equities(self.players.stacks)

    @property
    def equities(self) -> Floats:
        return self.prize_equities + self.bounty_equities

    @property
    def gains(self) -> Floats:
        """Against a split by chips."""
        gains = self.prize_equities - self.players.stacks * (self.money / self.chips)
        return np.where(np.abs(gains) < self.tournament.noise, 0, gains)

    @property
    def field_size(self) -> int:
        return len(self.players.stacks) + self.tournament.unlisted

    @property
    def chips(self) -> float:
        return self.tournament.chips(self.players.stacks)

    @property
    def money(self) -> float:
        return float(self.tournament.prizes.sum())

    def written(self, equity: float) -> str:
        """With the same decimals as any other equity here."""
        is_whole = self.currency and not self.currency.has_cents
        decimals = 0 if is_whole else decimals_for([self.equities.max()], "money")
        return in_currency(equity, self.currency, decimals)

    def player_in(self, focus: Focus) -> int:
        """The player who was tapped, or else the user, or else the chip leader."""
        asked = focus.get("player", "")[:9]
        if asked.isdecimal() and 1 <= int(asked) <= len(self.players.stacks):
            return int(asked) - 1
        return self.players.followed

    def rival_of(self, player: int) -> int:
        """The largest other stack."""
        stacks = self.players.stacks
        return int(np.where(np.arange(len(stacks)) == player, -1, stacks).argmax())

    def target_of(self, player: int) -> int:
        """The largest bounty that the player covers, or else the largest on anyone else."""
        stacks, bounties = self.players.stacks, self.tournament.bounties
        assert bounties
        others = np.arange(len(stacks)) != player
        covered = others & (stacks > 0) & (stacks <= stacks[player])
        return int(np.where(covered if covered.any() else others, bounties.heads, -1).argmax())
