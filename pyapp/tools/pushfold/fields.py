"""The fields of `pushfold`: those of `preflop`, less the ones that shape the tree."""

from typing import Any

from pyapp.core.inputs import Inputs
from pyapp.core.notes import IN_THE_VIEW, coded
from pyapp.core.progress import Work
from pyapp.forms.accuracy import accuracy_field
from pyapp.forms.table import read_seating
from pyapp.games.preflop import PUSH_OR_FOLD
from pyapp.tools.preflop import fields as preflop
from pyapp.tools.preflop.spots import has_second_caller
from pyapp.words import say

FEW_SEATS = 4
FEW_SEATS_ACCURACY = 1e-5
MANY_SEATS_ACCURACY = 1e-3

ACCURACY = accuracy_field(preflop.ACCURACY_HELP)
FIELDS = (
    *(field for field in preflop.FIELDS if field not in (*preflop.TREE_FIELDS, preflop.ACCURACY)),
    ACCURACY,
)


def read_scenario(inputs: Inputs) -> Work[Any, preflop.Scenario]:
    seating = yield from read_seating(inputs)
    table = seating.table
    usual = FEW_SEATS_ACCURACY if table.seats <= FEW_SEATS else MANY_SEATS_ACCURACY
    accuracy = inputs.optional(ACCURACY) or usual
    scenario = yield from preflop.scenario_of(inputs, seating, PUSH_OR_FOLD, accuracy)
    if has_second_caller(scenario.tree):
        note = say("Here at most one seat calls a push. The preflop tool allows a second.")
        inputs.note(coded(IN_THE_VIEW, note))
    return scenario
