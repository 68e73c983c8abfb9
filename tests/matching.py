"""The case files: loading them, and judging a result. Runs natively and on the shipped runtime.

A case's `expect` is a part of the result. An object names the keys (or list indexes) to compare,
a list is compared whole, and a key that starts with `$` is one of the `CHECKS`.
"""

import json
from pathlib import Path

import numpy as np

import pyapp
from pyapp.app.links import inherited

CASES = Path(__file__).parent / "cases"
SAMPLES = Path(__file__).parent / "samples"


def _passes_through(curve, points, tolerance):
    xs, ys = np.transpose(curve)
    return all(
        xs[0] - 1e-9 <= x <= xs[-1] + 1e-9 and abs(np.interp(x, xs, ys) - y) <= tolerance
        for x, y in points
    )


CHECKS = {
    "$has": lambda actual, item, _: item in actual,
    "$length": lambda actual, length, _: len(actual) == length,
    "$at_least": lambda actual, bound, _: actual >= bound,
    "$at_most": lambda actual, bound, _: actual <= bound,
    "$sum": lambda actual, total, tolerance: abs(sum(actual) - total) <= tolerance,
    "$share": lambda actual, bands, _: all(
        low <= sum(share for name, share in actual.items() if name.startswith(word)) <= high + 1e-9
        for word, (low, high) in bands.items()
    ),
    "$through": _passes_through,
}


def in_todays_tool(case):
    tool, fields = inherited(case["tool"], case["fields"])
    return case | {"tool": tool, "fields": fields}


def all_cases():
    return {
        f"{file.stem}/{case['id']}": in_todays_tool(case)
        for file in sorted(CASES.glob("*.json"))
        for case in json.loads(file.read_bytes())
    }


def fields_of(case):
    from pyapp.reading.files import decode

    return {
        name: decode((CASES / text[1:]).read_bytes()) if text.startswith("@") else text
        for name, text in case["fields"].items()
    }


def check_case(case, run=pyapp.run):
    blamed, result = None, None
    try:
        result = run(case["tool"], **fields_of(case))
    except pyapp.InputError as error:
        if "refuse" not in case:
            raise
        blamed = error.field
    assert blamed == case.get("refuse")
    if blamed is None:
        json.dumps(result, allow_nan=False)
        assert_matches(result, case["expect"], case.get("tolerance", 1e-9))


def assert_matches(actual, expected, tolerance, where="result"):
    mismatch = f"{where} is {actual!r:.200}, not {expected!r:.200}"
    if isinstance(expected, list):
        assert len(actual) == len(expected), mismatch
        expected = dict(enumerate(expected))
    if isinstance(expected, dict):
        for key, part in expected.items():
            if key in CHECKS:
                assert CHECKS[key](actual, part, tolerance), mismatch
            else:
                inner = actual[int(key) if isinstance(actual, list) else key]
                assert_matches(inner, part, tolerance, f"{where}[{key!r}]")
    elif isinstance(expected, int | float):
        assert abs(actual - expected) <= tolerance, mismatch
    else:
        assert actual == expected, mismatch
