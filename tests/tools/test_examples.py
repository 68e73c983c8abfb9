import json

import plotly.graph_objects as plotly
import pytest

from pyapp.app.job import Job
from pyapp.app.run import UNASKED_SECONDS
from pyapp.core.tool import load_tool, tool_names
from pyapp.view.blocks import Buttons
from tests.views import Solved, reports


def waits_to_be_started(name, fields):
    steps = reports(Job(name, fields))
    first = next((step for step in steps if step.cost or step.partial), None)
    return first and first.cost and first.cost.seconds > UNASKED_SECONDS


@pytest.mark.parametrize("name", tool_names())
def test_every_example_has_a_valid_view_in_both_languages(name):
    for example in load_tool(name).examples:
        if waits_to_be_started(name, example.fields):
            continue  # The benchmarks solve these.
        solved = Solved(name, **example.fields)
        assert solved.text("ja") != solved.text("en")
        for block in solved.blocks():
            for button in block.buttons if isinstance(block, Buttons) else ():
                if "edit" in button.command and "ranges" not in button.command:
                    assert solved.tap(button.command)
        for language in ("en", "ja"):
            blocks = solved.page(language, **example.focus)
            json.dumps(blocks, allow_nan=False)
            ids = [block["id"] for block in blocks if "id" in block]
            assert len(ids) == len(set(ids))
            assert "headline" in [block["kind"] for block in blocks]
            for block in blocks:
                if block["kind"] == "chart":
                    plotly.Figure(block["figure"])
