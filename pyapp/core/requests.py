"""What work may ask of whoever runs it. Tools make these through `pyapp.core.jobs`.

A request is yielded like progress, and is answered by filling it in. Nobody has to answer: the work
then finds nothing kept, and does every item itself.
"""

from collections import deque
from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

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


Request = Map[Any] | Get | Put
