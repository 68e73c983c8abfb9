"""A scenario's fields as a tool reads them, and what was noted on the way."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, TypeVar

from pyapp.core.errors import InputError, UnfinishedError, blaming
from pyapp.core.fields import Field, Notes, Scale, Texts, When
from pyapp.core.limits import check_length
from pyapp.core.notes import code_of, coded
from pyapp.core.progress import Work, stage
from pyapp.steps import Steps
from pyapp.words import Message, Text, say
from pyapp.words.keywords import fold

T = TypeVar("T")


@dataclass(frozen=True)
class Mark:
    """A labelled value on a field's slider. The thumb rests there while the field is empty."""

    value: float
    label: Message
    scale: Scale | None = None
    """Replaces the declared bounds, where those depend on the scenario."""


class Inputs:
    def __init__(self, fields: Sequence[Field[Any]], texts: Texts) -> None:
        self._fields = {field.name: field for field in fields}
        self.texts = {name: text for name, text in texts.items() if text.strip()}
        self.notes: Notes = []
        self.summaries: dict[str, Text] = {}
        """What was read from each field, shown beneath it."""
        self.marks: dict[str, Mark] = {}
        self.previous: Any = None
        """On the page, this tool's last solution, for work that can be reused. Read it at once."""
        for name, text in texts.items():
            if name not in self._fields:
                known = [*self._fields]
                raise InputError(say("There is no such field. Use: {known}.", known=known), name)
            check_length(text, name, self._fields[name].limit)
        for field in fields:
            if not self.applies(field):
                self.ignore(field)

    def applies(self, field: Field[Any]) -> bool:
        return all(self._holds(condition) for condition in field.when)

    def given(self, field: Field[Any]) -> bool:
        """Whether the user filled the field in."""
        return field.name in self.texts

    def __getitem__(self, field: Field[T]) -> T:
        """The field's value. An empty field with no default is refused."""
        with self._reading(field) as (text, notes):
            return self._echoed(field, field.read(text, notes))

    def optional(self, field: Field[T]) -> T | None:
        return self[field] if self.given(field) or field.default else None

    def stream(self, field: Field[Steps[T]]) -> Work[Any, T]:
        """The value of a field whose reader works in steps."""
        with self._reading(field) as (text, notes):
            value = yield from stage(say("Reading"), field.read(text, notes))
            return self._echoed(field, value)

    def note(self, message: Message) -> None:
        if message not in self.notes:
            self.notes.append(message)

    def ignore(self, field: Field[Any]) -> None:
        """Drop a field that does not apply, with a note if it was given."""
        if self.texts.pop(field.name, None) is not None:
            self.note(
                say(
                    "{label} ({name}) does not apply here, so it was ignored.",
                    label=field.label,
                    name=field.name,
                )
            )

    def _echoed(self, field: Field[Any], value: T) -> T:
        if field.echo and self.given(field):
            self.summaries[field.name] = field.echo(value)
        return value

    def _holds(self, condition: When) -> bool:
        other = self._fields[condition.field]
        text = self.texts.get(other.name, other.default) if self.applies(other) else other.default
        if (fold(text.strip()[:40]) in condition.values) != condition.unless:
            return True
        return condition.otherwise is not None and self._holds(condition.otherwise)

    @contextmanager
    def _reading(self, field: Field[Any]) -> Iterator[tuple[str, Notes]]:
        text = self.texts.get(field.name, field.default)
        if not text:
            raise UnfinishedError(say("This is required. {help}", help=field.help), field.name)
        notes: Notes = []
        with blaming(field.name):
            yield text, notes
        for note in notes:
            labelled = say("{label}: {note}", label=field.label, note=note)
            self.note(coded(code, labelled) if (code := code_of(note)) else labelled)
