"""What each row is: an entry, a title, a total or a fault. Nothing else guesses at these."""

from collections import defaultdict
from itertools import pairwise, takewhile
from typing import Literal

from pyapp.core.errors import InputError
from pyapp.core.notes import coded
from pyapp.reading.lists import vocabulary as words
from pyapp.reading.lists.grammar import is_amount, read_line
from pyapp.reading.lists.places import counts_up, is_marked, span_of
from pyapp.reading.lists.rows import CHUNK, Cells, Entries, Reading, Row, has_digit
from pyapp.reading.lists.vocabulary import TITLES, Kind
from pyapp.reading.numbers.amounts import not_a_number
from pyapp.reading.numbers.currency import currency_of
from pyapp.reading.numbers.spelling import UNIT
from pyapp.reading.text import pattern, quoted, refusal
from pyapp.steps import Steps
from pyapp.words import say
from pyapp.words.cells import ASIDES, TOTALS

Verdict = Literal["entry", "total", "aside", "decoration", "unpaid", "fault"]
"""A total and an aside are skipped with a note, and a decoration, such as a rule, without one."""

MOST_SKIP_NOTES = 8
_IN_KIND = r"\b(?i:tickets?|package|seat(?! ?#?[0-9]))\b|チケット|パッケージ"
_EMPTY = ("", "-", "–", "—", "ー")
_RULE = r"[-=_*#~+|:,;. \t─ー]*"
_NUMBERED = (
    r"(?i)(?!.*:).*(?:(?:\b(?:level|event|table|blinds|of|final|week)|#) \W?\d[^a-z]*|\bday \d)"
)
"""The number in `Level 27` or `1 of 2` is part of the title."""
_PAGE = r"(?i)page \d+ ?(?:of|/) ?\d+"


def classify(rows: list[Row], heading: str | None, reading: Reading) -> Steps[Entries]:
    for row in rows[:CHUNK] if reading.kind == "prizes" else ():
        _check_for_ticket(row)
    header = next((row.cells for row in rows[:20] if row.layout == "header"), ())
    foreign = {"stacks", "prizes"} - {reading.kind}
    if heading is None and len(rows) > 1 and words.role_of(rows[0].text) in foreign:
        hint = say("This list is headed “{text}”. Is it in the right field?", text=rows[0].shown)
        reading.note("wrong field", hint)
        foreign = {reading.kind}
    found: dict[Verdict, list[Row]] = defaultdict(list)
    entries, margins = found["entry"], _margins(rows, reading.kind)
    for index, row in enumerate(rows):
        verdict = margins.get(index) or _verdict(row, header, reading.kind)
        if verdict != "entry" and entries and words.role_of(row.plain.split(":")[0]) in foreign:
            raise _another_list(row)
        if verdict == "fault":
            raise unreadable(row)
        found[verdict].append(row)
        if index % CHUNK == 0:
            yield 0
    for row in found["unpaid"][:1]:
        if entries and (entries[-1].line or 0) > (row.line or 0):
            raise unreadable(row)
        hint = say("The last rows have no “{text}”, and were left out.", text=quoted(heading or ""))
        reading.note("column ends", hint)
    _check_ranks(entries[:CHUNK])
    if 2 < len(entries) <= CHUNK and _is_total(entries, rows[-2]):
        found["aside"].append(entries.pop())
    _note_skipped(found["aside"] + found["total"], reading)
    if len(entries) > 1:
        _check_end(entries, foreign, reading)
        _note_suspects(entries, rows[-2], bool(header), reading)
    return Entries(entries, [it.amount for it in found["total"] if has_digit(it.amount)], heading)


def _verdict(row: Row, header: Cells, kind: Kind) -> Verdict:
    """For a row that is not in a margin."""
    if (label := (row.place or row.name).lower().rstrip(":")) in ASIDES:
        return "total" if label in TOTALS else "aside"
    if row.layout == "reversed" and row.name.lower() in words.NO_NUMBER:
        return "fault"  # `8 tbd` has a rank and no amount.
    if row.amount and row.layout != "odd":
        return "entry"
    if _is_rule(row) or row.cells == header or (row.layout != "odd" and words.is_header(row.plain)):
        return "decoration"
    if row.layout == "odd":
        return _odd_verdict(row, header, kind)
    return "fault" if has_digit(row.text) or not row.line or _lacks_number(row.plain) else "aside"


