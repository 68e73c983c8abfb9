"""Blocks as the JSON that the page draws: in one language, and only what is visible."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from pyapp.view.blocks import Block, Group, Table
from pyapp.view.plain import plain
from pyapp.view.tables import page_of
from pyapp.words import Message


def present(value: Any, focus: Mapping[str, str], language: str) -> Any:
    """Each block, and each part of one, becomes an object whose `kind` is its class."""
    if value is None or isinstance(value, str):
        return value
    if isinstance(value, list | tuple):
        return [present(item, focus, language) for item in value]
    if isinstance(value, Message) or not hasattr(value, "__dataclass_fields__"):
        return plain(value, language)
    parts = vars(value)
    if isinstance(value, Table):
        heading = {"id": value.id, "title": value.title, "caption": value.caption}
        parts = heading | page_of(value, focus, language)
    kind = type(value).__name__.lower()
    return {"kind": kind} | {name: present(part, focus, language) for name, part in parts.items()}


def flattened(blocks: Sequence[Block]) -> Iterator[Block]:
    """Every block, with each group followed by its members."""
    for block in blocks:
        yield block
        if isinstance(block, Group):
            yield from flattened(block.blocks)
