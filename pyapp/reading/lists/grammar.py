"""The grammar of an entry, for a line, a piece of one line and a table's cell alike.

entry   [place] [name gap] amount [x repeats | remark]
        [place] amount gap name
amount  a number, or among prizes also tickets, with or without a number
"""

import re
from functools import cache, lru_cache

from pyapp.reading.lists.places import PLACE
from pyapp.reading.lists.rows import Doubt, Layout, Row, has_digit
from pyapp.reading.lists.vocabulary import Kind
from pyapp.reading.numbers.spelling import SIGNS, form_of, number_pattern
from pyapp.reading.text import narrow, pattern

LONGEST_LINE = 400

TICKET = "(?:(?i:ticket)|チケット)"
TICKETS = r"(?i:(?P<tickets>[1-9]) tickets?|ticket|チケット(?: ?(?P<sheets>[1-9])枚)?)"
REPEAT = r" {0,9}+[xX*] {0,9}+(?P<repeat>[0-9](?:,?[0-9]){0,40})"
_AMOUNT_FOLLOWS = rf"(?![xX*] ?[0-9]|0[0-9])(?=[^0-9]*?(?:[0-9]|{TICKET}))"
RANK = (
    rf"({PLACE})(?:\.?[ \t\xa0]*+[:=)][ \t\xa0]*+|\.?[ \t\xa0]++(?:- ++)?|, ?|\.(?=[^0-9])"
    rf"|(?<=[位勝])){_AMOUNT_FOLLOWS}"
)
DASHED_RANK = rf"({PLACE})\.? - (?![0-9]++(?:st|nd|rd|th|位)){_AMOUNT_FOLLOWS}"
"""In `1st - 2,500` the dash starts no range."""
_NAME = r'(?P<name>(?>"(?:[^"]|"")*+"|[^\W\d]++|.)(?>[^\W\d]++|.)*?)'
_GAP = r"[ \xa0]*+(?:[:=\t→]|\.{3,}|…+|,(?![0-9])|(?<![0-9]),)[ \t\xa0]*|[ \xa0]++(?:-+>?[ \xa0]+)?"
_NO_GAP = rf"(?<=[^\W\d])-(?=[0-9])|(?<=\w)(?=[{SIGNS}])|(?<=[^\0-\u2fff万億千])(?=[0-9])"
"""The script or a sign shows where the name ends: `山田1500`, `Alice$1500`."""
_NO_PRICE = rf"(?!(?<=[0-9€円]) {TICKET})"
"""In `$109 ticket` the number is what the ticket is worth."""
_BRACKETS = r"\([^()]{1,120}\)"
_WORD = re.compile(rb"[A-Za-z]{4,}")
_NINES = bytes.maketrans(b"12345678", b"99999999")
_NOTHING = slice(0, 0)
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
    count = rf"(?P<count>[0-9]{{1,6}}) *[xX*] *(?=[{SIGNS}]|{TICKET})"
    if kind == "prizes":
        remark += rf"|(?:{after_money}|(?<=[0-9]{{3}})) +(?:- )?{_SHARE}| *\+ *[^+]*?[^\W\d].*?"
        remark += rf"|{after_money} *[/≈~] *(?!(?P=sign))[{SIGNS}][0-9][0-9.,kKM]*"
        count += rf"|{_SHARE} +(?:- )?(?=[{SIGNS}])"
    start, end = r"(?:[-*•·] +|[•・●])?+", r"[,;、 \t]*"
    tail = rf"(?:{REPEAT}|(?: ?[*†‡※]++|\[[a-z0-9]\])?(?P<remark>{remark})?){end}"
    no_tail = "(?P<count>)(?P<repeat>)(?P<remark>)"
    return (
        rf"{start}(?:{count}|[=:] *|{_NAME}{_NO_PRICE}(?P<gap>{_GAP}))??{amount}{tail}",
        rf"{start}(?!{TICKET}){amount}(?P<gap>{_GAP}|(?<=円)(?=\D))(?P<name>[^,;、].*?){end}{no_tail}",
        rf"{start}{_NAME}(?P<gap>{_NO_GAP}){amount}{tail}(?P<count>)",
        rf'{start}(?:{_NAME}(?P<gap> *\( *)|" *){amount} *[)"]{end}{no_tail}',
    )


def read_line(text: str, kind: Kind, rank: str = "", skip: int = 0) -> Row:
    """
    >>> row = read_line("2nd Player 7: 1,500 x 2", "stacks", RANK)
    >>> row.place, row.name, row.amount, row.repeat
    ('2nd', 'Player 7', '1,500', '2')
    """
    return find_parts(Row((text,), None), kind, rank, skip)


