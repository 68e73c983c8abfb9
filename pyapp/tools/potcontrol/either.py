"""Known hands and ranges are solved and shown apart. The code for ranges loads at its first use."""

from typing import TYPE_CHECKING, Any

from pyapp.core.fields import Texts
from pyapp.core.inputs import Inputs
from pyapp.core.progress import Work
from pyapp.core.tool import Carry, Change, Event, Focus
from pyapp.tools.potcontrol import face_down
from pyapp.tools.potcontrol import solve as known
from pyapp.tools.potcontrol import view as known_view
from pyapp.tools.potcontrol.fields import has_ranges
from pyapp.view.blocks import Block
from pyapp.words import Message

if TYPE_CHECKING:
    from pyapp.tools.potcontrol.hidden.solve import Solution as Hidden


def solve(inputs: Inputs) -> Work[Any, "known.Solution | Hidden"]:
    if not has_ranges(inputs):
        return known.solve(inputs)
    from pyapp.tools.potcontrol.hidden import solve as hidden

    return hidden.solve(inputs)


def explore(solution: "known.Solution | Hidden") -> Work[Any, "known.Solution | Hidden"]:
    if isinstance(solution, known.Solution):
        return known.explore(solution)
    from pyapp.tools.potcontrol.hidden import solve as hidden

    return hidden.explore(solution)


def result(solution: "known.Solution | Hidden") -> dict[str, Any]:
    if isinstance(solution, known.Solution):
        return known.result(solution)
    from pyapp.tools.potcontrol.hidden import solve as hidden

    return hidden.result(solution)


def view(solution: "known.Solution | Hidden", focus: Focus) -> list[Block]:
    if isinstance(solution, known.Solution):
        return known_view.view(solution, focus)
    from pyapp.tools.potcontrol.hidden import view as hidden

    return hidden.view(solution, focus)


def summary(solution: "known.Solution | Hidden") -> Message:
    if isinstance(solution, known.Solution):
        return known_view.summary(solution)
    from pyapp.tools.potcontrol.hidden import view as hidden

    return hidden.summary(solution)


def with_ranges(solution: "known.Solution | Hidden", texts: Texts, event: Event) -> Carry | Change:
    if isinstance(solution, known.Solution):
        return face_down.with_ranges(solution, texts, event)
    from pyapp.tools.postflop.edits import FRESH_FOCUS

    return Change(solution.asked.postflop_texts(), FRESH_FOCUS, tool="postflop")
