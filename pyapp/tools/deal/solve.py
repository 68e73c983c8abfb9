"""The three splits of `deal`, rounded to a payable unit."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from pyapp.arrays import Floats
from pyapp.core.errors import InputError
from pyapp.core.inputs import Inputs
from pyapp.core.progress import Progress, Work, stage
from pyapp.forms.players import Outlook, Players, look_ahead, read_players, with_viewpoint
from pyapp.forms.tournament import read_tournament, typed_currency
from pyapp.reading.lists.writing import number_text
from pyapp.reading.numbers.currency import Currency
from pyapp.tools.deal.fields import RESERVE, TOURNAMENT, UNIT
from pyapp.tournament.deals import bounty_splits, less_reserve, splits
from pyapp.tournament.icm import Tournament
from pyapp.tournament.prizes.rounding import MOST_UNITS, Rounded, decimal_sum, round_to_unit
from pyapp.words import say

METHODS = {"icm": say("ICM"), "chip_chop": say("Chip chop"), "even": say("Even split")}


@dataclass(frozen=True)
class Deal:
    players: Players
    tournament: Tournament
    reserve: float
    unit: float
    money: float
    """The prizes and any bounties, less the reserve."""
    locked_up: float
    """The last prize, which everyone has already won."""
    amounts: Mapping[str, Floats]
    """By method."""
    bounties: Mapping[str, Floats]
    """The part of each amount that is bounties, before rounding."""
    currency: Currency | None
    plain: Floats
    """The ICM split with no future hands, before rounding."""
    outlook: Outlook | None


def solve(inputs: Inputs) -> Work[Deal, Deal]:
    players = yield from read_players(inputs)
    tournament = yield from read_tournament(
        inputs,
        TOURNAMENT,
        players.stacks,
        shown=players.bounties,
        names=players.labels.names,
        lists_everyone=True,
    )
    yield Progress(say("Valuing the stacks"), 0)
    prizes = tournament.prizes_for(len(players.stacks))
    reserve = _read_reserve(inputs, prizes)
    bounties = bounty_splits(players.stacks, tournament.bounty_pool)
    money = max(decimal_sum(np.append(tournament.prizes, [tournament.bounty_pool, -reserve])), 0)
    currency = typed_currency(inputs, *TOURNAMENT.in_money, RESERVE, UNIT)
    unit = _read_unit(inputs, money, currency)
    split_now = replace(tournament, prizes=less_reserve(prizes, reserve))
    shares = yield from stage(say("Valuing the stacks"), splits(players.stacks, split_now.prizes))
    plain = shares["icm"] + bounties["icm"]
    if outlook := (yield from look_ahead(inputs, players, split_now)):
        shares["icm"] = shares["icm"] + outlook.prizes
        bounties["icm"] = bounties["icm"] + outlook.bounties
    yield Progress(say("Rounding the amounts"), 0)
    larger_first = np.argsort(-players.stacks, kind="stable")
    rounded: dict[str, Rounded] = {}
    for method in METHODS:
        yield Progress(say("Rounding the amounts"), len(rounded) / len(METHODS))
        rounded[method] = round_to_unit(
            shares[method] + bounties[method], money, unit, larger_first
        )
    amounts = {method: split.amounts for method, split in rounded.items()}
    deal = Deal(
        players,
        tournament,
        reserve,
        unit,
        money,
        float(prizes[-1]),
        amounts,
        bounties,
        currency,
        plain,
        outlook,
    )
    _note_odd_money(inputs, deal, rounded)
    _note_unfair_amounts(inputs, deal)
    return deal


def adjust(deal: Deal, inputs: Inputs) -> Deal:
    return replace(deal, players=with_viewpoint(deal.players, inputs))


def result(deal: Deal) -> Mapping[str, Any]:
    return {
        "names": deal.players.labels,
        "stacks": deal.players.stacks,
        "payouts": deal.tournament.prizes,
        **deal.amounts,
        "bounty_equities": deal.bounties["icm"],
    }


def _read_reserve(inputs: Inputs, prizes: Floats) -> float:
    reserve, most = inputs[RESERVE], decimal_sum([prizes[0], -prizes[1]])
    if reserve > most:
        reason = say(
            "That would leave the first prize below the second. Use at most {most}.", most=most
        )
        raise InputError(reason, RESERVE.name)
    return reserve


def _read_unit(inputs: Inputs, money: float, currency: Currency | None) -> float:
    is_whole = currency and not currency.has_cents and not inputs.given(UNIT)
    unit = 1 if is_whole else inputs[UNIT]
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
    chop, first = deal.amounts["chip_chop"] - deal.bounties["chip_chop"], deal.tournament.prizes[0]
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
