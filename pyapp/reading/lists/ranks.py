"""Lists whose lines start with a rank or a place, which is taken off before the rest is read."""

from itertools import pairwise

from pyapp.core.fields import Notes
from pyapp.reading.lists.cuts import LONGEST_LINE, cut
from pyapp.reading.lists.entries import CHUNK, SAMPLE, Lines, has_digit
from pyapp.reading.lists.places import PLACE, THROUGH, counts_up, is_marked, span_of
from pyapp.reading.lists.vocabulary import Kind
from pyapp.reading.numbers.spelling import form_of
from pyapp.reading.text import narrow, pattern, quoted
from pyapp.steps import Steps
from pyapp.words import say

_RANKED = (
    rf"({PLACE})(?:\.?[ \t]*+[:=)][ \t]*+|\.?[ \t\xa0]++(?:- ++)?|, ?|\.(?=[^0-9])|(?<=[位勝]))"
    r"(?![xX*] ?[0-9]|0[0-9])(?=[^0-9\n]{0,400}+[0-9])"
)


_USUALLY_RANKED = (
    r"(?m)^([0-9]{1,9}+(?:st|nd|rd|th)?)[.:)] "
    rf"((?:[1-9$€£¥]|(?!(?i:{THROUGH}) ?[0-9])[^\W\d]{{2}}).*[0-9])$"
)
"""The commonest of the above, which is quicker to match."""


def is_ranked(texts: list[str], kind: Kind, notes: Notes) -> bool:
    sample = [narrow(text.strip()[:LONGEST_LINE]) for text in texts[:SAMPLE] if has_digit(text)]
    starts = [found for line in sample if (found := pattern(_RANKED).match(line))]
    starts = [found for found in starts if cut(found.string[found.end() :])]
    spans = [span for found in starts if (span := span_of(found[1]))]
    if not spans or 2 * len(spans) < len(sample):
        return False
    marked = [found[1] for found in starts if is_marked(found[1])]
    rising = len(spans) > 1 and all(one <= next_one for one, next_one in pairwise(spans))
    from_first = min(spans)[0] == 1 and len(set(spans)) > 1
    whole = [found.string for found in starts if _is_one_number(found.string)]
    if kind == "prizes":
        # Prizes fall, so numbers such as `1 500`, `2 300` that count up can only be places.
        ranged = any(first < last for first, last in spans)
        counted = counts_up(spans[:2])
        return bool(marked) or (
            from_first and counted if whole else from_first or counted or ranged
        )
    if len(whole) < len(starts):
        ordinals = sum(map(has_digit, marked)) == len(starts) > 1
        return ordinals or counts_up(spans) or (rising and from_first and not whole)
    if len(spans) > 2 and from_first and counts_up(spans) and " " in whole[0]:
        notes.append(
            say(
                "“{text}” was read as one number. If it starts with a rank, add a colon.",
                text=quoted(whole[0]),
            )
        )
    return False


def without_ranks(lines: Lines) -> Steps[tuple[list[str], Lines]]:
    """Each line's place, empty where it has none, and the rest of the line."""
    places: list[str] = []
    rests: list[str] = []
    for start in range(0, len(lines.texts), CHUNK):
        texts = [text.strip() for text in lines.texts[start : start + CHUNK]]
        block = "\n".join(texts)
        plain = narrow(block)
        rows = pattern(_USUALLY_RANKED).findall(plain)
        if len(rows) < len(texts):
            rows = pattern(rf"(?m)^(?:{_RANKED})?(.*)$").findall(plain)
        places += [row[0] for row in rows]
        if plain == block:
            rests += [row[1] for row in rows]
        else:
            rests += [text[-len(row[1]) :] for text, row in zip(texts, rows, strict=True)]
        yield start / len(lines.texts)
    return places, Lines(rests, lines.numbers)


def _is_one_number(line: str) -> bool:
    """`1,5000` could be, but a rank and a stack are far likelier."""
    return bool(form_of(line)) and not pattern(r"[0-9]+,[0-9]{4}").match(line)
