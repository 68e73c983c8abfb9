"""Blocks as the JSON that the page draws: in one language, and only what is visible."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from pyapp.cards.deck import SYMBOLS
from pyapp.view.blocks import (
    Block,
    CardGroup,
    Group,
    PokerTable,
    Quiz,
    Seat,
    Table,
    Tabs,
    Workspace,
)
from pyapp.view.plain import plain
from pyapp.view.tables import page_of
from pyapp.words import Message

EVERY_TAB = "every-tab"
"""With this key in the focus, closed tabs are built too, for print."""


def present(value: Any, focus: Mapping[str, str], language: str) -> Any:
    """Each block, and each part of one, becomes an object whose `kind` is its class."""
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, float):
        return plain(value)
    if isinstance(value, list | tuple):
        return [present(item, focus, language) for item in value]
    if isinstance(value, Message) or not hasattr(value, "__dataclass_fields__"):
        return plain(value, language)
    parts = vars(value)
    match value:
        case Table():
            heading = {"id": value.id, "title": value.title, "caption": value.caption}
            parts = heading | page_of(value, focus, language)
        case Tabs():
            return _tabs(value, focus, language)
        case CardGroup() | Seat():
            parts = parts | {"cards": [SYMBOLS[card] for card in value.cards]}
        case PokerTable():
            parts = parts | {"board": [SYMBOLS[card] for card in value.board]}
    kind = type(value).__name__.lower()
    return {"kind": kind} | {name: present(part, focus, language) for name, part in parts.items()}


def _tabs(block: Tabs, focus: Mapping[str, str], language: str) -> dict[str, Any]:
    keys = [tab.key for tab in block.tabs]
    opened = focus[block.id] if focus.get(block.id) in keys else next(iter(keys), "")
    tabs = []
    for tab in block.tabs:
        is_built = tab.key == opened or EVERY_TAB in focus
        blocks = present([*tab.build()], focus, language) if is_built else None
        tabs.append({"key": tab.key, "title": plain(tab.title, language), "blocks": blocks})
    return {"kind": "tabs", "id": block.id, "open": opened, "tabs": tabs}


def flattened(blocks: Iterable[Block]) -> Iterator[Block]:
    """Every block, each followed by those inside it. A tab is built when it is reached."""
    for block in blocks:
        yield block
        match block:
            case Group() | Quiz():
                yield from flattened(block.blocks)
            case Workspace():
                yield from flattened([*block.path, *block.scene, *block.grid, *block.detail])
            case Tabs():
                for tab in block.tabs:
                    yield from flattened(tab.build())
