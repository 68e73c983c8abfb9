"""Push or fold: `preflop` with all-ins alone, as one sheet of ranges."""

from dataclasses import replace

from pyapp.forms.carried import for_fields
from pyapp.tools import preflop
from pyapp.tools.preflop.edits import receive
from pyapp.tools.preflop.solve import compare_with_icm
from pyapp.tools.pushfold.examples import EXAMPLES
from pyapp.tools.pushfold.solve import FIELDS, result, solve
from pyapp.tools.pushfold.view import to_preflop, view
from pyapp.words import say

TOOL = replace(
    preflop.TOOL,
    title=say("Push/fold"),
    question=say("Which hands should push, and which should call?"),
    order=4,
    listed=False,
    fields=FIELDS,
    examples=EXAMPLES,
    solve=solve,
    result=result,
    view=view,
    explore=compare_with_icm,
    edits={**preflop.TOOL.edits, "preflop": to_preflop},
    receive=lambda value: for_fields(FIELDS, receive(value)),
)
