"""A whole tool, from what sets it apart."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from pyapp.core.fields import Field
from pyapp.core.tool import Example, Tool
from pyapp.tools.shared.betting.locking import drag, unlock
from pyapp.tools.shared.betting.solution import Solution, Variant, result
from pyapp.tools.shared.betting.solving import explore, solve
from pyapp.tools.shared.betting.view import view
from pyapp.tools.shared.pasting import absorb
from pyapp.words import Message


def betting_tool(
    variant: Variant,
    title: Message,
    question: Message,
    order: int,
    first_fields: Sequence[Field[Any]],
    examples: Sequence[Example],
) -> Tool[Solution]:
    return Tool(
        title,
        question,
        order,
        (*first_fields, *variant.fields.more),
        examples,
        partial(solve, variant),
        result,
        view,
        explore=explore,
        absorb=absorb,
        edits={"lock": drag, "unlock": unlock},
    )
