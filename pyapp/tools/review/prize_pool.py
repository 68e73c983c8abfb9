"""What a tournament's hands were played for: chips, or its prizes and bounties."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import numpy as np

from pyapp.arrays import Floats
from pyapp.core.errors import InputError
from pyapp.core.inputs import Inputs
from pyapp.core.limits import PLAYERS
from pyapp.core.progress import Work
from pyapp.forms.bounties import read_mystery
from pyapp.forms.future import FUTURE, NEXT_BLINDS, read_horizon
from pyapp.forms.tournament import LOBBY_ROUNDING, ask_for_pool, read_payouts
from pyapp.games.future.horizon import Horizon
from pyapp.games.stakes import CHIPS, Stakes, make_stakes
from pyapp.poker.table import MOST_SEATS, Blinds
from pyapp.reading.histories.record import Record
from pyapp.reading.structures.summaries import Summary, summary_of
from pyapp.tools.review.fields import HANDS, PRIZES
from pyapp.tournament.bounties import Bounties
from pyapp.tournament.field import USUAL_SPREAD
from pyapp.tournament.icm import Tournament
from pyapp.words import say

OTHERS = ""


class Mystery(NamedTuple):
    pool: float
    """What is left to draw at the first hand. Each later knockout takes an average one."""
    start: int
    first_left: int
    """The players left at the first hand."""


@dataclass(frozen=True)
class PrizePool:
    prizes: Floats | None = None
    """None if chips count."""
    in_percent: bool = False
    total_chips: float | None = None
    """None if the table is the whole tournament."""
    most_players: int = PLAYERS
    typed_heads: Mapping[str, float] = field(default_factory=dict)
    """Bounties by name, in place of the history's. `OTHERS` is that of anyone not named."""
    bounty_paid: float | None = None
    bounty_pool: float | None = None
    has_unused_summary: bool = False
    spread: float = USUAL_SPREAD
    mystery: Mystery | None = None
    horizon: Horizon | None = None
    """Future hands count at the last table. Each hand has its own blinds."""

    def stakes_for(self, record: Record) -> Stakes:
        if self.prizes is None:
            return CHIPS
        playing, others = (
            np.array([player.stack for player in players], dtype=np.float64)
            for players in (record.dealt_in, record.not_dealt_in)
        )
        unlisted, stack = self.elsewhere(record)
        prizes = self.prizes[: len(record.seats) + unlisted]
        bounties = self._bounties(record, unlisted)
        tournament = Tournament(
            prizes, unlisted, stack, False, bounties, self.in_percent, self.spread
        )
        horizon = None if unlisted else self._horizon(record)
        return make_stakes(playing, tournament, others, horizon=horizon)

    def players_left(self, record: Record) -> int:
        return len(record.seats) + self.elsewhere(record)[0]

    def _horizon(self, record: Record) -> Horizon | None:
        if not (self.horizon and record.blinds):
            return None
        level, blinds = self.horizon.next_level, record.blinds
        is_to_come = level and level.blinds.big > blinds.big
        return Horizon(self.horizon.hands, blinds, level if is_to_come else None)

    def elsewhere(self, record: Record) -> tuple[int, float]:
        """The players at other tables, if their average stack is this one's, and that of each."""
        chips, seats = chips_at(record), len(record.seats)
        if self.total_chips is None or chips >= self.total_chips * (1 - LOBBY_ROUNDING):
            return 0, 0
        left = min(round(self.total_chips / chips * seats), self.most_players)
        unlisted = max(left - seats, 1)
        return unlisted, (self.total_chips - chips) / unlisted

    def _bounties(self, record: Record, unlisted: int) -> Bounties | None:
        players = (*record.dealt_in, *record.not_dealt_in)
        if self.mystery:
            left, (pool, start, first_left) = len(players) + unlisted, self.mystery
            undrawn = min(left / min(start, first_left), 1)
            return Bounties.mystery(pool * undrawn, start, len(players), left)
        typed = self.typed_heads
        heads = np.array(
            [typed.get(it.name.casefold(), typed.get(OTHERS, it.bounty or 0.0)) for it in players]
        )
        if not heads.any():
            return None
        paid = (record.bounty_paid or 1) if self.bounty_paid is None else self.bounty_paid
        pool = self.bounty_pool or float(heads.sum() + unlisted * heads.mean())
        return Bounties(heads, paid, max(pool, float(heads.sum())))


def chips_at(record: Record) -> float:
    return sum(player.stack for player in record.seats)


