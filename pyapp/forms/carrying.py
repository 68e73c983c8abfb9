"""Taking a tournament from `icm`, `deal` or `payouts` to another tool.

The other tool keeps the fields that are not set here, so whatever would no longer fit is cleared.
"""

import math

import numpy as np

from pyapp.arrays import Floats, Indexes
from pyapp.core.fields import Texts
from pyapp.core.tool import Change
from pyapp.forms.players import Players
from pyapp.reading.lists.writing import number_text, prizes_text, stacks_text
from pyapp.tournament.icm.utility_curve import HIGHEST_GAMMA
from pyapp.words import paragraph, say

TOURNAMENT = ("payouts", "pool", "remaining", "average", "total_chips")
ICM_SETTINGS = ("method", "trials", "seed", "gamma")
DEAL_SETTINGS = ("reserve", "unit")
MOST_SEATS = 10
SEATS_OF_A_FIELD = 9
USUAL_DEPTH = 10
"""The average stack, in big blinds, at which push/fold starts."""

_RANGE_GAME = dict.fromkeys(("lock", "oop_bets", "ip_bets", "oop_raises", "ip_raises"), "")
GAME_SETTINGS = {
    "akq": _RANGE_GAME,
    "river": _RANGE_GAME,
    "potcontrol": {"betting": "pot", "bets": "", "cap": ""},
}


def to_icm(texts: Texts) -> Change:
    return Change(_copied(texts, "stacks", *TOURNAMENT) | _cleared(*ICM_SETTINGS), tool="icm")


def to_deal(texts: Texts) -> Change:
    fields = _copied(texts, "stacks", "payouts", "pool", "total_chips")
    return Change(fields | _cleared(*DEAL_SETTINGS), tool="deal")


def prizes_to(tool: str, prizes: Floats) -> Change:
    """To `icm` or `deal`, whose stacks stay so that it opens on a result."""
    stale = (
        (*TOURNAMENT, *ICM_SETTINGS) if tool == "icm" else ("pool", "total_chips", *DEAL_SETTINGS)
    )
    fields = _cleared(*stale) | {"payouts": prizes_text(prizes[prizes > 0].tolist())}
    notice = say("The prizes are from your table. Now enter the stacks of the players left.")
    return Change(fields, notices=[notice], tool=tool)


def to_pushfold(players: Players, texts: Texts, player: int) -> Change:
    """Players with chips sit in the order given. Of a long list, only the first and `player` do."""
    stacks = players.stacks
    seated = np.flatnonzero(stacks > 0)
    if len(seated) > MOST_SEATS:
        first = seated[:SEATS_OF_A_FIELD]
        seated = first if player in first or not stacks[player] else np.append(first[:-1], player)
    blind = _round_blind(min(stacks[seated].mean() / USUAL_DEPTH, stacks[seated[-2:]].min() / 2))
    fields = _copied(texts, *TOURNAMENT) | {
        "stacks": _listed(players, seated),
        "others": _listed(players, np.delete(np.arange(len(stacks)), seated)),
        "sb": number_text(blind / 2),
        "bb": number_text(blind),
        **_cleared("ante", "bb_ante", "lock"),
    }
    notice = say(
        "The players sit in the order given, and the blinds are a guess. Change them to match"
        " your table."
    )
    if len(seated) < np.count_nonzero(stacks):
        rest = say(
            "Only {seats:count} have a seat. The rest count for the prizes, under “Other stacks”.",
            seats=len(seated),
        )
        notice = paragraph(notice, rest)
    return Change(fields, notices=[notice], tool="pushfold")


def to_game(
    tool: str, players: Players, texts: Texts, pair: tuple[int, int], gamma: float | None
) -> Change:
    """A hand between two players, for the prizes or with `gamma` for that utility.

    The pot comes out of their stacks, so the tournament still has the same chips.
    """
    stake = float(f"{players.stacks[[*pair]].min() / 3:.2g}")
    rest = np.delete(np.arange(len(players.stacks)), pair) if gamma is None else np.arange(0)
    if gamma is None:
        stakes = {"stakes": "icm", "gamma": "", **_copied(texts, *TOURNAMENT)}
    else:
        written = number_text(min(round(gamma, 3), HIGHEST_GAMMA))
        stakes = {"stakes": "crra", "gamma": written, **_cleared(*TOURNAMENT)}
    stacks = _listed(players, np.append(pair, rest), stake)
    spot = {"stacks": stacks, "pot": number_text(2 * stake), "stack": ""}
    notice = say(
        "{first} and {second}, now the first two stacks, have each put {stake} in the pot. Change"
        " the pot and the stacks to match your hand.",
        first=players.labels.in_prose(pair[0]),
        second=players.labels.in_prose(pair[1]),
        stake=stake,
    )
    return Change(stakes | spot | GAME_SETTINGS[tool], notices=[notice], tool=tool)


def _copied(texts: Texts, *names: str) -> dict[str, str]:
    return {name: texts.get(name, "") for name in names}


def _cleared(*names: str) -> dict[str, str]:
    return dict.fromkeys(names, "")


def _listed(players: Players, chosen: Indexes, stake: float = 0) -> str:
    """The first two have put `stake` in the pot."""
    stacks = players.stacks[chosen].tolist()
    stacks[:2] = [float(f"{stack - stake:.15g}") for stack in stacks[:2]]
    return stacks_text(stacks, [players.labels.names[player] for player in chosen.tolist()])


def _round_blind(most: float) -> float:
    """The largest of 1, 2, 4, 6 or 8 times a power of ten that is at most `most`."""
    power = math.floor(math.log10(most))
    digit = max((digit for digit in (2, 4, 6, 8) if digit * 10.0**power <= most), default=1)
    return float(f"{digit}e{power}")
