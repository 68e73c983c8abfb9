"""From two Omaha ranges to the hands that are solved. Hold'em never loads this."""

from math import comb
from typing import NamedTuple

import numpy as np

from pyapp.cards.deck import Cards
from pyapp.cards.equity.matchup import one_mask
from pyapp.cards.omaha.ranges import OmahaRange
from pyapp.cards.strength import Masks
from pyapp.core.errors import InputError, blaming
from pyapp.core.inputs import Inputs
from pyapp.forms.cards import check_different
from pyapp.forms.simulation import SAMPLE_SEED, SAMPLES
from pyapp.games.postflop.omaha import OmahaHands, omaha_hands
from pyapp.reading.notation.omaha import read_omaha, suits_omaha
from pyapp.reading.text import quoted
from pyapp.steps import Steps, within
from pyapp.tools.postflop.fields import BLOCKED, HAND, IP, OOP, TRACE_ADDED
from pyapp.words import say

FIELDS = (OOP, IP)


class Ranges(NamedTuple):
    """Before the board is dealt."""

    size: int
    typed: list[OmahaRange]
    hands: list[Masks]


def read_ranges(inputs: Inputs) -> Steps[Ranges]:
    """One of the two must be Omaha."""
    typed, sizes, every = [], set[int](), []
    for field in FIELDS:
        text = inputs[field].text
        if not suits_omaha(text):
            reason = say(
                "“{text}” is hold'em, and the other range is Omaha. Write both for one game, such "
                "as AAxx and 30%.",
                text=quoted(text),
            )
            raise InputError(reason, field.name)
        with blaming(field.name):
            typed.append(read_omaha(text))
        if len(sizes := sizes | typed[-1].sizes) > 1:
            reason = say("Some hands have four cards and some have five. Give all the same number.")
            raise InputError(reason, field.name)
    size = max(sizes, default=4)
    for player, (field, own) in enumerate(zip(FIELDS, typed, strict=True)):
        every.append(hands := (yield from within(player / 2, (player + 1) / 2, own.hands(size))))
        if not len(hands):
            raise InputError(say("No Omaha hand fits this range. Widen it."), field.name)
        inputs.summaries[field.name] = say(
            "{count:count} Omaha {count:hand|hands}, {share:percent} of all",
            count=len(hands),
            share=len(hands) / comb(52, size),
        )
    return Ranges(size, typed, every)


def read_hands(inputs: Inputs, board: Cards) -> Steps[tuple[OmahaHands, OmahaHands]]:
    ranges = yield from within(0, 0.7, read_ranges(inputs))
    live = live_hands(ranges, board)
    for field, hands in zip(FIELDS, live, strict=True):
        inputs.summaries[field.name] = say(
            "{read}; {live:count} on this board", read=inputs.summaries[field.name], live=len(hands)
        )
    return (yield from within(0.7, 1, sampled(inputs, ranges.size, live, board)))


def live_hands(ranges: Ranges, board: Cards) -> list[Masks]:
    live = [hands[hands & one_mask(board) == 0] for hands in ranges.hands]
    for field, hands in zip(FIELDS, live, strict=True):
        if not len(hands):
            raise InputError(BLOCKED, field.name)
    return live


def sampled(
    inputs: Inputs, size: int, live: list[Masks], board: Cards
) -> Steps[tuple[OmahaHands, OmahaHands]]:
    samples, seed, own, found = (
        inputs[SAMPLES],
        inputs[SAMPLE_SEED],
        _own_hand(inputs, size, board),
        [],
    )
    holds = [[mask for mask in own if (hands == np.uint64(mask)).any()] for hands in live]
    traces = [] if any(holds) else own
    if traces:
        inputs.note(TRACE_ADDED)
    for player, hands in enumerate(live):
        # A large range spends none of its sample on cards that the other player is known to hold.
        possible = hands[hands & np.bitwise_and.reduce(live[1 - player]) == 0]
        hands = possible if len(hands) > samples and len(possible) else hands
        drawing = omaha_hands(hands, size, board, samples, 2 * seed + player, holds[player], traces)
        found.append((yield from within(player / 2, (player + 1) / 2, drawing)))
    if any(hands.is_sample for hands in found):
        inputs.note(
            say(
                "A range of more than {n:count} hands is solved as a sample of that many.",
                n=samples,
            )
        )
    return found[0], found[1]


def _own_hand(inputs: Inputs, size: int, board: Cards) -> list[int]:
    """Its mask, if it is given."""
    if not inputs.given(HAND):
        return []
    cards = inputs[HAND]
    if len(cards) != size:
        reason = say(
            "This has {n:count} {n:card|cards}, and the ranges' hands have {size:count}.",
            n=len(cards),
            size=size,
        )
        raise InputError(reason, HAND.name)
    check_different(board=board, hand=cards)
    return [int(one_mask(cards))]
