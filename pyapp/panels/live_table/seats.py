"""The seats as someone at the table sees them: clockwise, with a button that moves round.

The fields list them in order of action instead. A stack yet to be entered is written as 0.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from pyapp.core.errors import InputError
from pyapp.core.fields import Texts
from pyapp.core.inputs import Inputs
from pyapp.core.tool import Change, Focus
from pyapp.forms.blinds import POSTS, read_blinds
from pyapp.forms.played_hand import hand_texts
from pyapp.forms.table import HERO, STACKS, TOP_ROW, check_most_seats, seat_of
from pyapp.poker.table import Table, seat_names
from pyapp.reading.lists.positions import acting_order, hero_of
from pyapp.reading.lists.readers import read_stacks
from pyapp.reading.lists.writing import number_text, stacks_text
from pyapp.reading.text import pattern
from pyapp.steps import finish

NEW_SEATS = 6


@dataclass(frozen=True)
class Seat:
    stack: float = 0
    name: str = ""
    bounty: float = 0
    is_hero: bool = False


@dataclass(frozen=True)
class LiveTable:
    rows: Sequence[Seat]
    """Clockwise. They stay where they are when the button moves."""
    button: int
    other_bounties: Sequence[float] | None = ()
    """Of players who are not dealt in. None if the field cannot be read, and so is left alone."""

    def seat_at(self, row: int) -> int:
        """The row's place in the order of action."""
        return (row - self.button + _button_of(len(self.rows))) % len(self.rows)

    def position_at(self, row: int) -> str:
        return seat_names(len(self.rows))[self.seat_at(row)]

    @property
    def seats(self) -> list[Seat]:
        """In order of action."""
        return [self.rows[row] for row in sorted(range(len(self.rows)), key=self.seat_at)]

    @property
    def hero(self) -> int | None:
        return next((at for at, seat in enumerate(self.seats) if seat.is_hero), None)

    def table(self, texts: Texts) -> Table:
        stacks = tuple(seat.stack for seat in self.seats)
        posts = {field.name: texts.get(field.name, "") for field in POSTS}
        return Table(stacks, read_blinds(Inputs(POSTS, posts), {}, stacks))

    def written(self) -> Change:
        seats = self.seats
        names = _agreeing([seat.name for seat in seats])
        fields = {
            STACKS.name: stacks_text([seat.stack for seat in seats], names),
            HERO.name: "" if self.hero is None else seat_names(len(seats))[self.hero],
        }
        if self.other_bounties is not None:
            heads = [*(seat.bounty for seat in seats), *self.other_bounties]
            fields["bounties"] = "; ".join(map(number_text, heads)) if any(heads) else ""
        return Change(fields, {TOP_ROW: str(self.seat_at(0) or "")})


NEW_TABLE = LiveTable([Seat(is_hero=True), *[Seat()] * (NEW_SEATS - 1)], 0)


def from_history(texts: Texts) -> dict[str, str]:
    """What a hand history in `stacks` gives for that field, and for those left empty."""
    with suppress(InputError):
        if record := finish(read_stacks(texts.get(STACKS.name, ""), [])).record:
            shown = hand_texts(record).items()
            return {name: text for name, text in shown if name == "stacks" or not texts.get(name)}
    return {}


def read_live_table(texts: Texts, focus: Focus) -> LiveTable:
    """Refuses only stacks that cannot be shown as rows."""
    if not texts.get(STACKS.name, "").strip():
        return NEW_TABLE
    listed = finish(read_stacks(texts[STACKS.name], []))
    check_most_seats(len(listed.names))
    missing = 2 - len(listed.names)
    names, stacks = listed.names + [""] * missing, listed.values.tolist() + [0] * missing
    count, order = len(names), acting_order(names) or range(len(names))
    heads = _bounties(texts.get("bounties", ""), names)
    hero = hero_of([names[at] for at in order])
    if typed := texts.get(HERO.name, "").strip():
        hero = seat_of(typed, [names[at] for at in order], order)
    seats = [
        Seat(stacks[at], names[at], heads[at] if heads else 0, seat == hero)
        for seat, at in enumerate(order)
    ]
    top = next((seat for seat in range(count) if str(seat) == focus.get(TOP_ROW)), 0)
    table = LiveTable(seats[top:] + seats[:top], (_button_of(count) - top) % count)
    return replace(table, other_bounties=heads and heads[count:])


def _button_of(seats: int) -> int:
    return Table((0,) * seats).button


def _bounties(text: str, names: Sequence[str]) -> list[float] | None:
    """In the order of `names`, and then any others."""
    if not text.strip():
        return [0] * len(names)
    try:
        listed = finish(read_stacks(text, []))
    except InputError:
        return None
    heads: list[float] = listed.values.tolist()
    if all(listed.names) and (all(names) or len(heads) < len(names)):
        named = dict(zip(map(str.casefold, listed.names), heads, strict=True))
        players = [name.casefold() for name in names]
        is_clear = len(named) == len(heads) and all(players.count(name) == 1 for name in named)
        return [named.get(name, 0) for name in players] if is_clear else None
    if len(heads) == 1:
        return heads * len(names)
    return heads if len(heads) >= len(names) else None


def _agreeing(names: list[str]) -> list[str]:
    """Names such as `Al (SB)` seat their players, so they lose positions that no longer hold."""
    with suppress(InputError):
        if acting_order(names) in (None, [*range(len(names))]):
            return names
    parts = (pattern(r"[(\[（][^)\]）]*[)\]）]|[^\s(\[（]+").findall(name) for name in names)
    kept = [" ".join(part for part in each if not acting_order([part])) for each in parts]
    return ["" if acting_order([name]) else name for name in kept]
