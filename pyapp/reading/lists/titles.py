"""Telling the titles above and below a list from entries that are mistyped."""

from pyapp.core.errors import InputError
from pyapp.core.fields import Notes
from pyapp.reading.lists.cuts import LONGEST_LINE, cut
from pyapp.reading.lists.entries import Line, Lines, Skips, has_digit, missing_number
from pyapp.reading.lists.places import PLACE, counts_up, span_of
from pyapp.reading.lists.vocabulary import (
    ASIDES,
    NO_NUMBER,
    has_topic,
    is_dated,
    is_header,
    role_of,
    sounds_like_label,
    sounds_like_title,
)
from pyapp.reading.numbers.amounts import not_a_number
from pyapp.reading.numbers.spelling import form_of
from pyapp.reading.text import narrow, pattern, quoted, refusal
from pyapp.words import say

_YEAR_OR_PURSE = r"(?<!:) (?:20[0-3][0-9]|[$€£]?[0-9]+[KM])$"
"""How the name of a tournament ends."""

MOST_TITLES = 12
"""At either end."""


def without_titles(lines: Lines, skips: Skips, notes: Notes) -> Lines:
    plain = [_plain(text) for text in lines.texts[: 2 * MOST_TITLES]]
    start = _after_header(plain)
    if not start:
        while start < min(MOST_TITLES, len(plain) - 1) and _is_title(
            plain[start], plain[start + 1 :]
        ):
            start += 1
    named = start < len(plain) and not form_of(plain[start])
    for index in range(start):
        like_a_name = not is_header(plain[index]) and not sounds_like_title(plain[index])
        if like_a_name and named and index == start - 1 and plain[index][-1].isalpha():
            skips.add(lines.texts[index], lines.numbers[index])
        else:
            skips.title(lines.texts[index], lines.numbers[index])
    stop = len(lines.texts)
    while stop - 1 > max(start, len(lines.texts) - MOST_TITLES) and _is_footer(
        _plain(lines.texts[stop - 1]), _plain(lines.texts[stop - 2])
    ):
        stop -= 1
    for index in range(stop, len(lines.texts)):
        skips.add(lines.texts[index], lines.numbers[index])
    if start < stop and _stands_apart(lines[start : start + MOST_TITLES]):
        note_entry(lines.texts[start], notes)
    if stop - start > 2 and _is_ruled_off([*map(_plain, lines.texts[stop - 3 : stop])]):
        note_entry(lines.texts[stop - 1], notes)
    return lines[start:stop]


def ends(items: list[str]) -> list[str]:
    """Those near the top and the bottom, where titles and totals stand."""
    return items[:MOST_TITLES] + items[MOST_TITLES:][-MOST_TITLES:]


def note_labels(names: list[str], notes: Notes) -> None:
    """Point out a name such as `Day 2`, unless such names are the rule, as `Big blind` may be."""
    labels = [name for name in names if sounds_like_label(name)]
    for label in labels if 2 * len(labels) <= len(names) else ():
        note_entry(label, notes)


def note_entry(text: str, notes: Notes) -> None:
    """Unless a note has pointed it out already."""
    shown = quoted(text)
    if not any(shown in str(note.values.get("text", "")) for note in notes):
        notes.append(
            say("“{text}” was read as an entry. Remove it if it is a title or a total.", text=shown)
        )


def _is_ruled_off(last_lines: list[str]) -> bool:
    """A sum, written under a rule or after an equals sign."""
    above, rule, last = last_lines
    ruled = pattern(r"[-=_─ー]{2,}").fullmatch(rule) and cut(above)
    return bool(form_of(last) and ruled) or (last[:1] == "=" and bool(form_of(last[1:].strip())))


def only_titles(texts: list[str]) -> bool:
    """Whether all the lines but the last are headings, and the last holds several entries."""
    if not 1 < len(texts) < 4 or any(has_digit(text) for text in texts[:-1]):
        return False
    found = cut(_plain(texts[-1]))
    return all(map(_is_heading, texts[:-1])) and (found is None or found.style == "crowded")


def _is_heading(text: str) -> bool:
    """One heading or title, and not a row of them."""
    several = is_header(text) or pattern(r"[\t,;|]|  ").search(text, 0, LONGEST_LINE)
    return bool(role_of(text)) or (has_topic(text) and not several)


def pass_over(text: str, line: Line, skips: Skips) -> None:
    """Skip a line among the entries that is not one, unless it was meant to be."""
    plain = _plain(text)
    if not pattern(r"[^-=_*#~+|:,;. \t]").search(plain) and plain not in NO_NUMBER:
        return
    if _lacks_number(plain):
        raise unreadable(text, line)
    if not is_header(plain):
        if has_digit(plain) or line is None:
            raise unreadable(text, line)
        skips.add(text, line)


