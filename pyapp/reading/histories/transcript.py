"""What a history says of one hand, before the rules have checked it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from pyapp.core.fields import Notes

Verb = Literal[
    "ante", "small", "big", "straddle", "dead", "post", "fold", "check", "call", "raise", "allin"
]
"""`post` is any other live blind. `allin` is a post, call or raise: the history does not say."""

POSTS = frozenset({"ante", "small", "big", "straddle", "dead", "post"})
BEFORE_THE_DEAL = -1


class Seat(NamedTuple):
    number: int
    name: str
    stack: float
    bounty: float | None = None
    is_out: bool = False
    """The history says that this player is not in the hand."""
    sits_out: bool = False


class Action(NamedTuple):
    """A post or a decision."""

    round: int
    seat: int
    """An index into the transcript's seats."""
    verb: Verb
    amount: float | None = None
    is_total: bool = False
    """The amount is the player's whole bet in this round, and not what they add to it."""
    all_in: bool = False


class Level(NamedTuple):
    small: float
    big: float
    ante: float = 0


@dataclass
class Transcript:
    seats: list[Seat]
    """As the history lists them."""
    seats_in_order: bool = False
    """The list goes clockwise, whatever the seats' numbers."""
    is_cash: bool = False
    is_holdem: bool = True
    is_no_limit: bool = True
    levels: list[Level] = field(default_factory=list)
    """Whatever in the header may be the blinds, the likeliest first."""
    button: int | None = None
    """A seat's number, which may be that of an empty seat."""
    actions: list[Action] = field(default_factory=list)
    hero: int | None = None
    own_cards: list[str] = field(default_factory=list)
    """The user's. Cards are kept as the site spells them."""
    cards: dict[int, list[str]] = field(default_factory=dict)
    board: list[str] = field(default_factory=list)
    bounty_paid: float | None = None
    """None unless it is a knockout."""


class Piece(NamedTuple):
    """A stretch of text that one site wrote."""

    text: str
    line: int
    """Where it starts in the whole text."""


class Excerpt(NamedTuple):
    """One hand, found but not yet read."""

    site: str
    id: str
    time: str
    line: int
    transcribe: Callable[[Notes], Transcript]
    """Raises `InputError` if the seats cannot be read."""
    tournament: str = ""
    title: str = ""
