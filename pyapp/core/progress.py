"""What a tool reports while it works."""

from collections.abc import Callable, Generator
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from pyapp.core.fields import Texts
from pyapp.core.requests import Request
from pyapp.steps import Steps, relayed
from pyapp.words import Message

S = TypeVar("S")
T = TypeVar("T")


@dataclass(frozen=True)
class Cost:
    """What the work ahead is expected to take in a browser."""

    seconds: float
    megabytes: float


@dataclass(frozen=True)
class Progress(Generic[S]):
    label: Message
    fraction: float
    partial: Callable[[], S] | None = None
    """Makes the solution so far. It is called only when that will be shown, and no later than the
    next `Progress` that has a `partial` of its own."""
    urgent: bool = False
    """The partial solution is the answer itself, so it is shown at once; details follow."""
    on_stop: Texts | None = None
    """The field texts that reproduce the partial solution, written if the user stops here."""
    cost: Cost | None = None
    """If that is more than a few seconds, the page shows it and waits to be started."""


Work = Generator[Progress[S] | Request, None, T]
"""Work that reports on a solution of type `S`, may make requests, and returns a `T`."""


def stage(label: Message, steps: Steps[T]) -> Work[Any, T]:
    """Name a piece of work that has nothing to show until it ends."""
    return relayed(steps, lambda done: Progress(label, done))
