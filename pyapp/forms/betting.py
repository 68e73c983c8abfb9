"""The fields that describe the betting."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from pyapp.core import limits
from pyapp.core.fields import Field, Notes, Reader
from pyapp.forms.accuracy import accuracy_field
from pyapp.forms.stakes import POT, STACK, stakes_fields
from pyapp.games.postflop.tree import Size, Sizes
from pyapp.reading.notation import sizes
from pyapp.reading.notation.locks import split_locks
from pyapp.reading.scalars import count
from pyapp.words import Message, say


def _as_sizes(read: Callable[[str, Notes], sizes.Sizes]) -> Reader[Sizes]:
    return lambda text, notes: tuple(Size(*size) for size in read(text, notes))


def _raises(name: str, label: Message) -> Field[Sizes]:
    help = say("3x is three times the bet, and 100% a pot-sized raise. Or a total, allin or none.")
    return Field(name, label, help, _as_sizes(sizes.read_raises), "none", "text", more=True)


RAISES = (_raises("oop_raises", say("OOP's raises")), _raises("ip_raises", say("IP's raises")))
MAX_RAISES = Field(
    "max_raises",
    say("Most raises"),
    say("How many raises may follow a bet."),
    count(at_most=limits.RAISES),
    "1",
    "count",
    more=True,
)
LOCK = Field(
    "lock",
    say("Locked decisions"),
    say(
        "The sliders in the result fill this in. Each lock is actions so far:hands:action=chance, "
        "and a semicolon separates them."
    ),
    lambda text, _notes: split_locks(text),
    control="line",
    more=True,
)


@dataclass(frozen=True)
class BettingFields:
    pot: Field[float]
    stack: Field[float]
    bets: tuple[Field[Sizes], Field[Sizes]]
    accuracy: Field[float]

    @property
    def first(self) -> tuple[Field[Any], ...]:
        return (self.pot, self.stack, *self.bets)

    @property
    def more(self) -> tuple[Field[Any], ...]:
        return (*RAISES, MAX_RAISES, self.accuracy, LOCK, *stakes_fields())


def betting_fields(chips: str, bets: str, accuracy: str) -> BettingFields:
    """The arguments are the defaults; `chips` serves the pot and the stack."""
    bets_help = say("Sizes to choose from: shares of the pot like 75%, chips, allin or none.")
    read_bets = _as_sizes(sizes.read_bets)
    return BettingFields(
        replace(POT, default=chips),
        replace(STACK, default=chips),
        (
            Field("oop_bets", say("OOP's bets"), bets_help, read_bets, bets, "text"),
            Field("ip_bets", say("IP's bets"), bets_help, read_bets, bets, "text"),
        ),
        accuracy_field(
            say("Stop once a best response would gain no more than this share of the pot."),
            accuracy,
        ),
    )
