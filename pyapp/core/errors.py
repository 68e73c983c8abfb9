"""The refusal of bad input."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

from pyapp.words import Message, Text, render


@dataclass(frozen=True)
class Repair:
    """A reading of refused input, or a fix for it, which the page offers as a button."""

    label: Text
    text: str | None = None
    """The refused field's new text."""
    fields: Mapping[str, str] = field(default_factory=dict)
    """New texts for other fields."""


class InputError(ValueError):
    """Input that cannot be used. Readers leave `field` empty, and `Inputs` fills it in.

    `line` counts from 1, and lets the page point at the place in a long text. The reason
    must make sense without `repairs`, which only the page shows.
    """

    def __init__(
        self,
        reason: Message,
        field: str = "",
        line: int | None = None,
        repairs: Sequence[Repair] = (),
    ) -> None:
        super().__init__(reason, field, line)
        self.reason = reason
        self.field = field
        self.line = line
        self.repairs = repairs

    @property
    def message(self) -> str:
        return render(self.reason)

    def __str__(self) -> str:
        return f"{render(self.field)}: {self.message}" if self.field else self.message


class UnfinishedError(InputError):
    """Input that is only yet to be given in full, so the page asks for it and blames nobody."""


@contextmanager
def blaming(field: str) -> Iterator[None]:
    """A refusal that names no field is of this one."""
    try:
        yield
    except InputError as error:
        error.field = error.field or field
        raise
