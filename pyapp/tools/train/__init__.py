"""Practice against the solution: questions before the flop, or whole hands."""

from random import randrange
from typing import Any

from pyapp.core.fields import Texts
from pyapp.core.inputs import Inputs
from pyapp.core.progress import Work
from pyapp.core.tool import Change, Event, Tool
from pyapp.panels.quiz import drill
from pyapp.tools.train.course import ANY
from pyapp.tools.train.examples import EXAMPLES
from pyapp.tools.train.fields import FIELDS, PLAY, SEAT, SEED, SPOT, read_course
from pyapp.tools.train.formats import FORMATS
from pyapp.tools.train.practice import Practice
from pyapp.tools.train.questions import Questions
from pyapp.words import Message, say

Training = Practice[Any, Any]


def solve(inputs: Inputs) -> Work[Training, Training]:
    course = read_course(inputs)
    if not course.plays_hands:
        return (yield from Questions(course).begin())
    from pyapp.tools.train.hands import Hands  # It brings in the postflop solver.

    return (yield from Hands(course).begin())


def summary(training: Training) -> Message:
    course = training.course
    name, shortest, deepest = FORMATS[course.format].name, course.shortest, course.deepest
    table = say("{format}, {depth} BB", format=name, depth=deepest)
    if shortest < deepest:
        table = say(
            "{format}, {shortest:,g} to {deepest:,g} BB",
            format=name,
            shortest=shortest,
            deepest=deepest,
        )
    chosen = (
        (PLAY, "hands" if course.plays_hands else ANY),
        (SEAT, course.seat),
        (SPOT, course.spot),
    )
    return say("{parts}", parts=[table, *(it.choices[key] for it, key in chosen if key != ANY)])


def reseed(_training: Training, _texts: Texts, _event: Event) -> Change:
    return Change({SEED.name: str(randrange(100_000, 1_000_000))}, {drill.KEY: ""})


TOOL: Tool[Training] = Tool(
    title=say("Train"),
    question=say("Would I find the right play?"),
    order=4,
    group="study",
    fields=FIELDS,
    examples=EXAMPLES,
    solve=solve,
    result=lambda training: training.result(),
    view=lambda training, focus: training.view(focus),
    refine=Practice.refine,
    is_ready=lambda training, focus: training.is_ready(focus),
    summary=summary,
    edits={"reseed": reseed, "source": lambda training, _texts, event: training.source(event)},
)
