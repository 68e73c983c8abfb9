"""Serving work's requests of the user's library, through web/runtime/library.js."""

import json
from time import monotonic
from typing import TYPE_CHECKING, Any

from pyapp.core.progress import Work
from pyapp.core.requests import LibraryRequest, Parcel, Read, Take, Write

if TYPE_CHECKING:
    from pyapp.app.errands import Errand, Host


class Librarian:
    """For one run."""

    def __init__(self, host: "Host") -> None:
        self._host = host
        self._changes: int | None = None
        """The host's count of changes to the library, as far as this run knows of them."""

    @property
    def is_stale(self) -> bool:
        return self._changes is not None and self._changes != self._host.library_changes()

    def ask(self, request: LibraryRequest) -> "Asked":
        if self._changes is None:
            self._changes = self._host.library_changes()
        data = b""
        sent: dict[str, Any]
        match request:
            case Read():
                sent = {"type": "read", "keys": [*request.keys], "prefix": request.prefix}
            case Take():
                sent = {"type": "take", "done": request.done, "largest": request.largest}
                sent["batch"] = request.batch_bytes
            case Write():
                self._changes += 1
                sent = {"type": "write"}
                for name, part in (("expected", request.expected), ("entries", request.entries)):
                    sent[name] = [(key, len(value)) for key, value in part.items()]
                data = b"".join([*request.expected.values(), *request.entries.values()])
        return Asked(request, self._host.library(json.dumps(sent), data))


class Asked:
    def __init__(self, request: LibraryRequest, errand: "Errand") -> None:
        self._request = request
        self._errand = errand

    def is_pending(self) -> bool:
        """Otherwise the request has now been filled in. One that failed stays unanswered."""
        if self._errand.state != "done":
            return self._errand.state == "working"
        head, *contents = (answer.to_bytes() for answer in self._errand.answers)
        told, request = json.loads(head), self._request
        match request:
            case Read():
                request.found = dict(zip(told, contents, strict=True))
            case Take():
                pairs = zip(told["parcels"], contents, strict=True)
                request.parcels = [Parcel(**parcel, data=data) for parcel, data in pairs]
                request.last, request.count, request.size = (told[it] for it in _WAITING)
            case Write():
                request.outcome = "written" if told else "changed"
        return False


_WAITING = ("last", "count", "size")


class Fetch:
    """The reading that a view waits for; see `Tool.fetch`."""

    def __init__(self, work: Work[Any, None], librarian: Librarian) -> None:
        self._work = work
        self._librarian = librarian
        self._asked: Asked | None = None

    @property
    def is_idle(self) -> bool:
        return self._asked is not None

    def advance(self, seconds: float) -> bool:
        """Returns whether it is done."""
        start = monotonic()
        while monotonic() - start < seconds and not (self._asked and self._asked.is_pending()):
            self._asked = None
            if (step := next(self._work, None)) is None:
                return True
            if isinstance(step, Read):
                self._asked = self._librarian.ask(step)
        return False
