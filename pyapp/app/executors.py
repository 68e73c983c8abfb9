"""Serving work's requests outside the page: items go to an executor, and solutions to a folder."""

import logging
import multiprocessing
import signal
import tempfile
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager, suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import Any, TypeVar

import numpy as np

from pyapp.app.packing import key_of, packed, unpacked
from pyapp.core.errors import InputError
from pyapp.core.progress import Progress, Work
from pyapp.core.requests import Get, Map, Put, Request
from pyapp.steps import finish, relayed
from pyapp.words import say

T = TypeVar("T")

IDLE_SECONDS = 0.2
CONNECTING_SECONDS = 10


def served(work: Work[Any, T], executor: Executor | None, folder: Path | None) -> Work[Any, T]:
    """The same work, with its requests answered."""
    warn = cache(logging.getLogger("pyapp").warning)
    workers = executor and _Workers(executor, warn)
    shelf = folder and _Folder(folder, warn)

    def serve(request: Progress[Any] | Request) -> Progress[Any] | Request:
        if workers and isinstance(request, Map):
            workers.share(request)
        elif shelf and isinstance(request, Get):
            shelf.get(request)
        elif shelf and isinstance(request, Put):
            shelf.put(request)
        return request

    try:
        return (yield from relayed(work, serve))
    finally:
        if workers:
            workers.cancel()


@contextmanager
def processes(count: int) -> Iterator[Executor]:
    """They start with their first items, and end with the block, even in the middle of an item."""
    others = set(multiprocessing.active_children())
    context = multiprocessing.get_context("spawn")
    executor = ProcessPoolExecutor(count, context, signal.signal, (signal.SIGINT, signal.SIG_IGN))
    try:
        yield executor
    finally:
        for process in set(multiprocessing.active_children()) - others:
            process.terminate()
        executor.shutdown()


@contextmanager
def cluster(address: str) -> Iterator[Executor]:
    """The workers of the Dask scheduler at this address."""
    try:
        from distributed import Client
    except ImportError:
        reason = say("This needs Dask. Install Stackwise with its extra: {extra}", extra="[dask]")
        raise InputError(reason, "scheduler") from None
    try:
        client = Client(address, timeout=CONNECTING_SECONDS, set_as_default=False)
    except (OSError, ValueError):
        reason = say("No Dask scheduler answers at {address}.", address=repr(address))
        raise InputError(reason, "scheduler") from None
    with client:
        yield client.get_executor(pure=False)


class _Workers:
    def __init__(self, executor: Executor, warn: Callable[[str], None]) -> None:
        self._executor = executor
        self._warn = warn
        self._items: dict[Future[Any], tuple[Map[Any], int]] = {}
        self._ended: SimpleQueue[Future[Any]] = SimpleQueue()

    def share(self, request: Map[Any]) -> None:
        with suppress(RuntimeError):  # The executor is broken, and the work does the rest itself.
            while request.waiting:
                item = request.items[request.waiting[0]]
                future = self._executor.submit(_solve, _version(), request.function, item)
                self._items[future] = request, request.waiting.popleft()
                future.add_done_callback(self._ended.put)
        with suppress(Empty):
            self._collect(self._ended.get(request.is_idle, IDLE_SECONDS))

    def cancel(self) -> None:
        for future in self._items:
            future.cancel()

    def _collect(self, future: Future[Any]) -> None:
        request, index = self._items.pop(future)
        try:
            request.arrived.append((index, future.result()))
        except Exception as error:
            request.returned.append(index)
            if not isinstance(error, InputError):
                self._warn(f"A worker failed, so its items are solved here: {type(error).__name__}")


class OtherVersionOfStackwise(RuntimeError):
    """A worker has other code, which might give another result."""


def _solve(version: str, function: Callable[[Any], Generator[object, None, T]], item: Any) -> T:
    if version != _version():
        raise OtherVersionOfStackwise
    return finish(function(item))


class _Folder:
    def __init__(self, path: Path, warn: Callable[[str], None]) -> None:
        self._path = path
        self._warn = warn

    def get(self, request: Get) -> None:
        for index, inputs in enumerate(request.inputs):
            with suppress(OSError):
                file = self._file_of(inputs)
                if file and (solution := unpacked(file.read_bytes())) is not None:
                    request.found[index] = solution

    def put(self, request: Put) -> None:
        file, data = self._file_of(request.inputs), packed(request.solution)
        if not (file and data):
            return
        try:
            self._path.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(dir=self._path) as scratch:
                (draft := Path(scratch, file.name)).write_bytes(data)
                draft.replace(file)
        except OSError as error:
            self._warn(f"Solutions cannot be kept in {self._path}: {error.strerror}")

    def _file_of(self, inputs: object) -> Path | None:
        key = key_of((_version(), np.__version__, inputs))
        return self._path / f"{key}.solution" if key else None


@cache
def _version() -> str:
    """A hash of the package's code and tables, so that any change to a solver counts."""
    package = Path(__file__).parents[1]
    files = [
        path
        for path in package.rglob("[!.]*.*")
        if not {"bundle", "__pycache__"} & set(path.relative_to(package).parts)
    ]
    return sha256(
        b"".join(sorted(sha256(file.read_bytes()).digest() for file in files))
    ).hexdigest()
