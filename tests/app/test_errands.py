"""Many jobs and kept jobs in the page's session, with a stand-in for web/runtime."""

import pickle
from dataclasses import dataclass, field, replace
from itertools import count

import pytest

from pyapp.app import errands
from pyapp.app.errands import Task
from pyapp.app.session import Session
from pyapp.core.tool import load_tool
from pyapp.view.blocks import Headline
from tests.app.many_parts import many, square, started
from tests.app.sample_tool import sample_tool
from tests.app.test_session import ICM, Page, clock  # noqa: F401

ITEMS = [1, 2, 3, 4, 5]


class Buffer(bytes):
    to_bytes = bytes.__bytes__


@dataclass
class Errand:
    task: bytes = b""
    state: str = "working"
    answers: list = field(default_factory=list)

    def cancel(self):
        self.state = "failed"

    def finish(self):
        task = Task(Buffer(self.task))
        while not (result := task.step()):
            pass
        self.state, self.answers = "done", [Buffer(result)]


class Host:
    """Its two workers finish only when they are told to."""

    def __init__(self):
        self.kept, self.tasks, self.hired = {}, [], 0
        self.keep = self.kept.__setitem__

    def look_up(self, keys):
        return Errand(b"", "done", [Buffer(self.kept.get(key, b"")) for key in keys.split()])

    def hire(self, workers, _megabytes):
        self.hired = min(workers, 2)

    def has_room(self, _megabytes):
        return len(self.busy) < self.hired

    def assign(self, task):
        self.tasks.append(Errand(task))
        return self.tasks[-1]

    @property
    def busy(self):
        return {pickle.loads(it.task)[1]: it for it in self.tasks if it.state == "working"}


@pytest.fixture
def host(monkeypatch):
    def solve(_inputs):
        return dict(enumerate((yield from many(square, ITEMS, keep=True))))

    def view(done, _focus):
        return [Headline(str(sorted(done.values())))]

    tool = replace(sample_tool([]), solve=solve, view=view, adjust=None, refine=None)
    for module in ("job", "session"):
        monkeypatch.setattr(
            f"pyapp.app.{module}.load_tool",
            lambda name: tool if name == "many" else load_tool(name),
        )
    monkeypatch.setattr(errands, "monotonic", count(step=10).__next__)
    monkeypatch.setattr(errands, "SLICE_SECONDS", 1000)
    started.clear()
    return Host()


def opened(host):
    page = Page()
    page.session = Session(host)
    page.show({}, "many")
    return page


def shown(page):
    views = [update["view"] for update in page.work(300) if "view" in update]
    return [view["blocks"][0]["sentence"] for view in views]


def test_results_show_as_they_come_and_are_kept(host):
    page = opened(host)
    assert shown(page)[-1] == "[1, 16, 25]"
    assert ([*host.busy], started) == ([2, 3], [1, 4, 5])
    assert any((page.work(1), page.session.is_idle())[1] for _ in range(2))
    assert shown(page) == []
    host.busy[3].finish()
    assert shown(page) == ["[1, 9, 16, 25]"]
    host.busy[2].finish()
    assert shown(page)[-1] == "[1, 4, 9, 16, 25]"

    started.clear()
    assert shown(opened(host))[-1] == "[1, 4, 9, 16, 25]"
    assert started == []


def test_the_item_of_a_worker_that_fails_is_done_here(host):
    page = opened(host)
    shown(page)
    host.busy[2].finish()
    host.busy[3].state = "failed"
    assert shown(page)[-1] == "[1, 4, 9, 16, 25]"
    assert len(host.tasks) == 2


@pytest.mark.parametrize("is_stop", [True, False])
def test_stop_or_other_input_frees_the_workers_and_the_work_can_go_on(host, is_stop):
    page = opened(host)
    shown(page)
    page.show({}, "many", {"tab": "other"})
    assert [*host.busy] == [2, 3]
    page.ask("stop") if is_stop else page.show(ICM)
    assert host.busy == {}
    page.ask("resume") if is_stop else page.show({}, "many")
    shown(page)
    for task in host.busy.values():
        task.finish()
    shown(page)
    assert page.show({}, "many")["view"]["blocks"][0]["sentence"] == "[1, 4, 9, 16, 25]"


def test_quick_work_starts_no_worker(host, monkeypatch):
    monkeypatch.setattr(errands, "monotonic", count(step=0.05).__next__)
    assert shown(opened(host))[-1] == "[1, 4, 9, 16, 25]"
    assert (host.hired, started) == (0, ITEMS)
