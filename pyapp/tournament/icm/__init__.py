"""The Independent Chip Model: each player's expected prize, and their chance of each place.

A player finishes first with probability proportional to their stack, and each later place is drawn
in the same way from those left. Players with no chips share the last places equally.

One table is solved by the recursion in `subsets`, and anything larger by `integral`.

>>> from pyapp.steps import finish
>>> finish(equities(np.array([50.0, 30.0, 20.0]), Tournament(np.array([70.0, 30.0])))).round(2)
array([45.18, 32.25, 22.57])
"""

from dataclasses import dataclass

import numpy as np

from pyapp.arrays import Flags, Floats
from pyapp.steps import Steps, within
from pyapp.tournament.bounties import Bounties
from pyapp.tournament.field import grouped, unlisted_stacks
from pyapp.tournament.icm import integral, subsets
from pyapp.tournament.icm.players_ahead import WeightedStacks
from pyapp.tournament.icm.stack_bands import condense

NOISE = 1e-9
"""As a share of the first prize, a difference in equity that counts as nothing."""

MOST_WITH_PLACES = 100
"""The largest field for which a table of players by places is made."""

NOBODY: Floats = np.zeros(0)


@dataclass(frozen=True)
class Tournament:
    """The prizes from first place down, and the count and mean stack of the players not listed."""

    prizes: Floats
    unlisted: int = 0
    unlisted_stack: float = 0
    may_have_more_players: bool = False
    """More places were paid than there are players, and nobody said how many are left."""
    bounties: Bounties | None = None
    in_percent: bool = False
    """The prizes are percentages of a pool that was not given."""
    spread: float = 0
    """How uneven the unlisted stacks are, as in `tournament.field`."""

    @property
    def noise(self) -> float:
        return NOISE * float(self.prizes[0])

    @property
    def bounty_pool(self) -> float:
        return self.bounties.pool if self.bounties else 0

    def chips(self, listed: Floats) -> float:
        """Those of these listed stacks, and of everyone who is not listed."""
        return float(listed.sum()) + self.unlisted * self.unlisted_stack

    def field(self) -> Floats:
        """Every unlisted stack, from the shortest up."""
        return self.unlisted_stack * unlisted_stacks(self.unlisted, self.spread)

    def bounty_equities(self, listed: Floats) -> Floats:
        """Each listed player's share of the chips, of the bounties still to be won."""
        return listed * (self.bounties.pool / self.chips(listed) if self.bounties else 0)

    def chip_value(self, listed: Floats) -> float:
        """The money still to play for, per chip: the bounties, and the prizes not locked up."""
        prizes = self.prizes_for(len(listed))
        return (float((prizes - prizes[-1]).sum()) + self.bounty_pool) / self.chips(listed)

    def prizes_for(self, listed: int) -> Floats:
        """A prize for every place, 0 where it is unpaid."""
        padded = np.zeros(listed + self.unlisted)
        padded[: len(self.prizes)] = self.prizes[: len(padded)]
        return padded


def equities(stacks: Floats, tournament: Tournament) -> Steps[Floats]:
    """Each listed player's expected prize."""
    if len(stacks) + tournament.unlisted <= subsets.MOST_PLAYERS:
        return (yield from outcome_equities(stacks[None], tournament)).ravel()
    yield 0
    prizes = tournament.prizes_for(len(stacks))
    alive = stacks > 0
    rates, counts = _with_chips(stacks, tournament)
    bands = yield from within(0, 0.1, condense(rates / rates.max(), counts))
    at_points = yield from within(0.1, 0.9, integral.equities(bands.stacks, prizes))
    at_rates = yield from within(0.9, 1, bands.spread(at_points))
    values = np.full(len(stacks), mean_of_last(prizes, len(prizes) - round(counts.sum())))
    values[alive] = np.clip(at_rates[: alive.sum()], prizes[-1], prizes[0])
    return values


