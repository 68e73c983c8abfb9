"""The page's side of Python. Requests and replies are JSON strings; see web/types/state.d.ts."""

import json
from binascii import b2a_base64
from time import monotonic
from typing import Any

from pyapp.app.carry_over import carry_saved
from pyapp.app.display import Display
from pyapp.app.edits import edit
from pyapp.app.errands import Host
from pyapp.app.run import Run
from pyapp.core.errors import InputError, UnfinishedError
from pyapp.core.fields import Texts
from pyapp.core.limits import TEXT_BYTES, check_length
from pyapp.core.tool import Change, load_tool
from pyapp.view.blocks import Block, Table
from pyapp.view.page import EVERY_TAB, flattened, present
from pyapp.words import LANGUAGES, Message, render

Request = dict[str, Any]
Reply = dict[str, Any]

REPORT_SECONDS = 0.05
HEAVY_MEGABYTES = 100
"""Before work that needs more memory than this, every other run is let go."""


class Session:
    def __init__(self, host: Host | None = None) -> None:
        self._host = host
        self._run: Run | None = None
        self._kept: list[Run] = []
        """Each tool's latest run and its last solved one, so that Back and Undo need no work."""
        self._shown: Request = {}
        """The latest `show` request."""
        self._texts: Texts = {}
        """Its fields, with the long texts that it named."""
        self._held: dict[str, str] = {}
        """Long texts by their keys, so that each crosses from the page only once."""
        self._display: Display | None = None
        """What is on the page. Edits and exports refer to it."""
        self._reported = 0.0

    def answer(self, text: str) -> str:
        request = json.loads(text)
        handle = {
            "show": self._show,
            "hold": self._hold,
            "stop": self._stop,
            "resume": self._resume,
            "edit": self._edit,
            "pad": self._pad,
            "range": _own_range,
            "entry": _entry,
            "export": self._export,
            "every-tab": self._every_tab,
            "destination": _destinations,
        }[request["type"]]
        run = self._run
        try:
            reply = handle(request)
        except InputError as error:
            reply = {"error": _refusal(error) | {"wording": _wording(error.reason)}}
        self._free_workers_of(run)
        return _written({"type": "reply", "id": request["id"], **reply}, request["language"])

    def is_working(self) -> bool:
        return self._run is not None and (self._run.state == "working" or self._run.is_fetching)

    def is_idle(self) -> bool:
        """The work is waiting for the host, so another step now would do nothing."""
        return self._run is not None and self._run.is_idle

    def step(self) -> str:
        """Work a little. Returns an update, or "" if there is nothing new to tell yet."""
        run = self._run
        assert run
        if run.is_stale:
            run.free_workers()
            return _written(self._show(self._shown), self._shown["language"])
        is_new = run.advance()
        is_quiet = run.is_ahead or monotonic() - self._reported < REPORT_SECONDS
        if not is_new and self.is_working() and is_quiet:
            return ""
        update = self._update(is_new)
        self._free_workers_of(run)
        return _written(update, self._shown["language"])

    def _free_workers_of(self, run: Run | None) -> None:
        """The pool works only for the run that is being stepped."""
        if run and not (run is self._run and self.is_working()):
            run.free_workers()

    def _show(self, request: Request) -> Reply:
        """A change of focus, of language or of a view-only field never solves again."""
        self._shown, self._run = request, None
        name = request["tool"]
        if missing := self._missing(request):
            return {"type": "update", "id": request["id"], "state": "working", "missing": missing}
        self._texts = self._texts_of(request)
        try:
            tool = load_tool(name)
            texts = tool.texts_to_solve(self._texts)
        except InputError as error:
            return self._refused(error)
        self._run = self._run_of(name, texts)
        self._run.look(request["focus"])
        return self._update(True) | {"unsuited": tool.unsuited_presets(self._texts)}

    def _run_of(self, tool: str, texts: Texts) -> Run:
        runs = [run for run in self._kept if run.tool == tool and not run.is_stale]
        display = self._display_of(tool)
        run = next((run for run in runs if run.texts == texts), None)
        run = run or Run(tool, texts, display and display.run.solution, self._host)
        solved = [other for other in runs if other is not run and other.solved is not None]
        self._kept = [*(other for other in self._kept if other.tool != tool), *solved[-1:], run]
        return run

    def _missing(self, request: Request) -> list[str]:
        return [name for name, key in request.get("held", {}).items() if key not in self._held]

    def _texts_of(self, request: Request) -> Texts:
        held = {name: self._held[key] for name, key in request.get("held", {}).items()}
        return {**request["fields"], **held}

    def _hold(self, request: Request) -> Reply:
        """Takes new texts, and keeps the earlier ones that the request or a kept run uses."""
        used = {id(text) for run in self._kept for text in run.texts.values()}
        keys = request["held"].values()
        self._held = {
            key: text for key, text in self._held.items() if id(text) in used or key in keys
        }
        self._held |= request["texts"]
        return {}

    def _stop(self, _request: Request) -> Reply:
        if self._run is None:
            return {}
        fields = self._run.stop()
        self._texts = {**self._texts, **fields}
        return self._update(True) | {"fields": fields}

    def _resume(self, _request: Request) -> Reply:
        if (run := self._run) is None:
            return {}
        if run.progress.cost and run.progress.cost.megabytes > HEAVY_MEGABYTES:
            self._kept = [run]
            if self._display and self._display.run is not run:
                self._display = None
        run.resume()
        return self._update(False)

    def _edit(self, request: Request) -> Reply:
        """An edit is `early` with no result, as is a carry-over from that of earlier input."""
        display, tool = self._display_of(request["tool"]), load_tool(request["tool"])
        if request["event"]["kind"] == "saved":
            return _changed(carry_saved(request["event"]["fields"], request["tool"]))
        if display is None and request["event"]["kind"] in tool.edits:
            return {"early": True}
        if missing := self._missing(request):
            return {"missing": missing}
        texts = self._texts_of(request)
        change = edit(tool, texts, request["event"], display and display.solution)
        if change is None:
            return {}
        if change.tool and display and display.texts != texts:
            return {"early": True}
        return _changed(change)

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

    def _every_tab(self, request: Request) -> Reply:
        focus = {**self._shown.get("focus", {}), EVERY_TAB: "1"}
        return {"blocks": present(self._blocks(), focus, request["language"])}

    def _display_of(self, tool: str | None) -> Display | None:
        return self._display if self._display and self._display.run.tool == tool else None

    def _blocks(self) -> list[Block]:
        display = self._display_of(self._shown.get("tool"))
        return display.blocks(self._shown["focus"]) if display else []

    def _update(self, with_view: bool) -> Reply:
        run, self._reported = self._run, monotonic()
        assert run
        if run.error:
            return self._refused(run.error)
        progress = {name: getattr(run.progress, name) for name in ("label", "fraction", "cost")}
        state = "working" if run.is_fetching else "done" if run.is_ahead else run.state
        update = {"type": "update", "id": self._shown["id"], "state": state}
        update["progress"] = progress
        if run.state == "waiting" and run.job:
            update["summaries"] = run.job.inputs.summaries
        if run.is_fetching or not (with_view and run.solution is not None):
            return update | self._reworded()
        try:
            if not (self._display and self._display.shows(run, self._texts)):
                self._display = Display(run, self._texts)
            return update | {"view": self._display.view(self._shown)}
        except InputError as error:
            return self._refused(error)

    def _refused(self, error: InputError) -> Reply:
        """What the other fields were read as is still shown."""
        job = self._run and self._run.job
        self._run = None
        update = {"type": "update", "id": self._shown["id"], "state": "error"}
        update["summaries"] = job.inputs.summaries if job else {}
        refusal = _refusal(error) | {"is_unfinished": isinstance(error, UnfinishedError)}
        return update | {"error": refusal} | self._reworded()

    def _reworded(self) -> Reply:
        """The earlier result that is still on the page, if the language has changed since."""
        display = self._display_of(self._shown["tool"])
        if display is None or display.language == self._shown["language"]:
            return {}
        return {"reworded": display.view(self._shown)}


