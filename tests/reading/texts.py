"""Reading a text to its end, for the tests of the readers."""

import pytest

from pyapp.core.errors import InputError
from pyapp.reading.files import decode
from pyapp.reading.lists.readers import read_prizes, read_stacks
from pyapp.steps import finish
from pyapp.words import render
from tests.matching import SAMPLES

AWKWARD_NAMES = [
    *("1500", "007", "1,500", "Player 7", "Quill 88", "7 Up", "1st", "No 5", "Second", "第1"),
    *("=1+1", "+1", "-x", "@home", "'=x", "'tis", "<b>x</b>", "Total", "total:", "合計", "Level"),
    *("Orr, Sam", "Maas; Femke", "a: b", 'Sam "Tiny" Orr', '"', '"q"', "a|b", "a/b", "x", "x 3"),
    *(
        "USD",
        "BB",
        "K",
        "Chips",
        "Name",
        "Big blind",
        "inf",
        "Final Table",
        "Day 2",
        "2024-05-01",
        "12:30",
    ),
    *("Seat 1: a (100)", "ottoline (7)", "[HL] Дарья", "山田 太郎", "ﾀﾇｷ3号", "太郎（２）", "😀"),
    *("Jan van der Berg of Delft", "Bri$ket", "50%", "{", "sep=;", "Jr.", "a - b", "```", "--"),
]


def sample(name):
    return decode((SAMPLES / name).read_bytes())


def stacks(text):
    """The values, the names and the notes."""
    notes = []
    found = finish(read_stacks(text, notes))
    return found.values.tolist(), found.names, [render(note) for note in notes]


def prizes(text):
    """The values and the notes."""
    notes = []
    found = finish(read_prizes(text, notes))
    return found.values.tolist(), [render(note) for note in notes]


def refused(read, text):
    with pytest.raises(InputError) as caught:
        read(text)
    return caught.value
