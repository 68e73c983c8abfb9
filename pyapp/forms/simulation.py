"""The fields that make a simulation repeatable, and those that draw a sample of Omaha hands."""

from dataclasses import replace

from pyapp.core.fields import Field
from pyapp.reading.scalars import count
from pyapp.words import say

MOST_SAMPLES = 3_000

SEED = Field(
    "seed",
    say("Seed"),
    say("The same seed and trials give the same numbers."),
    count(),
    "0",
    "count",
    more=True,
)
SAMPLES = Field(
    "samples",
    say("Omaha sample"),
    say("How many hands stand in for a larger Omaha range. More are slower and more exact."),
    count(at_least=10, at_most=MOST_SAMPLES),
    "1000",
    "count",
    more=True,
)
SAMPLE_SEED = replace(SEED, help=say("Another seed draws another sample of an Omaha range."))
