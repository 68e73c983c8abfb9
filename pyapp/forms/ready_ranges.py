"""Ranges that a range field offers at a tap. The charts' generator writes them."""

import json

from pyapp.on_demand import read_data
from pyapp.words import Message, say

DATA = "games/charts/data/ready_made.json"
SOURCE = ("six", 100)
READY_MADE = {
    "LJ raise": say("Early open"),
    "BTN raise": say("Button open"),
    "BTN raise/BB call": say("Big blind call"),
    "BTN raise/BB raise": say("Big blind three-bet"),
    "BTN raise/BB raise/BTN call": say("Button calls a three-bet"),
}
"""By the actions, less the folds."""


def ready_ranges() -> list[tuple[Message, str]]:
    texts = json.loads(read_data(DATA))
    return [*((label, texts[line]) for line, label in READY_MADE.items()), (say("Any two"), "any")]
