"""Taking a prize table on to the tools that value and split it."""

from pyapp.arrays import Floats
from pyapp.core.tool import Change
from pyapp.reading.writing import prizes_text
from pyapp.view.blocks import Button, Buttons, edit
from pyapp.words import say

STALE = {
    "icm": ("pool", "remaining", "average", "total_chips", "gamma"),
    "deal": ("pool", "total_chips", "reserve", "unit"),
}
"""What belonged to the tool's last tournament. Its stacks stay, so that it opens on a result."""


def carry_buttons(*more: Button) -> Buttons:
    buttons = [
        Button(say("Value stacks (ICM)"), edit("carry", to="icm")),
        Button(say("Make a deal"), edit("carry", to="deal")),
    ]
    return Buttons("carry", say("Use these prizes"), [*buttons, *more])


def carried(prizes: Floats, tool: str) -> Change:
    texts = dict.fromkeys(STALE[tool], "") | {"payouts": prizes_text(prizes[prizes > 0].tolist())}
    notice = say("The prizes are from your table. Now enter the stacks of the players left.")
    return Change(texts, notices=[notice], tool=tool)
