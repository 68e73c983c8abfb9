"""A file's bytes to text, in whichever encoding a poker client or a spreadsheet chose."""

import codecs

from pyapp.core.errors import InputError
from pyapp.core.limits import FILE_BYTES
from pyapp.reading.text import pattern, quoted
from pyapp.words import say
from pyapp.words.keywords import fold

SAMPLE = 65536
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
    (codecs.BOM_UTF8, "utf-8"),
)
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "utf-16-le": "UTF-16 LE",
    "utf-16-be": "UTF-16 BE",
    "utf-32": "UTF-32",
    "cp932": "Shift_JIS",
    "cp1252": "Windows-1252",
}
"""The codecs that a file may be in, and the names that people know them by."""


def decode(data: bytes, encoding: str | None = None) -> str:
    """The text, with `\\n` for every line end.

    >>> decode("賞金\\r\\n30万円".encode("cp932"))
    '賞金\\n30万円'
    """
    if len(data) > FILE_BYTES:
        raise InputError(say("This file is larger than the limit of 8 MB. Use a part of it."))
    if data.startswith(_WORKBOOKS):
        raise InputError(
            say("This is a workbook or an archive. Save it as CSV, or paste its cells.")
        )
    text = data.decode(_codec(encoding), errors="replace") if encoding else _decoded(data)
    # partypoker ends each hand with a NUL.
    text = text.removeprefix("\ufeff").strip("\0").replace("\n\0", "\n\n")
    if data.startswith((b"%PDF", b"{\\rtf")) or pattern(r"[\0-\x08]").search(text, 0, SAMPLE):
        raise InputError(
            say("This is not a plain text file. Copy the text from it and paste that.")
        )
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def _codec(encoding: str) -> str:
    for codec, name in ENCODINGS.items():
        if fold(encoding.replace("_", "")) in (fold(codec), fold(name.replace("_", ""))):
            return codec
    reason = say(
        "“{text}” is not a choice. Use one of: {keys}.",
        text=quoted(encoding),
        keys=[*ENCODINGS.values()],
    )
    raise InputError(reason)


def _decoded(data: bytes) -> str:
    encoding = _unmarked_utf16(data[:SAMPLE])
    for mark, marked in _MARKS:
        if data.startswith(mark):
            data, encoding = data[len(mark) :], marked
            break
    if encoding:
        stray = len(data) % 2 if "16" in encoding else 0
        return data[: len(data) - stray].decode(encoding, errors="replace")
    try:
        return data.decode()
    except UnicodeError:
        return _japanese(data) or data.decode("cp1252", errors="replace")


def _unmarked_utf16(sample: bytes) -> str | None:
    """Digits and line ends have a zero byte, always on the same side."""
    sample = sample.rstrip(b"\0")
    even, odd = sample[::2].count(0), sample[1::2].count(0)
    if max(even, odd) <= len(sample) / 10:
        return None
    return "utf-16-le" if odd > even else "utf-16-be"


def _japanese(data: bytes) -> str | None:
    """Accented Latin often decodes as Shift_JIS too, but into rare kanji inside Latin words."""
    try:
        text = data.decode("cp932")
    except UnicodeError:
        return None
    runs = pattern(r"([A-Za-z]?)([^\0-\x7f]+)(?=([A-Za-z]?))").findall(text[:SAMPLE])
    return text if sum(_likeness(*run) for run in runs) > 0 else None


def _likeness(before: str, run: str, after: str) -> int:
    """Above 0 for what looks like Japanese, and below 0 for what looks like misread Latin."""
    if pattern(r"[\x80-\xff\ue000-\uf8ff]").search(run):
        return -2
    leads = [letter.encode("cp932", errors="replace")[0] for letter in run]
    # Kana and everyday kanji start with bytes that Western text uses only for a few marks.
    everyday = sum(0x81 <= lead <= 0x98 for lead in leads)
    if everyday and (
        len(run) > 1 or not (before or after or leads[0] in b"\x85\x91\x92\x93\x94\x96\x97")
    ):
        return 2 * everyday
    return 1 if len(run) > 2 and not (before or after) else -1
