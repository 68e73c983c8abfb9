"""The way back: a paste, a file, a painted cell or a carry-over becomes new field texts."""

from binascii import a2b_base64
from dataclasses import replace
from typing import Any

from pyapp.app.carry_over import carry_over
from pyapp.app.files import text_of
from pyapp.core.errors import InputError, blaming
from pyapp.core.fields import Files, Notes, Texts
from pyapp.core.limits import TEXT_BYTES, check_length
from pyapp.core.tool import Carry, Change, Event, Tool


def edit(tool: Tool[Any], texts: Texts, event: Event, solution: Any = None) -> Change | None:
    """What the event changes, if anything. A refusal names the field that it was aimed at."""
    name = event.get("field", "")
    with blaming(name):
        match event["kind"]:
            case "set":
                return Change(event["fields"])
            case "paste":
                return _pasted(tool, texts, name, event.get("text") or "")
            case "file":
                files = [(title, a2b_base64(data)) for title, data in event["files"]]
                return _opened(tool, texts, name, files, event.get("encoding") or None)
            case "pad":
                pad = tool.pad_of(name)
                text = pad.paint(texts.get(name, ""), event["cells"], event["weight"])
                return Change(dict.fromkeys(pad.clears, "") | {name: text})
            case kind:
                outcome = None if solution is None else tool.edits[kind](solution, texts, event)
                return carry_over(outcome) if isinstance(outcome, Carry) else outcome


def _pasted(tool: Tool[Any], texts: Texts, name: str, pasted: str) -> Change | None:
    """A document pasted into the middle of a line cannot be meant to join it, and replaces it."""
    whole, pasted = texts.get(name, ""), pasted.replace("\r\n", "\n")
    before, found, after = whole.partition(pasted) if "\n" in pasted else ("", "", "")
    starts_line = before[-1:] in ("", "\n")
    ends_line = after[:1] in ("", "\n") or pasted.endswith("\n")
    if found and not (starts_line and ends_line):
        change = _absorbed(tool, texts, name, pasted)
        if change and change.notices:
            return change
    return _absorbed(tool, texts, name, whole)


def _opened(tool: Tool[Any], texts: Texts, name: str, files: Files, encoding: str | None) -> Change:
    notes: Notes = []
    text = text_of(tool.field_named(name), files, encoding, notes)
    change = _absorbed(tool, {**texts, name: text}, name, text) or Change({name: text})
    return replace(change, notices=[*change.notices, *notes])


def _absorbed(tool: Tool[Any], texts: Texts, name: str, text: str) -> Change | None:
    """Text that cannot be read stays as it is, so that the refusal can point at its line."""
    field = tool.field_named(name)
    check_length(text, name, field.limit if field else TEXT_BYTES)
    try:
        return tool.absorb(texts, name, text) if tool.absorb else None
    except InputError:
        return None
