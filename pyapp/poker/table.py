"""The seats that are dealt in, and what they post.

Seats are in order of action before the flop, so the blinds are last. Each posts the ante, then the
blind, then the big-blind ante, as far as their stack goes.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

MOST_SEATS = 10
LAST_SEATS = ("LJ", "HJ", "CO", "BTN", "SB", "BB")

CRUMB = 1e-12
"""Less than this share of a stack is what rounding leaves of an all-in."""

Chips = tuple[float, ...]
"""An amount for each seat."""


@dataclass(frozen=True)
class Blinds:
    small: float = 0.5
    big: float = 1
    ante: float = 0
    big_blind_ante: float = 0


class Post(NamedTuple):
    """A forced bet. An `ante` is matched in side pots, and `dead` money goes to the main pot.
    A `blind` counts toward a call, and a `straddle` is a blind that also acts last."""

    seat: int
    kind: Literal["ante", "blind", "straddle", "dead"]
    amount: float


def seat_names(seats: int) -> tuple[str, ...]:
    """
    >>> seat_names(2), seat_names(8)[:3]
    (('SB', 'BB'), ('UTG', 'UTG+1', 'LJ'))
    """
    early = (f"UTG+{seat}" if seat else "UTG" for seat in range(seats - len(LAST_SEATS)))
    return (*early, *LAST_SEATS[-seats:])


@dataclass(frozen=True)
class Table:
    stacks: Chips
    """Before posting."""
    blinds: Blinds = Blinds()
    extra_posts: tuple[Post, ...] = ()
    """Such as a straddle, a newcomer's blind or a button ante."""
    button_seat: int | None = None
    """Where it is not the usual one, as when nobody is in the small blind."""

    @property
    def seats(self) -> int:
        return len(self.stacks)

    @property
    def positions(self) -> tuple[str, ...]:
        return seat_names(self.seats)

    @property
    def button(self) -> int:
        """The seat that acts last after the flop. Heads-up, it is the small blind."""
        return max(self.seats - 3, 0) if self.button_seat is None else self.button_seat

    @cached_property
    def posts(self) -> tuple[Post, ...]:
        """What is really posted: a short stack posts less than is due."""
        big, blinds = self.seats - 1, self.blinds
        due = [
            *(Post(seat, "ante", blinds.ante) for seat in range(self.seats)),
            Post(big - 1, "blind", blinds.small),
            Post(big, "blind", blinds.big),
            Post(big, "dead", blinds.big_blind_ante),
            *self.extra_posts,
        ]
        behind, posts = list(self.stacks), []
        for post in due:
            if (amount := min(post.amount, behind[post.seat])) > 0:
                behind[post.seat] -= amount
                posts.append(post._replace(amount=amount))
        return tuple(posts)

    def posted(self, *kinds: str) -> Chips:
        """What each seat posts of these kinds, or of every kind."""
        totals = [0.0] * self.seats
        for post in self.posts:
            if not kinds or post.kind in kinds:
                totals[post.seat] += post.amount
        return tuple(totals)

    @cached_property
    def all_in_from_posting(self) -> tuple[int, ...]:
        pairs = enumerate(zip(self.stacks, self.posted(), strict=True))
        return tuple(seat for seat, (stack, posted) in pairs if stack - posted <= CRUMB * stack)
