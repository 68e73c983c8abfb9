"""An existing table beside the curves: how well each describes it."""

from dataclasses import dataclass
from typing import Any

from pyapp.arrays import Floats
from pyapp.core.errors import InputError
from pyapp.core.inputs import Inputs
from pyapp.core.progress import Work, stage
from pyapp.forms.tickets import with_tickets
from pyapp.tools.payouts import fields
from pyapp.tournament.prizes.fits import Fit, fit_models
from pyapp.words import say


@dataclass(frozen=True)
class Fitted:
    prizes: Floats
    fits: dict[str, Fit]


def fit_table(inputs: Inputs) -> Work[Any, Fitted]:
    listed = yield from inputs.stream(fields.FIT)
    inputs.summaries[fields.FIT.name] = listed.summary
    if listed.percent and listed.tickets.any():
        raise InputError(say("Tickets cannot be added to percentages. Give amounts."), "fit")
    values = with_tickets(inputs, fields.TICKET, listed)
    prizes = values[values > 0]
    if len(prizes) < 2:
        raise InputError(say("Give at least two prizes above 0, such as 50 30 20."), "fit")
    if len(prizes) < len(values):
        inputs.note(say("Prizes of 0 have no place on a log scale, and were left out."))
    return Fitted(prizes, (yield from stage(say("Fitting the curves"), fit_models(prizes))))


def fit_result(fitted: Fitted) -> dict[str, Any]:
    fits = fitted.fits
    return {
        "beta": fits["geometric"].parameter,
        "alpha": fits["power"].parameter,
        "anchored_alpha": fits["anchored"].parameter,
        "r2": {model: fit.r2 for model, fit in fits.items()},
        "typical_miss": {model: fit.typical_miss for model, fit in fits.items()},
    }
