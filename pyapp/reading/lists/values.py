"""From entries to arrays: repeats and ranges are spread out, and totals checked."""

from dataclasses import dataclass
from itertools import islice

import numpy as np

from pyapp.arrays import Floats, Indexes
from pyapp.core.errors import InputError
from pyapp.core.fields import Notes
from pyapp.reading.lists.entries import CHUNK, Entries, check_count, seems_reversed
from pyapp.reading.lists.places import arrange
from pyapp.reading.lists.vocabulary import Kind
from pyapp.reading.numbers.amounts import LARGEST, read_amount, read_amounts
from pyapp.reading.numbers.spelling import form_of
from pyapp.reading.text import narrow, pattern, quoted, refusal
from pyapp.steps import Steps, within
from pyapp.words import paragraph, say

_SCALES = {
    r"k|(?:1,?|')?000'?s?|thousands?|千[円点]?": 1e3,
    r"万[円点]?": 1e4,
    r"m|millions?": 1e6,
}
_SCALE_START = r"(?:[(\[](?:in |単位:?|[x*] ?)?| in | (?=[千万]))[$€£¥]?"


@dataclass(frozen=True, eq=False)
class Values:
    values: Floats
    sources: Indexes
    """The entry that each value came from."""
    percent: bool


def evaluate(entries: Entries, kind: Kind, notes: Notes) -> Steps[Values]:
    if not entries.amounts:
        raise InputError(say("There are no numbers here. Write them like 5000 3000 2000."))
    check_count(len(entries.amounts), kind)
    sources = yield from within(0, 0.3, _sources(entries, kind))
    reading = read_amounts(
        entries.amounts,
        notes,
        entries.lines.__getitem__,
        grouping=entries.grouping,
        context=entries.context,
    )
    amounts = yield from within(0.3, 1, reading)
    _note_reversed(entries, notes)
    values = np.array(amounts.values)[sources]
    _note_lone_suffix(entries, amounts.values, notes)
    _check_totals(entries.totals, float(values.sum()), notes)
    heading = narrow(entries.heading or "")[:80].lower()
    values *= _scale(heading, entries, notes)
    if values.max() > LARGEST:
        raise InputError(
            say(
                "“{text}” is too large. The limit is {most:count}.",
                text=f"{values.max():g}",
                most=LARGEST,
            )
        )
    return Values(values, sources, amounts.percent or "%" in heading)


def check_falling(found: Values, entries: Entries, notes: Notes) -> None:
    rises = np.flatnonzero(found.values[1:] > found.values[:-1])
    if not rises.size:
        return
    place = int(rises[0]) + 1
    better, worse = found.sources[place - 1 : place + 1]
    reason = say(
        "{worse:place} ({more}) pays more than {better:place} ({less}). "
        "List the prizes from first place down.",
        worse=place + 1,
        more=quoted(entries.amounts[worse]),
        better=place,
        less=quoted(entries.amounts[better]),
    )
    # A refusal shows no notes, and how the commas were read may be its whole cause.
    hints = [note for note in notes if "commas" in note.values]
    raise refusal(paragraph(reason, *hints), entries.lines[worse])


def _sources(entries: Entries, kind: Kind) -> Steps[Indexes]:
    order = np.arange(len(entries.amounts))
    counts = np.ones(len(order), dtype=np.intp)
    total = len(order)
    for done, (index, text) in enumerate(entries.repeats.items()):
        digits = narrow(text).replace(",", "")
        if not pattern(r"[0-9]{1,3}(?:,[0-9]{3})+|[0-9]+").fullmatch(
            narrow(text)
        ) or not digits.strip("0"):
            reason = say(
                "“{text}” is not a number of repeats. Write it like 5000 x 8.", text=quoted(text)
            )
            raise refusal(reason, entries.lines[index])
        times = int(digits.lstrip("0")[:9])
        total += times - 1
        check_count(total, kind, entries.lines[index])
        counts[index] = times
        if done % CHUNK == CHUNK - 1:
            yield 0
    if kind == "prizes" and entries.places:
        ranked, paid = yield from arrange(entries.places, entries.lines)
        order, repeats, counts = order[ranked], counts[ranked], np.array(paid, dtype=np.intp)
        for index in order[(repeats > 1) & (repeats != counts)][:1]:
            reason = say("The places and the “x” disagree on how many are paid. Use only one.")
            raise refusal(reason, entries.lines[index])
    return np.repeat(order, counts)


def _note_reversed(entries: Entries, notes: Notes) -> None:
    for index, text in islice(entries.repeats.items(), CHUNK):
        amount, times = entries.amounts[index], int(narrow(text).replace(",", "").lstrip("0"))
        if entries.heading is None and seems_reversed(amount, times):
            notes.append(
                say(
                    "{amount} was repeated {times:count} times. For {amount} entries of "
                    "{times:count}, write {swapped}.",
                    amount=amount,
                    times=times,
                    swapped=f"{times} x {amount}",
                )
            )
            return


def _note_lone_suffix(entries: Entries, values: list[float], notes: Notes) -> None:
    """In `30 20 10k` the suffix may be meant for all."""
    form = form_of(narrow(entries.amounts[-1]))
    bare = len(values) > 1 and not any(entries.names)
    if form and form.scaled and bare and values[-1] > 100 * max(values[:-1]):
        notes.append(
            say(
                "The suffix in “{text}” counts for that number alone.",
                text=quoted(entries.amounts[-1]),
            )
        )


def _scale(heading: str, entries: Entries, notes: Notes) -> float:
    """A heading such as `Chips (k)` scales its column, unless the cells repeat the suffix."""
    for words, scale in _SCALES.items() if pattern(r"[(\[ ]").search(heading) else ():
        form = form_of(narrow(entries.amounts[0]))
        stated = pattern(rf"{_SCALE_START}(?:{words})(?:[)\]]|$)").search(heading)
        if stated and not (form and form.scaled):
            notes.append(
                say(
                    "The numbers were multiplied by {scale:count}, as “{heading}” says.",
                    scale=scale,
                    heading=quoted(entries.heading or ""),
                )
            )
            return scale
    return 1


def _check_totals(totals: list[str], actual: float, notes: Notes) -> None:
    """A total that does not add up is the best sign that something was misread or left out."""
    try:
        stated = [
            read_amount(text, [], grouping=way)[0] for text in totals[-1:] for way in (False, True)
        ]
    except InputError:
        return
    if stated and all(abs(total - actual) > 1e-4 * actual for total in stated):
        notes.append(
            say(
                "The total given is {text}, but the entries add up to {actual:amount}.",
                text=quoted(totals[-1]),
                actual=actual,
            )
        )
