"""The grammar of an entry, for a line, a piece of one line and a table's cell alike.

entry   [place] [name gap] amount [x repeats | remark]
        [place] amount gap name
amount  a number, or among prizes also tickets, with or without a number
"""

import re
from collections.abc import Sequence
from functools import cache, lru_cache

from pyapp.reading.lists.places import PLACE
from pyapp.reading.lists.rows import LONGEST_LINE, Doubt, Layout, Row, has_digit
from pyapp.reading.lists.vocabulary import Kind
from pyapp.reading.numbers.spelling import SIGNS, form_of, number_pattern
from pyapp.reading.text import narrow, pattern

TICKET = "(?:(?i:ticket)|チケット)"
TICKETS = r"(?i:[1-9] tickets?|ticket|チケット(?: ?[1-9]枚)?)"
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
_Parts = tuple[Layout, Doubt, slice, slice, slice, tuple[slice, ...]]
"""Where a line's place, name and amount are, and its repeats and remark if it has either."""
_WORD = re.compile(rb"[A-Za-z]{4,}")
_NINES = bytes.maketrans(b"12345678", b"99999999")


def amount_pattern(kind: Kind, *, spaced: bool = True) -> str:
    number = number_pattern(spaced)
    paid = rf"(?:{TICKETS} ?\+ ?)?(?![1-9] (?i:ticket)){number}(?: ?\+ ?{TICKETS})?|{TICKETS}"
    return number if kind == "stacks" else f"(?:{paid})"


@cache
def _forms(kind: Kind) -> tuple[str, str, str, str]:
    """The ways to write an entry, the likeliest first."""
    amount = rf"(?P<amount>(?=(?P<sign>[{SIGNS}])|){amount_pattern(kind)})"
    after_money, share = rf"(?(sign)|(?<=[{SIGNS}円]))", r"[0-9][0-9.,]* ?%"
    # A number alone in brackets is the amount, as in `Player 7 (1500)`, unless it converts money.
    unit = rf"(?:[{SIGNS}円点]|chips|[A-Z]{{3}})?"
    plain = rf"\( *{unit} ?[0-9][0-9.,' ]*(?:[kKmM]|[万千億][0-9万千]*)? ?{unit} *\)"
    remark = rf"(?: *(?!{plain})|{after_money} *)\([^()]{{1,120}}\)"
    count = rf"(?P<count>[0-9]{{1,6}}) *[xX*] *(?=[{SIGNS}]|{TICKET})"
    if kind == "prizes":
        remark += rf"|(?:{after_money}|(?<=[0-9]{{3}})) +(?:- )?{share}| *\+ *[^+]*?[^\W\d].*?"
        remark += rf"|{after_money} *[/≈~] *(?!(?P=sign))[{SIGNS}][0-9][0-9.,kKM]*"
        count += rf"|{share} +(?:- )?(?=[{SIGNS}])"
    start, end = r"(?:[-*•·] +|[•・●])?+", r"[,;、 \t]*"
    tail = rf"(?:{REPEAT}|(?: ?[*†‡※]++|\[[a-z0-9]\])?(?P<remark>{remark})?){end}"
    return (
        rf"{start}(?:{count}|[=:] *|{_NAME}{_NO_PRICE}(?P<gap>{_GAP}))??{amount}{tail}",
        rf"{start}(?!{TICKET}){amount}(?P<gap>{_GAP}|(?<=円)(?=\D))(?P<name>[^,;、].*?){end}",
        rf"{start}{_NAME}(?P<gap>{_NO_GAP}){amount}{tail}",
        rf'{start}(?:{_NAME}(?P<gap> *\( *)|" *){amount} *[)"]{end}',
    )


def read_line(text: str, kind: Kind, rank: str = "") -> Row:
    """
    >>> row = read_line("2nd Player 7: 1,500 x 2", "stacks", RANK)
    >>> row.place, row.name, row.amount, row.repeat
    ('2nd', 'Player 7', '1,500', '2')
    """
    return find_parts(kind, rank, Row((text,), None))


def find_parts(kind: Kind, rank: str, row: Row) -> Row:
    """Fill in a row of one cell. A long list has few shapes of line, and each is parsed once."""
    text = row.cells[0].strip()
    if len(text) < 16 and text.isdigit() and text.isascii():
        row.layout, row.amount = "bare", text
    elif len(text) <= LONGEST_LINE:
        plain = narrow(text)
        shape = _WORD.sub(_masked, plain.encode("utf-8", "replace")).translate(_NINES)
        row.layout, row.doubt, place, name, amount, tail = _parse(shape, kind, rank)
        row.name, row.amount, row.place = text[name], plain[amount], plain[place]
        if tail:
            row.repeat, row.remark = plain[tail[0]], plain[tail[1]].strip()
    return row


