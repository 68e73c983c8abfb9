"""Kept solutions: the same going out as in, and never code."""

import pickle
import zlib
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from pyapp.app import packing
from pyapp.app.packing import key_of, packed, unpacked
from pyapp.core.progress import Cost
from pyapp.games.stakes import Crra
from pyapp.panels.quiz.questions import Choice
from pyapp.poker.actions import Kind
from pyapp.poker.table import Table
from pyapp.words import say


def test_plain_data_comes_back_as_it_was():
    cost = Cost(1.5, 2)
    value = {"a": [cost, cost], (1, None): {Kind.FOLD}, 2: Choice(say("Fold"), "red"), 3: b"\0"}
    back = unpacked(packed(value))
    assert back == value
    assert back["a"][0] is back["a"][1]
    assert back[2].colour == "red"


GRID = np.arange(6, dtype=np.float32).reshape(2, 3)


@pytest.mark.parametrize(
    "array", [GRID, GRID.T, GRID[:, ::2], GRID[:0], GRID > 2, np.array(3), np.float64(2)]
)
def test_an_array_keeps_its_values_type_and_layout(array):
    back = unpacked(packed([array]))[0]
    np.testing.assert_array_equal(back, array, strict=True)
    assert type(back) is type(array)
    assert np.isfortran(back) == np.isfortran(array)


def test_a_key_follows_the_values_and_nothing_else():
    stacks = np.array([1.0, 2.0])
    assert key_of([stacks, stacks]) == key_of([stacks, stacks.copy()])
    others = [Crra(stacks, 0.5), Crra(stacks, 0.6), Crra(stacks[::-1], 0.5), stacks, abs, min]
    assert len({*map(key_of, others)}) == len(others)
    table = Table((5, 3))
    assert table.posts
    assert key_of(table) == key_of(replace(table))


@pytest.mark.parametrize("value", [lambda: 0, print, Path(), np.array([None]), Cost])
def test_what_is_not_plain_data_is_not_kept(value):
    with pytest.warns(RuntimeWarning, match="cannot be kept"):
        assert packed([value]) is None


def test_damaged_bytes_are_not_read():
    data = packed([GRID])
    changed = [data[:at] + bytes([data[at] ^ 1]) + data[at + 1 :] for at in range(len(data))]
    assert {unpacked(each) for each in [b"", data[:-1], *changed]} == {None}


class Calling:
    def __init__(self, *call):
        self.call = call

    def __reduce__(self):
        return self.call


def test_kept_bytes_cannot_call_a_function_or_make_other_objects(tmp_path):
    def read(*call):
        data = pickle.dumps(Calling(*call))
        return unpacked(zlib.crc32(data).to_bytes(4) + data)

    assert read(packing._instance, ("pyapp.poker.actions", "Kind", "FOLD")) is Kind.FOLD
    assert read(Path.touch, (tmp_path / "made",)) is None
    assert [*tmp_path.iterdir()] == []
    assert read(Cost, (1, 2)) is None
    assert read(packing._array, ("O", (1,), "C", bytes(8))) is None
    for name in [("pathlib", "Path"), ("pyapp.app.run", "Run"), ("pyapp.app.files", "Path")]:
        assert read(packing._instance, name) is None
