"""The fields of `deal`."""

from pyapp.core.fields import Field
from pyapp.forms.future import future_fields
from pyapp.forms.players import BLINDS, HERO, STACKS
from pyapp.forms.tournament import tournament_fields
from pyapp.reading.scalars import number
from pyapp.words import say

TOURNAMENT = tournament_fields()
RESERVE = Field(
    "reserve",
    say("Left to play for"),
    say("Taken off the first prize, and paid to whoever goes on to win."),
    number(),
    "0",
    chosen_for=("payouts",),
)
UNIT = Field(
    "unit",
    say("Smallest payment"),
    say("Every amount is a multiple of this, such as 5 if you pay in notes."),
    number(above=0),
    "0.01",
    chosen_for=("payouts",),
)
FIELDS = (
    STACKS,
    TOURNAMENT.payouts,
    RESERVE,
    UNIT,
    TOURNAMENT.pool,
    TOURNAMENT.ticket,
    TOURNAMENT.total_chips,
    *TOURNAMENT.knockout,
    *future_fields(),
    *BLINDS,
    HERO,
)
