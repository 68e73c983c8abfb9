"""The kinds of block that a view is made of. The page has one renderer for each.

Any text may be a `Message`. An `id` is unique in its view and stays the same as the scenario
changes, so that the page can update the block in place. A card written with its symbol, as by
`cards.deck.symbols_of`, is drawn as a card wherever it stands. See docs/views.md.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from pyapp.arrays import Floats, Indexes
from pyapp.cards.deck import Card
from pyapp.words import Text

Command = Mapping[str, Any]
"""What a tap does: made by `focus_on`, `jump_to`, `set_fields`, `edit` or `pick_range`."""
PRINT: Command = {"print": True}
"""For a button that prints the page."""


def focus_on(**focus: str) -> Command:
    """Look at another part of the same solution. "" clears a key."""
    return {"focus": focus}


def jump_to(block: str, /, **focus: str) -> Command:
    """A change of focus that shows in a block further up. The page scrolls there; Back returns."""
    return {"focus": focus, "reveal": block}


def set_fields(**fields: str) -> Command:
    return edit("set", fields=fields)


def edit(kind: str, /, **details: Any) -> Command:
    """Call the tool's handler of this kind, with the details as its event."""
    return {"edit": {"kind": kind, **details}}


def pick_range(
    title: Text,
    then: Command,
    *,
    game: Literal["holdem", "omaha"],
    key: str = "text",
    text: str = "",
) -> Command:
    """Offer the user's own ranges for this game, and the saving of `text`. The range picked goes
    under `key` into the focus or the edit of `then`."""
    return {**then, "ranges": {"title": title, "game": game, "key": key, "text": text}}


def to_library(
    action: Literal["add", "remove", "files", "folder", "export", "clear"], **parts: Any
) -> Command:
    """See web/library/actions.js. `add` hands over `about`, with the text of a `field` if one is
    named, and then sets `fields`. `remove` does the same, but asks first."""
    return {"library": {"action": action, **parts}}


@dataclass(frozen=True)
class Button:
    label: Text
    command: Command
    detail: Text = ""
    colour: str | None = None
    selected: bool = False
    shortcut: str = ""
    """A letter or digit that presses it from the keyboard."""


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
    """Something to know before trusting the answer. It may offer a field, or one-tap repairs."""

    text: Text
    tone: Literal["info", "warning", "good"] = "info"
    field: str | None = None
    offers: Sequence[Button] = ()


@dataclass(frozen=True)
class SmallPrint:
    """Diagnostics, such as a solver's gap and iterations, run together in one quiet line."""

    parts: Sequence[Text]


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
    bar: str | None = None
    """A colour: each value, a fraction, is also drawn as a bar under its figure."""
    colours: Sequence[str | None] = ()
    """A swatch for each row, such as the colour of the action that the cell names."""


@dataclass(frozen=True)
class Table:
    """Give every row: paging, search, copying and CSV come with the block."""

    id: str
    title: Text
    columns: Sequence[Column]
    caption: Text = ""
    highlight: int | None = None
    picks: tuple[str, Sequence[str] | range] | None = None
    """A focus key, and its value for each row: tapping the row sets it."""
    page_size: int = 25
    on_tap: Callable[[int], Command | None] | None = None
    """Instead of `picks`: any command, from the row's index. Only visible rows are asked."""
    stacked: Text = ""
    """The heading of a last column, which joins the columns' bars into one for each row."""
    keeps_minor: bool = False
    """On a phone the minor columns make a second line of each row, instead of being left out."""


@dataclass(frozen=True)
class Chart:
    """A Plotly figure, usually from `charts.py`. The page escapes its text and adds a table."""

    id: str
    title: Text
    figure: Mapping[str, Any]
    caption: Text = ""


@dataclass(frozen=True)
class Buttons:
    id: str
    title: Text
    buttons: Sequence[Button]
    layout: Literal["row", "trail", "menu", "switch", "actions"] = "row"
    """`trail` is a breadcrumb, `menu` a drop-down for a long list, `switch` a small choice of one
    among a few, and `actions` large buttons that share the width, each filled with its colour."""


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
    value: float | None = None
    """Colours the cell in a grid with `shading`."""
    figure: Text = ""
    """A number of up to five characters, under the label."""
    dimmed: bool = False
    """Left out by a filter."""
    command: Command | None = None
    """What a tap does, instead of the grid's `pick`."""


