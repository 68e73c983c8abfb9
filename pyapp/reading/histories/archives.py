"""Several files and zips of them, as one text."""

from collections.abc import Callable, Iterator, Sequence
from io import BytesIO

from pyapp.core.errors import InputError
from pyapp.core.fields import Notes
from pyapp.reading.histories.file_names import with_name
from pyapp.reading.text import quoted
from pyapp.words import say

MOST_BYTES = 40 * 1024 * 1024
"""Room for the most hands in XML, which is the longest format."""
MOST_FILES = 10_000
MOST_NAMED = 3

File = tuple[str, bytes]


def joined_files(files: Sequence[File], decode: Callable[[bytes], str], notes: Notes) -> str:
    """A file that is not text is left out with a note, unless none is."""
    texts: list[str] = []
    errors: Notes = []
    size = 0
    for name, data in _unpacked(files):
        size += len(data)
        _check_size(size, len(texts) + len(errors) + 1)
        try:
            texts.append(with_name(name, decode(data)))
        except InputError as error:
            errors.append(say("{name}: {reason}", name=quoted(name), reason=error.reason))
    if not texts:
        raise InputError(errors[0] if errors else say("There are no files in it."))
    if errors:
        left_out = say("{n:count} {n:file was|files were} left out.", n=len(errors))
        notes.append(say("{parts:sentences}", parts=[left_out, *errors[:MOST_NAMED]]))
    return "\n\n".join(texts)


def _unpacked(files: Sequence[File]) -> Iterator[File]:
    for name, data in files:
        if is_zip(data):
            yield from members_of(name, data, lambda sizes: _check_size(sum(sizes), len(sizes)))
        else:
            yield name, data


def is_zip(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def members_of(name: str, data: bytes, check: Callable[[list[int]], None]) -> Iterator[File]:
    """The sizes that a zip declares are checked first, and no more than that is ever unpacked."""
    import zipfile
    import zlib

    try:
        with zipfile.ZipFile(BytesIO(data)) as archive:
            members = [member for member in archive.infolist() if _is_wanted(member.filename)]
            check([member.file_size for member in members])
            for member in members:
                if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                    raise NotImplementedError
                with archive.open(member) as file:
                    yield member.filename, file.read(member.file_size)
    except InputError:
        raise
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, ValueError):
        reason = say(
            "“{name}” is damaged, has a password or is packed in an unusual way. Unzip it first.",
            name=quoted(name),
        )
        raise InputError(reason) from None


def _is_wanted(path: str) -> bool:
    """Not a folder, nor one of the hidden files that macOS adds."""
    name = path.rpartition("/")[2]
    return bool(name) and not name.startswith(".")


def _check_size(size: int, files: int) -> None:
    if size > MOST_BYTES or files > MOST_FILES:
        raise InputError(
            say(
                "Unpacked, this is more than the limit of {mb:count} MB or {files:count} files.",
                mb=MOST_BYTES >> 20,
                files=MOST_FILES,
            )
        )