def find_parts(row: Row, kind: Kind, rank: str, skip: int = 0) -> Row:
    """Fill in a row of one cell, by the first form that fits after the first `skip`."""
    text = row.cells[0].strip()
    if len(text) <= LONGEST_LINE:
        plain = narrow(text)
        shape = _WORD.sub(_masked, plain.encode(errors="replace")).translate(_NINES)
        row.layout, row.doubt, (name, amount, place, repeat, remark) = _parse(
            shape, kind, rank, skip
        )
        row.name, row.amount, row.place = text[name], plain[amount], plain[place]
        row.repeat, row.remark = plain[repeat], plain[remark].strip()
    return row


def _masked(word: re.Match[bytes]) -> bytes:
    """Words that the grammar does not mention are all alike to it."""
    return word[0] if word[0].lower() in _keywords() else b"a" * len(word[0])


@cache
def _keywords() -> set[bytes]:
    words = re.findall(b"[a-z]{4,}", (RANK + _forms("prizes")[0]).lower().encode())
    return {form for word in words for form in (word, word[:-1])}


@lru_cache(maxsize=4096)
def _parse(shape: bytes, kind: Kind, rank: str, skip: int) -> tuple[Layout, Doubt, list[slice]]:
    """Where the parts of a line are. A long list has few shapes, and each is parsed once."""
    line = shape.decode()
    ranked = pattern(rank).match(line) if rank else None
    place, start = (slice(*ranked.span(1)), ranked.end()) if ranked else (_NOTHING, 0)
    matches = (pattern(form).fullmatch(line, start) for form in _forms(kind)[skip:])
    found = next(filter(None, matches), None)
    if not found or (found["gap"] in ("", "-") and _ends_in_number(found)):
        return "words", "", [_NOTHING, _NOTHING, place, _NOTHING, _NOTHING]
    groups = ("name", "amount", "count" if found["count"] else "repeat", "remark")
    name, amount, repeat, remark = (slice(*found.span(group)) for group in groups)
    # Brackets after a bare amount hold its name, unless they restate it.
    if not line[name] and pattern(rf"(?i) *\((?!.*(?:[{SIGNS}円%]|[0-9] ?bb))").match(line[remark]):
        name, remark = slice(line.index("(", remark.start), remark.stop), _NOTHING
    layout: Layout = (
        "bare" if not line[name] else "named" if name.start < amount.start else "reversed"
    )
    doubt = _doubt(line[name], (found["gap"] or "").strip(" \xa0"), line[amount], layout)
    return layout, doubt, [name, amount, place, repeat, remark]


def _ends_in_number(found: re.Match[str]) -> bool:
    """With no gap after a name that holds digits, nothing shows where the amount starts."""
    return found.start("name") < found.start("amount") and has_digit(found["name"].split(":")[-1])


def _doubt(name: str, gap: str, amount: str, layout: Layout) -> Doubt:
    """With no colon after it, a name that holds a number may be hiding the real amount."""
    if not name or name[0] == '"' == name[-1]:
        return "unit" if not name and pattern(r"^[A-Z]{3} | [A-Za-z]+$").search(amount) else ""
    if layout == "reversed":
        several = r"^(?:\W?[0-9][0-9.,]*|[xX*] ?[0-9]+)(?:\s|$)|\s\W?9[0-9.,]{2,}[\s,;]|^[\W\d]*$"
        several += r"|[0-9],[0-9]"
        return "crowded" if pattern(several).search(name) else ""
    if gap in (":", "="):
        return "crowded" if pattern(r"[:=] ?\W?[0-9][0-9.,]*[kKM]?[,; ]").search(name) else ""
    if gap not in ("", ","):
        name = pattern(r", 9[09](?![^,])").sub("", name)  # An age: `Mara, 34, Norway - 6,450`.
    words = pattern(r"[\s;/|、]+|,(?![0-9])").split(name)
    numbers = [at for at, word in enumerate(words) if not word[:1].isalpha() and form_of(word)]
    inner = [words[at] for at in numbers if 0 < at < len(words) - 1]
    large = not all(map(pattern(r"0[09]*|[09]{1,2}").fullmatch, inner))
    last = numbers[-1:] == [len(words) - 1]
    if large or (numbers and pattern(r"[0-9][,;、/] ?[^\W\d]").search(name)):
        return "crowded"
    if numbers[:1] == [0]:
        return "ends" if len(numbers) < len(words) else "crowded"
    if last and not words[-1].isdigit():
        return "crowded"
    if not gap and pattern(r"[0-9]{1,3} [0-9]").match(amount):
        return "spaced"
    return "numbered" if last else ""


def is_amount(cell: str, kind: Kind = "stacks") -> bool:
    row = read_line(cell, kind)
    return row.layout == "bare" and not row.repeat