def is_amount(cell: str, kind: Kind = "stacks") -> bool:
    row = read_line(cell, kind)
    return row.layout == "bare" and not row.repeat


def amounts_in(cells: Sequence[str], kind: Kind = "stacks") -> tuple[bool, ...]:
    return tuple(is_amount(cell, kind) for cell in cells[:50])


def _masked(word: re.Match[bytes]) -> bytes:
    """Words that the grammar does not mention are all alike to it."""
    return text if (text := word[0]).lower() in _keywords() else b"a" * len(text)


@cache
def _keywords() -> set[bytes]:
    words = re.findall(b"[a-z]{4,}", (RANK + _forms("prizes")[0]).lower().encode())
    return {form for word in words for form in (word, word[:-1])}


@lru_cache(maxsize=4096)
def _parse(shape: bytes, kind: Kind, rank: str) -> _Parts:
    """By the first form that fits."""
    line, nothing = shape.decode(), slice(0, 0)
    ranked = pattern(rank).match(line) if rank else None
    place, start = (slice(*ranked.span(1)), ranked.end()) if ranked else (nothing, 0)
    found = next(filter(None, (pattern(it).fullmatch(line, start) for it in _forms(kind))), None)
    parts = {it: slice(*found.span(it)) for it in found.groupdict() if found[it]} if found else {}
    groups = ("name", "amount", "count" if "count" in parts else "repeat", "remark", "gap")
    name, amount, repeat, remark, gap = (parts.get(group, nothing) for group in groups)
    # With no gap after a name that holds digits, nothing shows where the amount starts.
    joined = line[gap] in ("", "-") and name.start < amount.start
    if not found or (joined and has_digit(line[name].split(":")[-1])):
        return "words", "", place, nothing, nothing, ()
    # Brackets after a bare amount hold its name, unless they restate it.
    if not line[name] and pattern(rf"(?i) *\((?!.*(?:[{SIGNS}円%]|[0-9] ?bb))").match(line[remark]):
        name, remark = slice(line.index("(", remark.start), remark.stop), nothing
    layout: Layout = "reversed" if name.start > amount.start else "named" if line[name] else "bare"
    doubt = _doubt(line[name], line[gap].strip(" \xa0"), line[amount], layout)
    return layout, doubt, place, name, amount, () if repeat == remark else (repeat, remark)


def _doubt(name: str, gap: str, amount: str, layout: Layout) -> Doubt:
    """With no colon after it, a name that holds a number may be hiding the real amount."""
    if not name or name[0] == '"' == name[-1]:
        return "unit" if not name and pattern(r"^[A-Z]{3} | [A-Za-z]+$").search(amount) else ""
    if layout == "reversed":
        several = r"^(?:\W?\d[\d.,]*|[xX*] ?\d+)(?:\s|$)|\s\W?9[\d.,]{2,}[\s,;]|^[\W\d]*$|\d,\d"
        return "crowded" if pattern(several).search(name) else ""
    if gap in (":", "="):
        return "crowded" if pattern(r"[:=] ?\W?[0-9][0-9.,]*[kKM]?[,; ]").search(name) else ""
    if gap not in ("", ","):
        name = pattern(r", 9[09](?![^,])").sub("", name)  # An age: `Mara, 34, Norway - 6,450`.
    words = pattern(r"[\s;/|、]+|,(?![0-9])").split(name)
    numbers = [word if form_of(word) and not word[:1].isalpha() else "" for word in words]
    large = not all(map(pattern(r"0\d*|\d{0,2}").fullmatch, numbers[1:-1]))
    listed = any(numbers) and pattern(r"\d[,;、/] ?[^\W\d]| [xX*]$").search(name)
    if large or listed or all(numbers) or pattern(r"\d,\d+, ").search(name):
        return "crowded"
    if numbers[0] or numbers[-1].strip("09"):
        return "ends" if numbers[0] else "crowded"
    spaced = not gap and pattern(r"[0-9]{1,3} 9").match(amount)
    return "spaced" if spaced else "numbered" if numbers[-1] else ""
