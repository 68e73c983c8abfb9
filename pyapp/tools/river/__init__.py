"""Another name for `postflop`, which opens on a river."""

from dataclasses import replace

from pyapp.tools import postflop
from pyapp.tools.postflop.examples import RIVERS
from pyapp.words import say

TOOL = replace(
    postflop.TOOL,
    title=say("River solver"),
    question=say("How should these ranges play the river?"),
    fields=[
        replace(field, default="0.1%") if field.name == "accuracy" else field
        for field in postflop.TOOL.fields
    ],
    examples=RIVERS,
    listed=False,
)
