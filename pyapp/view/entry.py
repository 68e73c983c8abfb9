"""A sheet of boxes and keys that shows a tool's texts, for entering them without their syntax.

The page sends a part's `event` to the tool's `Entry.edit`, with a box's `text` added.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from pyapp.words import Text


@dataclass(frozen=True)
class Box:
    label: Text
    text: str
    event: Mapping[str, Any]
    placeholder: Text = ""
    keypad: Literal["decimal", "text"] = "decimal"
    has_lines: bool = False
    submit: Text = ""
    """The label of a button that sends the text. Without one, it is sent as it is typed."""


@dataclass(frozen=True)
class Key:
    label: Text
    event: Mapping[str, Any]
    name: Text = ""
    """For screen readers, where the label needs its row to make sense."""
    detail: Text = ""
    colour: str | None = None
    pressed: bool | None = None
    disabled: bool = False


@dataclass(frozen=True)
class Caption:
    label: Text
    colour: str | None = None


@dataclass(frozen=True)
class Row:
    layout: Literal["item", "details", "boxes", "keys", "keypad", "moves", "steps"]
    """An `item` is a line of a list and `details` its second line; neither shows its boxes' labels.
    `moves` are a player's actions, and `steps` those taken so far."""
    parts: Sequence[Box | Key | Caption]


@dataclass(frozen=True)
class Section:
    title: Text
    rows: Sequence[Row]
    hint: Text = ""


@dataclass(frozen=True)
class Page:
    title: Text
    sections: Sequence[Section]


@dataclass(frozen=True)
class Sheet:
    pages: Sequence[Page]
    keys: Sequence[Key] = ()
    """Within reach on every page."""