def _margins(rows: list[Row], kind: Kind) -> dict[int, Verdict]:
    """The verdicts on the titles above the entries and the footers below, by the rows' indexes."""
    verdicts: dict[int, Verdict] = {}
    for at, (row, below) in enumerate(pairwise(rows[: 2 * TITLES])):
        if row.layout == "header" or _is_rule(row):
            verdicts[at] = "decoration"
        elif _is_typed(row) and _is_title(row, rows[at + 1 : 2 * TITLES], kind):
            # A word straight above named entries may be a player whose stack was forgotten.
            noted = has_digit(row.text) or (below.name and not words.is_prose(row.plain))
            verdicts[at] = "aside" if noted else "decoration"
        if at not in verdicts or (words.is_header(row.plain) and not words.role_of(row.plain)):
            break  # The entries begin, at the latest under a row of headings.
    last = reversed(range(len(verdicts) + 1, len(rows))[-TITLES:])
    return verdicts | dict.fromkeys(takewhile(lambda at: _is_footer(rows[at]), last), "aside")


def _is_typed(row: Row) -> bool:
    """Only free text on a line of its own can be a title or a footer."""
    return bool(row.line) and row.layout not in ("bare", "cells") and row.name[:1] != '"'


def _is_footer(row: Row) -> bool:
    unread = row.layout == "words" and not (row.place or _lacks_number(row.plain))
    stamp = words.is_dated(row.plain) or bool(pattern(_PAGE).fullmatch(row.plain))
    return _is_typed(row) and (stamp or (unread and words.is_prose(row.plain)))


def _is_title(row: Row, below: list[Row], kind: Kind) -> bool:
    """A line that reads as an entry must sound like a title, and be written unlike the others."""
    text = row.plain
    if _is_above_header([row, *below], kind) or words.is_dated(text):
        return True
    if row.layout == "odd":
        return _odd_verdict(row, (), kind) == "aside"
    if span_of(row.place) == (1, 1):
        return False
    if not row.amount:
        mistyped = pattern(r"(?:^|\s)\W?[0-9]\S*$").search(text) and not words.is_prose(text)
        return not mistyped and not _lacks_number(text)
    if kind == "prizes" and not row.place and (1, 1) in (span_of(it.place) for it in below):
        return True
    manners = {_manner(other) for other in below if other.amount}
    unlike = bool(manners) and _manner(row) not in manners
    if words.has_topic(text):
        return unlike or bool(pattern(_NUMBERED).fullmatch(text))
    year_or_purse = " " in row.name and pattern(r"(?<!:) (?:20[0-3]\d|[$€£]?\d+[KM])$").search(text)
    return unlike and bool(year_or_purse or pattern(r"\d\d?:[0-5]\d").fullmatch(text))


def _is_above_header(rows: list[Row], kind: Kind) -> bool:
    """Whatever stands above a header is a title, unless entries have clearly begun."""
    entries = 0
    for row in rows:
        own = kind == "prizes" or words.role_of(row.plain) != "prizes"
        if row.layout == "header" or (own and not row.amount and words.is_header(row.plain)):
            return True
        entries += bool(row.amount) and not words.is_prose(row.plain)
        if entries > 1 or row.layout in ("bare", "cells", "odd"):
            break
    return False


def _is_rule(row: Row) -> bool:
    return bool(pattern(_RULE).fullmatch(row.plain)) and row.plain not in words.NO_NUMBER


def _manner(row: Row) -> tuple[object, ...]:
    return row.layout, row.doubt == "crowded", ":" in row.text, bool(row.place)


