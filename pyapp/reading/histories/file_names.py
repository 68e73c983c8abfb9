"""A file's name, kept in its text where it says what the hands do not.

888poker and WPN call a tournament a knockout or a satellite only in the name of its file.
"""

from collections.abc import Iterator

from pyapp.reading.histories.formats import is_history
from pyapp.reading.text import pattern

_START = "# File: "
_END = "# End of file"


def with_name(path: str, text: str) -> str:
    from pyapp.reading.histories.knockouts import is_satellite, named_knockout

    name = " ".join(path.replace("\\", "/").rpartition("/")[2].split())[:200]
    if (named_knockout(name) or is_satellite(name)) and is_history(text):
        return f"{_START}{name}\n{text}\n{_END}"
    return text


def named_lines(text: str) -> Iterator[tuple[int, str]]:
    """The lines from which on the text has each name, or none again."""
    line, position = 1, 0
    for found in pattern(rf"# (?:{_START[2:]}(.*)|{_END[2:]})").finditer(text):
        line, position = line + text.count("\n", position, found.start()), found.start()
        yield line, found[1] or ""
