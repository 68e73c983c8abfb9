"""Shortcuts for the commonest lines. One call reads thousands, as `cut` would one by one."""

import re

from pyapp.reading.lists.cuts import cut
from pyapp.reading.lists.entries import CHUNK, check_count
from pyapp.reading.lists.vocabulary import Kind
from pyapp.reading.numbers.spelling import UNIT, form_of_shape, shapes_of
from pyapp.reading.text import narrow, pattern
from pyapp.steps import Steps

_AMOUNT = r"[$€£¥]?(?:[0-9]{1,3}(?:,[0-9]{3}){1,4}|[0-9]{1,15})(?:\.[0-9]{1,17})?[kKM%]?"
_WORD = r"[^\W\d][\w.'&-]{0,60}+(?<![.-])"
_WORDS = rf"{_WORD}(?: {_WORD}){{0,4}}+"
_NO_CURRENCY = r"(?<![A-Z]{3})(?<!(?i:usd|eur|gbp|jpy|chf|sdt))(?<!kr)"
_BEFORE = (
    rf'([^\W\d][^:=\n]{{0,200}}+(?<=[\w)])(?=:)|"[^"\n]{{1,200}}+"|{_WORDS}{_NO_CURRENCY})'
    rf"(?::| -)? ({_AMOUNT})"
)
_SUFFIX = rf"(?:{UNIT}|[kKmM千万億].?|(?i:mil|million|mio)|[xX][0-9]*)(?: |$)"
_AFTER = rf"({_AMOUNT}) (?!{_SUFFIX})({_WORDS})"


def usual_entries(texts: list[str]) -> tuple[str, list[str], list[str]]:
    """The style of the stripped lines, their names and their amounts. A line that is unusual, or
    in another style than the first, has an empty amount."""
    block = "\n".join(texts)
    plain = narrow(block)
    head = plain[:1000].split("\n")[:2]
    found = cut(head[0])
    style = found.style if found else "before"
    if style == "bare":
        return style, [""] * len(texts), _bare(texts, plain)
    if style == "after" and plain == block:
        rows = pattern(rf"(?m)^(?:{_AFTER}|.*)$").findall(plain)
        return style, [row[1] for row in rows], [row[0] for row in rows]
    stem = style in ("numbered", "spaced") and pattern(rf"({_WORDS}) [0-9]+ ").match(head[0])
    if stem and re.fullmatch(series := _series(stem[1]), head[-1]) and len(head) > 1:
        rows = re.findall(rf"(?m)^(?:{series}|.*)$", plain)
    else:
        rows = pattern(rf"(?m)^(?:{_BEFORE}|.*)$").findall(plain)
    names = [row[0] for row in rows]
    if plain != block:
        names = [text[: len(name)] for text, name in zip(texts, names, strict=True)]
    return "before", names, [row[1] for row in rows]


def split_named(line: str, kind: Kind) -> Steps[list[str] | None]:
    """The entries of a long line such as `Al 500, Bo 300` or `Al 500 Bo 300`, or else None."""
    separator = next((mark for mark in ("; ", ";", ", ", "\t") if mark in line), " ")
    name = _WORDS if separator != " " else rf"(?!{_SUFFIX}){_WORD}"
    entry = rf"{name}(?: [0-9]++(?=:))?:? {_AMOUNT}"
    run = pattern(rf"(?:{entry}(?:{separator}|\Z)){{1,{CHUNK}}}+")
    each = pattern(rf"({entry})(?:{separator}|\Z)")
    entries: list[str] = []
    start = 0
    while start < len(line):
        found = run.match(line, start)
        if not found:
            return None
        entries += each.findall(found[0])
        check_count(len(entries), kind)
        start = found.end()
        yield 0
    return entries


def _series(stem: str) -> str:
    """`Player 1 500`, `Player 2 800`: lines that number their players leave no doubt."""
    return rf"({re.escape(stem)} [0-9]{{1,9}}) (?!0[0-9])({_AMOUNT})"


def _bare(texts: list[str], plain: str) -> list[str]:
    if plain.isascii() and plain.replace("\n", "").isdigit():
        return texts
    shapes = shapes_of([plain])
    # A word after the number may be a name, as in `1500 K`.
    maybe_name = pattern(r" (?![A-Z]{3}$|chips$)[A-Za-z]+$")
    odd = {
        shape
        for shape in set(shapes)
        if not form_of_shape(shape) or maybe_name.search(shape.decode())
    }
    if not odd:
        return texts
    return ["" if shape in odd else text for text, shape in zip(texts, shapes, strict=True)]
