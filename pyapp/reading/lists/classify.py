"""What each row is: an entry, a title, a total or a fault. Nothing else guesses at these."""

from collections import defaultdict
from itertools import takewhile
from typing import Literal

from pyapp.core.errors import InputError
from pyapp.core.fields import Notes
from pyapp.core.notes import coded
from pyapp.reading.lists.grammar import LONGEST_LINE, is_amount, read_line
from pyapp.reading.lists.places import is_marked, span_of
from pyapp.reading.lists.rows import CHUNK, Cells, Entries, Row, has_digit, note_once
from pyapp.reading.lists.vocabulary import (
    NO_NUMBER,
    Kind,
    has_topic,
    is_dated,
    is_header,
    role_of,
    sounds_like_label,
    sounds_like_title,
)
from pyapp.reading.numbers.amounts import not_a_number
from pyapp.reading.numbers.currency import currency_of
from pyapp.reading.numbers.spelling import UNIT
from pyapp.reading.text import narrow, pattern, quoted, refusal
from pyapp.steps import Steps
from pyapp.words import say
from pyapp.words.cells import ASIDES, TOTALS

Verdict = Literal["entry", "total", "skipped", "decoration", "unpaid", "fault"]
"""A total and a skipped row get a note. A decoration, such as a header or a rule, gets none."""

MOST_TITLES = 12
"""At either end."""
MOST_SKIP_NOTES = 8
_IN_KIND = r"\b(?i:tickets?|package|seat(?! ?#?[0-9]))\b|チケット|パッケージ"
_EMPTY = ("", "-", "–", "—", "ー")
_RULE = r"[-=_*#~+|:,;. \t─ー]*"


def classify(rows: list[Row], heading: str | None, kind: Kind, notes: Notes) -> Steps[Entries]:
    """A fault is refused."""
    if kind == "prizes":
        _check_tickets(rows)
    header = next((row.cells for row in rows[:20] if row.layout == "header"), ())
    found: dict[Verdict, list[Row]] = defaultdict(list)
    entries, margins = found["entry"], _margins(rows, header, kind)
    foreign = {"stacks", "prizes"} - {kind}
    if heading is None and len(rows) > 1 and role_of(rows[0].text) in foreign:
        hint = say(
            "This list is headed “{text}”. Is it in the right field?", text=quoted(rows[0].text)
        )
        note_once(notes, "wrong field", hint)
        foreign = {kind}
    for index, row in enumerate(rows):
        verdict = margins.get(index) or _verdict(row, header, kind)
        if verdict != "entry" and entries and role_of(_plain(row).partition(":")[0]) in foreign:
            raise _another_list(row)
        if verdict == "fault":
            raise unreadable(row)
        found[verdict].append(row)
        if index % CHUNK == 0:
            yield index / len(rows)
    for row in found["unpaid"][:1]:
        if entries and (entries[-1].line or 0) > (row.line or 0):
            raise unreadable(row)
        hint = say(
            "The last rows have nothing in the column “{heading}”, and were left out.",
            heading=quoted(heading or ""),
        )
        note_once(notes, "column ends", hint)
    if entries and _is_total(entries, rows):
        found["skipped"].append(entries.pop())
    _note_skipped(sorted(found["skipped"] + found["total"], key=lambda row: row.line or 0), notes)
    if kind == "stacks" and entries:
        _check_for_prizes(entries, foreign)
        _note_nameless_end(entries, notes)
    elif entries and not entries[0].place:
        _check_for_first_place(entries[1:CHUNK])
    for row in _suspects(entries, rows, bool(header), kind):
        hint = say(
            "“{text}” was read as an entry. Remove it if it is a title or a total.",
            text=quoted(row.text),
        )
        notes.append(coded("suspect", hint))
    return Entries(
        entries, [row.amount for row in found["total"] if has_digit(row.amount)], heading
    )


