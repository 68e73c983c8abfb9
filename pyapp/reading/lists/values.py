"""From classified rows to arrays: repeats and ranges are spread out, and totals checked."""

from contextlib import suppress
from itertools import chain

import numpy as np

from pyapp.arrays import Floats, Indexes
from pyapp.core.errors import InputError
from pyapp.reading.lists.grammar import TICKETS
from pyapp.reading.lists.places import is_marked, span_of
from pyapp.reading.lists.rows import CHUNK, SAMPLE, Entries, Reading, Row, check_count, mapped
from pyapp.reading.numbers.amounts import LARGEST, out_of_range, read_amount, read_amounts
from pyapp.reading.numbers.currency import currency_of
from pyapp.reading.numbers.spelling import SIGNS, form_of
from pyapp.reading.text import narrow, pattern, quoted, refusal
from pyapp.steps import Steps
from pyapp.words import say
from pyapp.words.cells import unguarded

_SCALES = {r"k|(?:1,?|')?000'?s?|thousands?|千[円点]?": 1e3, r"万[円点]?": 1e4, r"m|millions?": 1e6}
_SCALE_START = r"(?:[(\[](?:in |単位:?|[x*] ?)?| in | (?=[千万]))[$€£¥]?"


def settle_parts(rows: list[Row], reading: Reading) -> Steps[None]:
    """Make the names plain, take the tickets out of the amounts, and note what is not used."""
    for start in range(0, len(rows), CHUNK):
        part = rows[start : start + CHUNK]
        amounts = "".join([row.amount for row in part]) if reading.kind == "prizes" else ""
        won = "チケット" in amounts or "ticket" in amounts.lower()
        if won or pattern("[\"'\n\t\xa0]").search("".join([row.name for row in part])):
            for row in part:
                _settle(row, reading)
        yield 0
    if text := next((quoted(row.remark) for row in rows if row.remark), ""):
        hint = say(
            "Remarks in brackets or after a number, like “{text}”, were not used.", text=text
        )
        reading.note("remark", hint)


def _settle(row: Row, reading: Reading) -> None:
    name, text = unguarded(row.name) if row.layout == "cells" else row.name, row.amount
    if row.layout != "cells" and pattern(r'"(?:[^"]|"")*+"').fullmatch(name):
        name = name[1:-1].replace('""', '"')
    row.name = pattern("[\n\t\xa0]").sub(" ", name)
    found = pattern(rf"(?:^| ?\+ ?)({TICKETS})(?: ?\+ ?|$)").search(text)
    if found and reading.kind == "prizes":
        row.tickets = int(pattern(r"\D").sub("", found[1]) or 1)
        row.amount = text.replace(found[0], "", 1) or "0"
    if row.tickets > 1 and not row.place:
        hint = say("“{text}” was read as one prize. For several, write Ticket x 5.", text=text)
        reading.note("tickets", hint)


def settle_prize_names(rows: list[Row], reading: Reading) -> None:
    """Words beside a prize are its places, as in `$100 for 3rd-4th`, or else are not used."""
    odd = [row for row in rows[:CHUNK] if row.name]
    places = [row.name.strip("()（）").removeprefix("for ") for row in odd]
    if any(row.place for row in rows[:CHUNK]):
        # A winner's name is expected, but a number or a `+` may change what is paid.
        changes = pattern(r"(?:^|[\s(])\W?\d|^(?:[+＋]|以[下降]|and |onward)")
        odd = [row for row in odd if changes.search(row.name)]
    elif len(odd) == len(rows) and all(map(is_marked, places)):
        for row, place in zip(rows, places, strict=True):
            row.place = place
        return
    for row in odd[:1]:
        hint = say("“{text}” was read as a name beside a prize.", text=quoted(row.name))
        reading.note("name beside a prize", hint)


def evaluate(entries: Entries, reading: Reading) -> Steps[tuple[Floats, list[Row], bool]]:
    """The values, the row that each came from, and whether they are percentages."""
    rows, heading = entries.rows, narrow(entries.heading or "")[:80].lower()
    if not rows:
        raise InputError(say("There are no numbers here. Write them like 5000 3000 2000."))
    sources = yield from _sources(entries, reading)
    scale = _scale(heading, entries, reading)
    money = scale == 1 and bool(pattern(rf"[{SIGNS}円]|\b(?:usd|eur|gbp)\b").search(heading))
    amounts = yield from read_amounts(
        [row.amount for row in rows],
        reading.notes,
        lambda index: rows[index].line,
        grouping=entries.grouping or money,
        context=[cell for row in rows[:SAMPLE] if row.layout == "cells" for cell in row.cells[:20]],
    )
    *others, last = amounts.values
    form = form_of(narrow(text := rows[-1].amount))
    dwarfs = form and form.scaled and others and last > 100 * max(others)
    if dwarfs and not any(row.name for row in rows):
        hint = say("The suffix in “{text}” counts for that number alone.", text=quoted(text))
        reading.note("lone suffix", hint)
    values = np.array(amounts.values)[sources]
    if entries.totals and not any(row.tickets for row in rows):
        _check_total(entries.totals[-1], float(values.sum()), reading)
    values *= scale
    if values.max() > LARGEST:
        raise InputError(out_of_range(f"{values.max():g}", values.max()))
    percent = amounts.percent or ("%" in heading and not currency_of(rows[0].amount))
    in_order = np.array_equal(sources, np.arange(len(rows)))
    return values, rows if in_order else [rows[index] for index in sources.tolist()], percent


