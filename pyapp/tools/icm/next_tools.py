"""The buttons that take the tournament, or its gamma, to the other tools."""

from collections.abc import Iterator

import numpy as np

from pyapp.core.fields import Texts
from pyapp.core.tool import Carry, Event
from pyapp.forms.carried import Standings
from pyapp.tools.icm.valuation import Valuation
from pyapp.view.blocks import Button, Buttons, Group, edit
from pyapp.words import Message, say

GAMES = {"potcontrol": say("Pot control"), "akq": say("AKQ game"), "river": say("River solver")}


def onward(valuation: Valuation, player: int) -> Iterator[Group]:
    stacks, labels = valuation.players.stacks, valuation.players.labels

    def button(label: Message, tool: str, stakes: str = "icm") -> Button:
        return Button(label, edit("carry", to=tool, player=str(player + 1), stakes=stakes))

    tools = [] if valuation.tournament.unlisted else [button(say("Make a deal"), "deal")]
    rows = []
    if np.count_nonzero(stacks) >= 2:
        tools.append(button(say("Solve push/fold"), "pushfold"))
        first, second = (labels.in_prose(index) for index in _pair(valuation, player))
        title = say("{first} against {second}, for the prizes", first=first, second=second)
        rows.append(Buttons("for-prizes", title, [button(GAMES[game], game) for game in GAMES]))
        if valuation.curve:
            title = say("The same hand with gamma {gamma:.2f}", gamma=valuation.curve.gamma)
            buttons = [button(GAMES[game], game, "crra") for game in GAMES]
            rows.append(Buttons("for-utility", title, buttons))
    if tools:
        yield Group("onward", say("Go on with these stacks"), [Buttons("tools", "", tools), *rows])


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
