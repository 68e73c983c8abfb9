"""Where one line's name ends and its number starts. The answer depends only on the line's shape."""

from typing import Literal, NamedTuple

from pyapp.reading.numbers.spelling import LONGEST, SIGNS, form_of
from pyapp.reading.text import pattern

LONGEST_LINE = 400
NOTHING = slice(0, 0)

Style = Literal["bare", "before", "after", "spaced", "numbered", "ends", "crowded"]
"""How a line is written. The last four leave a doubt.

    bare      1500
    before    Alice 1500
    after     1500 Alice
    spaced    Player 7 500        7500, or 500?
    numbered  Quill 88 1500       a name, or two columns?
    ends      1500 Quill 88       1500, or 88?
    crowded   Alice 1,500 2,000   more than one number
"""

_GAP = r"[ \xa0]*(?:[:=\t→]|\.{3,}|…+|,(?![0-9])|(?<![0-9]),)[ \t\xa0]*|[ \xa0]+(?:-+>?[ \xa0]+)?"
_JOINED = rf"(?<=[^\W\d])-(?=[0-9])|(?<=\w)(?=[{SIGNS}])|(?<=[^\0-\u2fff万億千])(?=[0-9])"
_QUOTED = r'"(?:[^"]|"")*+"'


class Cut(NamedTuple):
    style: Style
    name: slice
    amount: slice
    repeat: slice = NOTHING
    remark: slice = NOTHING
    """What follows in brackets, as in `$500 (50%)` or `Alice 1500 (leader)`."""
    other: "Cut | None" = None
    """A second way to read the line."""


def cut(line: str) -> Cut | None:
    """None if the narrowed, stripped line is not an entry.

    >>> found = cut("Player 7: 1,500 x 2")
    >>> ["Player 7: 1,500 x 2"[part] for part in (found.name, found.amount, found.repeat)]
    ['Player 7', '1,500', '2']
    """
    if len(line) > LONGEST_LINE:
        return None
    bullet = pattern(r"[-*•·] +|[•・●]").match(line)
    start, stop = bullet.end() if bullet else 0, len(line.rstrip(",;、 \t"))
    if line[:1] == '"' == line[stop - 1 : stop] and form_of(line[1 : stop - 1].strip()):
        inner = line[1 : stop - 1]
        return Cut(
            "bare", NOTHING, slice(1 + len(inner) - len(inner.lstrip()), 1 + len(inner.rstrip()))
        )
    times = pattern(r" *[xX*] *([0-9][0-9,]*)$").search(line, start, stop)
    if times and (found := _ending(line, start, times.start())):
        return found._replace(repeat=slice(*times.span(1)))
    # With a currency sign there is no doubt which number is the count: `2 x $100`.
    times = pattern(rf"([0-9]{{1,6}}) *[xX*] *(?=[{SIGNS}])").match(line, start, stop)
    if times and form_of(line[times.end() : stop]):
        return Cut("bare", NOTHING, slice(times.end(), stop), repeat=slice(*times.span(1)))
    bracket = pattern(r" *\( *([^()]{1,120}?) *\)$").search(line, start, stop)
    form = bracket and form_of(bracket[1])
    restates = form and form.unit in ("%", "bb", "bbs")
    if bracket and restates:
        found = _ending(line, start, bracket.start()) or _joined(line, start, bracket.start())
        if found:
            return found._replace(remark=slice(*bracket.span(1)))
    found = _ending(line, start, stop) or _starting(line, start, stop)
    if not found and bracket and form and bracket.start() > start:
        return _loosely_named(line, slice(start, bracket.start()), slice(*bracket.span(1)))
    if not found and bracket and (found := _ending(line, start, bracket.start())):
        return found._replace(remark=slice(*bracket.span(1)))
    return found or _joined(line, start, stop)


def _gaps(line: str, start: int, stop: int) -> list[tuple[int, int]]:
    name = pattern(_QUOTED).match(line, start, stop)
    return [gap.span() for gap in pattern(_GAP).finditer(line, name.end() if name else start, stop)]


def _ending(line: str, start: int, stop: int) -> Cut | None:
    """A line that ends in its number."""
    if form_of(line[start:stop]):
        lettered = pattern(r" [A-Za-z]+$").search(line, start, stop)
        other = _starting(line, start, stop) if lettered else None
        return Cut("bare", NOTHING, slice(start, stop), other=other)
    for left, right in _gaps(line, start, stop):
        if stop - right <= LONGEST and form_of(line[right:stop]):
            name, amount, gap = (
                slice(start, left),
                slice(right, stop),
                line[left:right].strip(" \xa0"),
            )
            if pattern(_QUOTED).fullmatch(line[name]):
                return Cut("before", name, amount)
            if gap in (":", "="):
                several = pattern(r"[:=] ?\W?[0-9][0-9.,]*[kKM]?[,; ]").search(line[name])
                return Cut("crowded" if several else "before", name, amount)
            return _loosely_named(line, name, amount, spaced=not gap)
    return None


def _loosely_named(line: str, name: slice, amount: slice, spaced: bool = False) -> Cut:
    """With no colon after it, a name that holds a number may be hiding the real amount."""
    words = pattern(r"[\s;/|、]+|,(?![0-9])").split(line[name])
    numbers = [
        index for index, word in enumerate(words) if not word[:1].isalpha() and form_of(word)
    ]
    last = len(words) - 1
    if any(
        0 < index < last and not pattern(r"0[0-9]*|[0-9]{1,2}").fullmatch(words[index])
        for index in numbers
    ):
        return Cut("crowded", name, amount)
    if numbers and pattern(r"[0-9][,;、/] ?[^\W\d]").search(line[name]):
        return Cut("crowded", name, amount)
    if numbers[:1] == [0]:
        other = _starting(line, name.start, amount.stop)
        sure = other and other.style == "after" and len(numbers) < len(words)
        return Cut("ends" if sure else "crowded", name, amount, other=other)
    if last in numbers and not words[last].isdigit():
        return Cut("crowded", name, amount)
    if spaced and (group := pattern(r"[0-9]{1,3} (?=[0-9])").match(line, amount.start)):
        other = Cut("before", slice(name.start, group.end() - 1), slice(group.end(), amount.stop))
        return Cut("spaced", name, amount, other=other)
    return Cut("numbered" if last in numbers else "before", name, amount)


def _starting(line: str, start: int, stop: int) -> Cut | None:
    """A line that starts with its number."""
    for left, right in reversed(_gaps(line, start, stop)):
        if left - start <= LONGEST and right < stop and form_of(line[start:left]):
            name = line[right:stop]
            several = r"^(?:\W?[0-9][0-9.,]*|[xX*] ?[0-9]+)(?:\s|$)|\s\W?[1-9][0-9.,]{2,}[\s,;]"
            crowded = pattern(several).search(name) or not pattern(r"[^\W\d]").search(name)
            return Cut("crowded" if crowded else "after", slice(right, stop), slice(start, left))
    return None


def _joined(line: str, start: int, stop: int) -> Cut | None:
    """No space, where the script or a sign shows the break: `山田1500`, `Alice$1500`."""
    for gap in pattern(_JOINED).finditer(line, start, stop):
        if gap.start() > start and form_of(line[gap.end() : stop]):
            if pattern(r"[0-9]").search(line[start : gap.start()].rpartition(":")[2]):
                return None
            return Cut("before", slice(start, gap.start()), slice(gap.end(), stop))
    return None