@dataclass(frozen=True)
class Shading:
    """A diverging scale for the cells' values: pale at `centre`, full colour `reach` from it."""

    below: tuple[Text, str]
    above: tuple[Text, str]
    """The name and colour of each side."""
    reach: float
    centre: float = 0
    close: float = 0
    """A cell less than this from the centre is marked as a close decision."""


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
    shading: Shading | None = None
    """Colours the cells by their values instead of their shares. See `grids.py`."""


@dataclass(frozen=True)
class CardGroup:
    """A board or a player's hand."""

    label: Text
    cards: Sequence[Card]
    detail: Text = ""
    slots: int = 0
    """Empty places are drawn up to this many, such as 5 for a board."""
    command: Command | None = None


@dataclass(frozen=True)
class CardRow:
    """A board and hands side by side, as large cards."""

    id: str
    groups: Sequence[CardGroup]


@dataclass(frozen=True)
class Seat:
    """Keep the texts short: a seat is about ten letters wide on a phone."""

    name: Text
    """The position, or the player's name."""
    stack: Text
    bet: Text = ""
    """The chips in front of the player."""
    bounty: Text = ""
    action: Text = ""
    colour: str | None = None
    """The action's, from `colours.py`."""
    cards: Sequence[Card] = ()
    folded: bool = False
    command: Command | None = None


@dataclass(frozen=True)
class PokerTable:
    """A picture of 2 to 10 seats, given clockwise. `button`, `hero` and `to_act` index them."""

    id: str
    seats: Sequence[Seat]
    button: int | None = None
    hero: int | None = None
    """The user's seat, drawn at the bottom."""
    to_act: int | None = None
    board: Sequence[Card] = ()
    middle: Sequence[Text] = ()
    """A line or two for the middle of the table, such as the pot and the blinds."""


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
class Poster:
    """A sheet to post. It prints alone on one page, fills a screen, and copies as text."""

    id: str
    title: Text
    facts: Sequence[Figure]
    """Such as the entries and the prize pool."""
    rows: Sequence[tuple[Text, Text]]
    """A place or a span of places, and its prize. Up to about 150 stay legible."""
    footnote: Text = ""


@dataclass(frozen=True)
class Group:
    """Blocks that belong together in one panel."""

    id: str
    title: Text
    blocks: "Sequence[Block]" = field(default_factory=tuple)
    side_by_side: bool = False
    """Where the screen is wide enough."""


@dataclass(frozen=True)
class Workspace:
    """A solver's one screen, right under the headline. A phone stacks the parts in this order."""

    path: "Sequence[Block]" = ()
    """Across the top: the actions so far, as a trail."""
    scene: "Sequence[Block]" = ()
    """Top right: the table or the cards, and the actions on offer."""
    grid: "Sequence[Block]" = ()
    """Left: one grid, and a switch for what it shows."""
    detail: "Sequence[Block]" = ()
    """Bottom right: the chosen hand."""


@dataclass(frozen=True)
class Tab:
    key: str
    title: Text
    build: "Callable[[], Iterable[Block]]"
    """Called only when the tab is open, or for print, the terminal and exports."""


@dataclass(frozen=True)
class Tabs:
    """Named tabs below the answer. The focus key `id` holds the open one's key, else the first."""

    tabs: Sequence[Tab]
    id: str = "tab"


@dataclass(frozen=True)
class Quiz:
    """A question or its answer, from `panels/quiz`. The buttons stay under the thumb, and the page
    adds the `outcome` in a button's command to the user's progress."""

    id: str
    step: str
    """Changes with each tap."""
    blocks: "Sequence[Block]"
    buttons: Sequence[Button]
    is_right: bool | None = None
    score: Sequence[Text] = ()
    ahead: "Sequence[Block]" = ()
    """The whole view that the one button leads to, which the page draws without waiting."""


@dataclass(frozen=True)
class QuizProgress:
    """The user's record, which the page fills in from its own storage."""

    id: str
    kinds: Sequence[tuple[str, Text, bool]]
    """Each kind of spot's key and name, and whether it is before the flop."""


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
    | SmallPrint
    | CardRow
    | PokerTable
    | Poster
    | Workspace
    | Tabs
    | Quiz
    | QuizProgress
)
