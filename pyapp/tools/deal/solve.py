"""The fields of `deal`, and its three splits rounded to a payable unit."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from pyapp.arrays import Floats
from pyapp.core.errors import InputError
from pyapp.core.fields import Field
from pyapp.core.inputs import Inputs
from pyapp.core.progress import Progress, Work, stage
from pyapp.forms.players import STACKS, Players, read_players
from pyapp.forms.tournament import read_tournament, tournament_fields
from pyapp.reading.lists.writing import number_text
from pyapp.reading.scalars import number
from pyapp.tournament.deals import splits
from pyapp.tournament.icm import Tournament
from pyapp.tournament.prizes.rounding import MOST_UNITS, Rounded, decimal_sum, round_to_unit
from pyapp.words import say

METHODS = {"icm": say("ICM"), "chip_chop": say("Chip chop"), "even": say("Even split")}

TOURNAMENT = tournament_fields()
RESERVE = Field(
    "reserve",
    say("Left to play for"),
    say("Taken off the first prize, and paid to whoever goes on to win."),
    number(),
    "0",
)
UNIT = Field(
    "unit",
    say("Smallest payment"),
    say("Every amount is a multiple of this, such as 5 if you pay in notes."),
    number(above=0),
    "0.01",
)
FIELDS = (STACKS, TOURNAMENT.payouts, RESERVE, UNIT, TOURNAMENT.pool, TOURNAMENT.total_chips)


@dataclass(frozen=True)
class Deal:
    players: Players
    tournament: Tournament
    reserve: float
    unit: float
    money: float
    """The prizes less the reserve."""
    locked_up: float
    """The last prize, which everyone has already won."""
    amounts: Mapping[str, Floats]
    """By method."""


def solve(inputs: Inputs) -> Work[Deal, Deal]:
    players = yield from read_players(inputs)
    tournament = yield from read_tournament(inputs, TOURNAMENT, players.stacks)
    yield Progress(say("Valuing the stacks"), 0)
    prizes = tournament.prizes_for(len(players.stacks))
    reserve = _read_reserve(inputs, prizes)
    money = max(decimal_sum(np.append(tournament.prizes, -reserve)), 0)
    unit = _read_unit(inputs, money)
    shares = yield from stage(say("Valuing the stacks"), splits(players.stacks, prizes, reserve))
    yield Progress(say("Rounding the amounts"), 0)
    larger_first = np.argsort(-players.stacks, kind="stable")
    rounded: dict[str, Rounded] = {}
    for method in METHODS:
        yield Progress(say("Rounding the amounts"), len(rounded) / len(METHODS))
        rounded[method] = round_to_unit(shares[method], money, unit, larger_first)
    amounts = {method: split.amounts for method, split in rounded.items()}
    deal = Deal(players, tournament, reserve, unit, money, float(prizes[-1]), amounts)
    _note_odd_money(inputs, deal, rounded)
    _note_unfair_amounts(inputs, deal)
    return deal


def result(deal: Deal) -> Mapping[str, Any]:
    return {
        "names": deal.players.labels,
        "stacks": deal.players.stacks,
        "payouts": deal.tournament.prizes,
        **deal.amounts,
    }


def _read_reserve(inputs: Inputs, prizes: Floats) -> float:
    reserve, most = inputs[RESERVE], decimal_sum([prizes[0], -prizes[1]])
    if reserve > most:
        reason = say(
            "That would leave the first prize below the second. Use at most {most}.", most=most
        )
        raise InputError(reason, RESERVE.name)
    return reserve


def _read_unit(inputs: Inputs, money: float) -> float:
    unit = inputs[UNIT]
    if money / unit > MOST_UNITS:
        reason = say(
            "That is too fine to count out {money} exactly. Use at least {least}.",
            money=money,
            least=number_text(float(f"1e{math.ceil(math.log10(money / MOST_UNITS))}")),
        )
        raise InputError(reason, UNIT.name)
    return unit


def _note_odd_money(inputs: Inputs, deal: Deal, rounded: Mapping[str, Rounded]) -> None:
    if odd := rounded["icm"].odd_money:
        icm, chip_chop, even = (
            deal.players.labels.in_prose(split.odd_taker) for split in rounded.values()
        )
        inputs.note(
            say(
                "{odd} is left over, less than the smallest payment. It goes to {icm} by ICM, to"
                " {chip_chop} in a chip chop, and to {even} in an even split.",
                odd=odd,
                icm=icm,
                chip_chop=chip_chop,
                even=even,
            )
        )


def _note_unfair_amounts(inputs: Inputs, deal: Deal) -> None:
    chop, first = deal.amounts["chip_chop"], deal.tournament.prizes[0]
    leader = deal.players.labels.in_prose(int(chop.argmax()))
    if chop.max() > first + deal.tournament.noise:
        inputs.note(
            say(
                "A chip chop pays {name} {amount}, which is more than the first prize of {first}.",
                name=leader,
                amount=chop.max(),
                first=first,
            )
        )
    elif chop.max() + deal.reserve > first + deal.tournament.noise:
        inputs.note(
            say(
                "A chip chop pays {name} {amount}, or {total} with the win, which is more than the"
                " first prize of {first}.",
                name=leader,
                amount=chop.max(),
                total=chop.max() + deal.reserve,
                first=first,
            )
        )
    least = min(float(amounts.min()) for amounts in deal.amounts.values())
    if least < deal.locked_up - deal.tournament.noise:
        inputs.note(
            say(
                "Rounding leaves a player {least}, which is less than the {locked} that everyone"
                " has locked up. Use a smaller payment to avoid that.",
                least=least,
                locked=deal.locked_up,
            )
        )
