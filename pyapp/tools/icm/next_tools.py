"""The buttons that take the tournament, or its gamma, to the other tools."""

from collections.abc import Iterator

import numpy as np

from pyapp.core.fields import Texts
from pyapp.core.tool import Carry, Event
from pyapp.forms.carried import Standings
from pyapp.tools.icm.valuation import Valuation
from pyapp.view.blocks import Button, Buttons, edit
from pyapp.words import Message, say

GAMES = {
    "potcontrol": say("Pot control"),
    "akq": say("AKQ game"),
    "postflop": say("Postflop"),
}


def table_buttons(valuation: Valuation, player: int) -> Iterator[Buttons]:
    """To the tools that take the whole table."""
    buttons = [] if valuation.tournament.unlisted else [_button(say("Make a deal"), "deal", player)]
    if np.count_nonzero(valuation.players.stacks) >= 2:
        buttons.append(_button(say("Solve preflop"), "preflop", player))
    if buttons:
        yield Buttons("tools", say("Go on with these stacks"), buttons)


def game_buttons(valuation: Valuation, player: int) -> Iterator[Buttons]:
    """To the games for two players."""
    first, second = map(valuation.players.labels.in_prose, _pair(valuation, player))
    title = say("{first} against {second}, for the prizes", first=first, second=second)
    yield Buttons("for-prizes", title, [_button(GAMES[game], game, player) for game in GAMES])
    if valuation.curve:
        title = say("The same hand with gamma {gamma:.2f}", gamma=valuation.curve.gamma)
        buttons = [_button(GAMES[game], game, player, "crra") for game in GAMES]
        yield Buttons("for-utility", title, buttons)


def carry(valuation: Valuation, texts: Texts, event: Event) -> Carry:
    pair = _pair(valuation, valuation.player_in({"player": event.get("player", "")}))
    gamma = valuation.curve.gamma if event.get("stakes") == "crra" and valuation.curve else None
    return Carry(
        event["to"], Standings(valuation.players, valuation.tournament, texts, pair, gamma)
    )


def _pair(valuation: Valuation, player: int) -> tuple[int, int]:
    """The player, if they have chips, and the largest other stack."""
    player = player if valuation.players.stacks[player] else valuation.rival_of(player)
    return player, valuation.rival_of(player)


def _button(label: Message, tool: str, player: int, stakes: str = "icm") -> Button:
    return Button(label, edit("carry", to=tool, player=str(player + 1), stakes=stakes))
