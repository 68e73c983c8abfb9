"""Notes on where a table pays something other than what was asked for."""

import math

import numpy as np

from pyapp.arrays import Floats
from pyapp.core.inputs import Inputs
from pyapp.tools.payouts import fields, suggestions
from pyapp.tools.payouts.event import Event
from pyapp.tools.payouts.ideal import Ideal
from pyapp.words import Message, say

FAR_BELOW = 0.6
"""Less than this share of the curve is more than a step down to the next nice amount."""


def note_differences(inputs: Inputs, event: Event, ideal: Ideal, prizes: Floats) -> None:
    if inputs.given(fields.FIRST) and not math.isclose(prizes[0], ideal.prizes[0]):
        inputs.note(
            say(
                "Rounding makes the first prize {paid}, not {asked}.",
                paid=prizes[0],
                asked=ideal.prizes[0],
            )
        )
    promised = ideal.model == "anchored" or (
        ideal.model == "standard" and inputs.given(fields.MIN_CASH)
    )
    if promised and len(prizes) > 1 and prizes[-1] > ideal.least * (1 + 1e-9):
        inputs.note(
            say(
                "Rounding makes the last prize {paid}, not {asked}.",
                paid=prizes[-1],
                asked=ideal.least,
            )
        )
    if inputs[fields.ROUNDING] == "nice" and prizes[-1] < FAR_BELOW * ideal.prizes[-1]:
        inputs.note(
            say(
                "For nice amounts to add up to this pool, the last prize falls far below the curve."
                " A rounder pool or a higher minimum cash prevents that."
            )
        )
    _note_low_prizes(inputs, event, ideal, prizes)


def _note_low_prizes(inputs: Inputs, event: Event, ideal: Ideal, prizes: Floats) -> None:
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
        if prizes[-1] < event.buyin:
            inputs.note(
                say(
                    "The last prize, {last}, is less than the buy-in of {buyin}.",
                    last=prizes[-1],
                    buyin=event.buyin,
                )
            )
    elif prizes[-1] < least:
        inputs.note(
            say(
                "The last prize, {last}, is below the minimum cash of {least}. {advice}",
                last=prizes[-1],
                least=ideal.least,
                advice=_advice(ideal, least),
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