def _check_tickets(rows: list[Row]) -> None:
    """Refuse a prize that is partly a ticket or a seat, if only its cash would be read."""
    for row in rows[:CHUNK]:
        text = _plain(row)
        if row.layout == "header":
            is_lost = pattern(r"(?i)\btickets?\b|チケット").search(text)
        elif row.amount not in _EMPTY and (row.layout != "odd" or len(row.cells) > 1):
            # In `Ticket ($550)` and `$109 ticket`, the amount is what the ticket is worth.
            is_worth = f"({row.amount}" in text or pattern(rf"[0-9円] (?:{_IN_KIND})$").search(text)
            beside = f"{row.name} {row.remark if row.remark[:1] == '(' else ''}"
            is_lost = None if is_worth else pattern(_IN_KIND).search(beside)
        else:
            is_lost = pattern(rf"(?:[0-9]\S* )?(?:{_IN_KIND})").fullmatch(text)
        if is_lost and (row.place or not has_topic(text) or row.layout == "header"):
            reason = say(
                "“{text}” seems to hold a ticket or a seat. Write such a prize as Ticket, or "
                "Ticket + 300, and give the ticket's value in its own field.",
                text=quoted(row.text),
            )
            raise refusal(reason, row.line)


def _verdict(row: Row, header: Cells, kind: Kind) -> Verdict:
    """For a row that is not in a margin."""
    label = (row.place or row.name).lower().rstrip(":")
    if label in ASIDES:
        return "total" if label in TOTALS else "skipped"
    if row.layout == "odd":
        return _odd_verdict(row, header, kind)
    if row.amount:
        return "entry"
    text = _plain(row)
    if is_header(text) or (pattern(_RULE).fullmatch(text) and text not in NO_NUMBER):
        return "decoration"
    return "fault" if has_digit(text) or row.line is None or _lacks_number(text) else "skipped"


def _odd_verdict(row: Row, header: Cells, kind: Kind) -> Verdict:
    filled = [*filter(None, row.cells[:250])]
    if not filled or row.cells == header or filled[0][:2] in ("--", ":-"):
        return "decoration"
    # A name with an empty cell beside it lacks its number, and so does a misplaced entry.
    if len(filled) == 1 and not is_amount(text := filled[0][:300], kind):
        unsplit = len(row.cells) == 1 and not read_line(filled[0], kind).amount
        if unsplit or has_topic(text) or len(text.split()) > 5:
            return "skipped"
    units = all(pattern(rf"[(\[]?{UNIT}[)\]]?|[-–—ー]").fullmatch(cell) for cell in filled)
    if header and units and not row.name:
        return "skipped"  # A second header.
    # Players may outnumber the prizes beside them, and prizes the players.
    roles = [*map(role_of, header[:250])]
    unpaid = header and (row.name or "stacks" in roles)
    ends = unpaid if kind == "prizes" else not row.name and "prizes" in roles
    return "unpaid" if ends and row.amount in _EMPTY else "fault"


def _margins(rows: list[Row], header: Cells, kind: Kind) -> dict[int, Verdict]:
    """The verdicts on the titles above the entries and the footers below, by the rows' indexes."""
    if not rows or rows[0].line is None:
        return {}
    top, bottom = _below_header(rows, header), len(rows)
    if not top:
        most = min(MOST_TITLES, len(rows) - 1)
        titles = (_is_title(rows[at], rows[at + 1 : 2 * MOST_TITLES], kind) for at in range(most))
        top = len([*takewhile(bool, titles)])
    while bottom - 1 > max(top, len(rows) - MOST_TITLES) and _is_footer(rows[bottom - 1]):
        bottom -= 1
    verdicts: dict[int, Verdict] = dict.fromkeys(range(bottom, len(rows)), "skipped")
    for index, row in enumerate(rows[:top]):
        text = _plain(row)
        # A word straight above named entries may be a player whose stack was forgotten.
        like_a_name = text[-1:].isalpha() and not (is_header(text) or sounds_like_title(text))
        forgotten = like_a_name and row.layout == "words" and index == top - 1 < len(rows) - 1
        noted = has_digit(text) or (forgotten and rows[top].text != rows[top].amount)
        verdicts[index] = "skipped" if noted and row.layout != "header" else "decoration"
    return verdicts


def _below_header(rows: list[Row], header: Cells) -> int:
    """Whatever stands above a header is a title, unless entries have clearly begun."""
    entries = 0
    for index, row in enumerate(rows[: 2 * MOST_TITLES]):
        if row.cells is header or (not header and row.layout == "words" and is_header(_plain(row))):
            return index + 1
        entries += bool(row.amount) and row.layout != "odd" and not sounds_like_title(_plain(row))
        if row.layout in ("bare", "cells") or entries > 1:
            break
    return 0


