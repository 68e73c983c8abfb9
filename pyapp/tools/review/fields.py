"""The fields of `review`."""

from dataclasses import replace
from functools import partial

from pyapp.core.fields import Field, Files, Notes
from pyapp.forms.future import FUTURE, NEXT_BLINDS
from pyapp.forms.table import REALISATION
from pyapp.forms.tournament import TournamentFields, tournament_fields
from pyapp.reading.files import decode
from pyapp.reading.histories.archives import MOST_BYTES, joined_files
from pyapp.reading.histories.reader import find_hands
from pyapp.reading.scalars import number
from pyapp.words import say


def _read_files(files: Files, encoding: str | None, notes: Notes) -> str:
    return joined_files(files, partial(decode, encoding=encoding, limit=MOST_BYTES), notes)


def _as_typed(text: str, _notes: Notes) -> str:
    return text.strip()


HANDS = Field(
    "hands",
    say("Hand histories"),
    say("Drop files or a zip, or paste hands. They stay on this device, and out of links."),
    lambda text, _notes: find_hands(text),
    control="list",
    private=True,
    read_files=_read_files,
    limit=MOST_BYTES,
)
HERO = Field(
    "hero",
    say("Player"),
    say("Whose play to review."),
    _as_typed,
    control="line",
    placeholder=say("The player dealt to"),
    more=True,
    chosen_for=(HANDS.name,),
)
TOURNAMENT = Field(
    "tournament",
    say("Tournament"),
    say("Its number or name, when the hands are from several."),
    _as_typed,
    control="line",
    placeholder=say("The latest"),
    names_subject=True,
    more=True,
    chosen_for=(HANDS.name,),
)
DEEPEST = Field(
    "deepest",
    say("Deepest stack"),
    say("The largest effective stack to review, in big blinds."),
    number(above=0),
    placeholder=say("No limit"),
    more=True,
)

# A summary can stand in for the prizes, so nothing waits for them to be typed.
_SHARED = TournamentFields(
    **{key: replace(it, belongs_to=HANDS.name) for key, it in vars(tournament_fields()).items()}
)
_FOR_THESE_HANDS = (HANDS.name,)
PRIZES = replace(
    _SHARED,
    payouts=replace(
        _SHARED.payouts,
        placeholder=say("From a summary among the files, or else chips count"),
        presets=[
            (say("6-max"), "65% 35%"),
            (say("9-max"), "50% 30% 20%"),
            (say("Winner takes all"), "100%"),
        ],
        chosen_for=_FOR_THESE_HANDS,
    ),
    total_chips=replace(
        _SHARED.total_chips,
        help=say("Entries times the starting stack. It tells how many players were left."),
        placeholder=say("Only this table's"),
        more=False,
        chosen_for=_FOR_THESE_HANDS,
    ),
    bounties=replace(
        _SHARED.bounties,
        help=say("One amount for every head, or names with amounts. They replace the history's."),
        placeholder=say("From the hands"),
        chosen_for=_FOR_THESE_HANDS,
    ),
    bounty_paid=replace(_SHARED.bounty_paid, placeholder=say("From the hands")),
    bounty_from=replace(_SHARED.bounty_from, chosen_for=_FOR_THESE_HANDS),
    spread=replace(_SHARED.spread, when=()),
)

FIELDS = (
    HANDS,
    PRIZES.payouts,
    PRIZES.total_chips,
    TOURNAMENT,
    HERO,
    PRIZES.pool,
    PRIZES.ticket,
    PRIZES.spread,
    *PRIZES.knockout,
    FUTURE,
    replace(NEXT_BLINDS, chosen_for=_FOR_THESE_HANDS),
    DEEPEST,
    REALISATION,
)
