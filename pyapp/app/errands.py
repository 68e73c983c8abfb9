"""Serving work's requests on the page, through web/runtime's pool and its kept solutions.

Python never waits for JavaScript. It is handed an errand, and looks at it again at a later step.
"""

import pickle
from collections.abc import Generator
from time import monotonic
from typing import Any, Literal, Protocol

from pyapp.app.librarian import Asked, Librarian
from pyapp.app.packing import key_of, packed, unpacked
from pyapp.core.requests import Get, LibraryRequest, Map, Put, Request

ALONE_SECONDS = 0.4
"""Until then, too little is known of how long the items take."""
SECONDS_A_WORKER = 3
"""Another Python is worth starting only if this much work is left for it."""
SLICE_SECONDS = 0.02
GLANCE_SECONDS = 0.003
"""Work may pause far more often than this, and each look at the host takes time."""


class Buffer(Protocol):
    def to_bytes(self) -> bytes: ...


class Errand(Protocol):
    state: Literal["working", "done", "failed"]
    answers: list[Buffer]
    """A task's result, or for each key what was kept, which is empty if nothing was."""

    def cancel(self) -> None: ...


class Host(Protocol):
    """See web/runtime/host.js."""

    def look_up(self, keys: str) -> Errand: ...
    def keep(self, key: str, solution: bytes) -> None: ...
    def hire(self, workers: int, megabytes: float) -> None: ...
    def has_room(self, megabytes: float) -> bool: ...
    def assign(self, task: bytes) -> Errand: ...
    def library(self, request: str, data: bytes) -> Errand: ...
    def library_changes(self) -> int: ...


class Errands:
    """What one run has asked of the host."""

    def __init__(self, host: Host) -> None:
        self._host = host
        self.librarian = Librarian(host)
        self._asked: Asked | None = None
        self._lookup: tuple[Get, Errand] | None = None
        self._map: Map[Any] | None = None
        self._since = self._looked = 0.0
        self._offered = 0
        """How many items were waiting when the map was first seen."""
        self._tasks: dict[int, Errand] = {}

    def serve(self, request: Request) -> bool:
        """Returns whether the work has nothing to do until the host has news."""
        if isinstance(request, Map):
            if request.is_idle or monotonic() - self._looked > GLANCE_SECONDS:
                self._share(request)
            return request.is_idle and not (request.arrived or request.returned)
        if isinstance(request, LibraryRequest):
            self._asked = self.librarian.ask(request)
            return True
        if isinstance(request, Put):
            if (key := key_of(request.inputs)) and (data := packed(request.solution)):
                self._host.keep(key, data)
            return False
        keys = " ".join(key_of(inputs) or "none" for inputs in request.inputs)
        self._lookup = request, self._host.look_up(keys)
        return True

    def is_looking_up(self) -> bool:
        """Whether a request is still unanswered. Otherwise it has now been filled in."""
        if self._asked and self._asked.is_pending():
            return True
        self._asked = None
        if self._lookup is None:
            return False
        request, errand = self._lookup
        if errand.state == "working":
            return True
        self._lookup = None
        for index, answer in enumerate(errand.answers):
            if (solution := unpacked(answer.to_bytes())) is not None:
                request.found[index] = solution
        return False

    def recall(self) -> None:
        """Frees the workers. If the work goes on, their items are the first to start again."""
        if self._map:
            self._collect(self._map)
            for task in self._tasks.values():
                task.cancel()
            self._map.waiting.extendleft(sorted(self._tasks, reverse=True))
        self._map, self._tasks = None, {}

    def _share(self, request: Map[Any]) -> None:
        if request is not self._map:
            self.recall()
            self._map, self._since, self._offered = request, monotonic(), len(request.waiting)
        self._looked = monotonic()
        self._collect(request)
        while request.waiting and self._host.has_room(request.megabytes):
            index = request.waiting.popleft()
            task = pickle.dumps((request.function, request.items[index]))
            self._tasks[index] = self._host.assign(task)
        left, spent = len(request.waiting), self._looked - self._since
        if left and spent > ALONE_SECONDS:
            seconds_left = left * spent / max(self._offered - left, 1)
            more = int(min(left, seconds_left / SECONDS_A_WORKER))
            self._host.hire(len(self._tasks) + more, request.megabytes)

    def _collect(self, request: Map[Any]) -> None:
        for index in [index for index, task in self._tasks.items() if task.state != "working"]:
            if (task := self._tasks.pop(index)).state == "done":
                request.arrived.append((index, pickle.loads(task.answers[0].to_bytes())))
            else:
                request.returned.append(index)


class Task:
    """One item, in a worker of the pool. These pickles pass only between the page's own workers."""

    def __init__(self, task: Buffer) -> None:
        function, item = pickle.loads(task.to_bytes())
        self._steps: Generator[object, None, object] = function(item)

    def step(self) -> bytes | None:
        """Work a little. Returns the result once there is one."""
        start = monotonic()
        try:
            while monotonic() - start < SLICE_SECONDS:
                next(self._steps)
        except StopIteration as end:
            return pickle.dumps(end.value)
        return None
