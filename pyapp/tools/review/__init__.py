"""A file or a library of hands: which of the user's decisions were mistakes, and their cost."""

from dataclasses import replace
from functools import cache
from typing import Any

from pyapp.core.either import either
from pyapp.core.tool import Tool
from pyapp.tools.review import edits, solve, view
from pyapp.tools.review.examples import EXAMPLES
from pyapp.tools.review.fields import FIELDS, LIBRARY
from pyapp.tools.review.results import result
from pyapp.tools.review.reviewed import Review
from pyapp.words import say

FROM_THE_FORM: Tool[Any] = Tool(
    title=say("Review"),
    question=say("Where did I go wrong last night?"),
    order=3,
    group="review",
    fields=FIELDS,
    examples=EXAMPLES,
    solve=solve.solve,
    explore=solve.explore,
    explores_at_length=True,
    result=result,
    view=view.view,
    summary=view.summary,
    absorb=edits.absorb,
    edits={"choose": edits.choose, "solver": edits.to_solver},
    receive=edits.receive,
)


@cache
def _from_the_library() -> Tool[Any]:
    from pyapp.tools.review.library import opening, view

    return replace(
        FROM_THE_FORM,
        solve=opening.solve,
        explore=opening.explore,
        fetch=opening.fetch,
        view=view.view,
        summary=view.summary,
        edits={"choose": view.choose, "solver": view.to_solver},
    )


TOOL = either(FROM_THE_FORM, Review, _from_the_library, lambda inputs: inputs[LIBRARY] == "yes")
