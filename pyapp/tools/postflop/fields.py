"""The board, the two ranges, and the sizes of each round."""

from dataclasses import replace
from typing import Any

import numpy as np

from pyapp.cards.deck import Cards
from pyapp.cards.ranges import Range, blocked_by
from pyapp.core.errors import InputError
from pyapp.core.fields import Field, OwnRanges, Texts, choice_field
from pyapp.core.inputs import Inputs
from pyapp.core.progress import Work, stage
from pyapp.forms.betting.fields import (
    RAKE,
    RAKE_CAP,
    RoundFields,
    bets_field,
    betting_fields,
    raises_field,
)
from pyapp.forms.betting.setup import Setup, read_setup
from pyapp.forms.cards import card_field
from pyapp.forms.ready_ranges import ready_ranges
from pyapp.forms.simulation import SAMPLE_SEED, SAMPLES
from pyapp.games.postflop.hands import Hands, Matchup, holdem_hands
from pyapp.games.postflop.quick.size import USUAL_ACCURACY
from pyapp.panels.typed_range import TYPED_PAD, TypedRange, is_omaha_range, read_typed
from pyapp.poker.sizes import Sizes
from pyapp.reading.notation.cards import read_cards
from pyapp.reading.notation.locks import read_line
from pyapp.reading.notation.ranges import describe_range
from pyapp.reading.scalars import count
from pyapp.words import Message, say

ACCURACIES = {3: 0.01, 4: 0.005, 5: 0.001}
"""The default, by the cards on the board."""
OMAHA_ACCURACIES = {3: 0.01, 4: 0.02, 5: 0.002}
CANNOT_MEET = say("Every hand here shares a card with every hand of OOP's. Widen one range.")
BLOCKED = say("The board blocks every hand in this range. Add a hand without its cards.")
TRACE_ADDED = say("Your hand is not in the solved range, so a trace of it was added.")


def _is_holdem(texts: Texts) -> bool:
    return not any(is_omaha_range(texts.get(field.name, "")) for field in (OOP, IP))


def _range_field(name: str, label: Message, help: Message) -> Field[TypedRange]:
    return Field(
        name,
        label,
        help,
        read_typed,
        control="line",
        presets=ready_ranges(),
        presets_suit=_is_holdem,
        pad=TYPED_PAD,
        own_ranges=OwnRanges(),
        echo=lambda typed: "" if typed.weights is None else describe_range(typed.weights),
    )


def _later(field: Field[Sizes]) -> Field[Sizes]:
    return replace(field, placeholder=say("Each player's own"), more=True)


BOARD = card_field(
    "board", say("Board"), say("Three, four or five cards, such as Ks9h5d."), (3, 4, 5)
)
OOP = _range_field(
    "oop",
    say("OOP's range"),
    say("The first player's hands, such as TT+,A9s-A6s,76s:0.5, or in Omaha AAxx."),
)
IP = _range_field(
    "ip",
    say("IP's range"),
    say("The second player's hands, such as TT+,A9s-A6s,76s:0.5, or in Omaha 30% !AAxx."),
)
BETTING = betting_fields(chips="", bets="75%", raises="3x", accuracy="")
LATER_SIZES = (
    _later(bets_field("turn_bets", say("Turn bets"))),
    _later(raises_field("turn_raises", say("Turn raises"))),
    _later(bets_field("river_bets", say("River bets"))),
    _later(raises_field("river_raises", say("River raises"))),
)
DETAIL = choice_field(
    "detail",
    say("Detail"),
    say(
        "The quick game plays the flop hand by hand and the later rounds coarsely. Automatic uses "
        "it when the full game would take more than a few seconds."
    ),
    {"auto": say("Automatic"), "quick": say("Quick"), "full": say("Full")},
    default="auto",
    more=True,
)
LINE = Field(
    "line",
    say("Line to list"),
    say("Where to start looking: the actions and cards so far, such as check/check/5d."),
    lambda text, _notes: read_line(text),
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
HAND = Field(
    "hand",
    say("Your Omaha hand"),
    say("Four or five cards, such as AcAdKhKs. It is always in the sample, and gets a verdict."),
    read_cards,
    control="text",
    more=True,
    chosen_for=("oop", "ip", "board"),
    resets_focus=("hand",),
)
SPOT_FIELDS: tuple[Field[Any], ...] = (
    OOP,
    IP,
    *BETTING.first,
    *BETTING.more(LATER_SIZES, (RAKE, RAKE_CAP, DETAIL)),
    SAMPLES,
    SAMPLE_SEED,
)
FIELDS: tuple[Field[Any], ...] = (BOARD, HAND, *SPOT_FIELDS, LINE, DEPTH)


def is_omaha(inputs: Inputs) -> bool:
    if any(inputs[field].weights is None for field in (OOP, IP)):
        return True
    for field in (HAND, SAMPLES, SAMPLE_SEED):
        inputs.ignore(field)
    return False


def read_matchup(inputs: Inputs) -> Work[Any, Matchup]:
    board = inputs[BOARD]
    if is_omaha(inputs):
        from pyapp.tools.postflop.omaha import read_hands

        hands: tuple[Hands, Hands] = yield from stage(say("Reading"), read_hands(inputs, board))
    else:
        hands = _read_hands(inputs, OOP, board), _read_hands(inputs, IP, board)
    matchup = Matchup(hands, board)
    if not matchup.can_meet:
        raise InputError(CANNOT_MEET, IP.name)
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


def read_game(inputs: Inputs, matchup: Matchup) -> Work[Any, tuple[Setup, float]]:
    """The game, and the accuracy to solve it to."""
    detail, board = inputs[DETAIL], matchup.board
    if detail == "quick" and len(board) > 3:
        inputs.note(say("Only a flop has a quick game, so this was solved in full."))
    accuracy = inputs.optional(BETTING.accuracy)
    setup = yield from read_setup(inputs, BETTING, round_fields(inputs, board), matchup, detail)
    usual = USUAL_ACCURACY if setup.is_quick else ACCURACIES[len(board)]
    return setup, accuracy or (OMAHA_ACCURACIES[len(board)] if matchup.is_omaha else usual)


def read_weights(inputs: Inputs, field: Field[TypedRange]) -> Range:
    typed = inputs[field].weights
    assert typed is not None
    if not typed.any():
        reason = say("This range is empty. Give at least one hand a weight above 0.")
        raise InputError(reason, field.name)
    return typed


def _read_hands(inputs: Inputs, field: Field[TypedRange], board: Cards) -> Hands:
    typed = read_weights(inputs, field)
    live = typed * ~blocked_by(board)
    if not live.any():
        raise InputError(BLOCKED, field.name)
    inputs.summaries[field.name] = say(
        "{read}; {live:count} on this board",
        read=describe_range(typed),
        live=np.count_nonzero(live),
    )
    return holdem_hands(live, board)
