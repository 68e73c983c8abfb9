"""The tool's fields, and the spot that they describe."""

import math
from dataclasses import replace
from typing import Any

from pyapp.cards.deck import Cards, names_of
from pyapp.core.errors import InputError
from pyapp.core.fields import Field, Notes, OwnRanges, Scale, When, choice_field
from pyapp.core.inputs import Inputs, Mark
from pyapp.core.limits import RAISES
from pyapp.core.progress import Work, stage
from pyapp.core.tool import Change
from pyapp.forms import stakes
from pyapp.forms.cards import card_field, check_different
from pyapp.forms.carried import for_fields, to_heads_up_form
from pyapp.forms.heads_up_pot import pot_texts
from pyapp.forms.open_hands import OpenHands
from pyapp.forms.simulation import SAMPLE_SEED, SAMPLES
from pyapp.forms.stakes import POT, STACKS, HeadsUpStakes, read_stakes, stakes_fields
from pyapp.games.potcontrol.runouts import Deal, Runouts, counted_runouts, dealt_runouts
from pyapp.games.potcontrol.spot import ANY_SIZE, DRAW, MADE, Spot
from pyapp.panels.typed_range import read_typed
from pyapp.reading.lists.readers import numbers
from pyapp.reading.scalars import count
from pyapp.reading.text import pattern
from pyapp.words import Message, say

MOST_UNSEEN = 100
WIDEST_RATIO = 1e12
WIDEST_ANY_SIZE_RATIO = 1e6
"""Beyond these, rounding could decide between two actions."""

_OF_A_RANGE = r"(?i)xx|[%+!:]"
_LIMIT = (When("betting", ("limit",)),)

STACK = replace(stakes.STACK, slider=Scale(10, 1500, 10), when=(When(STACKS.name, ("",)),))
BETTING = choice_field(
    "betting",
    say("Betting"),
    say("Which sizes may be bet. A bet larger than the stack is all-in."),
    {
        "limit": say("Limit"),
        "pot": say("Pot-sized only"),
        "potlimit": say("Pot-limit"),
        "nolimit": say("No-limit"),
    },
    default="pot",
)
BETS = Field(
    "bets",
    say("Bet in each round"),
    say("One size for both rounds, or one for each, like 20 40."),
    numbers(above=0),
    control="text",
    when=_LIMIT,
)
OUTS = Field(
    "outs",
    say("Outs"),
    say("How many cards win for the draw. Leave it empty to give real cards instead."),
    count(),
    control="count",
    slider=Scale(0, 25, 1),
)
_COUNTED = ("outs", "unseen", "cards")


def _hand_field(name: str, label: Message, placeholder: Message) -> Field[Cards | str]:
    """Its value is a hand's cards, or a range's text."""
    help = say("Two cards for hold'em, four or five for Omaha, or a range such as AAxx or 30%.")
    cards = card_field(name, label, help, (2, 4, 5), placeholder=placeholder, clears=_COUNTED)

    def read(text: str, notes: Notes) -> Cards | str:
        try:
            return cards.read(text, notes)
        except InputError as no_hand:
            try:
                return read_typed(text, []).text
            except InputError as no_range:
                raise (no_range if pattern(_OF_A_RANGE).search(text) else no_hand) from None

    field = Field(name, label, help, read, control="text", placeholder=placeholder, pad=cards.pad)
    return replace(field, own_ranges=OwnRanges(clears=_COUNTED))


MADE_HAND = _hand_field("made", say("Made hand"), say("In place of outs, e.g. AhAd"))
DRAWING_HAND = _hand_field("draw", say("Draw"), say("e.g. {cards}", cards="8c7c"))
HANDS = (MADE_HAND, DRAWING_HAND)
BOARD = card_field(
    "board",
    say("Board"),
    say("Three cards on the flop, or four on the turn."),
    (3, 4),
    placeholder=say("e.g. {cards}", cards="9c6c2d"),
    clears=_COUNTED,
)
FIRST = choice_field(
    "first",
    say("First to act"),
    say("Who acts first in every round."),
    {"made": say("Made hand"), "draw": say("Draw")},
    default="made",
    more=True,
)
CARDS = Field(
    "cards",
    say("Cards to come"),
    say("1 or 2, with a round of betting before each."),
    count(at_least=1, at_most=2),
    default="2",
    control="count",
    more=True,
)
UNSEEN = Field(
    "unseen",
    say("Unseen cards"),
    say("The cards that could come next: 45 if left empty, or 44 with one card to come."),
    count(at_least=1, at_most=MOST_UNSEEN),
    control="count",
    more=True,
)
CAP = Field(
    "cap",
    say("Cap"),
    say("The most bets and raises in one round."),
    count(at_least=1, at_most=RAISES),
    default="4",
    control="count",
    when=_LIMIT,
    more=True,
)

SAMPLING = (replace(SAMPLES, default="400"), SAMPLE_SEED)

FIELDS = (
    *(POT, BETTING, BETS, STACK, OUTS, MADE_HAND, DRAWING_HAND, BOARD, FIRST, CARDS, UNSEEN, CAP),
    *stakes_fields(),
    *SAMPLING,
)


def receive(value: object) -> Change:
    change = _open_hands(value) if isinstance(value, OpenHands) else to_heads_up_form(value)
    return for_fields(FIELDS, change, betting="pot", bets="", cap="")


def _open_hands(value: OpenHands) -> Change:
    """The hand that is ahead now is the made hand. The one given first still acts first."""
    (made, draw), pot, first = value.hands, value.pot, "made"
    if Deal(made, draw, pot.board).lead() < 0:
        made, draw, pot, first = draw, made, pot.reversed(), "draw"
    cards = {"made": names_of(made), "draw": names_of(draw), "board": names_of(pot.board)}
    return Change(dict.fromkeys(_COUNTED, "") | cards | pot_texts(pot) | {"first": first})