def _odd_verdict(row: Row, header: Cells, kind: Kind) -> Verdict:
    filled = [*filter(None, row.cells[:250])]
    # A name with an empty cell beside it lacks its number, and so does a misplaced entry.
    if len(filled) == 1 and not is_amount(text := row.plain, kind):
        unsplit = len(row.cells) == 1 and not read_line(text, kind).amount
        if unsplit or words.has_topic(text) or len(text.split()) > 5:
            return "aside"
    units = all(map(pattern(rf"[(\[]?{UNIT}[)\]]?|[-–—ー]").fullmatch, filled))
    if header and units and not row.name:
        return "aside"  # A second header.
    # Players may outnumber the prizes beside them, and prizes the players.
    roles = [*map(words.role_of, header[:250])]
    unpaid = header and (row.name or "stacks" in roles)
    ends = unpaid if kind == "prizes" else not row.name and "prizes" in roles
    return "unpaid" if ends and row.amount in _EMPTY else "fault"


def _lacks_number(text: str) -> bool:
    """Whether a line that cannot be read is written as an entry all the same."""
    last = text.split()[-1].rstrip(",").lower()
    if last in words.NO_NUMBER or pattern(r"#[a-z/0]+[!?]$").search(last):
        return True
    if named := pattern(r"([^\s:]+(?: [^\s:]+)?): \W?[0-9]").match(text):
        return not (words.has_topic(named[1]) or named[1].lower() in ASIDES)
    return bool(pattern(r"(?=.*\w).*(?:[:=]|,$)").match(text)) and not words.is_prose(text)


def _check_ranks(entries: list[Row]) -> None:
    """Next to `1 Al 500`, the line `2 Bob` has a rank and no number."""
    for one, other in pairwise(entries):
        named = {one.layout, other.layout} == {"named", "reversed"}
        row, ranked = (one, other) if one.layout == "reversed" else (other, one)
        ranks = [it.place or it.amount for it in (one, other)]
        if named and ranked.place and not row.place and counts_up(ranks):
            raise unreadable(Row(row.cells, row.line))


def _is_total(entries: list[Row], above: Row) -> bool:
    """Whether the last entry is set apart from the others, and holds their sum."""
    *others, last = entries
    labelled = all(row.place or (row.name and ":" not in row.text) for row in others)
    apart = words.is_label(last.name) if last.name else labelled or _is_ruled_off(last, above)
    *parts, total = (int(pattern(r"\D").sub("", row.amount)[:30] or 0) for row in entries)
    return apart and not last.place and sum(parts) == total


def _is_ruled_off(last: Row, above: Row) -> bool:
    return last.layout == "bare" and (last.text[0] == "=" or (_is_rule(above) and bool(above.text)))


def _note_suspects(entries: list[Row], above: Row, headed: bool, reading: Reading) -> None:
    """Entries near the ends may be titles or totals after all."""
    late = max(TITLES, len(entries) - TITLES)
    ends = entries[-1:] if headed else entries[:TITLES] + entries[late:]
    suspects = [row for row in ends if words.is_label(row.name) and not row.place]
    if reading.kind == "prizes" or 2 * len(suspects) > len(entries[: 2 * TITLES]):
        suspects = []  # Such names are the rule here, as `Big blind` may be.
    if len(ends) > 2 and ends[0] not in suspects and _stands_apart(*ends[:TITLES]):
        suspects.insert(0, ends[0])
    if len(ends) > 2 and _is_ruled_off(ends[-1], above):
        suspects.append(ends[-1])
    for row in suspects:
        hint = say(
            "“{text}” was read as an entry. Remove it if it is a title or a total.", text=row.shown
        )
        reading.notes.append(coded("suspect", hint))


def _stands_apart(first: Row, *rest: Row) -> bool:
    """A named first entry that ends as a title does, or has a blank line or bare numbers below."""
    top, second, third = (row.line or 0 for row in (first, *rest[:2]))
    purse = first.amount[-1] in "KM" and not any(row.amount[-1] in "kKM" for row in rest)
    year = pattern(r"20[1-3]\d").fullmatch(first.amount)
    bare = not any(row.name or row.doubt for row in rest)
    apart = year or purse or bare or second - top > max(1, third - second)
    return bool(apart and top and first.name and ":" not in first.text)


