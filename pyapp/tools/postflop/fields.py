"""The board, the two ranges, and the sizes of each round."""

from dataclasses import replace
from typing import Any

import numpy as np

from pyapp.cards.deck import Cards
from pyapp.cards.ranges import Range, blocked_by
from pyapp.core.errors import InputError
from pyapp.core.fields import Field, Notes
from pyapp.core.inputs import Inputs
from pyapp.core.tool import Change
from pyapp.forms.betting.fields import (
    RoundFields,
    bets_field,
    betting_fields,
    cleared_betting,
    raises_field,
)
from pyapp.forms.cards import card_field
from pyapp.forms.carried import for_fields, to_heads_up_form
from pyapp.forms.heads_up_pot import HeadsUpPot, to_ranges_form
from pyapp.games.postflop.hands import Hands, Matchup, holdem_hands
from pyapp.panels.range_grid import RANGE_PAD
from pyapp.poker.sizes import Sizes
from pyapp.reading.notation.locks import read_line
from pyapp.reading.notation.ranges import describe_range, read_range
from pyapp.reading.scalars import count
from pyapp.tools.postflop.examples import PRESETS
from pyapp.words import Message, say

ACCURACIES = {3: 0.01, 4: 0.005, 5: 0.001}
"""The default, by the cards on the board."""


def _range_field(name: str, label: Message, help: Message) -> Field[Range]:
    return Field(
        name,
        label,
        help,
        read_range,
        control="line",
        presets=PRESETS,
        pad=RANGE_PAD,
        echo=describe_range,
    )


def _later(field: Field[Sizes]) -> Field[Sizes]:
    return replace(field, placeholder=say("Each player's own"), more=True)


def _read_line(text: str, _notes: Notes) -> tuple[str, ...]:
    return read_line(text)


BOARD = card_field(
    "board", say("Board"), say("Three, four or five cards, such as Ks9h5d."), (3, 4, 5)
)
OOP = _range_field(
    "oop", say("OOP's range"), say("The first player's hands, such as TT+,A9s-A6s,KQo,76s:0.5.")
)
IP = _range_field(
    "ip", say("IP's range"), say("The second player's hands, such as TT+,A9s-A6s,KQo,76s:0.5.")
)
BETTING = betting_fields(chips="", bets="75%", accuracy="")
LATER_SIZES = (
    _later(bets_field("turn_bets", say("Turn bets"))),
    _later(raises_field("turn_raises", say("Turn raises"))),
    _later(bets_field("river_bets", say("River bets"))),
    _later(raises_field("river_raises", say("River raises"))),
)
LINE = Field(
    "line",
    say("Line to list"),
    say("Where to start looking: the actions and cards so far, such as check/check/5d."),
    _read_line,
    control="text",
    more=True,
)
DEPTH = Field(
    "depth",
    say("Rounds to list"),
    say("For the command and Python: how many rounds the results list from that line."),
    count(at_least=1, at_most=3),
    "1",
    "count",
    more=True,
)
FIELDS: tuple[Field[Any], ...] = (
    BOARD,
    OOP,
    IP,
    *BETTING.first,
    *BETTING.more(LATER_SIZES),
    LINE,
    DEPTH,
)


def read_matchup(inputs: Inputs) -> Matchup:
    board = inputs[BOARD]
    matchup = Matchup((_read_hands(inputs, OOP, board), _read_hands(inputs, IP, board)), board)
    if not matchup.can_meet:
        reason = say("Every hand here shares a card with every hand of OOP's. Widen one range.")
        raise InputError(reason, IP.name)
    return matchup


def round_fields(inputs: Inputs, board: Cards) -> list[RoundFields]:
    """Where each round's sizes come from. The first round always has the players' own."""
    own, unused = BETTING.sizes, 2 * (len(board) - 3)
    for field in LATER_SIZES[:unused]:
        inputs.ignore(field)
    later = LATER_SIZES[unused:]
    return [own] + [
        RoundFields(
            (bets, bets) if inputs.given(bets) else own.bets,
            (raises, raises) if inputs.given(raises) else own.raises,
        )
        for bets, raises in zip(later[::2], later[1::2], strict=True)
    ]


def read_accuracy(inputs: Inputs, board: Cards) -> float:
    return inputs[BETTING.accuracy] if inputs.given(BETTING.accuracy) else ACCURACIES[len(board)]


def receive(value: object) -> Change:
    change = to_ranges_form(value) if isinstance(value, HeadsUpPot) else to_heads_up_form(value)
    texts = {**cleared_betting(FIELDS), **change.fields}
    return for_fields(FIELDS, change, **texts, line="", depth="")


def _read_hands(inputs: Inputs, field: Field[Range], board: Cards) -> Hands:
    typed = inputs[field]
    live = typed * ~blocked_by(board)
    if not typed.any():
        reason = say("This range is empty. Give at least one hand a weight above 0.")
        raise InputError(reason, field.name)
    if not live.any():
        reason = say("The board blocks every hand in this range. Add a hand without its cards.")
        raise InputError(reason, field.name)
    inputs.summaries[field.name] = say(
        "{read}; {live:count} on this board",
        read=describe_range(typed),
        live=np.count_nonzero(live),
    )
    return holdem_hands(live, board)
