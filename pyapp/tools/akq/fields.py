"""Each player's ranks, the deck, and the betting."""

from typing import Any

from pyapp.arrays import Floats
from pyapp.core.errors import InputError
from pyapp.core.fields import Field, Notes, choice_field
from pyapp.core.inputs import Inputs
from pyapp.core.tool import Change
from pyapp.forms.betting.fields import betting_fields, cleared_betting
from pyapp.forms.carried import for_fields, to_heads_up_form
from pyapp.games.postflop.hands import Matchup, rank_hands
from pyapp.reading.notation.ranges import describe_ranks, read_ranks
from pyapp.reading.scalars import count
from pyapp.words import say

TWINS = {"shared": 0.0, "pairs": 1 / 6, "independent": 1.0}
"""How likely equal ranks are, against any other deal."""


def _read_weights(text: str, notes: Notes) -> Floats:
    weights = read_ranks(text, notes)
    if not weights.any():
        raise InputError(say("This range is empty. Give at least one hand a weight above 0."))
    return weights


OOP = Field(
    "oop",
    say("OOP's cards"),
    say("The ranks that the first player may hold, such as AQ, or with weights A,K,Q:0.5."),
    _read_weights,
    control="text",
    echo=describe_ranks,
)
IP = Field(
    "ip",
    say("IP's cards"),
    say("The ranks that the second player may hold, such as AQ, or with weights A,K,Q:0.5."),
    _read_weights,
    control="text",
    echo=describe_ranks,
)
DECK = choice_field(
    "deck",
    say("Deck"),
    say("Whether both can hold the same rank: never, as rarely as pocket pairs do, or freely."),
    {
        "shared": say("One of each"),
        "pairs": say("Pocket pairs"),
        "independent": say("A deck each"),
    },
    default="shared",
)
STREETS = Field(
    "streets",
    say("Streets"),
    say("Rounds of betting, from 1 to 3, with no card between them. Try the size geo."),
    count(at_least=1, at_most=3),
    "1",
    "count",
)
BETTING = betting_fields(chips="2", bets="allin", raises="none", accuracy="0.0001%")
FIELDS: tuple[Field[Any], ...] = (OOP, IP, *BETTING.first, STREETS, DECK, *BETTING.more())


def read_matchup(inputs: Inputs) -> Matchup:
    matchup = Matchup((rank_hands(inputs[OOP]), rank_hands(inputs[IP])), twins=TWINS[inputs[DECK]])
    if not matchup.can_meet:
        reason = say(
            "Both players need the only {rank} in the deck. Add a rank, or choose another deck.",
            rank=matchup.hands[0].names[0],
        )
        raise InputError(reason, IP.name)
    return matchup


def receive(value: object) -> Change:
    return for_fields(FIELDS, to_heads_up_form(value), **cleared_betting(FIELDS))
