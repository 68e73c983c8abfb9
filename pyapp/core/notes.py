"""Notes say what was assumed. One that code must recognise has a code, whatever its wording."""

from collections.abc import Iterable
from dataclasses import dataclass

from pyapp.words import Message

IN_THE_VIEW = "in the view"
"""The code of a note that the view says in its own way, so that the page does not repeat it."""


@dataclass(frozen=True)
class Note(Message):
    code: str


def coded(code: str, message: Message) -> Note:
    return Note(message.template, message.values, code)


def code_of(note: Message) -> str:
    """The note's code, or "" if it has none."""
    return note.code if isinstance(note, Note) else ""


def has_note(notes: Iterable[Message], code: str) -> bool:
    return any(code_of(note) == code for note in notes)
