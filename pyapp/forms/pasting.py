"""What a paste or a file becomes: the clean list, so that a link holds only field values."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from pyapp.core.errors import InputError
from pyapp.core.fields import Notes, Texts
from pyapp.core.tool import Change
from pyapp.forms.tournament import tournament_fields
from pyapp.reading.histories.record import Record
from pyapp.reading.lists.readers import has_column, read_prizes, read_stacks
from pyapp.reading.lists.writing import number_text
from pyapp.steps import finish
from pyapp.words import Message, say
from pyapp.words.cells import percent_text

HandFiller = Callable[[Texts, Record], Change]
Absorb = Callable[[Texts, str, str], Change | None]


def absorber(
    *,
    stacks: Sequence[str] = ("stacks",),
    prizes: Sequence[str] = ("payouts",),
    total_chips: str | None = "total_chips",
    on_hand: HandFiller | None = None,
) -> Absorb:
    """A `Tool.absorb` for the fields with these names.

    A table with both chips and prizes fills the first field of each kind. `on_hand` fills the
    fields from a hand history, in place of the plain list of its seats.
    """
    return _Absorber(stacks, prizes, total_chips, on_hand).absorb


@dataclass(frozen=True)
class _Absorber:
    stacks: Sequence[str]
    prizes: Sequence[str]
    total_chips: str | None
    on_hand: HandFiller | None

    def absorb(self, texts: Texts, name: str, text: str) -> Change | None:
        """Text that cannot be read is left alone, so that its refusal can point at the line."""
        try:
            if name in self.stacks:
                return self._with_partner(self._stacks(texts, name, text), texts, name, text)
            if name in self.prizes and (change := self._prizes(name, text)):
                return self._with_partner(change, texts, name, text)
        except InputError:
            pass
        return None

    def _stacks(self, texts: Texts, name: str, text: str) -> Change:
        notes: Notes = []
        found = finish(read_stacks(text, notes))
        notices = _notices(found.summary, notes)
        if found.source == "list":
            return Change({name: text}, {"source": ""} if name == self.stacks[0] else {})
        if found.record and self.on_hand:
            filled = self.on_hand(texts, found.record)
        else:
            filled = Change({name: found.as_text()})
        if name != self.stacks[0]:
            return replace(filled, notices=[*notices, *filled.notices])
        stale = _left_over(texts, filled) if found.record else Change({})
        return Change(
            {**stale.fields, **filled.fields},
            {**filled.focus, "source": "hand" if found.record else ""},
            [*notices, *filled.notices, *stale.notices],
        )

    def _prizes(self, name: str, text: str) -> Change | None:
        notes: Notes = []
        found = finish(read_prizes(text, notes, tickets=True))
        if found.source == "list" or (found.other_stacks and self.total_chips):
            return None
        fields = {name: found.as_text()}
        if found.bounty_paid is not None and self.total_chips:
            fields["bounty_paid"] = percent_text(found.bounty_paid)
        if found.total_chips and self.total_chips:
            fields[self.total_chips] = number_text(found.total_chips)
            notes.append(say("It puts {chips:amount} chips in play.", chips=found.total_chips))
        return Change(fields, notices=_notices(found.summary, notes))

    def _with_partner(self, change: Change, texts: Texts, name: str, text: str) -> Change:
        """Add the other field, if the text is a table with a column for it."""
        if not (self.stacks and self.prizes):
            return change
        try:
            other = None
            if name == self.stacks[0] and has_column(text, "prizes"):
                other = self._prizes(self.prizes[0], text)
            elif name == self.prizes[0] and has_column(text, "stacks"):
                other = self._stacks(texts, self.stacks[0], text)
        except InputError as error:
            unused = say("The table's other column was not used. {reason}", reason=error.reason)
            other = Change({}, notices=[unused])
        if other is None:
            return change
        notices = [*change.notices, *(note for note in other.notices if note not in change.notices)]
        return Change({**change.fields, **other.fields}, {**change.focus, **other.focus}, notices)


def _left_over(texts: Texts, filled: Change) -> Change:
    """Empties the players left and their chips, which were those of an earlier scenario."""
    tournament = tournament_fields()
    stale = [
        field
        for field in (tournament.remaining, tournament.average, tournament.total_chips)
        if texts.get(field.name) and field.name not in filled.fields
    ]
    if not stale:
        return Change({})
    parts = [
        say("{label} {text}", label=field.label, text=texts[field.name][:20]) for field in stale
    ]
    notice = say("Emptied, as they were from before this hand: {parts}.", parts=parts)
    return Change({field.name: "" for field in stale}, notices=[notice])


def _notices(summary: Message, notes: Notes) -> list[Message]:
    return [say("Read {summary}.", summary=summary), *notes]


absorb = absorber()
"""For a tool with the fields `stacks`, `payouts` and `total_chips`."""
