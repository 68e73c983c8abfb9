"""Runs inside the shipped Pyodide, which has no pytest. Each function returns what went wrong."""

import json
import sys
import traceback
import warnings
from base64 import b64encode

import pyapp
from pyapp.app.session import Session
from pyapp.core.tool import load_tool, tool_names
from pyapp.on_demand import NotLoaded
from tests.matching import SAMPLES, all_cases, check_case

warnings.simplefilter("error", RuntimeWarning)


def bare():
    """What a runtime imports and misses before anything is loaded on demand."""
    pyapp.run("icm", stacks="5 3 2", payouts="7 3")
    found = {"tools": [name for name in tool_names() if f"pyapp.tools.{name}" in sys.modules]}
    found["needed by imports"] = missed_by(f"import pyapp.tools.{name}" for name in tool_names())
    found["missing"] = missed_by(["import chardet", "import numpy; numpy.random"])
    return json.dumps(found)


def missed_by(statements):
    names = []
    for statement in statements:
        try:
            exec(statement)
        except NotLoaded as error:
            names.append(str(error))
    return names


def failures_in(tools):
    failures, checks = {}, []
    for tool in tools:
        cases = {name: case for name, case in all_cases().items() if case["tool"] == tool}
        assert cases, tool
        # The benchmarks run their own cases in a browser, and a browser test opens every example.
        checks += [(name, check_case, [it]) for name, it in cases.items() if "/bench-" not in name]
        checks.append((tool, use, [tool, load_tool(tool).examples[0]]))
    for name, check, arguments in checks:
        try:
            check(*arguments)
        except Exception:
            failures[name] = traceback.format_exc()
    return json.dumps(failures)


def ask(session, type, **details):
    return json.loads(
        session.answer(json.dumps({"type": type, "id": 1, "language": "ja", **details}))
    )


def flattened(blocks):
    for block in blocks:
        yield block
        parts = [block.get(part) for part in ("blocks", "path", "scene", "grid", "detail")]
        for inner in [*parts, *(tab["blocks"] for tab in block.get("tabs", []))]:
            yield from flattened(inner or [])


def use(tool, example):
    """Everything that the page can ask for: the view, exports, edits, pads and files."""
    session = Session()
    scenario = {"tool": tool, "fields": dict(example.fields)}
    ask(session, "show", **scenario, focus=dict(example.focus))
    while session.is_working():
        session.step()
    shown = ask(session, "show", **scenario, focus={})
    if shown["state"] == "waiting":
        return  # The benchmarks solve these.
    for block in flattened(shown["view"]["blocks"]):
        if block["kind"] == "table":
            assert ask(session, "export", table=block["id"], format="csv")["bytes"]
        for button in block.get("buttons", []):
            if (event := button["command"].get("edit")) and "ranges" not in button["command"]:
                assert ask(session, "edit", **scenario, event=event)["change"]
    for field in load_tool(tool).fields:
        text = example.fields.get(field.name, "")
        if field.pad:
            assert ask(session, "pad", tool=tool, field=field.name, text=text)["grid"]["cells"]
        if field.name == "stacks":
            for sample in SAMPLES.iterdir():
                event = {
                    "kind": "file",
                    "field": "stacks",
                    "files": [[sample.name, b64encode(sample.read_bytes()).decode()]],
                }
                assert ask(session, "edit", **scenario, event=event)["change"]["fields"]["stacks"]