def _is_title(row: Row, below: list[Row], kind: Kind) -> bool:
    text = _plain(row)
    if row.layout not in ("named", "reversed", "words") or row.name.startswith('"'):
        return row.layout == "odd" and _odd_verdict(row, (), kind) != "fault"
    if is_dated(text) or pattern(r"[0-9]{1,2}:[0-5][0-9]").fullmatch(text):
        return len(text) > 5 or not any(":" in other.text for other in below)
    if span_of(row.place) == (1, 1):
        return False
    if not row.amount:
        mistyped = pattern(r"(?:^|\s)\W?[0-9]\S*$").search(text) and not sounds_like_title(text)
        return not mistyped and not _lacks_number(text)
    manners = {_manner(other) for other in below if other.amount}
    unlike = bool(manners) and _manner(row) not in manners
    if kind == "prizes" and not row.place and any(span_of(it.place) == (1, 1) for it in below):
        return True
    if has_topic(text):
        prose = pattern(r"(?i)(?:\b(?:level|event|table|blinds|of)|#)$").search(row.name)
        day = pattern(r"(?i)\bday [0-9]$").search(text)
        return unlike or bool((prose or day) and ":" not in text)
    year_or_purse = pattern(r"(?<!:) (?:20[0-3][0-9]|[$€£]?[0-9]+[KM])$").search(text)
    return unlike and " " in row.name and bool(year_or_purse)


def _manner(row: Row) -> tuple[object, ...]:
    """Enough of how a line is written to see that a title is unlike the entries."""
    return row.layout, row.doubt == "crowded", ":" in row.text, bool(row.place)


def _is_footer(row: Row) -> bool:
    text = _plain(row)
    if row.layout not in ("named", "reversed", "words") or row.name.startswith('"'):
        return False
    clock = pattern(r" [0-9]{1,2}:[0-5][0-9]$").search(text)
    unread = clock or not (row.amount or row.place or _lacks_number(text))
    return is_dated(text) or (bool(unread) and sounds_like_title(text))


def _lacks_number(text: str) -> bool:
    """Whether a line that cannot be read is written as an entry all the same."""
    if text.split()[-1].lower() in NO_NUMBER or pattern(r"#[A-Z/0]+[!?]$").search(text):
        return True
    named = pattern(r"([^:]{1,30}): \W?[0-9]").match(text)
    if named and len(named[1].split()) < 3:
        return not (has_topic(named[1]) or named[1].lower() in ASIDES)
    labelled = pattern(r"[:=]|,$").search(text) and pattern(r"\w").search(text)
    return bool(labelled) and not sounds_like_title(text) and not is_header(text)


def _is_total(entries: list[Row], rows: list[Row]) -> bool:
    """Whether the last entry is set apart from the others, and holds their sum."""
    *others, last = entries
    if not 1 < len(others) < CHUNK or last.place or last.name[:1] == '"':
        return False
    labelled = all(row.place or (row.name and ":" not in row.text) for row in others)
    apart = sounds_like_label(last.name) if last.name else labelled or _is_ruled_off(last, rows)
    *parts, total = (int(pattern(r"\D").sub("", row.amount)[:30] or 0) for row in entries)
    return apart and sum(parts) == total


def _is_ruled_off(last: Row, rows: list[Row]) -> bool:
    ruled = len(rows[-2].text) > 1 and pattern(_RULE).fullmatch(_plain(rows[-2]))
    return last.layout == "bare" and bool(ruled or last.text[0] == "=")


def _suspects(entries: list[Row], rows: list[Row], headed: bool, kind: Kind) -> list[Row]:
    """Entries that may be titles or totals after all."""
    if len(entries) < 2:
        return []
    first, last = entries[0], entries[-1]
    ends = entries[:MOST_TITLES] + entries[MOST_TITLES:][-MOST_TITLES:]
    ends = [row for row in ends if not row.place and row.name[:1] != '"' and kind == "stacks"]
    suspects = [row for row in ends if sounds_like_label(row.name)]
    if 2 * len(suspects) > len(ends):
        suspects = []  # Such names are the rule here, as `Big blind` may be.
    if headed:
        return [row for row in suspects if row is last]
    if first not in suspects and _stands_apart(first, entries[1:MOST_TITLES]):
        suspects.insert(0, first)
    return suspects + [last] * (len(entries) > 2 and _is_ruled_off(last, rows))


