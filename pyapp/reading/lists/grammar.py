"""The grammar of an entry, for a line, a piece of one line and a table's cell alike.

entry   [place] [name gap] amount [x repeats | remark]
        [place] amount gap name
amount  a number, or among prizes also tickets, with or without a number
"""

import re
from functools import cache
from itertools import pairwise

from pyapp.core.fields import Notes
from pyapp.reading.lists.entries import CHUNK, SAMPLE, Line, Lines, Row, has_digit, note_once
from pyapp.reading.lists.places import PLACE, counts_up, is_marked, span_of
from pyapp.reading.lists.vocabulary import Kind, has_topic
from pyapp.reading.numbers.spelling import SIGNS, form_of, number_pattern
from pyapp.reading.text import narrow, pattern, quoted
from pyapp.steps import Steps
from pyapp.words import say
from pyapp.words.cells import ASIDES

LONGEST_LINE = 400

TICKETS = r"(?i:(?P<tickets>[1-9]) tickets|(?:1 )?ticket|チケット(?: ?(?P<sheets>[1-9])枚)?)"
REPEAT = r" {0,9}+[xX*] {0,9}+(?P<repeat>[0-9](?:,?[0-9]){0,40})"
_RANK = (
    rf"({PLACE})(?:\.?[ \t]*+[:=)][ \t]*+|\.?[ \t\xa0]++(?:- ++)?|, ?|\.(?=[^0-9])|(?<=[位勝]))"
    r"(?![xX*] ?[0-9]|0[0-9])(?=[^0-9]*?(?:[0-9]|(?i:ticket)|チケット))"
)
_NAME = r'(?P<name>(?>"(?:[^"]|"")*+"|[^\W\d]++|.)(?>[^\W\d]++|.)*?)'
_GAP = r"[ \xa0]*+(?:[:=\t→]|\.{3,}|…+|,(?![0-9])|(?<![0-9]),)[ \t\xa0]*|[ \xa0]++(?:-+>?[ \xa0]+)?"
_NO_GAP = rf"(?<=[^\W\d])-(?=[0-9])|(?<=\w)(?=[{SIGNS}])|(?<=[^\0-\u2fff万億千])(?=[0-9])"
"""The script or a sign shows where the name ends: `山田1500`, `Alice$1500`."""
_NO_PRICE = r"(?!(?<=[0-9€円]) (?:(?i:ticket)|チケット))"
"""In `$109 ticket` the number is what the ticket is worth."""
_BRACKETS = r"\([^()]{1,120}\)"
_SHARE = r"[0-9][0-9.,]* ?%"


def amount_pattern(kind: Kind, *, spaced: bool = True) -> str:
    number, tickets = number_pattern(spaced), re.sub(r"\?P<\w+>", "?:", TICKETS)
    if kind == "stacks":
        return number
    return rf"(?:(?:{tickets} ?\+ ?)?(?![1-9] (?i:ticket)){number}(?: ?\+ ?{tickets})?|{tickets})"


@cache
def _forms(kind: Kind) -> tuple[str, str, str, str]:
    """The ways to write an entry, the likeliest first."""
    amount = rf"(?P<amount>(?=(?P<sign>[{SIGNS}])|){amount_pattern(kind)})"
    after_money = rf"(?(sign)|(?<=[{SIGNS}円]))"
    # A number alone in brackets is the amount, as in `Player 7 (1500)`, unless it converts money.
    unit = rf"(?:[{SIGNS}円点]|chips|[A-Z]{{3}})?"
    plain = rf"\( *{unit} ?[0-9][0-9.,' ]*(?:[kKmM]|[万千億][0-9万千]*)? ?{unit} *\)"
    remark = rf" *(?!{plain}){_BRACKETS}|{after_money} *{_BRACKETS}"
    count = rf"(?P<count>[0-9]{{1,6}}) *[xX*] *(?=[{SIGNS}]|(?i:ticket))"
    if kind == "prizes":
        remark += rf"|(?:{after_money}|(?<=[0-9]{{3}})) +(?:- )?{_SHARE}| *\+ *[^+]*?[^\W\d].*?"
        remark += rf"|{after_money} *[/≈~] *(?!(?P=sign))[{SIGNS}][0-9][0-9.,kKM]*"
        count += rf"|{_SHARE} +(?=[{SIGNS}])"
    start, end = r"(?:[-*•·] +|[•・●]|[=:] *)?+", r"[,;、 \t]*"
    tail = rf"(?:{REPEAT}|(?: ?[*†‡※]++|\[[a-z0-9]\])?(?P<remark>{remark})?){end}"
    no_tail = "(?P<count>)(?P<repeat>)(?P<remark>)"
    return (
        rf"{start}(?:{count}|{_NAME}{_NO_PRICE}(?P<gap>{_GAP}))??{amount}{tail}",
        rf"{start}{amount}(?P<gap>{_GAP}|(?<=円)(?=\D))(?P<name>[^,;、].*?){end}{no_tail}",
        rf"{start}{_NAME}(?P<gap>{_NO_GAP}){amount}{tail}(?P<count>)",
        rf'{start}(?:{_NAME}(?P<gap> *\( *)|" *){amount} *[)"]{end}{no_tail}',
    )


