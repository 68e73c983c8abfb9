"""Endless questions before the flop, from tables that are dealt and solved as the user goes."""

from pyapp.core.tool import Tool
from pyapp.tools.train.edits import EDITS
from pyapp.tools.train.examples import EXAMPLES
from pyapp.tools.train.fields import FIELDS
from pyapp.tools.train.solve import is_ready, refine, result, solve
from pyapp.tools.train.view import summary, view
from pyapp.words import say

TOOL = Tool(
    title=say("Train"),
    question=say("Would I find the right play?"),
    order=4,
    group="study",
    fields=FIELDS,
    examples=EXAMPLES,
    solve=solve,
    result=result,
    view=view,
    refine=refine,
    is_ready=is_ready,
    summary=summary,
    edits=EDITS,
)
