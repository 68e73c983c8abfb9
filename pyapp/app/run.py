"""A job as the page runs it: a slice of time at a go, with partial solutions and Stop."""

from time import monotonic
from typing import Any, Literal

from pyapp.app.job import Job
from pyapp.core.errors import InputError
from pyapp.core.fields import Texts
from pyapp.core.progress import Progress, Work
from pyapp.words import say

SLICE_SECONDS = 0.006
PARTIAL_SECONDS = 0.2
URGENT_SECONDS = 0.06
"""An answer waits this long for its details, so that quick work is drawn only once."""


class Run:
    def __init__(self, tool: str, texts: Texts) -> None:
        self.scenario = (tool, dict(texts))
        self.state: Literal["working", "stopped", "done", "error"] = "working"
        self.job: Job | None = None
        self.solution: Any = None
        self.error: InputError | None = None
        self.progress: Progress[Any] = Progress(say("Reading"), 0)
        self._unshown: Progress[Any] | None = None
        self._on_stop: Texts | None = None
        self._is_finished = False
        self._started = monotonic()
        self._due = self._started + PARTIAL_SECONDS
        self._work = self._whole(tool, texts)

    def advance(self) -> bool:
        """Work for one slice, and say whether there is a new solution to show."""
        start = monotonic()
        # A view takes a slice of its own, so that it never lengthens a step.
        if self._is_finished or (self._unshown and start >= self._due):
            self._due = start + PARTIAL_SECONDS
            return self._take_partial()
        try:
            while monotonic() - start < SLICE_SECONDS:
                self._record(next(self._work))
        except StopIteration as end:
            solution, self._is_finished = end.value, True
            self._record(Progress(self.progress.label, 1, lambda: solution))
        except InputError as error:
            self.state, self.solution, self.error = "error", None, error
        return False

    def stop(self) -> Texts:
        """Keep what there is. Returns the field texts that reproduce it, if any do."""
        if self.state != "working":
            return {}
        self.state = "done" if self._on_stop else "stopped"
        self._take_partial()
        self.scenario[1].update(self._on_stop or {})
        return self._on_stop or {}

    def resume(self) -> None:
        if self.state == "stopped":
            self.state = "working"

    def _whole(self, tool: str, texts: Texts) -> Work[Any, Any]:
        self.job = Job(tool, texts)
        return (yield from self.job.work(explore=True))

    def _record(self, progress: Progress[Any]) -> None:
        self.progress = progress
        if progress.partial:
            self._unshown, self._on_stop = progress, progress.on_stop
        if progress.urgent and self.solution is None:
            self._due = min(self._due, self._started + URGENT_SECONDS)

    def _take_partial(self) -> bool:
        progress, self._unshown = self._unshown, None
        if progress and progress.partial:
            self.solution = progress.partial()
        if self._is_finished:
            self.state = "done"
        return progress is not None