def has_ranges(inputs: Inputs) -> bool:
    return not inputs.given(OUTS) and any(isinstance(inputs.optional(own), str) for own in HANDS)


def read_spot(inputs: Inputs) -> Work[Any, tuple[Spot, HeadsUpStakes, Deal | None]]:
    chosen, deal = (yield from read_chosen(inputs)), _read_deal(inputs)
    if deal:
        runouts = yield from stage(say("Dealing the cards to come"), dealt_runouts(deal))
        _check_counts(inputs, runouts)
    else:
        runouts = _read_outs(inputs)
    for field in SAMPLING:
        inputs.ignore(field)
    spot = spot_of(inputs, chosen, runouts)
    if spot.any_size:
        inputs.note(say("Bets may be any real number, with no minimum bet or raise."))
    return spot, chosen, deal


def read_chosen(inputs: Inputs) -> Work[Any, HeadsUpStakes]:
    pot, betting = inputs[POT], inputs[BETTING]
    chosen = yield from read_stakes(inputs, STACK, pot)
    widest = WIDEST_ANY_SIZE_RATIO if betting in ANY_SIZE else WIDEST_RATIO
    _check_ratio(chosen.stack, pot, widest, STACKS if inputs.given(STACKS) else STACK)
    return chosen


def spot_of(inputs: Inputs, chosen: HeadsUpStakes, runouts: Runouts) -> Spot:
    first = MADE if inputs[FIRST] == "made" else DRAW
    spot = Spot(inputs[POT], chosen.stack, runouts, inputs[BETTING], first)
    if spot.betting == "limit":
        spot = replace(spot, bets=_read_bets(inputs, spot), cap=inputs[CAP])
    inputs.marks[STACK.name] = _stack_mark(spot)
    return spot


def _stack_mark(spot: Spot) -> Mark:
    """The slider covers the stacks over which the best line changes."""
    if spot.betting == "limit":
        value, label, most = spot.bets[0], say("One bet"), spot.cap * sum(spot.bets)
    else:
        value, label, most = spot.pot, say("One pot"), 15 * spot.pot
    step = 10.0 ** math.floor(math.log10(most / 100) + 1e-9)
    return Mark(value, label, Scale(step, most, step))


def _check_ratio(amount: float, pot: float, widest: float, field: Field[Any]) -> None:
    if max(amount / pot, pot / amount) > widest * (1 + 1e-12):
        reason = say(
            "This is out of all proportion to the pot. Keep it within a factor of {most:count}.",
            most=widest,
        )
        raise InputError(reason, field.name)


def _read_bets(inputs: Inputs, spot: Spot) -> tuple[float, ...]:
    bets, rounds = inputs[BETS], spot.runouts.cards_to_come
    if len(bets) > 2:
        reason = say("There are at most two rounds. Give one size, or two, like 20 40.")
        raise InputError(reason, BETS.name)
    if len(bets) > rounds:
        inputs.note(say("With one card to come there is one round, so the first bet size is used."))
    for bet in bets[:rounds]:
        _check_ratio(bet, spot.pot, WIDEST_RATIO, BETS)
    return tuple((bets * 2)[:rounds])


def _read_outs(inputs: Inputs) -> Runouts:
    if not inputs.given(OUTS):
        raise InputError(say("Give the draw's outs, or both hands and the board."), OUTS.name)
    outs, cards = inputs[OUTS], inputs[CARDS]
    unseen = inputs.optional(UNSEEN) or 43 + cards
    if unseen < cards:
        raise InputError(say("Two cards to come need at least 2 unseen cards."), UNSEEN.name)
    if outs > unseen:
        reason = say(
            "There are more outs than the {unseen:count} unseen cards. Use at most that many.",
            unseen=unseen,
        )
        raise InputError(reason, OUTS.name)
    return counted_runouts(outs, unseen, cards)


def _read_deal(inputs: Inputs) -> Deal | None:
    filled = [field for field in (*HANDS, BOARD) if inputs.given(field)]
    if not filled:
        return None
    if inputs.given(OUTS):
        reason = say(
            "Outs and real cards cannot be used together. To use the cards, clear “{outs}”. "
            "To count outs, clear {cards}.",
            outs=OUTS.label,
            cards=[say("“{label}”", label=field.label) for field in filled],
        )
        raise InputError(reason, OUTS.name)
    made, draw = inputs[MADE_HAND], inputs[DRAWING_HAND]
    assert not isinstance(made, str)
    assert not isinstance(draw, str)
    if len(made) != len(draw):
        reason = say(
            "The made hand has {made:count} cards and the draw has {draw:count}. "
            "Give both the same number.",
            made=len(made),
            draw=len(draw),
        )
        raise InputError(reason, DRAWING_HAND.name)
    deal = Deal(made, draw, inputs[BOARD])
    check_different(made=made, draw=draw, board=deal.board)
    if deal.lead() < 0:
        inputs.note(say("The hand given as the draw is already ahead on this board."))
    return deal


def _check_counts(inputs: Inputs, runouts: Runouts) -> None:
    """Real cards settle these two numbers."""
    for field, actual in ((CARDS, runouts.cards_to_come), (UNSEEN, runouts.unseen)):
        if inputs.given(field) and inputs[field] != actual:
            reason = say(
                "With these hands and this board it is {actual:count}. Clear “{label}”.",
                label=field.label,
                actual=actual,
            )
            raise InputError(reason, field.name)
        inputs.ignore(field)
