"""From classified rows to arrays: repeats and ranges are spread out, and totals checked."""

from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from pyapp.arrays import Floats, Indexes
from pyapp.core.errors import InputError
from pyapp.core.fields import Notes
from pyapp.reading.lists.grammar import TICKET, TICKETS
from pyapp.reading.lists.places import arrange, is_marked, span_of
from pyapp.reading.lists.rows import CHUNK, SAMPLE, Entries, Row, check_count, note_once, unquoted
from pyapp.reading.lists.vocabulary import Kind
from pyapp.reading.numbers.amounts import LARGEST, out_of_range, read_amount, read_amounts
from pyapp.reading.numbers.currency import currency_of
from pyapp.reading.numbers.spelling import SIGNS, form_of
from pyapp.reading.text import narrow, pattern, quoted, refusal
from pyapp.steps import Steps, within
from pyapp.words import say
from pyapp.words.cells import unguarded

_SCALES = {r"k|(?:1,?|')?000'?s?|thousands?|千[円点]?": 1e3, r"万[円点]?": 1e4, r"m|millions?": 1e6}
_SCALE_START = r"(?:[(\[](?:in |単位:?|[x*] ?)?| in | (?=[千万]))[$€£¥]?"


@dataclass(frozen=True, eq=False)
class Values:
    values: Floats
    sources: Indexes
    """The entry that each value came from."""
    percent: bool


def settle_parts(rows: list[Row], kind: Kind, notes: Notes) -> Steps[None]:
    """Make the names plain, take the tickets out of the amounts, and note what is not used."""
    in_table = any(row.layout == "cells" for row in rows[:1])
    if kind == "prizes" and not in_table:
        _settle_prize_names(rows, notes)
    for start in range(0, len(rows), CHUNK):
        part = rows[start : start + CHUNK]
        if pattern("[\"'\n\t\xa0]").search("".join([row.name for row in part])):
            for row in part:
                name = unguarded(row.name) if in_table else unquoted(row.name)
                row.name = pattern("[\n\t\xa0]").sub(" ", name)
        if remark := next((quoted(row.remark) for row in part if row.remark), ""):
            hint = say("“{text}” and any other such remarks were not used.", text=remark)
            if remark[0] == "(":
                hint = say(
                    "Remarks in brackets, such as “{text}”, were not used.", text=remark.strip("()")
                )
            note_once(notes, "remark", hint)
        if kind == "prizes" and pattern(TICKET).search("".join([row.amount for row in part])):
            for row in part:
                _take_tickets(row, notes)
        yield start / len(rows)


def _take_tickets(row: Row, notes: Notes) -> None:
    if found := pattern(rf"(?:^| ?\+ ?){TICKETS}(?: ?\+ ?|$)").search(text := row.amount):
        row.tickets = int(found["tickets"] or found["sheets"] or 1)
        row.amount = text.replace(found[0], "", 1) or "0"
        if row.tickets > 1 and not row.place:
            hint = say("“{text}” was read as one prize. For several, write Ticket x 5.", text=text)
            note_once(notes, "tickets", hint)


def _settle_prize_names(rows: list[Row], notes: Notes) -> None:
    """Words beside a prize are its places, as in `$100 for 3rd-4th`, or else are not used."""
    odd = [row for row in rows[:CHUNK] if row.name]
    places = [row.name.strip("()（）").removeprefix("for ") for row in odd]
    if any(row.place for row in rows[:CHUNK]):
        # A winner's name is expected, but a number or a `+` may change what is paid.
        changes = pattern(r"(?:^|[\s(])\W?\d|^(?:[+＋]|以[下降]|and |onward)")
        odd = [row for row in odd if changes.search(row.name)]
    elif len(odd) == len(rows) and all(span_of(place) and is_marked(place) for place in places):
        for row, place in zip(rows, places, strict=True):
            row.place = place
        return
    for row in odd[:1]:
        hint = say(
            "“{text}” was read as a name beside the prize of {amount}.",
            text=quoted(row.name),
            amount=quoted(row.amount),
        )
        note_once(notes, "name beside a prize", hint)


