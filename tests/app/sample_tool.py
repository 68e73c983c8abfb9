"""A small tool that uses each part of the framework, and logs the work that it does."""

from dataclasses import dataclass, replace

from pyapp.core.errors import InputError, Repair
from pyapp.core.fields import Field
from pyapp.core.notes import coded
from pyapp.core.progress import Cost, Progress
from pyapp.core.tool import Example, Tool
from pyapp.reading.files import decode
from pyapp.reading.scalars import count
from pyapp.view.blocks import Headline
from pyapp.words import say


def read_log(text, notes):
    if "?" in text:
        repairs = [Repair(digit, text.replace("?", digit)) for digit in "01"]
        raise InputError(say("Is it 0 or 1?"), repairs=repairs)
    notes.append(coded("lines", say("Read.")))
    return text.splitlines()


def read_files(files, encoding, _notes):
    return "\n".join(f"{name}: {decode(data, encoding)}" for name, data in files)


SECONDS = Field("seconds", say("Seconds"), say("Help."), count(), "0")
ZOOM = Field("zoom", say("Zoom"), say("Help."), count(), "1", view_only=True)
LOG = Field(
    "log",
    say("Log"),
    say("Help."),
    read_log,
    control="list",
    echo=lambda lines: f"{len(lines)} lines",
    private=True,
    read_files=read_files,
    limit=2**20,
)


@dataclass(frozen=True)
class Solution:
    seconds: int
    lines: list
    zoom: int = 1
    parts: tuple = ()


def sample_tool(done):
    def solve(inputs):
        lines, seconds = inputs.optional(LOG), inputs[SECONDS]
        done.append(("reading", inputs.previous and inputs.previous.seconds))
        for _ in range(2):
            yield Progress(say("Solving"), 0, cost=Cost(seconds, megabytes=10 * seconds))
        done.append("solved")
        return Solution(seconds, lines)

    def refine(solution, focus):
        def work(part):
            for _ in range(10):
                yield Progress(say("Refining"), 0)
            done.append(part)
            return replace(solution, parts=(*solution.parts, part))

        return work(focus["part"]) if focus.get("part") not in (None, *solution.parts) else None

    return Tool(
        say("Sample"),
        say("Sample?"),
        order=99,
        fields=[SECONDS, ZOOM, LOG],
        examples=[Example(say("First"), say("About."), {"log": "an example"})],
        solve=solve,
        result=vars,
        view=lambda solution, _focus: [Headline(f"zoom {solution.zoom}, {solution.parts}")],
        adjust=lambda solution, inputs: replace(solution, zoom=inputs[ZOOM]),
        refine=refine,
    )
