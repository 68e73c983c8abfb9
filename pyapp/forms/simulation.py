"""The field that makes a simulation repeatable."""

from pyapp.core.fields import Field
from pyapp.reading.scalars import count
from pyapp.words import say

SEED = Field(
    "seed",
    say("Seed"),
    say("The same seed and trials give the same numbers."),
    count(),
    "0",
    "count",
    more=True,
)
