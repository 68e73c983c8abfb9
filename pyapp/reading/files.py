"""A file's bytes to text, in whichever encoding a poker client or a spreadsheet chose."""

from pyapp.core.errors import InputError
from pyapp.core.limits import TEXT_BYTES, file_bytes
from pyapp.reading.text import pattern, quoted
from pyapp.words import say
from pyapp.words.keywords import fold

SAMPLE = 65536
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


def decode(data: bytes, encoding: str | None = None, limit: int = TEXT_BYTES) -> str:
    """The text, with `\\n` for every line end. chardet finds an encoding that is not named.

    >>> decode("賞金\\r\\n30万円".encode("cp932"))
    '賞金\\n30万円'
    """
    if len(data) > file_bytes(limit):
        reason = say(
            "This file is larger than the limit of {megabytes:count} MB. Use a part of it.",
            megabytes=limit // 2**20,
        )
        raise InputError(reason)
    if data.startswith(_WORKBOOKS):
        raise InputError(
            say("This is a workbook or an archive. Save it as CSV, or paste its cells.")
        )
    codec = _codec(encoding) if encoding else _detected(data)
    text = data.decode(codec, errors="replace") if codec else ""
    # partypoker ends each hand with a NUL, and some clients end UTF-16 with a stray byte.
    text = text.removeprefix("\ufeff").removesuffix("\ufffd").strip("\0").replace("\n\0", "\n\n")
    if not codec or data.startswith(b"{\\rtf") or pattern(r"[\0-\x08]").search(text, 0, SAMPLE):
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


def _detected(data: bytes) -> str | None:
    import chardet

    return chardet.detect(
        data,
        max_bytes=len(data) + 1,
        include_encodings=[*ENCODINGS, "utf-8-sig"],
        compat_names=False,
    )["encoding"]
