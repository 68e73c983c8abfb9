"""How close to an equilibrium a solver is asked to get, and how close it got."""

import math

from pyapp.core.fields import Field
from pyapp.core.inputs import Inputs
from pyapp.reading.scalars import percentage
from pyapp.view.blocks import Button, Figure, Notice, set_fields
from pyapp.words import Message, say

FINEST = 1e-12
TINY = 1e-6


def accuracy_field(help: Message, default: str = "") -> Field[float]:
    """`help` says what the gap is a share of. With no default, the tool chooses."""
    read, empty = percentage(at_least=FINEST, at_most=1), say("Automatic")
    return Field("accuracy", say("Accuracy"), help, read, default, "text", empty, more=True)


def gap_text(gap: float) -> str:
    """A percentage rounded up to two digits, so that it never flatters.

    >>> gap_text(0.000912), gap_text(4.51e-8), gap_text(0)
    ('0.092%', '0.0000046%', '0%')
    """
    if gap < FINEST / 100:
        return "0%"
    decimals = max(1 - math.floor(math.log10(100 * gap)), 0)
    return f"{math.ceil(100 * gap * 10**decimals - 1e-9) / 10**decimals:.{decimals}f}%"


def gap_figure(gap: float, accuracy: float, share_of: Message) -> Figure:
    """A long row of zeros is shown only to someone who asked for it."""
    is_tiny = FINEST / 100 <= gap < TINY <= accuracy
    return Figure(say("Gap to equilibrium"), "< 0.0001%" if is_tiny else gap_text(gap), share_of)


def rough_notice(gap: float) -> Notice:
    """Stop writes the gap reached into the accuracy, which is then met but still coarse."""
    text = say("This is only rough: it was solved to a gap of {gap}.", gap=gap_text(gap))
    return Notice(text, "warning", offers=[Button(say("Solve it fully"), set_fields(accuracy=""))])


def note_shortfall(inputs: Inputs, gap: float, accuracy: float) -> None:
    if gap > accuracy:
        note = say(
            "The solver stopped at its limit of work, at a gap of {gap}, short of the accuracy.",
            gap=gap_text(gap),
        )
        inputs.note(note)
