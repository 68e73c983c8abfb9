"""Solved ranges at a glance, for the common formats and depths."""

from pyapp.core.tool import Example, Tool
from pyapp.tools.charts.edits import EDITS
from pyapp.tools.charts.fields import FIELDS
from pyapp.tools.charts.solve import result, solve
from pyapp.tools.charts.view import view
from pyapp.words import say

TOOL = Tool(
    title=say("Charts"),
    question=say("Which hands do I play from this seat?"),
    order=-1,
    group="play",
    fields=FIELDS,
    examples=[
        Example(
            say("A tournament"),
            say("Nine seats with 30 big blinds each, and a big-blind ante."),
            {"format": "nine", "depth": "30"},
        )
    ],
    solve=solve,
    result=result,
    view=view,
    edits=EDITS,
)