def seems_reversed(amount: str, times: int) -> bool:
    """Whether a repeat looks as if its count came first, as in `8 x 5000`."""
    small = amount.isdecimal() and len(amount) < 3
    return small and times % 5 == 0 and times >= 5 * int(amount) > 0


def _sources(entries: Entries, reading: Reading) -> Steps[Indexes]:
    """Each entry's index, in the order of the places, as often as it repeats or is paid."""
    rows, order = entries.rows, np.arange(len(entries.rows))
    counts, repeated = np.ones_like(order), [at for at, row in enumerate(rows) if row.repeat]
    counts[repeated] = yield from mapped(lambda at: _repeats(rows[at], reading), repeated)
    if reading.kind == "prizes" and any(row.place for row in rows):
        places = yield from mapped(_places, rows)
        spans = np.fromiter(chain.from_iterable(places), np.intp).reshape(-1, 2)
        order = np.argsort(spans[:, 0], kind="stable")
        (firsts, lasts), repeats = spans[order].T, counts[order]
        counts, due = lasts - firsts + 1, np.concatenate([[1], lasts[:-1] + 1])
        for at in np.flatnonzero((firsts != due) | ((repeats > 1) & (repeats != counts)))[:1]:
            reason = say("The places and the “x” disagree on how many are paid. Use only one.")
            if (place := int(min(firsts[at], due[at]))) < due[at]:
                reason = say("{place:place} is paid twice. Give each place one prize.", place=place)
            elif place < firsts[at]:
                reason = say("{place:place} has no prize. List every place from 1st.", place=place)
            raise refusal(reason, rows[order[at]].line)
    check_count(int(counts.sum()), reading.kind, rows[order[counts.argmax()]].line)
    return np.repeat(order, counts)


def _places(row: Row) -> tuple[int, int]:
    if (span := span_of(row.place)) and 0 < span[0] <= span[1]:
        return span
    wrong = say("“{text}” is not a place. Write it like 3rd or 4-6.", text=quoted(row.place))
    missing = say("This prize has no place, though the others have. Add it, such as 3rd or 4-6.")
    raise refusal(wrong if row.place else missing, row.line)


def _repeats(row: Row, reading: Reading) -> int:
    text = quoted(narrow(row.repeat))
    if not pattern(r"(?=.*[1-9])(?:[0-9]{1,3}(?:,[0-9]{3})+|[0-9]+)…?").fullmatch(text):
        reason = say("“{text}” is not a number of repeats. Write it like 5000 x 8.", text=text)
        raise refusal(reason, row.line)
    times = int(text.replace(",", "").lstrip("0")[:9])
    if row.layout != "cells" and seems_reversed(row.amount, times):
        hint = say(
            "{amount} was repeated {times:count} times. For {amount} entries of "
            "{times:count}, write {swapped}.",
            amount=row.amount,
            times=times,
            swapped=f"{times} x {row.amount}",
        )
        reading.note("reversed repeat", hint)
    return times


def _scale(heading: str, entries: Entries, reading: Reading) -> float:
    """A heading such as `Chips (k)` scales its column, unless the cells repeat the suffix."""
    form = form_of(narrow(entries.rows[0].amount))
    for words, scale in _SCALES.items() if heading and not (form and form.scaled) else ():
        if pattern(rf"{_SCALE_START}(?:{words})(?:[)\]]|$)").search(heading):
            hint = say(
                "The numbers were multiplied by {scale:count}, as “{heading}” says.",
                scale=scale,
                heading=quoted(entries.heading or ""),
            )
            reading.note("scale", hint)
            return scale
    return 1


def _check_total(text: str, actual: float, reading: Reading) -> None:
    """A total that does not add up is the best sign that something was misread or left out."""
    with suppress(InputError):
        stated = [read_amount(text, [], grouping=way)[0] for way in (False, True)]
        if all(abs(total - actual) > 1e-4 * actual for total in stated):
            hint = say(
                "The total given is {text}, but the entries add up to {actual:amount}.",
                text=quoted(text),
                actual=actual,
            )
            reading.note("total", hint)
