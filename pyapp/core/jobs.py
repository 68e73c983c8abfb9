"""Many jobs and kept jobs: work that is shared among workers, or is not done twice.

Whatever goes to a worker is pickled, so a function is one at a module's top level, a dataclass's
method, or a `partial` of either. Whatever is kept is plain data: numbers, texts, arrays, the
built-in containers, and `pyapp`'s own dataclasses and enums.
"""

from collections import deque
from collections.abc import Callable, Generator, Mapping, Sequence
from dataclasses import replace
from typing import TypeVar

from pyapp.core.errors import InputError
from pyapp.core.progress import Progress, Work
from pyapp.core.requests import Get, Map, Put

Item = TypeVar("Item")
R = TypeVar("R")
S = TypeVar("S")

LOOKED_UP_AT_ONCE = 25


def kept(inputs: object, work: Work[S, R]) -> Work[S, R]:
    """The answer of `work`, which is not started if that answer has been kept.

    `inputs` names the solver and holds everything that the answer depends on, such as
    `("preflop", table, stakes, rules)`. The version of the code is added to it.
    """
    lookup = Get([inputs])
    yield lookup
    solution: R
    if lookup.found:
        solution = lookup.found[0]
    else:
        solution = yield from work
        yield Put(inputs, solution)
    return solution


def mapped(
    function: Callable[[Item], Generator[object, None, R]],
    items: Sequence[Item],
    report: Callable[[Mapping[int, R]], Progress[S]],
    *,
    megabytes: float = 0,
    keep: bool = False,
) -> Work[S, list[R]]:
    """The answer of the work `function(item)` for each item. Items are started in order.

    `report` makes the progress from the results so far, by index: first from those that were kept,
    when it may state the `cost` of the rest, and then as others arrive. That mapping goes on
    filling, in any order. `megabytes` is what one item needs, which limits the workers. With
    `keep`, each result is kept by its function and item. If items are refused, the first one's
    `InputError` is raised.

    >>> from pyapp.steps import finish
    >>> from pyapp.words import say
    >>> def square(number):
    ...     yield 0.5
    ...     return number * number
    >>> finish(mapped(square, [2, 3], lambda done: Progress(say("Solving"), len(done) / 2)))
    [4, 9]
    """
    results: dict[int, R] = {}
    for start in range(0, len(items) if keep else 0, LOOKED_UP_AT_ONCE):
        lookup = Get([(function, item) for item in items[start : start + LOOKED_UP_AT_ONCE]])
        yield lookup
        results.update((start + offset, found) for offset, found in lookup.found.items())
    yield (progress := report(results))
    # A pause with no new result has no new solution to show.
    unchanged = replace(progress, partial=None)
    unsolved = deque(index for index in range(len(items)) if index not in results)
    request = Map(function, items, megabytes, unsolved)

    def pause() -> Work[S, None]:
        nonlocal unchanged
        yield request
        if not request.arrived:
            yield unchanged
            return
        while request.arrived:
            index, results[index] = request.arrived.popleft()
            if keep:
                yield Put((function, items[index]), results[index])
        yield (progress := report(results))
        unchanged = replace(progress, partial=None)

    def work_on(index: int) -> Work[S, None]:
        steps = function(items[index])
        try:
            while True:
                next(steps)
                yield from pause()
        except StopIteration as end:
            request.arrived.append((index, end.value))

    refusals: dict[int, InputError] = {}
    dropped = 0
    while len(results) + len(refusals) + dropped < len(items):
        request.is_idle = not (request.waiting or request.returned or request.arrived)
        yield from pause()
        request.is_idle = False
        if own := request.returned or request.waiting:
            index = own.popleft()
            try:
                yield from work_on(index)
            except InputError as error:
                # Earlier items are under way, and one of those may yet be refused.
                refusals[index], dropped = error, dropped + len(request.waiting)
                request.waiting.clear()
    if refusals:
        raise refusals[min(refusals)]
    return [results[index] for index in range(len(items))]
