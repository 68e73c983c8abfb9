"""A tournament's setting, and from it what each of its hands was played for."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from itertools import groupby
from typing import Literal, NamedTuple

import numpy as np

from pyapp.arrays import Floats
from pyapp.core.limits import PLAYERS
from pyapp.forms.tournament import LOBBY_ROUNDING
from pyapp.games.future.horizon import Horizon
from pyapp.games.stakes import CHIPS, Stakes, make_stakes
from pyapp.reading.histories.record import Record
from pyapp.tournament.bounties import Bounties
from pyapp.tournament.field import USUAL_SPREAD
from pyapp.tournament.icm import Tournament
from pyapp.tournament.prizes.standard import standard_table

Source = Literal["known", "typed", "guessed"]
"""`known` is from the files."""
Stage = Literal["", "early", "middle", "bubble", "paid", "final"]
Unit = Literal["big blinds", "money", "percent"]
Tiers = tuple[tuple[float, int], ...]
"""From first place down: a prize, and how many places win it."""
Moment = tuple[float, int]
"""A hand's minute and its number, which put hands in order."""

OTHERS = ""
BUSTS_A_MINUTE = 0.012
"""The share of the players at other tables who go out, in an online tournament's middle stages."""
FRESH_DEPTH = 100
"""In big blinds. Where nothing else tells, a table that averages this has the whole field left, and
a shallower one fewer in proportion."""
DOUBT_BY_CHIPS, DOUBT_BY_GUESS = 1.3, 3.0
"""The factor by which the players left may be off, with the chips in play known and unknown."""
DOUBT_OF_PLACES = 2
BUBBLE = 1.15


class Count(NamedTuple):
    """The players left before and after one hand."""

    moment: Moment
    before: int
    after: int


class Left(NamedTuple):
    likely: int
    least: int
    most: int


class Mystery(NamedTuple):
    pool: float
    """What is left to draw at the first hand. Each later knockout takes an average one."""
    start: int
    first_left: int
    """The players left at the first hand."""


