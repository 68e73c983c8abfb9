"""What a tool declares, and how tools are found."""

import importlib
import pkgutil
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, Literal, TypeVar

from pyapp.core.errors import InputError
from pyapp.core.fields import Field, Pad, Texts
from pyapp.core.inputs import Inputs
from pyapp.core.progress import Work
from pyapp.view.blocks import Block
from pyapp.view.entry import Sheet
from pyapp.words import Message, Text, say

S = TypeVar("S")

Focus = Mapping[str, str]
"""What the user is looking at: a node, a hand, a page. In a link each key starts with `_`.
It may be stale or mistyped, so a view falls back to its default instead of refusing it."""

Event = Mapping[str, Any]


@dataclass(frozen=True)
class Example:
    title: Message
    about: Message
    """Shown above the answer while the scenario is this example."""
    fields: Texts
    focus: Focus = field(default_factory=dict)


@dataclass(frozen=True)
class Change:
    """New texts for some fields, which the page applies as one step that can be undone."""

    fields: Texts
    focus: Focus = field(default_factory=dict)
    notices: Sequence[Message] = ()
    tool: str | None = None
    """Another tool to open. Its other fields keep their texts, so give "" to clear one."""
    subject: str = ""
    """What the texts are about from now on; see `Field.belongs_to`."""


@dataclass(frozen=True)
class Carry:
    """A typed value, such as a tournament or a table, to open in another tool."""

    tool: str
    value: object
    notices: Sequence[Message] = ()
    """What was lost or made up on the way."""


@dataclass(frozen=True)
class Entry:
    """Another way to fill the fields: a sheet of boxes and keys, made from their texts alone."""

    label: Message
    show: Callable[[Texts, Focus], Sheet]
    edit: Callable[[Texts, Focus, Event], Change]
    """A refusal is shown under the box that was typed in."""


@dataclass(frozen=True)
class Tool(Generic[S]):
    title: Message
    """A word or two, for the navigation."""
    question: Message
    """What it answers: the page's heading."""
    order: int
    fields: Sequence[Field[Any]]
    examples: Sequence[Example]
    """The tool opens on the first."""
    solve: Callable[[Inputs], Work[S, S]]
    result: Callable[[S], Mapping[str, Any]]
    """Arrays become lists and NaN becomes null. `notes` is added from the inputs."""
    view: Callable[[S, Focus], Sequence[Block]]
    explore: Callable[[S], Work[S, S]] | None = None
    """Later stages that only the view needs, such as sweeps and comparisons."""
    explores_at_length: bool = False
    """Those stages may take minutes, so only the page runs them, and not the command. People use
    the page meanwhile, so each view is drawn as if it were the last."""
    absorb: Callable[[Texts, str, str], Change | None] | None = None
    """From the texts, a field's name and what was pasted or opened there, the clean field texts.
    None leaves the text as it is."""
    edits: Mapping[str, Callable[[S, Texts, Event], Change | Carry]] = field(default_factory=dict)
    """Handlers for the `edit` commands that the view offers, by kind."""
    entry: Entry | None = None
    receive: Callable[[object], Change] | None = None
    """This tool's field texts for a carried value. Fields left out keep their texts."""
    adjust: Callable[[S, Inputs], S] | None = None
    """Applies the `view_only` fields to a solution, whole or partial, before `result`, `view` and
    `edits` see it. It is quick, and leaves the solution that it was given as it is."""
    refine: Callable[[S, Focus], Work[S, S] | None] | None = None
    """The further work that a finished solution needs for this focus, or None if it needs none.
    Its answer replaces the solution. A new focus may abandon it at any pause, and `view` must be
    able to draw the solution meanwhile."""
    is_ready: Callable[[S, Focus], bool] | None = None
    """Whether the view for this focus is already whole. If so, `refine` is only working ahead, and
    the page counts as finished meanwhile."""
    fetch: Callable[[S, Focus], Work[S, None] | None] | None = None
    """Brings into a solution, whole or partial, what the view for this focus needs from the
    library, or is None if that is nothing. The view waits for it, and other work goes on after."""
    summary: Callable[[S], Text] | None = None
    """The scenario in one line, which stands for the form on a phone."""
    group: Literal["play", "review", "study", "run"] = "study"
    """What people come to it for: to play a hand, review, study, or run a tournament."""
    listed: bool = True
    """Whether the home page and the navigation offer it. Its links work either way."""

    def texts_to_solve(self, texts: Texts) -> dict[str, str]:
        """The texts less the view-only ones, which are checked so that a refusal comes at once."""
        view_only = [field for field in self.fields if field.view_only and field.name in texts]
        if view_only:
            inputs = Inputs(self.fields, texts)
            for each in view_only:
                inputs.optional(each)
        names = {field.name for field in view_only if not texts.get(field.solved_with)}
        return {name: text for name, text in texts.items() if name not in names}

    def unsuited_presets(self, texts: Texts) -> list[str]:
        """The fields whose presets are of no use beside these texts."""
        return [
            field.name
            for field in self.fields
            if field.presets_suit and not field.presets_suit(texts)
        ]

    def field_named(self, name: str) -> Field[Any] | None:
        return next((field for field in self.fields if field.name == name), None)

    def pad_of(self, name: str) -> Pad:
        return next(field.pad for field in self.fields if field.name == name and field.pad)


def tool_names() -> list[str]:
    modules = pkgutil.iter_modules(importlib.import_module("pyapp.tools").__path__)
    return sorted(module.name for module in modules)


def load_tool(name: str) -> Tool[Any]:
    if name not in (known := tool_names()):
        reason = say("There is no tool called “{name}”. Use: {known}.", name=name[:40], known=known)
        raise InputError(reason, "tool")
    tool: Tool[Any] = importlib.import_module(f"pyapp.tools.{name}").TOOL
    return tool


def all_tools() -> dict[str, Tool[Any]]:
    tools = {name: load_tool(name) for name in tool_names()}
    return dict(sorted(tools.items(), key=lambda item: item[1].order))
