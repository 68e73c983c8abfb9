"""One hand of a hand history, whatever the site that wrote it."""

from dataclasses import dataclass, field
from typing import Literal

from pyapp.reading.histories.record import Record
from pyapp.words import Message


@dataclass(frozen=True)
class Seat:
    number: int
    name: str
    stack: float
    """At the start of the hand, before posting."""
    dealt_in: bool = True


@dataclass(frozen=True)
class Action:
    """A decision before the flop. Posting is not one."""

    seat: Seat
    kind: Literal["fold", "check", "call", "raise"]
    total: float = 0
    """What the player has in after it, the blind included and antes not. 0 for a fold."""
    all_in: bool = False


@dataclass(frozen=True)
class Hand:
    record: Record = field(compare=False)
    site: str
    """Empty for a site that we do not know."""
    seats: tuple[Seat, ...]
    """By seat number, with those who are not dealt in."""
    order: tuple[Seat, ...] = ()
    """Those dealt in, in order of action, so the big blind is last. Empty if the history shows
    neither a blind nor the button."""
    small_blind: float | None = None
    """0 if nobody is in the small blind, and None if the history does not say."""
    big_blind: float | None = None
    ante: float = 0
    big_blind_ante: float = 0
    hero: Seat | None = None
    hero_cards: str = ""
    """Such as `Ad9d`."""
    actions: tuple[Action, ...] = ()
    bounties: bool = False
    warnings: tuple[Message, ...] = ()
    """What is unusual about the posting, such as a dead small blind or a straddle."""

    @property
    def others(self) -> tuple[Seat, ...]:
        return tuple(seat for seat in self.seats if not seat.dealt_in)