def _destinations(request: Request) -> Reply:
    from pyapp.app.destination import destinations

    return destinations(request)


def _own_range(request: Request) -> Reply:
    """What a text in the dialog of the user's ranges is, after any stroke on its grid."""
    from pyapp.app.own_range import read_own_range
    from pyapp.panels.typed_range import TYPED_PAD

    text = request["text"]
    check_length(text, "range", TEXT_BYTES)
    if "cells" in request:
        return {"text": TYPED_PAD.paint(text, request["cells"], request["weight"])}
    if request.get("pad"):
        return {"grid": TYPED_PAD.show(text)}
    return {"range": read_own_range(text)}


def _entry(request: Request) -> Reply:
    entry, texts, focus = load_tool(request["tool"]).entry, request["fields"], request["focus"]
    assert entry
    if event := request.get("event"):
        return _changed(entry.edit(texts, focus, event))
    return {"sheet": entry.show(texts, focus)}


def _changed(change: Change) -> Reply:
    return {"change": vars(change) | {"notices": [*map(_wording, change.notices)]}}


def _refusal(error: InputError) -> Reply:
    repairs = [
        {
            "label": repair.label,
            "fields": {**repair.fields}
            | ({} if repair.text is None else {error.field: repair.text}),
        }
        for repair in error.repairs
    ]
    return {"field": error.field, "message": error.reason, "line": error.line, "repairs": repairs}


def _wording(message: Message) -> dict[str, str]:
    """A message that is not sent again comes in every language, in case the user switches."""
    return {language: render(message, language) for language in LANGUAGES}


def _written(reply: Reply, language: str) -> str:
    """`json` hands over only what it cannot write itself: messages and dataclasses."""
    return json.dumps(reply, default=lambda part: present(part, {}, language), allow_nan=False)
