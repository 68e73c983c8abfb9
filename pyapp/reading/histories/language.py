"""A language as a table of words, by which a client's lines are put into English."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from pyapp.reading.text import pattern

_STACK = r"(?m)\((?=[^\w(]{0,3}[0-9])[^(\n]*+(?:\([^0-9(\n]*+)*+$"
"""A seat's last bracket that starts with a number, and all that follows."""


@dataclass(frozen=True, eq=False)
class Language:
    sign: str
    """A pattern that the header or the first seat's line matches."""
    words: Mapping[str, str]
    """Each word or phrase as the client writes it, and as the English client does."""
    left_out: str = ""
    """A pattern for what would still mislead in English."""

    @cached_property
    def _any(self) -> re.Pattern[str]:
        longest_first = sorted(self.words, key=len, reverse=True)
        return re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, longest_first))})(?![^\W0-9])")

    def english(self, text: str) -> str:
        """For text that holds no player's name."""
        text = self._any.sub(lambda found: self.words[found[0]], text)
        return pattern(self.left_out).sub("", text) if self.left_out else text

    def english_start(self, line: str) -> str:
        """Only the first phrase, since a name may follow."""
        found = self._any.match(line)
        return self.words[found[0]] + line[found.end() :] if found else line

    def english_seats(self, block: str) -> str:
        block = pattern(_STACK).sub(lambda found: self.english(found[0]), block)
        return "\n".join(map(self.english_start, block.split("\n")))
