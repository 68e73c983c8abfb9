"""A job as the page runs it: a slice of time at a go, with partial solutions, Start and Stop."""

from time import monotonic
from typing import Any, Literal

from pyapp.app.errands import Errands, Host
from pyapp.app.job import Job
from pyapp.app.librarian import Fetch
from pyapp.core.errors import InputError
from pyapp.core.fields import Texts
from pyapp.core.progress import Progress, Work
from pyapp.core.tool import Focus
from pyapp.words import say

SLICE_SECONDS = 0.006
PARTIAL_SECONDS = 0.2
WORK_PER_VIEW = 8
SLOWEST_PARTIAL_SECONDS = 2
"""Views that are slow to make come less often, so that most of the time goes on the work."""
URGENT_SECONDS = 0.06
"""An answer waits this long for its details, so that quick work is drawn only once."""
UNASKED_SECONDS = 5
"""Work that is expected to take longer waits to be started."""

State = Literal["working", "waiting", "stopped", "done", "error"]


class Run:
    def __init__(
        self, tool: str, texts: Texts, previous: Any = None, host: Host | None = None
    ) -> None:
        self.tool = tool
        self.texts = dict(texts)
        self.job: Job | None = None
        self.solution: Any = None
        """The latest solution to show, whole or partial."""
        self.solved: Any = None
        """The finished solution, which each refinement replaces."""
        self.is_idle = False
        """It can do nothing more until the host has news."""
        self._errands = host and Errands(host)
        self._fetch: Fetch | None = None
        self._previous = previous
        self._focus: Focus = {}
        self._refined_for: Focus | None = None
        self._begin(self._whole(tool, texts), Progress(say("Reading"), 0))

    def _begin(self, work: Work[Any, Any], progress: Progress[Any]) -> None:
        self.free_workers()
        self.state: State = "working"
        self.error: InputError | None = None
        self.progress = progress
        self._work = work
        self._unshown: Progress[Any] | None = None
        self._on_stop: Texts | None = None
        self._is_finished = False
        self._is_approved = False
        self._started = monotonic()
        self._due = self._started + PARTIAL_SECONDS
        self._viewed: float | None = None

    def advance(self) -> bool:
        """Work for one slice, and say whether there is a new solution to show."""
        start, errands, self.is_idle = monotonic(), self._errands, False
        if self._fetch:
            is_fetched, self.is_idle = self._fetch.advance(SLICE_SECONDS), self._fetch.is_idle
            self._fetch = None if is_fetched else self._fetch
            return is_fetched
        if self._viewed is not None:
            rest = min(WORK_PER_VIEW * (start - self._viewed), SLOWEST_PARTIAL_SECONDS)
            self._due, self._viewed = max(self._due, start + rest), None
        # A view takes a slice of its own, so that it never lengthens a step.
        if self._is_finished or (self._unshown and start >= self._due):
            self._due, self._viewed = start + PARTIAL_SECONDS, start
            return self._take_partial()
        self.is_idle = bool(errands and errands.is_looking_up())
        try:
            while not self.is_idle and monotonic() - start < SLICE_SECONDS:
                if not isinstance(report := next(self._work), Progress):
                    self.is_idle = bool(errands and errands.serve(report))
                    continue
                self._record(report)
                cost = self.progress.cost
                if cost and cost.seconds > UNASKED_SECONDS and not self._is_approved:
                    self.state = "waiting"
                    return self._take_partial()
        except StopIteration as end:
            solution, self._is_finished = end.value, True
            self._record(Progress(self.progress.label, 1, lambda: solution))
        except InputError as error:
            self.state, self.solution, self.error = "error", None, error
        return False

    def look(self, focus: Focus) -> None:
        """Once solved, go on to whatever the focus needs.

        Most changes of focus stay within the part that is being refined. So that work goes on if
        the new focus needs any, and the tool is asked again at its end.
        """
        self._focus = focus
        self._start_fetching()
        if self.solved is None or focus == self._refined_for:
            return
        assert self.job
        refine = self.job.tool.refine
        work = refine(self.solved, focus) if refine else None
        if work and self.state == "working":
            self._refined_for = None
            return
        self._refined_for, self.solution = focus, self.solved
        if work:
            self._begin(work, Progress(say("Working…"), 0))
        else:
            self.state, self.error = "done", None

    def _start_fetching(self) -> None:
        fetch = self.job and self.job.tool.fetch
        if fetch and self._errands and self.solution is not None:
            work = fetch(self.solution, self._focus)
            self._fetch = Fetch(work, self._errands.librarian) if work else None

    @property
    def is_fetching(self) -> bool:
        """The view cannot be drawn yet. That goes on even if the work itself is stopped."""
        return self._fetch is not None

    @property
    def is_stale(self) -> bool:
        """It has read the library, which something else has changed since."""
        return bool(self._errands and self._errands.librarian.is_stale)

    @property
    def is_ahead(self) -> bool:
        """It is working, but only on what the user may look at next."""
        is_ready = self.job and self.job.tool.is_ready
        if not is_ready or self.state != "working" or self.solved is None:
            return False
        return is_ready(self.solution, self._focus)

    def stop(self) -> Texts:
        """Keep what there is. Returns the field texts that reproduce it, if any do."""
        if self.state != "working":
            return {}
        texts = self._on_stop if self.solved is None and self._on_stop else {}
        self._is_finished |= bool(texts)
        self.state = "stopped"
        self._take_partial()
        self.texts.update(texts)
        return texts

    def resume(self) -> None:
        """Start or continue. Once started, the work does not wait again."""
        if self.state == "waiting":
            self._is_approved = True
            self._forget_previous()
        if self.state in ("stopped", "waiting"):
            self.state = "working"

    def free_workers(self) -> None:
        """For when the work is not going to be advanced."""
        if self._errands:
            self._errands.recall()

    def _whole(self, tool: str, texts: Texts) -> Work[Any, Any]:
        self.job = Job(tool, texts)
        self.job.inputs.previous = self._previous
        return (yield from self.job.work(explore=True))

    def _forget_previous(self) -> None:
        """Or each solution would keep all the earlier ones in memory."""
        self._previous = None
        if self.job:
            self.job.inputs.previous = None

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
            self._start_fetching()
        if self._is_finished:
            self.state, self.solved = "done", self.solution
            self._forget_previous()
            self.look(self._focus)
        return progress is not None
