"""The listed players of a tournament: their field, and what they are called in a view."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, overload

import numpy as np

from pyapp.arrays import Floats, Indexes
from pyapp.core.errors import blaming
from pyapp.core.fields import Field, Texts
from pyapp.core.inputs import Inputs
from pyapp.core.progress import Work, stage
from pyapp.core.tool import Change, Focus
from pyapp.forms import blinds
from pyapp.forms.bounties import (
    Shown,
    ask_for_bounties,
    ask_for_mystery,
    bounty_texts,
    lacking,
    shown_bounties,
)
from pyapp.forms.future import FUTURE, read_horizon
from pyapp.games.future.horizon import Horizon
from pyapp.poker.table import MOST_SEATS
from pyapp.reading.lists.positions import acting_order, hero_of
from pyapp.reading.lists.readers import read_stacks
from pyapp.reading.lists.writing import stacks_text
from pyapp.reading.text import quoted
from pyapp.tournament.icm import Tournament
from pyapp.view.blocks import Notice
from pyapp.words import Text, say

if TYPE_CHECKING:
    from pyapp.reading.histories.record import Record

MOST_WITH_WORDS = 1_000
"""In a longer list an unnamed player is a bare number, which is quicker to search and export."""

STACKS = Field(
    "stacks",
    say("Stacks"),
    say("Each player's chips, with names if you like. You can paste a table or a hand history."),
    read_stacks,
    control="list",
    placeholder="5000 3000 2000",
)
HERO = Field(
    "hero",
    say("You"),
    say("Your name in the stacks, or your number in the list. The answer is then about you."),
    lambda text, _notes: text.strip(),
    control="text",
    placeholder=say("The chip leader"),
    more=True,
    view_only=True,
    chosen_for=("stacks",),
    resets_focus=("player", "rival"),
)
BIG_BLIND = replace(
    blinds.BIG_BLIND,
    help=say("For future hands, and to show what a bounty is worth in big blinds."),
    default="",
    more=True,
    chosen_for=("stacks",),
)
BLINDS = (
    BIG_BLIND,
    *(
        replace(field, more=True, chosen_for=("stacks",))
        for field in (blinds.SMALL_BLIND, blinds.ANTE, blinds.BIG_BLIND_ANTE)
    ),
)


class Labels(Sequence[Text]):
    """Each player's name, or their number in the list. Only those shown are ever made."""

    def __init__(self, names: Sequence[str]) -> None:
        self.names = names

    def __len__(self) -> int:
        return len(self.names)

    @overload
    def __getitem__(self, index: int) -> Text: ...
    @overload
    def __getitem__(self, index: slice) -> list[Text]: ...
    def __getitem__(self, index: int | slice) -> Text | list[Text]:
        if isinstance(index, slice):
            return [self[player] for player in range(len(self))[index]]
        if len(self.names) > MOST_WITH_WORDS:
            return self.names[index] or str(index + 1)
        return self.in_prose(index)

    def in_prose(self, player: int) -> Text:
        return self.names[player] or say("Player {number:count}", number=player + 1)

    def find(self, text: str) -> int | None:
        """The player with this name, or else with this number."""
        if text in self.names:
            return self.names.index(text)
        if text.isdecimal() and len(text) < 10 and 1 <= int(text) <= len(self):
            return int(text) - 1
        wanted = text.casefold()
        return next((at for at, name in enumerate(self.names) if name.casefold() == wanted), None)


@dataclass(frozen=True)
class Players:
    labels: Labels
    stacks: Floats
    from_hand: bool
    hero: int | None
    """The user: the player dealt to, or named in `hero`."""
    big_blind: float | None = None
    bounties: Shown | None = None
    """Those in the hand history."""
    unknown_hero: str = ""
    """What `hero` says, if that is nobody in the list."""
    record: "Record | None" = None

    @property
    def followed(self) -> int:
        """The user, or else the chip leader."""
        return int(self.stacks.argmax()) if self.hero is None else self.hero


@dataclass(frozen=True)
class Outlook:
    """How far future hands move each listed player's worth from plain ICM."""

    horizon: Horizon
    order: Indexes
    """The players in order of action for the first hand."""
    prizes: Floats
    bounties: Floats


