"""The page's session with a stand-in for web/runtime/library.js, and no pool or kept solutions."""

import json
from base64 import b64encode
from types import SimpleNamespace

from pyapp.app.session import Session


def errand(*answers, state="done"):
    buffers = [SimpleNamespace(to_bytes=lambda data=data: data) for data in answers]
    return SimpleNamespace(state=state, answers=buffers)


class Host:
    def __init__(self, entries):
        self.entries, self.parcels, self.received, self.changes = entries, [], 0, 0
        self.room = float("inf")

    def look_up(self, _keys):
        return errand()

    def has_room(self, _megabytes):
        return False

    def keep(self, *_):
        pass

    hire = keep

    def library_changes(self):
        return self.changes

    def library(self, text, data):
        request = json.loads(text)
        answer = getattr(self, f"_{request['type']}")(request, data)
        return errand(json.dumps(answer[0]), *answer[1]) if answer else errand(state="failed")

    def _read(self, request, _data):
        prefix = request["prefix"]
        keys = sorted(it for it in self.entries if it.startswith(prefix)) if prefix else []
        keys += [key for key in request["keys"] if key in self.entries]
        return keys, [self.entries[key] for key in keys]

    def _write(self, request, data):
        self.changes += 1
        parts = {"expected": {}, "entries": {}}
        for name, values in parts.items():
            for key, length in request[name]:
                values[key], data = data[:length], data[length:]
        if any(self.entries.get(key, b"") != it for key, it in parts["expected"].items()):
            return False, []
        after = {key: value for key, value in (self.entries | parts["entries"]).items() if value}
        if sum(map(len, after.values())) > self.room:
            return None
        self.entries.clear()
        self.entries.update(after)
        return True, []

    def _take(self, request, _data):
        self.parcels = [it for it in self.parcels if it[0]["number"] > request["done"]]
        heads, batch = [head for head, _ in self.parcels], self.parcels[:4]
        told = {"parcels": heads[:4], "last": self.received, "count": len(heads)}
        contents = [data * (head["size"] <= request["largest"]) for head, data in batch]
        return told | {"size": sum(head["size"] for head in heads)}, contents


class Page:
    """Pages that share `entries` are tabs of one browser."""

    def __init__(self, entries=None, **fields):
        self.host = Host({} if entries is None else entries)
        self.session = Session(self.host)
        self.fields, self.focus, self.language = {"library": "yes", **fields}, {}, "en"
        self.view = self.error = None

    def ask(self, type, **details):
        request = {"type": type, "id": 1, "language": self.language, "tool": "review"}
        return self._hear(self.session.answer(json.dumps(request | details)))

    def _hear(self, text):
        reply = json.loads(text or "{}")
        self.view, self.error = reply.get("view", self.view), reply.get("error")
        return reply

    def show(self, until=lambda: False, **focus):
        self.focus |= focus
        self.ask("show", fields=self.fields, focus=self.focus)
        while self.session.is_working() and not until():
            self._hear(self.session.step())
        return self

    def deliver(self, name, data, size=None, **about):
        self.host.changes, self.host.received = self.host.changes + 1, self.host.received + 1
        head = {"number": self.host.received, "name": name, "size": size or len(data)}
        self.host.parcels.append((head | {"about": about}, data))
        return self

    def drop(self, files):
        for name, text in files.items():
            self.deliver(name, text if isinstance(text, bytes) else text.encode())
        return self

    def exported(self):
        entries = sorted(it for it in self.host.entries.items() if it[0].startswith("tournament/"))
        lines = (
            {"stackwise_library": 1, "tournament": b64encode(it).decode()} for _, it in entries
        )
        return "".join(json.dumps(it, separators=(",", ":")) + "\n" for it in lines).encode()

    def parts(self, part=None):
        part = self.view["blocks"] if part is None else part
        if isinstance(part, dict):
            yield part
        for inner in part.values() if isinstance(part, dict) else part:
            if isinstance(inner, dict | list):
                yield from self.parts(inner)

    @property
    def text(self):
        return json.dumps(self.view["blocks"], ensure_ascii=False)

    def block(self, id):
        return next(part for part in self.parts() if part.get("id") == id)

    def press(self, label):
        return self.run(next(it["command"] for it in self.parts() if it.get("label") == label))

    def tap(self, table, row=0):
        return self.run(self.block(table)["commands"][row])

    def run(self, command):
        """Returns the change, if that opens another tool."""
        if "edit" in command:
            command = self.ask("edit", fields=self.fields, event=command["edit"])["change"]
            if command["tool"]:
                return command
        elif "library" in command:
            command = command["library"]
            self.deliver("", self.fields.get(command.get("field"), "").encode(), **command["about"])
        fields = self.fields | command.get("fields", {})
        self.fields = {name: text for name, text in fields.items() if text}
        if self.fields.get("library") == "yes":
            self.fields.pop("hands", None)
        return self.show(**command.get("focus", {}))

    @property
    def library(self):
        return self.session._run.solution
