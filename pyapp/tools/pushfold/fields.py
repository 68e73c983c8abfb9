"""The fields of the push/fold tool."""

from pyapp.core.fields import Field, When
from pyapp.forms.accuracy import accuracy_field
from pyapp.forms.tournament import tournament_fields
from pyapp.reading.lists.readers import read_stacks
from pyapp.reading.scalars import number
from pyapp.tools.pushfold.locks import read_locks
from pyapp.words import say

STACKS = Field(
    "stacks",
    say("Stacks, in order of action"),
    say("2 to 10 stacks before posting, with the blinds last. You can paste a hand history."),
    read_stacks,
    control="list",
)
SMALL_BLIND = Field(
    "sb", say("Small blind"), say("In the same unit as the stacks."), number(), "0.5"
)
BIG_BLIND = Field(
    "bb", say("Big blind"), say("1 if the stacks are in big blinds."), number(above=0), "1"
)
ANTE = Field("ante", say("Ante"), say("Posted by every player."), number(), "0")
BIG_BLIND_ANTE = Field(
    "bb_ante", say("Big-blind ante"), say("Posted by the big blind alone."), number(), "0"
)
TOURNAMENT = tournament_fields(optional=True)
OTHERS = Field(
    "others",
    say("Other stacks"),
    say("Players who are not dealt in, but count for the prizes."),
    read_stacks,
    control="list",
    when=(When("payouts", ("",), unless=True),),
    more=True,
)
LOCK = Field(
    "lock",
    say("Locked ranges"),
    say("Hold spots to the ranges that people really play, as in SB:22+,A2s+; BB v SB:TT+."),
    read_locks,
    control="line",
    more=True,
)
ACCURACY = accuracy_field(
    say("Stop once a best response would gain no more than this share of a big blind.")
)

FIELDS = (
    STACKS,
    SMALL_BLIND,
    BIG_BLIND,
    ANTE,
    BIG_BLIND_ANTE,
    TOURNAMENT.payouts,
    LOCK,
    OTHERS,
    *TOURNAMENT.all[1:5],
    ACCURACY,
)
