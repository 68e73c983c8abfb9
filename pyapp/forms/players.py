"""The listed players of a tournament: their field, and what they are called in a view."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, overload

from pyapp.arrays import Floats
from pyapp.core.fields import Field
from pyapp.core.inputs import Inputs
from pyapp.core.progress import Work
from pyapp.reading.lists.readers import read_stacks
from pyapp.words import Text, say

MOST_WITH_WORDS = 1_000
"""In a longer list an unnamed player is a bare number, which is quicker to search and export."""

LONGEST_TAG = 10

STACKS = Field(
    "stacks",
    say("Stacks"),
    say("Each player's chips, with names if you like. You can paste a table or a hand history."),
    read_stacks,
    control="list",
    placeholder="5000 3000 2000",
)


class Labels(Sequence[Text]):
    """Each player's name, or their number in the list. Only those shown are ever made."""

    def __init__(self, names: Sequence[str]) -> None:
        self.names = names

    def __len__(self) -> int:
        return len(self.names)

    @overload
    def __getitem__(self, index: int) -> Text: ...
    @overload
    def __getitem__(self, index: slice) -> list[Text]: ...
    def __getitem__(self, index: int | slice) -> Text | list[Text]:
        if isinstance(index, slice):
            return [self[player] for player in range(len(self))[index]]
        if len(self.names) > MOST_WITH_WORDS:
            return self.names[index] or str(index + 1)
        return self.in_prose(index)

    def in_prose(self, player: int) -> Text:
        return self.names[player] or say("Player {number:count}", number=player + 1)

    def tags(self) -> list[str]:
        """Short enough for a chart's axis on a phone."""
        return [
            name[: LONGEST_TAG - 1] + "…" if len(name) > LONGEST_TAG else name or str(player + 1)
            for player, name in enumerate(self.names)
        ]


@dataclass(frozen=True)
class Players:
    labels: Labels
    stacks: Floats
    from_hand: bool
    hero: int | None
    """Whose hand history it was."""


def read_players(inputs: Inputs) -> Work[Any, Players]:
    listed = yield from inputs.stream(STACKS)
    inputs.summaries[STACKS.name] = listed.summary
    name = listed.hand.hero.name if listed.hand and listed.hand.hero else None
    hero = listed.names.index(name) if name and name in listed.names else None
    return Players(Labels(listed.names), listed.values, listed.source == "hand", hero)
