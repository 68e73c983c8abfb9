"""How much a made hand should put in against a draw, with the cards face up or hidden."""

from dataclasses import replace
from functools import cache
from typing import Any

from pyapp.core.either import either
from pyapp.core.tool import Tool
from pyapp.forms.pasting import absorb
from pyapp.tools.potcontrol import face_down, solve, view
from pyapp.tools.potcontrol.examples import EXAMPLES
from pyapp.tools.potcontrol.fields import FIELDS, has_ranges, receive
from pyapp.words import say

FACE_UP: Tool[Any] = Tool(
    title=say("Pot control"),
    question=say("How much should a made hand put in against a draw?"),
    order=5,
    fields=FIELDS,
    examples=EXAMPLES,
    solve=solve.solve,
    result=solve.result,
    view=view.view,
    explore=solve.explore,
    receive=receive,
    edits={"ranges": face_down.with_ranges},
    summary=view.summary,
    absorb=absorb,
)


@cache
def _hidden() -> Tool[Any]:
    from pyapp.tools.potcontrol.hidden import solve, view

    return replace(
        FACE_UP,
        solve=solve.solve,
        result=solve.result,
        view=view.view,
        explore=solve.explore,
        edits={"ranges": view.to_postflop},
        summary=view.summary,
    )


TOOL = either(FACE_UP, solve.Solution, _hidden, has_ranges)