def _check_end(entries: list[Row], foreign: set[str], reading: Reading) -> None:
    """Refuse nameless rows at the end if they are places from 1st, money, or a list set apart."""
    first, last, stacks = entries[0], entries[-1], reading.kind == "stacks"
    if stacks and last.name[:1] != '"' and words.role_of(last.name.partition(":")[0]) in foreign:
        raise _another_list(last)
    for above, row in reversed([*pairwise(entries[-CHUNK:][1:])]):
        place = row.name if is_marked(row.name) else row.place
        if row.name not in ("", place) if stacks else first.place:
            break
        signed = not row.amount.isdecimal() and currency_of(row.amount)
        money = signed and not currency_of(f"{first.amount};{above.amount}")
        apart = above.name and (row.line or 0) > (above.line or 0) + 1
        ranked, several = place and (span_of(place) or (0, 0))[0] == 1, stacks and row is not last
        if (ranked and has_digit(place)) or (several and (ranked or money or apart)):
            raise _another_list(row)
        # Only names typed with no colon: a written list may well end in a player who has none.
        if stacks and not row.name and all(it.name and ":" not in it.text for it in (first, above)):
            hint = say("“{text}” has no name. It was read as a stack, not a prize.", text=row.shown)
            reading.note("nameless", hint)


def _check_for_ticket(row: Row) -> None:
    """Refuse a prize that is partly a ticket or a seat, if only its cash would be read."""
    text = row.plain
    if row.layout == "header":
        is_lost = pattern(r"(?i)\btickets?\b|チケット").search(text)
    elif row.amount not in _EMPTY and (row.layout != "odd" or len(row.cells) > 1):
        # In `Ticket ($550)` and `$109 ticket`, the amount is what the ticket is worth.
        is_worth = f"({row.amount}" in text or pattern(rf"[0-9円] (?:{_IN_KIND})$").search(text)
        beside = f"{row.name} {row.remark if row.remark[:1] == '(' else ''}"
        is_lost = None if is_worth else pattern(_IN_KIND).search(beside)
    else:
        is_lost = pattern(rf"(?:[0-9]\S* )?(?:{_IN_KIND})").fullmatch(text)
    if is_lost and (row.place or not words.has_topic(text) or row.layout == "header"):
        reason = say(
            "“{text}” seems to hold a ticket or a seat. Write such a prize as Ticket, or "
            "Ticket + 300, and give the ticket's value in its own field.",
            text=row.shown,
        )
        raise refusal(reason, row.line)


def _another_list(row: Row) -> InputError:
    reason = say("“{text}” starts another list. Put it in its own field.", text=row.shown)
    return refusal(reason, row.line)


def unreadable(row: Row) -> InputError:
    """The refusal of a row that should be an entry."""
    plain, text = row.plain, row.shown
    if row.amount not in _EMPTY and row.layout != "reversed":
        return not_a_number(row.amount, row.line)
    if row.layout not in ("words", "reversed") and len(row.cells) == 1:
        reason = say("“{text}” is not split into columns as the other rows are.", text=text)
    elif row.layout != "words" or plain.endswith((":", "=", ",", " -")):
        reason = say("“{text}” has no number. Add one, or remove it.", text=text)
    elif len(plain.split()) == 1 or plain.split()[-1].lower() in words.NO_NUMBER:
        return not_a_number(row.text, row.line)
    else:
        reason = say("“{text}” cannot be read. Write it like 1500 or Alice: 1500.", text=text)
    return refusal(reason, row.line)


def _note_skipped(rows: list[Row], reading: Reading) -> None:
    """Few enough notes not to bury the answer."""
    for row in sorted(rows, key=lambda row: row.line or 0)[:MOST_SKIP_NOTES]:
        hint = say("Line {line:count} was skipped: “{text}”.", line=row.line, text=row.shown)
        hint = hint if row.line else say("“{text}” was skipped.", text=row.shown)
        reading.notes.append(coded("skipped", hint))
    if (more := len(rows) - MOST_SKIP_NOTES) > 0:
        hint = say("{n:count} more {n:line was|lines were} skipped.", n=more)
        reading.notes.append(coded("skipped", hint))
