"""The fields that make a game one for chips, for utility or for prize money."""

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
from pyapp.forms.bounties import Shown
from pyapp.forms.tournament import (
    TournamentFields,
    ask_players_left,
    gamma_field,
    read_tournament,
    tournament_fields,
)
from pyapp.games.stakes import Stakes, make_stakes
from pyapp.reading.lists.readers import StackList, read_stacks
from pyapp.reading.scalars import number
from pyapp.tournament.icm import NOBODY
from pyapp.view.blocks import Notice
from pyapp.words import paragraph, say

POT = Field("pot", say("Pot"), say("The chips already in the middle."), number(above=0))
STACK = Field(
    "stack",
    say("Effective stack"),
    say("The chips that the shorter player still has behind."),
    number(above=0),
)
STACKS = Field(
    "stacks",
    say("Each player's stack"),
    say("Chips behind, without the pot. The two players in the hand come first, then the rest."),
    read_stacks,
    control="list",
    more=True,
)
KINDS = {"chips": say("Chips"), "crra": say("Risk-averse (CRRA)"), "icm": say("Prize money (ICM)")}


@dataclass(frozen=True)
class StakesForm:
    kind: Field[str]
    gamma: Field[float]
    tournament: TournamentFields

    def is_for_prizes(self, inputs: Inputs) -> bool:
        kind = inputs[self.kind]
        return kind == "icm" or (kind == "auto" and inputs.given(self.tournament.payouts))

    def read(
        self,
        inputs: Inputs,
        playing: Floats,
        others: Floats = NOBODY,
        pot: float = 0,
        *,
        shown: Shown | None = None,
        names: Sequence[str] = (),
    ) -> Work[Any, Stakes]:
        """`others` sit out the hand, and `pot` is in nobody's stack. `shown` and `names` are for
        the bounties, as in `read_bounties`."""
        if self.is_for_prizes(inputs):
            listed = np.append(playing, others)
            tournament = yield from read_tournament(
                inputs, self.tournament, listed, pot, len(playing), shown=shown, names=names
            )
            return make_stakes(playing, tournament, others)
        return make_stakes(
            playing, gamma=inputs[self.gamma] if inputs[self.kind] == "crra" else None
        )


def stakes_form(*, prizes_decide: bool = False) -> StakesForm:
    """With `prizes_decide` the prizes are in view, and giving them is enough to play for them."""
    automatic = {"auto": say("Prize money, if prizes are given")} if prizes_decide else {}
    kind = choice_field(
        "stakes",
        say("Playing for"),
        say(
            "What each player tries to win. Near the money, chips lost hurt more than chips won "
            "help."
        ),
        automatic | KINDS,
        default="auto" if prizes_decide else "chips",
        more=True,
    )
    gamma = replace(gamma_field(default="0.25", when=(When("stakes", ("crra",)),)), more=True)
    for_prizes = (When("stakes", (*automatic, "icm")),)
    return StakesForm(kind, gamma, tournament_fields(for_prizes, not prizes_decide, prizes_decide))


FORM = stakes_form()


@dataclass(frozen=True)
class HeadsUpStakes:
    """What a pot between two players is played for, and how deep."""

    stakes: Stakes
    behind: tuple[float, float]
    listed: StackList | None = None

    @property
    def stack(self) -> float:
        """The effective stack."""
        return min(self.behind)

    def notices(self, focus: Focus, pot_worths: Sequence[float]) -> list[Notice]:
        """`pot_worths` are what winning the pot now is worth to each player."""
        if self.stakes.is_linear:
            return []
        caveat = say("They no longer sum to the pot, and another equilibrium may have other EVs.")
        notices = [Notice(paragraph(self.stakes.meaning, caveat))]
        if (tournament := self.stakes.played_for) is None:
            return notices
        if max(pot_worths) <= self.stakes.noise:
            idle = say("This pot adds nothing to either player's prize, so many plays are as good.")
            notices.append(Notice(idle, field=FORM.tournament.payouts.name))
        from_hand = bool(self.listed and self.listed.record) or focus.get("source") == "hand"
        return ask_players_left(tournament, from_hand) + notices


def stakes_fields(when: tuple[When, ...] = ()) -> tuple[Field[Any], ...]:
    """For a pot between two players. Where `when` does not hold, the game is for chips."""
    return (replace(FORM.kind, when=when), STACKS, FORM.gamma, *FORM.tournament.all)


def read_stakes(inputs: Inputs, stack: Field[float], pot: float) -> Work[Any, HeadsUpStakes]:
    """`stack` is the tool's own field for the effective stack, which `stacks` replaces."""
    for_prizes = FORM.is_for_prizes(inputs)
    if not for_prizes and not inputs.given(STACKS):
        both = inputs[stack], inputs[stack]
        return HeadsUpStakes((yield from FORM.read(inputs, np.array(both))), both)
    listed = yield from inputs.stream(STACKS)
    inputs.summaries[STACKS.name] = listed.summary
    playing, others = listed.values[:2], listed.values[2:]
    _check_stacks(inputs, stack, listed)
    if len(others) and not for_prizes:
        inputs.note(say("Without prizes, only the first two stacks count."))
    stakes = yield from FORM.read(inputs, playing, others, pot, names=listed.names)
    first, second = playing.tolist()
    return HeadsUpStakes(stakes, (first, second), listed)


def _check_stacks(inputs: Inputs, stack: Field[float], listed: StackList) -> None:
    effective = float(listed.values[:2].min())
    if len(listed.values) < 2 or effective == 0:
        reason = say("Start with the stacks of the two players in the hand, both above 0.")
        raise InputError(reason, STACKS.name)
    inputs.summaries[stack.name] = say(
        "{effective}, the smaller of the first two stacks", effective=effective
    )
    if listed.record:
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