def read_line(text: str, kind: Kind, line: Line = None, ranked: bool = False, skip: int = 0) -> Row:
    """The parts of one line, by the first form that fits after the first `skip`.

    >>> row = read_line("2nd Player 7: 1,500 x 2", "stacks", ranked=True)
    >>> row.place, row.name, row.amount, row.repeat
    ('2nd', 'Player 7', '1,500', '2')
    """
    text = text.strip()
    if len(text) > LONGEST_LINE:
        return Row([text], line, "words")
    plain = narrow(text)
    rank = pattern(_RANK).match(plain) if ranked else None
    place, start = (rank[1], rank.end()) if rank else ("", 0)
    for form in _forms(kind)[skip:]:
        if found := pattern(form).fullmatch(plain, start):
            break
    else:
        return Row([text], line, "words", place=place)
    name, gap, amount, count, repeat, remark = found.group(
        "name", "gap", "amount", "count", "repeat", "remark"
    )
    repeat, remark = count or repeat or "", remark.strip() if remark else ""
    if name:
        first = found.start("name")
        if plain is not text:
            name = text[first : first + len(name)]
        if first > found.start("amount"):
            return Row([text], line, "reversed", name, amount, place, repeat, remark, gap)
        if gap in ("", "-") and has_digit(narrow(name).rpartition(":")[2]):
            return Row([text], line, "words", place=place)
        return Row([text], line, "named", name, amount, place, repeat, remark, gap)
    if remark[:1] == "(" and not pattern(rf"(?i)[{SIGNS}円%]|[0-9] ?bb").search(remark):
        return Row([text], line, "reversed", text[found.start("remark") :].strip(), amount, place)
    return Row([text], line, "bare", "", amount, place, repeat, remark)


def is_amount(cell: str, kind: Kind = "stacks") -> bool:
    row = read_line(cell, kind)
    return row.layout == "bare" and not row.repeat


def read_lines(lines: Lines, kind: Kind, notes: Notes) -> Steps[list[Row]]:
    ranked = _is_ranked(lines.texts, kind, notes)
    rows: list[Row] = []
    for start in range(0, len(lines.texts), CHUNK):
        part = slice(start, start + CHUNK)
        pairs = zip(lines.texts[part], lines.numbers[part], strict=True)
        rows += [read_line(text, kind, line, ranked) for text, line in pairs]
        yield start / len(lines.texts)
    return rows


def _is_aside(row: Row) -> bool:
    """A title may start with a year, but not with a rank."""
    ranked = row.place and not pattern(r"20\d\d").match(row.place)
    return not ranked and (has_topic(row.text) or row.name.lower() in ASIDES)


def _is_ranked(texts: list[str], kind: Kind, notes: Notes) -> bool:
    """Whether the lines start with ranks or places."""
    sample = [read_line(text, kind, ranked=True) for text in texts[:SAMPLE] if has_digit(text)]
    sample = [row for row in sample if not _is_aside(row)]
    rows = [row for row in sample if row.amount and span_of(row.place)]
    spans = [span for row in rows if (span := span_of(row.place))]
    if not spans or 2 * len(spans) < len(sample):
        return False
    marked = [row.place for row in rows if is_marked(row.place)]
    from_first = min(spans)[0] == 1 and len(set(spans)) > 1
    # In `1 480 000` the rank may as well be the number's first digits.
    fused = [row for row in rows if pattern(r"\d{1,3}[ \xa0,]\d{3}(?!\d)").match(row.text)]
    whole = [row.text for row in fused if form_of(narrow(row.text))]
    if kind == "prizes":
        # Prizes fall, so numbers such as `1 500`, `2 300` that count up can only be places.
        ranged, counted = any(first < last for first, last in spans), counts_up(spans[:2])
        likely = from_first and counted if whole else from_first or counted or ranged
        return likely or bool(marked)
    if len(fused) < len(rows):
        rising = all(one <= later for one, later in pairwise(spans)) and from_first and not fused
        return sum(map(has_digit, marked)) == len(rows) > 1 or counts_up(spans) or rising
    if not counts_up(spans) or len(rows) < sum(bool(row.amount) for row in sample):
        return False
    text = quoted(rows[0].text)
    if len(whole) < len(rows):
        note_once(
            notes, "rank", say("The first digits of “{text}” were read as a rank.", text=text)
        )
    elif len(spans) > 2 and from_first and " " in text:
        hint = say(
            "“{text}” was read as one number. If it starts with a rank, add a colon.", text=text
        )
        note_once(notes, "rank", hint)
    return len(whole) < len(rows)
