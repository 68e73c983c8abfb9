import numpy as np
import pytest

from pyapp.core.errors import InputError
from pyapp.core.fields import Field, When
from pyapp.core.inputs import Inputs
from pyapp.forms.stakes import read_stakes, stakes_fields
from pyapp.games.stakes import CHIPS
from pyapp.reading.scalars import number
from pyapp.steps import finish
from pyapp.words import render, say

STACK = Field("stack", say("Stack"), say("Stack"), number(above=0))


def read(when=(), **texts):
    inputs = Inputs([STACK, *stakes_fields(when)], texts)
    return finish(read_stakes(inputs, STACK, 10)), " ".join(map(render, inputs.notes))


def test_chips_need_only_the_stack_and_no_notice():
    chosen, notes = read(stack="7")
    assert (chosen.stakes, chosen.stack, chosen.notices({}, (1, 1)), notes) == (CHIPS, 7, [], "")


def test_crra_gives_both_players_the_stack():
    chosen, _ = read(stack="7", stakes="crra")
    assert (chosen.stakes.stacks.tolist(), chosen.stakes.gamma) == ([7, 7], 0.25)
    assert "no longer sum to the pot" in render(chosen.notices({}, (1, 1))[0].text)


def test_the_smaller_of_the_first_two_stacks_replaces_the_stack():
    chosen, notes = read(stack="7", stacks="30 20 5")
    assert chosen.stack == 20
    assert "is 20, the smaller" in notes
    assert "only the first two" in notes


def test_the_total_of_chips_counts_the_pot():
    texts = {"stacks": "20 45 15", "payouts": "5 3 2", "remaining": "5", "total_chips": "150"}
    stakes = read(stakes="icm", **texts)[0].stakes
    assert np.array_equal(stakes.others, [15])
    assert (stakes.tournament.unlisted, stakes.tournament.unlisted_stack) == (2, 30)


def test_stakes_that_do_not_apply_are_chips_with_a_note():
    chosen, notes = read((When("stack", ("1",)),), stack="7", stakes="icm", payouts="2 1")
    assert chosen.stakes.is_linear
    assert "(payouts) does not apply" in notes


@pytest.mark.parametrize(
    ("texts", "blamed"),
    [
        ({}, "stack"),
        ({"stacks": "5"}, "stacks"),
        ({"stacks": "5 0 9"}, "stacks"),
        ({"stakes": "icm", "stack": "5", "payouts": "2 1"}, "stacks"),
        ({"stakes": "icm", "stacks": "5 5"}, "payouts"),
        ({"stakes": "crra", "stack": "5", "gamma": "1"}, "gamma"),
        ({"stakes": "money", "stack": "5"}, "stakes"),
    ],
)
def test_refusals_blame_the_field(texts, blamed):
    with pytest.raises(InputError) as refusal:
        read(**texts)
    assert refusal.value.field == blamed
