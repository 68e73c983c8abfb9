"""Buttons that choose one value for a focus key."""

from collections.abc import Collection, Mapping
from typing import Literal

from pyapp.view.blocks import Button, Buttons, focus_on
from pyapp.words import Text


def chosen_in(focus: Mapping[str, str], key: str, values: Collection[str]) -> str:
    """The first value is the default, also for one that is stale or mistyped."""
    return focus[key] if focus.get(key) in values else next(iter(values))


def choices(
    id: str,
    title: Text,
    key: str,
    labels: Mapping[str, Text],
    chosen: str,
    layout: Literal["row", "menu", "switch"] = "switch",
    *,
    clears: Collection[str] = (),
) -> Buttons:
    """`labels` are by value. A tap also `clears` the focus keys that depend on this one."""
    cleared = dict.fromkeys(clears, "")
    buttons = [
        Button(label, focus_on(**{key: value}, **cleared), selected=value == chosen)
        for value, label in labels.items()
    ]
    return Buttons(id, title, buttons, layout)


def menu(
    key: str,
    title: Text,
    labels: Mapping[str, Text],
    focus: Mapping[str, str],
    clears: Collection[str] = (),
) -> Buttons:
    """A drop-down that is named after its key."""
    return choices(key, title, key, labels, chosen_in(focus, key, labels), "menu", clears=clears)
