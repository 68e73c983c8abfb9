"""The fields of the blinds and antes."""

from collections.abc import Sequence

from pyapp.core.errors import InputError
from pyapp.core.fields import Field, Texts
from pyapp.core.inputs import Inputs
from pyapp.poker.table import Blinds
from pyapp.reading.lists.writing import number_text
from pyapp.reading.scalars import number
from pyapp.words import say

DEEPEST_UNASKED = 250
"""Stacks that average more are not taken for big blinds unless the big blind is given."""

SMALL_BLIND = Field(
    "sb",
    say("Small blind"),
    say("In the same unit as the stacks."),
    number(),
    "0.5",
    "number",
    say("Half the big blind"),
)
BIG_BLIND = Field(
    "bb", say("Big blind"), say("1 if the stacks are in big blinds."), number(above=0), "1"
)
ANTE = Field("ante", say("Ante"), say("Posted by every player."), number(), "0")
BIG_BLIND_ANTE = Field(
    "bb_ante", say("Big-blind ante"), say("Posted by the big blind alone."), number(), "0"
)
POSTS = (SMALL_BLIND, BIG_BLIND, ANTE, BIG_BLIND_ANTE)


def read_blinds(inputs: Inputs, shown: Texts, stacks: Sequence[float]) -> Blinds:
    def is_known(field: Field[float]) -> bool:
        return inputs.given(field) or field.name in shown

    def amount(field: Field[float]) -> float:
        is_shown = field.name in shown and not inputs.given(field)
        return float(shown[field.name]) if is_shown else inputs[field]

    small, big, ante, big_blind_ante = map(amount, POSTS)
    if not is_known(BIG_BLIND) and (mean := sum(stacks) / len(stacks)) > DEEPEST_UNASKED:
        reason = say(
            "The stacks average {mean:,.0f}, so they seem to be chips. Give the big blind, or 1 if "
            "they are big blinds.",
            mean=mean,
        )
        raise InputError(reason, BIG_BLIND.name)
    if not is_known(SMALL_BLIND):
        small = big / 2
    if small > big:
        reason = say(
            "The small blind, {small}, is larger than the big blind, {big}. Give both, "
            "in the same unit as the stacks.",
            small=small,
            big=big,
        )
        blames_small = inputs.given(SMALL_BLIND) and inputs.given(BIG_BLIND)
        raise InputError(reason, (SMALL_BLIND if blames_small else BIG_BLIND).name)
    return Blinds(small, big, ante, big_blind_ante)


def blind_texts(blinds: Blinds) -> dict[str, str]:
    posts = (blinds.small, blinds.big, blinds.ante, blinds.big_blind_ante)
    return {field.name: number_text(post) for field, post in zip(POSTS, posts, strict=True)}
