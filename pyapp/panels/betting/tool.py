"""A whole tool, from what sets it apart."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from pyapp.core.fields import Field
from pyapp.core.tool import Example, Tool
from pyapp.forms.carried import for_fields, to_heads_up_form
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
    fields = (*first_fields, *variant.fields.more)
    stale = dict.fromkeys(("lock", "oop_bets", "ip_bets", "oop_raises", "ip_raises"), "")
    return Tool(
        title,
        question,
        order,
        fields,
        examples,
        partial(solve, variant),
        result,
        view,
        explore=explore,
        receive=lambda value: for_fields(fields, to_heads_up_form(value), **stale),
        absorb=absorb,
        edits={"lock": drag, "unlock": unlock},
    )