def read_prize_pool(
    inputs: Inputs, tournament: str, records: Sequence[Record]
) -> Work[Any, PrizePool]:
    """The tournament's summary gives what the user has not."""
    summary = summary_of(tournament, inputs.texts[HANDS.name])
    is_typed = inputs.given(PRIZES.payouts)
    prizes, in_percent = yield from _read_prizes(inputs, summary)
    if prizes is None:
        for unused in (
            PRIZES.pool,
            PRIZES.ticket,
            PRIZES.total_chips,
            PRIZES.spread,
            *PRIZES.knockout,
            FUTURE,
            NEXT_BLINDS,
        ):
            inputs.ignore(unused)
        return PrizePool()
    sound = [record for record in records if record.seats and not record.fault]
    entrants = summary.entrants if summary else 0
    total_chips = _read_total_chips(inputs, sound) or _chips_bought(inputs, entrants, sound)
    mystery = read_mystery(inputs, PRIZES.knockout)
    heads = yield from _read_heads(inputs, sound)
    shown = (player.bounty for record in sound for player in record.seats)
    if in_percent and (mystery or any(heads.values() if heads else shown)):
        raise ask_for_pool(PRIZES.pool)
    seats = max((len(record.dealt_in) for record in sound), default=2)
    pool = PrizePool(
        prizes,
        in_percent,
        total_chips,
        entrants or PLAYERS,
        heads,
        inputs[PRIZES.bounty_paid] if inputs.given(PRIZES.bounty_paid) else None,
        inputs.optional(PRIZES.bounty_pool),
        is_typed and summary is not None,
        inputs[PRIZES.spread],
        horizon=read_horizon(inputs, Blinds(), min(seats, MOST_SEATS), 0, follows_hand=True),
    )
    if mystery and sound:
        return replace(pool, mystery=Mystery(*mystery, pool.players_left(sound[0])))
    return pool


def _read_prizes(inputs: Inputs, summary: Summary | None) -> Work[Any, tuple[Floats | None, bool]]:
    if inputs.given(PRIZES.payouts):
        return (yield from read_payouts(inputs, PRIZES))
    if summary is None:
        return None, False
    inputs.texts[PRIZES.payouts.name] = summary.text
    try:
        return (yield from read_payouts(inputs, PRIZES))
    except InputError as error:
        if error.field != PRIZES.payouts.name:
            raise
        inputs.note(say("The tournament's summary was not used. {reason}", reason=error.reason))
        return None, False
    finally:
        del inputs.texts[PRIZES.payouts.name]


def _read_total_chips(inputs: Inputs, records: Sequence[Record]) -> float | None:
    total, most = inputs.optional(PRIZES.total_chips), max(map(chips_at, records), default=0)
    if total is not None and most > total * (1 + LOBBY_ROUNDING):
        reason = say(
            "One table alone holds {chips} chips. Give all the chips in play, with any re-entries.",
            chips=most,
        )
        raise InputError(reason, PRIZES.total_chips.name)
    return total


def _chips_bought(inputs: Inputs, entrants: int, records: Sequence[Record]) -> float | None:
    """A player's first hand shows the starting stack, even after registering late."""
    first = next((record for record in records if record.hero is not None), None)
    if first is None or first.hero is None or entrants <= len(first.seats):
        return None
    stack, totals = first.dealt_in[first.hero].stack, {*map(chips_at, records)}
    is_under_way = len({player.stack for player in first.seats}) > 1
    if is_under_way and len(totals) == 1 and not chips_at(first) % (10 * entrants):
        return None  # The hands start at the final table.
    total = max(entrants * stack, *totals)
    inputs.note(
        say(
            "The chips in play were taken to be {total}: {entrants:count} entries times your first "
            "stack of {stack}, or the most at one table if that is more. Give the total if the "
            "hands start later.",
            total=total,
            entrants=entrants,
            stack=stack,
        )
    )
    return total


def _read_heads(inputs: Inputs, records: Sequence[Record]) -> Work[Any, dict[str, float]]:
    """Several amounts without names are those of the first hand's seats. If that whole table has
    one, whoever joins later has their mean."""
    if not inputs.given(PRIZES.bounties):
        return {}
    typed = yield from inputs.stream(PRIZES.bounties)
    heads, names = typed.values.tolist(), typed.names
    first = [player.name for record in records[:1] for player in record.seats]
    if not any(names) and len(set(heads)) == 1:
        return {OTHERS: heads[0]}
    if not all(names):
        names = first
    if len(names) != len(heads):
        reason = say("Give one amount for everyone, or a name with each amount.")
        raise InputError(reason, PRIZES.bounties.name)
    named = dict(zip(map(str.casefold, names), heads, strict=True))
    is_whole_table = all(name.casefold() in named for name in first)
    return named | ({OTHERS: sum(heads) / len(heads)} if is_whole_table else {})
