"""What work may ask of whoever runs it. Tools make the first three through `pyapp.core.jobs`.

A request is yielded like progress, and is answered by filling it in. Nobody has to answer: the work
then finds nothing kept, and does every item itself.
"""

from collections import deque
from collections.abc import Callable, Generator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, Literal, NamedTuple, TypeVar

R = TypeVar("R")


@dataclass(eq=False)
class Map(Generic[R]):
    """Items to share out. It is yielded again at every pause, until each has its result."""

    function: Callable[[Any], Generator[object, None, R]]
    items: Sequence[Any]
    megabytes: float
    """What one item needs, beyond Python itself."""
    waiting: deque[int]
    """The items that nobody has started, by index. A worker takes the leftmost."""
    arrived: deque[tuple[int, R]] = field(default_factory=deque)
    """The workers' results, until the work collects them."""
    returned: deque[int] = field(default_factory=deque)
    """Items on which a worker failed or died. The work does these itself."""
    is_idle: bool = False
    """The work has nothing to do until a worker answers."""


@dataclass(eq=False)
class Get:
    """Asks for the solutions that were kept for each of these inputs."""

    inputs: Sequence[object]
    found: dict[int, Any] = field(default_factory=dict)


@dataclass(eq=False)
class Put:
    inputs: object
    solution: object


@dataclass(eq=False)
class Read:
    """Asks for entries of the user's library, which only the page has."""

    keys: Sequence[str] = ()
    prefix: str = ""
    """Instead of `keys`: every entry whose key starts so."""
    found: dict[str, bytes] | None = None
    """None if there is no library, or it cannot be read."""


@dataclass(eq=False)
class Write:
    """Changes all of these entries of the library, or none."""

    entries: Mapping[str, bytes]
    """An empty one is deleted."""
    expected: Mapping[str, bytes] = field(default_factory=dict)
    """What these entries must still be, since another tab may write too."""
    outcome: Literal["written", "changed", "failed"] = "failed"


class Parcel(NamedTuple):
    """A file or an order that the user has handed to the library."""

    number: int
    name: str
    size: int
    about: Mapping[str, Any]
    data: bytes
    """Empty if it is too large, or cannot be read."""


@dataclass(eq=False)
class Take:
    """Asks for the next parcels. They wait until a later request says that they are done."""

    done: int
    """The number of the last one that has been dealt with."""
    batch_bytes: int
    largest: int
    parcels: Sequence[Parcel] = ()
    last: int = 0
    count: int = 0
    size: int = 0
    """These three are of all that wait, with `parcels`."""


LibraryRequest = Read | Write | Take
Request = Map[Any] | Get | Put | LibraryRequest
