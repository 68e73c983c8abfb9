"""The fields that make a two-player game one for chips, for utility or for prize money."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from pyapp.arrays import Floats
from pyapp.core.errors import InputError
from pyapp.core.fields import Field, When, choice_field
from pyapp.core.inputs import Inputs
from pyapp.core.progress import Work
from pyapp.core.tool import Focus
from pyapp.forms.tournament import ask_players_left, gamma_field, read_tournament, tournament_fields
from pyapp.games.stakes import CHIPS, Crra, Icm, Stakes
from pyapp.reading.lists.readers import StackList, read_stacks
from pyapp.reading.scalars import number
from pyapp.view.blocks import Notice
from pyapp.words import Message, paragraph, say

POT = Field("pot", say("Pot"), say("The chips already in the middle."), number(above=0))
STACK = Field(
    "stack",
    say("Effective stack"),
    say("The chips that the shorter player still has behind."),
    number(above=0),
)
STAKES = choice_field(
    "stakes",
    say("Playing for"),
    say("What each player tries to win. Near the money, chips lost hurt more than chips won help."),
    {"chips": say("Chips"), "crra": say("Risk-averse (CRRA)"), "icm": say("Prize money (ICM)")},
    default="chips",
    more=True,
)
STACKS = Field(
    "stacks",
    say("Each player's stack"),
    say("Chips behind, without the pot. The two players in the hand come first, then the rest."),
    read_stacks,
    control="list",
    more=True,
)
GAMMA = replace(gamma_field(default="0.25", when=(When("stakes", ("crra",)),)), more=True)
TOURNAMENT = tournament_fields(when=(When("stakes", ("icm",)),), more=True)

UNITS = {"chips": say("chips"), "crra": say("sure chips"), "icm": say("prize money")}


@dataclass(frozen=True)
class Chosen:
    kind: str
    stakes: Stakes
    stack: float
    """The effective stack."""
    from_hand: bool = False

    @property
    def is_chips(self) -> bool:
        return self.kind == "chips"

    @property
    def unit(self) -> Message:
        """What the EVs count."""
        return UNITS[self.kind]

    def notices(self, focus: Focus, pot_worths: Sequence[float]) -> list[Notice]:
        """`pot_worths` are what winning the pot now is worth to each player."""
        if self.is_chips:
            return []
        meaning = (
            say("EVs are in prize money: what playing on is worth over giving up the pot now.")
            if self.kind == "icm"
            else say("EVs are in sure chips: the certain gain that is as good as playing on.")
        )
        caveat = say("They no longer sum to the pot, and another equilibrium may have other EVs.")
        notices = [Notice(paragraph(meaning, caveat))]
        if not isinstance(self.stakes, Icm):
            return notices
        if max(pot_worths) <= self.stakes.noise:
            idle = say("This pot adds nothing to either player's prize, so many plays are as good.")
            notices.append(Notice(idle, field=TOURNAMENT.payouts.name))
        from_hand = self.from_hand or focus.get("source") == "hand"
        return ask_players_left(self.stakes.tournament, from_hand) + notices


def stakes_fields(when: tuple[When, ...] = ()) -> tuple[Field[Any], ...]:
    """Where `when` does not hold, the game is for chips."""
    return (replace(STAKES, when=when), STACKS, GAMMA, *TOURNAMENT.all)


def read_stakes(inputs: Inputs, stack: Field[float], pot: float) -> Work[Any, Chosen]:
    """`stack` is the tool's own field for the effective stack, which `stacks` replaces."""
    kind = inputs[STAKES]
    if kind != "icm" and not inputs.given(STACKS):
        both = inputs[stack]
        return Chosen(kind, _without_prizes(inputs, np.array([both, both])), both)
    listed = yield from inputs.stream(STACKS)
    inputs.summaries[STACKS.name] = listed.summary
    playing, others = listed.values[:2], listed.values[2:]
    effective = _effective_stack(inputs, stack, listed)
    if kind != "icm":
        if len(others):
            inputs.note(say("Without prizes, only the first two stacks count."))
        return Chosen(kind, _without_prizes(inputs, playing), effective)
    tournament = yield from read_tournament(inputs, TOURNAMENT, listed.values, pot)
    return Chosen(kind, Icm(playing, tournament, others), effective, listed.hand is not None)


def _without_prizes(inputs: Inputs, stacks: Floats) -> Stakes:
    return Crra(stacks, inputs[GAMMA]) if inputs[STAKES] == "crra" else CHIPS


def _effective_stack(inputs: Inputs, stack: Field[float], listed: StackList) -> float:
    effective = float(listed.values[:2].min())
    if len(listed.values) < 2 or effective == 0:
        reason = say("Start with the stacks of the two players in the hand, both above 0.")
        raise InputError(reason, STACKS.name)
    inputs.summaries[stack.name] = say(
        "{effective}, the smaller of the first two stacks", effective=effective
    )
    if listed.hand:
        inputs.note(say("The first two seats of the hand history were taken as the two players."))
    if inputs.given(stack) and inputs[stack] != effective:
        inputs.note(
            say(
                "The effective stack is {effective}, the smaller of the first two stacks, "
                "and not {given}.",
                effective=effective,
                given=inputs[stack],
            )
        )
    return effective
