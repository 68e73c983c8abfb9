"""The tools' fields and examples as JSON, so that the form works before Python has started."""

import json
from typing import Any

from pyapp.core.fields import Field
from pyapp.core.limits import FILE_BYTES, TEXT_BYTES
from pyapp.core.tool import Tool, all_tools
from pyapp.reading.files import ENCODINGS
from pyapp.view.page import present
from pyapp.words import LANGUAGES, catalogue


def declarations(sources: str, manual: dict[str, str]) -> dict[str, Any]:
    """`sources` is the page's markup and scripts: only the sentences found there are exported.

    `manual` has the title of each of its pages, by name.
    """
    tools = [
        _tool(name, tool) | {"manual": name if name in manual else None}
        for name, tool in all_tools().items()
    ]
    return {
        "tools": {language: _translated(tools, language) for language in LANGUAGES},
        "words": {language: _words_in(sources, language) for language in LANGUAGES},
        "manual": manual,
        "textLimit": TEXT_BYTES,
        "fileLimit": FILE_BYTES,
        "encodings": [*ENCODINGS.items()],
    }


def _words_in(sources: str, language: str) -> dict[str, str]:
    return {
        english: text
        for english, text in catalogue(language).items()
        if f'"{english}"' in sources or f">{english}<" in sources
    }


def _translated(value: object, language: str) -> Any:
    return json.loads(json.dumps(value, default=lambda part: present(part, {}, language)))


def _tool(name: str, tool: Tool[Any]) -> dict[str, Any]:
    return {
        "name": name,
        "title": tool.title,
        "question": tool.question,
        "group": tool.group,
        "listed": tool.listed,
        "receives": tool.receive is not None,
        "entry": tool.entry and tool.entry.label,
        "fields": [_field(field) for field in tool.fields],
        "examples": tool.examples,
    }


def _field(field: Field[Any]) -> dict[str, Any]:
    functions = ("read", "echo", "presets_suit")
    parts = {name: part for name, part in vars(field).items() if name not in functions}
    return parts | {
        "choices": [*field.choices.items()],
        "pad": field.pad and field.pad.label,
        "read_files": field.read_files is not None,
    }
