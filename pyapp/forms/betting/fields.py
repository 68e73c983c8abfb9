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
from pyapp.reading.scalars import count, number, percentage
from pyapp.words import Message, say


def bets_field(name: str, label: Message, default: str = "") -> Field[Sizes]:
    help = say("Sizes to choose from: shares of the pot like 75%, chips, geo, allin or none.")
    return Field(name, label, help, bet_sizes, default, "text", echo=describe_sizes)


def raises_field(name: str, label: Message, default: str = "") -> Field[Sizes]:
    help = say("3x is three times the bet, and 100% a pot-sized raise. Or a total, allin or none.")
    return Field(name, label, help, raise_sizes, default, "text", more=True, echo=describe_sizes)


MAX_RAISES = Field(
    "max_raises",
    say("Most raises"),
    say("How many raises may follow a bet."),
    count(at_most=limits.RAISES),
    "1",
    "count",
    more=True,
)
RAKE = Field(
    "rake",
    say("Rake"),
    say("The house's share of the final pot, such as 5%. An uncalled bet is not raked."),
    percentage(below=1),
    "0",
    "text",
    more=True,
)
RAKE_CAP = Field(
    "rake_cap",
    say("Rake cap"),
    say("The most chips that the house takes from a pot."),
    number(),
    placeholder=say("No limit"),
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
    raises: tuple[Field[Sizes], Field[Sizes]]


@dataclass(frozen=True)
class BettingFields:
    pot: Field[float]
    stack: Field[float]
    sizes: RoundFields
    accuracy: Field[float]

    @property
    def first(self) -> tuple[Field[Any], ...]:
        return (self.pot, self.stack, *self.sizes.bets)

    def more(
        self, later_sizes: Sequence[Field[Sizes]] = (), extras: Sequence[Field[Any]] = ()
    ) -> tuple[Field[Any], ...]:
        return (
            *self.sizes.raises,
            *later_sizes,
            MAX_RAISES,
            *extras,
            self.accuracy,
            LOCK,
            *stakes_fields(),
        )


def betting_fields(chips: str, bets: str, raises: str, accuracy: str) -> BettingFields:
    """The arguments are the defaults; `chips` serves the pot and the stack."""
    return BettingFields(
        replace(POT, default=chips),
        replace(STACK, default=chips),
        RoundFields(
            (
                bets_field("oop_bets", say("OOP's bets"), bets),
                bets_field("ip_bets", say("IP's bets"), bets),
            ),
            (
                raises_field("oop_raises", say("OOP's raises"), raises),
                raises_field("ip_raises", say("IP's raises"), raises),
            ),
        ),
        accuracy_field(
            say("Stop once a best response would gain no more than this share of the pot."),
            accuracy,
        ),
    )


def cleared_betting(fields: Sequence[Field[Any]]) -> dict[str, str]:
    """Empty texts for the sizes and the locks, which suit only the pot that they were typed for."""
    return {f.name: "" for f in fields if f is LOCK or f.read in (bet_sizes, raise_sizes)}
