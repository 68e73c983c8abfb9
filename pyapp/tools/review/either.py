"""The tool's parts for either source of hands: the form, or the library.

The library's code is imported only once it is chosen.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from pyapp.core.fields import Texts
from pyapp.core.inputs import Inputs
from pyapp.core.progress import Work
from pyapp.core.tool import Carry, Change, Event, Focus
from pyapp.tools.review import edits, solve, view
from pyapp.tools.review.fields import LIBRARY
from pyapp.tools.review.reviewed import Review
from pyapp.view.blocks import Block
from pyapp.words import Text

if TYPE_CHECKING:
    from pyapp.tools.review.library.holdings import Library


def solved(inputs: Inputs) -> Work[Any, Any]:
    if inputs[LIBRARY] == "no":
        return (yield from solve.solve(inputs))
    from pyapp.tools.review.library import opening

    return (yield from opening.solve(inputs))


def explored(hands: "Review | Library") -> Work[Any, Any]:
    if isinstance(hands, Review):
        return solve.explore(hands)
    from pyapp.tools.review.library import opening

    return opening.explore(hands)


def fetched(hands: "Review | Library", focus: Focus) -> Work[Any, None] | None:
    if isinstance(hands, Review):
        return None
    from pyapp.tools.review.library import opening

    return opening.fetch(hands, focus)


def blocks_of(hands: "Review | Library", focus: Focus) -> Sequence[Block]:
    if isinstance(hands, Review):
        return view.view(hands, focus)
    from pyapp.tools.review.library import view as shown

    return shown.view(hands, focus)


def summary_of(hands: "Review | Library") -> Text:
    if isinstance(hands, Review):
        return view.summary(hands)
    from pyapp.tools.review.library import view as shown

    return shown.summary(hands)


def _choose(hands: "Review | Library", texts: Texts, event: Event) -> Change:
    if isinstance(hands, Review):
        return edits.choose(hands, texts, event)
    from pyapp.tools.review.library import view as shown

    return shown.choose(hands, texts, event)


def _to_solver(hands: "Review | Library", texts: Texts, event: Event) -> Carry | Change:
    if isinstance(hands, Review):
        return edits.to_solver(hands, texts, event)
    from pyapp.tools.review.library import view as shown

    review = shown.review_of(hands, event.get("of", ""))
    return edits.to_solver(review, texts, event) if review else Change({})


EDITS = {"choose": _choose, "solver": _to_solver}
