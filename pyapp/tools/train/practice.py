"""What both kinds of practice share: solving ahead of the user, the soonest needed first."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from typing import Any, Generic, Self, TypeVar
from zlib import crc32

from pyapp.core.errors import InputError
from pyapp.core.progress import Progress, Work, stage
from pyapp.core.tool import Carry, Change, Event, Focus
from pyapp.steps import Steps
from pyapp.tools.train.course import Course
from pyapp.tools.train.tables import Tables
from pyapp.view.blocks import Block
from pyapp.words import say

Key = TypeVar("Key")
Part = TypeVar("Part")

SOLVING = say("Solving")
MOST_BEGUN = 2
"""A flop that is half solved takes tens of megabytes."""


class Practice(ABC, Generic[Key, Part]):
    """A part depends only on the course and its key, so `solved` is no more than a cache."""

    first: Key
    """Its part makes the result, and always stays."""

    def __init__(self, course: Course) -> None:
        self.course = course
        self.mark = crc32(course.name.encode())
        """A place in the focus holds only with this."""
        self.tables = Tables(course)
        self.solved: dict[Key, Part] = {}
        self._begun: dict[Key, Steps[Part]] = {}
        self._focus: Focus = {}

    @abstractmethod
    def wanted(self, focus: Focus) -> Iterable[Key]:
        """The parts to have, the soonest needed first. It may grow as they are solved."""

    @abstractmethod
    def solve(self, key: Key) -> Steps[Part]: ...

    @abstractmethod
    def is_ready(self, focus: Focus) -> bool: ...

    @abstractmethod
    def view(self, focus: Focus) -> list[Block]: ...

    @abstractmethod
    def result(self) -> Mapping[str, Any]: ...

    @abstractmethod
    def source(self, event: Event) -> Carry | Change:
        """Opens a decision in the tool whose solution judged it."""

    def begin(self) -> Work[Any, Self]:
        self.solved[self.first] = yield from stage(SOLVING, self.solve(self.first))
        return self

    def refine(self, focus: Focus) -> Work[Any, Any] | None:
        """Work that is already under way turns to this focus too."""
        self._focus = focus
        return None if self._next() is None else self._work()

    def _next(self) -> Key | None:
        """What is no longer wanted is let go."""
        wanted = dict.fromkeys([*self.wanted(self._focus), self.first])
        self.solved = {key: self.solved[key] for key in wanted if key in self.solved}
        missing = [key for key in wanted if key not in self.solved]
        begun = [key for key in missing if key in self._begun or key == missing[0]]
        self._begun = {key: self._begun.get(key) or self.solve(key) for key in begun[:MOST_BEGUN]}
        return missing[0] if missing else None

    def _work(self) -> Work[Any, Any]:
        while (key := self._next()) is not None:
            focus, is_awaited = self._focus, not self.is_ready(self._focus)
            try:
                while focus is self._focus:
                    yield Progress(SOLVING, next(self._begun[key]))
            except StopIteration as end:
                self.solved[key] = end.value
                yield Progress(SOLVING, 1, (lambda: self) if is_awaited else None)
            except InputError:
                del self._begun[key]
                raise
        return self