@dataclass(frozen=True)
class Setting:
    """Plain data. With no prizes, chips count and nothing is in doubt, as in a cash game."""

    tiers: Tiers = ()
    in_percent: bool = False
    is_shapeless: bool = False
    """The files say nothing of the field, so chips count, and the prizes only test a mistake."""
    is_satellite: bool = False
    entries: int | None = None
    total_chips: float | None = None
    counts: tuple[Count, ...] = ()
    """In order of time."""
    buy_in: float | None = None
    """The whole price of an entry, in the unit of the prizes."""
    starting_stack: float | None = None
    typed_heads: Mapping[str, float] = field(default_factory=dict)
    """Bounties by name, in place of the history's. `OTHERS` is that of anyone not named."""
    first_head: float = 0
    """Each entry's bounty, where the hands show none."""
    bounty_paid: float | None = None
    bounty_pool: float | None = None
    mystery: Mystery | None = None
    spread: float = USUAL_SPREAD
    horizon: Horizon | None = None
    """Future hands count at the last table. Each hand has its own blinds."""
    sources: Mapping[str, Source] = field(default_factory=dict)
    """Of `prizes`, `entries`, `total_chips` and `bounties`, as far as there are any."""

    @property
    def prizes(self) -> Floats:
        amounts = np.array([amount for amount, _ in self.tiers], dtype=np.float64)
        return amounts.repeat([places for _, places in self.tiers])

    @property
    def paid(self) -> int:
        return sum(places for amount, places in self.tiers if amount)

    @property
    def counts_chips(self) -> bool:
        return self.is_shapeless or not self.tiers

    @property
    def unit(self) -> Unit:
        return "big blinds" if self.counts_chips else "percent" if self.in_percent else "money"

    def is_guessed(self, part: str) -> bool:
        return self.sources.get(part) == "guessed"

    def stakes_for(self, record: Record) -> Stakes:
        return CHIPS if self.counts_chips else self._stakes(record, self.left(record).likely)

    def rivals_for(self, record: Record) -> Iterator[Stakes]:
        """What else the hand may have been played for: the most cautious, and then the least."""
        if not self.tiers or (self.is_shapeless and len(record.seats) == 2):
            return
        left, paid, bubble = self.left(record), self.paid, self
        if self.is_guessed("prizes"):
            places = _between(paid / DOUBT_OF_PLACES, left.least - 1, paid * DOUBT_OF_PLACES)
            bubble = self._paying(min(places, (self.entries or PLAYERS) // 2))
        nearest = _between(left.least, bubble.paid + 1, left.most)
        if self.is_shapeless or (bubble.paid, nearest) != (paid, left.likely):
            yield bubble._stakes(record, nearest)
        if self.is_guessed("prizes") and not self.is_shapeless:
            yield CHIPS
        elif not self.is_shapeless:
            farthest = left.most if left.most > paid else left.least
            if farthest not in (nearest, left.likely):
                yield self._stakes(record, farthest)
        if self.is_guessed("bounties"):
            yield self._stakes(record, left.likely, bounty_scale=2)
            yield self._stakes(record, left.likely, bounty_scale=0)

    def left(self, record: Record) -> Left:
        """The players left as the hand starts."""
        seats, chips, now = len(record.seats), chips_at(record), moment_of(record)
        total = None if self.is_guessed("total_chips") else self.total_chips
        if total and chips >= total * (1 - LOBBY_ROUNDING):
            return Left(seats, seats, seats)
        if own := next((count for count in self.counts if count.moment == now), None):
            return Left(*[max(own.before, seats)] * 3)
        last = next((count for count in reversed(self.counts) if count.moment < now), None)
        coming = next((count for count in self.counts if count.moment > now), None)
        entries = (not self.is_guessed("entries") and self.entries) or PLAYERS
        # Late entries can raise the count, so either neighbour may be the larger.
        most = max(last.after if last else entries, coming.before if coming else 0, seats)
        least = min(max(seats + bool(total), coming.before if coming else 0), most)
        likely, doubt = self._estimate(record, last, coming)
        likely = _between(least, likely, most)
        return Left(likely, *(_between(least, likely * it, most) for it in (1 / doubt, doubt)))

    def stage(self, record: Record) -> Stage:
        if self.counts_chips:
            return ""
        left, paid = self.left(record).likely, self.paid
        if paid < left <= BUBBLE * paid + 1:
            return "bubble"
        if left <= paid or (left == len(record.seats) and (self.entries or 0) > 10):
            return "final" if left == len(record.seats) else "paid"
        return "early" if 2 * left > (self.entries or 0) else "middle"

    def _estimate(
        self, record: Record, last: Count | None, coming: Count | None
    ) -> tuple[float, float]:
        """The players left, and the factor by which that may be off."""
        seats, (now, _) = len(record.seats), moment_of(record)
        if last and coming and last.after >= coming.before:
            gone = (now - last.moment[0]) / (coming.moment[0] - last.moment[0] or 1)
            return last.after * (coming.before / last.after) ** gone, DOUBT_BY_CHIPS
        nearest, is_sure = last or coming, not self.is_guessed("total_chips")
        minutes = now - nearest.moment[0] if nearest else math.inf
        if nearest and (abs(minutes) < 10 or not self.total_chips):
            change = math.exp(min(-BUSTS_A_MINUTE * minutes, 10))
            elsewhere = (nearest.after if last else nearest.before) - seats
            doubt = min(1.1 * max(change, 1 / max(change, 1e-9)), DOUBT_BY_GUESS)
            return seats + elsewhere * change, doubt
        if self.total_chips:
            doubt = DOUBT_BY_CHIPS if is_sure else DOUBT_BY_GUESS
            return self.total_chips / chips_at(record) * seats, doubt
        if self.is_shapeless and seats <= 3:
            return seats, 1
        return (self.entries or seats) * share_left(record), DOUBT_BY_GUESS

    def _paying(self, places: int) -> "Setting":
        pool, places = float(self.prizes.sum()), max(places, 1)
        if places == self.paid:
            return self
        return replace(self, tiers=likely_tiers(pool, places, self.is_satellite))

    def _stakes(self, record: Record, left: int, bounty_scale: float = 1) -> Stakes:
        playing, others = (
            np.array([player.stack for player in players], dtype=np.float64)
            for players in (record.dealt_in, record.not_dealt_in)
        )
        seats, chips = len(record.seats), chips_at(record)
        unlisted, stack = left - seats, chips / seats
        if unlisted and not self.is_guessed("total_chips") and (self.total_chips or 0) > chips:
            stack = ((self.total_chips or 0) - chips) / unlisted
        bounties = self._bounties(record, left) if bounty_scale else None
        if bounties:
            heads, pool = bounties.heads * bounty_scale, bounties.pool * bounty_scale
            bounties = replace(bounties, heads=heads, pool=pool)
        in_percent, stack = self.in_percent and not bounties, stack if unlisted else 0
        tournament = Tournament(
            self.prizes[:left], unlisted, stack, False, bounties, in_percent, self.spread
        )
        horizon = None if unlisted else self._horizon(record)
        return make_stakes(playing, tournament, others, horizon=horizon)

    def _horizon(self, record: Record) -> Horizon | None:
        if not (self.horizon and record.blinds):
            return None
        level, blinds = self.horizon.next_level, record.blinds
        is_to_come = level and level.blinds.big > blinds.big
        return Horizon(self.horizon.hands, blinds, level if is_to_come else None)

    def _bounties(self, record: Record, left: int) -> Bounties | None:
        players = (*record.dealt_in, *record.not_dealt_in)
        if self.mystery:
            pool, start, first_left = self.mystery
            undrawn = min(left / min(start, first_left), 1)
            return Bounties.mystery(pool * undrawn, start, len(players), left)
        paid = (record.bounty_paid or 1) if self.bounty_paid is None else self.bounty_paid
        # What a knockout does not pay stays on a head, so the mean head grows as the field shrinks.
        usual = round(self.first_head * max((self.entries or left) / left, 1) ** (1 - paid), 4)
        typed = self.typed_heads
        heads = np.array(
            [typed.get(it.name.casefold(), typed.get(OTHERS, it.bounty or usual)) for it in players]
        )
        if not heads.any():
            return None
        pool = self.bounty_pool or float(heads.sum() + (left - len(players)) * heads.mean())
        return Bounties(heads, paid, max(pool, float(heads.sum())))


def tiers_of(prizes: Floats) -> Tiers:
    return tuple((amount, len([*run])) for amount, run in groupby(prizes.tolist()))


def likely_tiers(pool: float, places: int, is_satellite: bool) -> Tiers:
    prizes = np.full(places, pool / places) if is_satellite else standard_table(pool, places)
    return tiers_of(prizes.round(max(2, 2 - math.floor(math.log10(prizes[-1])))))


def sound_records(records: Sequence[Record]) -> list[Record]:
    """Those whose seats can be believed."""
    return [record for record in records if record.seats and not record.fault]


def chips_at(record: Record) -> float:
    return sum(player.stack for player in record.seats)


def share_left(record: Record) -> float:
    """Of the entries, by the table's depth alone."""
    big = record.blinds.big if record.blinds else 0
    depth = chips_at(record) / len(record.seats) / big if big else FRESH_DEPTH
    return min(max(depth / FRESH_DEPTH, 0.05), 1)


def moment_of(record: Record) -> Moment:
    """Without times, a hand takes a minute."""
    digits = "".join(filter(str.isdecimal, record.id))[-15:]
    number = int(digits or 0)
    try:
        return (datetime.fromisoformat(record.time) - datetime.min).total_seconds() / 60, number
    except ValueError:
        return number, number


def _between(least: float, value: float, most: float) -> int:
    return round(min(max(value, least), most))
