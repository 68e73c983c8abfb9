"""The listed players of a tournament: their field, and what they are called in a view."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, overload

from pyapp.arrays import Floats
from pyapp.core.fields import Field, Texts, When
from pyapp.core.inputs import Inputs
from pyapp.core.progress import Work
from pyapp.core.tool import Change, Focus
from pyapp.forms.bounties import Shown, ask_for_bounties, bounty_texts, shown_bounties
from pyapp.reading.lists.positions import hero_of
from pyapp.reading.lists.readers import read_stacks
from pyapp.reading.lists.writing import number_text, stacks_text
from pyapp.reading.scalars import number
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
BIG_BLIND = Field(
    "bb",
    say("Big blind"),
    say("Shows what a bounty is worth in big blinds. It changes no equity."),
    number(above=0),
    when=(When("bounties", ("",), unless=True),),
    more=True,
    view_only=True,
    chosen_for=("stacks",),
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

    @property
    def followed(self) -> int:
        """The user, or else the chip leader."""
        return int(self.stacks.argmax()) if self.hero is None else self.hero


def read_players(inputs: Inputs) -> Work[Any, Players]:
    listed = yield from inputs.stream(STACKS)
    inputs.summaries[STACKS.name] = listed.summary
    labels, record = Labels(listed.names), listed.record
    if record is None:
        return Players(labels, listed.values, False, hero_of(listed.names))
    hero = labels.find(name) if (name := _dealt_to(record)) else None
    big_blind = record.blinds.big if record.blinds else None
    return Players(labels, listed.values, True, hero, big_blind, shown_bounties(record))


def with_viewpoint(players: Players, inputs: Inputs) -> Players:
    """With `HERO` and `BIG_BLIND`, which only shape the view."""
    if name := inputs.optional(HERO):
        hero = players.labels.find(name)
        unknown = name if hero is None else ""
        players = replace(players, hero=players.hero if unknown else hero, unknown_hero=unknown)
    return replace(players, big_blind=inputs.optional(BIG_BLIND) or players.big_blind)


def check_players(players: Players, tournament: Tournament, focus: Focus) -> Iterator[Notice]:
    """What to fill in before trusting an answer about these players."""
    if players.unknown_hero:
        text = say("Nobody in the stacks is called “{name}”.", name=quoted(players.unknown_hero))
        yield Notice(text, "info", HERO.name)
    is_missing = focus.get("source") == "hand" and focus.get("bounties") == "missing"
    if is_missing and not tournament.bounties:
        yield Notice(ask_for_bounties(), "warning", "bounties")


def fill_from_hand(_texts: Texts, record: "Record") -> Change:
    """A pasted history as field texts, so that the link alone gives the same page."""
    stacks = stacks_text(
        [seat.stack for seat in record.seats], [seat.name for seat in record.seats]
    )
    fields = {
        STACKS.name: stacks,
        HERO.name: " ".join(_dealt_to(record).split()),
        BIG_BLIND.name: number_text(record.blinds.big)
        if record.blinds and record.bounty_paid
        else "",
        **bounty_texts(record),
    }
    return Change(fields, {"player": "", "bounties": "missing" if record.bounties_missing else ""})


def _dealt_to(record: "Record") -> str:
    return "" if record.hero is None else record.dealt_in[record.hero].name