def unreadable(text: str, line: Line) -> InputError:
    plain = _plain(text)
    if plain.endswith((":", "=", ",", " -")):
        return missing_number(text, line)
    if len(plain.split()) == 1 or (plain.split()[-1].lower() in NO_NUMBER):
        return not_a_number(text, line)
    reason = say(
        "“{text}” cannot be read. Write a number, or a name and a number, like Alice: 1500.",
        text=quoted(text),
    )
    return refusal(reason, line)


def _plain(text: str) -> str:
    return narrow(text.strip()[: LONGEST_LINE + 1])


def _after_header(plain: list[str]) -> int:
    """Whatever stands above a header is a title, unless entries have clearly begun."""
    entries = 0
    for index, line in enumerate(plain[:MOST_TITLES]):
        if is_header(line):
            return index + 1
        entries += cut(line) is not None and not sounds_like_title(line)
        if form_of(line) or entries > 1:
            break
    return 0


def _lacks_number(line: str) -> bool:
    """Whether a line that cannot be read is written as an entry all the same."""
    if line.split()[-1].lower() in NO_NUMBER or pattern(r"#[A-Z/0]+[!?]$").search(line):
        return True
    named = pattern(r"([^:]{1,30}): \W?[0-9]").match(line)
    if (
        named
        and len(named[1].split()) < 3
        and not (has_topic(named[1]) or named[1].lower() in ASIDES)
    ):
        return True
    labelled = pattern(r"[:=]|,$").search(line) and pattern(r"\w").search(line)
    return bool(labelled) and not sounds_like_title(line) and not is_header(line)


def _is_title(line: str, below: list[str]) -> bool:
    if line.startswith('"') and cut(line):
        return False
    if is_dated(line):
        return not form_of(line)
    if below and _follows(line, below[0]):
        return False
    if pattern(r"[0-9]{1,2}:[0-5][0-9]").fullmatch(line):
        return not any(":" in other for other in below)
    found = cut(line)
    if found is None:
        mistyped = pattern(r"(?:^|\s)\W?[0-9]\S*$").search(line) and not sounds_like_title(line)
        return not mistyped and not _lacks_number(line)
    if found.style == "bare":
        return False
    manners = {_manner(other) for other in below if cut(other)}
    unlike = bool(manners) and _manner(line) not in manners
    prose = pattern(r"(?i)(?:\b(?:level|day|event|table|blinds|of)|#)$").search(line[found.name])
    if has_topic(line):
        return unlike or bool(prose and ":" not in line)
    return unlike and " " in line[found.name] and bool(pattern(_YEAR_OR_PURSE).search(line))


def _follows(upper: str, lower: str) -> bool:
    """Whether the lines start with places in turn, as `1st $500 + trophy` and `2nd $300` do."""
    starts = [pattern(rf"{PLACE}(?=[\s:.)].*[0-9])").match(line) for line in (upper, lower)]
    return counts_up([span for found in starts if found and (span := span_of(found[0]))])


def _is_footer(line: str, above: str) -> bool:
    if is_dated(line):
        return not form_of(line) and not line.startswith('"')
    clock = pattern(r" [0-9]{1,2}:[0-5][0-9]$").search(line)
    unread = bool(clock or not (cut(line) or _lacks_number(line)))
    return unread and sounds_like_title(line) and not _follows(above, line)


def _manner(line: str) -> tuple[str, bool]:
    """Enough of how a line is written to see that a title is unlike the entries."""
    found = cut(line)
    style = found.style if found and found.style in ("bare", "after", "crowded") else "before"
    return style, ":" in line


def _stands_apart(lines: Lines) -> bool:
    """A first entry that is named and set off from the rest, by a blank line or by its manner."""
    first, *rest = map(_plain, lines.texts)
    found = cut(first)
    if len(rest) < 2 or not found or ":" in first or first[found.name].lower() in ASIDES | {""}:
        return False
    ending = r" 20[1-3][0-9]$" if first[-1].isdigit() else r"[0-9][KM]$"
    alike = r"[0-9]{4}$" if first[-1].isdigit() else r"[0-9][kKM]$"
    if pattern(ending).search(first) and not any(map(pattern(alike).search, rest)):
        return True
    top, second, *_, last = (number or 0 for number in lines.numbers)
    unnamed = all(form_of(line) and not pattern(r" [KM]$").search(line) for line in rest)
    return unnamed or (second > top + 1 and last - second == len(rest) - 1)
