"""What a history says of one hand, before the rules have checked it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from pyapp.core.fields import Notes
from pyapp.reading.histories.results import BuyIn, Finish, Knockout, Payment

Verb = Literal[
    "ante", "small", "big", "straddle", "dead", "post", "fold", "check", "call", "raise", "allin"
]
"""`post` is any other live blind. `allin` is a post, call or raise: the history does not say."""

POSTS = frozenset({"ante", "small", "big", "straddle", "dead", "post"})
BEFORE_THE_DEAL = -1
LONG_ID = 8


class Seat(NamedTuple):
    number: int
    name: str
    stack: float
    bounty: float | None = None
    is_out: bool = False
    """The history says that this player is not in the hand."""
    sits_out: bool = False
    is_hero: bool = False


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


class Award(NamedTuple):
    """A bounty that was won."""

    cash: float
    added: float | None = None
    """To the winner's own head, if the history says."""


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
    """None unless it is a flat or progressive knockout."""
    knockout: Knockout = ""
    flat_bounty: float = 0
    """The part of the buy-in that is on every head, unless the heads grow."""
    may_give_totals: bool = False
    """Only the play can tell whether a raise gives the chips added or the total."""
    table: str = ""
    buy_in: BuyIn | None = None
    prize_pool: float | None = None
    starting_stack: float | None = None
    collected: dict[int, float] = field(default_factory=dict)
    rake: float | None = None
    finishes: dict[int, Finish] = field(default_factory=dict)
    bounties: list[Payment] = field(default_factory=list)
    rebuys: list[Payment] = field(default_factory=list)

    def collect(self, seat: int, chips: float) -> None:
        if chips:
            self.collected[seat] = round(self.collected.get(seat, 0) + chips, 6)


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
    other_names: str = ""
    """Where else the tournament may be named: the header, its file's name and its summary."""
    awards: tuple[Award, ...] = ()
    """Those of this hand. Once the whole text is cut, the most telling one of its tournament."""

    @property
    def key(self) -> str:
        """The same for every copy of the hand. Empty if its first line does not tell it apart.

        A site's long number is enough, whichever time zone the copy was saved in.
        """
        if self.site not in ("", "PHH") and len(self.id) >= LONG_ID:
            return f"{self.site}/{self.id}/{self.time[-2:]}"
        return self.id and self.time and f"{self.site}/{self.tournament}/{self.id}/{self.time}"
