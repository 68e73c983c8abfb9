"""The flop, the turn and the river: two hold'em or Omaha ranges, solved to the end of the hand."""

from pyapp.core.tool import Tool
from pyapp.forms.pasting import absorb
from pyapp.tools.postflop import edits, examples, fields, refining, results, solve, view
from pyapp.words import say

TOOL = Tool(
    say("Postflop"),
    say("How should these ranges play the flop, turn and river?"),
    2,
    fields.FIELDS,
    examples.EXAMPLES,
    solve.solve,
    results.result,
    view.view,
    explore=solve.explore,
    absorb=absorb,
    edits=edits.EDITS,
    receive=edits.receive,
    refine=refining.refine,
    summary=view.summary,
    group="play",
)
