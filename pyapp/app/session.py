"""The page's side of Python. Requests and replies are JSON strings; see web/types/state.d.ts."""

import json
from binascii import b2a_base64
from time import monotonic
from typing import Any

from pyapp.app.edits import edit
from pyapp.app.run import Run
from pyapp.core.errors import InputError
from pyapp.core.tool import Focus, load_tool
from pyapp.view.blocks import Block, Table
from pyapp.view.page import flattened, present

Request = dict[str, Any]
Reply = dict[str, Any]

REPORT_SECONDS = 0.05


class Session:
    def __init__(self) -> None:
        self._run: Run | None = None
        self._shown: Request = {}
        """The latest `show` request."""
        self._viewed: Run | None = None
        """The run whose view is on the page. Edits and exports refer to it."""
        self._reported = 0.0

    def answer(self, text: str) -> str:
        request = json.loads(text)
        handle = {
            "show": self._show,
            "stop": self._stop,
            "resume": self._resume,
            "edit": self._edit,
            "pad": self._pad,
            "export": self._export,
        }[request["type"]]
        try:
            reply = handle(request)
        except InputError as error:
            reply = {"error": _refusal(error)}
        return _written({"type": "reply", "id": request["id"], **reply}, request["language"])

    def is_working(self) -> bool:
        return self._run is not None and self._run.state == "working"

    def step(self) -> str:
        """Work a little. Returns an update, or "" if there is nothing new to tell yet."""
        assert self._run
        is_new = self._run.advance()
        if not is_new and self.is_working() and monotonic() - self._reported < REPORT_SECONDS:
            return ""
        return _written(self._update(self._run, is_new), self._shown["language"])

    def _show(self, request: Request) -> Reply:
        """A change of focus or language never solves again."""
        self._shown = request
        if self._run is None or self._run.scenario != (request["tool"], request["fields"]):
            self._run = Run(request["tool"], request["fields"])
        return self._update(self._run, True)

    def _stop(self, _request: Request) -> Reply:
        assert self._run
        fields = self._run.stop()
        return self._update(self._run, True) | {"fields": fields}

    def _resume(self, _request: Request) -> Reply:
        assert self._run
        self._run.resume()
        return self._update(self._run, False)

    def _edit(self, request: Request) -> Reply:
        run = self._viewed
        solution = run.solution if run and run.scenario[0] == request["tool"] else None
        tool = load_tool(request["tool"])
        return {"change": edit(tool, request["fields"], request["event"], solution)}

    def _pad(self, request: Request) -> Reply:
        pad = load_tool(request["tool"]).pad_of(request["field"])
        return {"grid": pad.show(request["text"])}

    def _export(self, request: Request) -> Reply:
        from pyapp.view.export import as_csv, as_tsv

        for block in flattened(self._blocks()):
            if isinstance(block, Table) and block.id == request["table"]:
                if request["format"] == "tsv":
                    return {"text": as_tsv(block, request["language"])}
                data = as_csv(block, request["language"])
                return {"bytes": b2a_base64(data, newline=False).decode()}
        return {}

    def _blocks(self) -> list[Block]:
        run = self._viewed
        if run is None or run.job is None or run.solution is None:
            return []
        return [*run.job.tool.view(run.job.adjusted(run.solution), self._focus())]

    def _focus(self) -> Focus:
        focus: Focus = self._shown["focus"]
        return focus

    def _update(self, run: Run, with_view: bool) -> Reply:
        self._reported = monotonic()
        progress = {"label": run.progress.label, "fraction": run.progress.fraction}
        update = {"type": "update", "id": self._shown["id"], "state": run.state}
        if run.error:
            return update | {"error": _refusal(run.error)}
        if with_view and run.job and run.solution is not None:
            self._viewed, inputs = run, run.job.inputs
            update["view"] = {
                "tool": run.scenario[0],
                "blocks": present(self._blocks(), self._focus(), self._shown["language"]),
                "notes": inputs.notes,
                "summaries": inputs.summaries,
                "marks": inputs.marks,
            }
        return update | {"progress": progress}


def _refusal(error: InputError) -> Reply:
    return {"field": error.field, "message": error.reason, "line": error.line}


def _written(reply: Reply, language: str) -> str:
    """`json` hands over only what it cannot write itself: messages and dataclasses."""
    return json.dumps(reply, default=lambda part: present(part, {}, language), allow_nan=False)
