"""One hand of a history as it was read, with whatever could not be."""

from dataclasses import dataclass

from pyapp.cards.deck import Cards
from pyapp.poker.hand import Hand, Player
from pyapp.poker.table import Blinds
from pyapp.reading.histories.results import NO_RESULTS, BuyIn, Knockout, Results
from pyapp.words import Message


@dataclass(frozen=True)
class Record:
    site: str
    """Empty for a site that we do not know."""
    id: str = ""
    time: str = ""
    """As `2026-01-31 21:05:00`, or empty."""
    tournament: str = ""
    title: str = ""
    """The tournament's name."""
    seats: tuple[Player, ...] = ()
    """Everyone, by seat number. Empty if the seats cannot be read."""
    dealt_in: tuple[Player, ...] = ()
    """In order of action, so the big blind is last."""
    not_dealt_in: tuple[Player, ...] = ()
    hero: int | None = None
    """An index into `dealt_in`."""
    cards: Cards = ()
    """The user's two, which some histories give without saying who the user is."""
    blinds: Blinds | None = None
    """As a form holds them: a lone ante is the big blind's, whoever posted it. The small blind is
    0 if nobody was in it."""
    hand: Hand | None = None
    """The table as it really posted, and the moves up to any fault. None without blinds, or with
    fewer than two or more than ten seats."""
    bounty_paid: float | None = None
    """In a flat or progressive knockout, the share of a bounty that is paid at once."""
    is_no_limit_holdem: bool = True
    is_finished: bool = False
    """The betting goes on to the end of the hand."""
    warnings: tuple[Message, ...] = ()
    """What to check or know before using the table. They include the fault."""
    fault: Message | None = None
    """Why the hand cannot have been played as it was read."""
    key: str = ""
    """The same for every copy of this hand, and for no other. Empty if its seats cannot be read
    and its first line does not tell."""
    table: str = ""
    """Its number or name."""
    is_cash: bool = False
    is_satellite: bool = False
    """By its name."""
    knockout: Knockout = ""
    """In a mystery knockout no seat has a bounty, and `bounty_paid` is None."""
    buy_in: BuyIn | None = None
    prize_pool: float | None = None
    starting_stack: float | None = None
    results: Results = NO_RESULTS

    @property
    def tournament_key(self) -> str:
        """The same as that of the tournament's summary. Empty if the hand names no tournament."""
        return self.tournament and f"{self.site}/{self.tournament}"

    @property
    def bounties_missing(self) -> bool:
        """It is a knockout, but the history does not give the amounts."""
        return self.bounty_paid is not None and all(seat.bounty is None for seat in self.seats)
