"""Stackwise: exact poker maths. `run` turns a scenario into a result."""

from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pyapp.core.errors import InputError

if TYPE_CHECKING:
    from concurrent.futures import Executor

__all__ = ["InputError", "run"]


def run(
    tool: str,
    /,
    *,
    executor: "Executor | Any" = None,
    keep_in: str | PathLike[str] | Any = None,
    **fields: object,
) -> dict[str, Any]:
    """The result of a tool, as plain JSON values. Each field is text, as a person would type it.

    Work of many parts is shared among the `executor`'s workers. Solutions are kept in the folder
    `keep_in`, and found there again. Neither changes the result.

    >>> round(run("icm", stacks="50,30,20", payouts="70,30")["equities"][1], 2)
    32.25
    """
    from pyapp.app.job import Job
    from pyapp.steps import finish

    job = Job(tool, {name: str(text) for name, text in fields.items() if text is not None})
    work = job.work(explore=False)
    if executor or keep_in:
        from pyapp.app.executors import served

        work = served(work, executor, Path(keep_in) if keep_in else None)
    return job.result(finish(work))
