"""What a hand or a tournament cost and paid, as plain data."""

from typing import Literal, NamedTuple

Knockout = Literal["", "flat", "progressive", "mystery", "unstated"]
"""Empty for a tournament without bounties. `unstated` is flat or progressive."""


class BuyIn(NamedTuple):
    """A price that is given as one amount is all `prize`."""

    prize: float
    bounty: float = 0
    fee: float = 0
    currency: str = ""
    """The sign or code as it was written."""

    @property
    def total(self) -> float:
        return round(self.prize + self.bounty + self.fee, 6)


class Payment(NamedTuple):
    name: str
    amount: float


class Finish(NamedTuple):
    name: str
    place: int
    prize: float | None = None
    """None if none is shown."""


class Results(NamedTuple):
    """What a history says came of a hand. Whatever it does not say is empty."""

    collected: tuple[Payment, ...] = ()
    """Chips taken from the pots, once for each winner. Some sites count a bet that nobody called,
    so a stack's change is better found by settling the hand."""
    rake: float | None = None
    finishes: tuple[Finish, ...] = ()
    bounties: tuple[Payment, ...] = ()
    """Cash paid for knockouts."""
    rebuys: tuple[Payment, ...] = ()
    """Chips bought, add-ons among them."""


NO_RESULTS = Results()
