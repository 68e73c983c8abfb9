"""The ready-made sizes, each one tap away."""

from pyapp.forms.betting.presets import PRESETS
from pyapp.view.blocks import Button, Buttons, edit
from pyapp.words import say


def preset_buttons() -> Buttons:
    """The tool handles the edit `preset`."""
    buttons = [Button(PRESETS[raises].label, edit("preset", raises=raises)) for raises in (1, 2, 0)]
    return Buttons("presets", say("Use ready-made sizes"), buttons)
