"""Stackwise: exact poker maths. `run` turns a scenario into a result."""

from typing import Any

from pyapp.core.errors import InputError

__all__ = ["InputError", "run"]


def run(tool: str, /, **fields: object) -> dict[str, Any]:
    """The result of a tool, as plain JSON values. Each field is text, as a person would type it.

    >>> round(run("icm", stacks="50,30,20", payouts="70,30")["equities"][1], 2)
    32.25
    """
    from pyapp.app.job import Job

    texts = {name: str(text) for name, text in fields.items() if text is not None}
    return Job(tool, texts).result()
