"""The fields of `train`."""

from dataclasses import dataclass

from pyapp.core.errors import InputError
from pyapp.core.fields import Field, choice_field
from pyapp.core.inputs import Inputs
from pyapp.reading.scalars import count, number
from pyapp.tools.train.formats import FORMATS
from pyapp.words import say

LARGEST_SEED = 999_999_999
_read_stack = number(at_least=3, at_most=30)

FORMAT = choice_field(
    "format",
    say("Format"),
    say("Heads-up and Spins are played for chips, and the others for prize money."),
    {key: each.name for key, each in FORMATS.items()},
    default="spin",
)
SHORTEST = Field(
    "shortest", say("Shortest stack"), say("In big blinds, from 3 to 30."), _read_stack, "5"
)
DEEPEST = Field(
    "deepest", say("Deepest stack"), say("In big blinds, from 3 to 30."), _read_stack, "15"
)
SEED = Field(
    "seed",
    say("Seed"),
    say("The same seed, format and stacks give the same questions."),
    count(at_most=LARGEST_SEED),
    "1",
    "count",
)
FIELDS = (FORMAT, SHORTEST, DEEPEST, SEED)


@dataclass(frozen=True)
class Course:
    """All that decides the questions."""

    format: str
    shortest: float
    deepest: float
    seed: int

    @property
    def name(self) -> str:
        return f"{self.format} {self.shortest:g} {self.deepest:g} {self.seed}"


def read_course(inputs: Inputs) -> Course:
    shortest, deepest = inputs[SHORTEST], inputs[DEEPEST]
    if shortest > deepest:
        reason = say(
            "The shortest stack, {shortest}, is more than the deepest, {deepest}.",
            shortest=shortest,
            deepest=deepest,
        )
        raise InputError(reason, (SHORTEST if inputs.given(SHORTEST) else DEEPEST).name)
    return Course(inputs[FORMAT], shortest, deepest, inputs[SEED])
