"""Which of the hands to review, and whose play."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from pyapp.core.errors import InputError, Repair
from pyapp.core.inputs import Inputs
from pyapp.reading.histories.record import Record
from pyapp.reading.histories.transcript import Excerpt
from pyapp.reading.structures.summaries import Summary
from pyapp.reading.text import quoted
from pyapp.tools.review.fields import HERO, TOURNAMENT
from pyapp.words import Message, Text, say
from pyapp.words.keywords import fold

MOST_OFFERS = 6
NO_TOURNAMENT = "none"
"""Stands for the hands that name no tournament."""
ALL = "all"


@dataclass(frozen=True)
class TournamentHands:
    key: str
    excerpts: Sequence[Excerpt] | Sequence[Record]
    """The library's have been read already."""

    @property
    def name(self) -> Text:
        title = next((excerpt.title for excerpt in self.excerpts if excerpt.title), "")
        if self.key == NO_TOURNAMENT:
            return say("No tournament")
        return quoted(title) if title == self.key else f"{quoted(title)} #{self.key}".strip()

    @property
    def subject(self) -> str:
        """What typed prizes belong to. Hands that name no tournament differ by when they began."""
        return f"{self.key} {self.excerpts[0].time}" if self.key == NO_TOURNAMENT else self.key

    @property
    def label(self) -> Message:
        if not self.excerpts[-1].time:
            return say("{name}", name=self.name)
        return say(
            "{name}: {n:count} {n:hand|hands} to {time}",
            name=self.name,
            n=len(self.excerpts),
            time=self.excerpts[-1].time[:16],
        )


def tournaments_of(excerpts: Sequence[Excerpt]) -> list[TournamentHands]:
    """The latest first. A hand that has lost its header goes with the one before it."""
    hands: dict[str, list[Excerpt]] = {}
    key = next((it.tournament or NO_TOURNAMENT for it in excerpts if it.time), NO_TOURNAMENT)
    sites: dict[str, str] = {}
    for excerpt in excerpts:
        number, site = excerpt.tournament, excerpt.site
        key = number or (NO_TOURNAMENT if excerpt.time else key)
        if number and site and sites.setdefault(number, site) != site:
            key = f"{site}/{number}"  # Another site has used this number.
        hands[key] = hands.pop(key, [])
        hands[key].append(excerpt)
    return [TournamentHands(key, hands[key]) for key in reversed(hands)]


def find_tournament(tournaments: Sequence[TournamentHands], typed: str) -> TournamentHands | None:
    """The one with this number, or else with this in its name. For "" or `ALL`, the latest."""
    if fold(typed) in ("", ALL):
        return tournaments[0]
    wanted = fold(typed.removeprefix("#"))
    by_number = (it for it in tournaments if fold(it.key) == wanted)
    by_name = (it for it in tournaments if wanted and wanted in fold(it.excerpts[-1].title))
    return next(by_number, None) or next(by_name, None)


def choose_tournaments(
    inputs: Inputs, tournaments: Sequence[TournamentHands]
) -> Sequence[TournamentHands]:
    typed = inputs.optional(TOURNAMENT) or ""
    if fold(typed) == ALL:
        return tournaments
    if chosen := find_tournament(tournaments, typed):
        if not typed and len(tournaments) > 1:
            inputs.note(
                say(
                    "Of the {n:count} tournaments, the latest was used: {name}.",
                    n=len(tournaments),
                    name=chosen.name,
                )
            )
        return [chosen]
    latest = tournaments[:MOST_OFFERS]
    reason = say(
        "No hand is from “{text}”. Use a tournament such as: {keys}.",
        text=quoted(typed),
        keys=[tournament.key for tournament in latest],
    )
    raise InputError(reason, TOURNAMENT.name, repairs=[Repair(it.name, it.key) for it in latest])


def with_hero(inputs: Inputs, records: list[Record]) -> list[Record]:
    """The hands as the chosen player saw them."""
    typed = inputs.optional(HERO)
    if typed is not None:
        records = [seen_by(typed, record) for record in records]
    names = Counter(player.name for record in records for player in record.dealt_in if player.name)
    is_unread = not any(record.hand and record.hand.moves for record in records)
    if is_unread or any(record.hero is not None for record in records):
        return records
    likely = [name for name, _ in names.most_common(MOST_OFFERS)]
    if typed is None:
        reason = say("The hands do not say who you are. Use a name such as: {names}.", names=likely)
    else:
        reason = say(
            "“{text}” is in none of these hands. Use a name such as: {names}.",
            text=quoted(typed),
            names=likely,
        )
    raise InputError(reason, HERO.name, repairs=[Repair(name, name) for name in likely])


def for_another(summary: Summary) -> Summary:
    """Its own figures are those of whoever saved it."""
    return replace(summary, place=None, prize=None, bounties_won=None)


def seen_by(name: str, record: Record) -> Record:
    names = [player.name or f"p{player.seat_number}" for player in record.dealt_in]
    alike = [seat for seat, other in enumerate(names) if other.casefold() == name.casefold()]
    seat = names.index(name) if name in names else next(iter(alike), None)
    if seat is None:
        return replace(record, hero=None, cards=())
    cards = record.dealt_in[seat].cards or (record.cards if record.hero is None else ())
    return replace(record, hero=seat, cards=cards)
