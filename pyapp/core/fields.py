"""A field is declared once. The form, the command's help and the link all follow from it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Generic, Literal, TypeVar

from pyapp.core.errors import InputError
from pyapp.core.limits import TEXT_BYTES
from pyapp.words import Message, Text, say
from pyapp.words.keywords import fold

if TYPE_CHECKING:
    from pyapp.view.blocks import Grid

T_co = TypeVar("T_co", covariant=True)

Texts = Mapping[str, str]
"""Field names and their texts, as typed."""

Notes = list[Message]
Reader = Callable[[str, Notes], T_co]
"""Turns text into a value, appends what it assumed to the notes, or raises `InputError`."""

Files = Sequence[tuple[str, bytes]]
"""The name and the bytes of each file."""

FilesReader = Callable[[Files, str | None, Notes], str]
"""Turns files, and their encoding if the user named one, into a field's text."""

Control = Literal["number", "count", "text", "line", "list", "choice"]
"""`number` and `count` bring up a phone's keypad, so a field that needs letters or `%` is `text`.
`line` takes the form's whole width. `list` has several lines, and takes pastes and files."""


@dataclass(frozen=True)
class Scale:
    """The bounds of a slider."""

    low: float
    high: float
    step: float


@dataclass(frozen=True)
class When:
    """Holds if the named field's text is one of `values`, or with `unless`, if it is none.

    An empty field counts as its default, so `When("fit", ("",))` means "while `fit` is empty".
    """

    field: str
    values: tuple[str, ...]
    unless: bool = False
    otherwise: "When | None" = None
    """It also holds if this does."""


@dataclass(frozen=True)
class Pad:
    """A grid under a field that shows its text, and edits it when cells are tapped or painted."""

    label: Message
    show: "Callable[[str], Grid]"
    paint: Callable[[str, Sequence[str], float], str]
    """The new text, from the old text, the cells' keys and their new weight (0 removes)."""
    clears: tuple[str, ...] = ()
    """Fields that painting empties, because they would contradict it."""


@dataclass(frozen=True)
class OwnRanges:
    """Lets a field that reads ranges of either game take one that the user saved."""

    adds_line: bool = False
    """The field has a range on each line, so the one picked is added."""
    clears: tuple[str, ...] = ()
    """Fields that picking empties, because they would contradict it."""


@dataclass(frozen=True, eq=False)
class Field(Generic[T_co]):
    name: str
    label: Message
    help: Message
    read: Reader[T_co]
    default: str = ""
    control: Control = "number"
    placeholder: Text = ""
    """Shown in an empty box that has no default."""
    choices: Mapping[str, Message] = field(default_factory=dict)
    presets: Sequence[tuple[Message, str]] = ()
    """Ready-made texts, each one tap away."""
    presets_suit: Callable[[Texts], bool] | None = None
    """From all the texts, whether the presets are of any use. If not, the page hides them."""
    slider: Scale | None = None
    pad: Pad | None = None
    own_ranges: OwnRanges | None = None
    when: tuple[When, ...] = ()
    """The field applies, and is shown, only while all of these hold."""
    more: bool = False
    """Sits under "More"."""
    echo: Callable[[Any], Text] | None = None
    """Says what was read, from the value. The page shows it under the field."""
    view_only: bool = False
    """Read by `Tool.adjust` and not by `solve`, so changing it never solves again."""
    solved_with: str = ""
    """While this other field has text, `solve` reads a view-only field after all."""
    chosen_for: tuple[str, ...] = ()
    """An example's text here is emptied when one of these fields changes. The user's own stays."""
    belongs_to: str = ""
    """The text holds only for what this other field is about now, such as its hands' tournament.
    The page empties it, and offers it back, when a `Change.subject` names another."""
    names_subject: bool = False
    """Typing here goes to `Tool.absorb` as a paste does, so that it can give the new subject."""
    resets_focus: tuple[str, ...] = ()
    """Focus keys that a change here clears, because they would outrank it."""
    private: bool = False
    """Stays out of links, and is kept on the device until it is cleared."""
    read_files: FilesReader | None = None
    """Lets a list take several files or an archive, and on the command line a folder."""
    limit: int = TEXT_BYTES
    """The most bytes of text."""


def pasted(name: str) -> str:
    """For `chosen_for`: a paste or a file in this field, but not typing there."""
    return f"pasted {name}"


def choice_field(
    name: str,
    label: Message,
    help: Message,
    choices: Mapping[str, Message],
    *,
    default: str,
    when: tuple[When, ...] = (),
    more: bool = False,
) -> Field[str]:
    def read(text: str, _notes: Notes) -> str:
        if fold(text) not in choices:
            reason = say(
                "“{text}” is not a choice. Use one of: {keys}.", text=text[:40], keys=[*choices]
            )
            raise InputError(reason)
        return fold(text)

    return Field(name, label, help, read, default, "choice", choices=choices, when=when, more=more)
