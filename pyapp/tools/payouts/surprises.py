"""Notes on where a table pays something other than what was asked for."""

import math

import numpy as np

from pyapp.arrays import Floats
from pyapp.core.inputs import Inputs
from pyapp.tools.payouts import fields, offers
from pyapp.tools.payouts.event import Event
from pyapp.tools.payouts.ideal import Ideal
from pyapp.words import Message, say

FAR_BELOW = 0.6
"""Less than this share of the curve is more than a step down to the next nice amount."""


def note_surprises(inputs: Inputs, event: Event, ideal: Ideal, prizes: Floats) -> None:
    if inputs.given(fields.FIRST) and not math.isclose(prizes[0], ideal.prizes[0]):
        inputs.note(
            say(
                "Rounding makes the first prize {paid}, not {asked}.",
                paid=prizes[0],
                asked=ideal.prizes[0],
            )
        )
    if ideal.model == "anchored" and event.paid > 1 and prizes[-1] > event.least * (1 + 1e-9):
        inputs.note(
            say(
                "Rounding makes the last prize {paid}, not {asked}.",
                paid=prizes[-1],
                asked=event.least,
            )
        )
    if inputs[fields.ROUNDING] is None and prizes[-1] < FAR_BELOW * ideal.prizes[-1]:
        inputs.note(
            say(
                "For nice amounts to add up to this pool, the last prize falls far below the curve."
                " A rounder pool or a higher minimum cash prevents that."
            )
        )
    _note_low_prizes(inputs, event, ideal, prizes)


def _note_low_prizes(inputs: Inputs, event: Event, ideal: Ideal, prizes: Floats) -> None:
    least = event.least * (1 - 1e-9)
    if not prizes[-1]:
        inputs.note(
            say(
                "From {place:place} place down, the prize is nothing."
                " Pay fewer places, flatten the curve or use a finer unit.",
                place=int(np.count_nonzero(prizes)) + 1,
            )
        )
    elif prizes[-1] < least:
        inputs.note(
            say(
                "The last prize, {last}, is below the minimum cash of {least}. {advice}",
                last=prizes[-1],
                least=event.least,
                advice=_advice(ideal, least),
            )
        )
    elif ideal.prizes[-1] < least:
        inputs.note(
            say(
                "This curve falls below the minimum cash of {least}, so the lowest prizes were"
                " raised. {advice}",
                least=event.least,
                advice=_advice(ideal, least),
            )
        )


def _advice(ideal: Ideal, least: float) -> Message:
    if ideal.prizes[-1] >= least:
        return say("Rounding took it there; a finer unit would pay it.")
    if ideal.beta_max is None:
        return say("The pool is too small to pay every place that much.")
    return say("The steepest beta that pays it is {beta}.", beta=offers.beta_text(ideal.beta_max))
