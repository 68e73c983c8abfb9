"""Dealing the next card, and the buttons that take two hands or ranges on to the betting."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from pyapp.cards.deck import names_of
from pyapp.cards.ranges import CLASS_OF
from pyapp.core.fields import Texts
from pyapp.core.tool import Carry, Change, Event
from pyapp.forms.heads_up_pot import HeadsUpPot
from pyapp.forms.open_hands import OpenHands
from pyapp.tools.equity.fields import BOARD
from pyapp.tools.equity.solve import Equities
from pyapp.view.blocks import Button, Buttons, edit
from pyapp.words import say

USUAL_POT, USUAL_STACK = 100.0, 400.0


def next_tools(equities: Equities) -> Iterator[Buttons]:
    matchup, buttons = equities.matchup, []
    if matchup.players == 2 and matchup.board:
        if matchup.to_come and all(holding.cards for holding in equities.holdings):
            buttons.append(Button(say("Bet it in Pot control"), edit("carry", to="potcontrol")))
        buttons.append(Button(say("Solve the betting"), edit("carry", to="postflop")))
    if buttons:
        yield Buttons("next-tools", "", buttons)


def deal_card(equities: Equities, _texts: Texts, event: Event) -> Change:
    return Change({BOARD.name: names_of((*equities.matchup.board, event["card"]))})


def carry(equities: Equities, texts: Texts, event: Event) -> Carry:
    """The first player is out of position."""
    first, second = equities.holdings
    oop, ip = (
        np.ones(len(CLASS_OF)) if own.weights is None else own.weights for own in (first, second)
    )
    value = HeadsUpPot((oop, ip), USUAL_POT, (USUAL_STACK, USUAL_STACK), equities.matchup.board)
    if equities.matchup.hand_size > 2:
        value = replace(value, typed=(first.text, second.text))
    if pot := equities.pot:
        own, other = pot.stacks.tolist()
        value = replace(value, pot=pot.chips, stacks=(own, other))
        value = value.played_for(pot.stakes, pot.listed, texts)
    notices = []
    if not pot:
        made_up = say(
            "The pot of {pot} and the stack of {stack} are made up. Enter your own.",
            pot=USUAL_POT,
            stack=USUAL_STACK,
        )
        notices.append(made_up)
    if equities.matchup.dead:
        notices.append(say("This tool has no dead cards, so they are back in the deck."))
    if event["to"] == "potcontrol":
        return Carry("potcontrol", OpenHands((first.cards, second.cards), value), notices)
    return Carry("postflop", value, notices)
