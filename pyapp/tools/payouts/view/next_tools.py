"""The buttons that take a prize table on to the tools that value and split it."""

from pyapp.view.blocks import Button, Buttons, edit
from pyapp.words import say


def carry_buttons(*more: Button) -> Buttons:
    buttons = [
        Button(say("Value stacks (ICM)"), edit("carry", to="icm")),
        Button(say("Make a deal"), edit("carry", to="deal")),
    ]
    return Buttons("carry", say("Use these prizes"), [*buttons, *more])
