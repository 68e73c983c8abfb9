"""Notes on where a table pays something other than what was asked for."""

import math

import numpy as np

from pyapp.arrays import Floats
from pyapp.core.inputs import Inputs
from pyapp.reading.numbers.currency import in_currency
from pyapp.tools.payouts import fields
from pyapp.tools.payouts.design import suggestions
from pyapp.tools.payouts.design.event import Event
from pyapp.tools.payouts.design.ideal import Ideal
from pyapp.tools.payouts.design.rounding import Payable
from pyapp.tools.payouts.design.tiers import Tiers
from pyapp.words import Message, say

FAR_BELOW = 0.6
"""Less than this share of the curve is more than a step down to the next nice amount."""


def note_differences(
    inputs: Inputs, event: Event, ideal: Ideal, payable: Payable, prizes: Floats
) -> None:
    """`prizes` are those in the table: the payable ones, less what each gives to a bubble save."""
    if payable.odd_prize is not None:
        tiers = Tiers(prizes)
        place = np.flatnonzero(payable.prizes == payable.odd_prize)[-1]
        inputs.note(
            say(
                "No table of nice amounts was found that adds up to {pool}, so the prize for"
                " {places} is {prize}.",
                pool=in_currency(event.pool, event.currency),
                places=tiers[int(np.searchsorted(tiers.ends, place, side="right"))],
                prize=in_currency(prizes[place], event.currency),
            )
        )

    def note_change(place: int, asked: float) -> None:
        values = {"place": place + 1, "paid": prizes[place], "asked": asked}
        if prizes[place] == payable.prizes[place]:
            inputs.note(say("Rounding gives {place:place} place {paid}, not {asked}.", **values))
        else:
            inputs.note(
                say("With the bubble save, {place:place} place gets {paid}, not {asked}.", **values)
            )

    if inputs.given(fields.FIRST) and not math.isclose(prizes[0], ideal.prizes[0]):
        note_change(0, ideal.prizes[0])
    promised = ideal.model == "anchored" or (
        ideal.model == "standard" and inputs.given(fields.MIN_CASH)
    )
    if promised and len(prizes) > 1 and prizes[-1] > ideal.least * (1 + 1e-9):
        note_change(len(prizes) - 1, ideal.least)
    if inputs[fields.ROUNDING] == "nice" and prizes[-1] < FAR_BELOW * ideal.prizes[-1]:
        inputs.note(
            say(
                "For nice amounts to add up to this pool, the last prize falls far below the curve."
                " A rounder pool or a higher minimum cash prevents that."
            )
        )
    _note_low_prizes(inputs, event, ideal, prizes, payable.prizes[-1])


def _note_low_prizes(
    inputs: Inputs, event: Event, ideal: Ideal, prizes: Floats, before_save: float
) -> None:
    least = ideal.least * (1 - 1e-9)
    if not prizes[-1]:
        inputs.note(
            say(
                "From {place:place} place down, the prize is nothing."
                " Pay fewer places, flatten the curve or use a finer unit.",
                place=int(np.count_nonzero(prizes)) + 1,
            )
        )
    elif ideal.model in ("standard", "shares") and not inputs.given(fields.MIN_CASH):
        if prizes[-1] < event.usual_min_cash:
            inputs.note(
                say(
                    "The prize for {place:place} place, {last}, is less than the buy-in of"
                    " {buyin}.",
                    place=len(prizes),
                    last=prizes[-1],
                    buyin=event.buyin,
                )
            )
    elif prizes[-1] < least:
        inputs.note(
            say(
                "The prize for {place:place} place, {last}, is below the minimum cash of {least}."
                " {advice}",
                place=len(prizes),
                last=prizes[-1],
                least=ideal.least,
                advice=_advice(ideal, least)
                if before_save < least
                else say("The bubble save took it there."),
            )
        )
    elif ideal.prizes[-1] < least:
        inputs.note(
            say(
                "This curve falls below the minimum cash of {least}, so the lowest prizes were"
                " raised. {advice}",
                least=ideal.least,
                advice=_advice(ideal, least),
            )
        )


def _advice(ideal: Ideal, least: float) -> Message:
    if ideal.prizes[-1] >= least:
        return say("Rounding took it there; a finer unit would pay it.")
    if ideal.beta_max is None:
        return say("The pool is too small to pay every place that much.")
    return say(
        "The steepest beta that pays it is {beta}.", beta=suggestions.beta_text(ideal.beta_max)
    )
