"""The fields of `review`."""

import json
from dataclasses import replace
from functools import partial
from typing import Any

from pyapp.core.errors import InputError
from pyapp.core.fields import Field, Files, Notes, Texts, When, choice_field
from pyapp.core.limits import PLAYERS
from pyapp.forms.future import FUTURE, NEXT_BLINDS
from pyapp.forms.table import REALISATION
from pyapp.forms.tournament import TournamentFields, tournament_fields
from pyapp.reading.files import decode
from pyapp.reading.histories.archives import MOST_BYTES, joined_files
from pyapp.reading.histories.reader import find_hands
from pyapp.reading.scalars import count, number
from pyapp.words import say


def _read_files(files: Files, encoding: str | None, notes: Notes) -> str:
    return joined_files(files, partial(decode, encoding=encoding, limit=MOST_BYTES), notes)


def _as_typed(text: str, _notes: Notes) -> str:
    return text.strip()


def _read_settings(text: str, _notes: Notes) -> dict[str, Texts]:
    try:
        kept = {key: {**texts} for key, texts in json.loads(text).items()}
    except (ValueError, AttributeError, TypeError, RecursionError):
        kept = None
    names = [field.name for field in FOR_ONE_TOURNAMENT]
    pairs = [pair for texts in (kept or {}).values() for pair in texts.items()]
    if kept is None or not all(name in names and isinstance(it, str) for name, it in pairs):
        reason = say(
            "Give texts by tournament and field, as in {example}. The fields are: {names}.",
            example='{"3810452277": {"payouts": "50 30 20"}}',
            names=names,
        )
        raise InputError(reason)
    return {**kept}


LIBRARY = replace(
    choice_field(
        "library",
        say("Hands to review"),
        say("The library keeps your tournaments on this device, and finds the leaks across them."),
        {"no": say("Those given here"), "yes": say("My library")},
        default="no",
    ),
    names_subject=True,
)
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
    say("Its number or name, or all, when the hands are from several."),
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
STREETS = choice_field(
    "streets",
    say("Streets to judge"),
    say("Later streets are judged in pots between two players, and take some seconds each."),
    {
        "auto": say("Before the flop, then the rest"),
        "preflop": say("Before the flop only"),
        "all": say("Every street"),
    },
    default="auto",
    more=True,
)
ENTRIES = Field(
    "entries",
    say("Entries"),
    say("With re-entries. Without prizes, the standard table for so many is used."),
    count(at_least=2, at_most=PLAYERS),
    control="count",
    placeholder=say("From the files"),
    chosen_for=(HANDS.name,),
    belongs_to=HANDS.name,
)
FIRST_LEFT = replace(
    ENTRIES,
    name="first_remaining",
    label=say("Players left at the first hand"),
    help=say("For hands that start in the middle of a tournament."),
    more=True,
)
SETTINGS = Field(
    "settings",
    say("Other tournaments' prizes"),
    say("What you gave for each tournament is kept here when you choose another."),
    _read_settings,
    control="line",
    more=True,
    echo=lambda kept: say("{n:count} {n:tournament|tournaments}", n=len(kept)),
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
        placeholder=say("From the files, or else a guess"),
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
        placeholder=say("From the files"),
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
    spread=replace(_SHARED.spread, when=(), belongs_to=""),
)

_IN_THE_FORM = When(LIBRARY.name, ("no",))
_FOR_ONE = replace(_IN_THE_FORM, otherwise=When(TOURNAMENT.name, ("", "all"), unless=True))


def _where_it_applies(field: Field[Any]) -> Field[Any]:
    """The library is judged in one way, and takes prizes for one tournament at a time."""
    if field in (LIBRARY, TOURNAMENT, STREETS):
        return field
    is_its_own = field.belongs_to and field.name != NEXT_BLINDS.name
    return replace(field, when=(*field.when, _FOR_ONE if is_its_own else _IN_THE_FORM))


_DECLARED = (
    LIBRARY,
    HANDS,
    PRIZES.payouts,
    ENTRIES,
    TOURNAMENT,
    HERO,
    STREETS,
    PRIZES.total_chips,
    FIRST_LEFT,
    PRIZES.pool,
    PRIZES.ticket,
    PRIZES.spread,
    *PRIZES.knockout,
    FUTURE,
    replace(NEXT_BLINDS, chosen_for=_FOR_THESE_HANDS, belongs_to=HANDS.name),
    DEEPEST,
    REALISATION,
    SETTINGS,
)
FIELDS = tuple(map(_where_it_applies, _DECLARED))
FOR_ONE_TOURNAMENT = tuple(field for field in FIELDS if field.belongs_to)


def typed_for_one(texts: Texts) -> dict[str, str]:
    """The texts that hold for one tournament alone."""
    return {it.name: texts[it.name] for it in FOR_ONE_TOURNAMENT if texts.get(it.name)}
