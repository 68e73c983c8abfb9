"""The kinds of block that a view is made of. The page has one renderer for each.

Any text may be a `Message`. An `id` is unique in its view and stays the same as the scenario
changes, so that the page can update the block in place.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from pyapp.arrays import Floats, Indexes
from pyapp.words import Text

Command = Mapping[str, Any]
"""What a tap does: made by `focus_on`, `set_fields` or `edit`."""


def focus_on(**focus: str) -> Command:
    """Look at another part of the same solution. "" clears a key."""
    return {"focus": focus}


def set_fields(**fields: str) -> Command:
    return edit("set", fields=fields)


def edit(kind: str, /, **details: Any) -> Command:
    """Call the tool's handler of this kind, with the details as its event."""
    return {"edit": {"kind": kind, **details}}


@dataclass(frozen=True)
class Figure:
    label: Text
    value: Text
    detail: Text = ""


@dataclass(frozen=True)
class Headline:
    """The answer: a sentence and up to four large figures."""

    sentence: Text
    figures: Sequence[Figure] = ()


@dataclass(frozen=True)
class Notice:
    """Something to know before trusting the answer. It may offer to go to a field."""

    text: Text
    tone: Literal["info", "warning"] = "info"
    field: str | None = None


@dataclass(frozen=True)
class Formula:
    """A line of arithmetic, set apart from the prose."""

    text: Text


@dataclass(frozen=True)
class Explanation:
    title: Text
    paragraphs: Sequence[Text | Formula]


@dataclass(frozen=True)
class Column:
    label: Text
    values: Sequence[Any] | Floats | Indexes
    style: str = "text"
    """`text`, or a style from `words.styles`. Only the visible rows are ever written out."""
    total: Text | float | None = None
    minor: bool = False
    """Left out on a phone, where about four columns fit."""


@dataclass(frozen=True)
class Table:
    """Give every row: paging, search, copying and CSV come with the block."""

    id: str
    title: Text
    columns: Sequence[Column]
    caption: Text = ""
    highlight: int | None = None
    picks: tuple[str, Sequence[str] | range] | None = None
    """A focus key, and its value for each row: tapping a row's first cell sets it."""
    page_size: int = 25


@dataclass(frozen=True)
class Chart:
    """A Plotly figure, usually from `charts.py`. The page escapes its text and adds a table."""

    id: str
    title: Text
    figure: Mapping[str, Any]
    caption: Text = ""


@dataclass(frozen=True)
class Button:
    label: Text
    command: Command
    detail: Text = ""
    colour: str | None = None
    selected: bool = False


@dataclass(frozen=True)
class Buttons:
    id: str
    title: Text
    buttons: Sequence[Button]
    layout: Literal["row", "trail", "menu"] = "row"
    """`trail` is a breadcrumb, and `menu` a drop-down for a long list."""


@dataclass(frozen=True)
class Slider:
    """Its value goes to the focus key or field that `command` names, or is an edit's `value`."""

    id: str
    label: Text
    value: float
    low: float
    high: float
    step: float
    readout: Text
    command: Command
    marks: Sequence[tuple[float, Text]] = ()


@dataclass(frozen=True)
class Cell:
    key: str
    label: str
    shares: Sequence[float] = ()
    """The width of each of the grid's colours, from the left. They sum to at most 1."""
    weight: float = 1
    """The height of the colours. At 0 the cell is dimmed."""
    detail: Text = ""
    """For the tooltip and screen readers."""


@dataclass(frozen=True)
class Grid:
    """Rows of 13 cells: the 169 starting hands, or the 52 cards."""

    id: str
    title: Text
    cells: Sequence[Cell]
    legend: Sequence[tuple[Text, str]]
    """The name and colour of each share."""
    caption: Text = ""
    pick: str | None = None
    """The focus key that a tapped cell's key goes to."""
    selected: str | None = None
    paint: Command | None = None
    """An edit, sent with the painted `cells` and their new `weight`. It replaces `pick`.
    A stroke that starts on a cell with a first share removes."""
    weighted: bool = False
    """Offers partial weights to paint with."""


@dataclass(frozen=True)
class Branch:
    label: Text
    detail: Text = ""
    colour: str | None = None
    best: bool = False
    children: "Sequence[Branch]" = ()


@dataclass(frozen=True)
class Tree:
    id: str
    title: Text
    branches: Sequence[Branch]
    caption: Text = ""


@dataclass(frozen=True)
class Copyable:
    """Plain text with a Copy button."""

    id: str
    title: Text
    lines: Sequence[Text]


@dataclass(frozen=True)
class Group:
    """Blocks that belong together in one panel."""

    id: str
    title: Text
    blocks: "Sequence[Block]" = field(default_factory=tuple)
    side_by_side: bool = False
    """Where the screen is wide enough."""


Block = (
    Headline
    | Notice
    | Explanation
    | Table
    | Chart
    | Buttons
    | Slider
    | Grid
    | Tree
    | Copyable
    | Group
)
