"""The fields that describe the betting."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from pyapp.core import limits
from pyapp.core.fields import Field
from pyapp.forms.accuracy import accuracy_field
from pyapp.forms.stakes import POT, STACK, stakes_fields
from pyapp.poker.sizes import Sizes
from pyapp.reading.notation.locks import split_locks
from pyapp.reading.notation.sizes import bet_sizes, describe_sizes, raise_sizes
from pyapp.reading.scalars import count
from pyapp.words import Message, say


def bets_field(name: str, label: Message, default: str = "") -> Field[Sizes]:
    help = say("Sizes to choose from: shares of the pot like 75%, chips, geo, allin or none.")
    return Field(name, label, help, bet_sizes, default, "text", echo=describe_sizes)


def raises_field(name: str, label: Message, default: str = "") -> Field[Sizes]:
    help = say("3x is three times the bet, and 100% a pot-sized raise. Or a total, allin or none.")
    return Field(name, label, help, raise_sizes, default, "text", more=True, echo=describe_sizes)


RAISES = (
    raises_field("oop_raises", say("OOP's raises"), "none"),
    raises_field("ip_raises", say("IP's raises"), "none"),
)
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
    chosen_for=("oop", "ip", "board"),
)


@dataclass(frozen=True)
class RoundFields:
    """The fields that hold each player's sizes in one round."""

    bets: tuple[Field[Sizes], Field[Sizes]]
    raises: tuple[Field[Sizes], Field[Sizes]] = RAISES


@dataclass(frozen=True)
class BettingFields:
    pot: Field[float]
    stack: Field[float]
    sizes: RoundFields
    accuracy: Field[float]

    @property
    def first(self) -> tuple[Field[Any], ...]:
        return (self.pot, self.stack, *self.sizes.bets)

    def more(self, later_sizes: Sequence[Field[Sizes]] = ()) -> tuple[Field[Any], ...]:
        return (*RAISES, *later_sizes, MAX_RAISES, self.accuracy, LOCK, *stakes_fields())


def betting_fields(chips: str, bets: str, accuracy: str) -> BettingFields:
    """The arguments are the defaults; `chips` serves the pot and the stack."""
    return BettingFields(
        replace(POT, default=chips),
        replace(STACK, default=chips),
        RoundFields(
            (
                bets_field("oop_bets", say("OOP's bets"), bets),
                bets_field("ip_bets", say("IP's bets"), bets),
            )
        ),
        accuracy_field(
            say("Stop once a best response would gain no more than this share of the pot."),
            accuracy,
        ),
    )


def cleared_betting(fields: Sequence[Field[Any]]) -> dict[str, str]:
    """Empty texts for the sizes and the locks, which suit only the pot that they were typed for."""
    return {f.name: "" for f in fields if f is LOCK or f.read in (bet_sizes, raise_sizes)}
