"""Solving a scenario as the page does, for tests of views."""

from pyapp.app.edits import edit
from pyapp.app.job import Job
from pyapp.core.progress import Progress
from pyapp.steps import finish
from pyapp.view.blocks import Tabs
from pyapp.view.page import flattened, present
from pyapp.view.terminal import as_text


def reports(job):
    """The progress of its solve, without its requests."""
    return (step for step in job.work(explore=False) if isinstance(step, Progress))


class Solved:
    def __init__(self, tool, /, **fields):
        self.fields = fields
        self.job = Job(tool, fields)
        self.solution = self.job.adjusted(finish(self.job.work(explore=True)))

    def blocks(self, **focus):
        """Every block, those in closed tabs too."""
        return [*flattened(self.job.tool.view(self.solution, focus))]

    def block(self, id, **focus):
        return next(block for block in self.blocks(**focus) if getattr(block, "id", "") == id)

    def tabs(self, **focus):
        """Each tab's blocks, by its key."""
        groups = [block for block in self.blocks(**focus) if isinstance(block, Tabs)]
        return {tab.key: [*flattened(tab.build())] for group in groups for tab in group.tabs}

    def text(self, language="en", **focus):
        return as_text(self.job.tool.view(self.solution, focus), language)

    def page(self, language="en", **focus):
        remarks = [*self.job.inputs.notes, *self.job.inputs.summaries.values()]
        assert all(present(remarks, focus, language))
        return present(self.blocks(**focus), focus, language)

    def tap(self, command):
        """What a button, seat, cell or row does: its new focus, or the `Change` of its edit."""
        if "focus" in command:
            return command["focus"]
        return edit(self.job.tool, self.fields, command["edit"], self.solution)

    def edit(self, kind, **event):
        return self.job.tool.edits[kind](self.solution, self.fields, event)