def outcome_equities(
    outcomes: Floats, tournament: Tournament, others: Floats = NOBODY
) -> Steps[Floats]:
    """The equities at one table for each way that a hand can end, one row of stacks for each.

    `others` are listed players whose stacks are the same in every outcome.
    """
    seats = outcomes.shape[1]
    prizes = tournament.prizes_for(seats + len(others))
    rates, counts = _with_chips(others, tournament)
    scale = max(outcomes.max(), rates.max(initial=0)) or 1
    if seats + round(counts.sum()) <= subsets.MOST_PLAYERS:
        rest = np.tile(np.repeat(rates, counts.astype(np.intp)), (len(outcomes), 1))
        values = yield from subsets.equities(np.hstack([outcomes, rest]) / scale, prizes)
    else:
        bands = yield from within(0, 0.1, condense(rates / scale, counts))
        values = yield from within(
            0.1, 1, integral.table_equities(outcomes / scale, bands.stacks, prizes)
        )
    busted = len(prizes) - round(counts.sum()) - (outcomes > 0).sum(axis=1)
    fewest = int(busted.min())
    means = [mean_of_last(prizes, count) for count in range(fewest, busted.max() + 1)]
    shared = np.array(means)[busted - fewest]
    return np.where(outcomes > 0, values[:, :seats], shared[:, None])


def rank_knocked_out(
    before: Floats, left: Floats, values: Floats, tournament: Tournament, others: Floats
) -> None:
    """Of players knocked out together, the one who began with more chips finishes higher.

    This corrects the `values` of `outcome_equities`. All three arrays are `[outcome, seat]`.
    """
    is_out = (left == 0) & (before > 0)
    rows = np.flatnonzero(is_out.sum(axis=1) > 1)
    if not len(rows):
        return
    out, began = is_out[rows], before[rows]
    above = (left[rows] > 0).sum(axis=1, keepdims=True) + np.count_nonzero(others)
    above = above + tournament.unlisted
    above = above + (out[:, None] & (began[:, None] > began[:, :, None])).sum(axis=2)
    sharing = (out[:, None] & (began[:, None] == began[:, :, None])).sum(axis=2)
    paid = np.append(0, tournament.prizes_for(left.shape[1] + len(others)).cumsum())
    shares = (paid[above + sharing] - paid[above]) / np.maximum(sharing, 1)
    values[rows] = np.where(out, shares, values[rows])


def places(stacks: Floats, tournament: Tournament) -> Steps[Floats]:
    """`[i, m]`: the chance that listed player `i` finishes in place `m + 1`. For small fields."""
    rates, counts = _with_chips(stacks, tournament)
    rates, left = rates / rates.max(), round(counts.sum())
    if left <= subsets.MOST_PLAYERS:
        among_alive = subsets.places(np.repeat(rates, counts.astype(np.intp)))
    else:
        among_alive = yield from integral.places(WeightedStacks(rates, counts))
    return spread_places(among_alive, stacks > 0, len(stacks) + tournament.unlisted)


def spread_places(among_alive: Floats, alive: Flags, players: int) -> Floats:
    """From the places of the players who have chips, those of every listed player."""
    left = among_alive.shape[1]
    chances = np.zeros((len(alive), players))
    chances[alive, :left] = among_alive[: alive.sum()]
    chances[~alive, left:] = 1 / max(players - left, 1)
    return chances


def mean_of_last(prizes: Floats, count: int) -> float:
    """What each of `count` players with no chips wins."""
    return float(prizes[-count:].mean()) if count else 0.0


def _with_chips(stacks: Floats, tournament: Tournament) -> tuple[Floats, Floats]:
    """The stacks above zero, listed ones first, and how many players hold each."""
    shares, holders = grouped(tournament.unlisted, tournament.spread)
    everyone = np.append(stacks, tournament.unlisted_stack * shares)
    counts = np.append(np.ones(len(stacks)), holders)
    kept = (everyone > 0) & (counts > 0)
    return everyone[kept], counts[kept]
