"""Sentences as templates with values, put into a language only for display.

The English template is the key to its translation in `ja/*.json`. A placeholder may name a style
from `styles.py`, or choose a singular or plural.

>>> render(say("{n:count} {n:player|players} share {pool:amount}", n=1200, pool=950.5))
'1,200 players share 950.50'
"""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from string import Formatter

from pyapp.words.cells import printable
from pyapp.words.styles import write_number

LANGUAGES = ("en", "ja")


@dataclass(frozen=True)
class Message:
    template: str
    values: Mapping[str, object]


Text = Message | str
"""A plain string is never translated: it is the user's own text, or a key such as `AKs`."""


def say(template: str, /, **values: object) -> Message:
    """A sentence. `template` must be a literal, so that the tests can find it."""
    return Message(template, values)


def styled(value: float | None, style: str) -> Message:
    """A number on its own."""
    return Message(f"{{value:{style}}}", {"value": value})


def paragraph(*sentences: Message) -> Message:
    return say("{parts:sentences}", parts=sentences)


@cache
def catalogue(language: str) -> dict[str, str]:
    from importlib import resources

    folder = resources.files(__name__) / language
    files = (
        [file for file in folder.iterdir() if file.name.endswith(".json")]
        if folder.is_dir()
        else []
    )
    return {key: text for file in files for key, text in json.loads(file.read_bytes()).items()}


def render(text: Text, language: str = "en") -> str:
    if isinstance(text, str):
        return printable(text)
    template = text.template if language == "en" else catalogue(language).get(text.template)
    return "".join(
        literal + ("" if name is None else write(text.values[name], style or "", language))
        for literal, name, style, _ in Formatter().parse(template or text.template)
    )


def write(value: object, style: str, language: str) -> str:
    """One value. A sequence is a list, or with the style `sentences` a paragraph."""
    if "|" in style:
        return style.split("|")[bool(value != 1)]
    if isinstance(value, Message | str):
        return render(value, language)
    if isinstance(value, list | tuple):
        comma, space = ("、", "") if language == "ja" else (", ", " ")
        joint = space if style == "sentences" else comma
        return joint.join(write(item, style, language) for item in value)
    return write_number(value, style, language)
