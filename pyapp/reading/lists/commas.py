"""Commas on one line, which may separate entries, group thousands or mark decimals."""

from pyapp.core.errors import InputError
from pyapp.core.fields import Notes
from pyapp.reading.lists.entries import BLOCK, check_count
from pyapp.reading.lists.vocabulary import Kind
from pyapp.reading.numbers.spelling import CURRENCY, UNIT, form_of, form_of_shape, shapes_of
from pyapp.reading.text import narrow, pattern, quoted
from pyapp.steps import Steps
from pyapp.words import Message, say

SAMPLE = 2000
"""Characters from which a long line is judged."""

_JOINED = r"[\u3040-\u9fff]{1,20}+[0-9][0-9,.万千]*+[点円]?"
"""A Japanese name needs no space before its number."""
_LINKS = r"(?<=[0-9kK%]) (?:and|vs\.?) (?!\d++(?:st|nd|rd|th))|(?<=[0-9%万千円点])・(?![0-9]++位)"
"""What separates in `5000, 3000 and 2000` and in `50・30・20`."""


def with_commas_settled(line: str, kind: Kind, notes: Notes) -> str:
    """The narrowed line, with a semicolon for each comma, other mark or word that separates."""
    if len(line) <= SAMPLE:
        line = pattern(_LINKS).sub(lambda found: ";".ljust(len(found[0])), line)
        if not line.isascii() and pattern(rf"{_JOINED}(?: {_JOINED})++").fullmatch(line):
            return line.replace(" ", ";")
        if kind == "prizes" and pattern(r"[0-9.]++%?(?::[0-9.]++%?){2,}+").fullmatch(line):
            return line.replace(":", ";")
    head = line[:SAMPLE]
    dashed = pattern(r"[0-9.]++%?(?:(?:-| - )[0-9.]++%?)++").fullmatch(line, 0, SAMPLE + 1)
    if dashed and len(line) <= SAMPLE and (kind == "prizes" or line.count("-") > 1):
        return line.replace("-", ";")
    if "," not in line:
        return line
    bare = pattern(rf" ?[xX*] ?(?=[0-9])|(?<![^,]){CURRENCY} | {UNIT}(?=,|$| [xX*])").sub("", head)
    others = pattern(r"[\s;/、|:=]").search(bare) or any(mark in line[SAMPLE:] for mark in "\t;/")
    if others or (", " in line):
        if ", " in head and (
            decimal := pattern(r"(?<![0-9.,])[0-9]+,[0-9]{1,2}(?![0-9.])").search(head)
        ):
            notes.append(_one_number(decimal[0]))
        return line
    return line if _belong_to_numbers(line, kind, notes) else line.replace(",", ";")


def _belong_to_numbers(line: str, kind: Kind, notes: Notes) -> bool:
    head = line[:SAMPLE]
    single = pattern(r" *[xX*] *[0-9][0-9,]*$").sub("", head) if len(head) < 100 else head
    form = form_of(single)
    zeros = pattern(r",0[0-9]").search(line)
    if form and (zeros or form.parts or (form.unit and form.unit != "%")):
        groups = pattern(r"[0-9]+").findall(single)
        if not zeros and len(groups) > 2 and all(len(group) == 3 for group in groups):
            notes.append(_one_number(single))  # `500,300,200 EUR`
        return True
    marked = zeros and pattern(r",(?![0-9])|(?<![0-9]),").split(head)
    if marked and len(marked) > 1 and all(map(form_of, marked)):
        return True  # In `12,000円,8,000円` the signs show where each number ends.
    if zeros:
        raise InputError(
            say(
                "In “{text}” some commas seem to group thousands and some to separate. "
                "Separate the entries with spaces.",
                text=quoted(line[max(0, zeros.start() - 20) :]),
            )
        )
    thousands = pattern(r"(?<![0-9.])[0-9]{1,3},[0-9]{3}(?![0-9])").search(head)
    # Prizes never rise, so `1,500` cannot be two of them.
    rises = kind == "prizes" and pattern(r"[0-9]{1,2},[0-9]{3}(?:\.[0-9]+)?").fullmatch(line)
    if form and thousands and (single != head or rises):
        notes.append(_one_number(single))
        return True
    if thousands or (form and "." in single):
        notes.append(
            say(
                "The commas in “{commas}” were read as separating entries. "
                "If they belong to the numbers, separate the entries with spaces.",
                commas=quoted(line),
            )
        )
    return False


def _one_number(text: str) -> Message:
    return say(
        "“{text}” was read as one number. If it is two, put a space after the comma.",
        text=quoted(text),
    )


def split_plain(line: str, kind: Kind) -> Steps[list[str] | None]:
    """The entries of a line of bare numbers with one kind of separator, or else None."""
    separator = next((mark for mark in (";", "\t", ", ", "/") if mark in line), " ")
    numbers: list[str] = []
    start = 0
    while start < len(line):
        stop = line.find(separator, start + BLOCK)
        stop = len(line) if stop < 0 else stop
        block = line[start:stop].replace(separator, "\n")
        pieces = block.split("\n")
        if len(block) > 2 * BLOCK or not _is_plain(block):
            return None
        if separator != " " and not all(pieces):
            return None
        numbers += filter(None, pieces)
        check_count(len(numbers), kind)
        start = stop + len(separator)
        yield 0
    return numbers


def _is_plain(block: str) -> bool:
    if block.isascii() and block.replace("\n", "").isdigit():
        return True
    return " " not in block and all(map(form_of_shape, set(shapes_of([block])) - {b""}))


def check_groups(entries: list[str]) -> None:
    """Refuse `12 000`, whose second half is no entry of its own."""
    joined = narrow("\n".join(entries))
    if zeros := pattern(r"\n0[0-9]{2}(?![0-9])(?<=[0-9]\n...)").search(joined):
        halves = joined[max(0, zeros.start() - 40) : zeros.end()].split("\n")[-2:]
        raise InputError(
            say(
                "“{text}” looks like one number, but on one line a space separates entries. "
                "Leave the space out, or give each entry its own line.",
                text=" ".join(halves),
            )
        )
