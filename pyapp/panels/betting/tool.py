"""A whole tool, from what sets it apart."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from pyapp.core.fields import Field
from pyapp.core.tool import Example, Tool
from pyapp.forms.pasting import absorb
from pyapp.panels.betting.locking import drag, unlock
from pyapp.panels.betting.solution import Solution, Variant, result
from pyapp.panels.betting.solving import explore, solve
from pyapp.panels.betting.view import view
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
