"""The AKQ game and its relatives: `postflop` with one card each and no board."""

from pyapp.core.tool import Tool
from pyapp.forms.pasting import absorb
from pyapp.panels.betting.lock_edits import EDITS
from pyapp.tools.akq import examples, fields, frequency, solve, view
from pyapp.tools.postflop.results import result
from pyapp.words import say

TOOL = Tool(
    say("AKQ game"),
    say("Why bluff, and how often?"),
    6,
    fields.FIELDS,
    examples.EXAMPLES,
    solve.solve,
    result,
    view.view,
    explore=solve.explore,
    absorb=absorb,
    edits=EDITS,
    receive=fields.receive,
    refine=frequency.refine,
    is_ready=frequency.is_ready,
    summary=view.summary,
)
