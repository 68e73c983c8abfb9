"""Typed text made regular, and the refusals that point into it."""

import re
from functools import cache

from pyapp.core.errors import InputError
from pyapp.words import Message, say

QUOTED_LENGTH = 40

_NARROW = {
    **dict(zip("０１２３４５６７８９，．：；／％＄￥￡", "0123456789,.:;/%$¥£", strict=True)),
    **dict(zip("（）＊×－−＋＃＝｜～〜､ｋＫｍＭｂＢｘＸ", "()**--+#=|~~、kKmMbBxX", strict=True)),
    **dict.fromkeys("’‘′ʼ＇´", "'"),
    **dict.fromkeys("\u2010\u2011\u2012–—", "-"),
    **dict.fromkeys("\u2002\u2003\u2004\u2005\u2006\u2008\u200a\u205f\u3000", " "),
    **dict.fromkeys("\u2007\u2009\u202f", "\xa0"),
    "\0": "\ufffd",
}


@cache
def pattern(source: str) -> re.Pattern[str]:
    """Compiled on first use, so that importing a reader costs nothing at start-up."""
    return re.compile(source)


def narrow(text: str) -> str:
    """Plain digits and punctuation for their look-alikes. Every character keeps its position.

    >>> narrow("１２，０００円")
    '12,000円'
    """
    if text.isascii():
        return text.replace("\0", "\ufffd")
    for wide, plain in _NARROW.items():
        if wide in text:
            text = text.replace(wide, plain)
    return text


def tidy(text: str) -> str:
    """One kind of line end, and none of the invisible marks that come along with a paste."""
    for end in ("\r\r\n", "\r\n", "\r", "\v", "\f", "\x85", "\u2028", "\u2029"):
        if end in text:
            text = text.replace(end, "\n")
    for mark in "\ufeff\u200b\u200e\u200f\u202a\u202b\u202c\u2060\u2066\u2068\u2069\x1a":
        if mark in text:
            text = text.replace(mark, "")
    if pattern(r'(?i)"?sep=."?\n').match(text):
        text = "\n" + text.partition("\n")[2]  # Excel's hint at the delimiter.
    if "```" in text:
        text = pattern(r"(?m)^```\w*+ *+$").sub("", text)  # A chat's code block.
    return text


def quoted(text: str) -> str:
    """As much of the user's text as a message should show."""
    shown = " ".join(text.strip()[: QUOTED_LENGTH + 1].split())
    return shown if len(text.strip()) <= QUOTED_LENGTH else shown[:QUOTED_LENGTH] + "…"


def refusal(reason: Message, line: int | None = None) -> InputError:
    """An error that names its line, if the text has several."""
    if line is None:
        return InputError(reason)
    return InputError(say("Line {line:count}: {reason}", line=line, reason=reason), line=line)
