"""Every example in the manual reads as the manual says."""

import re
from pathlib import Path

import pytest

from pyapp.reading.scalars import number
from tests.reading.texts import prizes, stacks

MANUAL = (Path(__file__).parents[2] / "docs" / "inputs.md").read_text(encoding="utf-8")
EXAMPLES = [
    (kind, text.replace("⏎", "\n").replace("⇥", "\t"), read)
    for kind, rows in re.findall(r"\| (\w+) \| Read as \|.*\n((?:\|.*\n)+)", MANUAL)
    for text, read in re.findall(r"(?m)^\| `(.*?)` \| (.*?) \|", rows)
]


def test_the_examples_are_found():
    assert len(EXAMPLES) > 30


def read_as(kind, text):
    if kind == "Stacks":
        values, names, _ = stacks(text)
    else:
        values = prizes(text)[0] if kind == "Prizes" else [number()(text, [])]
        names = [""] * len(values)
    pairs = zip(names, values, strict=True)
    return ", ".join(f"{name}: " * bool(name) + f"{value:.12g}" for name, value in pairs)


@pytest.mark.parametrize(("kind", "text", "read"), EXAMPLES)
def test_example(kind, text, read):
    assert read_as(kind, text) == read