def evaluate(entries: Entries, kind: Kind, notes: Notes) -> Steps[Values]:
    rows = entries.rows
    if not rows:
        raise InputError(say("There are no numbers here. Write them like 5000 3000 2000."))
    check_count(len(rows), kind)
    sources = yield from within(0, 0.3, _sources(entries, kind, notes))
    heading = narrow(entries.heading or "")[:80].lower()
    scale = _scale(heading, entries, notes)
    money = scale == 1 and bool(pattern(rf"[{SIGNS}円]|\b(?:usd|eur|gbp)\b").search(heading))
    reading = read_amounts(
        [row.amount for row in rows],
        notes,
        lambda index: rows[index].line,
        grouping=entries.grouping or money,
        context=[cell for row in rows[:SAMPLE] if row.layout == "cells" for cell in row.cells[:20]],
    )
    amounts = yield from within(0.3, 1, reading)
    *others, last = amounts.values
    form = form_of(narrow(text := rows[-1].amount))
    dwarfs = form and form.scaled and others and last > 100 * max(others)
    if dwarfs and not any(row.name for row in rows):
        hint = say("The suffix in “{text}” counts for that number alone.", text=quoted(text))
        note_once(notes, "lone suffix", hint)
    values = np.array(amounts.values)[sources]
    if entries.totals and not any(row.tickets for row in rows):
        _check_totals(entries.totals, float(values.sum()), notes)
    values *= scale
    if values.max() > LARGEST:
        raise InputError(out_of_range(f"{values.max():g}", values.max()))
    percent = amounts.percent or ("%" in heading and not currency_of(rows[0].amount))
    return Values(values, sources, percent)


def seems_reversed(amount: str, times: int) -> bool:
    """Whether a repeat looks as if its count came first, as in `8 x 5000`."""
    small = amount.isdecimal() and len(amount) < 3
    return small and times % 5 == 0 and times >= 5 * int(amount) > 0


def _sources(entries: Entries, kind: Kind, notes: Notes) -> Steps[Indexes]:
    rows = entries.rows
    order = np.arange(len(rows))
    counts = np.ones(len(order), dtype=np.intp)
    total = len(order)
    for done, index in enumerate([at for at, row in enumerate(rows) if row.repeat]):
        text, amount, line = rows[index].repeat, rows[index].amount, rows[index].line
        digits = narrow(text).replace(",", "").lstrip("0")
        if not (digits and pattern(r"[0-9]{1,3}(?:,[0-9]{3})+|[0-9]+").fullmatch(narrow(text))):
            reason = say(
                "“{text}” is not a number of repeats. Write it like 5000 x 8.", text=quoted(text)
            )
            raise refusal(reason, line)
        times = int(digits[:9])
        total += times - 1
        check_count(total, kind, line)
        counts[index] = times
        if entries.heading is None and seems_reversed(amount, times):
            hint = say(
                "{amount} was repeated {times:count} times. For {amount} entries of "
                "{times:count}, write {swapped}.",
                amount=amount,
                times=times,
                swapped=f"{times} x {amount}",
            )
            note_once(notes, "reversed repeat", hint)
        if done % CHUNK == 0:
            yield 0
    if kind == "prizes" and any(row.place for row in rows):
        ranked, paid = yield from arrange(rows)
        order, repeats, counts = order[ranked], counts[ranked], paid
        for index in order[(repeats > 1) & (repeats != counts)][:1]:
            reason = say("The places and the “x” disagree on how many are paid. Use only one.")
            raise refusal(reason, rows[index].line)
    return np.repeat(order, counts)


def _scale(heading: str, entries: Entries, notes: Notes) -> float:
    """A heading such as `Chips (k)` scales its column, unless the cells repeat the suffix."""
    form = form_of(narrow(entries.rows[0].amount))
    for words, scale in _SCALES.items() if heading and not (form and form.scaled) else ():
        if pattern(rf"{_SCALE_START}(?:{words})(?:[)\]]|$)").search(heading):
            hint = say(
                "The numbers were multiplied by {scale:count}, as “{heading}” says.",
                scale=scale,
                heading=quoted(entries.heading or ""),
            )
            note_once(notes, "scale", hint)
            return scale
    return 1


def _check_totals(totals: list[str], actual: float, notes: Notes) -> None:
    """A total that does not add up is the best sign that something was misread or left out."""
    with suppress(InputError):
        stated = [read_amount(totals[-1], [], grouping=way)[0] for way in (False, True)]
        if all(abs(total - actual) > 1e-4 * actual for total in stated):
            hint = say(
                "The total given is {text}, but the entries add up to {actual:amount}.",
                text=quoted(totals[-1]),
                actual=actual,
            )
            note_once(notes, "total", hint)
