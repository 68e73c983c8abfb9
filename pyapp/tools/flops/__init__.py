"""One postflop spot on many flops. On the page it is a tab of Postflop."""

from pyapp.core.tool import Tool
from pyapp.forms.pasting import absorb
from pyapp.tools.flops import edits, examples, fields, report, solve, view
from pyapp.words import say

TOOL = Tool(
    say("Many flops"),
    say("How does the play change from flop to flop?"),
    7,
    fields.FIELDS,
    examples.EXAMPLES,
    solve.solve,
    report.result,
    view.view,
    absorb=absorb,
    edits=edits.EDITS,
    summary=view.summary,
    listed=False,
)