def read_players(inputs: Inputs) -> Work[Any, Players]:
    listed = yield from inputs.stream(STACKS)
    inputs.summaries[STACKS.name] = listed.summary
    labels, record = Labels(listed.names), listed.record
    typed_blind = inputs.optional(BIG_BLIND)
    if record is None:
        return Players(labels, listed.values, False, hero_of(listed.names), typed_blind)
    hero = labels.find(name) if (name := _dealt_to(record)) else None
    big_blind = typed_blind or (record.blinds.big if record.blinds else None)
    return Players(
        labels, listed.values, True, hero, big_blind, shown_bounties(record), record=record
    )


def with_viewpoint(players: Players, inputs: Inputs) -> Players:
    """With `HERO`, which only shapes the view."""
    if name := inputs.optional(HERO):
        hero = players.labels.find(name)
        unknown = name if hero is None else ""
        players = replace(players, hero=players.hero if unknown else hero, unknown_hero=unknown)
    return players


def look_ahead(
    inputs: Inputs, players: Players, tournament: Tournament
) -> Work[Any, Outlook | None]:
    """What the future hands that were asked for do to each player's worth."""
    if not inputs[FUTURE]:
        return None
    from pyapp.games.future.lookahead import shifts_now  # Few scenarios need it.

    order, record = _order_of_action(players), players.record
    shown = blinds.blind_texts(record.blinds) if record and record.blinds else {}
    level = blinds.read_blinds(inputs, shown, players.stacks[order].tolist())
    horizon = read_horizon(inputs, level, len(order), tournament.unlisted, follows_hand=False)
    assert horizon
    shifts = yield from stage(
        say("Playing future hands"), shifts_now(players.stacks, order, tournament, horizon)
    )
    return Outlook(horizon, order, *shifts)


def _order_of_action(players: Players) -> Indexes:
    """Those with chips: as in a history, or by their positions, or else as listed."""
    names, order = [*players.labels.names], None
    if players.record and players.record.dealt_in:
        order = np.roll(np.arange(len(names)), -_first_to_act(players.record)).tolist()
    elif len(names) <= MOST_SEATS:
        with blaming(STACKS.name):
            order = acting_order(names)
    listed = np.array(order or range(len(names)), dtype=np.intp)
    return listed[players.stacks[listed] > 0]


def _first_to_act(record: "Record") -> int:
    names = [seat.name for seat in record.seats]
    return names.index(record.dealt_in[0].name) if record.dealt_in else 0


def check_players(players: Players, tournament: Tournament, focus: Focus) -> Iterator[Notice]:
    """What to fill in before trusting an answer about these players."""
    if players.unknown_hero:
        text = say("Nobody in the stacks is called “{name}”.", name=quoted(players.unknown_hero))
        yield Notice(text, "info", HERO.name)
    lacks = focus.get("bounties") if focus.get("source") == "hand" else ""
    if lacks == "missing" and not tournament.bounties:
        yield Notice(ask_for_bounties(), "warning", "bounties")
    if lacks == "mystery" and not tournament.bounties:
        yield Notice(ask_for_mystery(), "warning", "bounty_from")


def fill_from_hand(_texts: Texts, record: "Record") -> Change:
    """A pasted history as field texts, so that the link alone gives the same page.

    The players are listed in order of action, as future hands need them.
    """
    first = _first_to_act(record)
    seats = [*record.seats[first:], *record.seats[:first]]
    stacks = stacks_text([seat.stack for seat in seats], [seat.name for seat in seats])
    fields = {
        STACKS.name: stacks,
        HERO.name: " ".join(_dealt_to(record).split()),
        **{field.name: "" for field in BLINDS},
        **(blinds.blind_texts(record.blinds) if record.blinds else {}),
        **bounty_texts(record, seats),
    }
    focus = {"player": "", "bounties": lacking(shown_bounties(record))}
    return Change(fields, focus)


def _dealt_to(record: "Record") -> str:
    return "" if record.hero is None else record.dealt_in[record.hero].name