def _stands_apart(first: Row, rest: list[Row]) -> bool:
    """A first entry that is named, and set off by a blank line or by ending as a title does."""
    if len(rest) < 2 or not (first.name and first.line) or ":" in first.text:
        return False
    amounts = [row.amount for row in rest]
    if pattern(r"20[1-3][0-9]").fullmatch(first.amount):
        rounded = " " in first.name and all(amount[-1] in "05" for amount in amounts)
        if rounded or not any(map(pattern(r"[0-9]{4}$").search, amounts)):
            return True
    if first.amount[-1] in "KM" and not any(amount[-1] in "kKM" for amount in amounts):
        return True
    second, last = rest[0].line or 0, rest[-1].line or 0
    spaced = second > first.line + 1 and last - second == len(rest) - 1
    return spaced or all(row.layout == "bare" and not row.doubt for row in rest)


def _check_for_prizes(stacks: list[Row], foreign: set[str]) -> None:
    """Refuse nameless rows at the end if they are places from 1st, money, or a list set apart."""
    start, first, last = len(stacks), stacks[0], stacks[-1]
    if start > 1 and role_of(last.name.partition(":")[0]) in foreign and last.name[0] != '"':
        raise _another_list(last)
    if all(row.text.isdecimal() for row in stacks[-CHUNK - 1 :]):
        return
    for row in reversed(stacks[-CHUNK:]):
        place = row.name if is_marked(row.name) and span_of(row.name) else row.place
        if row.name not in ("", place):
            break
        start -= 1
        if start < 2:
            return
        above = stacks[start - 1]
        money = currency_of(row.amount) and not currency_of(f"{first.amount};{above.amount}")
        apart = above.name and (row.line or 0) > (above.line or 0) + 1
        ranked = (span_of(place) or (0, 0))[0] == 1
        if (ranked and has_digit(place)) or (row is not last and (ranked or money or apart)):
            raise _another_list(row)


def _note_nameless_end(stacks: list[Row], notes: Notes) -> None:
    nameless = [*takewhile(lambda row: not row.name, reversed(stacks[-CHUNK:]))]
    named = stacks[: -len(nameless)][-MOST_TITLES:] if nameless else []
    # Only names typed with no colon: a written list may well end in a player who has none.
    if len(named) > 1 and all(row.name and ":" not in row.text for row in named):
        hint = say(
            "“{text}” has no name, and was read as one more stack. Prizes go in their own field.",
            text=quoted(nameless[-1].text),
        )
        note_once(notes, "nameless", hint)


def _check_for_first_place(later: list[Row]) -> None:
    """Whatever stands above first place is no prize."""
    for row in later:
        if has_digit(row.name) and is_marked(row.name) and span_of(row.name) == (1, 1):
            raise _another_list(row)


def _another_list(row: Row) -> InputError:
    reason = say(
        "“{text}” starts another list. Put stacks and prizes in their own fields.",
        text=quoted(row.text),
    )
    return refusal(reason, row.line)


def unreadable(row: Row) -> InputError:
    """The refusal of a row that should be an entry."""
    plain, text = _plain(row), quoted(row.text)
    if row.amount not in _EMPTY:
        return not_a_number(row.amount, row.line)
    if row.layout != "words" and len(row.cells) == 1:
        reason = say("“{text}” is not split into columns as the other rows are.", text=text)
    elif row.layout != "words" or plain.endswith((":", "=", ",", " -")):
        reason = say("“{text}” has no number. Add one, or remove it.", text=text)
    elif len(plain.split()) == 1 or plain.split()[-1].lower() in NO_NUMBER:
        return not_a_number(row.text, row.line)
    else:
        reason = say(
            "“{text}” cannot be read. Write a number, or a name and a number, like Alice: 1500.",
            text=text,
        )
    return refusal(reason, row.line)


def _note_skipped(rows: list[Row], notes: Notes) -> None:
    """Few enough notes not to bury the answer."""
    said = [
        say("Line {line:count} was skipped: “{text}”.", line=row.line, text=quoted(row.text))
        if row.line
        else say("“{text}” was skipped.", text=quoted(row.text))
        for row in rows[:MOST_SKIP_NOTES]
    ]
    if more := len(rows) - len(said):
        said.append(say("{n:count} more {n:line was|lines were} skipped.", n=more))
    notes += (coded("skipped", message) for message in said)


def _plain(row: Row) -> str:
    return narrow(row.text[: LONGEST_LINE + 1])
