"""Push or fold: which hands go all-in before the flop, and which call."""

from pyapp.core.tool import Tool
from pyapp.forms.carried import for_fields
from pyapp.forms.table import to_table_form
from pyapp.tools.pushfold.edits import EDITS
from pyapp.tools.pushfold.examples import EXAMPLES
from pyapp.tools.pushfold.fields import FIELDS
from pyapp.tools.pushfold.history import absorb
from pyapp.tools.pushfold.solve import explore, result, solve
from pyapp.tools.pushfold.view import view
from pyapp.words import say

TOOL = Tool(
    title=say("Push/fold"),
    question=say("Which hands should go all-in, and which should call?"),
    order=4,
    fields=FIELDS,
    examples=EXAMPLES,
    solve=solve,
    result=result,
    view=view,
    explore=explore,
    absorb=absorb,
    receive=lambda value: for_fields(FIELDS, to_table_form(value), lock=""),
    edits=EDITS,
)
