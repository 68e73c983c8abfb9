"""The typed values that take a tournament from one tool to another, and their field texts.

A tool hands over `Standings` or `Prizes`. The tool that receives one writes its own fields, with
the functions here for the forms that tools share.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from pyapp.arrays import Floats, Indexes
from pyapp.core.fields import Field, Texts
from pyapp.core.tool import Change
from pyapp.forms.future import FUTURE, NEXT_BLINDS
from pyapp.forms.players import BLINDS, HERO, STACKS, Players
from pyapp.forms.tournament import tournament_fields
from pyapp.reading.lists.writing import number_text, prizes_text, stacks_text
from pyapp.reading.numbers.currency import Currency
from pyapp.tournament.icm import Tournament
from pyapp.tournament.icm.utility_curve import HIGHEST_GAMMA
from pyapp.words import say
from pyapp.words.cells import percent_text

TOURNAMENT = tournament_fields()
NO_TOURNAMENT = {field.name: "" for field in TOURNAMENT.all}


@dataclass(frozen=True)
class Prizes:
    amounts: Floats
    """From first place down."""
    currency: Currency | None = None


@dataclass(frozen=True)
class Standings:
    """The players left in a tournament, and what they play for."""

    players: Players
    tournament: Tournament
    typed: Texts
    """The texts that these were read from, so that prizes and names arrive as they were typed."""
    pair: tuple[int, int] = (0, 1)
    """The player in focus, and their opponent in a game for two."""
    gamma: float | None = None
    """If given, a game is played for this utility in place of the prizes."""

    def tournament_texts(self, order: Indexes | None = None) -> dict[str, str]:
        """The tournament's fields, for the players listed in this order."""
        texts = {name: self.typed.get(name, "") for name in NO_TOURNAMENT}
        if (bounties := self.tournament.bounties) and not bounties.mystery_from:
            heads = bounties.heads if order is None else bounties.heads[order]
            texts[TOURNAMENT.bounties.name] = stacks_text(heads.tolist())
            texts[TOURNAMENT.bounty_paid.name] = percent_text(bounties.paid)
            usual_pool = heads.sum() + self.tournament.unlisted * heads.mean()
            if not np.isclose(bounties.pool, usual_pool):
                texts[TOURNAMENT.bounty_pool.name] = number_text(bounties.pool)
        return texts

    def stacks_text(self, chosen: Indexes, in_pot: float = 0) -> str:
        """The first two have each put `in_pot` in the pot."""
        stacks = self.players.stacks[chosen].tolist()
        stacks[:2] = [float(f"{stack - in_pot:.15g}") for stack in stacks[:2]]
        return stacks_text(stacks, [self.players.labels.names[player] for player in chosen])


def for_fields(fields: Sequence[Field[Any]], change: Change, **more: str) -> Change:
    """The change with `more` texts, less the texts of fields that the tool does not have."""
    names = {field.name for field in fields}
    texts = {name: text for name, text in {**change.fields, **more}.items() if name in names}
    return replace(change, fields=texts)


def to_players_form(value: object) -> Change:
    """For a tool with a list of stacks and a tournament. Prizes alone leave its stacks."""
    if isinstance(value, Prizes):
        prizes = prizes_text(value.amounts[value.amounts > 0].tolist(), currency=value.currency)
        notice = say("The prizes are from your table. Now enter the stacks of the players left.")
        return Change(NO_TOURNAMENT | {TOURNAMENT.payouts.name: prizes}, notices=[notice])
    assert isinstance(value, Standings)
    everyone = np.arange(len(value.players.stacks))
    stacks = value.typed.get(STACKS.name) or value.stacks_text(everyone)
    viewpoint = {
        field.name: value.typed.get(field.name, "")
        for field in (HERO, *BLINDS, FUTURE, NEXT_BLINDS)
    }
    return Change({STACKS.name: stacks, **viewpoint, **value.tournament_texts()})


def to_heads_up_form(value: object) -> Change:
    """For a game between two players. The pot comes out of their stacks, so that the tournament
    still has the same chips."""
    assert isinstance(value, Standings)
    players, pair = value.players, value.pair
    stake = float(f"{players.stacks[[*pair]].min() / 3:.2g}")
    if value.gamma is None:
        order = np.append(pair, np.delete(np.arange(len(players.stacks)), pair))
        stakes = {"stakes": "icm", "gamma": "", **value.tournament_texts(order)}
    else:
        order, gamma = np.array(pair), number_text(min(round(value.gamma, 3), HIGHEST_GAMMA))
        stakes = {"stakes": "crra", "gamma": gamma, **NO_TOURNAMENT}
    spot = {"stacks": value.stacks_text(order, stake), "pot": number_text(2 * stake), "stack": ""}
    notice = say(
        "{first} and {second}, now the first two stacks, have each put {stake} in the pot. Change"
        " the pot and the stacks to match your hand.",
        first=players.labels.in_prose(pair[0]),
        second=players.labels.in_prose(pair[1]),
        stake=stake,
    )
    return Change(stakes | spot, notices=[notice])
