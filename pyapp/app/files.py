"""Files as a field's text, whether the page sent their bytes or the command named their path."""

from pathlib import Path
from typing import Any

from pyapp.core.errors import InputError
from pyapp.core.fields import Field, Files, Notes
from pyapp.core.limits import FILE_BYTES, file_bytes
from pyapp.words import say


def text_of(field: Field[Any] | None, files: Files, encoding: str | None, notes: Notes) -> str:
    from pyapp.reading.files import decode
    from pyapp.reading.histories.file_names import with_name

    if field and field.read_files:
        return field.read_files(files, encoding, notes)
    if len(files) > 1:
        raise InputError(say("This field takes one file at a time."))
    return with_name(files[0][0], decode(files[0][1], encoding))


def files_at(path: Path, field: Field[Any] | None) -> Files:
    """The file, or if the field takes several, all that are in a folder and are not hidden."""
    try:
        if not (field and field.read_files):
            return [(path.name, _start_of(path, FILE_BYTES + 1))]
        files, room = [], file_bytes(field.limit)
        for member in _members(path) if path.is_dir() else [path]:
            files.append((member.name, _start_of(member, room + 1)))
            if (room := room - len(files[-1][1])) < 0:
                reason = say(
                    "These files are larger than the limit of {size} MB. Use a part of them.",
                    size=field.limit >> 20,
                )
                raise InputError(reason)
    except OSError as error:
        reason = say(
            "The file {path} cannot be read: {cause}.",
            path=str(error.filename or path),
            cause=error.strerror,
        )
        raise InputError(reason) from None
    if not files:
        raise InputError(say("The folder {path} holds no files.", path=str(path)))
    return files


def _members(folder: Path) -> list[Path]:
    def is_hidden(path: Path) -> bool:
        return any(part.startswith(".") for part in path.relative_to(folder).parts)

    return sorted(path for path in folder.rglob("*") if path.is_file() and not is_hidden(path))


def _start_of(path: Path, size: int) -> bytes:
    with path.open("rb") as file:
        return file.read(size)
