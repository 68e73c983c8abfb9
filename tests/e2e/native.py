"""The site with this process's Python in place of Pyodide, which is slow to start and to solve.

Only the interpreter is replaced, by native.js. The worker, its storage and the page are real.
"""

import json
import threading
import traceback
from base64 import b64decode, b64encode
from dataclasses import dataclass, field
from pathlib import Path
from time import monotonic

from pyapp.app.session import REPORT_SECONDS, Session
from pyapp.bundle.server import TYPES, Handler

STAND_IN = Path(__file__).with_name("native.js")


class Buffer(bytes):
    def to_bytes(self):
        return bytes(self)


@dataclass
class Errand:
    state: str = "working"
    answers: list = field(default_factory=list)


class Worker:
    """One page's session, and its host. Calls of the real host go back with the next reply."""

    def __init__(self):
        self.session = Session(self)
        self.calls, self.errands, self.changes = [], [], 0

    def reply_to(self, request):
        self.calls, self.changes = [], request["changes"]
        for number, state, answers in request["settled"]:
            self.errands[number].answers = [Buffer(b64decode(answer)) for answer in answers]
            self.errands[number].state = state
        session = self.session
        text = session.answer(request["text"]) if request["text"] else self._work()
        state = {"isWorking": session.is_working(), "isIdle": session.is_idle()}
        return {"text": text, "calls": self.calls} | state

    def _work(self):
        """Several steps for one request, since each request costs as much as a step."""
        session, end = self.session, monotonic() + REPORT_SECONDS
        while not (text := session.step()):
            if self.calls or session.is_idle() or monotonic() > end:
                break
        return text

    def _call(self, name, text, data=b""):
        self.calls.append([len(self.errands), name, text, b64encode(data).decode()])
        self.errands.append(Errand())
        return self.errands[-1]

    def look_up(self, keys):
        return self._call("look_up", keys)

    def keep(self, key, solution):
        self._call("keep", key, solution)

    def library(self, request, data):
        self.changes += json.loads(request)["type"] == "write"
        return self._call("library", request, data)

    def library_changes(self):
        return self.changes

    def hire(self, workers, megabytes):
        """There is no pool."""

    def has_room(self, megabytes):
        return False


WORKERS = {}
ONE_AT_A_TIME = threading.Lock()


class NativePython(Handler):
    def do_GET(self):
        if self.path.endswith("/runtime/interpreter.js"):
            self._send(STAND_IN.read_text(), ".js")
        else:
            super().do_GET()

    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        with ONE_AT_A_TIME:
            if self.path not in WORKERS:
                WORKERS[self.path] = Worker()
            try:
                reply = WORKERS[self.path].reply_to(request)
            except Exception:
                reply = {"error": traceback.format_exc()}
        self._send(json.dumps(reply), ".json")

    def _send(self, text, suffix):
        body = text.encode()
        self.send_response(200)
        self.send_header("Content-Type", TYPES[suffix])
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)
