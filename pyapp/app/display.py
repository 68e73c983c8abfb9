"""The solution that is on the page, with the view-only fields applied to it."""

from collections.abc import Mapping
from typing import Any

from pyapp.app.run import Run
from pyapp.core.fields import Texts
from pyapp.core.inputs import Inputs
from pyapp.core.notes import IN_THE_VIEW, code_of
from pyapp.core.tool import Focus
from pyapp.view.blocks import Block
from pyapp.view.page import present


class Display:
    def __init__(self, run: Run, texts: Texts) -> None:
        assert run.job
        self.run = run
        self.texts = texts
        self.language = ""
        """Of the last view."""
        self._tool = tool = run.job.tool
        self._solved = run.solved if run.solution is run.solved else None
        self._solving = run.job.inputs
        self._adjusting = Inputs(tool.fields, texts if tool.adjust else {})
        self.solution = tool.adjust(run.solution, self._adjusting) if tool.adjust else run.solution

    def shows(self, run: Run, texts: Texts) -> bool:
        """A solver may go on filling in one object, so only a finished solution is the same."""
        is_same = run is self.run and self._solved is run.solution
        return is_same and texts == self.texts

    def blocks(self, focus: Focus) -> list[Block]:
        return [*self._tool.view(self.solution, focus)]

    def view(self, request: Mapping[str, Any]) -> dict[str, Any]:
        """The view for a `show` request's focus and language."""
        focus, self.language = request["focus"], request["language"]
        solving, adjusting = self._solving, self._adjusting
        notes = solving.notes + [note for note in adjusting.notes if note not in solving.notes]
        return {
            "tool": self.run.tool,
            "blocks": present(self.blocks(focus), focus, self.language),
            "is_whole": self._tool.explores_at_length,
            "summary": self._tool.summary(self.solution) if self._tool.summary else "",
            "notes": [note for note in notes if code_of(note) != IN_THE_VIEW],
            "summaries": solving.summaries | adjusting.summaries,
            "marks": solving.marks | adjusting.marks,
        }
