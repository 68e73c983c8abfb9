"""The range fields' ready-made ranges, which are kept apart so that they need no download."""

import json

from pyapp.forms.ready_ranges import READY_MADE, SOURCE
from pyapp.games.charts import load_chart
from pyapp.panels.preflop_ranges import range_text
from pyapp.steps import finish
from pyapp.tools.charts.lines import key_of

STEP = 0.25
"""Weights this coarse keep the text short enough to edit."""


def ready_made_file() -> str:
    chart = finish(load_chart(*SOURCE))
    spots, texts = {key_of(node): node for node in chart.decisions}, {}
    for line in READY_MADE:
        key, _, kind = line.rpartition(" ")
        node = spots[key]
        taken = [action.kind.value for action in node.actions].index(kind)
        weights = chart.range_of(node.seat, node.children[taken])
        texts[line] = range_text((weights / STEP).round() * STEP)
    return json.dumps(texts, indent=2) + "\n"
